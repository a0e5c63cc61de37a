//! What a record says beside its moves.

use crate::text;

/// A kind of free text that a record keeps. It prints as its key, such as `white`.
///
/// ```
/// use hexrules::record::{Record, Tag};
///
/// let record: Record = "[Game \"annuvin\"]\n[Black \"Ben\"]".parse()?;
/// assert_eq!(record.tag(Tag::Black), Some("Ben"));
/// assert_eq!(record.tag(Tag::White), None);
/// # Ok::<(), hexrules::record::RecordError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Tag {
    /// Who played White.
    White,
    /// Who played Black.
    Black,
    /// When the game was played, in any form.
    Date,
    /// The match or tournament.
    Event,
    /// Where it was played.
    Site,
    /// The round of the event.
    Round,
}

impl Tag {
    /// Every tag, in the order in which records are written.
    pub const ALL: &[Self] =
        &[Self::White, Self::Black, Self::Date, Self::Event, Self::Site, Self::Round];

    const fn name(self) -> &'static str {
        ["white", "black", "date", "event", "site", "round"][self as usize]
    }
}

text::by_name!(Tag, "a tag: white, black, date, event, site or round");

/// Why a game stopped while the rules would have gone on. It prints in lower case.
///
/// ```
/// use hexrules::{Outcome, record::{Ending, Record}};
///
/// // The rules of `annuvin` have no draw, so a server may set a limit of its own.
/// let mut record: Record = "game: annuvin g5-f4 c1-d2 f4-g5 d2-c1".parse()?;
/// record.end(Ending::Limit, Outcome::Draw)?;
/// assert_eq!(record.result(), Some(Outcome::Draw));
/// # Ok::<(), hexrules::record::RecordError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Ending {
    /// The loser gave up.
    Resignation,
    /// A player's time ran out.
    Time,
    /// The players agreed on the result.
    Agreement,
    /// A limit on the game's length was reached, other than the rules' own.
    Limit,
}

impl Ending {
    /// Every ending.
    pub const ALL: &[Self] = &[Self::Resignation, Self::Time, Self::Agreement, Self::Limit];

    const fn name(self) -> &'static str {
        ["resignation", "time", "agreement", "limit"][self as usize]
    }
}

text::by_name!(Ending, "an ending: resignation, time, agreement or limit");
