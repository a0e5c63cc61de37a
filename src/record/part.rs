//! One game's part of a file of JSON or of Ludii's.

use crate::GameName;

#[derive(Clone, Copy)]
pub(super) struct Part<'a> {
    pub text: &'a str,
    pub first_line: usize,
    pub fallback: Option<GameName>,
}

impl<'a> Part<'a> {
    /// Each line, after its number in the file.
    pub fn lines(self) -> impl Iterator<Item = (usize, &'a str)> {
        (self.first_line..).zip(self.text.lines())
    }

    /// Where a slice of the text begins in it.
    pub fn offset_of(self, slice: &str) -> usize {
        slice.as_ptr().addr() - self.text.as_ptr().addr()
    }
}
