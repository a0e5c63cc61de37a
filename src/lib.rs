//! The executable, formally tested rules of two games on hexagonal boards: [DualHex](dualhex) and
//! [Annuvin](annuvin).
//!
//! Each rule is a pure function in [`dualhex::rules`] or [`annuvin::rules`], under the name that it
//! has in the [specification](spec). A position is a plain value that composes them; play it through
//! the [`Game`] trait.
//!
//! ```
//! use hexrules::{Game, Player, Rule, dualhex::Position};
//!
//! let position = Position::default().play("WX@e5".parse()?)?;
//! assert_eq!(position.mover(), Some(Player::Black));
//! assert_eq!(position.legal_moves().len(), 4 * 80);
//! assert_eq!(position.play("BD@e5".parse()?).unwrap_err().rule(), Rule::Stones);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! If you write a player, note that movers do not simply alternate, and that `annuvin` may never
//! end. [`Game`] says more.
//!
//! The core is `no_std`, has no dependencies and never allocates. Features only add to it:
//!
//! | Feature | Adds |
//! | --- | --- |
//! | `alloc` (default) | `record`: games as text |
//! | `serde` | `Serialize` and `Deserialize`, as validated strings in the notation |
//! | `json` | records as JSON |
//! | `reference` | `reference`: connectivity and distance on petgraph |
//! | `testing` | `testing`: the laws, generators of games, and the conformance kit |
//! | `proptest`, `quickcheck`, `arbitrary` | that crate's `Arbitrary` for games, positions and boards |
//! | `cli` | the `hexrules` command |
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
#[cfg(doc)]
pub mod spec;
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

#[cfg(all(doctest, feature = "proptest"))]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;
