//! Rules.
#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "testing")]
extern crate std;

pub mod annuvin;
mod any;
pub mod dualhex;
mod error;
mod game;
mod grid;
mod player;
mod random;
#[cfg(feature = "alloc")]
pub mod record;
#[cfg(feature = "reference")]
pub mod reference;
mod rule;
#[cfg(feature = "serde")]
mod serialize;
#[cfg(feature = "testing")]
pub mod testing;
mod text;

pub use any::{AnyMove, AnyPosition, GameName};
pub use error::{IllegalMove, InvalidPosition, ParseError};
pub use game::{Game, Playout, Turn, perft};
pub use grid::Cell;
pub use player::{Outcome, Player};
pub use random::seeded;
pub use rule::Rule;
