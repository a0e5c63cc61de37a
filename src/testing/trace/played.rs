//! A game in progress, which holds the rules to what every game must do.

use std::{
    fmt,
    hash::{Hash, Hasher},
    rc::Rc,
};

use super::Trace;
use crate::{Outcome, Playable, Player, Status, testing::panics};

/// A longer list of moves is taken for one that never ends.
const MOST_MOVES_LISTED: usize = 1 << 20;

/// What the rules say of one state.
#[derive(PartialEq)]
pub struct Answers<M> {
    pub status: Status,
    /// They are sorted, so nothing depends on the order in which the rules list them.
    pub moves: Vec<M>,
}

/// Why a game is a counterexample.
#[derive(Clone, PartialEq)]
pub struct Problem {
    pub kind: Kind,
    pub message: String,
}

/// Shrinking keeps to one kind of problem.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    FalseClaim,
    ClaimPanics,
    RulesPanic,
    BadList,
    Disagreement,
}

/// A way to ask the rules about a state.
pub type Ask<P> = fn(&P) -> Result<Answers<<P as Playable>::Move>, Problem>;

/// Asks for the status and the moves, and checks that they fit together.
pub fn ask<P: Playable>(state: &P) -> Result<Answers<P::Move>, Problem> {
    let (status, mut moves) = catching(|| {
        (state.status(), Vec::from_iter(state.possible_moves().take(MOST_MOVES_LISTED + 1)))
    })?;
    let bad_list = |message| Err(Problem { kind: Kind::BadList, message });
    if moves.len() > MOST_MOVES_LISTED {
        return bad_list(format!("more than {MOST_MOVES_LISTED} moves are listed"));
    }
    moves.sort();
    for index in 1..moves.len() {
        if moves[index] == moves[index - 1] {
            return bad_list(format!("the move {} is listed twice", moves[index]));
        }
    }
    match (status, moves.first()) {
        (Status::ToMove(mover), None) => bad_list(format!("{mover} is to move, but has no move")),
        (Status::Over(_), Some(mv)) => bad_list(format!("the game is over, but {mv} is listed")),
        _ => Ok(Answers { status, moves }),
    }
}

fn catching<T>(call_rules: impl FnOnce() -> T) -> Result<T, Problem> {
    let problem = |panic| Problem { kind: Kind::RulesPanic, message: format!("the rules {panic}") };
    panics::catch(call_rules).map_err(problem)
}

/// A status in words.
pub fn describe(status: Status) -> String {
    match status {
        Status::ToMove(mover) => format!("{mover} is to move"),
        Status::Over(Outcome::Win(winner)) => format!("{winner} has won"),
        Status::Over(Outcome::Draw) => "the game is drawn".into(),
    }
}

/// A game, with all that the rules have said on the way.
#[derive(Clone)]
pub struct Played<P: Playable> {
    pub trace: Trace<P>,
    /// There is one entry for each state. Only the last can be a problem, since a problem ends the game.
    pub answers: Vec<Rc<Result<Answers<P::Move>, Problem>>>,
    ask: Ask<P>,
}

impl<P: Playable> Played<P> {
    pub fn new(start: P, ask: Ask<P>) -> Self {
        let answers = vec![Rc::new(ask(&start))];
        let trace =
            Trace { moves: Vec::new(), states: vec![start], movers: Vec::new(), show_start: None };
        Self { trace, answers, ask }
    }

    pub fn len(&self) -> usize {
        self.trace.moves.len()
    }

    fn latest(&self) -> &Result<Answers<P::Move>, Problem> {
        &self.answers[self.len()]
    }

    pub fn problem(&self) -> Option<&Problem> {
        self.latest().as_ref().err()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        let Ok(Answers { status: Status::Over(outcome), .. }) = self.latest() else { return None };
        Some(*outcome)
    }

    pub fn mover(&self) -> Option<Player> {
        let Ok(Answers { status: Status::ToMove(mover), .. }) = self.latest() else { return None };
        Some(*mover)
    }

    /// The moves that may come next, in order. There is none after the end, or after a problem.
    pub fn choices(&self) -> &[P::Move] {
        self.latest().as_ref().map_or(&[], |answers| &answers.moves)
    }

    pub fn allows(&self, mv: P::Move) -> bool {
        self.choices().binary_search(&mv).is_ok()
    }

    /// Plays one of the [choices](Self::choices).
    pub fn push(&mut self, mv: P::Move) {
        let mover = self.mover().expect("only a mover has choices");
        let (next, answers) = match catching(|| self.trace.end().after(mv)) {
            Ok(next) => {
                let answers = (self.ask)(&next);
                (next, answers)
            }
            // The old state stands in for the missing one. No claim sees a game that has a problem.
            Err(problem) => (self.trace.end().clone(), Err(problem)),
        };
        self.trace.moves.push(mv);
        self.trace.movers.push(mover);
        self.trace.states.push(next);
        self.answers.push(Rc::new(answers));
    }

    /// Takes moves back until at most `length` are left.
    pub fn truncate(&mut self, length: usize) {
        self.trace.moves.truncate(length);
        self.trace.movers.truncate(length);
        self.trace.states.truncate(length + 1);
        self.answers.truncate(length + 1);
    }

    /// The first `length` moves, of which there must be that many.
    pub fn prefix(&self, length: usize) -> Self {
        let trace = Trace {
            moves: self.trace.moves[..length].to_vec(),
            states: self.trace.states[..=length].to_vec(),
            movers: self.trace.movers[..length].to_vec(),
            show_start: self.trace.show_start,
        };
        Self { trace, answers: self.answers[..=length].to_vec(), ask: self.ask }
    }

    /// Plays the same moves again from the start. If an answer differs, it gives the game up to there.
    pub fn replay(&self) -> Result<Self, Self> {
        let mut again = Self::new(self.trace.states[0].clone(), self.ask);
        loop {
            let length = again.len();
            if *again.latest() != *self.answers[length] {
                return Err(again);
            }
            let Some(&mv) = self.trace.moves.get(length) else { return Ok(again) };
            again.push(mv);
        }
    }
}

/// Two games from one start are the same if their moves are.
impl<P: Playable> PartialEq for Played<P> {
    fn eq(&self, other: &Self) -> bool {
        self.trace.moves == other.trace.moves
    }
}

impl<P: Playable> Eq for Played<P> {}

impl<P: Playable> Hash for Played<P> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.trace.moves.hash(hasher);
    }
}

impl<P: Playable> fmt::Debug for Played<P> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:?}", self.trace)
    }
}
