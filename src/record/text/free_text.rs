//! Free text, such as a title or a signature, and what it may not hold.

use alloc::string::String;
use core::iter;

use super::{
    headers::{KEYS, Key},
    line::Line,
    messages,
    phrases::{self, SCORES, SIDES},
    words::{begins_play, ends_word, is_real, take_number, take_unmarked_moves},
};
use crate::{cursor::Cursor, record::RecordError};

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

/// Whether the text holds a header with a value, a move, a score or a resignation.
pub fn holds_record(text: &str) -> bool {
    let counts = |mut word: Cursor<'_>| {
        let Some(key) = word.take_listed(KEYS) else {
            return word.take_listed(SCORES).is_some() || word.take("resign");
        };
        let is_keyed = word.take_while(|it| !it.is_alphanumeric()).contains([':', '：']);
        let is_result = key == Key::Result && phrases::take(&mut { word }, Some(key)).is_some();
        (is_keyed && !word.rest.is_empty()) || is_result
    };
    holds_move(text, "!?.。+)]*_'") || word_starts(text).any(counts)
}

/// Fails if a title holds anything that could be meant to count.
pub fn check_title(line: &mut Line<'_>) -> Result<(), RecordError> {
    const FIELDS: [&str; 10] =
        ["wd=", "wx=", "bd=", "bx=", "mover=", "first=", "budgets=", "moving=", "turns=", "moves="];
    let at = line.rest();
    let mut title = String::new();
    while line.skip_gap()? {
        title.extend([line.cursor.take_while(|letter| !ends_word(letter)), " "]);
    }
    let is_of_game = |mut word: Cursor<'_>| {
        word.take_listed(SIDES).is_some() || FIELDS.iter().any(|field| word.take(field))
    };
    if holds_record(&title) || word_starts(&title).any(is_of_game) {
        return Err(at.error(messages::HOLDS_RECORD));
    }
    Ok(())
}

/// Fails unless a line of a text record can be dropped with nothing lost.
pub fn check_free_text(line: &mut Line<'_>) -> Result<(), RecordError> {
    let at = line.rest();
    let mut start = *line;
    start.skip_gap()?;
    if take_number(&mut { start.cursor }).is_some() {
        return Err(at.error(messages::NUMBERED));
    }
    start.cursor.take("**");
    if start.cursor.take("variant :") || start.cursor.take("variant**:") {
        return Err(at.error(messages::NOT_READ));
    }
    check_title(line)
}

/// Whether a line begins with a turn number, a cell or a stone.
pub fn begins_like_a_move(mut line: Line<'_>) -> bool {
    line.skip_gap().is_ok() && (begins_play(line.cursor) || take_number(&mut line.cursor).is_some())
}

/// Whether a line holds only a number, as an unused row of a spreadsheet does.
pub fn is_lone_number(mut line: Line<'_>) -> bool {
    line.skip_gap().is_ok()
        && take_number(&mut line.cursor).is_some()
        && line.skip_gap() == Ok(false)
}

/// The message for free text that is refused. Text that begins as a header does is told the keys.
pub fn unknown_key_or(otherwise: &'static str, text: &str) -> &'static str {
    let mut cursor = Cursor::new(text);
    let key = cursor.take_while(|it| it.is_alphanumeric() || matches!(it, ' ' | '-' | '_' | '*'));
    let is_short = (1..=2).contains(&key.split_whitespace().count());
    if is_short && cursor.take(":") { messages::UNKNOWN_KEY } else { otherwise }
}
