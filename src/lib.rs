//! Rules.
#![no_std]

pub mod annuvin;
mod any;
pub mod dualhex;
mod error;
mod game;
mod grid;
mod player;
mod random;
mod rule;
mod text;

pub use any::{AnyMove, AnyPosition, GameName};
pub use error::{IllegalMove, InvalidPosition, ParseError};
pub use game::{Game, Playout, Turn, perft};
pub use grid::Cell;
pub use player::{Outcome, Player};
pub use random::seeded;
pub use rule::Rule;
