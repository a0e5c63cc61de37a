//! Which game a record is: the one that fits all that it says, and what the caller says.

use alloc::{format, vec::Vec};

use super::{Problem, text::Words};
use crate::{GameName, annuvin::Reading, dualhex::Size};

/// What the caller says of a file.
#[derive(Clone, Debug, Default)]
pub(super) struct Settings {
    /// The games that it holds. It is empty if the caller does not say.
    pub games: Vec<GameName>,
    /// Whether a record that names another game is refused.
    pub is_binding: bool,
    pub words: Words,
}

pub(super) fn every_game() -> Vec<GameName> {
    let readings = Reading::ALL.iter().copied().map(GameName::Annuvin);
    Size::all().map(GameName::DualHex).chain(readings).collect()
}

impl Settings {
    /// The one game among those `fitting` a record. `is_named` says whether the record names any.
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
