//! What a line is for. It depends on the line alone.

use super::{
    headers::{Key, take_heading, take_moves_label},
    line::Line,
    phrases::{self, SIDES},
    search::may_hold_move,
    words::{begins_play, is_real, separates, take_moves, take_number},
};
use crate::{
    cursor::Cursor,
    text::{fold, spells},
};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// An empty line, an empty row of a spreadsheet, or a code fence.
    Blank,
    /// A horizontal rule, such as `---`, or the `--` above a signature.
    Rule,
    /// A line that says nothing: a comment, the names of columns, `Moves:` or an empty `result:` or `ending:`.
    Nothing,
    /// A line that PGN would take for a comment, and a spreadsheet for a row.
    Semicolon,
    Header(Key),
    Moves,
    /// A result with no key, alone on its line.
    Result,
    /// Any other line, such as a title or a signature.
    FreeText,
}

impl Kind {
    pub fn ends_paragraph(self) -> bool {
        matches!(self, Self::Blank | Self::Rule)
    }
}

/// Passes over a mail's `>` and Markdown's bullet, and says what the line is.
pub fn classify(line: &mut Line<'_>) -> Kind {
    while line.cursor.take(" >") {}
    if let Some(kind) = blank_or_rule(line.cursor) {
        return kind;
    }
    skip_bullet(&mut line.cursor);
    let mut start = line.cursor;
    if start.take(" ;") && start.peek().is_some_and(|next| next == '[' || next.is_whitespace()) {
        return Kind::Semicolon;
    }
    let mut ahead = *line;
    if ahead.skip_gap().is_err() {
        // Reading it as moves reports the comment that is not closed.
        Kind::Moves
    } else if begins_play(ahead.cursor) {
        // Most lines end here, since no header, result or column's name begins so.
        moves_or_free_text(ahead)
    } else if ahead.cursor.rest.is_empty() || describes_table(ahead.cursor) {
        Kind::Nothing
    } else if take_moves_label(&mut ahead.cursor) {
        after_moves_label(ahead)
    } else if phrases::take(&mut { ahead.cursor }, None).is_some() {
        Kind::Result
    } else {
        match take_heading(&mut ahead.cursor) {
            Some(Key::Result | Key::Ending) if is_left_empty(ahead) => Kind::Nothing,
            Some(key) => Kind::Header(key),
            None => moves_or_free_text(ahead),
        }
    }
}

/// The kind of a line that has only separators and the strokes of a rule.
fn blank_or_rule(mut cursor: Cursor<'_>) -> Option<Kind> {
    let text = cursor.rest.trim();
    let fence = text.strip_prefix("```").or(text.strip_prefix("~~~"));
    if fence.is_some_and(|name| name.chars().all(|it| it.is_ascii_alphabetic())) {
        return Some(Kind::Blank);
    }
    cursor.take_while(|it| separates(it) || matches!(it, '-' | '=' | '*' | '_' | '~' | ':'));
    if !cursor.rest.is_empty() {
        return None;
    }
    match text.chars().filter(|&letter| !separates(fold(letter))).count() {
        0 => Some(Kind::Blank),
        2 if spells(text, "--") => Some(Kind::Rule),
        1 | 2 => None,
        // This is the line below the column names of a Markdown table.
        _ if text.contains('|') => Some(Kind::Nothing),
        _ => Some(Kind::Rule),
    }
}

fn skip_bullet(cursor: &mut Cursor<'_>) {
    let Some(item) = cursor.rest.trim_start().strip_prefix(['-', '*', '+']) else { return };
    let text = item.trim_start();
    // PGN's result `*` stands alone, or before a comment.
    let has_text = !text.is_empty() && !text.starts_with(['{', '#']);
    if item.starts_with(char::is_whitespace) && has_text {
        cursor.rest = text;
    }
}

/// The kind of a line that begins with `Moves:`. It is free text if it says something else, such as `Moves: 24`.
fn after_moves_label(mut line: Line<'_>) -> Kind {
    if line.skip_gap() == Ok(false) {
        Kind::Nothing
    } else if may_hold_move(line.cursor.rest) {
        moves_or_free_text(line)
    } else {
        Kind::FreeText
    }
}

/// Whether nothing follows a key on its line.
fn is_left_empty(mut line: Line<'_>) -> bool {
    phrases::take_empty_value(&mut line.cursor) && line.skip_gap() == Ok(false)
}

/// Whether the line sets a table out, as do `sep=;`, `Turn,White,Black` and `No.,Stone 1,Stone 2`.
fn describes_table(mut cursor: Cursor<'_>) -> bool {
    const COLUMNS: [&str; 10] =
        ["turn", "move", "moves", "no", "number", "white", "black", "first", "second", "stone"];
    // `white,Stone` is a tag, so a row that begins with a side may hold only the two sides.
    if let Some(first) = cursor.take_listed(SIDES) {
        cursor.take_while(separates);
        return cursor.take_listed(SIDES) == Some(!first) && cursor.rest.chars().all(separates);
    }
    let is_setting = cursor.take("sep=");
    let mut count = 0;
    while cursor.take_word(&COLUMNS).is_some() {
        count += 1;
        for suffix in [".", " 1", " 2"] {
            if cursor.take(suffix) {
                break;
            }
        }
        cursor.take_while(separates);
    }
    (is_setting || count >= 2) && cursor.rest.chars().all(separates)
}

/// Free text may hold no move, so a line that begins with one is moves, whatever follows.
fn moves_or_free_text(mut line: Line<'_>) -> Kind {
    let mut kind = Kind::Nothing;
    while line.skip_gap() == Ok(true) {
        if phrases::take(&mut { line.cursor }, None).is_some() {
            return Kind::Moves;
        } else if let Some(number) = take_number(&mut line.cursor) {
            // A bare number by itself is as likely to be a year.
            kind =
                if number.is_bare && kind == Kind::Nothing { Kind::FreeText } else { Kind::Moves };
            continue;
        }
        match take_moves(&mut line.cursor) {
            Some(moves) if is_real(moves[0]) => return Kind::Moves,
            Some(_) => kind = Kind::Moves,
            None => return Kind::FreeText,
        }
    }
    kind
}
