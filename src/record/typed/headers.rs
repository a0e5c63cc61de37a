//! The one table of headers, and the values of all but tags.

use alloc::{boxed::Box, format, string::String};

use super::{
    moves::{ends_word, separates},
    results,
    tokens::{Claim, Key, Value},
};
use crate::{
    AnyPosition, GameName, ParseError,
    cursor::Cursor,
    dualhex::Size,
    record::{Ending, Tag},
    text,
};

#[rustfmt::skip]
const KEYS: &[(&str, Key)] = &[
    ("game", Key::Game), ("position", Key::Position),
    ("board size", Key::Size), ("board-size", Key::Size), ("board_size", Key::Size), ("size", Key::Size),
    ("result", Key::Result), ("outcome", Key::Result), ("winner", Key::Result), ("ending", Key::Ending),
    ("white", Key::Tag(Tag::White)), ("black", Key::Tag(Tag::Black)), ("date", Key::Tag(Tag::Date)),
    ("event", Key::Tag(Tag::Event)), ("site", Key::Tag(Tag::Site)), ("round", Key::Tag(Tag::Round)),
];

/// The start of a header.
#[derive(Clone, Copy)]
pub struct Heading {
    pub key: Key,
    /// Whether a colon follows, or PGN's quote. A size or a result can do without.
    pub is_marked: bool,
    /// Whether it is `result` itself, which is never the start of a title as "Winner" may be.
    is_result: bool,
    is_bracketed: bool,
}

pub fn take_heading(cursor: &mut Cursor<'_>) -> Option<Heading> {
    cursor.attempt(|ahead| {
        let is_bracketed = ahead.take("[");
        let is_result = { *ahead }.take("result");
        let key = ahead.take_listed(KEYS)?;
        let is_marked = ahead.take(" :") || (is_bracketed && { *ahead }.take(" \""));
        Some(Heading { key, is_marked, is_result, is_bracketed })
    })
}

/// Whether a line begins with `game:` and a game's name.
pub fn names_a_game(mut line: Cursor<'_>) -> bool {
    line.take_while(|letter| separates(letter) || letter == '>');
    let Some(heading @ Heading { key: Key::Game, .. }) = take_heading(&mut line) else {
        return false;
    };
    matches!(take_value(&mut line, heading), Some(Value::Game { .. }))
}

/// Takes the value of any header but a tag. Without a colon, words that fit no value are no header.
pub fn take_value(cursor: &mut Cursor<'_>, heading: Heading) -> Option<Value> {
    let Heading { key, is_marked, .. } = heading;
    cursor.take_while(|letter| separates(letter) || matches!(letter, '=' | '-'));
    let value = match key {
        Key::Game if is_marked => take_game(cursor),
        Key::Position if is_marked => take_position(cursor, heading),
        Key::Size => take_size(cursor).map(Value::Size).ok_or(Size::EXPECTED),
        Key::Result => results::take(cursor, Some(key)).ok_or(results::EXPECTED),
        Key::Ending if is_marked => take_ending(cursor),
        _ => return None,
    };
    match value {
        Ok(value) => {
            cursor.take("\"]");
            Some(value)
        }
        Err(expected) if is_marked => Some(take_unfit(cursor, heading, expected)),
        Err(_) => None,
    }
}

/// Takes the rest of the line. After `result:`, one word is a slip, and a side is never a title.
fn take_unfit(cursor: &mut Cursor<'_>, heading: Heading, expected: ParseError) -> Value {
    let rest = cursor.take_while(|letter| !matches!(letter, '#' | ':'));
    let is_one_word =
        rest.split(separates).filter(|word| word.contains(char::is_alphanumeric)).count() == 1;
    let is_meant = match heading.key {
        Key::Result => heading.is_result && (is_one_word || results::names_a_side(rest)),
        Key::Ending => results::names_a_side(rest),
        _ => false,
    };
    Value::Unfit { key: heading.key, expected, is_meant }
}

fn take_ending(cursor: &mut Cursor<'_>) -> Result<Value, ParseError> {
    let key = Some(Key::Ending);
    let none = Value::End { claim: Claim::default(), key, is_plain: true };
    match cursor.take_listed(&[("none", ())]) {
        Some(()) => Ok(none),
        None => results::take(cursor, key).ok_or(Ending::EXPECTED),
    }
}

/// Text that has a game's name and fields was meant as a position, valid or not.
fn take_position(cursor: &mut Cursor<'_>, heading: Heading) -> Result<Value, ParseError> {
    let is_end = |letter| {
        matches!(letter, '#' | '{' | '|' | ':')
            || (heading.is_bracketed && matches!(letter, '"' | ']'))
    };
    let mut ahead = *cursor;
    let line = ahead.take_while(|letter| !is_end(letter)).trim_end_matches(separates);
    let position = line.parse::<AnyPosition>();
    let has_fields = line.contains('=') && text::split_name(line).0.parse::<GameName>().is_ok();
    if position.is_err() && !has_fields {
        return Err(ParseError("a game's name and its fields; this is not a valid position"));
    }
    *cursor = ahead;
    cursor.take("]");
    Ok(Value::Position(Box::new(position)))
}

/// Takes `7`, `7x7` or `7 x 7`.
fn take_size(cursor: &mut Cursor<'_>) -> Option<Result<Size, ParseError>> {
    let width = cursor.take_number()?;
    let height = cursor.attempt(|ahead| if ahead.take(" x ") { ahead.take_number() } else { None });
    Some(format!("{width}x{}", height.unwrap_or(width)).parse())
}

/// Takes a size that has no key, such as `7x7`.
pub fn take_square(cursor: &mut Cursor<'_>) -> Option<Value> {
    let start = *cursor;
    cursor.attempt(|ahead| {
        let size = take_size(ahead)?.ok()?;
        let is_square = ahead.since(start).contains(|letter| text::fold(letter) == 'x');
        if is_square && !ahead.is_in_word() { Some(Value::Size(Ok(size))) } else { None }
    })
}

/// Takes a game's name, and a size if one follows.
fn take_game(cursor: &mut Cursor<'_>) -> Result<Value, ParseError> {
    let mut ahead = *cursor;
    let name: String =
        ahead.take_while(|letter| !ends_word(letter)).chars().map(text::fold).collect();
    let mut value = Value::Game { game: name.parse()?, has_size: name.contains(char::is_numeric) };
    // `1.` after the name is a turn number. Any other number must be a size, or it would be misread.
    let mut size = ahead;
    size.take_while(separates);
    let is_first_turn = ["1.", "1)", "1:", "1]", "1…"].iter().any(|mark| { size }.take(mark));
    if size.peek().is_some_and(char::is_numeric) && !is_first_turn {
        let side = take_size(&mut size).filter(|_side| size.peek().is_none_or(ends_word));
        let game = format!("{name} {}", side.unwrap_or(Err(Size::EXPECTED))?).parse()?;
        value = Value::Game { game, has_size: true };
        ahead = size;
    }
    *cursor = ahead;
    Ok(value)
}
