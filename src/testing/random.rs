//! Randomness for the generators and the checks.

use crate::random::{Dice, mix};

/// Puts `items` in a random order.
pub fn shuffle<T>(items: &mut [T], random: &mut impl FnMut() -> u64) {
    for index in 0..items.len() {
        items.swap(index, Dice(random()).below(index + 1));
    }
}

/// A seed that depends on every one of a fuzzer's bytes.
pub fn seed_of(bytes: &[u8]) -> u64 {
    let mut seed = 1;
    for &byte in bytes {
        seed = mix(seed) ^ u64::from(byte);
    }
    mix(seed)
}
