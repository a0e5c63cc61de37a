//! Fast paths. They add no rule, so a reader may skip them; each names the laws that check it.

mod kind_bits;
mod median;
pub(super) mod moves;
pub(super) mod packed;
pub(super) mod playout;
