//! Decides which game a record is. The game must fit everything that the record and the caller say.

use alloc::{format, string::String, vec, vec::Vec};

use super::error::Problem;
use crate::{
    AnyPosition, GameName, ParseError, Player, annuvin::Reading, dualhex::Size, text::split_name,
};

/// What the caller says about a file.
#[derive(Clone, Debug, Default)]
pub(super) struct Settings {
    /// The games that the file holds. This is empty if the caller does not say.
    pub games: Vec<GameName>,
    /// Whether a record that names another game is refused.
    pub is_binding: bool,
    pub words: Words,
}

/// What each word in a list of moves stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Words {
    #[default]
    Moves,
    /// In Annuvin, each word is a whole turn.
    WholeTurns,
    /// The words are moves that all belong to this player's turn.
    TurnOf(Option<Player>),
}

pub(super) fn every_game() -> Vec<GameName> {
    let readings = Reading::ALL.iter().copied().map(GameName::Annuvin);
    Size::all().map(GameName::DualHex).chain(readings).collect()
}

/// The games that a name in a record may mean. There `dualhex` alone has no default size.
pub(super) fn games_named(name: &str) -> Result<Vec<GameName>, ParseError> {
    match name.parse()? {
        GameName::DualHex(_) if !name.contains(char::is_numeric) => {
            Ok(Size::all().map(GameName::DualHex).collect())
        }
        game => Ok(vec![game]),
    }
}

/// A position as a record gives it. Its size may have to come from elsewhere.
pub(super) struct GivenPosition {
    /// The games that its name may mean.
    pub games: Vec<GameName>,
    fields: String,
}

impl GivenPosition {
    pub fn new(line: &str) -> Result<Self, Problem> {
        let (name, fields) = split_name(line);
        let games = games_named(name).map_err(invalid_position)?;
        Ok(Self { games, fields: fields.into() })
    }

    pub fn in_game(&self, game: GameName) -> Result<AnyPosition, Problem> {
        format!("{game} {}", self.fields).parse().map_err(invalid_position)
    }
}

fn invalid_position(error: impl core::fmt::Display) -> Problem {
    Problem::Unreadable(format!("not a valid position: {error}"))
}

impl Settings {
    /// Chooses one of the games that fit a record. `is_named` says whether the record names a game at all.
    pub fn choose(&self, fitting: &[GameName], is_named: bool) -> Result<GameName, Problem> {
        let mut games = fitting.to_vec();
        games.retain(|game| self.games.contains(game));
        if games.is_empty() && is_named && !self.is_binding {
            games = fitting.to_vec();
        }
        let reason = match (&games[..], fitting) {
            (&[game], _) => return Ok(game),
            ([], _) if self.games.is_empty() => {
                "no game is named; begin with a line such as `game: dualhex 9`".into()
            }
            ([], [game]) => format!("this is a game of {game}, which was not asked for"),
            ([], _) => "this is not the game that was asked for".into(),
            _ => "no size is given; name the game as in `game: dualhex 9`".into(),
        };
        Err(Problem::Naming(reason))
    }
}
