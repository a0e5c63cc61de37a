//! Why a record was refused.

use alloc::{boxed::Box, string::String};
use core::{error::Error, fmt};

use super::{SIZE_LIMIT, or_none};
use crate::{AnyMove, AnyPosition, IllegalMove, Outcome, ParseError, Rule};

/// A record that cannot be read, or that breaks a rule. It prints the line, the word and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RecordError {
    pub(super) line: Option<usize>,
    word: String,
    problem: Problem,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Problem {
    TooLarge,
    NoGame,
    Syntax(ParseError),
    Unreadable(String),
    Illegal(IllegalMove<AnyMove>, Box<AnyPosition>),
    WrongResult { stated: Option<Outcome>, actual: Option<Outcome> },
}

impl Problem {
    pub fn at(self, line: usize, word: &str) -> RecordError {
        const SHOWN: usize = 40;
        let mut shown: String = word.chars().take(SHOWN).flat_map(char::escape_debug).collect();
        if word.chars().nth(SHOWN).is_some() {
            shown.push('…');
        }
        RecordError { line: Some(line), word: shown, problem: self }
    }
}

impl From<Problem> for RecordError {
    fn from(problem: Problem) -> Self {
        Self { line: None, word: String::new(), problem }
    }
}

impl RecordError {
    /// The line of the fault, counted from 1, if it has one.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The rule that a move breaks, if that is the fault.
    pub fn rule(&self) -> Option<Rule> {
        match &self.problem {
            Problem::Illegal(illegal, _) => Some(illegal.rule()),
            _ => None,
        }
    }

    /// The position in which a move was refused, if that is the fault.
    pub fn position(&self) -> Option<&AnyPosition> {
        match &self.problem {
            Problem::Illegal(_, position) => Some(position),
            _ => None,
        }
    }

    /// Whether the record was understood, but holds an illegal move or a wrong result.
    pub fn breaks_rules(&self) -> bool {
        matches!(self.problem, Problem::Illegal(..) | Problem::WrongResult { .. })
    }
}

impl fmt::Display for RecordError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(out, "line {line}, at `{}`: ", self.word)?;
        }
        match &self.problem {
            Problem::TooLarge => write!(out, "larger than the limit of {} MiB", SIZE_LIMIT >> 20),
            Problem::NoGame => {
                write!(
                    out,
                    "no game is named; text needs a line such as `game: dualhex 9`, and JSON begins with {{"
                )
            }
            Problem::Syntax(error) => error.fmt(out),
            Problem::Unreadable(reason) => out.write_str(reason),
            Problem::Illegal(illegal, _) => illegal.fmt(out),
            Problem::WrongResult { stated, actual } => {
                let (stated, actual) = (or_none(*stated), or_none(*actual));
                write!(out, "wrong result: the record says {stated}, but its moves give {actual}")
            }
        }
    }
}

impl Error for RecordError {}
