//! What people add around moves, and a record passes over.

use super::{Tokens, take_marked_number};
use crate::{
    cursor::Cursor,
    record::typed::{
        headers::{self, take_heading},
        moves::{self, annotates, separates},
        tokens::Value,
    },
};

const COMMENT: Value = Value::Comment { is_numbered_turn: false };

impl Tokens<'_> {
    /// Takes what makes no token: `!`, `?` and dots that stand apart from their move, a mail's `>`, or the
    /// rest of a code fence.
    pub(super) fn take_marks(&mut self) -> bool {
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

    pub(super) fn take_addition(&mut self) -> Option<Value> {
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
