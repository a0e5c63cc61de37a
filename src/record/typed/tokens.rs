//! What the lexer makes of a line.

use alloc::{boxed::Box, string::String, vec::Vec};
use core::ops::Range;

use crate::{
    AnyMove, AnyPosition, GameName, InvalidPosition, Outcome, ParseError, annuvin,
    dualhex::Size,
    record::{Ending, Tag},
};

/// What a header gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    Game,
    Position,
    Size,
    Result,
    Ending,
    Tag(Tag),
}

pub struct Token {
    pub value: Value,
    /// Where its text stands in the file.
    pub span: Range<usize>,
    pub line: usize,
}

#[derive(Debug, PartialEq)]
pub enum Value {
    Moves(MoveWord),
    /// A turn number.
    Number {
        number: u32,
        mark: Mark,
    },
    Game {
        game: GameName,
        has_size: bool,
    },
    Position(Box<Result<AnyPosition, InvalidPosition>>),
    Size(Result<Size, ParseError>),
    /// A result or an ending, with its key if it has one.
    End {
        claim: Claim,
        key: Option<Key>,
    },
    Tag {
        tag: Tag,
        text: String,
        doubt: Option<TagDoubt>,
    },
    /// A PGN tag that a record does not keep.
    OtherTag,
    /// A key and a colon, with a value that does not fit. Unless it `is_meant`, it may begin a title.
    Unfit {
        key: Key,
        expected: ParseError,
        is_meant: bool,
    },
    /// A JSON record, which has no place among text.
    Json,
    Comment {
        is_numbered_turn: bool,
    },
    Unknown(Resembles),
}

/// One move, or a chain of legs.
#[derive(Debug, PartialEq)]
pub struct MoveWord {
    pub first: AnyMove,
    /// The further legs of a chain.
    pub further: Vec<annuvin::Move>,
    /// Whether it is spaced (`f4 - e3`) or bare (`f4e3`), as a pairing or a code might be too.
    pub is_loose: bool,
}

impl MoveWord {
    /// Whether some game could have this move. A `stop` or `pass` may well be plain English, and is none.
    pub fn is_real(&self) -> bool {
        match self.first {
            AnyMove::DualHex(_) => true,
            AnyMove::Annuvin(mv) => {
                mv.leg().is_some_and(|(from, _)| annuvin::rules::board().contains(from))
            }
        }
    }
}

/// What follows a turn number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    /// Nothing, so it may be a stray size or the end of a cell's name.
    None,
    /// `.`, `)` or the like.
    Plain,
    /// `...`, for a turn that goes on.
    Continued,
}

/// What an unknown word looks like.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Resembles {
    Nothing,
    Move,
    Json,
}

/// Why a tag's text may not be just text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TagDoubt {
    BeginsWithMove,
    HoldsMove,
    /// It holds what may be a header, a move or a score, and is kept whole.
    KeptWhole,
    /// Only a space parts it from the next header.
    CutShort,
}

/// What some words say about the end of a game.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Claim {
    /// `Some(None)` says that the game is unfinished.
    pub result: Option<Option<Outcome>>,
    pub ending: Option<Ending>,
}

impl Claim {
    /// Both claims together; `None` if they contradict each other.
    pub fn and(self, other: Self) -> Option<Self> {
        let both =
            Self { result: self.result.or(other.result), ending: self.ending.or(other.ending) };
        let reversed =
            Self { result: other.result.or(self.result), ending: other.ending.or(self.ending) };
        if both == reversed { Some(both) } else { None }
    }
}

/// What a line is for. It depends on the line alone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Class {
    /// It parts paragraphs: an empty line, a rule or a code fence.
    Blank,
    Comment,
    /// It names a game or a position, and may go on with headers and moves.
    Naming,
    Headers,
    Moves,
    /// Anything else. Only above a game is it allowed.
    Title,
}

pub struct Line {
    pub class: Class,
    pub tokens: Vec<Token>,
    pub span: Range<usize>,
    pub number: usize,
}

impl Value {
    pub fn key(&self) -> Option<Key> {
        match self {
            Self::Game { .. } => Some(Key::Game),
            Self::Position(_) => Some(Key::Position),
            Self::Size(_) => Some(Key::Size),
            Self::End { key, .. } => Some(key.unwrap_or(Key::Result)),
            Self::Tag { tag, .. } => Some(Key::Tag(*tag)),
            _ => None,
        }
    }
}

impl Line {
    pub fn values(&self) -> impl Iterator<Item = &Value> + Clone {
        self.tokens.iter().map(|token| &token.value)
    }

    /// Whether it begins with a result that has no key, as a title may too.
    pub fn is_bare_result(&self) -> bool {
        self.class == Class::Headers
            && matches!(self.values().next(), Some(Value::End { key: None, .. }))
    }

    /// Whether it begins `game:` and names none. It is a title only if a line that does name one follows.
    pub fn misnames_game(&self) -> bool {
        matches!(self.values().next(), Some(Value::Unfit { key: Key::Game, .. }))
    }
}
