//! The symmetries of DualHex.

use super::{Axis, Move, Position, Size, Stone};
use crate::Cell;

/// A symmetry that maps whole games to games with the same outcome.
///
/// ```
/// use hexrules::dualhex::{Size, Symmetry};
///
/// let image = Symmetry::Both.map_move(Size::default(), "WX@a2".parse()?);
/// assert_eq!(image, Some("BD@i8".parse()?));
/// # Ok::<(), hexrules::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symmetry {
    /// Changes nothing.
    Identity,
    /// Turns the board through 180°.
    HalfTurn,
    /// Exchanges colour with shape, and so white crosses with black discs.
    SwapAxes,
    /// The half turn and the exchange together.
    Both,
}

impl Symmetry {
    /// All four.
    pub const ALL: [Self; 4] = [Self::Identity, Self::HalfTurn, Self::SwapAxes, Self::Both];

    /// The symmetry that undoes this one. In DualHex each symmetry is its own inverse.
    ///
    /// ```
    /// use hexrules::dualhex::{Size, Symmetry};
    ///
    /// let image = Symmetry::Both.map_move(Size::default(), "WX@a2".parse()?).unwrap();
    /// assert_eq!(Symmetry::Both.inverse().map_move(Size::default(), image), Some("WX@a2".parse()?));
    /// # Ok::<(), hexrules::ParseError>(())
    /// ```
    #[must_use]
    pub fn inverse(self) -> Self {
        self
    }

    /// The image of a move; `None` if it is off a board of this size.
    #[must_use]
    pub fn map_move(self, size: Size, Move { stone, cell }: Move) -> Option<Move> {
        if !size.holds(cell) {
            return None;
        }
        let last = size.get() - 1;
        let cell = if self.turns() { Cell { x: last - cell.x, y: last - cell.y } } else { cell };
        Some(Move { stone: self.map_stone(stone), cell })
    }

    /// The image of a position.
    pub fn map_position(self, position: &Position) -> Position {
        position.image(self)
    }

    #[inline]
    pub(super) fn map_stone(self, stone: Stone) -> Stone {
        let [colour, shape] = Axis::ALL.map(|axis| stone.counts_for(axis));
        if self.swaps_axes() { Stone::counting_for(shape, colour) } else { stone }
    }

    #[inline]
    pub(super) fn turns(self) -> bool {
        matches!(self, Self::HalfTurn | Self::Both)
    }

    #[inline]
    pub(super) fn swaps_axes(self) -> bool {
        matches!(self, Self::SwapAxes | Self::Both)
    }
}
