//! The little randomness and hashing that the core needs, so that it can have no dependency.

/// A quick, seeded source of random bits for [`Game::playout`](crate::Game::playout).
///
/// It is SplitMix64, which is not fit for secrets. A seed gives the same games on every platform,
/// but only within one release.
///
/// ```
/// let (mut first, mut second) = (hexrules::seeded(7), hexrules::seeded(7));
/// assert_eq!(first(), second());
/// ```
pub fn seeded(seed: u64) -> impl FnMut() -> u64 + Clone {
    let mut state = mix(seed);
    move || {
        state = state.wrapping_add(0x9E37_79B9_7F4A_7C15);
        mix(state)
    }
}

/// SplitMix64's finaliser: a one-to-one scrambling of 64 bits.
#[inline]
pub(crate) fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ (bits >> 31)
}

/// One random word, spent on several small draws.
///
/// Draws whose bounds multiply to `n` are uniform to within `n / 2⁶⁴`. Nothing is rejected, so a
/// poor source of bits cannot make a caller loop.
pub(crate) struct Dice(pub u64);

impl Dice {
    /// A number below `bound`, or 0 if `bound` is 0.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        let product = u128::from(self.0) * bound as u128;
        self.0 = product as u64;
        (product >> 64) as usize
    }
}
