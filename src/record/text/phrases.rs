//! Results: one or more whole phrases, such as `1-0` or "Black won on time", which must agree.

use alloc::{collections::BTreeSet, format};

use super::{
    headers::{Key, is_keyed},
    words::{begins_hash_comment, begins_play, separates},
};
use crate::{
    AnyPosition,
    Outcome::{self, Draw, Win},
    Player::{self, Black, White},
    cursor::Cursor,
    record::{
        Ending::{self, Agreement, Limit, Resignation, Time},
        Problem, Record, Stated, standing,
    },
};

#[rustfmt::skip]
pub const SCORES: &[(&str, Outcome)] = &[
    ("1 - 0", Win(White)), ("1:0", Win(White)), ("0 - 1", Win(Black)), ("0:1", Win(Black)),
    ("½ - ½", Draw), ("½:½", Draw), ("1/2 - 1/2", Draw), ("0.5 - 0.5", Draw),
];
#[rustfmt::skip]
const ENDINGS: &[(&str, Ending)] = &[
    ("resignation", Resignation), ("time", Time), ("timeout", Time), ("agreement", Agreement),
    ("agreed", Agreement), ("limit", Limit),
];
const RESIGNS: [&str; 3] = ["resign", "resigns", "resigned"];
const PUNCTUATION: [char; 10] = ['(', ')', '[', ']', '.', '。', '!', '?', ':', '-'];
pub const SIDES: &[(&str, Player)] = &[("white", White), ("black", Black)];

/// The way in which the rules gave a win.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Manner {
    Colour,
    Shape,
    Elimination,
    Flawless,
}

/// The manners that follow `by` or `and`.
#[rustfmt::skip]
const MANNERS: &[(&str, Manner)] = &[
    ("colour", Manner::Colour), ("color", Manner::Colour), ("shape", Manner::Shape),
    ("elimination", Manner::Elimination),
];

impl Manner {
    fn is_true_of(self, position: &AnyPosition) -> bool {
        match (self, position) {
            (Self::Colour, AnyPosition::DualHex(at)) => at.win().is_some_and(|win| win.by_colour),
            (Self::Shape, AnyPosition::DualHex(at)) => at.win().is_some_and(|win| win.by_shape),
            (Self::Elimination, AnyPosition::Annuvin(at)) => {
                at.win().is_some_and(|it| !it.flawless)
            }
            (Self::Flawless, AnyPosition::Annuvin(at)) => at.win().is_some_and(|win| win.flawless),
            _ => false,
        }
    }

    fn phrase(self) -> &'static str {
        match self {
            Self::Colour => "by colour",
            Self::Shape => "by shape",
            Self::Elimination => "by elimination",
            Self::Flawless => "flawlessly",
        }
    }
}

/// What a record says of its end.
#[derive(Default)]
pub struct Claim {
    pub result: Stated<Outcome>,
    ending: Stated<Ending>,
    manners: BTreeSet<Manner>,
}

/// Fills `slot`, or fails if it says something else already.
fn agree<T: Copy + PartialEq>(slot: &mut Stated<T>, value: Stated<T>) -> Option<()> {
    if *slot == Stated::Unsaid {
        *slot = value;
    }
    if value == *slot || value == Stated::Unsaid { Some(()) } else { None }
}

impl Claim {
    /// Fails if the two contradict each other.
    pub fn add(&mut self, other: Self) -> Option<()> {
        self.manners.extend(other.manners);
        agree(&mut self.result, other.result)?;
        agree(&mut self.ending, other.ending)
    }

    /// Gives a record its ending, once its moves are played. It fails if the claim is false.
    pub fn apply_to(self, record: &mut Record) -> Result<(), Problem> {
        record.conclude(self.ending.given(), self.result)?;
        for manner in self.manners {
            if !manner.is_true_of(&record.position) {
                let phrase = manner.phrase();
                let standing = standing(&record.position);
                let reason = format!("`{phrase}` is false; the moves give \"{standing}\"");
                return Err(Problem::WrongResult(reason));
            }
        }
        Ok(())
    }

    /// Takes a phrase that gives the result.
    fn take_result(&mut self, cursor: &mut Cursor<'_>) -> Option<()> {
        let result = if let Some(score) = cursor.take_listed(SCORES) {
            Stated::Given(score)
        } else if cursor.take_word(&["draw", "drawn", "tie"]).is_some() {
            Stated::Given(Draw)
        } else if cursor.take_word(&["*", "none", "unfinished"]).is_some() {
            Stated::Absent
        } else {
            let side = cursor.take_listed(SIDES)?;
            let verb =
                cursor.take_word(&["wins", "won", "loses", "lost", "resigns", "resigned"])?;
            if verb.starts_with("resign") {
                agree(&mut self.ending, Stated::Given(Resignation))?;
            }
            Stated::Given(Win(if matches!(verb, "wins" | "won") { side } else { !side }))
        };
        agree(&mut self.result, result)
    }

    /// Takes a phrase that says how: an ending, or the manner of a win.
    fn take_how(&mut self, cursor: &mut Cursor<'_>) -> Option<()> {
        let is_by = matches!(cursor.take_word(&["by", "and", "on"]), Some("by" | "and"));
        cursor.skip_spaces();
        if let Some(ending) = cursor.take_listed(ENDINGS) {
            return agree(&mut self.ending, Stated::Given(ending));
        }
        let manners = if is_by { MANNERS } else { &[("flawlessly", Manner::Flawless)] };
        self.manners.insert(cursor.take_listed(manners)?);
        if matches!(self.result, Stated::Given(Win(_))) { Some(()) } else { None }
    }
}

/// Takes a value that was left blank, if one stands here.
pub fn take_empty_value(cursor: &mut Cursor<'_>) -> bool {
    let mut ahead = *cursor;
    ahead.take_while(separates);
    let closes_pgn_tag = ahead.take("]");
    let is_comment = ahead.peek() == Some('{') || begins_hash_comment(ahead);
    let is_empty = closes_pgn_tag || is_comment || ahead.rest.is_empty() || is_keyed(ahead);
    if is_empty {
        *cursor = ahead;
    }
    is_empty
}

/// Passes over what may stand between phrases. Gives whether that was more than spaces, or `None` at
/// the end of the line, a comment or another header.
fn skip_gap(cursor: &mut Cursor<'_>) -> Option<bool> {
    let gap = cursor.take_while(|letter| separates(letter) || PUNCTUATION.contains(&letter));
    let is_end = matches!(cursor.peek(), None | Some('{')) || begins_hash_comment(*cursor);
    if is_end || is_keyed(*cursor) { None } else { Some(!gap.trim_matches(' ').is_empty()) }
}

/// Takes a result that has no key, or the value of `result:` or `ending:`.
pub fn take(cursor: &mut Cursor<'_>, key: Option<Key>) -> Option<Claim> {
    if begins_play(*cursor) {
        return None;
    }
    cursor.attempt(|ahead| {
        let mut claim = Claim::default();
        skip_gap(ahead)?;
        if key == Some(Key::Ending) && ahead.take_word(&["none"]).is_some() {
            claim.ending = Stated::Absent;
        } else if key == Some(Key::Ending) && ahead.take_word(&RESIGNS).is_some() {
            claim.ending = Stated::Given(Resignation);
        } else if key == Some(Key::Result)
            && let Some(side) = ahead.attempt(take_lone_side)
        {
            claim.result = Stated::Given(Win(side));
        } else if ahead.attempt(|at| claim.take_result(at)).is_none() {
            key.filter(|&key| key == Key::Ending).and_then(|_| claim.take_how(ahead))?;
        }
        while let Some(is_punctuated) = skip_gap(ahead) {
            if !is_punctuated || ahead.attempt(|at| claim.take_result(at)).is_none() {
                claim.take_how(ahead)?;
            }
        }
        if key == Some(Key::Ending) && claim.ending == Stated::Unsaid { None } else { Some(claim) }
    })
}

/// Takes a side that has no verb. Only `by`, `on`, or punctuation and a whole result may follow it, since
/// in `white (resigned)` the side could be the loser.
fn take_lone_side(cursor: &mut Cursor<'_>) -> Option<Player> {
    let side = cursor.take_listed(SIDES)?;
    let mut after = *cursor;
    let Some(is_punctuated) = skip_gap(&mut after) else { return Some(side) };
    let result_follows = is_punctuated && Claim::default().take_result(&mut { after }).is_some();
    if result_follows || after.take_word(&["by", "on"]).is_some() { Some(side) } else { None }
}

/// Reads the value of a field that gives a result, and says nothing of how.
#[cfg(feature = "serde")]
pub fn read_result(text: &str) -> Result<Stated<Outcome>, crate::ParseError> {
    let mut cursor = Cursor::new(text);
    let claim = take(&mut cursor, Some(Key::Result)).filter(|_| cursor.rest.is_empty());
    let claim = claim.filter(|claim| claim.ending == Stated::Unsaid && claim.manners.is_empty());
    claim.map(|claim| claim.result).ok_or(crate::ParseError("white, black, draw or none"))
}
