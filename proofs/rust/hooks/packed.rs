//! Part of `dualhex::fast::packed` under `cfg(hexrules_proofs)`: its tables, steps and planes.

use super::{Packed, Planes, Shape};
use crate::{Cell, dualhex::Size};

/// The board of one size, in one packed layout.
#[derive(Debug)]
#[expect(missing_docs, reason = "`Shape` explains them")]
pub struct Layout<const WORDS: usize, const STRIDE: usize> {
    pub board: [u64; WORDS],
    pub first_sides: [[u64; WORDS]; 2],
    pub last_sides: [[u64; WORDS]; 2],
}

#[expect(missing_docs, reason = "`Planes` explains them")]
impl<const WORDS: usize, const STRIDE: usize> Layout<WORDS, STRIDE> {
    #[inline(always)]
    pub fn of(size: Size) -> Self {
        // Reading each size in turn keeps the table's addresses constant.
        let shapes = Planes::<WORDS, STRIDE>::SHAPES;
        let mut found = shapes[0];
        for (side, shape) in (0..).zip(shapes) {
            if core::hint::black_box(side == size.get()) {
                found = *shape;
            }
        }
        let Shape { board, first_sides, last_sides } = found;
        Self { board, first_sides, last_sides }
    }

    #[inline(always)]
    pub fn locate(cell: Cell) -> [[u64; WORDS]; 2] {
        Planes::<WORDS, STRIDE>::locate(cell)
    }

    #[inline(always)]
    pub fn around(cells: [u64; WORDS]) -> [u64; WORDS] {
        Planes::<WORDS, STRIDE>::around(cells)
    }
}

impl Packed {
    /// The smallest layout, from its open cells, Black's stones and the anchored stones.
    #[inline(always)]
    pub(crate) fn of_planes(open: u128, for_black: [u128; 2], anchored: [u128; 2]) -> Self {
        let words = |set: u128| [set as u64, (set >> 64) as u64];
        Self::UpTo10(Planes {
            open: words(open),
            for_black: for_black.map(words),
            anchored: anchored.map(words),
        })
    }

    #[inline(always)]
    pub(crate) fn planes(&self) -> (u128, [u128; 2], [u128; 2]) {
        let Self::UpTo10(planes) = self else { panic!("a larger layout") };
        let set = |[low, high]: [u64; 2]| (u128::from(high) << 64) | u128::from(low);
        (set(planes.open), planes.for_black.map(set), planes.anchored.map(set))
    }
}
