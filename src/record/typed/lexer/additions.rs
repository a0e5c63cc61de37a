//! What people add around moves, and a record passes over.

use super::{Scanner, take_bare_number, take_marked_number};
use crate::{
    cursor::Cursor,
    record::typed::{
        headers::{self, take_heading},
        moves::{self, annotates, separates},
        tokens::{Resembles, Value},
    },
};

/// Each entry takes its kind of text if that stands next, and it is then a
/// comment or nothing at all.
pub(super) const ADDITIONS: [fn(&mut Scanner<'_>) -> Option<Addition>; 6] = [
    |scanner| scanner.take_line_comment(),
    |scanner| scanner.take_braces(),
    |scanner| scanner.take_annotation(),
    |scanner| scanner.take_quoting_or_fence(),
    |scanner| scanner.take_column_names(),
    |scanner| scanner.take_other_tag(),
];

pub(super) enum Addition {
    Nothing,
    Token(Value),
}

impl Scanner<'_> {
    /// `#`, to the end of the line.
    fn take_line_comment(&mut self) -> Option<Addition> {
        if !self.cursor.take("#") {
            return None;
        }
        let mut comment = Cursor::new(self.cursor.take_while(|_| true));
        comment.take_while(separates);
        let is_numbered = comment
            .attempt(take_marked_number)
            .or_else(|| take_bare_number(&mut comment))
            .is_some();
        comment.take_while(separates);
        let is_numbered_turn = is_numbered && moves::take_word(&mut comment).is_ok();
        Some(Addition::Token(Value::Comment { is_numbered_turn }))
    }

    /// `{a comment}`. It may run over lines, but not past an empty line or another `{`.
    fn take_braces(&mut self) -> Option<Addition> {
        let inside = self.text[self.offset()..].strip_prefix('{')?;
        let length = inside.find(['{', '}']).unwrap_or(inside.len());
        let (comment, after) = inside.split_at(length);
        if comment.trim_start().starts_with('"') && comment.contains("\":") {
            self.cursor.take_while(|_| true);
            let is_record = comment.contains("\"moves\"") && self.is_first;
            return Some(Addition::Token(if is_record {
                Value::Json
            } else {
                Value::Unknown(Resembles::Json)
            }));
        }
        let runs_into_game =
            comment.lines().skip(1).any(|line| headers::names_a_game(Cursor::new(line)));
        if !after.starts_with('}') || comment.contains("\n\n") || runs_into_game {
            return None;
        }
        self.jump_to(self.text.len() - after.len() + 1);
        Some(Addition::Token(Value::Comment { is_numbered_turn: false }))
    }

    /// `!`, `?` and dots that stand apart from their move.
    fn take_annotation(&mut self) -> Option<Addition> {
        let marks = self.cursor.take_while(|letter| annotates(letter) || letter == '…');
        if marks.is_empty() { None } else { Some(Addition::Nothing) }
    }

    /// A mail's `>`, or a whole line that is a code fence or a rule such as `---` or `* * *`.
    fn take_quoting_or_fence(&mut self) -> Option<Addition> {
        if !self.is_first {
            return None;
        }
        if !self.cursor.take_while(|letter| letter == '>' || letter.is_whitespace()).is_empty() {
            return Some(Addition::Nothing);
        }
        let rest = self.cursor.rest.trim_end();
        // The ticks of a fence have been passed already, as separators.
        let follows_fence = self.text[self.start..self.offset()].trim_end().ends_with("```");
        let language = if follows_fence { Some(rest) } else { rest.strip_prefix("~~~") };
        let is_fence =
            language.is_some_and(|name| name.chars().all(|letter| letter.is_ascii_lowercase()));
        let is_ruling = |letter| {
            separates(letter)
                || matches!(crate::text::fold(letter), '-' | '=' | '*' | '_' | '~' | ':')
        };
        let is_rule = rest.chars().all(is_ruling)
            && rest.chars().filter(|&letter| !separates(letter)).count() >= 3;
        if !is_fence && !is_rule {
            return None;
        }
        self.cursor.take_while(|_| true);
        // The rule under a table's column names does not part paragraphs.
        let is_in_table = rest.contains('|');
        Some(if is_in_table {
            Addition::Token(Value::Comment { is_numbered_turn: false })
        } else {
            Addition::Nothing
        })
    }

    /// A whole line such as `Turn,White,Black`.
    fn take_column_names(&mut self) -> Option<Addition> {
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
        Some(Addition::Token(Value::Comment { is_numbered_turn: false }))
    }

    /// A PGN tag that is none of ours, such as `[WhiteElo "1500"]`.
    fn take_other_tag(&mut self) -> Option<Addition> {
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
        Some(Addition::Token(Value::OtherTag))
    }
}
