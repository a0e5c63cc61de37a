//! Turns a line into tokens.

use super::{
    headers::{self, take_heading},
    moves::{self, annotates, ends_word, separates},
    results, tag_text,
    tokens::{Key, Mark, Token, Value},
};
use crate::{cursor::Cursor, record::error::Span};

const COMMENT: Value = Value::Comment { is_numbered_turn: false };

/// Where a line begins.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub struct Place {
    pub offset: usize,
    pub number: usize,
}

impl Default for Place {
    fn default() -> Self {
        Self { offset: 0, number: 1 }
    }
}

fn end_of_line(text: &str, from: usize) -> usize {
    text[from..].find('\n').map_or(text.len(), |length| from + length)
}

/// The tokens of one line. A comment in braces, or a `result:` whose value stands below it, makes several
/// lines one.
#[derive(Clone, Copy)]
pub struct Tokens<'a> {
    text: &'a str,
    /// It runs to `end`.
    cursor: Cursor<'a>,
    start: usize,
    end: usize,
    line: usize,
    /// Whether the line has had no token yet.
    is_first: bool,
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            self.cursor.take_while(separates);
            self.cursor.peek()?;
            let start = self.offset();
            let line = self.line;
            if let Some(value) = self.take_value() {
                self.is_first = false;
                let text = self.text[start..self.offset()].trim_end();
                return Some(Token { value, at: Span { text, line } });
            }
        }
    }
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str, Place { offset: start, number }: Place) -> Self {
        let end = end_of_line(text, start);
        let cursor = Cursor::new(&text[start..end]);
        Self { text, cursor, start, end, line: number, is_first: true }
    }

    /// Where the next line begins, once every token has been taken.
    pub fn next_line(&self) -> Place {
        Place { offset: self.end + 1, number: self.line + 1 }
    }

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

    /// Takes at least one character.
    fn take_value(&mut self) -> Option<Value> {
        let mut after_moves = self.cursor;
        if let Some(word) = moves::take_word(&mut after_moves) {
            self.cursor = after_moves;
            return Some(Value::Moves(word));
        }
        if let Some(number) = self.cursor.attempt(take_marked_number) {
            return Some(number);
        }
        if self.take_marks() {
            return None;
        }
        let known = (self.take_addition())
            .or_else(|| self.take_header())
            .or_else(|| headers::take_square(&mut self.cursor))
            .or_else(|| results::take_unkeyed(&mut self.cursor))
            .or_else(|| self.cursor.attempt(take_bare_number));
        if known.is_none() {
            self.cursor = after_moves;
            self.cursor.take("{");
            self.cursor.take_while(|letter| !ends_word(letter));
        }
        Some(known.unwrap_or(Value::Unknown))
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
        let text = tag_text::take_text(&mut ahead, self.text[..start].ends_with('"'));
        ahead.take(" ]");
        self.cursor = ahead;
        Some(Value::Tag { tag, text })
    }

    /// Takes the value of a `result:` that ends its line, if the next line with any text gives one.
    fn take_result_below(&mut self) -> Option<Value> {
        let start = self.text.len() - self.text[self.end..].trim_start().len();
        let end = end_of_line(self.text, start);
        let mut below = Cursor::new(&self.text[start..end]);
        let value = results::take(&mut below, Some(Key::Result))?;
        self.jump_to(end - below.rest.len());
        Some(value)
    }
}

/// What people add around moves, and a record passes over.
impl Tokens<'_> {
    /// Takes what makes no token: `!`, `?` and dots that stand apart from their move, a mail's `>`, or the
    /// rest of a code fence.
    fn take_marks(&mut self) -> bool {
        let is_quoting = |letter| letter == '>' && self.is_first;
        let is_mark = |letter| annotates(letter) || letter == '…' || is_quoting(letter);
        if !self.cursor.take_while(is_mark).is_empty() {
            return true;
        }
        if !self.is_first {
            return false;
        }
        // The ticks of a fence have been passed already, as separators.
        let follows_ticks = self.text[self.start..self.offset()].trim_end().ends_with("```");
        let rest = self.cursor.rest.trim_end();
        let language = if follows_ticks { Some(rest) } else { rest.strip_prefix("~~~") };
        language.is_some_and(|name| name.chars().all(|letter| letter.is_ascii_lowercase()))
            && !self.cursor.take_while(|_| true).is_empty()
    }

    fn take_addition(&mut self) -> Option<Value> {
        (self.take_line_comment())
            .or_else(|| self.take_braces())
            .or_else(|| self.take_rule())
            .or_else(|| self.take_column_names())
            .or_else(|| self.take_other_tag())
    }

    /// `#`, to the end of the line.
    fn take_line_comment(&mut self) -> Option<Value> {
        if !self.cursor.take("#") {
            return None;
        }
        let mut comment = Cursor::new(self.cursor.take_while(|_| true));
        let is_numbered =
            comment.attempt(take_marked_number).is_some() || comment.take_number().is_some();
        comment.take_while(separates);
        let is_numbered_turn = is_numbered && moves::take_word(&mut comment).is_some();
        Some(Value::Comment { is_numbered_turn })
    }

    /// `{a comment}`. It may run over lines, but not past an empty line or another `{`.
    fn take_braces(&mut self) -> Option<Value> {
        let inside = self.text[self.offset()..].strip_prefix('{')?;
        let length = inside.find(['{', '}']).unwrap_or(inside.len());
        let (comment, after) = inside.split_at(length);
        let is_json = comment.trim_start().starts_with('"') && comment.contains("\":");
        let runs_into_game =
            comment.lines().skip(1).any(|line| headers::names_a_game(Cursor::new(line)));
        if !after.starts_with('}') || comment.contains("\n\n") || runs_into_game || is_json {
            return None;
        }
        self.jump_to(self.text.len() - after.len() + 1);
        Some(COMMENT)
    }

    /// A whole line such as `---` or `* * *`.
    fn take_rule(&mut self) -> Option<Value> {
        if !self.is_first {
            return None;
        }
        let mut ahead = self.cursor;
        let rule = ahead.take_while(|letter| separates(letter) || "-=*_~:".contains(letter));
        if !ahead.rest.is_empty() || rule.chars().filter(|&letter| !separates(letter)).count() < 3 {
            return None;
        }
        self.cursor = ahead;
        // With bars it belongs to a table's row of column names.
        Some(if rule.contains('|') { COMMENT } else { Value::Rule })
    }

    /// A whole line such as `Turn,White,Black`.
    fn take_column_names(&mut self) -> Option<Value> {
        #[rustfmt::skip]
        const NAMES: &[(&str, ())] = &[
            ("turn", ()), ("move", ()), ("moves", ()), ("no.", ()), ("no", ()), ("number", ()),
            ("white", ()), ("black", ()), ("first", ()), ("second", ()), ("stone", ()),
        ];
        if !self.is_first {
            return None;
        }
        let mut ahead = self.cursor;
        let mut count = 0;
        while ahead.take_listed(NAMES).is_some() {
            count += 1;
            // As in `Stone 1,Stone 2`.
            let _ = ahead.take(" 1") || ahead.take(" 2");
            ahead.take_while(separates);
        }
        if count < 2 || !ahead.rest.is_empty() {
            return None;
        }
        self.cursor = ahead;
        Some(COMMENT)
    }

    /// A PGN tag that is none of ours, such as `[WhiteElo "1500"]`.
    fn take_other_tag(&mut self) -> Option<Value> {
        let mut ahead = self.cursor;
        if take_heading(&mut { ahead }).is_some_and(|heading| heading.is_marked) || !ahead.take("[")
        {
            return None;
        }
        let name = ahead.take_while(|letter| letter.is_alphanumeric() || letter == '_');
        if name.is_empty() || !ahead.take(" \"") {
            return None;
        }
        ahead.take_while(|letter| !matches!(letter, '[' | ']'));
        if !ahead.take("]") {
            return None;
        }
        self.cursor = ahead;
        Some(Value::OtherTag)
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
