//! Property tests for rules of your own, with short counterexamples.
//!
//! Implement [`Playable`](crate::Playable) for your state. Then [`check`] tests a claim about its games, [`agree`]
//! compares it with another rule set, and [`playouts`] counts who wins. docs/variants.md goes through an example.
//!
//! ```
//! use hexrules::{annuvin::Position, testing::trace::{self, Inputs}};
//!
//! // The claim is that nobody ever captures. It is false, and four moves show it.
//! let never_captures = |game: &trace::Trace<Position>| !game.moves().iter().any(|mv| mv.captures());
//! let counterexample = trace::check(&Position::default(), Inputs::seeded(1, 100), never_captures).unwrap_err();
//! assert_eq!(counterexample.moves().len(), 4);
//! ```

mod check;
mod choose;
mod counterexample;
mod game;
mod inputs;
mod played;
mod playouts;
mod shrink;
#[cfg(feature = "proptest")]
pub(super) mod strategy;

pub use check::{agree, check};
pub use counterexample::Counterexample;
pub use game::Trace;
pub use inputs::Inputs;
pub use playouts::playouts;
