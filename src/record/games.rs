//! A file of games: which form it has, and where each game ends.

use alloc::{string::String, vec::Vec};
use core::{fmt, mem};

use super::{
    Record, RecordError, decode, ludii,
    part::Part,
    typed::{self, Words},
    warnings::Warnings,
};
use crate::GameName;

/// The games of a file, each refereed when it is reached. [`Record::read_all`] makes one.
pub struct Games {
    text: String,
    form: Form,
    fallback: Option<GameName>,
    words: Words,
    /// In JSON and Ludii's files, where the next game begins: its offset in `text`, and its line.
    offset: usize,
    line: usize,
    count: usize,
    warnings: Warnings,
    warnings_of_file: Warnings,
}

enum Form {
    Typed(typed::Reader),
    Ludii,
    #[cfg_attr(not(feature = "json"), expect(dead_code))]
    Json {
        is_list: bool,
    },
}

impl Games {
    pub(super) fn new(bytes: &[u8], fallback: Option<GameName>) -> Result<Self, RecordError> {
        let exact = decode::characters(bytes)?;
        let is_json = looks_like_json(&exact);
        let text = decode::tidy(&exact, is_json);
        let form = if is_json {
            Form::Json { is_list: text.trim_start().starts_with('[') }
        } else if ludii::is_trial(&text) && !typed::names_a_game(&text) {
            Form::Ludii
        } else {
            Form::Typed(typed::Reader::new(fallback))
        };
        Ok(Self {
            text,
            form,
            fallback,
            words: Words::Moves,
            offset: 0,
            line: 1,
            count: 0,
            warnings: Warnings::default(),
            warnings_of_file: Warnings::default(),
        })
    }

    /// For `replay --turns`: each word of an Annuvin game is a whole turn. It is no part of the API.
    #[doc(hidden)]
    pub fn in_whole_turns(self) -> Self {
        Self { words: Words::WholeTurns, ..self }
    }

    /// For `replay --game dualhex`: nobody chose the size of the game to fall back on. It is no part of
    /// the API.
    #[doc(hidden)]
    pub fn with_size_assumed(mut self) -> Self {
        if let Form::Typed(reader) = &mut self.form {
            reader.given_game = None;
        }
        self
    }

    /// Takes the warnings about the game that was read last. Whatever in a text record is not
    /// [plain](crate::spec::notation#plain-records) draws one, which gives the line, how it was read, and
    /// the plain way to write it. Each kind comes once, with a count.
    pub fn take_warnings(&mut self) -> Vec<String> {
        mem::take(&mut self.warnings).messages()
    }

    /// For `replay`: the same, for all the games so far. It is no part of the API.
    #[doc(hidden)]
    pub fn warnings_of_file(&self) -> Vec<String> {
        self.warnings_of_file.messages()
    }

    /// Whether the file has more than one game. It is known once the first has been read.
    pub(super) fn is_one_of_several(&self) -> bool {
        self.count > 1 || self.has_more()
    }

    fn has_more(&self) -> bool {
        match &self.form {
            Form::Typed(reader) => reader.has_more(),
            _ => self.offset < self.text.len(),
        }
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
        if self.count > 0 && !self.has_more() {
            return None;
        }
        self.warnings = Warnings::default();
        let rest = Part {
            text: &self.text[self.offset..],
            first_line: self.line,
            fallback: self.fallback,
        };
        let (length, mut game) = match &mut self.form {
            Form::Typed(reader) => {
                (0, reader.next_game(&self.text, self.words, &mut self.warnings))
            }
            Form::Ludii => ludii::read_first(rest),
            #[cfg(feature = "json")]
            Form::Json { is_list } => super::json::read_first(rest, *is_list, self.words),
            #[cfg(not(feature = "json"))]
            Form::Json { .. } => {
                let unable = super::Problem::unreadable("JSON records need the feature `json`");
                (rest.text.len(), Err(unable.into()))
            }
        };
        self.line += rest.text[..length].matches('\n').count();
        self.offset += length;
        self.count += 1;
        let number = if self.is_one_of_several() { Some(self.count) } else { None };
        self.warnings.file_under(number, &mut self.warnings_of_file);
        if let Err(error) = &mut game {
            error.game = number;
        }
        Some(game)
    }
}

impl fmt::Debug for Games {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Games").field("read", &self.count).finish_non_exhaustive()
    }
}
