//! Titles and tags: where a tag's text ends, and what text without quotes may not hold.

use alloc::string::String;
use core::iter;

use super::{
    headers::{KEYS, Key, is_keyed, parts_headers, take_cell_end},
    line::Line,
    phrases::{self, SCORES, SIDES},
    words::{ends_word, is_real, take_unmarked_moves},
};
use crate::{cursor::Cursor, record::RecordError, shown::is_invisible, text::fold};

/// The text from the start of each of its words on.
pub fn word_starts(text: &str) -> impl Iterator<Item = Cursor<'_>> {
    let mut cursor = Cursor::new(text);
    iter::from_fn(move || {
        cursor.take_while(|letter| !letter.is_alphanumeric());
        let start = cursor;
        if cursor.take_while(char::is_alphanumeric).is_empty() { None } else { Some(start) }
    })
}

/// Whether the text has a real move that ends a word, but for any of these `marks`.
pub fn holds_move(text: &str, marks: &str) -> bool {
    let mut cursor = Cursor::new(text);
    while cursor.peek().is_some() {
        cursor.take_while(|letter| !letter.is_alphabetic());
        if take_unmarked_moves(&mut cursor).is_some_and(|moves| is_real(moves[0])) {
            cursor.take_while(|letter| marks.contains(letter));
            if cursor.peek().is_none_or(|letter| ends_word(letter) || letter == '#') {
                return true;
            }
        }
        cursor.take_while(char::is_alphanumeric);
    }
    false
}

/// Whether the text holds a header with a value, a move, a score or a resignation.
fn holds_record(text: &str) -> bool {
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
        return Err(at.error(
            "a title may not hold a header, a move, a result or a side; write those on lines of \
             their own, as in `result: White resigns`, and put # before a mere title",
        ));
    }
    Ok(())
}

pub struct TagText {
    pub text: String,
    /// Whether it has no quotes, and holds what free text may not.
    pub is_doubtful: bool,
}

/// What surrounds a tag's text and is no part of it.
pub fn pads(letter: char) -> bool {
    letter.is_whitespace() || is_invisible(letter) || matches!(fold(letter), ',' | ';' | '、')
}

/// Takes the text after a key. `before` is the text before that. It fails if quotes do not pair up.
pub fn take_tag(cursor: &mut Cursor<'_>, before: &str, is_pgn: bool) -> Option<TagText> {
    let delimiter = take_cell_end(cursor);
    let start = *cursor;
    if before.ends_with('"') && delimiter.is_none() {
        // A spreadsheet has quoted the whole cell, key and all, and doubled the quotes within it.
        while cursor.take("\"\"") || cursor.take_if(|letter| letter != '"').is_some() {}
        let cell = cursor.since(start).replace("\"\"", "\"");
        let mut inside = Cursor::new(&cell);
        let tag = take_tag(&mut inside, "", false);
        return tag.filter(|_| inside.rest.is_empty() && cursor.take("\""));
    }
    cursor.take_while(pads);
    let mut after = *cursor;
    if let Some(text) = take_quoted(&mut after, !start.rest.starts_with(' '))
        && if is_pgn { after.take(" ]") } else { ends_tag(after) }
    {
        *cursor = after;
        return Some(TagText { text, is_doubtful: false });
    }
    let in_table = before.contains('|');
    let text = take_unquoted(cursor).trim_end_matches(|it| pads(it) || (in_table && it == '|'));
    let has_cells = delimiter.is_some_and(|delimiter| text.contains(delimiter));
    let is_doubtful = holds_record(text) || has_cells || text.split(' ').next() == Some("#");
    if is_pgn { None } else { Some(TagText { text: text.into(), is_doubtful }) }
}

/// In `"Ace" Ventura` the quotes are part of the text.
fn ends_tag(mut after: Cursor<'_>) -> bool {
    let gap = after.take_while(|letter| letter.is_whitespace() || is_invisible(letter));
    matches!(after.peek(), None | Some(',' | ';' | '#')) || (parts_headers(gap) && is_keyed(after))
}

/// Takes text up to a `#` between spaces, or up to another header.
pub fn take_unquoted<'a>(cursor: &mut Cursor<'a>) -> &'a str {
    let start = *cursor;
    loop {
        let text = cursor.since(start);
        let after_hash =
            cursor.rest.strip_prefix('#').filter(|_| text.ends_with(char::is_whitespace));
        let is_comment =
            after_hash.is_some_and(|it| it.chars().next().is_none_or(char::is_whitespace));
        if is_comment
            || (parts_headers(text) && is_keyed(*cursor))
            || cursor.take_if(|_| true).is_none()
        {
            return text;
        }
    }
}

/// In a spreadsheet's cell, `""` is one quote.
pub fn take_quoted(cursor: &mut Cursor<'_>, is_cell: bool) -> Option<String> {
    let mut letters = cursor.rest.strip_prefix('"')?.chars();
    let mut text = String::new();
    loop {
        match letters.next()? {
            '"' if is_cell && letters.as_str().starts_with('"') => text.extend(letters.next()),
            '"' => break,
            '\\' => text.push(take_escape(&mut letters)?),
            letter => text.push(letter),
        }
    }
    cursor.rest = letters.as_str();
    Some(text)
}

fn take_escape(letters: &mut core::str::Chars<'_>) -> Option<char> {
    match letters.next()? {
        'n' => Some('\n'),
        'r' => Some('\r'),
        't' => Some('\t'),
        'u' => {
            let (digits, after) = letters.as_str().strip_prefix('{')?.split_once('}')?;
            *letters = after.chars();
            char::from_u32(u32::from_str_radix(digits, 16).ok()?)
        }
        escaped @ ('"' | '\\') => Some(escaped),
        _ => None,
    }
}
