//! Results as people write them: `1-0`, "Black won on time", `0-1 (White resigned)`.
//!
//! A result is one or more of the phrases in [`first_phrase`], and they must agree.

use alloc::vec::Vec;

use super::{moves, tokens::Claim};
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
    /// A bracket or a full stop.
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
/// A side with no verb is the winner only where `side_wins` says so.
fn first_phrase(words: &[Term], side_wins: bool) -> Option<(Claim, &[Term])> {
    use Term::*;
    let won = |player| Claim { result: Some(Some(Win(player))), ending: None };
    let resigned = |player: Player| Claim { ending: Some(Resignation), ..won(!player) };
    let ended = |ending| Claim { result: None, ending: Some(ending) };
    Some(match *words {
        [Score(outcome), ref rest @ ..] => (Claim { result: Some(outcome), ending: None }, rest),
        [Side(player), Wins, ref rest @ ..]
        | [Side(player), Pause, Wins, ref rest @ ..]
        | [Side(player), Stop, Wins, ref rest @ ..]
        | [Wins, For | By | Pause, Side(player), ref rest @ ..]
        | [Wins, Side(player), ref rest @ ..]
            if !matches!(rest, [Ended(_) | Resigns | Loses, ..]) || words[0] != Wins =>
        {
            (won(player), rest)
        }
        [Side(player), Loses, ref rest @ ..] | [Side(player), Pause, Loses, ref rest @ ..] => {
            (won(!player), rest)
        }
        [Side(player), Resigns, ref rest @ ..]
        | [Side(player), Pause, Resigns, ref rest @ ..]
        | [By, Side(player), Ended(Resignation), ref rest @ ..] => (resigned(player), rest),
        // In "White resignation" and "White (resigned)" either side may have won.
        [Side(_), Ended(_), ..] | [Side(_), Stop, Resigns, ..] => return None,
        [Side(player), ref rest @ ..] if side_wins => (won(player), rest),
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

/// What the words claim together; `None` unless they are all phrases that agree.
fn claim_of(mut words: &[Term], has_result_key: bool) -> Option<Claim> {
    let mut claim = Claim::default();
    while !words.is_empty() {
        // A side alone is what `result:` asks for. Later on it may only repeat the winner.
        let side_wins = (has_result_key && claim == Claim::default()) || claim.result.is_some();
        let (phrase, rest) = first_phrase(words, side_wins)?;
        claim = claim.and(phrase)?;
        words = rest;
    }
    if claim == Claim::default() { None } else { Some(claim) }
}

/// Takes the next word of a result. One with a colon after it is the key of a header instead.
fn take_word(cursor: &mut Cursor<'_>) -> Option<Term> {
    cursor.attempt(|ahead| {
        let word = ahead.take_listed(WORDS)?;
        if ahead.take(" :") { None } else { Some(word) }
    })
}

/// Takes words for as long as they could belong to a result. Fails on a remark that is none of that.
fn take_words(cursor: &mut Cursor<'_>, words: &mut Vec<Term>) -> Option<()> {
    for _ in 0..MOST_WORDS {
        let mut ahead = *cursor;
        let gap = ahead.take_while(|letter| letter.is_whitespace() || matches!(letter, ',' | '-'));
        if let Some(word) = take_word(&mut ahead) {
            if !gap.trim().is_empty() {
                words.push(Term::Pause);
            }
            if word != Term::Filler {
                words.push(word);
            }
        } else if let Some(remark) = ahead.attempt(take_remark) {
            words.push(Term::Stop);
            add_remark(remark, words)?;
            words.push(Term::Stop);
        } else {
            break;
        }
        if !ahead.take_while(|letter| matches!(letter, '.' | '!')).is_empty() {
            words.push(Term::Stop);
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
    if cursor.take(")") && moves::words_before_move(remark).is_none() { Some(remark) } else { None }
}

/// A remark counts as far as it is phrases. What follows is a comment, and may name no side.
fn add_remark(remark: &str, words: &mut Vec<Term>) -> Option<()> {
    let mut cursor = Cursor::new(remark);
    let mut inside = Vec::new();
    take_words(&mut cursor, &mut inside)?;
    let has_comment = cursor.rest.contains(char::is_alphanumeric);
    while has_comment && matches!(inside.last(), Some(Term::By | Term::For)) {
        inside.pop();
    }
    if names_a_side(cursor.rest) || (has_comment && matches!(inside.last(), Some(Term::Side(_)))) {
        return None;
    }
    words.extend(inside);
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

/// Takes the value of `result:`, or with `has_result_key` false of `ending:`.
pub fn take(cursor: &mut Cursor<'_>, has_result_key: bool) -> Option<Claim> {
    cursor.attempt(|ahead| {
        let mut words = Vec::new();
        take_words(ahead, &mut words)?;
        // In "White forfeits" the side is no result by itself.
        let mut after = *ahead;
        after.take(" ");
        let goes_on = !after.take_while(char::is_alphabetic).is_empty() && !after.take(" :");
        if goes_on && matches!(words.last(), Some(Term::Side(_))) {
            return None;
        }
        claim_of(&words, has_result_key)
    })
}

/// Takes a result that has no key. It begins with a score, or with a side.
pub fn take_unkeyed(cursor: &mut Cursor<'_>) -> Option<Claim> {
    match take_word(&mut { *cursor })? {
        Term::Score(_) | Term::Side(_) => take(cursor, false),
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
    match take(&mut cursor, true) {
        Some(Claim { result: Some(result), ending: None }) if cursor.rest.trim().is_empty() => {
            Ok(result)
        }
        _ => Err(EXPECTED),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Option<(Option<Outcome>, Option<Ending>)> {
        let mut cursor = Cursor::new(text);
        let claim = take(&mut cursor, true)?;
        if !cursor.rest.is_empty() {
            return None;
        }
        Some((claim.result?, claim.ending))
    }

    #[test]
    fn each_phrase_gives_the_winner_that_it_means() {
        for text in [
            "black",
            "0-1 (Ann)",
            "a win for Black",
            "won by Black",
            "White lost",
            "Black wins 0-1",
            "Black won by colour and shape.",
        ] {
            assert_eq!(read(text), Some((Some(Win(Black)), None)), "{text}");
        }
        for text in [
            "White resigns",
            "White, resigned",
            "Black by resignation",
            "Black (resignation)",
            "Black wins by white resignation",
            "Black wins, White resigned",
            "0-1 (White resigned after an hour)",
            "0-1 (resigned)",
        ] {
            assert_eq!(read(text), Some((Some(Win(Black)), Some(Resignation))), "{text}");
        }
    }

    #[test]
    fn whatever_else_names_a_side_is_refused() {
        for text in [
            "resignation by White",
            "resignation (White)",
            "resigned, White",
            "White resignation",
            "White (resigned)",
            "White timeout",
            "time for White",
            "White forfeits",
            "win by White timeout",
            "lost by White",
            "White wins, Black wins",
            "1-0 (a bad day for Black)",
        ] {
            assert_eq!(read(text), None, "{text}");
        }
    }
}
