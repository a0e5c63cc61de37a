//! Writes the scripts of a run. It never asks the engine anything, so every engine gets the same scripts.
//!
//! # Words
//!
//! - A **sort** is a class of cases that a fault might be confined to, such as "Black captures over two
//!   steps with three stones". It is stored as a hash of those traits. Each move, legal or not, belongs to
//!   a few sorts. A case is worth sending if one of its sorts has not been met yet.
//! - A **landmark** is a kind of position that is worth coming back to, such as "White is in mid-turn with
//!   two stones". The shortest game to each is kept, and is played on from there in search of new sorts.
//! - A **probe** is the extra questioning that a new sort of case earns. Every question is asked twice, the
//!   word is undone and played again, and the game is replayed with no question before its end.
//! - A position is **watched** if the script asks about it. A long game is watched only near its end.
//! - A **marathon** is an Annuvin game of thousands of moves, which goes to Ludii's limits or past them.
//!
//! # The files
//!
//! `suite` chooses the games, and puts the scripts in order. For each game, `explore` writes a script that
//! watches it, and offers illegal words of each new sort. Those come from `illegal` for single moves and
//! from `turns` for whole turns, and `sorts` classifies them. `vary` then plays the same game as a careless
//! caller would, and `set_ups` sets its positions up. `first_look` writes a few short scripts for each board,
//! which come early. Among them are those of `rows`, whose moves are off the board by one digit.
//!
//! # One script, from its choice to its report
//!
//! Suppose that `suite` chooses the game `WX@b2 WX@a1` on 2 × 2. `explore` watches each of its positions.
//! At the first, no illegal opening has been met yet, so it offers those too. In short, the script is:
//!
//! ```text
//! new_game dualhex 2
//! outcome, to_move, legal_moves
//! play WD@a1                      An illegal word of a new sort, which must be refused.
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
pub mod sorts;
pub mod suite;
pub mod turns;
mod vary;
