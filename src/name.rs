//! The names of the games.

use core::{fmt, str::FromStr};

use crate::{ParseError, grid::rhombus::Size, text};

/// Which account of Annuvin is played: a [reading](crate#glossary). It prints and parses as the name
/// of that game: `annuvin` or `annuvin-ludii`.
///
/// ```
/// use hexrules::{Game, Player, annuvin::{Position, Reading, Setup}};
///
/// // A leg may bend in the published reading, and must be straight in Ludii's.
/// let white = "a1".parse()?;
/// let black = "f6,g7".parse()?;
/// let start = |reading| Position::try_from(Setup::new(reading, white, black, Player::White));
/// let bent = "a1-c2".parse()?;
/// assert!(start(Reading::Published)?.is_legal(bent));
/// assert!(!start(Reading::Ludii)?.is_legal(bent));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Default)]
#[non_exhaustive]
pub enum Reading {
    /// `annuvin`: the published text. It has no draws, and a game may never end.
    #[default]
    Published,
    /// `annuvin-ludii`: what the game's program for Ludii, a general game system, does. That
    /// includes its stale budget.
    Ludii,
}

impl Reading {
    /// Every reading.
    pub const ALL: &[Self] = &[Self::Published, Self::Ludii];

    const fn name(self) -> &'static str {
        match self {
            Self::Published => "annuvin",
            Self::Ludii => "annuvin-ludii",
        }
    }
}

text::by_name!(Reading, "annuvin or annuvin-ludii");

/// One of the games. It prints as `dualhex 9`, `annuvin` or `annuvin-ludii`.
///
/// ```
/// use hexrules::{Game, GameName};
///
/// // Start whichever game a user names.
/// let game: GameName = "DualHex 7".parse()?;
/// assert_eq!(game.to_string(), "dualhex 7");
/// assert_eq!(game.start().legal_moves().len(), 2 * 49);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum GameName {
    /// DualHex at this size.
    DualHex(Size),
    /// Annuvin in this reading.
    Annuvin(Reading),
}

impl fmt::Display for GameName {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::DualHex(size) => text::pad(out, |out| write!(out, "dualhex {size}")),
            Self::Annuvin(reading) => reading.fmt(out),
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
            (false, _) => line.parse().map(Self::Annuvin).or(Err(unknown)),
        }
    }
}
