//! How random games went.

use core::{iter::Sum, ops::AddAssign};

use crate::{Outcome, Player};

/// How a random game went.
///
/// ```
/// use hexrules::{Game, annuvin::Position, seeded};
///
/// // Nobody can win Annuvin in four moves, so this game stops at the cap.
/// let playout = Position::default().playout(4, seeded(1));
/// assert_eq!(playout.outcome, None);
/// assert_eq!(playout.length, 4);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Playout {
    /// `None` if the game was unfinished at the cap.
    pub outcome: Option<Outcome>,
    /// How many moves were played.
    pub length: u32,
}

/// What [`Game::playouts_with`](crate::Game::playouts_with) reports about its games.
///
/// ```
/// use hexrules::{Game, PlayoutEvent, dualhex::Position, seeded};
///
/// // Keep the moves of each random game.
/// let mut games = Vec::new();
/// let mut moves = Vec::new();
/// Position::default().playouts_with(3, 10_000, seeded(1), |event| match event {
///     PlayoutEvent::Move(mv) => moves.push(mv),
///     PlayoutEvent::End(_) => games.push(std::mem::take(&mut moves)),
/// });
/// assert_eq!(games.len(), 3);
/// assert!(games.iter().all(|moves| moves.len() >= 9));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PlayoutEvent<M> {
    /// The next move of the current game.
    Move(M),
    /// The current game is over, or has reached the cap. Any further move begins another.
    End(Playout),
}

/// How many random games ended in each way. Tallies add up with `+=` and `sum`.
///
/// ```
/// use hexrules::{Game, Player, Tally, dualhex::Position, seeded};
///
/// // Each batch has its own seed, so each could run on its own thread.
/// let batch = |seed| Position::default().playouts(160, 10_000, seeded(seed));
/// let tally: Tally = (0..4).map(batch).sum();
/// assert_eq!(tally.games(), 640);
/// assert!(tally.wins(Player::White) > 200 && tally.wins(Player::Black) > 200);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Default)]
#[non_exhaustive]
pub struct Tally {
    /// White's wins.
    pub white: u64,
    /// Black's wins.
    pub black: u64,
    /// The drawn games. Of this crate's games, only `annuvin-ludii` has any.
    pub draw: u64,
    /// The games that were still going at the cap.
    pub unfinished: u64,
    /// The moves of all the games.
    pub moves: u64,
}

impl Tally {
    /// How many games there were.
    pub fn games(&self) -> u64 {
        self.white + self.black + self.draw + self.unfinished
    }

    /// How many of them `player` won.
    pub fn wins(&self, player: Player) -> u64 {
        match player {
            Player::White => self.white,
            Player::Black => self.black,
        }
    }
}

impl From<Playout> for Tally {
    #[inline]
    fn from(Playout { outcome, length }: Playout) -> Self {
        Self {
            white: (outcome == Some(Outcome::Win(Player::White))).into(),
            black: (outcome == Some(Outcome::Win(Player::Black))).into(),
            draw: (outcome == Some(Outcome::Draw)).into(),
            unfinished: outcome.is_none().into(),
            moves: length.into(),
        }
    }
}

impl AddAssign for Tally {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.white += other.white;
        self.black += other.black;
        self.draw += other.draw;
        self.unfinished += other.unfinished;
        self.moves += other.moves;
    }
}

impl Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        let mut total = Self::default();
        for tally in tallies {
            total += tally;
        }
        total
    }
}
