//! Writes a record as text.

use core::fmt::{self, Write};

use super::{
    headers::is_keyed,
    phrases::SCORES,
    search::{holds_move, word_starts},
    tag_text::{Quoting, pads, take_quoted, take_unquoted},
};
use crate::{
    Game,
    cursor::Cursor,
    record::Record,
    shown::{is_harmful, is_joiner, or_none},
    text::fold,
};

impl fmt::Display for Record {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "game: {}", self.game())?;
        if let Some(start) = &self.set_up {
            write!(out, "\nposition: {start}")?;
        }
        for (tag, text) in self.tags() {
            write!(out, "\n{tag}: ")?;
            if needs_quotes(text) { write_quoted(out, text)? } else { out.write_str(text)? }
        }
        let mut turn = 0;
        let mut last_mover = None;
        for (before, mv) in self.positions().zip(&self.moves) {
            if before.mover() != last_mover {
                turn += 1;
                last_mover = before.mover();
                write!(out, "\n{turn}.")?;
            }
            write!(out, " {mv}")?;
        }
        if let Some(ending) = self.ending() {
            write!(out, "\nending: {ending}")?;
        }
        writeln!(out, "\nresult: {}", or_none(self.result()))
    }
}

/// Whether the text would not come back as it is, or looks like more than a tag.
fn needs_quotes(text: &str) -> bool {
    let mut after = Cursor::new(text);
    let is_quoted = take_quoted(&mut after, Quoting::Cell).is_some()
        && after.take(" ")
        && after.peek().is_none_or(|it| ",;#]".contains(it));
    let is_cut = take_unquoted(&mut Cursor::new(text), false).trim_matches(pads) != text;
    let ends_in_quote = text.ends_with('"') && text.matches('"').count() == 1;
    let mut last_word = Cursor::new(text.rsplit_once([' ', '|']).map_or("", |(_, last)| last));
    let ends_in_score = last_word.take_listed(SCORES).is_some() && last_word.rest.is_empty();
    let mut previous = ' ';
    for letter in text.chars() {
        let joins_nothing =
            is_joiner(letter) && (fold(previous).is_ascii() || previous.is_whitespace());
        if is_harmful(letter) || joins_nothing || matches!(letter, '\u{A0}' | '＃') {
            return true;
        }
        previous = letter;
    }
    is_quoted
        || is_cut
        || ends_in_quote
        || ends_in_score
        || holds_move(text, "!?.。")
        || word_starts(text).any(is_keyed)
}

fn write_quoted(out: &mut fmt::Formatter<'_>, text: &str) -> fmt::Result {
    out.write_char('"')?;
    for letter in text.chars() {
        if is_harmful(letter) || is_joiner(letter) || matches!(letter, '"' | '\\' | '\u{A0}') {
            write!(out, "{}", letter.escape_default())?;
        } else {
            out.write_char(letter)?;
        }
    }
    out.write_char('"')
}
