//! Writes the end of a script: a few random moves, and then every question.
//!
//! A caching engine answers from memory about a position that it has seen. Harm that was done to its state,
//! by a refusal or by `undo` for example, shows only at a position that is new to it.

use crate::{
    AnyPosition,
    record::Record,
    testing::{
        conform::{
            script::{Command, QUESTIONS, Script},
            unit::Unit,
        },
        generate::Plan,
    },
};

/// Even from Annuvin's start, this many moves lead to one of thousands of positions.
const MOVES: usize = 4;

/// The commands that lead from `position` to a new one, and ask about it. A finished game gets none.
pub fn commands(position: &AnyPosition, unit: Unit, seed: u64) -> Script {
    let mut game = Record::from_position(*position);
    Plan::Uniform.play_at_most(MOVES, &mut game, seed);
    let mut script = Vec::from_iter(unit.move_texts(&game).into_iter().map(Command::Play));
    if !script.is_empty() {
        script.extend(QUESTIONS);
    }
    script
}
