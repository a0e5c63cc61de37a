//! Types that ask a generator for just what you need, with no filter. Needs one of the features
//! `proptest`, `quickcheck` and `arbitrary`; each type implements `Arbitrary` for all three.
//!
//! Every shrunk value keeps to its type's constraint.
//!
//! ```
//! use hexrules::{Game, annuvin, testing::sample::WithMove};
//!
//! fn a_listed_move_can_be_played(WithMove(position, mv): WithMove<annuvin::Position>) -> bool {
//!     position.play(mv).is_ok()
//! }
//! quickcheck::quickcheck(a_listed_move_can_be_played as fn(_) -> _);
//! ```

use crate::{Game, annuvin, dualhex, record::Record};

/// A game of any of the three that has been played to its end.
///
/// Use it in a fuzz target. A fuzzer starts with short inputs, and a plain [`Record`] stops where its
/// input does, so it seldom meets a chain of captures or an ending. This game is played on from there.
/// A game may take all of a fuzzer's bytes, so put it last in a tuple.
///
/// ```
/// use arbitrary::Unstructured;
/// use hexrules::testing::sample::WholeGame;
///
/// let WholeGame(game) = Unstructured::new(&[1, 2, 3]).arbitrary()?;
/// assert!(game.result().is_some());
/// # Ok::<(), arbitrary::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct WholeGame(pub Record);

/// A DualHex position on a board of this side, from any stage of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DualHexOfSize<const SIDE: u8>(pub dualhex::Position);

/// A DualHex board of any size with a stone on every cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FullBoard(pub dualhex::Board);

/// An unfinished position of `annuvin` with so many white and black stones. It is valid, but need not
/// be reachable. Six against one is always finished, and does not compile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LiveAnnuvin<const WHITE: usize, const BLACK: usize>(pub annuvin::Position);

/// Like [`LiveAnnuvin`], for `annuvin-ludii`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LiveAnnuvinLudii<const WHITE: usize, const BLACK: usize>(pub annuvin::Position);

/// A position of any of the three position types, and a move that is legal in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct WithMove<G: Game>(pub G, pub G::Move);
