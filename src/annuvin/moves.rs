//! Moves, and their indexes.

use super::{Cells, cell_at, cell_index};
use crate::Cell;

/// One decision: a [leg](crate#glossary), `stop` or `pass`. It prints and parses as `f6-e5`, `f6xe5`,
/// `stop` or `pass`.
///
/// ```
/// use hexrules::{Game, annuvin::{Move, Position}};
///
/// // The cells to highlight when a player picks up the stone on g5.
/// let picked = "g5".parse()?;
/// let mut ends = Vec::new();
/// for (from, to) in Position::default().legal_moves().filter_map(Move::leg) {
///     if from == picked {
///         ends.push(to.to_string());
///     }
/// }
/// ends.sort();
/// assert_eq!(ends, ["f4", "f5", "g4"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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

    /// Whether this is a leg onto an enemy stone.
    #[inline]
    pub const fn captures(self) -> bool {
        matches!(self, Self::Capture { .. })
    }

    /// What a leg costs; 0 for `stop` and `pass`.
    #[cfg(feature = "testing")]
    pub(crate) fn length(self) -> u8 {
        self.leg().map_or(0, |(from, to)| from.distance(to))
    }

    pub(super) fn index(self) -> Option<usize> {
        let Some((from, to)) = self.leg() else {
            return Some(2 * LEGS + usize::from(self == Self::Pass));
        };
        let leg = 36 * cell_index(from)? + (!Cells::only(from)).rank(to)?;
        Some(2 * leg + usize::from(self.captures()))
    }

    pub(super) fn at(index: usize) -> Option<Self> {
        if let Some(past_legs) = index.checked_sub(2 * LEGS) {
            return [Self::Stop, Self::Pass].get(past_legs).copied();
        }
        let from = cell_at(index / 2 / 36)?;
        let to = (!Cells::only(from)).iter().nth(index / 2 % 36)?;
        Some(Self::along(from, to, index % 2 == 1))
    }
}
