//! What the fuzz targets share.

mod effort;
mod moves;
mod records;

pub use effort::{is_affordable, one_input_in};
pub use moves::play_and_check;
pub use records::{check_round_trips, read_and_check};
