//! Cells, and sets of them on the two shapes of board.

pub(crate) mod bits;
mod cell;
pub(crate) mod diagram;
pub(crate) mod hexagon;
pub(crate) mod rhombus;

pub use cell::Cell;

/// Gives a cell set its operators and notation, from its `combine`, `only` and `iter`.
macro_rules! cell_set {
    ($set:ident) => {
        $crate::grid::cell_set!($set, BitAnd, bitand, |left, right| left & right);
        $crate::grid::cell_set!($set, BitOr, bitor, |left, right| left | right);
        $crate::grid::cell_set!($set, Sub, sub, |left, right| left & !right);
        $crate::text::debug_as_display!($set);

        impl $set {
            /// The set of `cells`. A cell that is off the board, or given twice, is an error.
            pub fn new(
                cells: impl IntoIterator<Item = Cell>,
            ) -> Result<Self, $crate::InvalidPosition> {
                let mut set = Self::EMPTY;
                cells.into_iter().try_for_each(|cell| set.try_insert(cell))?;
                Ok(set)
            }

            /// Whether the set has no cells.
            #[inline]
            pub fn is_empty(&self) -> bool {
                *self == Self::EMPTY
            }

            /// Whether the two sets have a cell in common.
            #[inline]
            pub fn meets(&self, other: Self) -> bool {
                !(*self & other).is_empty()
            }

            fn try_insert(&mut self, cell: Cell) -> Result<(), $crate::InvalidPosition> {
                if self.contains(cell) {
                    return Err($crate::InvalidPosition::Overlap(cell));
                }
                *self = *self | Self::only(cell);
                self.contains(cell).then_some(()).ok_or($crate::InvalidPosition::OffBoard(cell))
            }
        }

        impl core::fmt::Display for $set {
            fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                $crate::text::join(out, self.iter(), ",")
            }
        }

        impl core::str::FromStr for $set {
            type Err = $crate::InvalidPosition;

            fn from_str(list: &str) -> Result<Self, Self::Err> {
                let mut set = Self::EMPTY;
                for name in list.split_terminator(',') {
                    set.try_insert(name.trim().parse()?)?;
                }
                Ok(set)
            }
        }
    };
    ($set:ident, $operator:ident, $method:ident, $bits:expr) => {
        impl core::ops::$operator for $set {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                self.combine(other, $bits)
            }
        }
    };
}
use cell_set;
