//! A fast path: finding the n-th cell of a set of bits, without a loop or any special instruction.
//! The law `move-list-is-exact` holds it to plain iteration.

use core::hint::select_unpredictable;

use super::Cell;

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
const TOP_BITS: u64 = 0x8080_8080_8080_8080;

/// `PLACES[byte][n]` is the place of that byte's `n`-th set bit.
static PLACES: [[u8; 8]; 256] = {
    let mut places = [[0; 8]; 256];
    let mut byte = 0;
    while byte < 256 {
        let mut rest = byte;
        let mut found = 0;
        while rest != 0 {
            places[byte][found] = rest.trailing_zeros() as u8;
            rest &= rest - 1;
            found += 1;
        }
        byte += 1;
    }
    places
};

/// In each byte, how many bits are set in it and in the bytes below it.
#[inline]
fn running_totals(word: u64) -> u64 {
    // With the usual subtraction here, the compiler sees a count of ones, and works it out again.
    let pairs = (word & 0x5555_5555_5555_5555) + ((word >> 1) & 0x5555_5555_5555_5555);
    let nibbles = (pairs & 0x3333_3333_3333_3333) + ((pairs >> 2) & 0x3333_3333_3333_3333);
    ((nibbles + (nibbles >> 4)) & 0x0F0F_0F0F_0F0F_0F0F).wrapping_mul(EACH_BYTE)
}

/// The place of the set bit with `rank` set bits below it, given the word's running totals.
#[inline]
fn locate(word: u64, totals: u64, rank: usize) -> u32 {
    // Each byte works out 128 + rank − total, and loses its top bit if its total exceeds the rank.
    let past_rank = !(((rank as u64 * EACH_BYTE) | TOP_BITS) - totals) & TOP_BITS;
    let shift = past_rank.trailing_zeros() - 7;
    let below = ((totals << 8) >> shift) as u8;
    let byte = (word >> shift) as u8;
    shift + u32::from(PLACES[usize::from(byte)][rank - usize::from(below)])
}

/// The place of the set bit that has `rank` set bits below it; or else how many bits are set.
#[inline]
pub(crate) fn select(word: u64, rank: usize) -> Result<u32, usize> {
    let totals = running_totals(word);
    let count = (totals >> 56) as usize;
    if rank < count { Ok(locate(word, totals, rank)) } else { Err(count) }
}

/// [`select`] for two words, with no branch on which of them holds the bit.
#[inline]
fn select_wide(words: u128, rank: usize) -> Result<u32, usize> {
    let low = words as u64;
    let high = (words >> 64) as u64;
    let low_totals = running_totals(low);
    let high_totals = running_totals(high);
    let low_count = (low_totals >> 56) as usize;
    let high_count = (high_totals >> 56) as usize;
    if rank >= low_count + high_count {
        return Err(low_count + high_count);
    }
    let in_low = rank < low_count;
    let word = select_unpredictable(in_low, low, high);
    let totals = select_unpredictable(in_low, low_totals, high_totals);
    let rank = rank - select_unpredictable(in_low, 0, low_count);
    Ok(locate(word, totals, rank) + select_unpredictable(in_low, 0, 64))
}

/// The cells that are still to be listed, in words that hold rows of `stride` bits end to end.
#[derive(Clone)]
pub(crate) struct PackedCells {
    words: [u64; 12],
    index: usize,
    /// What is left of the two words at `index`.
    pair: u128,
    stride: u32,
    /// Divides a place by the stride, with a multiplication.
    reciprocal: u32,
}

impl PackedCells {
    #[inline(always)]
    pub fn new(words: [u64; 12], stride: u32) -> Self {
        let reciprocal = 65_536_u32.div_ceil(stride);
        Self { words, index: 0, pair: pair_of(words[0], words[1]), stride, reciprocal }
    }

    #[inline]
    pub fn next(&mut self) -> Option<Cell> {
        while self.pair == 0 {
            self.advance()?;
        }
        let bit = self.pair.trailing_zeros();
        self.pair &= self.pair - 1;
        Some(self.cell(bit))
    }

    #[inline(always)]
    pub fn nth(&mut self, mut skipped: usize) -> Option<Cell> {
        loop {
            match select_wide(self.pair, skipped) {
                Ok(bit) => {
                    self.pair &= !1 << bit;
                    return Some(self.cell(bit));
                }
                Err(count) => skipped -= count,
            }
            self.advance()?;
        }
    }

    #[inline]
    fn advance(&mut self) -> Option<()> {
        self.index += 2;
        let &[low, high] = self.words.get(self.index..)?.first_chunk()?;
        self.pair = pair_of(low, high);
        Some(())
    }

    #[inline]
    fn cell(&self, bit: u32) -> Cell {
        let place = 64 * self.index as u32 + bit;
        let y = (place * self.reciprocal) >> 16;
        Cell { x: (place - y * self.stride) as u8, y: y as u8 }
    }
}

#[inline]
pub(crate) fn pair_of(low: u64, high: u64) -> u128 {
    u128::from(low) | (u128::from(high) << 64)
}

#[cfg(hexrules_proofs)]
#[path = "../../proofs/rust/hooks/bits.rs"]
mod hooks;
