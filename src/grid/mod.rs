//! Cells, and sets of them on the two shapes of board.

pub(crate) mod bits;
mod cell;
pub(crate) mod diagram;
pub(crate) mod hexagon;
pub(crate) mod repeat;
pub(crate) mod rhombus;

pub use cell::Cell;

/// Gives a cell set its operators, conversions and notation, from its `combine`, `only`, `contains`
/// and `CellsIter`.
macro_rules! cell_set {
    ($set:ident) => {
        $crate::grid::cell_set!($set, BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
        $crate::grid::cell_set!($set, BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
        $crate::grid::cell_set!($set, BitXor bitxor, BitXorAssign bitxor_assign, |a, b| a ^ b);
        $crate::grid::cell_set!($set, Sub sub, SubAssign sub_assign, |a, b| a & !b);
        $crate::text::debug_as_display!($set);

        impl $set {
            /// Makes the set of `cells`, and checks them. `collect` makes a set without checking.
            ///
            /// # Errors
            ///
            /// If a cell is off the board, or is given twice.
            pub fn new(
                cells: impl IntoIterator<Item = Cell>,
            ) -> Result<Self, $crate::InvalidPosition> {
                let mut set = Self::EMPTY;
                for cell in cells {
                    set.try_insert(cell)?;
                }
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

            /// The cells, in order.
            #[inline]
            pub fn iter(&self) -> CellsIter {
                CellsIter::new(*self)
            }

            /// Adds `cell`, and gives `true` if the set grew. It gives `false` for a cell that was
            /// there already, and for one off Annuvin's board, which is in none of that game's sets.
            #[inline]
            pub fn insert(&mut self, cell: Cell) -> bool {
                let before = *self;
                *self |= Self::only(cell);
                *self != before
            }

            /// Takes `cell` out, and gives `true` if it was there.
            #[inline]
            pub fn remove(&mut self, cell: Cell) -> bool {
                let was_there = self.contains(cell);
                *self -= Self::only(cell);
                was_there
            }

            fn try_insert(&mut self, cell: Cell) -> Result<(), $crate::InvalidPosition> {
                if self.contains(cell) {
                    return Err($crate::InvalidPosition::Overlap(cell));
                }
                if self.insert(cell) { Ok(()) } else { Err($crate::InvalidPosition::OffBoard(cell)) }
            }
        }

        /// The set of this cell alone. A cell off Annuvin's board is in none of that game's sets.
        impl From<Cell> for $set {
            #[inline]
            fn from(cell: Cell) -> Self {
                Self::only(cell)
            }
        }

        /// Collecting silently drops any cell that is off Annuvin's board. [`Cells::new`] refuses it.
        impl FromIterator<Cell> for $set {
            #[inline]
            fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
                cells.into_iter().fold(Self::EMPTY, |set, cell| set | Self::only(cell))
            }
        }

        /// Extending [inserts](Cells::insert) each cell, so it too drops one that is off Annuvin's board.
        impl Extend<Cell> for $set {
            fn extend<I: IntoIterator<Item = Cell>>(&mut self, cells: I) {
                for cell in cells {
                    self.insert(cell);
                }
            }
        }

        impl IntoIterator for $set {
            type Item = Cell;
            type IntoIter = CellsIter;

            #[inline]
            fn into_iter(self) -> CellsIter {
                CellsIter::new(self)
            }
        }

        impl IntoIterator for &$set {
            type Item = Cell;
            type IntoIter = CellsIter;

            #[inline]
            fn into_iter(self) -> CellsIter {
                CellsIter::new(*self)
            }
        }

        impl ExactSizeIterator for CellsIter {}

        impl core::fmt::Display for $set {
            fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                $crate::text::pad(out, |out| $crate::text::join(out, self, ","))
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
    ($set:ident, $operator:ident $method:ident, $assigning:ident $assign:ident, $bits:expr) => {
        impl core::ops::$operator for $set {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                self.combine(other, $bits)
            }
        }

        impl core::ops::$assigning for $set {
            #[inline]
            fn $assign(&mut self, other: Self) {
                *self = self.combine(other, $bits);
            }
        }
    };
}
use cell_set;
