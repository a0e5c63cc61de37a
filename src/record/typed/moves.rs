//! Words that are moves, and what stands between words.

use alloc::vec::Vec;

use super::tokens::{MoveWord, Resembles};
use crate::{
    annuvin::{self, notation::take_link},
    cursor::Cursor,
    dualhex,
};

/// What stands between words: commas and a spreadsheet's quotes, a table's bars, and code ticks.
pub fn separates(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, ',' | ';' | '、' | '"' | '|' | '`')
}

/// What may follow a move and means nothing: `!`, `?` and a closing full stop.
pub fn annotates(letter: char) -> bool {
    matches!(letter, '!' | '?' | '.' | '。')
}

/// Whether the word ends here. A comment may follow it directly.
pub fn ends_word(letter: char) -> bool {
    separates(letter) || matches!(letter, '#' | '{')
}

/// Takes one word that is a move or a chain of legs.
///
/// If it only begins like one, the cursor is left after that beginning. So no text is read twice, however
/// long the chain.
pub fn take_word(cursor: &mut Cursor<'_>) -> Result<MoveWord, Resembles> {
    let word = take_moves(cursor)?;
    cursor.take_while(annotates);
    if cursor.peek().is_none_or(ends_word) {
        Ok(word)
    } else if word.is_real() && !word.is_loose {
        Err(Resembles::Move)
    } else {
        Err(Resembles::Nothing)
    }
}

fn take_moves(cursor: &mut Cursor<'_>) -> Result<MoveWord, Resembles> {
    if let Some(from) = cursor.take_cell() {
        return take_chain(cursor, from);
    }
    let start = *cursor;
    if let Ok(mv) = dualhex::notation::take_move(cursor) {
        return Ok(MoveWord { first: mv.into(), further: Vec::new(), is_loose: false });
    }
    *cursor = start;
    if let Some(mv) = cursor.take_listed(annuvin::notation::ENDINGS) {
        return Ok(MoveWord { first: mv.into(), further: Vec::new(), is_loose: false });
    }
    let mut letters =
        start.rest.chars().take_while(|letter| letter.is_alphabetic() || *letter == '@');
    let has_early_sign = letters.by_ref().take(3).skip(1).any(|letter| letter == '@');
    Err(if has_early_sign { Resembles::Move } else { Resembles::Nothing })
}

fn take_chain(cursor: &mut Cursor<'_>, from: crate::Cell) -> Result<MoveWord, Resembles> {
    let Some(link) = take_link(cursor) else {
        let has_sign = matches!(cursor.peek(), Some('-' | 'x'));
        return Err(if has_sign { Resembles::Move } else { Resembles::Nothing });
    };
    let first = annuvin::Move::along(from, link.to, link.captures).into();
    let mut word = MoveWord { first, further: Vec::new(), is_loose: link.is_loose };
    let mut at = link.to;
    while let Some(link) = take_link(cursor) {
        word.further.push(annuvin::Move::along(at, link.to, link.captures));
        at = link.to;
    }
    Ok(word)
}

/// How many words of free text come before its first [real](MoveWord::is_real) move, if it has one.
pub fn words_before_move(text: &str) -> Option<usize> {
    let mut cursor = Cursor::new(text);
    for count in 0.. {
        cursor.take_while(|letter| !letter.is_alphabetic());
        cursor.peek()?;
        if take_word(&mut cursor).is_ok_and(|word| word.is_real()) {
            return Some(count);
        }
        cursor.take_while(char::is_alphanumeric);
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_is_a_move_only_as_a_whole() {
        let take = |text| take_word(&mut Cursor::new(text)).map(|word| 1 + word.further.len());
        assert_eq!(take("a1xc3:e5!? x"), Ok(2));
        assert_eq!(take("wx @ a1."), Ok(1));
        assert_eq!(take("f4 - e3{why}"), Ok(1));
        for near in ["g5-f4x", "c1-dd2", "WX@a0", "W@a1", "WX@a1.5"] {
            assert_eq!(take(near), Err(Resembles::Move), "{near}");
        }
        for other in ["passed", "@", "e5", "info@club"] {
            assert_eq!(take(other), Err(Resembles::Nothing), "{other}");
        }
    }

    #[test]
    fn free_text_holds_a_move_only_if_a_game_could_have_it() {
        assert_eq!(words_before_move("1. g5 - f4"), Some(0));
        assert_eq!(words_before_move("the (WX@a1 opening"), Some(1));
        assert_eq!(words_before_move("pass z9-z9-z9 H5N1"), None);
    }
}
