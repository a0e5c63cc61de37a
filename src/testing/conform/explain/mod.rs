//! Explains a fault.
//!
//! The rules judge a script as it is sent, so any part of a script is a script too. That lets `diagnose`
//! confirm the fault on a fresh engine, and `shrink` cut the script down. If the game alone shows the
//! fault, `diagnose` names a rule as well. `advice` then tries other options on the engine. Both write
//! what they find into a `diagnosis`, which `report` turns into text.

pub mod advice;
pub mod diagnose;
mod diagnosis;
pub mod failure;
mod mix_up;
mod report;
mod shrink;
