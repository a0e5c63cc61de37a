//! What the reader says of a record that is not plain.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};

use super::{Problem, RecordError, error::Span};

/// The first warning of each kind, and how many there were. So they take no more room for a long file.
#[derive(Default)]
pub(super) struct Warnings(Vec<Kind>);

struct Kind {
    advice: &'static str,
    first: RecordError,
    count: usize,
}

impl Warnings {
    pub fn add(&mut self, at: Span<'_>, advice: &'static str) {
        match self.0.iter_mut().find(|kind| kind.advice == advice) {
            Some(kind) => kind.count += 1,
            None => {
                let first = at.blame(Problem::Unreadable(advice.into()));
                self.0.push(Kind { advice, first, count: 1 });
            }
        }
    }

    /// Gives these their game's number, if it has one, and adds them to those of the whole file.
    pub fn file_under(&mut self, game: Option<usize>, file: &mut Self) {
        self.0.sort_by_key(|kind| kind.first.line);
        for Kind { advice, first, count } in &mut self.0 {
            first.game = game;
            match file.0.iter_mut().find(|kind| kind.advice == *advice) {
                Some(kind) => kind.count += *count,
                None => file.0.push(Kind { advice, first: first.clone(), count: *count }),
            }
        }
    }

    pub fn messages(&self) -> Vec<String> {
        let message = |Kind { first, count, .. }: &Kind| match count {
            1 => first.to_string(),
            _ => format!("{first} ({count} times in all)"),
        };
        self.0.iter().map(message).collect()
    }
}
