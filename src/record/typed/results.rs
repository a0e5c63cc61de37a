//! Results as people write them: `1-0`, "Black won on time", `0-1 (White resigned)`.
//!
//! A result is one or more of the phrases in [`first_phrase`], and they must agree.

use alloc::vec::Vec;

use super::{
    headers::take_heading,
    moves,
    tokens::{Claim, Key, Value},
};
use crate::{
    Outcome::{self, Draw, Win},
    ParseError,
    Player::{self, Black, White},
    cursor::Cursor,
    record::Ending::{self, Agreement, Limit, Resignation, Time},
};

pub const EXPECTED: ParseError = ParseError(
    "a result: white, black, draw, none, a score such as 1-0, or a phrase such as \"White wins\", \
     \"Black won on time\" or \"White resigns\"",
);

/// No result has more words. The bound keeps reading linear.
const MOST_WORDS: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Term {
    Score(Option<Outcome>),
    Side(Player),
    Wins,
    Loses,
    Resigns,
    Ended(Ending),
    /// How a game was won by the rules.
    Manner,
    By,
    For,
    And,
    /// It means nothing, and is dropped.
    Filler,
    /// A comma or a dash.
    Pause,
    /// A bracket, or a full stop.
    Stop,
}

#[rustfmt::skip]
const WORDS: &[(&str, Term)] = {
    use Term::*;
    let white = Score(Some(Win(White)));
    let black = Score(Some(Win(Black)));
    let draw = Score(Some(Draw));
    &[
        ("1 - 0", white), ("1:0", white), ("0 - 1", black), ("0:1", black),
        ("½ - ½", draw), ("½:½", draw), ("1/2 - 1/2", draw), ("0.5 - 0.5", draw),
        ("draw", draw), ("drawn", draw), ("tie", draw), ("tied", draw),
        ("*", Score(None)), ("none", Score(None)), ("unfinished", Score(None)),
        ("white", Side(White)), ("black", Side(Black)),
        ("wins", Wins), ("won", Wins), ("win", Wins), ("victory", Wins), ("winner", Wins),
        ("loses", Loses), ("lost", Loses), ("resigns", Resigns), ("resigned", Resigns),
        ("resignation", Ended(Resignation)), ("resign", Ended(Resignation)),
        ("time", Ended(Time)), ("timeout", Ended(Time)), ("limit", Ended(Limit)),
        ("agreement", Ended(Agreement)), ("agreed", Ended(Agreement)),
        ("colour", Manner), ("color", Manner), ("shape", Manner), ("elimination", Manner),
        ("flawlessly", Manner),
        ("by", By), ("on", By), ("for", For), ("and", And),
        ("a", Filler), ("the", Filler), ("game", Filler),
    ]
};

/// The closed list of phrases: what the first one claims, and the words after it.
///
/// A side with no verb is the winner only where `side_wins` says so. `may_have_lost` says that some side
/// [may have](may_have_lost), so that only its own verb can make one the winner.
fn first_phrase(words: &[Term], side_wins: bool, may_have_lost: bool) -> Option<(Claim, &[Term])> {
    use Term::*;
    let won = |player| Claim { result: Some(Some(Win(player))), ending: None };
    let resigned = |player: Player| Claim { ending: Some(Resignation), ..won(!player) };
    let ended = |ending| Claim { result: None, ending: Some(ending) };
    Some(match *words {
        [Score(outcome), ref rest @ ..] => (Claim { result: Some(outcome), ending: None }, rest),
        [Side(player), Wins, ref rest @ ..]
        | [Side(player), Pause, Wins, ref rest @ ..]
        | [Side(player), Stop, Wins, ref rest @ ..] => (won(player), rest),
        [Wins, For | By | Pause, Side(player), ref rest @ ..]
        | [Wins, Side(player), ref rest @ ..]
            if !may_have_lost && !matches!(rest, [Resigns | Loses, ..]) =>
        {
            (won(player), rest)
        }
        [Side(player), Loses, ref rest @ ..] | [Side(player), Pause, Loses, ref rest @ ..] => {
            (won(!player), rest)
        }
        [Side(player), Resigns, ref rest @ ..]
        | [Side(player), Pause, Resigns, ref rest @ ..]
        | [By, Side(player), Ended(Resignation), ref rest @ ..] => (resigned(player), rest),
        [Side(player), ref rest @ ..] if side_wins && !may_have_lost => (won(player), rest),
        [By, Ended(ending), ref rest @ ..] | [Ended(ending), ref rest @ ..] => {
            (ended(ending), rest)
        }
        [Resigns, ref rest @ ..] => (ended(Resignation), rest),
        [Wins, ref rest @ ..]
        | [By, Manner, ref rest @ ..]
        | [Manner | And | Pause | Stop, ref rest @ ..] => (Claim::default(), rest),
        _ => return None,
    })
}

/// The words of a result.
#[derive(Default)]
struct Wording {
    terms: Vec<Term>,
    may_have_lost: bool,
    has_brackets: bool,
}

impl Wording {
    /// What the words claim together, and whether they are plain: one phrase, and perhaps "by" or "on" with
    /// an ending or a manner. `None` unless they are all phrases that agree.
    fn claim(&self, has_result_key: bool) -> Option<(Claim, bool)> {
        use Term::*;
        let mut words = &self.terms[..];
        let mut claim = Claim::default();
        let mut is_plain = None;
        while !words.is_empty() {
            // A side alone is what `result:` asks for. Later on it may only repeat the winner.
            let side_wins = (has_result_key && claim == Claim::default()) || claim.result.is_some();
            let (phrase, rest) = first_phrase(words, side_wins, self.may_have_lost)?;
            claim = claim.and(phrase)?;
            words = rest;
            is_plain.get_or_insert(matches!(
                rest.strip_suffix(&[Stop]).unwrap_or(rest),
                [] | [Manner] | [By, Ended(_) | Manner] | [By, Manner, And, Manner]
            ));
        }
        if claim == Claim::default() {
            None
        } else {
            Some((claim, is_plain? && !self.has_brackets))
        }
    }
}

/// Whether an ending or a word for losing follows a side, without "by" or "on" and not as the side's own
/// verb. In "White (Team 1) resigned" and "White, time" either side may have won.
fn may_have_lost(mut after_side: Cursor<'_>) -> bool {
    after_side.take_while(is_gap);
    if matches!(take_word(&mut { after_side }), Some(Term::Resigns | Term::Loses)) {
        return false;
    }
    let mut last = None;
    loop {
        after_side.take_while(|letter| !letter.is_alphanumeric() && letter != '#');
        let is_header = take_heading(&mut { after_side }).is_some_and(|heading| heading.is_marked);
        let word = after_side.take_listed(WORDS);
        match word {
            _ if is_header => return false,
            // What follows another side is said of that one.
            Some(Term::Side(_)) => return false,
            Some(Term::Filler) => continue,
            Some(Term::Ended(_)) if last == Some(Term::By) => {}
            Some(Term::Ended(_) | Term::Resigns | Term::Loses) => return true,
            None if after_side.take_while(char::is_alphanumeric).is_empty() => return false,
            _ => {}
        }
        last = word;
    }
}

fn is_gap(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, ',' | '-')
}

/// Takes the next word of a result. One with a colon after it is the key of a header instead.
fn take_word(cursor: &mut Cursor<'_>) -> Option<Term> {
    cursor.attempt(|ahead| {
        let word = ahead.take_listed(WORDS)?;
        if ahead.take(" :") { None } else { Some(word) }
    })
}

/// Takes words for as long as they could belong to a result. Fails on a remark that names a side.
fn take_words(cursor: &mut Cursor<'_>, wording: &mut Wording) -> Option<()> {
    for _ in 0..MOST_WORDS {
        let mut ahead = *cursor;
        let gap = ahead.take_while(is_gap);
        if let Some(word) = take_word(&mut ahead) {
            if !gap.trim().is_empty() {
                wording.terms.push(Term::Pause);
            }
            if word != Term::Filler {
                wording.terms.push(word);
            }
            wording.may_have_lost |= matches!(word, Term::Side(_)) && may_have_lost(ahead);
        } else if let Some(remark) = ahead.attempt(take_remark) {
            add_remark(remark, wording)?;
        } else {
            break;
        }
        if !ahead.take_while(|letter| matches!(letter, '.' | '!' | '?')).is_empty() {
            wording.terms.push(Term::Stop);
        }
        *cursor = ahead;
    }
    Some(())
}

/// Takes a remark in brackets, unless it holds moves.
fn take_remark<'a>(cursor: &mut Cursor<'a>) -> Option<&'a str> {
    if !cursor.take("(") {
        return None;
    }
    let remark = cursor.take_while(|letter| !matches!(letter, '(' | ')'));
    if cursor.take(")") && moves::words_before_move(remark, moves::take_word).is_none() {
        Some(remark)
    } else {
        None
    }
}

/// Brackets count if they hold only a result's words. Otherwise they are a remark, and may name no side.
fn add_remark(remark: &str, wording: &mut Wording) -> Option<()> {
    let mut cursor = Cursor::new(remark);
    let mut inside = Wording::default();
    take_words(&mut cursor, &mut inside)?;
    wording.has_brackets = true;
    wording.terms.push(Term::Stop);
    if cursor.rest.contains(char::is_alphanumeric) {
        return if names_a_side(remark) { None } else { Some(()) };
    }
    wording.may_have_lost |= inside.may_have_lost;
    wording.terms.extend(inside.terms);
    wording.terms.push(Term::Stop);
    Some(())
}

/// Whether free text has the word `white` or `black`, other than as the key of a header.
pub fn names_a_side(text: &str) -> bool {
    let mut cursor = Cursor::new(text);
    while cursor.peek().is_some() {
        if matches!(take_word(&mut cursor), Some(Term::Side(_))) {
            return true;
        }
        cursor.take_while(char::is_alphanumeric);
        cursor.take_while(|letter| !letter.is_alphanumeric());
    }
    false
}

/// Takes the value of `result:` or `ending:`, or a result with no key.
pub fn take(cursor: &mut Cursor<'_>, key: Option<Key>) -> Option<Value> {
    cursor.attempt(|ahead| {
        let mut wording = Wording::default();
        take_words(ahead, &mut wording)?;
        // In "White forfeits" the side is no result by itself.
        let mut after = *ahead;
        after.take(" ");
        let goes_on = !after.take_while(char::is_alphabetic).is_empty() && !after.take(" :");
        if goes_on && matches!(wording.terms.last(), Some(Term::Side(_))) {
            return None;
        }
        let (claim, is_plain) = wording.claim(key == Some(Key::Result))?;
        let fits =
            if key == Some(Key::Ending) { claim.ending.is_some() } else { claim.result.is_some() };
        if fits { Some(Value::End { claim, key, is_plain }) } else { None }
    })
}

/// Takes a result that has no key. It begins with a score, or with a side.
pub fn take_unkeyed(cursor: &mut Cursor<'_>) -> Option<Value> {
    match take_word(&mut { *cursor })? {
        Term::Score(_) | Term::Side(_) => take(cursor, None),
        _ => None,
    }
}

/// Whether free text ends in a score, after something else.
pub fn ends_in_score(text: &str) -> bool {
    let Some((_, last)) = text.rsplit_once([' ', '|']) else { return false };
    let mut cursor = Cursor::new(last);
    let is_score = matches!(cursor.take_listed(WORDS), Some(Term::Score(Some(_))));
    is_score && cursor.rest.is_empty() && !last.starts_with(char::is_alphabetic)
}

/// Reads text that is a result and nothing else.
#[cfg(feature = "serde")]
pub fn read_result(text: &str) -> Result<Option<Outcome>, ParseError> {
    let mut cursor = Cursor::new(text);
    match take(&mut cursor, Some(Key::Result)) {
        Some(Value::End { claim: Claim { result: Some(result), ending: None }, .. })
            if cursor.rest.trim().is_empty() =>
        {
            Ok(result)
        }
        _ => Err(EXPECTED),
    }
}
