//! DualHex, by Kashio Fujii: Hex in which stones have a colour and a shape, and either can connect.
//!
//! Read [`rules`] beside the [specification](crate::spec::dualhex). A [`Position`] composes them.
//!
//! ```
//! use hexrules::{Game, Player, dualhex::{Axis, Position, Size}};
//!
//! let mut position = Position::new(Size::new(3).unwrap());
//! for word in ["BD@a1", "BD@c1", "WD@c3", "BD@b2"] {
//!     position = position.play(word.parse()?)?;
//! }
//! let win = position.win().unwrap();
//! assert_eq!((win.player, win.by_colour, win.by_shape), (Player::White, false, true));
//! assert_eq!(position.winning_chain(Axis::Shape), Some("a1,b2,c3".parse()?));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod moves;
mod notation;
mod packed;
mod playout;
mod position;
pub mod rules;
mod stone;
mod symmetry;

pub use crate::grid::rhombus::{Cells, Size};
pub use board::Board;
pub use moves::Move;
pub use position::{Position, Win};
pub use stone::{Axis, Stone};
pub use symmetry::Symmetry;
