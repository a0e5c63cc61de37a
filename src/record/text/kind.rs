//! What a line is for. It depends on the line alone.

use super::{
    headers::{Key, take_heading},
    line::Line,
    phrases,
    words::{is_real, separates, take_moves, take_number},
};
use crate::{cursor::Cursor, text::fold};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// It parts paragraphs.
    Blank,
    Nothing,
    Header(Key),
    Moves,
    /// A result with no key, alone on its line.
    Result,
    Title,
    /// A title such as `---`.
    Rule,
}

/// Passes over a mail's `>`, and says what the line is.
pub fn classify(line: &mut Line<'_>) -> Kind {
    while line.cursor.take(" >") {}
    let text = line.cursor.rest.trim();
    let fence = text.strip_prefix("```").or(text.strip_prefix("~~~"));
    let is_fence = fence.is_some_and(|name| name.chars().all(|it| it.is_ascii_alphabetic()));
    let mut ahead = *line;
    let mut rest = ahead.cursor;
    let strokes = rest.take_while(|letter| {
        separates(letter) || matches!(letter, '-' | '=' | '*' | '_' | '~' | ':')
    });
    let strokes = strokes.chars().filter(|&letter| !separates(fold(letter))).count();
    if is_fence || (rest.rest.is_empty() && strokes == 0) {
        Kind::Blank
    } else if rest.rest.is_empty() && strokes >= 3 {
        if text.contains('|') { Kind::Nothing } else { Kind::Rule }
    } else if ahead.skip_gap().is_err() {
        Kind::Moves
    } else if ahead.cursor.rest.is_empty() || describes_table(ahead.cursor) {
        Kind::Nothing
    } else if phrases::take(&mut { ahead.cursor }, None).is_some() {
        Kind::Result
    } else {
        take_heading(&mut { ahead.cursor }).map_or_else(|| moves_or_title(ahead), Kind::Header)
    }
}

/// Such as `sep=;`, `Turn,White,Black` or `No.,Stone 1,Stone 2`.
fn describes_table(mut cursor: Cursor<'_>) -> bool {
    const COLUMNS: [&str; 10] =
        ["turn", "move", "moves", "no", "number", "white", "black", "first", "second", "stone"];
    let is_setting = cursor.take("sep=");
    let mut count = 0;
    while cursor.take_word(&COLUMNS).is_some() {
        count += 1;
        let _ = cursor.take(".") || cursor.take(" 1") || cursor.take(" 2");
        cursor.take_while(separates);
    }
    (is_setting || count >= 2) && cursor.rest.chars().all(separates)
}

/// A title may hold no move, so a line that begins with one is moves, whatever follows.
fn moves_or_title(mut line: Line<'_>) -> Kind {
    let mut kind = Kind::Nothing;
    while line.skip_gap() == Ok(true) {
        if phrases::take(&mut { line.cursor }, None).is_some() {
            return Kind::Moves;
        } else if let Some(number) = take_number(&mut line.cursor) {
            // A bare number by itself is as likely to be a year.
            kind = if number.is_bare && kind == Kind::Nothing { Kind::Title } else { Kind::Moves };
            continue;
        }
        match take_moves(&mut line.cursor) {
            Some(moves) if is_real(moves[0]) => return Kind::Moves,
            Some(_) => kind = Kind::Moves,
            None => return Kind::Title,
        }
    }
    kind
}
