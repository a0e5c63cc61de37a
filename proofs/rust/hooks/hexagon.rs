//! Part of `grid::hexagon` under `cfg(hexrules_proofs)`: sets as words.

use super::{Cells, CellsIter};

impl Cells {
    /// The word's bits that lie on the board.
    pub fn from_word(word: u64) -> Self {
        Self(word & Self::BOARD.0)
    }

    /// Bit 8y + x stands for (x, y).
    pub fn word(self) -> u64 {
        self.0
    }
}

impl CellsIter {
    pub(crate) fn still_to_come(&self) -> Cells {
        self.0
    }
}
