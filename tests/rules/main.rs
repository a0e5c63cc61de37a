//! The grid and both games, by example, by vector and by law. Mutation testing runs these tests.

mod annuvin;
mod any_game;
mod dualhex;
mod grid;
mod laws;
mod playouts;
mod referee;
mod vectors;
mod whole_turns;

use std::{fmt::Debug, str::FromStr};

use hexrules::Game;

/// Parses text that the test knows to be valid.
#[track_caller]
fn read<T: FromStr<Err: Debug>>(text: &str) -> T {
    text.parse().unwrap()
}

/// Plays canonical moves strictly.
#[track_caller]
fn after<G: Game>(start: G, moves: &str) -> G {
    moves.split_whitespace().fold(start, |position, word| position.play(read(word)).unwrap())
}

/// Asserts that a move is refused with a message that holds `because`, and changes nothing.
#[track_caller]
fn assert_refused<G: Game>(position: G, word: &str, rule: &str, because: &str) {
    let mut scratch = position;
    let error = scratch.play_in_place(read(word)).unwrap_err();
    assert_eq!((error.rule().name(), error.refused(), scratch), (rule, read(word), position));
    assert_eq!(position.play(read(word)), Err(error));
    assert_eq!(position.check(read(word)), Err(error));
    let message = error.to_string();
    assert!(message.contains(word) && message.contains(because), "{message}");
}
