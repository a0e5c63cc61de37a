//! Why a record was refused.

use alloc::{
    boxed::Box,
    string::{String, ToString},
};
use core::{error::Error, fmt};

use crate::{AnyMove, AnyPosition, IllegalMove, ParseError, Rule, error::Objection, escape};

/// A record that cannot be read, or that breaks a rule.
///
/// It prints the game's number (in a file of several), the line, the faulty text and the cause. Text from the file is
/// shortened, and its control characters are escaped.
///
/// ```
/// use hexrules::{Game, Rule, record::Record};
///
/// let error = "game: dualhex 3\n1. WX@b2\n2. BD@b2".parse::<Record>().unwrap_err();
/// assert_eq!(error.to_string(), "line 3, at `BD@b2`: BD@b2 breaks the rule `stones`: that cell is taken");
/// assert_eq!(error.rule(), Some(Rule::Stones));
///
/// // Show the board on which the move was refused.
/// assert!(error.position().unwrap().diagram().to_string().contains("WX"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RecordError {
    pub(super) game: Option<usize>,
    pub(super) line: Option<usize>,
    word: String,
    problem: Problem,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Problem {
    Unreadable(String),
    /// The game is not named in full, or is not the one that was asked for.
    Naming(String),
    Illegal(IllegalMove<AnyMove>, Box<AnyPosition>),
    /// A rule is broken by something that is no move, such as a setup.
    Breaks(Objection),
    WrongResult(String),
}

impl From<&str> for Problem {
    fn from(reason: &str) -> Self {
        Self::Unreadable(reason.into())
    }
}

impl From<String> for Problem {
    fn from(reason: String) -> Self {
        Self::Unreadable(reason)
    }
}

impl From<ParseError> for Problem {
    fn from(error: ParseError) -> Self {
        Self::Unreadable(error.to_string())
    }
}

impl From<Problem> for RecordError {
    fn from(problem: Problem) -> Self {
        Self { game: None, line: None, word: String::new(), problem }
    }
}

/// Some text of a file, and the number of its first line.
#[derive(Clone, Copy, Default)]
pub(super) struct Span<'a> {
    pub text: &'a str,
    pub line: usize,
}

impl<'a> Span<'a> {
    pub fn error(self, problem: impl Into<Problem>) -> RecordError {
        let word = escape(self.text.trim(), 48);
        RecordError { game: None, line: Some(self.line), word, problem: problem.into() }
    }

    pub fn lines(self) -> impl Iterator<Item = Span<'a>> {
        self.text.lines().zip(self.line..).map(|(text, line)| Span { text, line })
    }

    /// Where a slice of the text begins in it.
    pub fn offset_of(self, slice: &str) -> usize {
        slice.as_ptr().addr() - self.text.as_ptr().addr()
    }

    /// The text that is left after `length` bytes.
    pub fn after(self, length: usize) -> Self {
        let (skipped, text) = self.text.split_at(length);
        Self { text, line: self.line + skipped.matches('\n').count() }
    }
}

impl RecordError {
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
            Problem::Breaks(objection) => Some(objection.rule),
            _ => None,
        }
    }

    /// The position in which a move was refused, if that is the fault.
    pub fn position(&self) -> Option<&AnyPosition> {
        if let Problem::Illegal(_, position) = &self.problem { Some(position) } else { None }
    }

    /// Whether the record was understood, but holds an illegal move or a wrong result.
    ///
    /// ```
    /// use hexrules::record::Record;
    ///
    /// let is_cheating = |text: &str| text.parse::<Record>().unwrap_err().breaks_rules();
    /// assert!(is_cheating("game: annuvin g5-a1"));
    /// assert!(!is_cheating("game: annuvin g5-")); // This is only a slip of the hand.
    /// ```
    pub fn breaks_rules(&self) -> bool {
        matches!(self.problem, Problem::WrongResult(_)) || self.rule().is_some()
    }

    /// Whether the fault is about which game is played. Either the record does not say, or it names another game than
    /// was asked for.
    pub fn is_about_game(&self) -> bool {
        matches!(self.problem, Problem::Naming(_))
    }
}

impl fmt::Display for RecordError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(game) = self.game {
            write!(out, "game {game}, ")?;
        }
        match (self.line, self.word.as_str()) {
            (Some(line), "") => write!(out, "line {line}: ")?,
            (Some(line), word) => write!(out, "line {line}, at `{word}`: ")?,
            (None, word) if word.is_empty() || self.position().is_some() => {}
            (None, word) => write!(out, "at `{word}`: ")?,
        }
        match &self.problem {
            Problem::Unreadable(reason) | Problem::Naming(reason) => out.write_str(reason),
            Problem::Illegal(illegal, _) => illegal.fmt(out),
            Problem::Breaks(Objection { rule, reason }) => {
                write!(out, "this breaks the rule `{rule}`: {reason}")
            }
            Problem::WrongResult(reason) => write!(out, "wrong result: {reason}"),
        }
    }
}

impl Error for RecordError {}
