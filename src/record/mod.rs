//! Records of games, which can be read from files as people really write them. Needs the feature `alloc`.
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

mod begin;
mod changes;
mod conclusion;
mod error;
mod games;
#[cfg(feature = "json")]
mod json;
mod ludii;
mod naming;
#[cfg(feature = "serde")]
mod serde_form;
mod svg;
mod tags;
mod text;

use alloc::{
    boxed::Box,
    collections::BTreeMap,
    string::{String, ToString},
    vec::Vec,
};
use core::{fmt, iter, str::FromStr};

use crate::{
    AnyMove, AnyPosition, Game, GameName, Outcome, Player,
    text::{Shown, join},
};
use conclusion::{Stated, standing};
pub use error::RecordError;
use error::{Problem, Span};
pub use games::Games;
pub use tags::{Ending, Tag};

/// The most bytes that a file of records may have, which is 64 MiB. Up to that size, time and memory grow linearly.
pub const SIZE_LIMIT: usize = 64 << 20;

/// One game. It is always a legal sequence of moves, and it may be unfinished.
///
/// It prints as a text record. With the feature `serde` it is stored with the fields of a JSON record, of which
/// version 1 has four and version 2 has eight. For a format that needs the same fields in every value, such as
/// bitcode or CSV, store the record's text.
///
/// A game server needs no more than this:
///
/// ```
/// use hexrules::{Outcome, Player, record::{Ending, Record, Tag}};
///
/// let mut game = Record::new("dualhex 7".parse()?);
/// game.set_tag(Tag::White, "Ann");
/// game.push_turn("WX@d4")?;
/// assert!(game.push_turn("BX@c3").is_err()); // A turn is two stones.
/// game.end(Ending::Time, Outcome::Win(Player::White))?;
///
/// // Store its text, and show its picture.
/// assert_eq!(game.to_string().parse::<Record>()?, game);
/// assert!(game.svg().to_string().starts_with("<svg"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Record {
    /// Where the game began, unless that is the standard start.
    set_up: Option<Box<AnyPosition>>,
    moves: Vec<AnyMove>,
    position: AnyPosition,
    tags: BTreeMap<Tag, String>,
    stopped: Option<(Ending, Outcome)>,
}

/// # Looking at a record
impl Record {
    /// Which game this is.
    pub fn game(&self) -> GameName {
        self.position.game()
    }

    /// The position before the first move.
    ///
    /// ```
    /// use hexrules::{Game, record::Record};
    ///
    /// // Replay a record through your own code, wherever it began.
    /// let record: Record = "position: dualhex 3 WX=b2\nBX@a1 BD@c3".parse()?;
    /// let mut position = record.start();
    /// for &mv in record.moves() {
    ///     position = position.play(mv)?;
    /// }
    /// assert_eq!(position, *record.position());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn start(&self) -> AnyPosition {
        self.set_up.as_deref().copied().unwrap_or_else(|| self.game().start())
    }

    /// The moves.
    pub fn moves(&self) -> &[AnyMove] {
        &self.moves
    }

    /// The moves in canonical notation, separated by spaces.
    ///
    /// ```
    /// use hexrules::record::Record;
    ///
    /// // However two games were typed, the same moves give the same text.
    /// let typed: Record = "game: annuvin\n1) G5 - F4! {the standard start}".parse()?;
    /// assert_eq!(typed.moves_text(), "g5-f4");
    /// # Ok::<(), hexrules::record::RecordError>(())
    /// ```
    pub fn moves_text(&self) -> String {
        Shown(|out| join(out, &self.moves, " ")).to_string()
    }

    /// The position after the last move.
    pub fn position(&self) -> &AnyPosition {
        &self.position
    }

    /// The position before each move, then the position after the last.
    ///
    /// ```
    /// use hexrules::{Game, record::Record};
    ///
    /// // How many choices there were at each move.
    /// let record: Record = "game: dualhex 2 WX@a1 WD@b2".parse()?;
    /// let choices: Vec<usize> = record.positions().map(|at| at.legal_moves().len()).collect();
    /// assert_eq!(choices, [8, 12, 0]);
    /// # Ok::<(), hexrules::record::RecordError>(())
    /// ```
    pub fn positions(&self) -> impl Iterator<Item = AnyPosition> {
        let mut moves = self.moves.iter();
        iter::successors(Some(self.start()), move |before| before.play(*moves.next()?).ok())
    }

    /// How the game came out, by the rules or by its [`ending`](Self::ending). It is `None` if the game is
    /// unfinished.
    ///
    /// ```
    /// use hexrules::{Game, Outcome, Player, record::Record};
    ///
    /// let record: Record = "game: annuvin g5-f4 Black resigns".parse()?;
    /// assert_eq!(record.result(), Some(Outcome::Win(Player::White)));
    /// assert_eq!(record.position().outcome(), None); // The position knows only the rules.
    /// # Ok::<(), hexrules::record::RecordError>(())
    /// ```
    pub fn result(&self) -> Option<Outcome> {
        self.stopped.map(|(_, result)| result).or(self.position.outcome())
    }

    /// Who moves next. It is `None` once the game has a [result](Self::result), by the rules or by an ending.
    ///
    /// ```
    /// use hexrules::{Player, record::Record};
    ///
    /// // A server takes a turn only from the player who is to move.
    /// let record: Record = "game: annuvin g5-f4".parse()?;
    /// assert_eq!(record.mover(), Some(Player::Black));
    /// assert_eq!("game: annuvin g5-f4 Black resigns".parse::<Record>()?.mover(), None);
    /// # Ok::<(), hexrules::record::RecordError>(())
    /// ```
    pub fn mover(&self) -> Option<Player> {
        if self.stopped.is_some() { None } else { self.position.mover() }
    }

    /// Why the game stopped, if the rules would have gone on: its [ending](crate#glossary).
    ///
    /// ```
    /// use hexrules::record::{Ending, Record};
    ///
    /// let record: Record = "game: annuvin g5-f4 White won on time".parse()?;
    /// assert_eq!(record.ending(), Some(Ending::Time));
    /// # Ok::<(), hexrules::record::RecordError>(())
    /// ```
    pub fn ending(&self) -> Option<Ending> {
        self.stopped.map(|(ending, _)| ending)
    }

    /// The last position as an SVG picture, with the last turn marked. `hexrules replay --svg` draws this.
    ///
    /// The picture needs no other file and has no script, and tags appear in it only as text. So a web page
    /// can hold it as it is.
    ///
    /// ```
    /// use hexrules::record::Record;
    ///
    /// let record: Record = "game: dualhex 2 WX@a1 WD@b2".parse()?;
    /// let page = format!("<html><body>{}</body></html>", record.svg());
    /// assert!(page.contains("<title>dualhex 2: white wins by colour</title>"));
    /// # Ok::<(), hexrules::record::RecordError>(())
    /// ```
    #[must_use]
    pub fn svg(&self) -> impl fmt::Display + use<> {
        svg::draw(self)
    }

    /// The text of one tag.
    pub fn tag(&self, tag: Tag) -> Option<&str> {
        self.tags.get(&tag).map(String::as_str)
    }

    /// The tags that the record has, in order.
    ///
    /// ```
    /// use hexrules::record::Record;
    ///
    /// let record: Record = "Event: Spring cup\nWhite: Ann\ngame: annuvin".parse()?;
    /// let lines: Vec<String> = record.tags().map(|(tag, text)| format!("{tag} = {text}")).collect();
    /// assert_eq!(lines, ["white = Ann", "event = Spring cup"]);
    /// # Ok::<(), hexrules::record::RecordError>(())
    /// ```
    pub fn tags(&self) -> impl Iterator<Item = (Tag, &str)> {
        self.tags.iter().map(|(&tag, text)| (tag, text.as_str()))
    }

    /// The game as it stood after its first `length` moves, or all of it if there are no more.
    ///
    /// ```
    /// use hexrules::record::Record;
    ///
    /// // Try another third move.
    /// let record: Record = "game: annuvin g5-f4 c1-d2 f4-e3 d2xe3".parse()?;
    /// let mut variation = record.prefix(2);
    /// variation.push_text("g6-g5")?;
    /// assert_eq!(variation.moves_text(), "g5-f4 c1-d2 g6-g5");
    /// # Ok::<(), hexrules::record::RecordError>(())
    /// ```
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

    /// Whether the game began from another position than the standard start.
    #[cfg(feature = "testing")]
    pub(crate) fn is_set_up(&self) -> bool {
        self.set_up.is_some()
    }

    /// Whether format version 1 holds all of it.
    fn is_plain(&self) -> bool {
        self.set_up.is_none() && self.tags.is_empty() && self.stopped.is_none()
    }
}

/// Prints text that [`Record::read`] can read, so that a failed test can be pasted into a file. It is one line,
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
