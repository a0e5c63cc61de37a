//! Annuvin, by Jeff Roy: a capture game in which a player with fewer stones moves further.
//!
//! Its published text and its program for Ludii, a general game system, describe different games, so
//! each is a [`Reading`]. Read [`rules`] beside the [specification](crate::spec::annuvin), then
//! [`step`], which makes the whole game of them. Programs play a [`Position`], which runs that
//! very code.
//!
//! ```
//! use hexrules::{Game, Player, annuvin::{Position, Reading}};
//!
//! let mut position = Position::new(Reading::Published);
//! for text in ["g5-f4", "c1-d2", "f4-e3", "d2xe3"] {
//!     position = position.play(text.parse()?)?;
//! }
//! assert_eq!(position.stones(Player::White).len(), 5);
//! assert_eq!(position.budget(Player::White), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod conditions;
mod fast;
mod moves;
pub(crate) mod notation;
mod position;
pub mod rules;
mod setup;
pub mod step;
mod symmetry;
#[cfg(feature = "alloc")]
pub(crate) mod whole_turn;

pub use crate::{
    grid::hexagon::{Cells, CellsIter, cell_at, cell_index},
    name::Reading,
};
#[cfg(hexrules_proofs)]
pub use fast::moves::hooks::MoveList;
pub use moves::Move;
pub use position::{Position, Win};
pub use setup::Setup;
pub use symmetry::Symmetry;
#[cfg(feature = "alloc")]
pub use whole_turn::WholeTurn;
