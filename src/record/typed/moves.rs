//! Words that are moves, and what stands between words.

use alloc::vec::Vec;

use super::tokens::MoveWord;
use crate::{
    annuvin::{self, notation::take_link},
    cursor::Cursor,
    dualhex,
};

/// What stands between words: commas and a spreadsheet's quotes, a table's bars, and code ticks.
pub fn separates(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, ',' | ';' | '、' | '"' | '|' | '`')
}

/// What may follow a move and means nothing: `!`, `?` and a closing full stop.
pub fn annotates(letter: char) -> bool {
    matches!(letter, '!' | '?' | '.' | '。')
}

/// Whether the word ends here. A comment may follow it directly.
pub fn ends_word(letter: char) -> bool {
    separates(letter) || matches!(letter, '#' | '{')
}

/// Takes one word that is a move or a chain of legs.
///
/// If it only begins like one, the cursor is left after that beginning, so no text is read twice.
pub fn take_word(cursor: &mut Cursor<'_>) -> Option<MoveWord> {
    let word = take_moves(cursor)?;
    cursor.take_while(annotates);
    if cursor.peek().is_none_or(ends_word) { Some(word) } else { None }
}

/// The same, with nothing added. Format version 2 wrote any tag without quotes that has no such word.
pub fn take_unmarked_word(cursor: &mut Cursor<'_>) -> Option<MoveWord> {
    let word = take_moves(cursor)?;
    let is_end = |letter: char| letter.is_whitespace() || matches!(letter, ',' | ';' | '"');
    if cursor.peek().is_none_or(is_end) { Some(word) } else { None }
}

fn take_moves(cursor: &mut Cursor<'_>) -> Option<MoveWord> {
    if let Some(from) = cursor.take_cell() {
        return take_chain(cursor, from);
    }
    let first = match cursor.attempt(|ahead| dualhex::notation::take_move(ahead).ok()) {
        Some(mv) => mv.into(),
        None => cursor.take_listed(annuvin::notation::ENDINGS)?.into(),
    };
    Some(MoveWord { first, further: Vec::new(), is_loose: false })
}

fn take_chain(cursor: &mut Cursor<'_>, from: crate::Cell) -> Option<MoveWord> {
    let link = take_link(cursor)?;
    let first = annuvin::Move::along(from, link.to, link.captures).into();
    let mut word = MoveWord { first, further: Vec::new(), is_loose: link.is_loose };
    let mut at = link.to;
    while let Some(link) = take_link(cursor) {
        word.further.push(annuvin::Move::along(at, link.to, link.captures));
        at = link.to;
    }
    Some(word)
}

/// How many words of free text come before its first [real](MoveWord::is_real) move, if it has one.
pub fn words_before_move(
    text: &str,
    take: fn(&mut Cursor<'_>) -> Option<MoveWord>,
) -> Option<usize> {
    let mut cursor = Cursor::new(text);
    for count in 0.. {
        cursor.take_while(|letter| !letter.is_alphabetic());
        cursor.peek()?;
        if take(&mut cursor).is_some_and(|word| word.is_real()) {
            return Some(count);
        }
        cursor.take_while(char::is_alphanumeric);
    }
    None
}
