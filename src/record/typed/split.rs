//! Where one game ends and the next begins.
//!
//! A game begins at a line that names it. The lines between the last move of one game and that line
//! go to the next game from the first that is a title, repeats a header, or stands in the same
//! paragraph as the naming line. Headers that follow the moves, up to a blank line, stay behind.

use alloc::vec::Vec;

use super::{
    cursor::Cursor,
    titles,
    tokens::{Key, Token, tokens},
};
use crate::{AnyPosition, GameName, record::games::offsets, text};

#[derive(Clone, Copy, PartialEq)]
pub enum Line {
    Blank,
    Comment,
    /// It names a game, and may go on with moves or a result.
    Names {
        key: Key,
        plays: bool,
    },
    /// It begins `game:` but names none: a title, unless moves follow.
    Misnames,
    Header(Key),
    Moves,
    /// It is no title of a later game, though it could be one at the top of a file.
    Doubtful,
    Text,
}

pub fn classify(line: &str) -> Line {
    let all = tokens(line);
    let Some((word, first)) = all.clone().next() else { return Line::Blank };
    let names = |key| Line::Names {
        key,
        plays: all.clone().any(|(_, token)| matches!(token, Token::Move | Token::End(..))),
    };
    let is_known = || all.clone().all(|(_, token)| token != Token::Unknown);
    match first {
        Token::Comment(_) => Line::Comment,
        Token::Game { .. } => names(Key::Game),
        Token::Position(text) if is_position(text) => names(Key::Position),
        Token::Unfit(Key::Game, _) => Line::Misnames,
        _ if titles::moves_in(line).is_some() => Line::Moves,
        Token::Tag { tag, .. } => Line::Header(Key::Tag(tag)),
        Token::Size(_) if is_known() => Line::Header(Key::Size),
        Token::End(_, Some(key)) | Token::Unfit(key, _) => Line::Header(key),
        Token::End(_, None) if is_known() && word.starts_with(char::is_alphabetic) => {
            Line::Header(Key::Result)
        }
        Token::End(_, None) if is_known() => Line::Doubtful,
        Token::Number { bare: false, .. } | Token::Position(_) => Line::Doubtful,
        _ if all.clone().any(|(word, token)| token == Token::Unknown && is_nearly_a_move(word)) => {
            Line::Doubtful
        }
        _ => Line::Text,
    }
}

/// Whether this was meant as a position, valid or not.
fn is_position(text: &str) -> bool {
    let has_fields = text.contains('=') && text::split_name(text).0.parse::<GameName>().is_ok();
    has_fields || text.parse::<AnyPosition>().is_ok()
}

fn is_nearly_a_move(word: &str) -> bool {
    let mut cursor = Cursor(word);
    let begins_leg = cursor.take_cell().is_some() && matches!(cursor.peek(), Some('-' | 'x'));
    begins_leg || word.chars().take(4).any(|letter| letter == '@')
}

/// The length of the first game of `text`, and whether what follows could also be its last line.
pub fn first_game(text: &str) -> (usize, bool) {
    let mut seen: Vec<Key> = Vec::new();
    let (mut named, mut played, mut concluded, mut misnamed) = (false, false, false, false);
    // Since the last line that surely is this game's: where the next may begin, whether that is in
    // doubt, and where the latest paragraph began.
    let (mut next, mut paragraph): (Option<(usize, bool)>, Option<usize>) = (None, None);
    for (offset, line) in offsets(text) {
        let cut = [next, paragraph.map(|start| (start, false))].into_iter().flatten().min();
        match classify(line) {
            Line::Names { key, .. } if named && (played || concluded || seen.contains(&key)) => {
                return cut.unwrap_or((offset, false));
            }
            Line::Moves if named && misnamed => return cut.unwrap_or((offset, false)),
            Line::Names { key, plays } => {
                seen.push(key);
                (named, played, misnamed, next, paragraph) = (true, plays, false, None, None);
            }
            Line::Moves if misnamed => (named, played, misnamed) = (true, true, false),
            Line::Misnames => {
                misnamed = true;
                next = next.or(named.then_some((offset, false)));
            }
            Line::Header(key) if !seen.contains(&key) && (key != Key::Size || !played) => {
                seen.push(key);
                concluded |= named && key == Key::Result;
            }
            _ if !named => {}
            Line::Moves | Line::Doubtful if !misnamed => {
                (played, next, paragraph) = (true, None, None)
            }
            Line::Blank => {
                next = next.filter(|&(_, in_doubt)| !in_doubt);
                paragraph = Some(offset);
            }
            Line::Header(_) | Line::Text => {
                next = next.or(Some((offset, paragraph.is_none() && !concluded)));
            }
            Line::Moves | Line::Doubtful | Line::Comment => {}
        }
    }
    (text.len(), false)
}
