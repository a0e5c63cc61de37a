//! Randomness for the generators and the checks.

use crate::{
    random::{Dice, mix},
    seeded,
};

/// A seeded stream of random choices.
pub struct Random(Box<dyn FnMut() -> u64>);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Box::new(seeded(seed)))
    }

    pub fn number(&mut self) -> u64 {
        (self.0)()
    }

    /// A number below `bound`, or 0 if `bound` is 0.
    pub fn below(&mut self, bound: usize) -> usize {
        Dice(self.number()).below(bound)
    }

    /// This is `true` once in `times`, on average.
    pub fn one_in(&mut self, times: usize) -> bool {
        self.below(times) == 0
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for index in 0..items.len() {
            items.swap(index, self.below(index + 1));
        }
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
