//! A place in a line, whose characters are matched as a person meant them.

use crate::{Cell, text};

/// What is left of a line.
#[derive(Clone, Copy)]
pub struct Cursor<'a>(pub &'a str);

/// What stands between words. Spreadsheets add the quotes.
pub fn separates(letter: char) -> bool {
    letter.is_whitespace() || matches!(text::fold(letter), ',' | ';' | '、' | '"')
}

impl<'a> Cursor<'a> {
    pub fn peek(self) -> Option<char> {
        self.0.chars().next().map(text::fold)
    }

    /// What has been taken since `earlier`.
    pub fn since(self, earlier: Self) -> &'a str {
        &earlier.0[..earlier.0.len() - self.0.len()]
    }

    /// Moves on only if `take` succeeds.
    pub fn attempt<T>(&mut self, take: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        take(&mut ahead).inspect(|_| *self = ahead)
    }

    pub fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let earlier = *self;
        self.0 = self.0.trim_start_matches(|letter| wanted(text::fold(letter)));
        self.since(earlier)
    }

    pub fn skip_spaces(&mut self) {
        self.0 = self.0.trim_start();
    }

    /// Takes `pattern`, in which a space stands for any white space, or none.
    pub fn take(&mut self, pattern: &str) -> Option<()> {
        self.attempt(|ahead| {
            for wanted in pattern.chars() {
                match wanted {
                    ' ' => ahead.skip_spaces(),
                    _ => ahead.0 = ahead.0.strip_prefix(|letter| text::fold(letter) == wanted)?,
                }
            }
            Some(())
        })
    }

    /// Takes the first entry of `table` that stands here as a whole word.
    pub fn take_listed<T: Copy>(&mut self, table: &[(&str, T)]) -> Option<T> {
        table.iter().find_map(|&(pattern, meaning)| {
            self.attempt(|ahead| {
                ahead.take(pattern)?;
                (!ahead.peek().is_some_and(char::is_alphanumeric)).then_some(meaning)
            })
        })
    }

    pub fn take_word(&mut self) -> &'a str {
        self.take_while(|letter| !separates(letter) && letter != '#')
    }

    pub fn at_end_of_word(self) -> bool {
        self.peek().is_none_or(|letter| separates(letter) || letter == '#')
    }

    pub fn take_cell(&mut self) -> Option<Cell> {
        self.attempt(|ahead| {
            let earlier = *ahead;
            ahead.0 = ahead.0.strip_prefix(|letter| text::fold(letter).is_ascii_lowercase())?;
            ahead.take_while(|letter| letter.is_ascii_digit());
            ahead.since(earlier).parse().ok()
        })
    }
}
