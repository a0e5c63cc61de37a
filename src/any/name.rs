//! The names of the games.

use core::{fmt, str::FromStr};

use crate::{
    AnyPosition, ParseError,
    annuvin::{self, Reading},
    dualhex::{self, Size},
    text,
};

/// One of the games. It prints as `dualhex 9`, `annuvin` or `annuvin-ludii`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum GameName {
    /// DualHex at this size.
    DualHex(Size),
    /// Annuvin in this reading.
    Annuvin(Reading),
}

impl GameName {
    /// The position before the first move.
    pub fn start(self) -> AnyPosition {
        match self {
            Self::DualHex(size) => dualhex::Position::new(size).into(),
            Self::Annuvin(reading) => annuvin::Position::new(reading).into(),
        }
    }
}

impl fmt::Display for GameName {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::DualHex(size) => write!(out, "dualhex {size}"),
            Self::Annuvin(reading) => out.write_str(reading.name()),
        }
    }
}

impl FromStr for GameName {
    type Err = ParseError;

    fn from_str(line: &str) -> Result<Self, ParseError> {
        let unknown = ParseError("dualhex (with an optional size), annuvin or annuvin-ludii");
        let line = line.trim();
        let (name, size) = line.split_at(line.find(char::is_numeric).unwrap_or(line.len()));
        match (text::spells(name.trim_end(), "dualhex"), size) {
            (true, "") => Ok(Self::DualHex(Size::default())),
            (true, _) => size.parse().map(Self::DualHex),
            (false, _) => {
                text::choose(line, Reading::ALL, Reading::name).map(Self::Annuvin).ok_or(unknown)
            }
        }
    }
}
