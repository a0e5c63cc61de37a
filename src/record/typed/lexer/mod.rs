//! Turns each line into tokens, once, and gives it a class.

use alloc::vec::Vec;

mod additions;

use super::{
    headers::{self, take_heading},
    moves::{self, ends_word, separates},
    results,
    tag_text::{self, Setting},
    tokens::{Class, Key, Line, Mark, TagDoubt, Token, Value},
};
use crate::cursor::Cursor;
use additions::{ADDITIONS, Addition};

/// Where the next line begins.
pub struct Lexer {
    offset: usize,
    line: usize,
}

impl Lexer {
    pub fn new() -> Self {
        Self { offset: 0, line: 1 }
    }

    /// A comment in braces, or a `result:` whose value stands below it, makes several lines one.
    pub fn next_line(&mut self, text: &str) -> Option<Line> {
        if self.offset >= text.len() {
            return None;
        }
        let end = end_of_line(text, self.offset);
        let cursor = Cursor::new(&text[self.offset..end]);
        let mut scanner =
            Scanner { text, cursor, start: self.offset, end, line: self.line, is_first: true };
        let mut tokens = Vec::new();
        while let Some(token) = scanner.next_token() {
            tokens.push(token);
        }
        let line = Line {
            class: classify(&tokens),
            tokens,
            span: self.offset..scanner.end,
            number: self.line,
        };
        self.offset = scanner.end + 1;
        self.line = scanner.line + 1;
        Some(line)
    }
}

fn end_of_line(text: &str, from: usize) -> usize {
    text[from..].find('\n').map_or(text.len(), |length| from + length)
}

/// One line, as it is being read.
struct Scanner<'a> {
    text: &'a str,
    /// It runs to `end`.
    cursor: Cursor<'a>,
    start: usize,
    end: usize,
    line: usize,
    /// Whether the line has had no token yet.
    is_first: bool,
}

impl Scanner<'_> {
    fn offset(&self) -> usize {
        self.end - self.cursor.rest.len()
    }

    /// Goes on from a later offset, perhaps on a later line.
    fn jump_to(&mut self, offset: usize) {
        if offset > self.end {
            self.line += self.text[self.end..offset].matches('\n').count();
            self.end = end_of_line(self.text, offset);
        }
        self.cursor = Cursor::new(&self.text[offset..self.end]);
    }

    fn next_token(&mut self) -> Option<Token> {
        loop {
            self.cursor.take_while(separates);
            self.cursor.peek()?;
            let start = self.offset();
            let line = self.line;
            if let Some(value) = self.take_value() {
                self.is_first = false;
                let length = self.text[start..self.offset()].trim_end().len();
                return Some(Token { value, span: start..start + length, line });
            }
        }
    }

    /// Takes at least one character.
    fn take_value(&mut self) -> Option<Value> {
        let mut after_moves = self.cursor;
        let resembles = match moves::take_word(&mut after_moves) {
            Ok(word) => {
                self.cursor = after_moves;
                return Some(Value::Moves(word));
            }
            Err(resembles) => resembles,
        };
        if let Some(number) = self.cursor.attempt(take_marked_number) {
            return Some(number);
        }
        for take in ADDITIONS {
            match take(self) {
                Some(Addition::Nothing) => return None,
                Some(Addition::Token(value)) => return Some(value),
                None => {}
            }
        }
        let known = (self.take_header())
            .or_else(|| headers::take_square(&mut self.cursor))
            .or_else(|| {
                results::take_unkeyed(&mut self.cursor).map(|claim| Value::End { claim, key: None })
            })
            .or_else(|| self.cursor.attempt(take_bare_number));
        if known.is_some() {
            return known;
        }
        // An opening bracket is a word of its own, so that a title's `(7x7)` is seen.
        let is_bracket = |letter| matches!(letter, '(' | '[' | '{' | '“' | '\'' | '_' | '*');
        if self.cursor.take_if(is_bracket).is_none() {
            self.cursor = after_moves;
            self.cursor.take_while(|letter| !ends_word(letter));
        }
        Some(Value::Unknown(resembles))
    }

    fn take_header(&mut self) -> Option<Value> {
        let start = self.offset();
        let mut ahead = self.cursor;
        let heading = take_heading(&mut ahead)?;
        let Key::Tag(tag) = heading.key else {
            if heading.key == Key::Result
                && heading.is_marked
                && ahead.rest.trim().is_empty()
                && let Some(value) = self.take_result_below()
            {
                return Some(value);
            }
            let value = headers::take_value(&mut ahead, heading)?;
            self.cursor = ahead;
            return Some(value);
        };
        if !heading.is_marked {
            return None;
        }
        let setting = if start == self.start && tag_text::is_as_written(&self.text[start..]) {
            Setting::Written
        } else if self.text[..start].ends_with('"') {
            Setting::QuotedCell
        } else {
            Setting::Typed
        };
        let (text, doubt) = tag_text::take_text(&mut ahead, setting);
        ahead.take(" ]");
        self.cursor = ahead;
        Some(Value::Tag { tag, text, doubt })
    }

    /// Takes the value of a `result:` that ends its line, if the next line with any text gives one.
    fn take_result_below(&mut self) -> Option<Value> {
        let start = self.text.len() - self.text[self.end..].trim_start().len();
        let end = end_of_line(self.text, start);
        let mut below = Cursor::new(&self.text[start..end]);
        let claim = results::take(&mut below, true).filter(|claim| claim.result.is_some())?;
        self.jump_to(end - below.rest.len());
        Some(Value::End { claim, key: Some(Key::Result) })
    }
}

/// Takes `1.`, `1)`, `(1)`, `[1]`, `1:` or `1...`, but not the start of a score or a date.
fn take_marked_number(cursor: &mut Cursor<'_>) -> Option<Value> {
    cursor.take_if(|letter| matches!(letter, '(' | '['));
    let number = cursor.take_number()?;
    let marks = cursor.take_while(|letter| matches!(letter, '.' | ')' | '…' | ':' | ']'));
    if marks.is_empty() || cursor.peek().is_some_and(|letter| letter.is_ascii_digit()) {
        return None;
    }
    let is_continued =
        marks.contains('…') || marks.contains("..") || cursor.take(" ...") || cursor.take(" …");
    Some(Value::Number { number, mark: if is_continued { Mark::Continued } else { Mark::Plain } })
}

fn take_bare_number(cursor: &mut Cursor<'_>) -> Option<Value> {
    let number = cursor.take_number()?;
    if cursor.peek().is_none_or(ends_word) {
        Some(Value::Number { number, mark: Mark::None })
    } else {
        None
    }
}

fn classify(tokens: &[Token]) -> Class {
    let values = tokens.iter().map(|token| &token.value);
    let mut words = values
        .clone()
        .filter(|value| !matches!(value, Value::Comment { .. } | Value::Number { .. }));
    let Some(first) = words.clone().next() else {
        return match values.clone().find(|value| matches!(value, Value::Number { .. })) {
            Some(_) => Class::Title,
            None if tokens.is_empty() => Class::Blank,
            None => Class::Comment,
        };
    };
    let is_unknown =
        |value: &Value| matches!(value, Value::Unknown(_) | Value::Unfit { is_meant: false, .. });
    let mut known_start =
        words.clone().take_while(|value| !is_unknown(value) && !matches!(value, Value::Moves(_)));
    if known_start.any(|value| matches!(value, Value::Game { .. } | Value::Position(_))) {
        return Class::Naming;
    }

    let is_all_known = !words.clone().any(is_unknown);
    let has_moves = words.clone().any(|value| matches!(value, Value::Moves(_)));
    let plain_moves = words
        .clone()
        .filter(|value| matches!(value, Value::Moves(word) if word.is_real() && !word.is_loose));
    let is_half_moves = 2 * plain_moves.count() >= words.clone().count();
    let begins_with_move = match first {
        Value::Moves(word) => word.is_real(),
        Value::Tag { doubt, .. } => *doubt == Some(TagDoubt::BeginsWithMove),
        _ => false,
    };
    if begins_with_move || is_half_moves || (has_moves && is_all_known) {
        return Class::Moves;
    }
    // "Ending: time will tell" only begins like a header. After a tag or a result, words are a remark.
    let allows_remark = matches!(
        words.next(),
        Some(
            Value::Tag { .. }
                | Value::End { key: Some(Key::Result), .. }
                | Value::Unfit { is_meant: true, .. }
        )
    );
    let is_numbered = values.clone().any(|value| matches!(value, Value::Number { .. }));
    if allows_remark || (is_all_known && (!is_numbered || matches!(first, Value::End { .. }))) {
        Class::Headers
    } else {
        Class::Title
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_line_has_its_class() {
        for (class, lines) in [
            (Class::Blank, &["  ", ",,", "```text", "> ```", "* * *", "---"][..]),
            (Class::Comment, &["# 1-0", "{WX@a1\nWX@a2}", "Turn,White,Black", "|---|---|"]),
            (
                Class::Naming,
                &[
                    "game: annuvin 1. g5-f4",
                    "[Position \"dualhex 3 WX=c2\"]",
                    "White: A | Game: dualhex",
                ],
            ),
            (
                Class::Headers,
                &[
                    "3x3",
                    "White resigns",
                    "[Elo \"1\"]",
                    "result: whte",
                    "result:\nwhite",
                    "4. 1-0",
                ],
            ),
            (Class::Moves, &["1. g5-f4 tyop", "moves: g5-f4", "> 2. pass", "White: f7 - e6"]),
            (
                Class::Title,
                &[
                    "1. First table",
                    "2026",
                    "Size: 12 players",
                    "Final: A1 - B2",
                    "Pass the time",
                    "{open",
                ],
            ),
        ] {
            for text in lines {
                let mut lexer = Lexer::new();
                assert_eq!(lexer.next_line(text).unwrap().class, class, "{text}");
                assert!(lexer.next_line(text).is_none(), "{text}");
            }
        }
    }
}
