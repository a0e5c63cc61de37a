//! Part of `grid::rhombus` under `cfg(hexrules_proofs)`: sets as words, and the contract of the fill.

use core::array;

use symbolic::{Contract, Rows, Set, any, function_of, prove_round};

use super::{Cells, Flood, Loop};

impl Cells {
    /// The cells of these bits.
    #[inline(always)]
    pub fn of_bits(Set(words): Rows) -> Self {
        let mut set = Self::EMPTY;
        for y in 0..26 {
            set.0[y + 1] = (words[y / 2] >> (y % 2 * 32)) as u32;
        }
        set
    }

    /// The reverse of `of_bits`. It panics if the set has a cell below or above the grid.
    #[inline(always)]
    pub fn bits(self) -> Rows {
        let Self(rows) = self;
        assert!(rows[0] | rows[27] == 0);
        Set(array::from_fn(|i| u64::from(rows[2 * i + 1]) | (u64::from(rows[2 * i + 2]) << 32)))
    }

    #[inline(always)]
    pub fn prove_round_of_fill() {
        let set = Self::of_bits(Set::any());
        let start = Flood { set: &set, reached: Self::of_bits(Set::any()).0, pending: any() };
        prove_round(start, Flood::goes_on, Flood::round);
    }
}

impl Contract for Flood<'_> {
    /// The values are a function of the start, as those at the end of the real loop are. So a harness may
    /// compare two fills of the same cells.
    #[inline(always)]
    fn any_since(start: &Self) -> Self {
        let Self { set, reached, pending } = *start;
        let mut key = [u64::from(pending); 27];
        key[..13].copy_from_slice(&set.bits().0);
        key[13..26].copy_from_slice(&Cells(reached).bits().0);
        let reached = Cells::of_bits(Set(array::from_fn(|index| function_of(index, &key))));
        Self { set, reached: reached.0, pending: any() }
    }

    #[inline(always)]
    fn holds_since(&self, start: &Self) -> bool {
        const ROWS_OF_CELLS: u32 = ((1 << 26) - 1) << 1;
        let Self { set, reached, pending } = *self;
        let visited = array::from_fn(|row| if pending >> row & 1 == 0 { reached[row] } else { 0 });
        let visited = Cells(visited).bits();
        let set = set.bits();
        let reached = Cells(reached).bits();
        let seeds = Cells(start.reached).bits();
        let rival = Rows::rival();

        let is_in_range = set.is(start.set.bits())
            & set.is_within(Rows::board(26))
            & (pending & !ROWS_OF_CELLS == 0);
        let has_enough = (seeds | (set & visited.around())).is_within(reached);
        let has_no_more = reached.is_within(rival) | !rival.is_closed(set, seeds);
        is_in_range & reached.is_within(set) & has_enough & has_no_more
    }

    #[inline(always)]
    fn is_past(&self, earlier: &Self) -> bool {
        let before = Cells(earlier.reached).bits();
        let after = Cells(self.reached).bits();
        before.is_within(after) & (!after.is_within(before) | (self.pending < earlier.pending))
    }
}
