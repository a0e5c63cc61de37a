//! Legal games that steer towards rare rules, and smaller versions of them.
//!
//! Uniformly random play almost never fills a board, wins flawlessly or passes. Each game here follows one of several
//! plans that do. A seed gives the same game only within one release.
//!
//! ```
//! use hexrules::{Rule, testing::generate};
//!
//! let game = "annuvin-ludii".parse()?;
//! assert!((0..16).any(|seed| generate::rules_met(&generate::game(game, seed)).contains(&Rule::Pass)));
//! # Ok::<(), hexrules::ParseError>(())
//! ```

// The source is divided as follows. `source` makes random choices, from a seed or from a fuzzer's `bytes`, and
// `games` and `positions` turn those choices into values. A game is played by a `plan`, which scores moves with the
// help of `legs` and `winding`. DualHex games that chance would not give are built in `designs` and `largest`, and
// such Annuvin games are `stored`. `edges` starts games from set-up positions. `shrink` cuts a game down, `smaller`
// does so for a board or a position, and `cuts` holds what they share. `coverage` says which rules a game tests.
mod bytes;
mod coverage;
mod cuts;
mod designs;
mod edges;
pub(super) mod games;
mod largest;
mod legs;
mod plan;
mod positions;
mod shrink;
pub(super) mod smaller;
pub(super) mod source;
mod stored;
mod winding;

use crate::{
    GameName,
    dualhex::{Board, Size, Stone, rules},
    record::Record,
};
pub use bytes::game_from_bytes;
pub(super) use bytes::read_whole_game;
pub use coverage::rules_met;
pub(super) use coverage::{both_connect, rules_met_by};
pub(super) use cuts::{descend, halvings, prefix_lengths, spans};
pub(super) use designs::{designed_games, short_designed_game, step_between};
pub use edges::set_up_game;
pub(super) use largest::largest_games;
pub(super) use plan::Plan;
pub use shrink::{minimise, shrink};
pub(super) use stored::{Extreme, Role};
pub use stored::{corners, stored_games_that_differ};
#[cfg(any(feature = "proptest", feature = "quickcheck", feature = "arbitrary"))]
pub(super) use {plan::finished, shrink::measure};

/// A legal game from the standard start. It is finished, unless it is an Annuvin game that reaches 160 moves.
///
/// Consecutive seeds take the plans in turn. Of every 128 seeds, three in `annuvin-ludii` and two in
/// `annuvin` give a game of thousands of moves, which goes to Ludii's limits or past them.
///
/// ```
/// use hexrules::{Game, dualhex::Position, testing::generate};
///
/// // Replay a game through your own code. Here the crate's position stands in for it.
/// let game = generate::game("dualhex 9".parse()?, 7);
/// let mut mine = Position::default();
/// for mv in game.moves() {
///     mine = mine.play(mv.to_string().parse()?)?;
/// }
/// assert_eq!(mine.outcome(), game.result());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn game(game: GameName, seed: u64) -> Record {
    const CYCLE: u64 = 128;
    // The long games come in the middle of the cycle, so that the first few seeds give quick games.
    let place_in_cycle = seed.wrapping_add(CYCLE / 2) % CYCLE;
    let mut long_games = Extreme::all(game).filter(|extreme| extreme.role != Role::Watched);
    match long_games.nth(place_in_cycle as usize) {
        Some(long_game) => long_game.play(),
        None => Plan::nth(game, seed).play_seeded(game, seed),
    }
}

/// Any arrangement of stones, reachable or not. About two in five are full.
///
/// ```
/// use hexrules::{Player, dualhex::{Axis, Size, rules}, reference, testing::generate};
///
/// // Compare two ways to find a connection.
/// for seed in 0..20 {
///     let board = generate::board(Size::default(), seed);
///     let expected = reference::connects(&board, Player::White, Axis::Colour);
///     assert_eq!(rules::colour_win(&board, Player::White), expected);
/// }
/// ```
pub fn board(size: Size, seed: u64) -> Board {
    source::Source::seeded(seed).board(size)
}

/// Puts stones on the empty cells, and leaves about `gaps_in_64` 64ths of them empty. Each cell takes the low byte of
/// a random number. Its two lowest bits give the kind, and the other six say whether the cell stays empty.
pub(super) fn fill(mut board: Board, gaps_in_64: usize, mut random: impl FnMut() -> u64) -> Board {
    for cell in rules::empty_cells(&board) {
        let byte = usize::from(random() as u8);
        if byte / 4 >= gaps_in_64 {
            board.put(cell, Some(Stone::ALL[byte % 4]));
        }
    }
    board
}

/// The size of DualHex game number `index`. Most are small, because rare rules come up often there. Every size comes
/// once in 104 games.
pub(super) fn nth_size(index: u64) -> Size {
    const COMMON: [u8; 13] = [3, 4, 2, 5, 3, 4, 7, 3, 5, 4, 6, 3, 9];
    let side =
        if index % 4 == 3 { (index / 4 % 26) as u8 + 1 } else { COMMON[index as usize % 13] };
    Size::new(side).unwrap_or_default()
}

/// This is a convenience for loops over every game. Most tests want [`game`].
///
/// One game of DualHex and one of each Annuvin reading. Consecutive seeds go through every size.
///
/// ```
/// use hexrules::{record::Record, testing::generate};
///
/// // Whatever stores your games should give each of them back.
/// for game in (0..4).flat_map(generate::one_of_each) {
///     assert_eq!(game.to_string().parse::<Record>()?, game);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn one_of_each(seed: u64) -> Vec<Record> {
    let readings = crate::annuvin::Reading::ALL.iter().copied().map(GameName::Annuvin);
    let games = [GameName::DualHex(nth_size(seed))].into_iter().chain(readings);
    games.map(|name| game(name, seed)).collect()
}
