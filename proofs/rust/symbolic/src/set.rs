//! Sets of DualHex's cells for the oracles, which share no code with the library. The harness
//! `dualhex_sets` shows, cell by cell, that they mean what they say. Nothing here takes a branch.

use core::{
    array,
    ops::{BitAnd, BitOr, Sub},
};

use crate::{any, function_of};

/// Bit `y * STRIDE + x` stands for the cell (x, y).
#[derive(Clone, Copy, Debug)]
pub struct Set<const WORDS: usize, const STRIDE: usize>(pub [u64; WORDS]);

/// The layout of `dualhex::Cells`.
pub type Rows = Set<13, 32>;

impl<const WORDS: usize, const STRIDE: usize> Set<WORDS, STRIDE> {
    pub const EMPTY: Self = Self([0; WORDS]);

    /// The largest board that leaves a gap after each row.
    pub const LARGEST: u32 = if STRIDE > 26 { 26 } else { STRIDE as u32 - 1 };

    #[inline(always)]
    pub fn any() -> Self {
        Self(array::from_fn(|_| any()))
    }

    /// Any set, but the same one throughout a harness. What is shown of it is shown of every set.
    #[inline(always)]
    pub fn rival() -> Self {
        Self(array::from_fn(|index| function_of(index, &[])))
    }

    #[inline(always)]
    pub fn only(x: u32, y: u32) -> Self {
        let place = y as usize * STRIDE + x as usize;
        Self(array::from_fn(|index| u64::from(index == place / 64) << (place % 64)))
    }

    #[inline(always)]
    pub fn board(size: u32) -> Self {
        Self::of_rows(size, |_| u64::MAX)
    }

    #[inline(always)]
    pub fn column(size: u32, x: u32) -> Self {
        Self::of_rows(size, |_| 1 << x)
    }

    #[inline(always)]
    pub fn row(size: u32, y: u32) -> Self {
        Self::of_rows(size, |row| if row == y { u64::MAX } else { 0 })
    }

    #[inline(always)]
    fn of_rows(size: u32, row: impl Fn(u32) -> u64) -> Self {
        let mut words = [0; WORDS];
        for y in 0..Self::LARGEST {
            let cells = row(y) & ((u64::from(y < size) << size) - u64::from(y < size));
            let place = y as usize * STRIDE;
            let shifted = u128::from(cells) << (place % 64);
            words[place / 64] |= shifted as u64;
            if place / 64 + 1 < WORDS {
                words[place / 64 + 1] |= (shifted >> 64) as u64;
            }
        }
        Self(words)
    }

    /// This set if the condition holds, and otherwise no cells.
    #[inline(always)]
    pub fn when(self, condition: bool) -> Self {
        self & Self([u64::from(condition).wrapping_neg(); WORDS])
    }

    #[inline(always)]
    pub fn has(self, x: u32, y: u32) -> bool {
        (x < STRIDE as u32) & self.meets(Self::only(x, y))
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.into_iter().fold(0, BitOr::bitor) == 0
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    pub fn is_within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    #[inline(always)]
    pub fn is(self, other: Self) -> bool {
        self.is_within(other) & other.is_within(self)
    }

    /// The neighbours of the cells, and some bits that are off the board.
    #[inline(always)]
    pub fn around(self) -> Self {
        self.shifted(1) | self.shifted(STRIDE) | self.shifted(STRIDE + 1)
    }

    #[inline(always)]
    fn shifted(self, by: usize) -> Self {
        let word = |index: usize| self.0.get(index).copied().unwrap_or(0);
        Self(array::from_fn(|index| {
            let up = (word(index) << by) | (word(index.wrapping_sub(1)) >> (64 - by));
            let down = (word(index) >> by) | (word(index + 1) << (64 - by));
            up | down
        }))
    }

    /// Whether this set has each of `stones` that is a seed, or that touches one of `stones` in the set.
    /// This is `Closed` in proofs/Proofs/DualHexClosed.lean.
    #[inline(always)]
    pub fn is_closed(self, stones: Self, seeds: Self) -> bool {
        (stones & (seeds | (self & stones).around())).is_within(self)
    }
}

macro_rules! word_by_word {
    ($operator:ident, $method:ident, $bits:expr) => {
        impl<const WORDS: usize, const STRIDE: usize> $operator for Set<WORDS, STRIDE> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(array::from_fn(|index| $bits(self.0[index], other.0[index])))
            }
        }
    };
}

word_by_word!(BitAnd, bitand, |left: u64, right: u64| left & right);
word_by_word!(BitOr, bitor, |left: u64, right: u64| left | right);
word_by_word!(Sub, sub, |left: u64, right: u64| left & !right);
