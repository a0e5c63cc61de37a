//! Runs a script. A `session` sends it line by line to the engine and to the referee, and the first
//! reply that differs is a `fault`.

pub mod fault;
mod panics;
pub mod session;
