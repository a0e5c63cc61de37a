//! What the lexer makes of a line.

use alloc::{boxed::Box, collections::BTreeSet, string::String, vec::Vec};

use crate::{
    AnyMove, AnyPosition, GameName, InvalidPosition, Outcome, ParseError, annuvin,
    dualhex::Size,
    record::{Ending, Tag, error::Span},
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

impl Key {
    pub fn is_end(&self) -> bool {
        matches!(self, Self::Result | Self::Ending)
    }

    pub fn is_tag(&self) -> bool {
        matches!(self, Self::Tag(_))
    }
}

pub type Keys = BTreeSet<Key>;

pub struct Token<'a> {
    pub value: Value,
    pub at: Span<'a>,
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
        is_plain: bool,
    },
    Tag {
        tag: Tag,
        text: TagText,
    },
    /// A PGN tag that a record does not keep.
    OtherTag,
    /// A key and a colon, with a value that does not fit. Unless it `is_meant`, it may begin a title.
    Unfit {
        key: Key,
        expected: ParseError,
        is_meant: bool,
    },
    Comment {
        is_numbered_turn: bool,
    },
    /// A line such as `---`.
    Rule,
    Unknown,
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

#[derive(Debug, PartialEq)]
pub struct TagText {
    pub text: String,
    /// Whether it stood without the quotes that a written record would give it.
    pub needs_quotes: bool,
    /// If it stood without quotes and holds a move, how many words come before that.
    pub words_before_move: Option<usize>,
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
