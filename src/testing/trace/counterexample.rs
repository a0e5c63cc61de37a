//! What a failed check gives its caller.

use std::{error::Error, fmt};

/// Why [`check`](super::check) or [`agree`](super::agree) failed, with a short game that shows it.
///
/// `Display` and `Debug` both print what failed, the game, and how to repeat it. So `unwrap` in a test shows them.
///
/// ```
/// use hexrules::{Game, dualhex::{Position, Size}, testing::trace::{self, Inputs}};
///
/// let start = Position::new(Size::new(2).unwrap());
/// let error = trace::check(&start, Inputs::seeded(1, 10), |game| game.end().outcome().is_none()).unwrap_err();
/// assert_eq!(error.moves().len(), 2);
/// assert!(error.to_string().starts_with("The claim is false of this game:\n1. "));
/// assert!(error.to_string().ends_with("To repeat this, use Inputs::seeded(1, 10)."));
/// ```
#[derive(Clone)]
pub struct Counterexample<M> {
    pub(super) moves: Vec<M>,
    pub(super) report: String,
}

impl<M> Counterexample<M> {
    /// The moves of the game, from the start that was checked.
    ///
    /// Two failures have no true counterexample, and the report says so. If no game was to be played, there are no
    /// moves. If the rules or the claim answered differently on a replay, these moves lead to where they did.
    pub fn moves(&self) -> &[M] {
        &self.moves
    }
}

impl<M> fmt::Display for Counterexample<M> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.report)
    }
}

impl<M> fmt::Debug for Counterexample<M> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.report)
    }
}

impl<M> Error for Counterexample<M> {}
