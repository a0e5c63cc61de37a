//! Looks for a game that refutes a claim, or that tells two rule sets apart.

use std::ops::ControlFlow::{Break, Continue};

use super::{
    Counterexample, Inputs, Trace,
    played::{Answers, Ask, Kind, Played, Problem, ask, describe},
    shrink,
};
use crate::{
    Playable, Status,
    random::Dice,
    shown::escape,
    testing::{generate::descend, panics},
};

/// How often a counterexample must replay in the same way before it is reported.
const CONFIRMATIONS: usize = 8;

/// How many moves all the candidates of one shrinking may hold.
const MOST_MOVES_TRIED: usize = 600_000;

/// Tests a claim about the games that begin at `start`.
///
/// `holds` is given each game, and also the beginning of it up to a random move. **So the claim must be true of
/// unfinished games**, even one with no move. Shrinking cuts games short as well. Write "if the game is over, then
/// somebody has won", and not "somebody has won". To test something at every state, loop over
/// [`states`](Trace::states).
///
/// ```
/// use hexrules::{Outcome, Playable, Status, dualhex::{Position, Size}, testing::trace::{self, Inputs}};
///
/// let start = Position::new(Size::new(4).unwrap());
/// trace::check(&start, Inputs::seeded(1, 100), |game| game.end().status() != Status::Over(Outcome::Draw)).unwrap();
/// ```
///
/// # What every game must do
///
/// Whatever the claim, a player who is to move must have a move, a finished game must have none, and no move may
/// be listed twice. The rules must not panic. They must also answer in the same way when a game is played again,
/// which is tried for one game in eight and for every counterexample.
///
/// # Errors
///
/// A shrunk game of which the claim is false or panics, or in which the rules fail to do what every game must. It
/// is an error too if `inputs` has no game.
pub fn check<P: Playable>(
    start: &P,
    inputs: Inputs<'_>,
    holds: impl FnMut(&Trace<P>) -> bool,
) -> Result<(), Counterexample<P::Move>> {
    Search { inputs, holds }.run(start, ask)
}

/// Plays two rule sets side by side, and compares their status and their moves at every state.
///
/// The order in which they list their moves does not matter. Both must do
/// [what every game must](check#what-every-game-must-do).
///
/// ```
/// use hexrules::{annuvin::{Position, Reading, step::State}, testing::trace::{self, Inputs}};
///
/// let published = Position::new(Reading::Published);
/// trace::agree(&published, &State::from(published), Inputs::seeded(1, 20)).unwrap();
///
/// // The two readings differ as soon as a player has a budget of two.
/// let difference = trace::agree(&published, &Position::new(Reading::Ludii), Inputs::seeded(1, 20)).unwrap_err();
/// assert_eq!(difference.moves().len(), 4);
/// ```
///
/// # Errors
///
/// A shrunk game after which the two differ, or in which one of them fails to do what every game must. It is an
/// error too if `inputs` has no game.
pub fn agree<A: Playable, B: Playable<Move = A::Move>>(
    one: &A,
    other: &B,
    inputs: Inputs<'_>,
) -> Result<(), Counterexample<A::Move>> {
    let start = SideBySide { first: one.clone(), second: other.clone() };
    Search { inputs, holds: |_: &Trace<_>| true }.run(&start, compare)
}

/// Two rule sets that are played as one, for as long as they agree.
#[derive(Clone)]
struct SideBySide<A, B> {
    first: A,
    second: B,
}

impl<A: Playable, B: Playable<Move = A::Move>> Playable for SideBySide<A, B> {
    type Move = A::Move;

    fn status(&self) -> Status {
        self.first.status()
    }

    fn possible_moves(&self) -> impl Iterator<Item = A::Move> {
        self.first.possible_moves()
    }

    fn after(&self, mv: A::Move) -> Self {
        Self { first: self.first.after(mv), second: self.second.after(mv) }
    }
}

/// The answers of both rule sets, if they are the same.
fn compare<A: Playable, B: Playable<Move = A::Move>>(
    both: &SideBySide<A, B>,
) -> Result<Answers<A::Move>, Problem> {
    let blame = |which: &str, problem: Problem| Problem {
        message: format!("in the {which} rule set, {}", problem.message),
        ..problem
    };
    let first = ask(&both.first).map_err(|problem| blame("first", problem))?;
    let second = ask(&both.second).map_err(|problem| blame("second", problem))?;
    if first == second {
        return Ok(first);
    }
    let mut differences = Vec::new();
    if first.status != second.status {
        differences.push(format!("in the first rule set {}", describe(first.status)));
        differences.push(format!("in the second {}", describe(second.status)));
    } else {
        for (which, own, other) in [("first", &first, &second), ("second", &second, &first)] {
            let extra = own.moves.iter().filter(|mv| other.moves.binary_search(mv).is_err());
            let extra = Vec::from_iter(extra.map(ToString::to_string)).join(" ");
            if !extra.is_empty() {
                differences
                    .push(format!("only the {which} rule set allows {}", escape(&extra, 300)));
            }
        }
    }
    Err(Problem { kind: Kind::Disagreement, message: differences.join(", and ") })
}

struct Search<'a, H> {
    inputs: Inputs<'a>,
    holds: H,
}

impl<H> Search<'_, H> {
    fn run<P: Playable>(&mut self, start: &P, ask: Ask<P>) -> Result<(), Counterexample<P::Move>>
    where
        H: FnMut(&Trace<P>) -> bool,
    {
        if self.inputs.games() == 0 {
            let report = format!("Nothing was checked, because {} has no game.", self.inputs);
            return Err(Counterexample { moves: Vec::new(), report });
        }
        for index in 0..self.inputs.games() {
            let mut game = Played::new(start.clone(), ask);
            self.inputs.play(index, &mut game);
            if self.inputs.replays(index) {
                game.replay().map_err(|again| self.unrepeatable("rules answer", &again))?;
            }
            let cut = Dice(self.inputs.seed(index)).below(game.len());
            for length in [game.len(), cut] {
                game.truncate(length);
                if let Some(problem) = self.problem_of(&game) {
                    self.confirm(&game, &problem)?;
                    return Err(self.shrink(game, problem));
                }
            }
        }
        Ok(())
    }

    fn problem_of<P: Playable>(&mut self, game: &Played<P>) -> Option<Problem>
    where
        H: FnMut(&Trace<P>) -> bool,
    {
        if let Some(problem) = game.problem() {
            return Some(problem.clone());
        }
        match panics::catch(|| (self.holds)(&game.trace)) {
            Ok(true) => None,
            Ok(false) => Some(Problem { kind: Kind::FalseClaim, message: String::new() }),
            Err(panic) => {
                Some(Problem { kind: Kind::ClaimPanics, message: format!("the claim {panic}") })
            }
        }
    }

    /// Fails unless the game shows the same problem every time that it is played from the start.
    fn confirm<P: Playable>(
        &mut self,
        game: &Played<P>,
        problem: &Problem,
    ) -> Result<(), Counterexample<P::Move>>
    where
        H: FnMut(&Trace<P>) -> bool,
    {
        for _ in 0..CONFIRMATIONS {
            let again = game.replay().map_err(|again| self.unrepeatable("rules answer", &again))?;
            if self.problem_of(&again).is_none_or(|other| other.kind != problem.kind) {
                return Err(self.unrepeatable("claim, or the rules, answer", &again));
            }
        }
        Ok(())
    }

    fn shrink<P: Playable>(&mut self, game: Played<P>, problem: Problem) -> Counterexample<P::Move>
    where
        H: FnMut(&Trace<P>) -> bool,
    {
        let kind = problem.kind;
        let mut moves_tried = 0;
        let (game, problem) = descend(
            (game, problem),
            |(best, _)| Box::new(shrink::beginnings(best).chain(shrink::rewritten(best))),
            |candidate: Played<P>| {
                moves_tried += candidate.len() + 1;
                match self.problem_of(&candidate) {
                    Some(problem) if problem.kind == kind => Break(Some((candidate, problem))),
                    _ if moves_tried > MOST_MOVES_TRIED => Break(None),
                    _ => Continue(()),
                }
            },
        );
        if let Err(unrepeatable) = self.confirm(&game, &problem) {
            return unrepeatable;
        }
        if kind == Kind::FalseClaim {
            return self.report("The claim is false of this game:", &game);
        }
        self.report(&format!("After the game below, {}.", problem.message), &game)
    }

    fn unrepeatable<P: Playable>(&self, who: &str, game: &Played<P>) -> Counterexample<P::Move> {
        let finding = format!(
            "The {who} differently when the game below is replayed, so no verdict can be trusted. The same state \
             must always give the same answers. Look for randomness, or for data that clones share."
        );
        self.report(&finding, game)
    }

    fn report<P: Playable>(&self, finding: &str, game: &Played<P>) -> Counterexample<P::Move> {
        let report = format!("{finding}\n{}\nTo repeat this, use {}.", game.trace, self.inputs);
        Counterexample { moves: game.trace.moves.clone(), report }
    }
}
