//! What a program keeps around its rules: a history for `undo`, and values that it works out lazily.
//!
//! Each fault here leaves one part of the state as it was at some other time.

use std::rc::Rc;

use super::{Rules, switches::Switches};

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

#[derive(PartialEq, Eq)]
struct History<R> {
    game: Rc<R>,
    earlier: Option<Rc<Self>>,
}

#[derive(Clone, PartialEq, Eq)]
pub struct Server<R> {
    pub game: Rc<R>,
    /// The game before its last change.
    before: Rc<R>,
    history: Option<Rc<History<R>>>,
    asked: Asked,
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

impl<R: Rules> Server<R> {
    pub fn new(game: &str) -> Self {
        let game = Rc::new(R::start(game));
        Self { before: game.clone(), game, history: None, asked: Asked::default() }
    }

    fn changed_to(&self, game: Rc<R>, history: Option<Rc<History<R>>>) -> Self {
        Self { before: self.game.clone(), game, history, asked: Asked::default() }
    }

    /// The game as a command sees it. A lazy engine brings a part up to date only in some question.
    fn seen(&self, m: &Switches, by: Option<Question>) -> Rc<R> {
        let Asked { outcome, to_move, list, refused } = self.asked;
        let game = &self.game;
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
        let entry =
            Some(Rc::new(History { game: self.game.clone(), earlier: self.history.clone() }));
        if let Some(next) = mv.and_then(|mv| self.seen(m, None).play(m, mv)) {
            return (true, self.changed_to(Rc::new(next), entry));
        }
        let mut next = self.clone();
        next.asked.refused = true;
        if m.is(false) {
            next.history = entry;
        }
        (false, next)
    }

    pub fn undo(&self, m: &Switches) -> (bool, Self) {
        let Some(last) = &self.history else { return (m.is(false), self.clone()) };
        let game = mixed(m, true, &last.game, &self.game);
        // An engine may keep only so many earlier states.
        let depth =
            std::iter::successors(Some(last), |entry| entry.earlier.as_ref()).take(9).count();
        let keeps_earlier = m.vary([true, depth < 2, depth < 9]);
        (true, self.changed_to(game, if keeps_earlier { last.earlier.clone() } else { None }))
    }

    pub fn set_position(&self, m: &Switches, line: &str) -> Self {
        let given = Rc::new(R::set_up(line));
        let game = mixed(m, true, &given, &self.game);
        let name: Vec<&str> = line.split(' ').take_while(|word| !word.contains('=')).collect();
        let game = mixed(m, true, &game, &R::start(&name.join(" ")));
        self.changed_to(game, if m.is(false) { self.history.clone() } else { None })
    }

    pub fn new_game(&self, m: &Switches, name: &str) -> Self {
        let mut next = Self::new(name);
        if m.is(false) {
            next.history.clone_from(&self.history);
        }
        next
    }
}
