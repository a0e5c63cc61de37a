//! What counts as one move for an engine: a single decision, or a whole Annuvin turn.

use alloc::{
    collections::{BTreeMap, BTreeSet},
    format,
    string::{String, ToString},
    vec,
    vec::Vec,
};

use crate::{
    AnyMove, AnyPosition, Cell, Game,
    annuvin::notation,
    record::Record,
    testing::{captures, leg_of, steps},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Dialect {
    Moves,
    Turns,
}

/// What a word does, however it is spelt.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Action {
    Move(AnyMove),
    Turn {
        /// Origin and destination. Any stone that comes back home has the same effect.
        route: Option<(Cell, Cell)>,
        captures: BTreeSet<Cell>,
    },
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

    /// Everything that the mover may do, each with moves that do it.
    pub fn choices(self, position: &AnyPosition) -> BTreeMap<Action, Vec<AnyMove>> {
        let keyed = |moves: Vec<AnyMove>| (self.action(&moves), moves);
        match self {
            Self::Moves => position.legal_moves().map(|mv| keyed(vec![mv])).collect(),
            Self::Turns => position.turns().map(|turn| keyed(turn.moves().to_vec())).collect(),
        }
    }

    /// The positions that an engine passes through, each with the number of moves before it.
    pub fn stops(self, record: &Record) -> impl Iterator<Item = (usize, AnyPosition)> {
        let later = steps(record).zip(1..).filter_map(move |(step, played)| {
            let whole = self == Self::Moves || step.before.mover() != step.after.mover();
            whole.then_some((played, step.after))
        });
        [(0, record.game().start())].into_iter().chain(later)
    }
}
