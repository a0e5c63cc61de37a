//! Searches any text for words and for moves.

use core::iter;

use super::words::{ends_word, is_real, take_unmarked_moves};
use crate::{annuvin::notation::STOP_AND_PASS, cursor::Cursor};

/// The text from the start of each of its words on.
pub fn word_starts(text: &str) -> impl Iterator<Item = Cursor<'_>> {
    let mut cursor = Cursor::new(text);
    iter::from_fn(move || {
        cursor.take_while(|letter| !letter.is_alphanumeric());
        let start = cursor;
        if cursor.take_while(char::is_alphanumeric).is_empty() { None } else { Some(start) }
    })
}

/// A move that some game could have, found within other text.
struct Embedded<'a> {
    before: &'a str,
    after: Cursor<'a>,
}

/// The moves within a text. The writer and the reader both search with it, so the reader never
/// refuses a move that the writer did not see.
fn embedded_moves(text: &str) -> impl Iterator<Item = Embedded<'_>> {
    let start = Cursor::new(text);
    let mut cursor = start;
    iter::from_fn(move || {
        while cursor.peek().is_some() {
            cursor.take_while(|letter| !letter.is_alphabetic());
            let before = cursor.since(start);
            let moves = take_unmarked_moves(&mut cursor);
            let after = cursor;
            cursor.take_while(char::is_alphanumeric);
            if moves.is_some_and(|moves| is_real(moves[0])) {
                return Some(Embedded { before, after });
            }
        }
        None
    })
}

/// Whether the text has a move that ends a word, but for any of these `marks`.
pub fn holds_move(text: &str, marks: &str) -> bool {
    embedded_moves(text).any(|Embedded { mut after, .. }| {
        after.take_while(|letter| marks.contains(letter));
        after.peek().is_none_or(|letter| ends_word(letter) || letter == '#')
    })
}

/// Whether the text has a move that stands between spaces, with no mark.
pub fn holds_plain_move(text: &str) -> bool {
    embedded_moves(text).any(|Embedded { before, after }| {
        (before.is_empty() || before.ends_with(' ')) && matches!(after.peek(), None | Some(' '))
    })
}

/// Whether the text has a move anywhere, or ends with a `stop` or `pass` that could be one.
pub fn may_hold_move(text: &str) -> bool {
    let last_word = word_starts(text).last();
    let ends_turn = last_word.is_some_and(|mut word| word.take_listed(STOP_AND_PASS).is_some());
    ends_turn || embedded_moves(text).next().is_some()
}
