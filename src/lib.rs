//! The executable, formally tested rules of two games on hexagonal boards.
//!
//! **[DualHex](dualhex)** is played on a rhombus, 9 × 9 by default. White tries to join its left and
//! right sides with a chain of stones, and Black its top and bottom. Every stone has a colour and a
//! shape: it is white or black, and a disc or a cross. White wins with a chain of white stones or a
//! chain of discs, and Black with a chain of black stones or a chain of crosses. Either player may
//! place any kind of stone, so one stone can help both. White opens with one stone, and after that
//! each player places two of different kinds. The game cannot be drawn.
//!
//! **[Annuvin](annuvin)** is played on a hexagon of 37 cells, with six stones a side. In a turn you
//! move one stone, and capture the enemy stones on which it lands. The fewer stones you have, the
//! further it may go: one step with six stones, and six steps with one. You win by capturing every
//! enemy stone, or by leaving just one while you still have all six.
//!
//! # Reading the rules
//!
//! | | DualHex | Annuvin |
//! | --- | --- | --- |
//! | In prose, with pictures | [`spec::dualhex`] | [`spec::annuvin`] |
//! | One pure function for each rule | [`dualhex::rules`] | [`annuvin::rules`] |
//! | **The whole game from those functions alone**, short enough to check by eye | [`dualhex::step`] | [`annuvin::step`] |
//! | The position that programs use | [`dualhex::Position`], which is quicker, and which a [law](spec::laws) compares with that code | [`annuvin::Position`], which runs that very code |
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
//! To test a variant or another game of your own, implement [`Playable`]. The module `testing::trace` then gives you
//! property tests with short counterexamples.
//!
//! # Glossary
//!
//! | Term | Meaning |
//! | --- | --- |
//! | **move** | One decision. In DualHex it is one stone placed (`WX@e5`). In Annuvin it is one leg, `stop` or `pass`. |
//! | **turn** | All the moves that one player makes before the other moves. |
//! | **leg** | In Annuvin, one journey of a stone: to an empty cell (`f6-e5`), or onto an enemy stone, which it captures (`f6xe5`). |
//! | **reading** | One of two accounts of Annuvin. `annuvin` follows the published text. `annuvin-ludii` follows the game's program for Ludii, a general game system. |
//! | **budget** | In Annuvin, the number of steps that the legs of a turn may cover: seven minus the mover's stones. |
//! | **axis** | In DualHex, one of the two ways to connect: by colour, or by shape. |
//! | **ending** | In a record, what ended a game that the rules had not ended, such as a resignation or a loss on time. |
//! | **law** | A statement that is true of every game, with a function that checks it. The property suite runs [the laws](spec::laws). |
//! | **standard start** | The position in which a game normally begins. |
//! | **set-up position** | A valid position that is given as it stands, and need not come from play. A game may start from one. |
//!
//! # Features
//!
//! The core is `no_std`, has no dependencies and never allocates. Features only add to it:
//!
//! | Feature | Adds |
//! | --- | --- |
//! | `alloc` (default) | `record`: games as text, and as pictures |
//! | `serde` | `Serialize` and `Deserialize`, as validated strings in the notation |
//! | `json` | records as JSON |
//! | `reference` | `reference`: connectivity and distance on petgraph |
//! | `testing` | `testing`: the laws, generators of games, tests for rules of your own, and the conformance kit |
//! | `proptest`, `quickcheck`, `arbitrary` | that crate's `Arbitrary` for games, positions and boards |
//! | `cli` | the `hexrules` command |
#![cfg_attr(not(feature = "testing"), no_std)]
#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![warn(clippy::missing_errors_doc)]

#[cfg(feature = "alloc")]
extern crate alloc;

pub mod annuvin;
mod any;
mod cursor;
pub mod dualhex;
mod error;
mod game;
mod grid;
mod name;
mod playable;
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
pub use game::{Game, Turn};
pub use grid::Cell;
pub use name::GameName;
pub use playable::{Playable, Status, perft};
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
