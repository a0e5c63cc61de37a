//! A file of games: which form it has, and where each game ends.

use alloc::{
    string::{String, ToString},
    vec::Vec,
};
use core::{fmt, mem};

use super::{Record, RecordError, decode, ludii, typed};
use crate::GameName;

/// The games of a file, each refereed when it is reached. [`Record::read_all`] makes one.
pub struct Games {
    text: String,
    form: Form,
    fallback: Option<GameName>,
    /// Where the next game begins: its offset in `text`, and its line.
    offset: usize,
    line: usize,
    count: usize,
    warnings: Vec<RecordError>,
}

#[derive(Clone, Copy)]
enum Form {
    Typed,
    Ludii,
    Json,
}

/// One game's part of a file.
#[derive(Clone, Copy)]
pub(super) struct Part<'a> {
    pub text: &'a str,
    pub first_line: usize,
    pub fallback: Option<GameName>,
}

impl<'a> Part<'a> {
    pub fn lines(self) -> impl Iterator<Item = (usize, &'a str)> {
        (self.first_line..).zip(self.text.lines())
    }
}

/// Each line, with its offset.
pub(super) fn offsets(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.lines().map(move |line| (line.as_ptr().addr() - text.as_ptr().addr(), line))
}

impl Games {
    pub(super) fn new(bytes: &[u8], fallback: Option<GameName>) -> Result<Self, RecordError> {
        let exact = decode::characters(bytes)?;
        let is_json = looks_like_json(&exact);
        let text = decode::tidy(&exact, is_json);
        let form = match is_json {
            true => Form::Json,
            false if ludii::is_trial(&text) && !typed::names_a_game(&text) => Form::Ludii,
            false => Form::Typed,
        };
        Ok(Self { text, form, fallback, offset: 0, line: 1, count: 0, warnings: Vec::new() })
    }

    /// Takes the warnings about the game that was read last: lines that were passed over, but look
    /// as if they were meant to count, such as turns numbered `#1`.
    pub fn take_warnings(&mut self) -> Vec<String> {
        mem::take(&mut self.warnings).iter().map(ToString::to_string).collect()
    }

    /// Whether the file has more than one game. It is known once the first has been read.
    pub(super) fn is_one_of_several(&self) -> bool {
        self.count > 1 || self.offset < self.text.len()
    }
}

/// Whether the text begins as an object or a list of them does, even with the wrong quotes.
fn looks_like_json(text: &str) -> bool {
    let start: String = text.chars().filter(|letter| !letter.is_whitespace()).take(32).collect();
    let start = decode::tidy(&start, false);
    let inside = start.strip_prefix('[').unwrap_or(&start).strip_prefix('{');
    inside.is_some_and(|inside| inside.starts_with(['"', '}', '“', '”', '„', '\'', '‘', '’']))
        && !typed::names_a_game(text)
}

impl Iterator for Games {
    type Item = Result<Record, RecordError>;

    fn next(&mut self) -> Option<Self::Item> {
        // Even an empty file has one game, whose fault is that it is not there.
        let rest =
            Some(&self.text[self.offset..]).filter(|rest| self.count == 0 || !rest.is_empty())?;
        let rest = Part { text: rest, first_line: self.line, fallback: self.fallback };
        self.warnings.clear();
        let (length, mut game) = match self.form {
            Form::Typed => typed::read_first(rest, &mut self.warnings),
            Form::Ludii => ludii::read_first(rest),
            #[cfg(feature = "json")]
            Form::Json => super::json::read_first(rest, self.text.trim_start().starts_with('[')),
            #[cfg(not(feature = "json"))]
            Form::Json => {
                let unable = super::Problem::unreadable("JSON records need the feature `json`");
                (rest.text.len(), Err(unable.into()))
            }
        };
        self.line += rest.text[..length].matches('\n').count();
        self.offset += length;
        self.count += 1;
        let number = self.is_one_of_several().then_some(self.count);
        self.warnings.iter_mut().chain(game.as_mut().err()).for_each(|fault| fault.game = number);
        Some(game)
    }
}

impl fmt::Debug for Games {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Games").field("line", &self.line).finish_non_exhaustive()
    }
}
