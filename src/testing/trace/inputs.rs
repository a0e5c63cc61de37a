//! Which games a check plays.

use std::fmt;

use super::{
    choose::{Style, play_bytes},
    played::Played,
};
use crate::{Playable, random::mix, testing::random::seed_of};

/// This is enough to fill the largest DualHex board.
pub(super) const DEFAULT_MAX_MOVES: u32 = 1_000;

/// Which games [`check`](super::check) and [`agree`](super::agree) play. It prints as the code that makes it.
///
/// ```
/// use hexrules::testing::trace::Inputs;
///
/// let in_a_test = Inputs::seeded(7, 1000);
/// let in_a_fuzz_target = Inputs::bytes(&[1, 2]).max_moves(50);
/// assert_eq!(in_a_test.to_string(), "Inputs::seeded(7, 1000)");
/// assert_eq!(in_a_fuzz_target.to_string(), "Inputs::bytes(&[1, 2]).max_moves(50)");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Inputs<'a> {
    origin: Origin<'a>,
    max_moves: u32,
}

#[derive(Clone, Copy, Debug)]
enum Origin<'a> {
    Seeded { seed: u64, games: u64 },
    Bytes(&'a [u8]),
}

impl<'a> Inputs<'a> {
    /// This many random games. A seed gives the same games within one release.
    ///
    /// A third of the games are uniformly random. The others put off their end, or favour some kinds of move, so
    /// that they meet rare events sooner. For statistics, use [`playouts`](super::playouts).
    pub fn seeded(seed: u64, games: u64) -> Self {
        Self { origin: Origin::Seeded { seed, games }, max_moves: DEFAULT_MAX_MOVES }
    }

    /// The one game that a fuzzer's bytes choose, as in [`Trace::from_bytes`](super::Trace::from_bytes).
    pub fn bytes(bytes: &'a [u8]) -> Self {
        Self { origin: Origin::Bytes(bytes), max_moves: DEFAULT_MAX_MOVES }
    }

    /// Leaves each game unfinished after this many moves, since a game need not end. The default is 1,000.
    #[must_use]
    pub fn max_moves(self, max_moves: u32) -> Self {
        Self { max_moves, ..self }
    }

    pub(super) fn games(&self) -> u64 {
        match self.origin {
            Origin::Seeded { games, .. } => games,
            Origin::Bytes(_) => 1,
        }
    }

    /// A random number for the game with this index.
    pub(super) fn seed(&self, index: u64) -> u64 {
        match self.origin {
            Origin::Seeded { seed, .. } => mix(mix(seed).wrapping_add(index + 1)),
            Origin::Bytes(bytes) => seed_of(bytes),
        }
    }

    /// Plays the game with this index.
    pub(super) fn play<P: Playable>(&self, index: u64, game: &mut Played<P>) {
        let max_moves = self.max_moves as usize;
        match self.origin {
            Origin::Seeded { .. } => Style::nth(index).play_on(game, max_moves, self.seed(index)),
            Origin::Bytes(bytes) => play_bytes(game, bytes, max_moves),
        }
    }

    /// Whether the game with this index is played twice, to see that the rules answer the same again.
    pub(super) fn replays(&self, index: u64) -> bool {
        const ONE_IN: u64 = 8;
        match self.origin {
            Origin::Seeded { .. } => index.is_multiple_of(ONE_IN),
            Origin::Bytes(bytes) => bytes.is_empty() || seed_of(bytes).is_multiple_of(ONE_IN),
        }
    }
}

impl fmt::Display for Inputs<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.origin {
            Origin::Seeded { seed, games } => write!(out, "Inputs::seeded({seed}, {games})")?,
            Origin::Bytes(bytes) => write!(out, "Inputs::bytes(&{bytes:?})")?,
        }
        if self.max_moves != DEFAULT_MAX_MOVES {
            write!(out, ".max_moves({})", self.max_moves)?;
        }
        Ok(())
    }
}
