//! Records of games, read from what people really write. Needs the feature `alloc`.
//!
//! A [`Record`] is one game: where it started, its moves, its tags, and how it ended.
//! [`Record::read`] referees a file of one game, and [`Record::read_all`] a file of any number. The
//! [notation](crate::spec::notation#records) describes the forms: text, JSON and Ludii's.
//!
//! ```
//! use hexrules::{Game, Outcome, Player, record::{Ending, Record, Tag}};
//!
//! let typed = "game: annuvin\nWhite: Ann\n1. G5–F4, c1-d2 2) f4 - e3 d2:e3\nWhite resigns";
//! let record: Record = typed.parse()?;
//! assert_eq!(record.moves_text(), "g5-f4 c1-d2 f4-e3 d2xe3");
//! assert_eq!(record.tag(Tag::White), Some("Ann"));
//! assert_eq!(record.position().outcome(), None); // The rules would go on.
//! assert_eq!(record.result(), Some(Outcome::Win(Player::Black)));
//! assert_eq!(record.ending(), Some(Ending::Resignation));
//! # Ok::<(), hexrules::record::RecordError>(())
//! ```

mod decode;
mod error;
mod games;
#[cfg(feature = "json")]
mod json;
mod ludii;
#[cfg(feature = "serde")]
mod stored;
mod tags;
mod typed;

use alloc::{
    boxed::Box,
    collections::BTreeMap,
    string::{String, ToString},
    vec::Vec,
};
use core::{fmt, iter, str::FromStr};

use crate::{
    AnyMove, AnyPosition, Game, GameName, IllegalMove, Outcome, Rule, shown::or_none, text,
};
pub use decode::{SIZE_LIMIT, decode};
use error::Problem;
pub use error::RecordError;
pub use games::Games;
pub use tags::{Ending, Tag};

/// One game: always a legal sequence of moves, finished or not.
///
/// It prints as a text record. With the feature `serde` it is stored as a JSON record is.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Record {
    /// Where the game began, unless that is the usual start.
    set_up: Option<Box<AnyPosition>>,
    moves: Vec<AnyMove>,
    position: AnyPosition,
    tags: BTreeMap<Tag, String>,
    stopped: Option<(Ending, Outcome)>,
}

impl Record {
    /// A game with no moves yet.
    pub fn new(game: GameName) -> Self {
        Self::from_position(game.start())
    }

    /// A game that starts from `position`, with no moves yet.
    pub fn from_position(position: AnyPosition) -> Self {
        let set_up = (position != position.game().start()).then(|| Box::new(position));
        Self { set_up, moves: Vec::new(), position, tags: BTreeMap::new(), stopped: None }
    }

    /// Reads and referees a file of one game: text, Ludii's or, with the feature `json`, JSON.
    /// `fallback` is the game to play if the file names none.
    ///
    /// # Errors
    ///
    /// If the file cannot be understood, holds several games, or holds an illegal move or a wrong
    /// result. [`RecordError::breaks_rules`] tells the last two from the others.
    pub fn read(bytes: &[u8], fallback: Option<GameName>) -> Result<Self, RecordError> {
        let mut games = Self::read_all(bytes, fallback)?;
        let first = games.next().unwrap_or(Err(Problem::NoGame.into()))?;
        if games.is_one_of_several() { Err(Problem::Several.into()) } else { Ok(first) }
    }

    /// Reads a file of any number of games, and referees each as the iterator reaches it. A fault in
    /// one does not stop the rest.
    ///
    /// ```
    /// use hexrules::record::Record;
    ///
    /// let file = b"game: dualhex 3\nWD@a1\n\ngame: annuvin\ng5-f4";
    /// let games: Vec<_> = Record::read_all(file, None)?.collect();
    /// assert!(games[0].as_ref().unwrap_err().to_string().starts_with("game 1, line 2"));
    /// assert_eq!(games[1].as_ref().unwrap().moves().len(), 1);
    /// # Ok::<(), hexrules::record::RecordError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the file is larger than [`SIZE_LIMIT`].
    pub fn read_all(bytes: &[u8], fallback: Option<GameName>) -> Result<Games, RecordError> {
        Games::new(bytes, fallback)
    }

    /// Referees a list of moves from the start, as forgivingly as in a text record.
    ///
    /// # Errors
    ///
    /// At the first word that is not a legal move.
    pub fn from_moves(game: GameName, moves: &str) -> Result<Self, RecordError> {
        let mut record = Self::new(game);
        record.push_text(moves)?;
        Ok(record)
    }

    /// Which game this is.
    pub fn game(&self) -> GameName {
        self.position.game()
    }

    /// The position before the first move.
    pub fn start(&self) -> AnyPosition {
        self.set_up.as_deref().copied().unwrap_or_else(|| self.game().start())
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
        iter::successors(Some(self.start()), move |before| before.play(*moves.next()?).ok())
    }

    /// How the game came out: by the rules, or by its [`ending`](Self::ending). `None` if it is
    /// unfinished.
    pub fn result(&self) -> Option<Outcome> {
        self.stopped.map(|(_, result)| result).or(self.position.outcome())
    }

    /// Why the game stopped, if the rules would have gone on.
    pub fn ending(&self) -> Option<Ending> {
        self.stopped.map(|(ending, _)| ending)
    }

    /// The text of one tag.
    pub fn tag(&self, tag: Tag) -> Option<&str> {
        self.tags.get(&tag).map(String::as_str)
    }

    /// The tags that the record has, in order.
    pub fn tags(&self) -> impl Iterator<Item = (Tag, &str)> {
        self.tags.iter().map(|(&tag, text)| (tag, text.as_str()))
    }

    /// Sets a tag to any text, which every form of the record keeps exactly. Empty text removes it.
    pub fn set_tag(&mut self, tag: Tag, text: &str) {
        match text {
            "" => self.tags.remove(&tag),
            _ => self.tags.insert(tag, text.into()),
        };
    }

    /// Adds a move.
    ///
    /// # Errors
    ///
    /// If it is illegal, or the game has an [`ending`](Self::ending). The record is then unchanged.
    pub fn push(&mut self, mv: AnyMove) -> Result<(), IllegalMove<AnyMove>> {
        if self.stopped.is_some() {
            return Err(IllegalMove {
                refused: mv,
                rule: Rule::GameOver,
                reason: "play was stopped",
            });
        }
        self.position.play_in_place(mv)?;
        self.moves.push(mv);
        Ok(())
    }

    /// Adds a list of moves, as forgivingly as in a text record.
    ///
    /// # Errors
    ///
    /// At the first word that is not a legal move. The moves before it stay.
    pub fn push_text(&mut self, moves: &str) -> Result<(), RecordError> {
        typed::play(self, moves)
    }

    /// Stops a game that the rules would let go on.
    ///
    /// # Errors
    ///
    /// If the rules have ended the game already, or if a resignation is to be a draw.
    pub fn end(&mut self, ending: Ending, result: Outcome) -> Result<(), RecordError> {
        Ok(self.conclude(Some(ending), Some(result))?)
    }

    /// The game as it stood after its first `length` moves, or all of it if there are no more.
    pub fn prefix(&self, length: usize) -> Self {
        let Some(position) = self.positions().take(self.moves.len()).nth(length) else {
            return self.clone();
        };
        let (set_up, tags) = (self.set_up.clone(), self.tags.clone());
        Self { set_up, moves: self.moves[..length].to_vec(), position, tags, stopped: None }
    }

    /// Goes back to the first `length` moves in constant time, given the position after them.
    #[cfg(feature = "testing")]
    pub(crate) fn rewind(&mut self, length: usize, position: AnyPosition) {
        self.moves.truncate(length);
        self.position = position;
        self.stopped = None;
    }

    /// Takes a stated ending and result. With no ending, the result must be the rules' own.
    fn conclude(&mut self, ending: Option<Ending>, stated: Option<Outcome>) -> Result<(), Problem> {
        match (ending, stated, self.position.outcome()) {
            (None, _, actual) if stated == actual => {}
            (None, _, actual) => return Err(Problem::WrongResult { stated, actual }),
            (Some(ending), _, Some(actual)) => return Err(Problem::AlreadyOver { ending, actual }),
            (Some(_), None, None) => return Err(Problem::NoResult),
            (Some(Ending::Resignation), Some(Outcome::Draw), None) => {
                return Err(Problem::DrawnResignation);
            }
            (Some(ending), Some(result), None) => self.stopped = Some((ending, result)),
        }
        Ok(())
    }

    /// Whether format version 1 holds all of it.
    fn is_plain(&self) -> bool {
        self.set_up.is_none() && self.tags.is_empty() && self.stopped.is_none()
    }
}

impl fmt::Display for Record {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "game: {}", self.game())?;
        if let Some(start) = &self.set_up {
            write!(out, "\nposition: {start}")?;
        }
        for (tag, text) in self.tags() {
            write!(out, "\n{}", typed::tag_line(tag, text))?;
        }
        let (mut turn, mut last_mover) = (0, None);
        for (before, mv) in self.positions().zip(&self.moves) {
            if before.mover() != last_mover {
                (turn, last_mover) = (turn + 1, before.mover());
                write!(out, "\n{turn}.")?;
            }
            write!(out, " {mv}")?;
        }
        if let Some(ending) = self.ending() {
            write!(out, "\nending: {ending}")?;
        }
        writeln!(out, "\nresult: {}", or_none(self.result()))
    }
}

/// Text that [`Record::read`] reads, so that a failed test can be pasted into a file. It is one line,
/// unless the record has a position, tags or an ending.
impl fmt::Debug for Record {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.is_plain() {
            true => write!(out, "game: {} {}", self.game(), self.moves_text()),
            false => write!(out, "{self}"),
        }
    }
}

impl FromStr for Record {
    type Err = RecordError;

    fn from_str(text: &str) -> Result<Self, RecordError> {
        Self::read(text.as_bytes(), None)
    }
}
