//! The little randomness and hashing that the core needs, so that it can have no dependency.

/// A quick, seeded source of random bits for [`Game::playout`](crate::Game::playout).
///
/// It is SplitMix64, which is not fit for secrets. A seed gives the same games on every platform,
/// but only within one release.
///
/// ```
/// let mut first = hexrules::seeded(7);
/// let mut second = hexrules::seeded(7);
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

/// The bits that a playout spends: wyrand, started from two numbers from the caller's source.
///
/// A playout leans on the high bits of each number, which a 32-bit source leaves empty. Mixing the
/// source's numbers makes any of their bits count, and a slow source is asked only twice.
pub(crate) struct Bits(u64);

impl Bits {
    #[inline]
    pub fn new(mut source: impl FnMut() -> u64) -> Self {
        Self(mix(mix(source()) ^ source()))
    }

    #[inline(always)]
    pub fn dice(&mut self) -> Dice {
        self.0 = self.0.wrapping_add(0x2D35_8DCC_AA6C_78A5);
        let product = u128::from(self.0) * u128::from(self.0 ^ 0x8BB8_4B93_962E_ACC9);
        Dice(product as u64 ^ (product >> 64) as u64)
    }
}

/// One random number, spent on several small draws.
///
/// Draws whose bounds multiply to `n` are uniform to within `n / 2⁶⁴`. Nothing is rejected, so a
/// draw takes constant time.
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
