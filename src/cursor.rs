//! A place in some text, whose characters are matched as a person meant them.

// Records use more of this than the core's own notations do.
#![cfg_attr(not(feature = "alloc"), allow(dead_code))]

use crate::{Cell, text::fold};

/// The text that has not been taken yet.
#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a> {
    pub rest: &'a str,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text }
    }

    /// The next character, [folded](fold).
    #[inline]
    pub fn peek(self) -> Option<char> {
        self.rest.chars().next().map(fold)
    }

    /// What has been taken since `earlier`.
    pub fn since(self, earlier: Self) -> &'a str {
        &earlier.rest[..earlier.rest.len() - self.rest.len()]
    }

    /// Moves on only if `take` succeeds.
    #[inline]
    pub fn attempt<T>(&mut self, take: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let taken = take(&mut ahead)?;
        *self = ahead;
        Some(taken)
    }

    /// Takes one character, and gives it folded.
    #[inline]
    pub fn take_if(&mut self, is_wanted: impl Fn(char) -> bool) -> Option<char> {
        let letter = self.peek().filter(|&letter| is_wanted(letter))?;
        let mut letters = self.rest.chars();
        letters.next();
        self.rest = letters.as_str();
        Some(letter)
    }

    #[inline]
    pub fn take_while(&mut self, is_wanted: impl Fn(char) -> bool) -> &'a str {
        let earlier = *self;
        while self.take_if(&is_wanted).is_some() {}
        self.since(earlier)
    }

    #[inline]
    pub fn skip_spaces(&mut self) {
        self.take_while(char::is_whitespace);
    }

    /// Takes `pattern`, if it stands here. A space in it stands for any white space, or none.
    #[inline]
    pub fn take(&mut self, pattern: &str) -> bool {
        let mut ahead = *self;
        for wanted in pattern.chars() {
            if wanted == ' ' {
                ahead.skip_spaces();
            } else if ahead.take_if(|letter| letter == wanted).is_none() {
                return false;
            }
        }
        *self = ahead;
        true
    }

    /// Takes the first entry of `table` that stands here as a whole word.
    pub fn take_listed<T: Copy>(&mut self, table: &[(&str, T)]) -> Option<T> {
        let first = self.peek()?;
        for &(pattern, meaning) in table {
            let mut ahead = *self;
            if begins(pattern, first) && ahead.take(pattern) && !ahead.is_in_word() {
                *self = ahead;
                return Some(meaning);
            }
        }
        None
    }

    /// Takes the first of `words` that stands here, after any spaces, as a whole word.
    pub fn take_word(&mut self, words: &[&'static str]) -> Option<&'static str> {
        self.skip_spaces();
        let first = self.peek()?;
        let mut likely = words.iter().filter(|word| begins(word, first));
        likely.find_map(|&word| self.take_listed(&[(word, word)]))
    }

    /// Whether a letter or a digit comes next.
    #[inline]
    fn is_in_word(self) -> bool {
        self.peek().is_some_and(char::is_alphanumeric)
    }

    /// Takes digits. A number too large to hold comes back as the largest.
    #[inline]
    pub fn take_number(&mut self) -> Option<u32> {
        let mut number = None;
        while let Some(digit) = self.take_if(|letter| letter.is_ascii_digit()) {
            let so_far: u32 = number.unwrap_or(0);
            number = Some(so_far.saturating_mul(10).saturating_add(digit as u32 - '0' as u32));
        }
        number
    }

    /// Takes one cell, such as `e5`.
    #[inline]
    pub fn take_cell(&mut self) -> Option<Cell> {
        self.attempt(|ahead| {
            let column = ahead.take_if(|letter| letter.is_ascii_lowercase())?;
            if ahead.peek() == Some('0') {
                return None;
            }
            let row = u8::try_from(ahead.take_number()?).ok()?;
            Cell::new(column as u8 - b'a', row - 1)
        })
    }
}

/// `str::starts_with` calls `memcmp`, which is several times slower for one character.
#[inline]
fn begins(pattern: &str, first: char) -> bool {
    let letter = pattern.chars().next();
    letter == Some(first)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_take_moves_nothing() {
        for text in ["a0", "a01", "a27", "a4294967297", "1a", "é1", ""] {
            let mut cursor = Cursor::new(text);
            assert_eq!(cursor.take_cell(), None);
            assert!(!cursor.take("a b"));
            assert_eq!(cursor.rest, text);
        }
    }

    #[test]
    fn characters_are_folded_and_words_are_whole() {
        let mut cursor = Cursor::new("Ｅ１０ Board  Size, sizes");
        assert_eq!(cursor.take_cell(), Cell::new(4, 9));
        assert!(cursor.take(" board size, "));
        assert_eq!(cursor.take_listed(&[("size", 1), ("sizes", 2)]), Some(2));
    }
}
