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

mod error;
mod games;
#[cfg(feature = "json")]
mod json;
mod ludii;
mod naming;
#[cfg(feature = "serde")]
mod stored;
mod tags;
mod text;

use alloc::{
    boxed::Box,
    collections::BTreeMap,
    format,
    string::{String, ToString},
    vec::Vec,
};
use core::{fmt, iter, str::FromStr};

use crate::{
    AnyMove, AnyPosition, Game, GameName, IllegalMove, Outcome, Player, Rule, annuvin,
    error::Objection,
    shown::or_none,
    text::{Shown, join},
};
pub use error::RecordError;
use error::{Problem, Span};
pub use games::Games;
use naming::Settings;
pub use tags::{Ending, Tag};

/// The most bytes that a file of records may have: 64 MiB. Below it, time and memory grow linearly.
pub const SIZE_LIMIT: usize = 64 << 20;

/// One game: always a legal sequence of moves, finished or not.
///
/// It prints as a text record. With the feature `serde` it is stored as a JSON record is, with four fields or
/// eight as its version has. For a format that needs one shape, such as bitcode or csv, store its text.
///
/// The manual's `docs/library.md` shows a game server that needs no more than this.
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
        let set_up =
            if position == position.game().start() { None } else { Some(Box::new(position)) };
        Self { set_up, moves: Vec::new(), position, tags: BTreeMap::new(), stopped: None }
    }

    /// Reads and referees a file of one game: text, Ludii's or, with the feature `json`, JSON.
    /// It must be UTF-8. `fallback` is the game to play if the file names none, or leaves out its size.
    ///
    /// # Errors
    ///
    /// If the file cannot be understood, holds several games, or holds an illegal move or a wrong
    /// result. [`RecordError::breaks_rules`] tells the last two from the others.
    pub fn read(bytes: &[u8], fallback: Option<GameName>) -> Result<Self, RecordError> {
        let mut games = Self::read_all(bytes, fallback)?;
        let first = games.next().expect("every file has a game, or a fault")?;
        match games.next().transpose()? {
            Some(_) => {
                Err(Problem::from("it holds several games; `Record::read_all` reads them").into())
            }
            None => Ok(first),
        }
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
    /// If the file is larger than [`SIZE_LIMIT`], or is not UTF-8.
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
        Shown(|out| join(out, &self.moves, " ")).to_string()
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

    /// Who moves next; `None` once the game has a [result](Self::result), by the rules or by an ending.
    pub fn mover(&self) -> Option<Player> {
        if self.stopped.is_some() { None } else { self.position.mover() }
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
            return Err(Objection::new(Rule::GameOver, "play was stopped").to(mv));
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
        text::play_text(self, moves, text::Words::Moves)
    }

    /// Like [`push_text`](Self::push_text), but each Annuvin word is a [`WholeTurn`](annuvin::WholeTurn).
    ///
    /// # Errors
    ///
    /// At the first word that is not a legal turn. The turns before it stay.
    pub fn push_whole_turns(&mut self, turns: &str) -> Result<(), RecordError> {
        text::play_text(self, turns, text::Words::WholeTurns)
    }

    /// Adds exactly one whole turn of the mover's, or what is left of it. The text is moves alone, such as
    /// `BX@c3 BD@e4` or `a1xc3xe5`, with no turn number or comment. A last `stop` or `pass` may be left out.
    ///
    /// # Errors
    ///
    /// If a word is no legal move, or the moves are more or less than the turn. The record is then
    /// unchanged.
    pub fn push_turn(&mut self, moves: &str) -> Result<(), RecordError> {
        let mut turn = Self { stopped: self.stopped, ..Self::from_position(self.position) };
        if let Err(mut error) = text::play_turn(&mut turn, moves) {
            error.line = None;
            return Err(error);
        } else if turn.moves.is_empty() {
            return Err(Problem::from("a turn has at least one move").into());
        }
        if turn.position.mover() == self.position.mover() {
            let ending =
                turn.position.annuvin().and_then(|at| annuvin::notation::legal_stop_or_pass(&at));
            if ending.is_none_or(|ending| turn.push(ending.into()).is_err()) {
                let objection =
                    Objection::new(self.rule_of_turns(), "the turn is not over after these moves");
                return Err(Problem::Breaks(objection).into());
            }
        }
        self.moves.append(&mut turn.moves);
        self.position = turn.position;
        Ok(())
    }

    /// Takes back any [ending](Self::ending), and the last move if there is one.
    ///
    /// It replays the game. A search should keep its positions, which are cheap to copy.
    pub fn pop(&mut self) -> Option<AnyMove> {
        self.stopped = None;
        let last = *self.moves.last()?;
        *self = self.prefix(self.moves.len() - 1);
        Some(last)
    }

    /// Stops a game that the rules would let go on.
    ///
    /// # Errors
    ///
    /// If the game has a result already, or if a resignation is to be a draw. The record is then unchanged.
    pub fn end(&mut self, ending: Ending, result: Outcome) -> Result<(), RecordError> {
        Ok(self.conclude(Some(ending), Some(Some(result)))?)
    }

    /// The game as it stood after its first `length` moves, or all of it if there are no more.
    #[must_use = "this returns a shorter record, and leaves this one as it is"]
    pub fn prefix(&self, length: usize) -> Self {
        let Some(position) = self.positions().take(self.moves.len()).nth(length) else {
            return self.clone();
        };
        Self {
            set_up: self.set_up.clone(),
            moves: self.moves[..length].to_vec(),
            position,
            tags: self.tags.clone(),
            stopped: None,
        }
    }

    /// Goes back to the first `length` moves, given the position after them.
    #[cfg(feature = "testing")]
    pub(crate) fn rewind(&mut self, length: usize, position: AnyPosition) {
        self.moves.truncate(length);
        self.position = position;
        self.stopped = None;
    }

    /// Takes a stated ending and result. With no ending, any result must be the rules' own.
    fn conclude(
        &mut self,
        ending: Option<Ending>,
        stated: Option<Option<Outcome>>,
    ) -> Result<(), Problem> {
        let actual = self.result();
        let reason = match (ending, stated.unwrap_or(actual)) {
            (None, stated) if stated == actual => return Ok(()),
            (None, stated) => {
                let hint = "; a game that was stopped early needs an ending, such as resignation";
                let hint = if actual.is_none() { hint } else { "" };
                format!(
                    "the record says {}, but its moves give {}{hint}",
                    or_none(stated),
                    or_none(actual)
                )
            }
            (Some(ending), _) if actual.is_some() => {
                format!("the ending is {ending}, but the result is {} already", or_none(actual))
            }
            (Some(_), None) => return Err("an ending needs a result: white, black or draw".into()),
            (Some(Ending::Resignation), Some(Outcome::Draw)) => "a resignation is no draw".into(),
            (Some(ending), Some(result)) => {
                self.stopped = Some((ending, result));
                return Ok(());
            }
        };
        Err(Problem::WrongResult(reason))
    }

    /// The rule that says when a turn ends.
    fn rule_of_turns(&self) -> Rule {
        if let GameName::DualHex(_) = self.game() { Rule::Turn } else { Rule::Budget }
    }

    /// Whether format version 1 holds all of it.
    fn is_plain(&self) -> bool {
        self.set_up.is_none() && self.tags.is_empty() && self.stopped.is_none()
    }
}

/// Text that [`Record::read`] reads, so that a failed test can be pasted into a file. It is one line,
/// unless the record has a position, tags or an ending.
impl fmt::Debug for Record {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_plain() {
            write!(out, "game: {} {}", self.game(), self.moves_text())
        } else {
            write!(out, "{self}")
        }
    }
}

impl FromStr for Record {
    type Err = RecordError;

    fn from_str(text: &str) -> Result<Self, RecordError> {
        Self::read(text.as_bytes(), None)
    }
}
