//! Where a generated value's choices come from: a seed, or a fuzzer's bytes.

// The conformance kit and each of the three frameworks use only a part of this.
#![cfg_attr(not(all(feature = "proptest", feature = "arbitrary")), allow(dead_code))]

use crate::random::mix;

/// This is quickcheck's default size. From this scale on, values are not limited.
pub(in crate::testing) const FULL_SCALE: usize = 100;

/// Makes the choices for one generated value.
pub(in crate::testing) enum Source<'a> {
    /// Below [`FULL_SCALE`], a game has at most `scale` moves and a side of a quarter of that.
    Seed { seed: u64, scale: usize },
    /// They are read from the front, and zeros follow. A game stops where `ends_game` says.
    Bytes { bytes: &'a mut dyn Iterator<Item = u8>, ends_game: fn(&u8) -> bool },
}

impl Source<'_> {
    pub fn seeded(seed: u64) -> Self {
        Self::Seed { seed, scale: FULL_SCALE }
    }

    /// The next random number. From bytes it is below 256.
    pub fn number(&mut self) -> u64 {
        match self {
            Self::Seed { seed, .. } => {
                *seed = mix(seed.wrapping_add(1));
                *seed
            }
            Self::Bytes { bytes, .. } => bytes.next().unwrap_or(0).into(),
        }
    }

    /// A source that never runs out, seeded by the next few numbers of this one.
    pub fn endless(&mut self) -> Source<'static> {
        let mut seed = 0;
        for _ in 0..8 {
            seed = mix(seed) ^ self.number();
        }
        Source::Seed { seed, scale: self.scale() }
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// A number below `bound`, which is at most 256.
    pub fn below(&mut self, bound: usize) -> usize {
        (self.number() % bound as u64) as usize
    }

    /// The most moves that a game may have.
    pub(super) fn scale(&self) -> usize {
        if let Self::Seed { scale: scale @ ..FULL_SCALE, .. } = self { *scale } else { usize::MAX }
    }
}
