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

/// Words that say nothing more beside a size such as `7x7`.
const BESIDE_SIZE: &[(&str, ())] = &[("board", ()), ("dualhex", ())];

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
        Key::Result => match cursor
            .attempt(|ahead| results::take(ahead, true).filter(|it| it.result.is_some()))
        {
            Some(claim) => Ok(Value::End { claim, key: Some(key) }),
            None => Err(results::EXPECTED),
        },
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
    let none = cursor.take_listed(&[("none", Claim::default())]);
    let claim = none.or_else(|| {
        cursor.attempt(|ahead| results::take(ahead, false).filter(|it| it.ending.is_some()))
    });
    Ok(Value::End { claim: claim.ok_or(Ending::EXPECTED)?, key: Some(Key::Ending) })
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

/// Takes `7`, `7x7` or `7 x 7`, with any remark in brackets.
fn take_size(cursor: &mut Cursor<'_>) -> Option<Result<Size, ParseError>> {
    let width = cursor.take_number()?;
    let height = cursor.attempt(take_height).unwrap_or(width);
    cursor.attempt(|ahead| {
        let is_opened = ahead.take(" (");
        let remark = ahead.take_while(|letter| letter.is_alphabetic() || letter == ' ');
        if is_opened && ahead.take(")") { Some(remark) } else { None }
    });
    Some(format!("{width}x{height}").parse())
}

fn take_height(cursor: &mut Cursor<'_>) -> Option<u32> {
    if cursor.take(" x ") || cursor.take(" by ") { cursor.take_number() } else { None }
}

/// Takes a size that has no key: `7x7`, `Board: 7x7`, `DualHex 7x7` or `7x7 board`.
pub fn take_square(cursor: &mut Cursor<'_>) -> Option<Value> {
    cursor.attempt(|ahead| {
        for _ in BESIDE_SIZE {
            if ahead.take_listed(BESIDE_SIZE).is_some() {
                ahead.take_while(|letter| !letter.is_alphanumeric() && letter != '#');
            }
        }
        let mut square = *ahead;
        square.take_number()?;
        take_height(&mut square)?;
        let size = take_size(ahead)?.ok()?;
        for _ in BESIDE_SIZE {
            ahead.attempt(|after| {
                after.skip_spaces();
                after.take_listed(BESIDE_SIZE)
            });
        }
        if ahead.is_in_word() { None } else { Some(Value::Size(Ok(size))) }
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
