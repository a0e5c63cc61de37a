//! Writes the scripts of a run. It never asks the engine anything, so every engine gets the same scripts.
//!
//! # Terms
//!
//! - A **category** is a class of cases that a fault might be confined to, such as "Black captures over two
//!   steps with three stones". It is stored as a hash of those traits. Each move, legal or not, belongs to
//!   a few categories. A case is worth sending if one of its categories has not been met yet.
//! - A **checkpoint** is a kind of position that is worth coming back to, such as "White is in mid-turn with
//!   two stones". The shortest game to each is kept, and is played on from there in search of new categories.
//! - A **probe** is the extra questioning that a new category of case earns. Every question is asked twice, the
//!   move is undone and played again, and the game is replayed with no question before its end.
//! - A position is **watched** if the script asks about it.
//! - A **side question** is anything that a caller may do between two moves without changing the game, such as asking for
//!   the outcome or offering an illegal move.
//! - A **long game** is an Annuvin game of thousands of moves, which goes to Ludii's limits or past them. Most long games are
//!   watched only near their end.
//!
//! # The files
//!
//! `suite` chooses the games of a run, and puts the scripts in order. `fuzzed` does the same for one input from a fuzzer.
//!
//! For each game, `explore` writes a script that watches it and offers illegal moves of each new category. Those moves come
//! from `illegal`, or from `turns` for whole turns, and `categories` classifies them. `vary` then plays the same game with
//! random side questions, and `set_ups` sets its positions up. `onward` ends a script at a position that no cache has seen.
//!
//! The other modules each look for one kind of fault:
//!
//! - `first_look` tries a little of everything on each board, early in the run.
//! - `rows` offers moves that are off the board by one digit.
//! - `pairs` visits two positions that differ in one field. It searches for them with `nearby`.
//! - `new_games` plays hundreds of short games, so that a counter of games wraps round.
//!
//! # One script, from its choice to its report
//!
//! Suppose that `suite` chooses the game `WX@b2 WX@a1` on 2 × 2. `explore` watches each of its positions.
//! At the first, no illegal opening has been met yet, so it offers those too. In short, the script is:
//!
//! ```text
//! new_game dualhex 2
//! outcome, to_move, legal_moves
//! play WD@a1                      An illegal move of a new category, which must be refused.
//! play WX@b2
//! outcome, to_move, legal_moves
//! play WX@a1
//! outcome, to_move, legal_moves
//! ```
//!
//! The script holds no answers. `run` sends each line to the referee and to the engine, and stops at the
//! last `outcome` if the referee says `black` and the engine `white`. `explain` sends the script to a fresh
//! engine, and then leaves out every line that the fault does not need. What is left is `new_game`, the two
//! legal moves and `outcome`. The last stone connects for both players, so the report names the rule
//! `mover-priority`.

pub mod categories;
mod explore;
mod first_look;
pub mod fuzzed;
pub mod illegal;
mod nearby;
mod new_games;
mod onward;
pub mod pairs;
mod rows;
mod set_ups;
pub mod suite;
pub mod turns;
mod vary;
