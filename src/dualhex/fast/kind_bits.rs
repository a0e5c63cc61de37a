//! For whom a stone counts, read off the number of its kind. The laws `play-follows-rules` and
//! `playout-replays` hold this to the rule `counts_for`, whose `match` makes playouts a tenth slower.
//!
//! The kinds are declared in order, so colour is the high bit and shape is the low bit. A bit is 0 for
//! White and 1 for Black.

use crate::{
    Player,
    dualhex::{Axis, Stone},
};

#[inline]
pub fn owner(stone: Stone, axis: Axis) -> Player {
    let bit = match axis {
        Axis::Colour => stone as u8 / 2,
        Axis::Shape => stone as u8 % 2,
    };
    if bit == 0 { Player::White } else { Player::Black }
}

/// The kind that has these owners.
#[inline]
pub fn kind(by_colour: Player, by_shape: Player) -> Stone {
    Stone::ALL[2 * by_colour as usize + by_shape as usize]
}
