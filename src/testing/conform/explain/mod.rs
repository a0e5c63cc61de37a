//! Explains a fault.
//!
//! Since the rules judge a script as it is sent, any part of one is a script too. So `diagnose` can
//! confirm the fault on a fresh engine, `shrink` can cut the script down, and `guess` can name a rule if
//! the game alone shows the fault. `advice` tries other options, and `report` puts it all in words.

pub mod advice;
pub mod diagnose;
pub mod guess;
pub mod report;
mod shrink;
