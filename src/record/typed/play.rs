//! Plays the moves of a text record.

use alloc::{boxed::Box, vec::Vec};

use super::{
    lexer::{Place, Tokens},
    tokens::{Mark, MoveWord, Value},
};
use crate::{
    AnyMove, AnyPosition, Game, ParseError, Player, Rule,
    annuvin::{Move, conditions, notation, whole_turn::WholeTurn},
    error::Objection,
    record::{Record, RecordError, error::Problem},
};

/// What the words of a text are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Words {
    Moves,
    /// Each word of an Annuvin game is a whole turn.
    WholeTurns,
    /// They are the moves of one turn, of this player's.
    TurnOf(Player),
}

/// Plays text that holds only moves, turn numbers and comments.
pub fn play_text(record: &mut Record, text: &str, words: Words) -> Result<(), RecordError> {
    let mut last = None;
    let mut place = Place::default();
    while place.offset < text.len() {
        let mut tokens = Tokens::new(text, place);
        let mut is_first = true;
        while let Some(token) = tokens.next() {
            match token.value {
                Value::Moves(word) => play_word(record, &word, token.at.text, words)
                    .map_err(|problem| token.at.blame(problem))?,
                Value::Number { number, mark }
                    if mark != Mark::None || is_turn_number(number, last, is_first, tokens) =>
                {
                    last = Some(number);
                }
                Value::Comment { .. } | Value::Rule => {}
                _ => {
                    let expected = expected_move(record.position(), token.at.text);
                    return Err(token.at.blame(Problem::Syntax(expected)));
                }
            }
            is_first = false;
        }
        place = tokens.next_line();
    }
    Ok(())
}

/// Whether a number with no mark is a turn number. It could be a stray size or the end of a cell's name, so
/// it is one only if it is the next, or begins a line of moves.
pub fn is_turn_number(
    number: u32,
    last: Option<u32>,
    is_first: bool,
    mut rest: Tokens<'_>,
) -> bool {
    Some(number) == last.unwrap_or(0).checked_add(1)
        || (is_first && rest.any(|token| matches!(token.value, Value::Moves(_))))
}

/// Why a word is no move of this game.
pub fn expected_move(position: &AnyPosition, word: &str) -> ParseError {
    position.read_move(word).err().unwrap_or(ParseError("a move"))
}

/// Plays a move, a chain of legs or a whole turn. `text` is how it was typed.
pub fn play_word(
    record: &mut Record,
    word: &MoveWord,
    text: &str,
    words: Words,
) -> Result<(), Problem> {
    let owner = if let Words::TurnOf(player) = words { Some(player) } else { None };
    match (record.position(), word.first) {
        (AnyPosition::DualHex(_), AnyMove::DualHex(_)) => push(record, word.first, owner),
        (&AnyPosition::Annuvin(position), AnyMove::Annuvin(first))
            if words == Words::WholeTurns =>
        {
            let legs: Vec<Move> = [first].iter().chain(&word.further).copied().collect();
            let turn = WholeTurn::from_legs(&legs).ok_or(Problem::Syntax(WholeTurn::EXPECTED))?;
            let moves = turn
                .moves(&position)
                .map_err(|Objection { rule, reason }| Problem::Breaks(rule, reason))?;
            moves.into_iter().try_for_each(|mv| push(record, mv.into(), None))
        }
        (AnyPosition::Annuvin(_), AnyMove::Annuvin(first)) => {
            play_leg(record, first, owner)?;
            word.further.iter().try_for_each(|&leg| play_leg(record, leg, owner))
        }
        (position, _) => Err(Problem::Syntax(expected_move(position, text))),
    }
}

fn play_leg(record: &mut Record, mut mv: Move, mut owner: Option<Player>) -> Result<(), Problem> {
    if let AnyPosition::Annuvin(position) = record.position()
        && let Some((from, _)) = mv.leg()
        && position.state.enemy.contains(from)
    {
        if let Some(ending) = notation::legal_ending(position) {
            // The opponent moves next, so a `stop` or `pass` was left out.
            push(record, ending.into(), owner)?;
        } else if let Some(AnyMove::Annuvin(last)) = record.moves().last()
            && last.leg().is_some_and(|(_, to)| to == from)
        {
            // The stone that has just moved goes on, so this was meant as part of its turn.
            owner = Some(!position.state.mover);
        }
    }
    if let AnyPosition::Annuvin(position) = record.position() {
        mv = notation::as_meant(position, mv);
    }
    push(record, mv.into(), owner)
}

/// With an `owner`, the move is meant as part of that player's turn.
fn push(record: &mut Record, mv: AnyMove, owner: Option<Player>) -> Result<(), Problem> {
    let pushed = if owner.is_some() && record.mover() == owner.map(|player| !player) {
        Err(why_turn_is_over(record, mv).to(mv))
    } else {
        record.push(mv)
    };
    pushed.map_err(|illegal| Problem::Illegal(illegal, Box::new(*record.position())))
}

/// The rule by which the last move ended its turn, so that `further` is no part of it.
fn why_turn_is_over(record: &Record, further: AnyMove) -> Objection {
    let before = *record.prefix(record.moves().len().saturating_sub(1)).position();
    match (before, record.moves().last(), further) {
        (AnyPosition::Annuvin(before), Some(&AnyMove::Annuvin(last)), AnyMove::Annuvin(next)) => {
            conditions::after_turn(&before.state, last, next)
        }
        _ if before == record.game().start() => {
            Objection::new(Rule::Opening, "the first turn is one stone")
        }
        _ => Objection::new(Rule::Turn, "a turn is two stones"),
    }
}
