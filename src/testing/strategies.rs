//! proptest strategies for a game or size that you choose. Needs the feature `proptest`.
//!
//! `any::<T>()` works for records, positions, boards and the types in [`sample`](super::sample).
//! Every shrunk value keeps to its strategy's constraint, and every shrunk game is legal.
//!
//! ```
//! use hexrules::{Game, annuvin::Reading, testing::strategies};
//! use proptest::prelude::*;
//!
//! proptest!(|(position in strategies::live_annuvin(Reading::Published, 1..=2, 3..=3))| {
//!     prop_assert!(position.legal_moves().len() > 0);
//! });
//! ```

use alloc::{boxed::Box, vec::Vec};
use core::ops::RangeInclusive;

use proptest::strategy::Strategy;

use super::{
    drivers::{
        FromGame, can_be_live,
        for_proptest::{self, shrinking},
        smaller,
        source::{Games, Stage},
    },
    sample::WithMove,
};
use crate::{
    AnyMove, AnyPosition, Game, GameName, Player,
    annuvin::{self, Reading},
    dualhex::{self, Board, Size},
    record::Record,
};

/// Whole games of `game`, as [`generate::game`](super::generate::game) makes them.
pub fn games(game: GameName) -> impl Strategy<Value = Record> {
    for_proptest::games(Games::Only(game), Stage::Whole)
}

fn read_off<T: FromGame + core::fmt::Debug>(game: GameName) -> impl Strategy<Value = T> {
    for_proptest::games(Games::Only(game), T::STAGE).prop_map(|record| T::from_game(&record))
}

/// Reachable positions of `game`, from every stage of it.
pub fn positions(game: GameName) -> impl Strategy<Value = AnyPosition> {
    read_off(game)
}

/// Reachable DualHex positions of this size, from every stage of a game.
pub fn dualhex_positions(size: Size) -> impl Strategy<Value = dualhex::Position> {
    read_off(GameName::DualHex(size))
}

/// Reachable positions of `game`, each with a move that is legal in it.
pub fn positions_with_move(game: GameName) -> impl Strategy<Value = (AnyPosition, AnyMove)> {
    read_off(game).prop_map(|WithMove(position, mv)| (position, mv))
}

/// Any arrangements of stones on a board of this size, as
/// [`generate::board`](super::generate::board) makes them.
pub fn boards(size: Size) -> impl Strategy<Value = Board> {
    shrinking(move |source| source.board(size, false), |&board| Box::new(smaller::thinner(board)))
}

/// Boards of this size with a stone on every cell.
pub fn full_boards(size: Size) -> impl Strategy<Value = Board> {
    shrinking(move |source| source.board(size, true), |&board| Box::new(smaller::whiter(board)))
}

/// Unfinished Annuvin positions with so many white and black stones. They are valid, but need not be
/// reachable.
///
/// # Panics
///
/// If no game goes on with such stones: each player needs one to six, and six against one has won.
pub fn live_annuvin(
    reading: Reading,
    white: RangeInclusive<usize>,
    black: RangeInclusive<usize>,
) -> impl Strategy<Value = annuvin::Position> {
    let all = (1..=6).flat_map(|white| (1..=6).map(move |black| [white, black]));
    let wanted = |&counts: &[usize; 2]| {
        can_be_live(counts) && white.contains(&counts[0]) && black.contains(&counts[1])
    };
    let counts: Vec<[usize; 2]> = all.filter(wanted).collect();
    assert!(!counts.is_empty(), "no game goes on with {white:?} white and {black:?} black stones");
    let allowed = counts.clone();
    let make = move |source: &mut super::drivers::source::Source<'_>| {
        let stones = counts[source.below(counts.len())];
        source.live_annuvin(reading, stones)
    };
    shrinking(make, move |&position| {
        let allowed = allowed.clone();
        let fits = move |at: &annuvin::Position| {
            at.outcome().is_none() && allowed.contains(&Player::ALL.map(|by| at.stones(by).len()))
        };
        Box::new(smaller::fewer_stones(position).filter(fits).chain(smaller::plainer(position)))
    })
}
