//! Runs a script.
//!
//! A `session` sends the script line by line to the engine and to the referee. The first reply that
//! differs is a `fault`. `guess` says which rules a fault points to, so that a run with `keep_going` can
//! pass over a fault that it has reported already.

pub mod fault;
pub mod guess;
pub mod session;
mod spellings;
