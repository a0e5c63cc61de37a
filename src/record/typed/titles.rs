//! Lines that are passed over: whether they hold anything that was meant to count.

use super::{
    cursor::Cursor,
    results,
    tokens::{self, HEADERS, Key, Token, real_move, tokens},
};
use crate::dualhex::Size;

/// The first move of a line that is no title, because it begins with a move or is half moves.
pub fn moves_in(line: &str) -> Option<&str> {
    let (mut words, mut moves, mut endings) = (0, 0, 0);
    let (mut first, mut first_ending) = (None, None);
    for (word, token) in tokens(line) {
        match token {
            Token::Number { .. } | Token::Comment(_) => continue,
            Token::Move if real_move(word).is_some() => {
                (moves, first) = (moves + 1, first.or(Some(word)))
            }
            Token::Move => (endings, first_ending) = (endings + 1, first_ending.or(Some(word))),
            // The text of a tag is judged with its key as one more word.
            Token::Tag { quoted: false, .. } if words == 0 => {
                let mut text = Cursor(line);
                text.take_while(|letter| letter != ':');
                return moves_in(text.0);
            }
            _ => {}
        }
        words += 1;
        if moves == words {
            return first;
        }
    }
    first.filter(|_| 2 * moves >= words).or(first_ending.filter(|_| endings == words))
}

/// Whether a comment is a turn that somebody numbered `#1`.
pub fn is_numbered_turn(comment: &str) -> bool {
    let mut all = tokens(comment).map(|(_, token)| token);
    matches!(all.next(), Some(Token::Number { value: Some(_), .. }))
        && all.next() == Some(Token::Move)
}

/// The line from each of its words on.
fn tails(line: &str) -> impl Iterator<Item = Cursor<'_>> {
    let mut cursor = Cursor(line);
    core::iter::from_fn(move || {
        cursor.take_while(|letter| !letter.is_alphanumeric());
        let tail = cursor;
        (!cursor.take_while(char::is_alphanumeric).is_empty()).then_some(tail)
    })
}

/// A size that a title speaks of, as `7x7` or `size 7`, and whether the line is there to give it.
pub fn size_in(line: &str) -> Option<(Size, bool)> {
    tails(line).find_map(|mut tail| {
        let (start, has_key) = (tail, tail.take_listed(HEADERS) == Some(Key::Size));
        tail.take_while(|letter| !letter.is_alphanumeric());
        let number = tail;
        let size = tokens::take_size(&mut tail)?.ok()?;
        let is_square = !tail.since(number).chars().all(char::is_numeric);
        let others = tails(start.since(Cursor(line))).chain(tails(tail.0));
        let idle = [("board", ()), ("dualhex", ()), ("size", ())];
        let alone = || { others }.all(|mut word| word.take_listed(&idle).is_some());
        // `Size: 7 (small)` is a header with a remark, and `Size: 12 players` is none.
        let is_header = has_key
            && tails(start.since(Cursor(line))).next().is_none()
            && !tail.0.trim_start().starts_with(char::is_alphanumeric);
        (has_key || is_square).then(|| (size, is_header || alone()))
    })
}

/// Whether a title has the key of a result, and further on something like one.
pub fn speaks_of_result(line: &str) -> bool {
    let mut words = tails(line);
    words.any(|mut tail| tail.take_listed(HEADERS) == Some(Key::Result))
        && words
            .take(8)
            .any(|mut tail| results::take(&mut tail).is_some_and(|claim| claim.result.is_some()))
}
