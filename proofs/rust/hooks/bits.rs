//! Part of `grid::bits` under `cfg(hexrules_proofs)`: the fields of a list of cells.

use super::PackedCells;

/// The words, the index, the pair, the stride and its reciprocal.
type Fields = ([u64; 12], usize, u128, u32, u32);

impl PackedCells {
    #[inline(always)]
    pub fn fields(&self) -> Fields {
        let Self { words, index, pair, stride, reciprocal } = *self;
        (words, index, pair, stride, reciprocal)
    }

    #[inline(always)]
    pub fn of_fields((words, index, pair, stride, reciprocal): Fields) -> Self {
        Self { words, index, pair, stride, reciprocal }
    }
}
