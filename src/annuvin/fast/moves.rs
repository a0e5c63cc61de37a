//! The list of legal moves, which can be counted and skipped through without being walked. The laws
//! `play-follows-rules` and `move-list-is-exact` hold it to the rules.

use crate::{
    Cell,
    annuvin::{Cells, CellsIter, Move, Reading, rules, step::State},
};

/// The legs of each stone that may move, and then `stop` or `pass`.
#[derive(Clone)]
pub struct Moves {
    legs: [(Cell, CellsIter); rules::STONES],
    current: usize,
    enemy: Cells,
    stop_or_pass: Option<Move>,
    remaining: usize,
}

impl Moves {
    #[inline(always)]
    pub fn new(state: &State) -> Self {
        let is_live = state.outcome.is_none();
        let movable = if is_live { state.movable() } else { Cells::EMPTY };
        let mut legs =
            [const { (Cell { x: 0, y: 0 }, CellsIter::new(Cells::EMPTY)) }; rules::STONES];
        let mut count = 0;
        for (slot, from) in legs.iter_mut().zip(movable) {
            let ends = state.leg_ends(from);
            *slot = (from, ends.into_iter());
            count += ends.len();
        }
        let stop_or_pass = if is_live && rules::stop(state.reading, state.moving) {
            Some(Move::Stop)
        } else if is_live && state.reading == Reading::Ludii && count == 0 {
            Some(Move::Pass)
        } else {
            None
        };
        let remaining = count + usize::from(stop_or_pass.is_some());
        Self { legs, current: 0, enemy: state.enemy, stop_or_pass, remaining }
    }
}

impl Iterator for Moves {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        self.remaining = self.remaining.checked_sub(1)?;
        while let Some((from, ends)) = self.legs.get_mut(self.current) {
            if let Some(to) = ends.next() {
                return Some(Move::along(*from, to, self.enemy.contains(to)));
            }
            self.current += 1;
        }
        self.stop_or_pass
    }

    #[inline(always)]
    fn nth(&mut self, mut skipped: usize) -> Option<Move> {
        self.remaining = self.remaining.saturating_sub(skipped);
        self.remaining = self.remaining.checked_sub(1)?;
        for (from, ends) in &mut self.legs[self.current..] {
            match ends.try_nth(skipped) {
                Ok(to) => return Some(Move::along(*from, to, self.enemy.contains(to))),
                Err(count) => skipped -= count,
            }
        }
        self.stop_or_pass
    }

    #[inline]
    fn count(self) -> usize {
        self.remaining
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.remaining, Some(self.remaining))
    }
}

impl ExactSizeIterator for Moves {}

#[cfg(hexrules_proofs)]
#[path = "../../../proofs/rust/hooks/annuvin_moves.rs"]
pub mod hooks;
