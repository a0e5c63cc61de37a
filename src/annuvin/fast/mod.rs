//! Fast paths. They add no rule, so a reader may skip them; each names the laws that check it.

pub(super) mod images;
pub(super) mod moves;
pub(super) mod playout;
pub(super) mod turns;
