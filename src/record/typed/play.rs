//! Plays the moves of a text record.

use alloc::{boxed::Box, format, vec::Vec};

use super::{
    lexer::Lexer,
    tokens::{Line, Mark, MoveWord, Value},
};
use crate::{
    AnyMove, AnyPosition, Game, ParseError,
    annuvin::{self, notation, whole_turn::WholeTurn},
    error::Objection,
    record::{Record, RecordError, error::Problem},
};

/// What each word of an Annuvin record is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Words {
    Moves,
    WholeTurns,
}

/// Plays text that holds only moves, turn numbers and comments.
pub fn play_text(record: &mut Record, text: &str, words: Words) -> Result<(), RecordError> {
    let mut lexer = Lexer::new();
    let mut numbers = TurnNumbers::default();
    while let Some(line) = lexer.next_line(text) {
        for (index, token) in line.tokens.iter().enumerate() {
            let word = &text[token.span.clone()];
            let played = match &token.value {
                Value::Moves(moves) => play_word(record, moves, word, words),
                Value::Number { .. } if numbers.admit(&line, index) => Ok(()),
                Value::Comment { .. } => Ok(()),
                _ => Err(unknown_word(record.position(), word)),
            };
            played.map_err(|problem| problem.at(token.line, word))?;
        }
    }
    Ok(())
}

#[derive(Default)]
pub struct TurnNumbers {
    pub last: u32,
}

impl TurnNumbers {
    /// Whether a line's token is a turn number. A bare number could be a stray size or the end of a cell's
    /// name, so it is one only if it is the next, or begins a line of moves.
    pub fn admit(&mut self, line: &Line, index: usize) -> bool {
        let Value::Number { number, mark } = line.tokens[index].value else { return false };
        let is_next = Some(number) == self.last.checked_add(1);
        self.last = number;
        mark != Mark::None
            || is_next
            || (index == 0 && line.values().any(|value| matches!(value, Value::Moves(_))))
    }
}

/// Why a word is no move of this game.
pub fn unknown_word(position: &AnyPosition, word: &str) -> Problem {
    let expected = position.read_move(word).err().unwrap_or(ParseError("a move"));
    Problem::Unreadable(format!("{expected}; to make it a comment, put # before it"))
}

/// Plays a move, a chain of legs or a whole turn. `text` is how it was typed.
pub fn play_word(
    record: &mut Record,
    word: &MoveWord,
    text: &str,
    words: Words,
) -> Result<(), Problem> {
    match (record.position(), word.first) {
        (AnyPosition::DualHex(_), AnyMove::DualHex(_)) => push(record, word.first),
        (&AnyPosition::Annuvin(position), AnyMove::Annuvin(first))
            if words == Words::WholeTurns =>
        {
            let legs: Vec<annuvin::Move> = [first].iter().chain(&word.further).copied().collect();
            let turn = WholeTurn::from_legs(&legs).ok_or(Problem::Syntax(WholeTurn::EXPECTED))?;
            let moves = turn
                .moves(&position)
                .map_err(|Objection { rule, reason }| Problem::Breaks(rule, reason))?;
            moves.into_iter().try_for_each(|mv| push(record, mv.into()))
        }
        (AnyPosition::Annuvin(_), AnyMove::Annuvin(first)) => {
            play_leg(record, first)?;
            word.further.iter().try_for_each(|&leg| play_leg(record, leg))
        }
        (position, _) => Err(unknown_word(position, text)),
    }
}

fn push(record: &mut Record, mv: AnyMove) -> Result<(), Problem> {
    record.push(mv).map_err(|illegal| Problem::Illegal(illegal, Box::new(*record.position())))
}

fn play_leg(record: &mut Record, mut mv: annuvin::Move) -> Result<(), Problem> {
    if let AnyPosition::Annuvin(position) = record.position()
        && mv.leg().is_some_and(|(from, _)| position.state.enemy.contains(from))
        && let Some(ending) = notation::legal_ending(position)
    {
        // The opponent moves next, so a `stop` or `pass` was left out.
        push(record, ending.into())?;
    }
    if let AnyPosition::Annuvin(position) = record.position() {
        mv = notation::as_meant(position, mv);
    }
    push(record, mv.into())
}
