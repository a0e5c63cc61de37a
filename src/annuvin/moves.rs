//! Moves, and the list of legal ones.

use super::{Cells, Position, rules};
use crate::{Cell, grid::hexagon};

/// One decision. It prints and parses as `f6-e5`, `f6xe5`, `stop` or `pass`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Move {
    /// A leg to an empty cell.
    Quiet {
        /// Where the stone stands.
        from: Cell,
        /// Where it goes.
        to: Cell,
    },
    /// A leg onto an enemy stone.
    Capture {
        /// Where the stone stands.
        from: Cell,
        /// Where the enemy stands.
        to: Cell,
    },
    /// Declines a further capture. Only in the published reading.
    Stop,
    /// Ends the turn of a stone that cannot go on. Only in Ludii's reading.
    Pass,
}

/// Ordered pairs of different cells.
const LEGS: usize = 37 * 36;

impl Move {
    pub(super) const INDEX_COUNT: usize = 2 * LEGS + 2;

    /// Where a leg begins and ends; `None` for `stop` and `pass`.
    #[inline]
    pub const fn leg(self) -> Option<(Cell, Cell)> {
        match self {
            Self::Quiet { from, to } | Self::Capture { from, to } => Some((from, to)),
            Self::Stop | Self::Pass => None,
        }
    }

    #[inline]
    pub(crate) const fn along(from: Cell, to: Cell, captures: bool) -> Self {
        if captures { Self::Capture { from, to } } else { Self::Quiet { from, to } }
    }

    #[inline]
    pub(crate) const fn captures(self) -> bool {
        matches!(self, Self::Capture { .. })
    }

    pub(super) fn index(self) -> Option<usize> {
        let Some((from, to)) = self.leg() else {
            return Some(2 * LEGS + usize::from(self == Self::Pass));
        };
        let leg =
            36 * rules::board().rank(from)? + (rules::board() - Cells::only(from)).rank(to)?;
        Some(2 * leg + usize::from(self.captures()))
    }

    pub(super) fn at(index: usize) -> Option<Self> {
        if let Some(past_legs) = index.checked_sub(2 * LEGS) {
            return [Self::Stop, Self::Pass].get(past_legs).copied();
        }
        let from = rules::board().iter().nth(index / 2 / 36)?;
        let to = (rules::board() - Cells::only(from)).iter().nth(index / 2 % 36)?;
        Some(Self::along(from, to, index % 2 == 1))
    }
}

/// The legs of each stone that may move, and then `stop` or `pass`.
#[derive(Clone)]
pub(super) struct Moves {
    legs: [(Cell, hexagon::Iter); rules::STONES],
    current: usize,
    enemy: Cells,
    ending: Option<Move>,
    remaining: usize,
}

impl Moves {
    #[inline(always)]
    pub fn new(position: &Position) -> Self {
        let ending = position.ending();
        let mut legs = [(Cell { x: 0, y: 0 }, hexagon::Iter(Cells::EMPTY)); rules::STONES];
        let mut remaining = usize::from(ending.is_some());
        for (slot, from) in legs.iter_mut().zip(position.movable().iter()) {
            let ends = position.leg_ends(from);
            *slot = (from, hexagon::Iter(ends));
            remaining += ends.len();
        }
        Self { legs, current: 0, enemy: position.enemy, ending, remaining }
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
        self.ending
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
        self.ending
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.remaining, Some(self.remaining))
    }
}

impl ExactSizeIterator for Moves {}
