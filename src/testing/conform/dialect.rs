//! What counts as one move for an engine: a single decision, or a whole Annuvin turn.

use alloc::{
    collections::{BTreeMap, BTreeSet},
    format,
    string::{String, ToString},
    vec,
    vec::Vec,
};
use core::cell::OnceCell;

use crate::{
    AnyMove, AnyPosition, Cell, Game,
    annuvin::notation,
    record::Record,
    testing::{annuvin_in, captures, leg_of},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Dialect {
    Moves,
    Turns,
}

/// What a word does, however it is spelt.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Action {
    Move(AnyMove),
    Turn {
        /// Origin and destination. Any stone that comes back home has the same effect.
        route: Option<(Cell, Cell)>,
        captures: BTreeSet<Cell>,
    },
}

/// Everything that the mover may do, each with moves that do it.
pub(super) type Choices = BTreeMap<Action, Vec<AnyMove>>;

/// An illegal word to offer after so many moves of a game.
#[derive(Clone, PartialEq)]
pub(super) struct Offer {
    pub after: usize,
    pub moves: Vec<AnyMove>,
}

fn legs(moves: &[AnyMove]) -> impl DoubleEndedIterator<Item = (Cell, Cell, bool)> + Clone {
    moves.iter().filter_map(|&mv| leg_of(mv).map(|(from, to)| (from, to, captures(mv))))
}

impl Dialect {
    /// The moves that an engine's word spells out. A turn's need not be in a legal order.
    pub fn read(self, word: &str) -> Option<Vec<AnyMove>> {
        if self == Self::Moves {
            return word.parse().ok().map(|mv| vec![mv]);
        }
        let legs = notation::chain(word).map(|mv| mv.ok().filter(|mv| mv.leg().is_some()));
        legs.map(|mv| mv.map(AnyMove::from)).collect()
    }

    pub fn action(self, moves: &[AnyMove]) -> Action {
        match (self, moves) {
            (Self::Moves, &[mv]) => Action::Move(mv),
            _ => {
                let ends = legs(moves).next().zip(legs(moves).next_back());
                Action::Turn {
                    route: ends
                        .map(|(first, last)| (first.0, last.1))
                        .filter(|(from, to)| from != to),
                    captures: legs(moves).filter(|leg| leg.2).map(|leg| leg.1).collect(),
                }
            }
        }
    }

    /// The word that an engine is sent for these moves.
    pub fn word(self, moves: &[AnyMove]) -> String {
        if let (Self::Moves, [mv]) = (self, moves) {
            return mv.to_string();
        }
        let origin = legs(moves).take(1).map(|(from, ..)| from.to_string());
        let captures = legs(moves).filter(|leg| leg.2).map(|(_, to, _)| format!("x{to}"));
        let last = legs(moves).next_back().filter(|leg| !leg.2).map(|(_, to, _)| format!("-{to}"));
        origin.chain(captures).chain(last).collect()
    }

    pub fn choices(self, position: &AnyPosition) -> Choices {
        let keyed = |moves: Vec<AnyMove>| (self.action(&moves), moves);
        match self {
            Self::Moves => position.legal_moves().map(|mv| keyed(vec![mv])).collect(),
            Self::Turns => position.turns().map(|turn| keyed(turn.moves().to_vec())).collect(),
        }
    }

    /// Whether an engine ever stands at this position.
    pub fn rests_at(self, position: &AnyPosition) -> bool {
        let in_turn = annuvin_in(position).is_some_and(|at| at.moving().is_some());
        self == Self::Moves || !in_turn || position.outcome().is_some()
    }

    pub fn wording(self, record: &Record) -> Wording {
        let (mut after, mut start) = (record.moves().len(), *record.position());
        if !self.rests_at(&start) {
            let rests = record.positions().enumerate().filter(|(_, at)| self.rests_at(at));
            (after, start) = rests.last().unwrap_or((after, start));
        }
        let begun = record.moves()[after..].to_vec();
        Wording { dialect: self, after, start, begun, legal: OnceCell::new() }
    }
}

/// Turns a move at the end of a game into an offer. For whole turns, that is the turn so far and
/// then the move.
pub(super) struct Wording {
    dialect: Dialect,
    after: usize,
    start: AnyPosition,
    begun: Vec<AnyMove>,
    legal: OnceCell<Choices>,
}

impl Wording {
    /// `None` if no word says that, or if the word is legal.
    pub fn offer(&self, mv: AnyMove) -> Option<Offer> {
        let moves = [&self.begun[..], &[mv]].concat();
        if self.dialect == Dialect::Turns {
            let (from, _) = leg_of(mv)?;
            let follows_on = legs(&self.begun).next_back().is_none_or(|(_, at, _)| at == from);
            let legal = self.legal.get_or_init(|| self.dialect.choices(&self.start));
            if !follows_on || legal.contains_key(&self.dialect.action(&moves)) {
                return None;
            }
        }
        Some(Offer { after: self.after, moves })
    }
}
