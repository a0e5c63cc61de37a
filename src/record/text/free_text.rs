//! Free text, such as a title or a signature, and what it may not hold.

use alloc::string::String;

use super::{
    headers::{KEYS, Key},
    line::Line,
    messages::{self, Remark},
    phrases::{self, SCORES, SIDES},
    search::{holds_move, word_starts},
    words::{begins_play, ends_word, take_number},
};
use crate::{cursor::Cursor, record::RecordError};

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
        return Err(at.error(messages::HOLDS_RECORD.about(at.text)));
    }
    Ok(())
}

/// Fails unless a line of a text record can be dropped with nothing lost.
pub fn check_free_text(line: &mut Line<'_>) -> Result<(), RecordError> {
    let at = line.rest();
    let mut start = *line;
    start.skip_gap()?;
    if take_number(&mut { start.cursor }).is_some() {
        return Err(at.error(messages::NUMBERED.about(at.text)));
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
pub fn unknown_key_or(otherwise: Remark, text: &str) -> String {
    let mut cursor = Cursor::new(text);
    let key = cursor.take_while(|it| it.is_alphanumeric() || matches!(it, ' ' | '-' | '_' | '*'));
    let is_short = (1..=2).contains(&key.split_whitespace().count());
    let message = if is_short && cursor.take(":") { messages::UNKNOWN_KEY } else { otherwise };
    message.about(text)
}
