//! Types that make a generator produce just what you need, so that you need no filter. The module needs one of the
//! features `proptest`, `quickcheck` and `arbitrary`, and each type implements `Arbitrary` for all three.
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

/// A game of DualHex or of either Annuvin reading that has been played from the standard start to its end.
///
/// Use it in a fuzz target. A fuzzer starts with short inputs, and a plain [`Record`] stops where its input does, so
/// it seldom reaches a chain of captures or the end of the game. This type plays on from there. A game may use all of
/// a fuzzer's bytes, so put it last in a tuple.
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

/// A short game of DualHex or of either Annuvin reading, from a [set-up position](crate#glossary) at an edge of the
/// rules. [`generate::set_up_game`](super::generate::set_up_game) describes those positions.
///
/// ```
/// use hexrules::{record::Record, testing::sample::SetUpGame};
/// use proptest::prelude::*;
///
/// // Whatever stores a game must keep where it started.
/// proptest!(|(game: SetUpGame)| {
///     let stored: Record = game.0.to_string().parse().unwrap();
///     prop_assert_eq!(stored.start(), game.0.start());
/// });
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SetUpGame(pub Record);

/// A DualHex position on a board of this side, from any stage of a game.
///
/// ```
/// use hexrules::{Game, testing::sample::DualHexOfSize};
/// use proptest::prelude::*;
///
/// // An engine for 5 × 5 needs room for no more than 96 moves.
/// proptest!(|(position: DualHexOfSize<5>)| {
///     prop_assert!(position.0.legal_moves().len() <= 96);
/// });
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DualHexOfSize<const SIDE: u8>(pub dualhex::Position);

/// A DualHex board of any size with a stone on every cell.
///
/// ```
/// use hexrules::{Player, dualhex::rules::shape_win, testing::sample::FullBoard};
/// use proptest::prelude::*;
///
/// proptest!(|(full: FullBoard)| {
///     prop_assert_ne!(shape_win(&full.0, Player::White), shape_win(&full.0, Player::Black));
/// });
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FullBoard(pub dualhex::Board);

/// An unfinished position of `annuvin` with the given numbers of white and black stones. It is valid, but need not be
/// reachable. Six against one is always finished, so that type does not compile.
///
/// ```
/// use hexrules::{Game, testing::sample::LiveAnnuvin};
/// use proptest::prelude::*;
///
/// // A lone stone can always capture a lone stone.
/// proptest!(|(duel: LiveAnnuvin<1, 1>)| {
///     prop_assert!(duel.0.legal_moves().any(|mv| mv.captures()));
/// });
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LiveAnnuvin<const WHITE: usize, const BLACK: usize>(pub annuvin::Position);

/// Like [`LiveAnnuvin`], for `annuvin-ludii`.
///
/// ```
/// use hexrules::{Game, annuvin::Move, testing::sample::LiveAnnuvinLudii};
/// use proptest::prelude::*;
///
/// // It takes three friends to wall a stone in, so a player with three stones never passes.
/// proptest!(|(position: LiveAnnuvinLudii<3, 3>)| {
///     prop_assert!(!position.0.is_legal(Move::Pass));
/// });
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LiveAnnuvinLudii<const WHITE: usize, const BLACK: usize>(pub annuvin::Position);

/// A position of any of the three position types, and a move that is legal in it.
///
/// ```
/// use hexrules::{Game, dualhex::Position, testing::sample::WithMove};
/// use proptest::prelude::*;
///
/// proptest!(|(sample: WithMove<Position>)| {
///     let WithMove(position, mv) = sample;
///     prop_assert_eq!(position.play(mv).unwrap().board().get(mv.cell), Some(mv.stone));
/// });
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct WithMove<G: Game>(pub G, pub G::Move);
