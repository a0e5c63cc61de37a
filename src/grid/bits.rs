//! Finding the n-th set bit without a loop or any special instruction.

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
const TOP_BITS: u64 = 0x8080_8080_8080_8080;

/// `PLACES[byte][n]` is the place of that byte's `n`-th set bit.
static PLACES: [[u8; 8]; 256] = {
    let mut places = [[0; 8]; 256];
    let mut byte = 0;
    while byte < 256 {
        let (mut rest, mut found) = (byte, 0);
        while rest != 0 {
            places[byte][found] = rest.trailing_zeros() as u8;
            rest &= rest - 1;
            found += 1;
        }
        byte += 1;
    }
    places
};

/// The place of the set bit that has `rank` set bits below it; or else how many bits are set.
#[inline]
pub(super) fn select(word: u64, rank: usize) -> Result<u32, usize> {
    let pairs = word - ((word >> 1) & 0x5555_5555_5555_5555);
    let nibbles = (pairs & 0x3333_3333_3333_3333) + ((pairs >> 2) & 0x3333_3333_3333_3333);
    let running_totals =
        ((nibbles + (nibbles >> 4)) & 0x0F0F_0F0F_0F0F_0F0F).wrapping_mul(EACH_BYTE);
    let total = (running_totals >> 56) as usize;
    if rank >= total {
        return Err(total);
    }
    // A byte's top bit is borrowed exactly when its running total exceeds the rank.
    let past_rank = !(rank as u64 * EACH_BYTE + TOP_BITS - running_totals) & TOP_BITS;
    let shift = past_rank.trailing_zeros() - 7;
    let below = ((running_totals << 8) >> shift) as u8;
    let byte = (word >> shift) as u8;
    Ok(shift + u32::from(PLACES[usize::from(byte)][rank - usize::from(below)]))
}
