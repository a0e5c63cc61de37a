//! What a program keeps around its rules: a history for `undo`, and values that it works out lazily.
//!
//! Most faults here leave one part of the state as it was at some other time. The others are buffers that
//! are too short, a count of games that wraps round, a cache whose key lacks a field, and a careless `set_position`. Lines of positions are read by hexrules.

use std::rc::Rc;

use hexrules::{AnyPosition, InvalidPosition};

use super::{Rules, cache::Hits, switches::Switches};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Question {
    Outcome,
    ToMove,
    List,
}

/// Which questions have been asked since the game last changed.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Asked {
    outcome: bool,
    to_move: bool,
    list: bool,
    refused: bool,
}

struct History<R> {
    game: Rc<R>,
    depth: usize,
    earlier: Option<Rc<Self>>,
}

/// With a loop, since the longest games would overflow the stack.
impl<R: Eq> PartialEq for History<R> {
    fn eq(&self, other: &Self) -> bool {
        let mut pair = (self, other);
        while !std::ptr::eq(pair.0, pair.1) {
            if pair.0.depth != pair.1.depth || pair.0.game != pair.1.game {
                return false;
            }
            let (Some(one), Some(other)) = (&pair.0.earlier, &pair.1.earlier) else { break };
            pair = (one, other);
        }
        true
    }
}

impl<R> Drop for History<R> {
    fn drop(&mut self) {
        while let Some(mut earlier) = self.earlier.take().and_then(Rc::into_inner) {
            self.earlier = earlier.earlier.take();
        }
    }
}

/// The last game that left the corner, and how many games have begun since.
#[derive(Clone)]
struct Ghost<R> {
    game: Rc<R>,
    age: usize,
}

/// A ghost shows only by the one fault that brings it back, so it keeps no other mutant astray.
impl<R> PartialEq for Ghost<R> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[derive(Clone, PartialEq)]
pub struct Server<R: Eq> {
    pub game: Rc<R>,
    /// The game before its last change.
    before: Rc<R>,
    /// The game whose moves were last listed, if that was the one before a `set_position`.
    cached: Option<Rc<R>>,
    history: Option<Rc<History<R>>>,
    /// The greatest depth that the history has had.
    deepest: usize,
    asked: Asked,
    ghost: Ghost<R>,
}

/// `right`; or, by a fault, `right` with one part taken from `other`.
#[track_caller]
fn mixed<R: Rules>(m: &Switches, applies: bool, right: &Rc<R>, other: &R) -> Rc<R> {
    if !applies {
        return right.clone();
    }
    let parts = std::array::from_fn::<_, 8, _>(|index| {
        index.checked_sub(1).filter(|&part| right.differs(part, other))
    });
    match m.vary(parts) {
        Some(part) => Rc::new(right.with_part(part, other)),
        None => right.clone(),
    }
}

/// By a fault, the game that a key without one field finds.
#[track_caller]
fn wrong_hit<'a, R>(m: &Switches, hits: &'a Hits<R>) -> Option<&'a R> {
    let fields = std::array::from_fn::<_, 5, _>(|index| {
        index.checked_sub(1).filter(|&field| hits.wrong[field].is_some())
    });
    hits.wrong[m.vary(fields)?].as_ref()
}

impl<R: Rules> Server<R> {
    pub fn new(game: &str) -> Self {
        let game = Rc::new(R::start(game));
        let before = game.clone();
        let ghost = Ghost { game: game.clone(), age: 0 };
        Self {
            before,
            game,
            cached: None,
            history: None,
            deepest: 0,
            asked: Asked::default(),
            ghost,
        }
    }

    fn changed_to(&self, game: Rc<R>, history: Option<Rc<History<R>>>) -> Self {
        let deepest = history.as_ref().map_or(0, |last| last.depth.max(self.deepest));
        let before = self.game.clone();
        let mut ghost = self.ghost.clone();
        if !game.keeps_to_corner() {
            ghost = Ghost { game: game.clone(), age: 0 };
        }
        Self { before, game, cached: None, history, deepest, asked: Asked::default(), ghost }
    }

    /// The game as a command sees it. A lazy engine brings a part up to date only in some question.
    fn seen(&self, m: &Switches, by: Option<Question>) -> Rc<R> {
        let Asked { outcome, to_move, list, refused } = self.asked;
        let game = &self.game;
        // A cache whose key lacks one part gives the answers of a game that differs in only that.
        let hit = self.cached.as_ref().filter(|cached| {
            by.is_some() && (0..7).filter(|&part| game.differs(part, cached)).count() == 1
        });
        let game = &mixed(m, hit.is_some(), game, hit.unwrap_or(game));
        let game = mixed(m, !outcome && by != Some(Question::Outcome), game, &self.before);
        let game = mixed(m, !to_move && by != Some(Question::ToMove), &game, &self.before);
        let game = mixed(m, !list && by != Some(Question::List), &game, &self.before);
        let game = mixed(m, by.is_none() && !(outcome || to_move || list), &game, &self.before);
        // And a leaky one spoils a part in a question, or in a refusal.
        let game = mixed(m, by == Some(Question::List) && list, &game, &self.before);
        let game = mixed(m, by == Some(Question::Outcome) && list, &game, &self.before);
        mixed(m, refused, &game, &self.before)
    }

    pub fn answer(&self, m: &Switches, question: Question) -> (Rc<R>, Self) {
        let mut next = self.clone();
        match question {
            Question::Outcome => next.asked.outcome = true,
            Question::ToMove => next.asked.to_move = true,
            Question::List => next.asked.list = true,
        }
        (self.seen(m, Some(question)), next)
    }

    pub fn play(&self, m: &Switches, mv: Option<&R::Move>) -> (bool, Self) {
        let depth = self.history.as_ref().map_or(1, |last| last.depth + 1);
        let earlier = self.history.clone();
        let entry = Some(Rc::new(History { game: self.game.clone(), depth, earlier }));
        if let Some(next) = mv.and_then(|mv| self.seen(m, None).play(m, mv)) {
            return (true, self.changed_to(Rc::new(next), entry));
        }
        let mut next = self.clone();
        next.asked.refused = true;
        if let Some(changed) = self.game.after_refusal(m) {
            next.game = Rc::new(changed);
        }
        if m.is(false) {
            next.history = entry;
        }
        (false, next)
    }

    pub fn undo(&self, m: &Switches) -> (bool, Self) {
        let Some(last) = &self.history else { return (m.is(false), self.clone()) };
        // An engine may keep only a limited number of earlier states.
        let back = self.deepest.saturating_sub(last.depth);
        if m.vary([usize::MAX, 1, 8, 32, 64, 128, 256, 512].map(|kept| back >= kept)) {
            return (false, self.clone());
        }
        let game = mixed(m, true, &last.game, &self.game);
        (true, self.changed_to(game, last.earlier.clone()))
    }

    pub fn set_position(&self, m: &Switches, line: &str) -> (bool, Self) {
        let canonical = match line.parse::<AnyPosition>() {
            Ok(position) => position.to_string(),
            Err(error) => return self.refuse_position(m, error),
        };
        let is_shorter = line.len() < canonical.len();
        if m.vary([false, line != canonical && !is_shorter, is_shorter]) {
            return (false, self.clone());
        }
        let given = Rc::new(R::set_up(&canonical));
        let game = mixed(m, true, &given, &self.game);
        let game = mixed(m, is_shorter, &game, &self.game);
        let name: Vec<&str> = line.split(' ').take_while(|word| !word.contains('=')).collect();
        let game = mixed(m, true, &game, &R::start(&name.join(" ")));
        let mut next = self.changed_to(game, if m.is(false) { self.history.clone() } else { None });
        next.cached = if self.asked.list { Some(self.game.clone()) } else { None };
        (true, next)
    }

    fn refuse_position(&self, m: &Switches, error: InvalidPosition) -> (bool, Self) {
        use InvalidPosition::*;
        let is_accepted = match error {
            OffBoard(_) => m.is(false),
            Overlap(_) => m.is(false),
            Mover => m.is(false),
            NoOpeningStone => m.is(false),
            FirstStone => m.is(false),
            StoneCount => m.is(false),
            Budget(_) => m.is(false),
            MovingStone => m.is(false),
            Counters => m.is(false),
            _ => m.is(false),
        };
        let mut next = self.clone();
        next.game = mixed(m, true, &self.game, &self.before);
        if m.is(false) {
            next.history = None;
        }
        (is_accepted, next)
    }

    /// The list, or as much of it as fits a buffer. `caches` are one that is kept, and one that `new_game` clears.
    pub fn list(&self, m: &Switches, caches: &[Hits<R>; 2]) -> (Vec<R::Move>, Self) {
        let (game, next) = self.answer(m, Question::List);
        let [kept, cleared] = caches;
        let mut game = wrong_hit(m, kept).unwrap_or(&*game);
        game = wrong_hit(m, cleared).unwrap_or(game);
        // A right cache hides the old stones that come back, at every position that it knows.
        let age = if kept.is_known { 0 } else { self.ghost.age };
        if m.vary([false, age == 127, age == 255, age == 256]) {
            game = &self.ghost.game;
        }
        let mut moves = game.list(m);
        moves.sort_unstable();
        let lengths = [usize::MAX, 48, 56, 96, 256, 384, 1024, 2690];
        moves.truncate(m.vary(lengths.map(|length| moves.len().min(length))));
        (moves, next)
    }

    pub fn new_game(&self, m: &Switches, name: &str) -> Self {
        let mut next = Self::new(name);
        if m.is(false) {
            next.history.clone_from(&self.history);
        }
        // A board that is cleared by counting games comes back when the count wraps round.
        let age = self.ghost.age + 1;
        next.ghost = Ghost { game: self.ghost.game.clone(), age };
        if m.vary([false, age == 127, age == 255, age == 256]) {
            next.game = self.ghost.game.clone();
        }
        next
    }
}
