//! A tag's text on one line. Text that would not come back as it is stands in quotes.

use alloc::{format, string::String};

use super::{
    cursor::{Cursor, separates},
    tokens::{self, HEADERS},
};
use crate::{
    record::{Tag, decode},
    shown::is_harmful,
};

/// The line that gives `tag` exactly this text.
pub fn tag_line(tag: Tag, text: &str) -> String {
    let comes_back = take_text(&mut Cursor(text)) == (text.into(), false);
    let is_inert = !text.contains(is_harmful) && decode::tidy(text, false) == text;
    if comes_back && is_inert && tokens::first_move(text).is_none() {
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

/// Takes a tag's text, and says whether it stood in quotes.
pub fn take_text(cursor: &mut Cursor<'_>) -> (String, bool) {
    cursor.take_while(|letter| separates(letter) && letter != '"');
    if let Some(text) = cursor.attempt(take_quoted) {
        return (text, true);
    }
    // It runs to a `#` between spaces, or to another header after a comma, a tab or the like.
    let line = cursor.0;
    let ends_at = |&(index, letter): &(usize, char)| {
        let (before, mut after) = (&line[..index], Cursor(&line[index + letter.len_utf8()..]));
        match letter {
            '#' => {
                before.ends_with(char::is_whitespace)
                    && after.peek().is_none_or(char::is_whitespace)
            }
            ',' | ';' | '\t' | ' ' if letter != ' ' || before.ends_with(' ') => {
                after.0 = after.0.strip_prefix(' ').unwrap_or(after.0);
                after.take_listed(HEADERS).and_then(|_| after.take(" :")).is_some()
            }
            _ => false,
        }
    };
    let text;
    (text, cursor.0) =
        line.split_at(line.char_indices().find(ends_at).map_or(line.len(), |(index, _)| index));
    let text = text.trim_end_matches(|letter| separates(letter) && letter != '"');
    // A spreadsheet quotes a whole cell, key and all, which leaves a lone quote at the end.
    let lone_quote = text.matches('"').count() == 1;
    (text.strip_suffix('"').filter(|_| lone_quote).unwrap_or(text).into(), false)
}

fn take_quoted(cursor: &mut Cursor<'_>) -> Option<String> {
    let (mut letters, mut text) = (cursor.0.strip_prefix('"')?.chars(), String::new());
    loop {
        text.push(match letters.next()? {
            '"' => break,
            '\\' => match letters.next()? {
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                'u' => {
                    let (digits, rest) = letters.as_str().strip_prefix('{')?.split_once('}')?;
                    letters = rest.chars();
                    char::from_u32(u32::from_str_radix(digits, 16).ok()?)?
                }
                escaped @ ('"' | '\\') => escaped,
                _ => return None,
            },
            letter => letter,
        });
    }
    // In `"Ace" Ventura` the quotes are part of the text.
    cursor.0 = letters.as_str().trim_start();
    cursor.peek().is_none_or(|letter| matches!(letter, ',' | ';' | '#' | ']')).then_some(text)
}
