//! Results: one or more whole phrases, such as `1-0` or "Black won on time", which must agree.

use alloc::collections::BTreeSet;

use super::{
    headers::{Key, is_keyed},
    words::{begins_hash_comment, begins_play, separates},
};
use crate::{
    Outcome::{self, Draw, Win},
    Player::{self, Black, White},
    cursor::Cursor,
    record::Ending::{self, Agreement, Limit, Resignation, Time},
};

pub const EXPECTED: &str = "expected a result such as 1-0, \"White resigns\" or \
    \"Black won on time\", or an ending: resignation, time, agreement or limit";

#[rustfmt::skip]
pub const SCORES: &[(&str, Outcome)] = &[
    ("1 - 0", Win(White)), ("1:0", Win(White)), ("0 - 1", Win(Black)), ("0:1", Win(Black)),
    ("½ - ½", Draw), ("½:½", Draw), ("1/2 - 1/2", Draw), ("0.5 - 0.5", Draw),
];
#[rustfmt::skip]
const ENDINGS: &[(&str, Ending)] = &[
    ("resignation", Resignation), ("time", Time), ("timeout", Time), ("agreement", Agreement), ("limit", Limit),
];
const PUNCTUATION: [char; 10] = ['(', ')', '[', ']', '.', '。', '!', '?', ':', '-'];
pub const SIDES: &[(&str, Player)] = &[("white", White), ("black", Black)];

/// What a record says of its end. `Some(None)` says that there is no result, or no ending.
#[derive(Default)]
pub struct Claim {
    pub result: Option<Option<Outcome>>,
    pub ending: Option<Option<Ending>>,
    /// How it was won, in the words of a diagram.
    pub manners: BTreeSet<&'static str>,
}

/// Fills `slot`, or fails if it holds something else.
fn agree<T: Copy + PartialEq>(slot: &mut Option<T>, value: T) -> Option<()> {
    if *slot.get_or_insert(value) == value { Some(()) } else { None }
}

impl Claim {
    /// Fails if the two contradict each other.
    pub fn add(&mut self, other: Self) -> Option<()> {
        self.manners.extend(other.manners);
        other.result.map_or(Some(()), |result| agree(&mut self.result, result))?;
        other.ending.map_or(Some(()), |ending| agree(&mut self.ending, ending))
    }

    /// Takes a phrase that gives the result.
    fn take_result(&mut self, cursor: &mut Cursor<'_>) -> Option<()> {
        let result = if let Some(score) = cursor.take_listed(SCORES) {
            Some(score)
        } else if cursor.take_word(&["draw", "drawn", "tie"]).is_some() {
            Some(Draw)
        } else if cursor.take_word(&["*", "none", "unfinished"]).is_some() {
            None
        } else {
            let side = cursor.take_listed(SIDES)?;
            let verb =
                cursor.take_word(&["wins", "won", "loses", "lost", "resigns", "resigned"])?;
            if verb.starts_with("resign") {
                agree(&mut self.ending, Some(Resignation))?;
            }
            Some(Win(if matches!(verb, "wins" | "won") { side } else { !side }))
        };
        agree(&mut self.result, result)
    }

    /// Takes a phrase that says how: an ending, or the manner of a win.
    fn take_how(&mut self, cursor: &mut Cursor<'_>) -> Option<()> {
        let is_by = matches!(cursor.take_word(&["by", "and", "on"]), Some("by" | "and"));
        cursor.skip_spaces();
        if let Some(ending) = cursor.take_listed(ENDINGS) {
            return agree(&mut self.ending, Some(ending));
        }
        let manners = ["colour", "color", "shape", "elimination"];
        let manner = cursor.take_word(if is_by { &manners } else { &["flawlessly"] })?;
        self.manners.insert(if manner == "color" { "colour" } else { manner });
        if matches!(self.result, Some(Some(Win(_)))) { Some(()) } else { None }
    }
}

/// Passes over what may stand between phrases. Gives whether that parts them, or `None` at the end of the
/// line, a comment or another header.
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
            claim.ending = Some(None);
        } else if key == Some(Key::Result)
            && let Some(side) = ahead.attempt(take_lone_side)
        {
            claim.result = Some(Some(Win(side)));
        } else if ahead.attempt(|at| claim.take_result(at)).is_none() {
            key.filter(|&key| key == Key::Ending).and_then(|_| claim.take_how(ahead))?;
        }
        while let Some(is_parted) = skip_gap(ahead) {
            if !is_parted || ahead.attempt(|at| claim.take_result(at)).is_none() {
                claim.take_how(ahead)?;
            }
        }
        if key == Some(Key::Ending) && claim.ending.is_none() { None } else { Some(claim) }
    })
}

/// Takes a side that has no verb, and nothing after it but `by` or `on`.
fn take_lone_side(cursor: &mut Cursor<'_>) -> Option<Player> {
    let side = cursor.take_listed(SIDES)?;
    let mut after = *cursor;
    let is_last = skip_gap(&mut after).is_none();
    if is_last || after.take_word(&["by", "on"]).is_some() { Some(side) } else { None }
}

/// Reads the value of a field that gives a result, and says nothing of how.
#[cfg(feature = "serde")]
pub fn read_result(text: &str) -> Result<Option<Outcome>, crate::ParseError> {
    let mut cursor = Cursor::new(text);
    let claim = take(&mut cursor, Some(Key::Result)).filter(|_| cursor.rest.is_empty());
    let claim = claim.filter(|claim| claim.ending.is_none() && claim.manners.is_empty());
    claim.and_then(|claim| claim.result).ok_or(crate::ParseError("white, black, draw or none"))
}
