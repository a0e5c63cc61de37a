//! A tag's text on one line. Text that would not come back as it is stands in quotes.

use alloc::{format, string::String};

use super::{
    headers::take_heading,
    moves::{take_unmarked_word, take_word, words_before_move},
    results::ends_in_score,
    tokens::TagText,
};
use crate::{
    cursor::Cursor,
    record::{Tag, decode},
    shown::is_harmful,
};

/// The line that gives `tag` exactly this text.
pub fn tag_line(tag: Tag, text: &str) -> String {
    let read = take_text(&mut Cursor::new(text), false);
    let comes_back = read.text == text && !read.needs_quotes;
    if comes_back && !text.contains(is_harmful) && decode::tidy(text, false) == text {
        return format!("{tag}: {text}");
    }
    let mut line = format!("{tag}: \"");
    for letter in text.chars() {
        if is_harmful(letter) || matches!(letter, '"' | '\\' | '\u{A0}' | '\u{200C}' | '\u{200D}') {
            line.extend(letter.escape_default());
        } else {
            line.push(letter);
        }
    }
    line + "\""
}

/// What surrounds a tag's text and is no part of it.
fn pads(letter: char) -> bool {
    letter.is_whitespace() || matches!(crate::text::fold(letter), ',' | ';' | '、')
}

/// `is_in_cell` says that the tag stands in a spreadsheet's cell that is quoted as a whole, key and all.
pub fn take_text(cursor: &mut Cursor<'_>, is_in_cell: bool) -> TagText {
    let cell_held_only_key =
        is_in_cell && ["\",", "\";", "\"\t"].iter().any(|end| cursor.take(end));
    let is_in_cell = is_in_cell && !cell_held_only_key;
    // A spreadsheet doubles the quotes within a cell of its own. Records are written with a space here.
    let undoubles = !cursor.rest.starts_with(' ');
    cursor.take_while(pads);
    if !is_in_cell && let Some(text) = cursor.attempt(|ahead| take_quoted(ahead, undoubles)) {
        return TagText { text, needs_quotes: false, words_before_move: None };
    }
    let (text, has_header) = take_unquoted(cursor);
    let before_move = words_before_move(text, take_word);
    TagText {
        text: without_cell_quotes(text, is_in_cell),
        needs_quotes: has_header
            || before_move.is_some()
            || ends_in_score(text)
            || text.contains('＃'),
        words_before_move: words_before_move(text, take_unmarked_word),
    }
}

/// Takes text up to a `#` between spaces, or up to another header after a comma, a tab or the like. Says
/// whether it holds any other header's key.
fn take_unquoted<'a>(cursor: &mut Cursor<'a>) -> (&'a str, bool) {
    let start = *cursor;
    let mut has_header = false;
    loop {
        let text = cursor.since(start);
        let mut ahead = *cursor;
        let Some(letter) = ahead.take_if(|_| true) else { break };
        let is_hash = cursor.rest.starts_with('#') && text.ends_with(char::is_whitespace);
        if is_hash && ahead.peek().is_none_or(char::is_whitespace) {
            break;
        }
        let begins_word = letter.is_alphabetic() && !text.ends_with(char::is_alphanumeric);
        if begins_word && take_heading(&mut { *cursor }).is_some_and(|heading| heading.is_marked) {
            let unspaced = text.strip_suffix(' ').unwrap_or(text);
            if unspaced.ends_with([',', ';', '\t']) || text.ends_with("  ") {
                break;
            }
            has_header = true;
        }
        *cursor = ahead;
    }
    (cursor.since(start).trim_end_matches(pads), has_header)
}

/// A spreadsheet quotes a whole cell, which leaves a quote at the end and doubles those within.
fn without_cell_quotes(text: &str, is_cell: bool) -> String {
    let quotes = text.matches('"').count();
    match text.strip_suffix('"') {
        Some(inside) if is_cell && quotes % 2 == 1 => {
            let inside = inside.replace("\"\"", "\"");
            let mut cursor = Cursor::new(&inside);
            take_quoted(&mut cursor, false).filter(|_text| cursor.rest.is_empty()).unwrap_or(inside)
        }
        Some(inside) if quotes == 1 => inside.into(),
        _ => text.into(),
    }
}

fn take_quoted(cursor: &mut Cursor<'_>, undoubles: bool) -> Option<String> {
    let mut letters = cursor.rest.strip_prefix('"')?.chars();
    let mut text = String::new();
    loop {
        match letters.next()? {
            '"' if undoubles && letters.as_str().starts_with('"') => {
                text.extend(letters.next());
            }
            '"' => break,
            '\\' => text.push(take_escape(&mut letters)?),
            letter => text.push(letter),
        }
    }
    // In `"Ace" Ventura` the quotes are part of the text.
    cursor.rest = letters.as_str().trim_start();
    let ends_here = matches!(cursor.peek(), None | Some(',' | ';' | '#' | ']'));
    if ends_here { Some(text) } else { None }
}

fn take_escape(letters: &mut core::str::Chars<'_>) -> Option<char> {
    match letters.next()? {
        'n' => Some('\n'),
        'r' => Some('\r'),
        't' => Some('\t'),
        'u' => {
            let braced = letters.as_str().strip_prefix('{')?;
            let after = braced.trim_start_matches(|digit: char| digit.is_ascii_hexdigit());
            *letters = after.strip_prefix('}')?.chars();
            char::from_u32(u32::from_str_radix(&braced[..braced.len() - after.len()], 16).ok()?)
        }
        escaped @ ('"' | '\\') => Some(escaped),
        _ => None,
    }
}
