//! Legal games that steer towards rare rules, and smaller versions of them.
//!
//! Uniform play almost never fills a board, wins flawlessly or passes. Each game here follows one
//! of several plans that do. A seed repeats within a release only.
//!
//! ```
//! use hexrules::{Rule, testing::generate};
//!
//! let game = "annuvin-ludii".parse()?;
//! assert!((0..16).any(|seed| generate::rules_met(&generate::game(game, seed)).contains(&Rule::Pass)));
//! # Ok::<(), hexrules::ParseError>(())
//! ```

mod bytes;
mod coverage;
mod designs;
mod extremes;
mod largest;
mod legs;
mod plan;
mod shrink;
pub(super) mod smaller;
pub(super) mod source;
mod winding;

use alloc::vec::Vec;

use crate::{
    GameName,
    dualhex::{Board, Size, Stone, rules},
    record::Record,
};
pub use bytes::game_from_bytes;
pub(super) use bytes::read_whole_game;
pub use coverage::rules_met;
pub(super) use coverage::{both_connect, rules_met_by};
pub(super) use designs::{designed_games, step_between};
pub(super) use extremes::Extreme;
pub(super) use largest::largest_games;
pub(super) use plan::Plan;
pub(super) use shrink::{descend, spans};
pub use shrink::{minimise, shrink};
#[cfg(any(feature = "proptest", feature = "quickcheck", feature = "arbitrary"))]
pub(super) use {plan::finished, shrink::measure};

/// A legal game, usually finished: one of Annuvin may stop at 160 moves. Consecutive seeds take the plans in turn. Of every 128,
/// three in `annuvin-ludii` and two in `annuvin` play on for thousands of moves, to Ludii's limits.
pub fn game(game: GameName, seed: u64) -> Record {
    match Extreme::marathons(game).take(3).nth((seed.wrapping_add(64) % 128) as usize) {
        Some(marathon) => marathon.play(),
        None => Plan::nth(game, seed).play_seeded(game, seed),
    }
}

/// The games of the named corner vectors, `spec/vectors/cases.jsonl`.
pub fn corners() -> Vec<Record> {
    #[derive(serde::Deserialize)]
    struct Vector<'a> {
        game: GameName,
        moves: &'a str,
    }
    let read = |line| {
        let vector: Vector<'_> = serde_json::from_str(line).expect("the vectors are JSON");
        Record::from_moves(vector.game, vector.moves).expect("the vectors are legal")
    };
    include_str!("../../../spec/vectors/cases.jsonl").lines().map(read).collect()
}

/// Any arrangement of stones, reachable or not. About two in five are full.
pub fn board(size: Size, seed: u64) -> Board {
    source::Source::seeded(seed).board(size)
}

/// Puts stones on the empty cells, leaving about so many 64ths of them. Each cell takes the low byte of a
/// word: two bits are the kind, and a small rest leaves a gap.
pub(super) fn fill(mut board: Board, gaps_in_64: usize, mut word: impl FnMut() -> u64) -> Board {
    for cell in rules::empty_cells(&board) {
        let byte = usize::from(word() as u8);
        if byte / 4 >= gaps_in_64 {
            board.put(cell, Some(Stone::ALL[byte % 4]));
        }
    }
    board
}

/// The size of the `index`-th DualHex game: mostly small, where rare rules are common. Every size
/// comes once in 104 games.
pub(super) fn nth_size(index: u64) -> Size {
    const COMMON: [u8; 13] = [3, 4, 2, 5, 3, 4, 7, 3, 5, 4, 6, 3, 9];
    let side =
        if index % 4 == 3 { (index / 4 % 26) as u8 + 1 } else { COMMON[index as usize % 13] };
    Size::new(side).unwrap_or_default()
}

/// A convenience for loops over every game; most tests want [`game`].
///
/// One game of DualHex and one of each Annuvin reading. Consecutive seeds go through every size.
pub fn one_of_each(seed: u64) -> Vec<Record> {
    let readings = crate::annuvin::Reading::ALL.iter().copied().map(GameName::Annuvin);
    let games = [GameName::DualHex(nth_size(seed))].into_iter().chain(readings);
    games.map(|name| game(name, seed)).collect()
}
