//! Writes the scripts of a run, without asking the engine anything.
//!
//! `suite` chooses the games. For each, `explore` writes a script that asks everything and offers the
//! `illegal` moves and spoilt `turns` of each new `sorts` of case. `vary` plays the game as a caller
//! would, and `set_ups` sets its positions up.

mod explore;
pub mod illegal;
mod set_ups;
pub mod sorts;
pub mod suite;
pub mod turns;
mod vary;
