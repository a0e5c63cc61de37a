//! Records of games, read from what people really write. Needs the feature `alloc`.
//!
//! The [notation](crate::spec::notation#records) describes the forms.
//!
//! ```
//! use hexrules::{Game, record::Record};
//!
//! let record: Record = "Club night\ngame: annuvin\n1. G5–F4, c1-d2 2) f4-e3 d2:e3".parse()?;
//! assert_eq!(record.moves_text(), "g5-f4 c1-d2 f4-e3 d2xe3");
//! assert_eq!(record.position().outcome(), None);
//! # Ok::<(), hexrules::record::RecordError>(())
//! ```

mod decode;
mod error;
#[cfg(feature = "serde")]
mod stored;
mod typed;

use alloc::{
    string::{String, ToString},
    vec::Vec,
};
use core::{fmt, iter, str::FromStr};

use crate::{AnyMove, AnyPosition, Game, GameName, IllegalMove, Outcome, text};
pub use decode::{SIZE_LIMIT, decode};
use error::Problem;
pub use error::RecordError;

/// A game from its start: always a legal sequence of moves, finished or not.
///
/// It prints as a text record. With the feature `serde` it is stored as a JSON record is.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Record {
    moves: Vec<AnyMove>,
    position: AnyPosition,
}

impl Record {
    /// A game with no moves yet.
    pub fn new(game: GameName) -> Self {
        Self { moves: Vec::new(), position: game.start() }
    }

    /// Reads and referees a text record or, with the feature `json`, a JSON one. `fallback` is the
    /// game to play if the record names none.
    pub fn read(bytes: &[u8], fallback: Option<GameName>) -> Result<Self, RecordError> {
        let text = decode(bytes)?;
        let inside_braces = text.trim_start().strip_prefix('{').map(str::trim_start);
        if !inside_braces.is_some_and(|inside| inside.starts_with(['"', '}'])) {
            return typed::read(&text, fallback);
        }
        #[cfg(feature = "json")]
        return stored::read_json(&text, fallback);
        #[cfg(not(feature = "json"))]
        Err(Problem::Unreadable("JSON records need the feature `json`".into()).into())
    }

    /// Referees a list of moves, as forgivingly as in a text record.
    pub fn from_moves(game: GameName, moves: &str) -> Result<Self, RecordError> {
        let mut record = Self::new(game);
        typed::words(moves).try_for_each(|word| record.play_word(word))?;
        Ok(record)
    }

    /// Which game this is.
    pub fn game(&self) -> GameName {
        self.position.game()
    }

    /// The moves.
    pub fn moves(&self) -> &[AnyMove] {
        &self.moves
    }

    /// The moves in canonical notation, separated by spaces.
    pub fn moves_text(&self) -> String {
        text::Shown(|out| text::join(out, &self.moves, " ")).to_string()
    }

    /// The position after the last move.
    pub fn position(&self) -> &AnyPosition {
        &self.position
    }

    /// The position before each move, then the position after the last.
    pub fn positions(&self) -> impl Iterator<Item = AnyPosition> {
        let mut moves = self.moves.iter();
        iter::successors(Some(self.game().start()), move |before| before.play(*moves.next()?).ok())
    }

    /// Adds a move. An illegal one changes nothing.
    pub fn push(&mut self, mv: AnyMove) -> Result<(), IllegalMove<AnyMove>> {
        self.position.play_in_place(mv)?;
        self.moves.push(mv);
        Ok(())
    }

    /// The game as it stood after its first `length` moves, or all of it if there are fewer.
    pub fn prefix(&self, length: usize) -> Self {
        let moves = &self.moves[..length.min(self.moves.len())];
        let position = self.positions().nth(moves.len()).unwrap_or(self.position);
        Self { moves: moves.to_vec(), position }
    }

    /// Checks a stated result, such as `white` or `none`.
    fn check_result(&self, stated: &str) -> Result<(), Problem> {
        let stated = read_result(stated)?;
        let actual = self.position.outcome();
        if stated == actual { Ok(()) } else { Err(Problem::WrongResult { stated, actual }) }
    }
}

fn read_result(word: &str) -> Result<Option<Outcome>, Problem> {
    if text::spells(word, "none") {
        return Ok(None);
    }
    let unknown = |_| Problem::Unreadable("expected a result: white, black, draw or none".into());
    word.parse().map(Some).map_err(unknown)
}

/// A player or an outcome as the protocol and records write it, with `none` for its absence.
pub(crate) fn or_none(value: Option<impl fmt::Display>) -> String {
    value.map_or_else(|| "none".into(), |value| value.to_string())
}

impl fmt::Display for Record {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "game: {}", self.game())?;
        let (mut turn, mut last_mover) = (0, None);
        for (before, mv) in self.positions().zip(&self.moves) {
            if before.mover() != last_mover {
                (turn, last_mover) = (turn + 1, before.mover());
                write!(out, "\n{turn}.")?;
            }
            write!(out, " {mv}")?;
        }
        writeln!(out, "\nresult: {}", or_none(self.position.outcome()))
    }
}

/// One line that [`Record::read`] reads, so that a failed test can be pasted into a file.
impl fmt::Debug for Record {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "game: {} {}", self.game(), self.moves_text())
    }
}

impl FromStr for Record {
    type Err = RecordError;

    fn from_str(text: &str) -> Result<Self, RecordError> {
        Self::read(text.as_bytes(), None)
    }
}
