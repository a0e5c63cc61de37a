//! The executable, formally tested rules of two games on hexagonal boards: [DualHex](dualhex) and
//! [Annuvin](annuvin).
//!
//! # Reading the rules
//!
//! | | DualHex | Annuvin |
//! | --- | --- | --- |
//! | In prose, with pictures | [`spec::dualhex`] | [`spec::annuvin`] |
//! | One pure function for each rule | [`dualhex::rules`] | [`annuvin::rules`] |
//! | **The whole game from those functions alone**, short enough to check by eye | [`dualhex::step`] | [`annuvin::step`] |
//! | The position that programs use | [`dualhex::Position`], a quicker one that a [law](spec::laws) holds equal to that | [`annuvin::Position`], which runs that very code |
//!
//! [`spec::why`] explains why DualHex cannot be drawn, and why Annuvin's budget law holds.
//!
//! # Playing
//!
//! A position is a plain value. Play it through the [`Game`] trait.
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
//! # Features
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
#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![warn(clippy::missing_errors_doc)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "testing")]
extern crate std;

pub mod annuvin;
mod any;
mod cursor;
pub mod dualhex;
mod error;
mod game;
mod grid;
mod name;
mod player;
mod playout;
mod random;
#[cfg(feature = "alloc")]
pub mod record;
#[cfg(feature = "reference")]
pub mod reference;
mod rule;
#[cfg(feature = "serde")]
mod serialize;
#[cfg(feature = "alloc")]
mod shown;
#[cfg(doc)]
pub mod spec;
#[cfg(feature = "testing")]
pub mod testing;
mod text;

pub use any::{AnyMove, AnyPosition};
pub use error::{IllegalMove, InvalidPosition, ParseError};
pub use game::{Game, Turn, perft};
pub use grid::Cell;
pub use name::GameName;
pub use player::{Outcome, Player};
pub use playout::{Playout, PlayoutEvent, Tally};
pub use random::seeded;
pub use rule::Rule;
#[cfg(feature = "alloc")]
pub use shown::escape;

#[cfg(all(doctest, feature = "proptest"))]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;

#[cfg(all(doctest, feature = "proptest"))]
#[doc = include_str!("../docs/testing.md")]
struct TestingExamples;

#[cfg(all(doctest, feature = "proptest"))]
#[doc = include_str!("../docs/library.md")]
struct LibraryExamples;
