//! The one tokeniser, and the one table of headers.

use alloc::{format, string::String};
use core::iter;

use super::{
    cursor::{Cursor, separates},
    quoting,
    results::{self, Claim},
};
use crate::{
    AnyMove, Cell, GameName, ParseError, annuvin,
    dualhex::{self, Size, Stone},
    record::{Ending, Tag},
    text,
};

#[derive(Clone, Copy, PartialEq)]
pub enum Key {
    Game,
    Position,
    Size,
    Result,
    Ending,
    Tag(Tag),
}

#[rustfmt::skip]
pub const HEADERS: &[(&str, Key)] = &[
    ("game", Key::Game), ("position", Key::Position),
    ("board size", Key::Size), ("board-size", Key::Size), ("board_size", Key::Size), ("size", Key::Size),
    ("result", Key::Result), ("outcome", Key::Result), ("winner", Key::Result), ("ending", Key::Ending),
    ("white", Key::Tag(Tag::White)), ("black", Key::Tag(Tag::Black)), ("date", Key::Tag(Tag::Date)),
    ("event", Key::Tag(Tag::Event)), ("site", Key::Tag(Tag::Site)), ("round", Key::Tag(Tag::Round)),
];

#[derive(Clone, PartialEq)]
pub enum Token<'a> {
    /// One move, or a chain of legs. [`moves`] lists them.
    Move,
    /// A turn number. A bare one has no mark such as `.` or `)`.
    Number {
        value: Option<u32>,
        bare: bool,
    },
    Game {
        game: GameName,
        sized: bool,
    },
    Position(&'a str),
    Size(Result<Size, ParseError>),
    /// A result or an ending, with its key if it has one.
    End(Claim, Option<Key>),
    Tag {
        tag: Tag,
        text: String,
        quoted: bool,
    },
    /// A key and a colon, with a value that does not fit.
    Unfit(Key, ParseError),
    Comment(&'a str),
    Unknown,
}

/// Each token of a line, with its text.
pub fn tokens(line: &str) -> impl Iterator<Item = (&str, Token<'_>)> + Clone {
    let mut cursor = Cursor(line);
    iter::from_fn(move || {
        cursor.take_while(separates);
        let start = Some(cursor).filter(|_| !cursor.0.is_empty())?;
        let token = (cursor.attempt(take_comment))
            .or_else(|| cursor.attempt(|ahead| take_moves(ahead, |_| {})).map(|()| Token::Move))
            .or_else(|| cursor.attempt(take_header))
            .or_else(|| results::take_unlabelled(&mut cursor).map(|claim| Token::End(claim, None)))
            .or_else(|| cursor.attempt(take_number))
            .unwrap_or_else(|| {
                cursor.take_word();
                Token::Unknown
            });
        Some((cursor.since(start).trim_end(), token))
    })
}

/// Hands over the moves of a [`Token::Move`].
pub fn moves(word: &str, found: impl FnMut(AnyMove)) {
    take_moves(&mut Cursor(word), found);
}

/// The first move of a word, if it is one that some game could have. A `stop` or `pass` may well be
/// plain English, and is none.
pub fn real_move(word: &str) -> Option<AnyMove> {
    let (mut first, mut cursor) = (None, Cursor(word));
    take_moves(&mut cursor, |mv| first = first.or(Some(mv)))?;
    first.filter(|mv| match mv {
        AnyMove::DualHex(_) => true,
        AnyMove::Annuvin(mv) => {
            mv.leg().is_some_and(|(from, _)| annuvin::rules::board().contains(from))
        }
    })
}

/// The first [real move](real_move) in free text, from its word to the end.
pub fn first_move(text: &str) -> Option<&str> {
    let mut cursor = Cursor(text);
    while !cursor.0.is_empty() {
        cursor.take_while(|letter| !letter.is_alphabetic());
        if real_move(cursor.0).is_some() {
            return Some(cursor.0);
        }
        cursor.take_while(char::is_alphanumeric);
    }
    None
}

fn take_comment<'a>(cursor: &mut Cursor<'a>) -> Option<Token<'a>> {
    cursor.take("#").map(|()| Token::Comment(cursor.take_while(|_| true)))
}

fn take_moves(cursor: &mut Cursor<'_>, mut found: impl FnMut(AnyMove)) -> Option<()> {
    const ENDINGS: &[(&str, annuvin::Move)] =
        &[("stop", annuvin::Move::Stop), ("pass", annuvin::Move::Pass)];
    if let Some(mut from) = cursor.take_cell() {
        let mut next = Some(cursor.attempt(take_leg)?);
        while let Some((to, captures)) = next {
            found(annuvin::Move::along(from, to, captures).into());
            (from, next) = (to, cursor.attempt(take_leg));
        }
    } else if let Some(stone) = cursor.attempt(take_stone) {
        found(dualhex::Move { stone, cell: cursor.take_cell()? }.into());
    } else {
        found(cursor.take_listed(ENDINGS)?.into());
    }
    cursor.at_end_of_word().then_some(())
}

fn take_stone(cursor: &mut Cursor<'_>) -> Option<Stone> {
    let stone = cursor.take_while(|letter| letter.is_ascii_lowercase()).parse().ok()?;
    cursor.take(" @ ").map(|()| stone)
}

/// Where a leg goes, and whether it is written as a capture.
fn take_leg(cursor: &mut Cursor<'_>) -> Option<(Cell, bool)> {
    let signed = cursor.attempt(|ahead| {
        let captures = ahead.take(" x").or_else(|| ahead.take(" :")).is_some();
        ahead.skip_spaces();
        let dash = || !ahead.take_while(|letter| matches!(letter, '-' | '>' | '→')).is_empty();
        (captures || { dash }()).then(|| ahead.skip_spaces())?;
        Some((ahead.take_cell()?, captures))
    });
    signed.or_else(|| Some((cursor.take_cell()?, false)))
}

fn take_number<'a>(cursor: &mut Cursor<'a>) -> Option<Token<'a>> {
    let bracketed = cursor.take("(").or_else(|| cursor.take("[")).is_some();
    let digits = cursor.take_while(|letter| letter.is_ascii_digit());
    let is_mark = |letter| {
        matches!(letter, '.' | ')' | '…') || (!digits.is_empty() && matches!(letter, ':' | ']'))
    };
    let bare = cursor.take_while(is_mark).is_empty();
    let whole = if bare {
        !bracketed && !digits.is_empty() && cursor.at_end_of_word()
    } else {
        !bracketed || !digits.is_empty()
    };
    let value = digits.chars().map(text::fold).collect::<String>().parse().ok();
    whole.then_some(Token::Number { value, bare })
}

fn take_header<'a>(cursor: &mut Cursor<'a>) -> Option<Token<'a>> {
    let bracketed = cursor.take("[").is_some();
    let key = cursor.take_listed(HEADERS)?;
    let has_colon =
        cursor.take(" :").is_some() || (bracketed && cursor.0.trim_start().starts_with('"'));
    if let Key::Tag(tag) = key {
        let (text, quoted) = has_colon.then(|| quoting::take_text(cursor))?;
        cursor.take(" ]");
        return Some(Token::Tag { tag, text, quoted });
    }
    // A size or a result is known by its value, so it can do without the colon.
    cursor.take_while(|letter| separates(letter) || matches!(letter, '=' | '-'));
    let value = match key {
        Key::Game if has_colon => take_game(cursor),
        Key::Position if has_colon => Ok(Token::Position(
            cursor.take_while(|letter| letter != '#').trim_end_matches(separates),
        )),
        Key::Size => take_size(cursor).map(Token::Size).ok_or(Size::EXPECTED),
        Key::Result => (results::take(cursor).filter(|claim| claim.result.is_some()))
            .map(|claim| Token::End(claim, Some(key)))
            .ok_or(results::EXPECTED),
        Key::Ending if has_colon => (cursor.take_listed(&[("none", Claim::default())]))
            .or_else(|| results::take(cursor).filter(|claim| claim.ending.is_some()))
            .map(|claim| Token::End(claim, Some(key)))
            .ok_or(Ending::EXPECTED),
        _ => return None,
    };
    cursor.take("\"]");
    value.map_or_else(
        |error| {
            has_colon.then(|| {
                cursor.take_word();
                Token::Unfit(key, error)
            })
        },
        Some,
    )
}

/// Takes `7`, `7x7` or `7 x 7`.
pub fn take_size(cursor: &mut Cursor<'_>) -> Option<Result<Size, ParseError>> {
    let take_digits = |ahead: &mut Cursor<'_>| {
        let digits = ahead.take_while(|letter| letter.is_ascii_digit());
        Some(digits.chars().map(text::fold).collect::<String>()).filter(|digits| !digits.is_empty())
    };
    let width = take_digits(cursor)?;
    let height = cursor.attempt(|ahead| {
        ahead.take(" x ").or_else(|| ahead.take(" by ")).and_then(|()| take_digits(ahead))
    });
    Some(format!("{width}x{}", height.as_ref().unwrap_or(&width)).parse())
}

/// Takes a game's name, and a size if one follows.
fn take_game<'a>(cursor: &mut Cursor<'a>) -> Result<Token<'a>, ParseError> {
    let name: String = cursor.take_word().chars().map(text::fold).collect();
    let mut ahead = *cursor;
    ahead.take_while(separates);
    // `1.` there is a turn number. Any other number must be a size, or it would be misread.
    let first_turn = Some(Token::Number { value: Some(1), bare: false });
    if !ahead.peek().is_some_and(char::is_numeric) || take_number(&mut { ahead }) == first_turn {
        return Ok(Token::Game { game: name.parse()?, sized: name.contains(char::is_numeric) });
    }
    let size = take_size(&mut ahead).filter(|_| ahead.at_end_of_word());
    *cursor = ahead;
    let game = format!("{name} {}", size.unwrap_or(Err(Size::EXPECTED))?).parse()?;
    Ok(Token::Game { game, sized: true })
}
