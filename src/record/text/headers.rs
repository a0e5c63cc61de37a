//! The keys of headers, and the values that name a game.

use alloc::{string::String, vec, vec::Vec};

use super::{
    messages,
    words::{begins_play, ends_word, separates, take_number},
};
use crate::{
    GameName, ParseError,
    cursor::Cursor,
    dualhex::Size,
    record::{
        Problem, Tag,
        Tag::*,
        naming::{GivenPosition, games_named},
    },
    text::fold,
};

#[derive(Clone, Copy, PartialEq)]
pub enum Key {
    Game,
    Position,
    Size,
    Result,
    Ending,
    /// `None` is a PGN tag that a record does not keep.
    Tag(Option<Tag>),
    /// A PGN tag that cannot be dropped, and the reason to give.
    Refused(&'static str),
}

#[rustfmt::skip]
pub const KEYS: &[(&str, Key)] = &[
    ("game", Key::Game), ("position", Key::Position),
    ("board size", Key::Size), ("board-size", Key::Size), ("board_size", Key::Size), ("size", Key::Size),
    ("result", Key::Result), ("outcome", Key::Result), ("winner", Key::Result), ("ending", Key::Ending),
    ("white", Key::Tag(Some(White))), ("black", Key::Tag(Some(Black))), ("date", Key::Tag(Some(Date))),
    ("event", Key::Tag(Some(Event))), ("site", Key::Tag(Some(Site))), ("round", Key::Tag(Some(Round))),
];

/// Whether a key and a colon come next.
pub fn is_keyed(mut cursor: Cursor<'_>) -> bool {
    cursor.take_listed(KEYS).is_some() && cursor.take(" :")
}

/// Takes `key:`, Markdown's `**key:**`, PGN's `[Key`, or a spreadsheet's cell that holds only a key.
pub fn take_heading(cursor: &mut Cursor<'_>) -> Option<Key> {
    if begins_play(*cursor) {
        return None;
    }
    cursor.attempt(|ahead| {
        if ahead.take("[ ") {
            return take_pgn_name(ahead);
        }
        let is_bold = ahead.take("**");
        let key = ahead.take_listed(KEYS)?;
        let is_heading = if is_bold {
            ahead.take(" :**") || ahead.take("** :")
        } else {
            ahead.take(" :") || take_cell_end(&mut { *ahead }).is_some()
        };
        if is_heading { Some(key) } else { None }
    })
}

/// Takes the name of a PGN tag, if text in quotes follows it.
fn take_pgn_name(cursor: &mut Cursor<'_>) -> Option<Key> {
    const NOT_READ: Key = Key::Refused(messages::NOT_READ);
    let begins_with_letter = cursor.peek().is_some_and(char::is_alphabetic);
    let mut key = cursor.take_listed(KEYS);
    key = key.or_else(|| cursor.take_listed(&[("fen", NOT_READ), ("variant", NOT_READ)]));
    let rest_of_name = cursor.take_while(|letter| letter.is_alphanumeric() || letter == '_');
    if !{ *cursor }.take(" \"") {
        None
    } else if !begins_with_letter {
        Some(Key::Refused(messages::NO_TAG_NAME))
    } else if key.is_some() && rest_of_name.is_empty() {
        key
    } else {
        Some(Key::Tag(None))
    }
}

/// Takes the end of a spreadsheet's cell, and gives the character that separates the cells.
pub fn take_cell_end(cursor: &mut Cursor<'_>) -> Option<char> {
    let mut ends = [",", ";", "\t", "\",", "\";", "\"\t"].into_iter();
    ends.find(|end| cursor.take(end))?.chars().last()
}

/// Whether another header may follow this text: it ends with `,`, `;`, a tab or two spaces.
pub fn separates_headers(before: &str) -> bool {
    before.strip_suffix(' ').unwrap_or(before).ends_with([',', ';', '\t']) || before.ends_with("  ")
}

/// Takes `7`, `7x7` or `7 x 7`.
pub fn take_size(cursor: &mut Cursor<'_>) -> Result<GameName, ParseError> {
    let width = cursor.take_number().ok_or(Size::EXPECTED)?;
    let height = if cursor.take(" x ") { cursor.take_number() } else { Some(width) };
    let is_whole = height == Some(width) && cursor.peek().is_none_or(ends_word);
    let size = u8::try_from(width).ok().and_then(Size::new).filter(|_| is_whole);
    size.map(GameName::DualHex).ok_or(Size::EXPECTED)
}

/// Takes a game's name, and gives the games that it may mean.
pub fn take_game(cursor: &mut Cursor<'_>) -> Result<Vec<GameName>, ParseError> {
    let name: String = cursor.take_while(|letter| !ends_word(letter)).chars().map(fold).collect();
    if name != "dualhex" {
        return games_named(&name);
    }
    // `1.` after the name is a turn number. Any other number must be a size, or it would be misread.
    cursor.take_while(separates);
    let is_turn = take_number(&mut { *cursor }).is_some_and(|it| it.value == 1 && !it.is_bare);
    if cursor.peek().is_some_and(char::is_numeric) && !is_turn {
        return Ok(vec![take_size(cursor)?]);
    }
    games_named(&name)
}

/// Takes a position, which runs to a comment, a quote or another header.
pub fn take_position(cursor: &mut Cursor<'_>) -> Result<GivenPosition, Problem> {
    let mut line = String::new();
    while !is_keyed(*cursor)
        && let Some(letter) = cursor.take_if(|letter| !matches!(letter, '#' | '{' | '"'))
    {
        line.push(letter);
    }
    GivenPosition::new(line.trim_end_matches(separates))
}

/// Takes the label `Moves:`, which may stand before a list of moves.
pub fn take_moves_label(cursor: &mut Cursor<'_>) -> bool {
    ["moves :", "**moves:**", "**moves**:"].iter().any(|label| cursor.take(label))
}
