//! DualHex, by Kashio Fujii: Hex in which stones have a colour and a shape, and either can connect.
//!
//! Read [`rules`] beside the [specification](crate::spec::dualhex), then [`step`], which makes the
//! whole game of them. Programs play a [`Position`], which is the same game made quick.
//!
//! ```
//! use hexrules::{Game, Player, dualhex::{Axis, Position, Size}};
//!
//! let mut position = Position::new(Size::new(3).unwrap());
//! for text in ["BD@a1", "BD@c1", "WD@c3", "BD@b2"] {
//!     position = position.play(text.parse()?)?;
//! }
//! let win = position.win().unwrap();
//! assert_eq!((win.player, win.by_colour, win.by_shape), (Player::White, false, true));
//! assert_eq!(position.winning_chain(Axis::Shape), Some("a1,b2,c3".parse()?));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
pub(crate) mod conditions;
mod fast;
mod moves;
pub(crate) mod notation;
mod position;
pub mod rules;
pub mod step;
mod stone;
mod symmetry;

pub use crate::grid::rhombus::{Cells, CellsIter, Size};
pub use board::Board;
pub use moves::Move;
pub use position::{Position, Win};
pub use stone::{Axis, Stone};
pub use symmetry::Symmetry;
#[cfg(hexrules_proofs)]
pub use {
    fast::{moves::hooks::MoveList, packed::hooks::prove_round_of_spread},
    position::hooks::{BoardFields, Fields},
};
