//! The small open trait through which the general tools play any rules, your own included.

use core::{
    fmt::{Debug, Display},
    hash::Hash,
};

use crate::{Game, Outcome, Player};

/// Whether a game goes on, and with whom, or how it has ended.
///
/// ```
/// use hexrules::{Playable, Player, Status, annuvin::Position};
///
/// assert_eq!(Position::default().status(), Status::ToMove(Player::White));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// The game goes on, and this player makes the next move.
    ToMove(Player),
    /// The game has ended.
    Over(Outcome),
}

/// A state of any game for two players. Implement it for rules of your own.
///
/// That gives you [`perft`], and with the feature `testing` it gives you random games and property tests with
/// short counterexamples, in `testing::trace`. Every [`Game`] is `Playable`, and so is each game's `step::State`,
/// so you can compare your rules with the usual ones.
///
/// The same state must always give the same answers. A player may make several moves in a row.
///
/// ```
/// use hexrules::{Outcome, Playable, Player, Status, perft};
///
/// /// The players take one or two stones from a heap, and whoever takes the last one wins.
/// #[derive(Clone)]
/// struct Heap {
///     stones: u8,
///     mover: Player,
/// }
///
/// impl Playable for Heap {
///     type Move = u8;
///
///     fn status(&self) -> Status {
///         if self.stones == 0 { Status::Over(Outcome::Win(!self.mover)) } else { Status::ToMove(self.mover) }
///     }
///
///     fn possible_moves(&self) -> impl Iterator<Item = u8> {
///         1..=self.stones.min(2)
///     }
///
///     fn after(&self, taken: u8) -> Self {
///         Self { stones: self.stones - taken, mover: !self.mover }
///     }
/// }
///
/// assert_eq!(perft(&Heap { stones: 3, mover: Player::White }, 2), 3);
/// ```
pub trait Playable: Clone {
    /// One decision of one player.
    type Move: Copy + Ord + Hash + Debug + Display;

    /// Who is to move, or how the game has ended.
    fn status(&self) -> Status;

    /// Each legal move once, in any order. A player who is to move has at least one, and a finished game has none.
    fn possible_moves(&self) -> impl Iterator<Item = Self::Move>;

    /// The state after `mv`. It is called only with one of [`possible_moves`](Self::possible_moves), and may panic
    /// on any other.
    #[must_use]
    fn after(&self, mv: Self::Move) -> Self;
}

impl<G: Game> Playable for G {
    type Move = G::Move;

    #[inline]
    fn status(&self) -> Status {
        match self.mover() {
            Some(mover) => Status::ToMove(mover),
            None => Status::Over(self.outcome().expect("a game with no mover has an outcome")),
        }
    }

    #[inline(always)]
    fn possible_moves(&self) -> impl Iterator<Item = G::Move> {
        self.legal_moves()
    }

    #[inline(always)]
    fn after(&self, mv: G::Move) -> Self {
        match self.play(mv) {
            Ok(next) => next,
            Err(illegal) => panic!("{illegal}"),
        }
    }
}

/// Counts the sequences of exactly `depth` further moves. A game that ends sooner adds none.
///
/// ```
/// assert_eq!(hexrules::perft(&hexrules::annuvin::Position::default(), 3), 1639);
/// ```
pub fn perft<P: Playable>(position: &P, depth: u8) -> u64 {
    match depth {
        0 => 1,
        1 => position.possible_moves().count() as u64,
        _ => position.possible_moves().map(|mv| perft(&position.after(mv), depth - 1)).sum(),
    }
}
