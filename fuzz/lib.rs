//! What the fuzz targets share.

mod moves;
mod records;

pub use moves::play_and_check;
pub use records::{check_round_trips, read_and_check};
