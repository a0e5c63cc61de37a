//! The text of a tag: where it ends, and whether it may be hiding something else.

use alloc::{format, string::String};

use super::{
    free_text::holds_record,
    headers::{is_keyed, separates_headers, take_cell_end, take_heading},
    line::Line,
    search::holds_plain_move,
};
use crate::{cursor::Cursor, record::Tag, shown::is_invisible, text::fold};

pub struct TagText {
    pub text: String,
    pub doubt: Doubt,
}

/// Whether a tag's text could be more than a tag, as `Ann | Result: 0-1` could.
#[derive(Clone, Copy, PartialEq)]
pub enum Doubt {
    None,
    /// Its line is exactly as a release may have written it, so it is whole if its game ends that way too.
    UnlessWritten,
    Always,
}

/// Which escapes text in double quotes may have.
#[derive(Clone, Copy, PartialEq)]
pub enum Quoting {
    /// `\"`, `\\`, `\n`, `\r`, `\t` and `\u{1b}`.
    Plain,
    /// The same, and `""` for a quote, as in a spreadsheet.
    Cell,
    /// Only `\"` and `\\`.
    Pgn,
}

/// What surrounds a tag's text and is no part of it.
pub fn pads(letter: char) -> bool {
    letter.is_whitespace() || is_invisible(letter) || matches!(fold(letter), ',' | ';' | '、')
}

/// Takes the text after a key. `at_key` is the line at that key. It fails if quotes do not pair up.
pub fn take_tag(cursor: &mut Cursor<'_>, at_key: &Line<'_>, tag: Option<Tag>) -> Option<TagText> {
    if { at_key.cursor }.take("[") {
        cursor.skip_spaces();
        let text = take_quoted(cursor, Quoting::Pgn)?;
        return if cursor.take(" ]") { Some(TagText { text, doubt: Doubt::None }) } else { None };
    }
    let is_bold = { at_key.cursor }.take("**");
    let mut given = take_value(cursor, at_key.taken(), is_bold)?;
    if let (Doubt::UnlessWritten, Some(tag)) = (given.doubt, tag) {
        let is_as_written = at_key.whole() == format!("{tag}: {}", given.text);
        // No release left such a move without quotes.
        if !is_as_written || holds_plain_move(&given.text) {
            given.doubt = Doubt::Always;
        }
    }
    Some(given)
}

/// `before` is the text before the key.
fn take_value(cursor: &mut Cursor<'_>, before: &str, is_bold: bool) -> Option<TagText> {
    let delimiter = take_cell_end(cursor);
    let start = *cursor;
    if before.ends_with('"') && delimiter.is_none() {
        // A spreadsheet has quoted the whole cell, key and all, and doubled the quotes within it.
        while cursor.take("\"\"") || cursor.take_if(|letter| letter != '"').is_some() {}
        let cell = cursor.since(start).replace("\"\"", "\"");
        let mut inside = Cursor::new(&cell);
        let tag = take_value(&mut inside, "", is_bold);
        return tag.filter(|_| inside.rest.is_empty() && cursor.take("\""));
    }
    cursor.take_while(pads);
    let mut after = *cursor;
    let quoting = if start.rest.starts_with(' ') { Quoting::Plain } else { Quoting::Cell };
    if let Some(text) = take_quoted(&mut after, quoting)
        && ends_tag(after)
    {
        *cursor = after;
        return Some(TagText { text, doubt: Doubt::None });
    }
    let in_table = before.contains('|');
    let text = take_unquoted(cursor, is_bold);
    let text = text.trim_end_matches(|it| pads(it) || (in_table && it == '|'));
    let has_cells = delimiter.is_some_and(|delimiter| text.contains(delimiter));
    let is_doubtful = holds_record(text) || has_cells || text.split(' ').next() == Some("#");
    let doubt = if is_doubtful { Doubt::UnlessWritten } else { Doubt::None };
    Some(TagText { text: text.into(), doubt })
}

/// In `"Ace" Ventura` the quotes are part of the text.
fn ends_tag(mut after: Cursor<'_>) -> bool {
    let gap = after.take_while(|letter| letter.is_whitespace() || is_invisible(letter));
    let begins_header = separates_headers(gap) && is_keyed(after);
    begins_header || matches!(after.peek(), None | Some(',' | ';' | '#'))
}

/// Takes text up to a `#` between spaces, or up to another header. A key in `**` ends only the text of
/// one that `is_bold` too, since a release may have written it within a tag.
pub fn take_unquoted<'a>(cursor: &mut Cursor<'a>, is_bold: bool) -> &'a str {
    let begins_header = |mut here: Cursor<'_>| {
        let may_be_bold = is_bold && here.rest.starts_with("**");
        is_keyed(here) || (may_be_bold && take_heading(&mut here).is_some())
    };
    let start = *cursor;
    loop {
        let text = cursor.since(start);
        let after_hash =
            cursor.rest.strip_prefix('#').filter(|_| text.ends_with(char::is_whitespace));
        let is_comment =
            after_hash.is_some_and(|it| it.chars().next().is_none_or(char::is_whitespace));
        if is_comment
            || (separates_headers(text) && begins_header(*cursor))
            || cursor.take_if(|_| true).is_none()
        {
            return text;
        }
    }
}

/// Takes text in double quotes, and gives it without them and without its escapes.
pub fn take_quoted(cursor: &mut Cursor<'_>, quoting: Quoting) -> Option<String> {
    let mut letters = cursor.rest.strip_prefix('"')?.chars();
    let mut text = String::new();
    loop {
        match letters.next()? {
            '"' if quoting == Quoting::Cell && letters.as_str().starts_with('"') => {
                text.extend(letters.next())
            }
            '"' => break,
            '\\' => text.push(take_escape(&mut letters, quoting)?),
            letter => text.push(letter),
        }
    }
    cursor.rest = letters.as_str();
    Some(text)
}

fn take_escape(letters: &mut core::str::Chars<'_>, quoting: Quoting) -> Option<char> {
    match letters.next()? {
        escaped @ ('"' | '\\') => Some(escaped),
        _ if quoting == Quoting::Pgn => None,
        'n' => Some('\n'),
        'r' => Some('\r'),
        't' => Some('\t'),
        'u' => {
            let (digits, after) = letters.as_str().strip_prefix('{')?.split_once('}')?;
            *letters = after.chars();
            char::from_u32(u32::from_str_radix(digits, 16).ok()?)
        }
        _ => None,
    }
}
