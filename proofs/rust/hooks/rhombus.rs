//! Part of `grid::rhombus` under `cfg(hexrules_proofs)`: one round of the flood fill.

use core::array;

use super::Cells;

impl Cells {
    /// Bit x of row y stands for (x, y).
    #[inline(always)]
    pub fn of_rows(rows: [u32; 26]) -> Self {
        let mut set = Self::EMPTY;
        set.0[1..=26].copy_from_slice(&rows);
        set
    }

    /// The cells reached after row `y` is visited, and bit y for each row that grew.
    #[inline(always)]
    pub fn flood_round(set: [u32; 26], reached: [u32; 26], y: usize) -> ([u32; 26], u32) {
        let Self(mut reached) = Self::of_rows(reached);
        let grown = Self::of_rows(set).spread_from_row(&mut reached, y + 1);
        assert!(reached[0] == 0 && reached[27] == 0 && grown & 1 == 0 && grown >> 27 == 0);
        (array::from_fn(|y| reached[y + 1]), grown >> 1)
    }
}
