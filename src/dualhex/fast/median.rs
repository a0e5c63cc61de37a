//! Who connected first on a full board, and when, with no search for chains.
//!
//! Each cell has a *strength*: high if its stone counts for White, low if for Black, and the more
//! extreme the earlier it was placed. Replacing every small triangle of cells by its median, over
//! and over, shrinks the board to the strength of the stone that first completed a chain.
//! [`spec::why`](crate::spec::why) works an example, and `median_theorem` in `proofs/` proves it.
//!
//! Medians need no branches. They compile to vector instructions, whose lanes hold the two axes,
//! and either neighbouring cells of one game or one cell of many games.

use core::ops::{BitXor, Not};

use crate::Player;

/// An integer that holds strengths. White's and Black's of the same time are each other's `!`.
pub trait Strength: Copy + Ord + Not<Output = Self> + BitXor<Output = Self> {
    /// White's strength at time 0: that of White's side, and of stones that were there already.
    const OLDEST: Self;
    /// The latest time that fits.
    const LATEST: usize;
    /// For each player, what `^` turns White's strength into theirs with.
    const SIGNS: [Self; 2];

    /// White's strength at `time`.
    fn at(time: usize) -> Self;

    /// The time of a strength of either player.
    fn time(self) -> usize;

    #[inline(always)]
    fn player(self) -> Player {
        if self > !self { Player::White } else { Player::Black }
    }
}

macro_rules! strength {
    ($integer:ty) => {
        impl Strength for $integer {
            const OLDEST: Self = Self::MAX;
            const LATEST: usize = (1 << (Self::BITS - 1)) - 1;
            const SIGNS: [Self; 2] = [0, !0];

            #[inline(always)]
            fn at(time: usize) -> Self {
                Self::MAX - time as Self
            }

            #[inline(always)]
            fn time(self) -> usize {
                (Self::MAX - self.max(!self)) as usize
            }
        }
    };
}

// The default x86-64 processor has a vector minimum for just these two.
strength!(u8);
strength!(i16);

/// Shrinks the board to its first cell. Each cell is `WIDTH` strengths, and one step takes `LANES`.
///
/// The rows lie top first, each followed by one cell of White's side; a row of Black's side ends
/// them. So the board is the corner of a triangle of side `2 × size − 1`, whose other cells are like
/// those sides and never change. There must be room for `LANES` more strengths after it.
#[inline(always)]
pub fn reduce<S: Strength, const WIDTH: usize, const LANES: usize>(cells: &mut [S], size: usize) {
    let row = (size + 1) * WIDTH;
    for triangle_side in (1..2 * size - 1).rev() {
        let end = triangle_side.min(size) * row;
        for place in (0..end.div_ceil(LANES)).map(|step| step * LANES) {
            let window = &mut cells[place..place + row + LANES];
            let here = &window[..LANES];
            let right = &window[WIDTH..][..LANES];
            let below = &window[row..][..LANES];
            let mut medians = [S::OLDEST; LANES];
            for lane in 0..LANES {
                let low = here[lane].min(right[lane]);
                let high = here[lane].max(right[lane]);
                medians[lane] = low.max(high.min(below[lane]));
            }
            window[..LANES].copy_from_slice(&medians);
        }
    }
}
