//! One line as it is read, and its comments, which may join later lines to it.

use alloc::string::String;

use super::{
    headers::{Key, take_heading},
    messages,
    search::word_starts,
    words::{begins_hash_comment, ends_word, is_mark, separates},
};
use crate::{
    cursor::Cursor,
    record::{RecordError, Span},
    shown::{is_invisible, is_joiner},
};

/// The text with `\n` for each line end. Invisible characters stay only where a tag may have them.
pub fn tidy(file: &str) -> String {
    let begins_tag = |word: &Cursor<'_>| matches!(take_heading(&mut { *word }), Some(Key::Tag(_)));
    let mut text = String::new();
    // DOS marks the end of a file with U+001A.
    let file = file.trim_end_matches('\u{1A}').replace("\r\n", "\n");
    for line in file.split(['\n', '\r', '\u{2028}', '\u{2029}']) {
        if line.is_ascii() {
            text.extend([line, "\n"]);
            continue;
        }
        let tag = word_starts(line).find(begins_tag).map_or("", |word| word.rest);
        let before = &line[..line.len() - tag.len()];
        text.extend(before.chars().filter(|&it| !is_invisible(it) && !is_joiner(it)));
        text.extend([tag, "\n"]);
    }
    text
}

#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// From the start of the line to the end of the file.
    text: &'a str,
    end: usize,
    number: usize,
    /// It runs to `end`.
    pub cursor: Cursor<'a>,
    /// Whether a `;` has been passed over.
    pub has_semicolon: bool,
    /// Whether such a `;` had white space on each side.
    pub has_spaced_semicolon: bool,
}

impl<'a> Line<'a> {
    pub fn first_of(Span { text, line }: Span<'a>) -> Self {
        let end = text.find('\n').unwrap_or(text.len());
        let cursor = Cursor::new(&text[..end]);
        Self { text, end, number: line, cursor, has_semicolon: false, has_spaced_semicolon: false }
    }

    /// The text below it. What is left of it is passed over.
    pub fn below(mut self) -> Span<'a> {
        while self.skip_gap() != Ok(false) {
            self.cursor.take_while(|letter| !ends_word(letter));
        }
        Span { text: self.text.get(self.end + 1..).unwrap_or_default(), line: self.number + 1 }
    }

    /// The line from its very start.
    pub fn whole(&self) -> &'a str {
        &self.text[..self.end]
    }

    pub fn taken(&self) -> &'a str {
        &self.text[..self.end - self.cursor.rest.len()]
    }

    pub fn rest(&self) -> Span<'a> {
        Span { text: self.cursor.rest, line: self.number }
    }

    /// What has been taken since `earlier`.
    pub fn since(&self, earlier: &Self) -> Span<'a> {
        Span { text: &self.taken()[earlier.taken().len()..], line: earlier.number }
    }

    fn note_semicolons(&mut self, gap: &str) {
        for (index, sign) in gap.match_indices([';', '；']) {
            let is_after_space = gap[..index].ends_with(char::is_whitespace);
            let is_before_space = gap[index + sign.len()..].starts_with(char::is_whitespace);
            self.has_semicolon = true;
            self.has_spaced_semicolon |= is_after_space && is_before_space;
        }
    }

    /// Passes over separators, marks and comments, and says whether the line has more.
    pub fn skip_gap(&mut self) -> Result<bool, RecordError> {
        loop {
            let gap = self.cursor.take_while(|letter| separates(letter) || is_mark(letter));
            // Nearly every gap is one space, and a search of each would slow the reader.
            if !gap.is_empty() && gap != " " {
                self.note_semicolons(gap);
            }
            if begins_hash_comment(self.cursor) {
                self.cursor.take_while(|_| true);
            }
            let before = *self;
            if !self.cursor.take("{") {
                return Ok(!self.cursor.rest.is_empty());
            }
            // An error quotes the brace alone, since a long line may have a great many.
            let at = self.since(&before);
            let mut comment = Cursor::new(&self.text[self.taken().len()..]);
            let inside = comment.take_while(|letter| !matches!(letter, '{' | '}'));
            if begins_object(before.cursor.rest) {
                return Err(at.error(messages::JSON_IN_TEXT));
            } else if !comment.take("}") {
                return Err(at.error(messages::OPEN_COMMENT));
            }
            let after = self.text.len() - comment.rest.len();
            if after > self.end {
                self.number += inside.matches('\n').count();
                self.end = after + comment.rest.find('\n').unwrap_or(comment.rest.len());
            }
            self.cursor = Cursor::new(&self.text[after..self.end]);
        }
    }
}

/// Whether the text begins with a brace, a key in any kind of quotes, and a colon.
pub fn begins_object(text: &str) -> bool {
    const QUOTES: [char; 7] = ['"', '“', '”', '„', '\'', '‘', '’'];
    let inside = text.trim_start().strip_prefix('{').unwrap_or_default().trim_start();
    let key = inside.strip_prefix(QUOTES).and_then(|key| key.split_once(QUOTES));
    key.is_some_and(|(_, after)| after.trim_start().starts_with(':'))
}
