//! Why a record was refused.

use alloc::{boxed::Box, string::String};
use core::{error::Error, fmt};

use super::{Ending, SIZE_LIMIT};
use crate::{
    AnyMove, AnyPosition, IllegalMove, InvalidPosition, Outcome, ParseError, Rule,
    shown::{escape, or_none},
};

/// A record that cannot be read, or that breaks a rule.
///
/// It prints the game (in a file of several), the line, the word and the cause. Text from the file
/// is shortened, and its control characters are escaped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RecordError {
    pub(super) game: Option<usize>,
    pub(super) line: Option<usize>,
    word: String,
    problem: Problem,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Problem {
    TooLarge,
    NoGame,
    Several,
    NoResult,
    Syntax(ParseError),
    Position(InvalidPosition),
    Unreadable(String),
    Illegal(IllegalMove<AnyMove>, Box<AnyPosition>),
    /// A rule is broken by something that is no move, such as a setup.
    Breaks(Rule, &'static str),
    WrongResult {
        stated: Option<Outcome>,
        actual: Option<Outcome>,
    },
    AlreadyOver {
        ending: Ending,
        actual: Outcome,
    },
    DrawnResignation,
}

impl Problem {
    pub fn unreadable(reason: &str) -> Self {
        Self::Unreadable(escape(reason, 240))
    }

    pub fn at(self, line: usize, word: &str) -> RecordError {
        RecordError { game: None, line: Some(line), word: escape(word, 48), problem: self }
    }
}

/// Some text of a file, and the number of its line.
#[derive(Clone, Copy)]
pub(super) struct Span<'a> {
    pub text: &'a str,
    pub line: usize,
}

impl Span<'_> {
    pub fn blame(self, problem: Problem) -> RecordError {
        problem.at(self.line, self.text)
    }
}

impl From<Problem> for RecordError {
    fn from(problem: Problem) -> Self {
        Self { game: None, line: None, word: String::new(), problem }
    }
}

impl RecordError {
    /// For text that came from no file.
    pub(super) fn without_line(self) -> Self {
        Self { line: None, ..self }
    }

    /// Which game has the fault, counted from 1, if the file holds several.
    pub fn game_number(&self) -> Option<usize> {
        self.game
    }

    /// The line of the fault in its file, counted from 1, if it has one.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The rule that a move or a setup breaks, if that is the fault.
    pub fn rule(&self) -> Option<Rule> {
        match &self.problem {
            Problem::Illegal(illegal, _) => Some(illegal.rule()),
            Problem::Breaks(rule, _) => Some(*rule),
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
        use Problem::*;
        let wrong =
            matches!(self.problem, WrongResult { .. } | AlreadyOver { .. } | DrawnResignation);
        wrong || self.rule().is_some()
    }
}

impl fmt::Display for RecordError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(game) = self.game {
            write!(out, "game {game}{} ", if self.line.is_some() { ',' } else { ':' })?;
        }
        if let Some(line) = self.line {
            write!(out, "line {line}, at `{}`: ", self.word)?;
        } else if !self.word.is_empty() && !matches!(self.problem, Problem::Illegal(..)) {
            write!(out, "at `{}`: ", self.word)?;
        }
        match &self.problem {
            Problem::TooLarge => write!(out, "larger than the limit of {} MiB", SIZE_LIMIT >> 20),
            Problem::NoGame => out.write_str(
                "no game is named; text needs a line such as `game: dualhex 9`, and JSON begins with {",
            ),
            Problem::Several => out.write_str("it holds several games; `Record::read_all` reads them"),
            Problem::NoResult => out.write_str("an ending needs a result: white, black or draw"),
            Problem::Syntax(error) => error.fmt(out),
            Problem::Position(error) => write!(out, "not a valid position: {error}"),
            Problem::Unreadable(reason) => out.write_str(reason),
            Problem::Illegal(illegal, _) => illegal.fmt(out),
            Problem::Breaks(rule, reason) => write!(out, "this breaks the rule `{rule}`: {reason}"),
            Problem::WrongResult { stated, actual } => {
                let said = or_none(*stated);
                let given = or_none(*actual);
                write!(out, "wrong result: the record says {said}, but its moves give {given}")?;
                let hint = "; a game that was stopped early needs an ending, such as resignation";
                out.write_str(if actual.is_none() { hint } else { "" })
            }
            Problem::AlreadyOver { ending, actual } => {
                write!(out, "wrong result: the ending is {ending}, but the moves finish the game")?;
                write!(out, " and give {actual}")
            }
            Problem::DrawnResignation => out.write_str("wrong result: a resignation is no draw"),
        }
    }
}

impl Error for RecordError {}
