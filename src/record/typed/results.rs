//! Results as people write them: `1-0`, "Black won on time", `0-1 (White resigned)`.

use super::{cursor::Cursor, tokens};
use crate::{
    Outcome::{self, Draw, Win},
    ParseError,
    Player::{self, Black, White},
    record::Ending,
};

pub const EXPECTED: ParseError = ParseError("a result, such as white, black, draw, none or 1-0");

/// What some words say about the end of a game.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Claim {
    /// `Some(None)` says that the game is unfinished.
    pub result: Option<Option<Outcome>>,
    pub ending: Option<Ending>,
    pub contradicts_itself: bool,
}

impl Claim {
    pub fn and(self, other: Self) -> Self {
        fn differ<T: PartialEq>(one: Option<T>, other: Option<T>) -> bool {
            one.zip(other).is_some_and(|(one, other)| one != other)
        }
        let clash = differ(self.result, other.result) || differ(self.ending, other.ending);
        Self {
            result: self.result.or(other.result),
            ending: self.ending.or(other.ending),
            contradicts_itself: self.contradicts_itself || other.contradicts_itself || clash,
        }
    }
}

#[derive(Clone, Copy)]
enum Word {
    Score(Option<Outcome>),
    Side(Player),
    Wins,
    Loses(Option<Ending>),
    By(Ending),
    Filler,
}

#[rustfmt::skip]
const WORDS: &[(&str, Word)] = {
    use {Ending::*, Word::*};
    let (white, black, draw) = (Score(Some(Win(White))), Score(Some(Win(Black))), Score(Some(Draw)));
    &[
        ("1 - 0", white), ("1:0", white), ("0 - 1", black), ("0:1", black),
        ("½ - ½", draw), ("½:½", draw), ("1/2 - 1/2", draw), ("0.5 - 0.5", draw),
        ("draw", draw), ("drawn", draw), ("tie", draw), ("tied", draw),
        ("*", Score(None)), ("none", Score(None)), ("unfinished", Score(None)),
        ("white", Side(White)), ("black", Side(Black)),
        ("wins", Wins), ("won", Wins), ("win", Wins), ("victory", Wins), ("winner", Wins),
        ("loses", Loses(None)), ("lost", Loses(None)),
        ("resigns", Loses(Some(Resignation))), ("resigned", Loses(Some(Resignation))),
        ("resignation", By(Resignation)), ("resign", By(Resignation)),
        ("time", By(Time)), ("timeout", By(Time)), ("limit", By(Limit)),
        ("agreement", By(Agreement)), ("agreed", By(Agreement)),
        ("a", Filler), ("the", Filler), ("by", Filler), ("on", Filler), ("for", Filler),
        ("and", Filler), ("game", Filler), ("colour", Filler), ("color", Filler), ("shape", Filler),
        ("elimination", Filler), ("flawlessly", Filler),
    ]
};

/// Takes the next word of a result. One with a colon after it is the key of a header instead.
fn take_word(cursor: &mut Cursor<'_>) -> Option<Word> {
    cursor.attempt(|ahead| {
        ahead.take_while(|letter| letter.is_whitespace() || matches!(letter, ',' | '-'));
        ahead.take_listed(WORDS).filter(|_| ahead.take(" :").is_none())
    })
}

/// Takes a remark in brackets, unless it holds moves.
fn take_remark<'a>(cursor: &mut Cursor<'a>) -> Option<Cursor<'a>> {
    cursor.attempt(|ahead| {
        ahead.take(" (")?;
        let remark = ahead.take_while(|letter| !matches!(letter, '(' | ')'));
        ahead.take(")").filter(|()| tokens::first_move(remark).is_none()).map(|()| Cursor(remark))
    })
}

/// Takes as many words as belong to a result. `None` if they claim nothing.
pub fn take(cursor: &mut Cursor<'_>) -> Option<Claim> {
    cursor.attempt(|ahead| {
        let mut claim = Claim::default();
        while let Some(word) = take_word(ahead) {
            let (result, ending) = match word {
                Word::Score(outcome) => (Some(outcome), None),
                Word::Side(player) => match ahead.attempt(take_loss) {
                    Some(ending) => (Some(Some(Win(!player))), ending),
                    None => (Some(Some(Win(player))), None),
                },
                Word::Loses(ending) => (None, Some(ending?)),
                Word::By(ending) => (None, Some(ending)),
                Word::Wins | Word::Filler => (None, None),
            };
            claim = claim.and(Claim { result, ending, contradicts_itself: false });
            ahead.take_while(|letter| matches!(letter, '.' | '!'));
            if let Some(mut remark) = take_remark(ahead) {
                claim = claim.and(take(&mut remark).unwrap_or_default());
            }
        }
        Some(claim).filter(|claim| claim.result.is_some() || claim.ending.is_some())
    })
}

fn take_loss(cursor: &mut Cursor<'_>) -> Option<Option<Ending>> {
    if let Word::Loses(ending) = take_word(cursor)? { Some(ending) } else { None }
}

/// Takes a result that has no key: a score, or a side with a verb.
pub fn take_unlabelled(cursor: &mut Cursor<'_>) -> Option<Claim> {
    let mut ahead = *cursor;
    match ahead.take_listed(WORDS)? {
        Word::Score(_) => take(cursor),
        Word::Side(_) if matches!(take_word(&mut ahead)?, Word::Wins | Word::Loses(_)) => {
            take(cursor)
        }
        _ => None,
    }
}

/// Reads text that is a result and nothing else.
#[cfg(feature = "serde")]
pub fn read_result(text: &str) -> Result<Option<Outcome>, ParseError> {
    let mut cursor = Cursor(text);
    let claim =
        take(&mut cursor).filter(|claim| !claim.contradicts_itself && claim.ending.is_none());
    let result = claim.and_then(|claim| claim.result).filter(|_| cursor.0.trim().is_empty());
    result.ok_or(EXPECTED)
}
