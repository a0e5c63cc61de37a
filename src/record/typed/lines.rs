//! What a line is for. It depends on the line alone.

use core::iter;

use super::{
    lexer::{Place, Tokens},
    tokens::{Key, Keys, Mark, Value},
};
use crate::record::error::Span;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Class {
    /// It parts paragraphs: an empty line, a rule or a code fence.
    #[default]
    Blank,
    Comment,
    /// It names a game or a position, and may go on with headers and moves.
    Naming,
    Headers,
    Moves,
    /// Anything else. Only above a game is it allowed.
    Title,
}

#[derive(Clone, Default)]
pub struct Line {
    pub start: Place,
    /// Where the next line begins.
    pub next: Place,
    pub class: Class,
    pub keys: Keys,
    pub has_moves: bool,
    /// Whether it has a result or an ending, with no move after that.
    pub ends_game: bool,
    /// Whether it begins with a result that has no key, as a title may too.
    pub is_bare_result: bool,
    /// Whether it begins `game:` and names none. It is a title only if a line that does name one follows.
    pub misnames_game: bool,
    /// The turn number that it begins with, unless that goes on with a turn.
    pub first_number: Option<u32>,
    pub last_number: Option<u32>,
}

/// Each line from `start` on.
pub fn lines(text: &str, mut start: Place) -> impl Iterator<Item = Line> {
    iter::from_fn(move || {
        if start.offset >= text.len() {
            return None;
        }
        let line = Line::read(text, start);
        start = line.next;
        Some(line)
    })
}

impl Line {
    pub fn span<'a>(&self, text: &'a str) -> Span<'a> {
        Span { text: text[self.start.offset..self.next.offset - 1].trim(), line: self.start.number }
    }

    fn read(text: &str, start: Place) -> Self {
        let mut line = Self { start, ..Self::default() };
        let mut tokens = Tokens::new(text, start);
        let mut words = 0;
        let mut sure_moves = 0;
        let mut is_all_known = true;
        let mut is_header = false;
        for token in &mut tokens {
            let is_first = words == 0;
            let is_unnumbered = line.last_number.is_none();
            match &token.value {
                Value::Rule => continue,
                Value::Comment { .. } => {
                    if line.class == Class::Blank {
                        line.class = Class::Comment;
                    }
                    continue;
                }
                &Value::Number { number, mark } => {
                    if is_first && is_unnumbered && mark != Mark::Continued {
                        line.first_number = Some(number);
                    }
                    line.last_number = Some(number);
                    continue;
                }
                Value::Game { .. } | Value::Position(_) if is_all_known && !line.has_moves => {
                    line.class = Class::Naming;
                }
                Value::Moves(word) => {
                    if is_first && word.is_real() {
                        line.class = Class::Moves;
                    }
                    sure_moves += usize::from(word.is_real() && !word.is_loose);
                    line.has_moves = true;
                    line.ends_game = false;
                }
                Value::Tag { text, .. } if is_first && text.words_before_move == Some(0) => {
                    line.class = Class::Moves;
                }
                // After a tag or a result, words are a remark. "Ending: time will tell" is a title.
                Value::Tag { .. } | Value::Unfit { is_meant: true, .. } => is_header |= is_first,
                Value::End { key, .. } => {
                    is_header |= is_first && *key == Some(Key::Result);
                    line.is_bare_result |= is_first && key.is_none();
                    line.ends_game = true;
                }
                Value::Unfit { key, .. } => {
                    line.misnames_game |= is_first && *key == Key::Game;
                    is_all_known = false;
                }
                Value::Unknown => is_all_known = false,
                _ => {}
            }
            line.keys.extend(token.value.key());
            words += 1;
        }
        line.next = tokens.next_line();

        let is_numbered = line.last_number.is_some();
        line.class = match line.class {
            Class::Naming | Class::Moves => line.class,
            _ if words == 0 && !is_numbered => line.class,
            _ if line.has_moves && (is_all_known || 2 * sure_moves >= words) => Class::Moves,
            _ if is_header || (is_all_known && (!is_numbered || line.ends_game)) => Class::Headers,
            _ => Class::Title,
        };
        line.is_bare_result &= line.class == Class::Headers && !is_numbered;
        line
    }
}
