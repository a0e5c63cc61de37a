//! Annuvin, by Jeff Roy: a capture game in which a player with fewer stones moves further.
//!
//! Its published text and Ludii's program describe different games, so each is a [`Reading`]. Read
//! [`rules`] beside the [specification](crate::spec::annuvin). A [`Position`] composes them.
//!
//! ```
//! use hexrules::{Game, Player, annuvin::{Position, Reading}};
//!
//! let mut position = Position::new(Reading::Published);
//! for word in ["g5-f4", "c1-d2", "f4-e3", "d2xe3"] {
//!     position = position.play(word.parse()?)?;
//! }
//! assert_eq!(position.stones(Player::White).len(), 5);
//! assert_eq!(position.budget(Player::White), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod moves;
pub(crate) mod notation;
mod playout;
mod position;
pub mod rules;
mod setup;
mod symmetry;
mod turns;

pub use crate::grid::hexagon::Cells;
pub use moves::Move;
pub use position::Position;
pub use setup::Setup;
pub use symmetry::Symmetry;

/// Which account of Annuvin is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Default)]
#[non_exhaustive]
pub enum Reading {
    /// `annuvin`: the published text. It has no draws, and a game may never end.
    #[default]
    Published,
    /// `annuvin-ludii`: what Ludii's program does, its stale budget included.
    Ludii,
}

impl Reading {
    /// Every reading.
    pub const ALL: &[Self] = &[Self::Published, Self::Ludii];

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Published => "annuvin",
            Self::Ludii => "annuvin-ludii",
        }
    }
}
