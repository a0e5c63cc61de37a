//! Moves and turn numbers, and what stands between them.

use alloc::{vec, vec::Vec};

use crate::{
    AnyMove,
    annuvin::{
        self,
        notation::{STOP_AND_PASS, take_link},
    },
    cursor::Cursor,
    dualhex,
    shown::is_invisible,
};

/// White space, commas and a spreadsheet's quotes, a table's bars, and code ticks.
pub fn separates(letter: char) -> bool {
    letter.is_whitespace()
        || is_invisible(letter)
        || matches!(letter, ',' | ';' | '、' | '"' | '|' | '`')
}

pub fn ends_word(letter: char) -> bool {
    separates(letter) || letter == '{'
}

pub fn begins_hash_comment(mut cursor: Cursor<'_>) -> bool {
    cursor.take("#") && cursor.take_number().is_none()
}

pub fn is_mark(letter: char) -> bool {
    matches!(letter, '!' | '?' | '+' | '.' | '。' | '…')
}

/// Takes a word that is one move or a chain of legs, with any marks.
pub fn take_moves(cursor: &mut Cursor<'_>) -> Option<Vec<AnyMove>> {
    let moves = take_unmarked_moves(cursor)?;
    cursor.take_while(|letter| is_mark(letter) || letter == '#');
    if cursor.peek().is_none_or(ends_word) { Some(moves) } else { None }
}

/// If it fails, the cursor may have moved on, so that no text is read twice.
pub fn take_unmarked_moves(cursor: &mut Cursor<'_>) -> Option<Vec<AnyMove>> {
    let Some(mut at) = cursor.take_cell() else {
        let stone = cursor.attempt(|ahead| dualhex::notation::take_move(ahead).ok());
        let mv =
            stone.map(AnyMove::from).or_else(|| Some(cursor.take_listed(STOP_AND_PASS)?.into()));
        return Some(vec![mv?]);
    };
    let mut legs = Vec::new();
    while let Some(link) = take_link(cursor) {
        legs.push(annuvin::Move::along(at, link.to, link.captures).into());
        at = link.to;
    }
    if legs.is_empty() { None } else { Some(legs) }
}

/// Whether some game could have this move. A `stop` or `pass` may well be plain English, and is none.
pub fn is_real(mv: AnyMove) -> bool {
    let AnyMove::Annuvin(mv) = mv else { return true };
    mv.leg().is_some_and(|(from, _)| annuvin::rules::board().contains(from))
}

/// Whether a cell, a stone or a turn number such as `2.` comes next. No header or result begins so, and most words do.
pub fn begins_play(mut cursor: Cursor<'_>) -> bool {
    if cursor.take_while(|letter| letter.is_ascii_alphabetic()).is_empty() {
        return cursor.take_number().is_some() && cursor.rest.starts_with(". ");
    }
    matches!(cursor.peek(), Some('@' | '0'..='9'))
}

pub struct TurnNumber<'a> {
    pub value: u32,
    /// With no `.` or the like, it may be a stray size or the end of a cell's name.
    pub is_bare: bool,
    after: Cursor<'a>,
}

impl TurnNumber<'_> {
    /// Whether `...` follows, for a turn that goes on.
    pub fn continues(&self) -> bool {
        [" ..", " …", ". ..", ". …"].iter().any(|dots| { self.after }.take(dots))
    }
}

/// Takes `1`, `1.`, `1)`, `(1)`, `[1]`, `1:` or `1...`, but not the start of a score or a date.
pub fn take_number<'a>(cursor: &mut Cursor<'a>) -> Option<TurnNumber<'a>> {
    let mut ahead = *cursor;
    let is_open = ahead.take_if(|letter| matches!(letter, '(' | '[')).is_some();
    let value = ahead.take_number()?;
    let is_closed = ahead.take_if(|letter| matches!(letter, ')' | ']')).is_some();
    let after = ahead;
    let is_bare =
        ahead.take_while(|letter| matches!(letter, '.' | '…' | ':' | ')')).is_empty() && !is_closed;
    let runs_on = |letter: char| if is_bare { !ends_word(letter) } else { letter.is_numeric() };
    if ahead.peek().is_some_and(runs_on) || (is_open && !is_closed) {
        return None;
    }
    *cursor = ahead;
    Some(TurnNumber { value, is_bare, after })
}
