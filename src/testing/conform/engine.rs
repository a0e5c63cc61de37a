//! What an implementation under test provides.

use std::error::Error;

/// An engine's answer. An error means that it could not answer at all, and ends the run. One of
/// kind [`TimedOut`](std::io::ErrorKind::TimedOut) is not tried again while shrinking.
pub type Answer<T> = Result<T, Box<dyn Error + Send + Sync>>;

/// An implementation under test. It mirrors the [protocol](crate::spec::protocol), and speaks
/// canonical [notation](crate::spec::notation). A panic is caught, and reported as a fault.
///
/// # Errors
///
/// Any method may fail, for an engine that could not answer. The run then reports that as a fault.
#[expect(clippy::missing_errors_doc, reason = "the trait says it once for all its methods")]
pub trait Engine {
    /// Starts `dualhex 9`, `annuvin` or `annuvin-ludii` afresh; `false` if that is not offered.
    fn new_game(&mut self, game: &str) -> Answer<bool>;

    /// Each legal move once, in any order; none once the game is over.
    fn legal_moves(&mut self) -> Answer<Vec<String>>;

    /// Plays a move; or refuses it with `false`, and changes nothing.
    fn play(&mut self, mv: &str) -> Answer<bool>;

    /// `white`, `black`, or `none` once the game is over.
    fn to_move(&mut self) -> Answer<String>;

    /// `none`, `white`, `black` or `draw`.
    fn outcome(&mut self) -> Answer<String>;

    /// Becomes a brand-new engine, as with `*self = Self::default()`, and returns `true`.
    ///
    /// A disagreement is confirmed on a fresh engine, so that state which outlives
    /// [`new_game`](Self::new_game) is not blamed on a rule. If you leave this out, the kit instead
    /// replays games that the engine got right before, which catches most such state.
    fn restart(&mut self) -> Answer<bool> {
        Ok(false)
    }

    /// Takes back the last accepted [`play`](Self::play); or returns `false` if there has been none
    /// since the game began or was set up. It is called only with [`Options::undo`](super::Options::undo).
    fn undo(&mut self) -> Answer<bool> {
        Err("the option `undo` is on, but `Engine::undo` is not implemented".into())
    }

    /// Sets up a valid position of the current game, given in its one-line form, and returns `true`.
    /// It is called only with [`Options::set_position`](super::Options::set_position). With
    /// [`Options::malformed`](super::Options::malformed) too, the line may be in any form that the notation
    /// allows; or invalid, and must then be refused with `false` and change nothing.
    fn set_position(&mut self, position: &str) -> Answer<bool> {
        let _ = position;
        Err("the option `set_position` is on, but `Engine::set_position` is not implemented".into())
    }
}
