//! Playing the moves of a text record.

use alloc::boxed::Box;

use super::tokens::{self, Token, tokens};
use crate::{
    AnyMove, AnyPosition, Game, ParseError,
    annuvin::{self, notation},
    record::{Problem, Record, RecordError},
};

/// Plays text that holds only moves, turn numbers and comments.
pub fn play(record: &mut Record, text: &str) -> Result<(), RecordError> {
    let mut numbers = TurnNumbers::default();
    for (number, line) in (1..).zip(text.lines()) {
        for (index, (word, token)) in tokens(line).enumerate() {
            let taken = match token {
                Token::Move => play_word(record, word),
                Token::Number { value, bare } if numbers.admit(value, bare, index, line) => Ok(()),
                Token::Comment(_) => Ok(()),
                _ => Err(no_move(record, word)),
            };
            taken.map_err(|problem| problem.at(number, word))?;
        }
    }
    Ok(())
}

/// A bare number could be a stray size or the end of a cell's name. It is a turn number only if it
/// is the next one, or begins a line of moves.
#[derive(Default)]
pub struct TurnNumbers {
    last: u32,
}

impl TurnNumbers {
    pub fn admit(&mut self, value: Option<u32>, bare: bool, index: usize, line: &str) -> bool {
        let is_next = value == self.last.checked_add(1);
        self.last = value.unwrap_or(self.last);
        let begins_moves = || index == 0 && tokens(line).any(|(_, token)| token == Token::Move);
        !bare || is_next || begins_moves()
    }
}

/// Why a word is no move of this record's game.
pub fn no_move(record: &Record, word: &str) -> Problem {
    Problem::Syntax(record.position.read_move(word).err().unwrap_or(ParseError("a move")))
}

/// Plays a move, or a chain of legs.
pub fn play_word(record: &mut Record, word: &str) -> Result<(), Problem> {
    let mut played = Ok(());
    tokens::moves(word, |mv| {
        if played.is_ok() {
            played = match (&record.position, mv) {
                (AnyPosition::DualHex(_), AnyMove::DualHex(_)) => push(record, mv),
                (AnyPosition::Annuvin(_), AnyMove::Annuvin(mv)) => play_leg(record, mv),
                _ => Err(no_move(record, word)),
            };
        }
    });
    played
}

fn push(record: &mut Record, mv: AnyMove) -> Result<(), Problem> {
    record.push(mv).map_err(|illegal| Problem::Illegal(illegal, Box::new(record.position)))
}

fn play_leg(record: &mut Record, mut mv: annuvin::Move) -> Result<(), Problem> {
    if let (AnyPosition::Annuvin(position), Some((from, _))) = (&record.position, mv.leg())
        && position.mover().is_some_and(|mover| position.stones(!mover).contains(from))
    {
        // The opponent moves next, so a `stop` or `pass` was left out, if one is legal.
        let endings = [annuvin::Move::Stop, annuvin::Move::Pass];
        if let Some(ending) = endings.into_iter().find(|&ending| position.is_legal(ending)) {
            push(record, ending.into())?;
        }
    }
    if let AnyPosition::Annuvin(position) = &record.position {
        mv = notation::as_meant(position, mv);
    }
    push(record, mv.into())
}
