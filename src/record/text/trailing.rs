//! Finds headers at the end of one game that may have been meant for the next game.
//!
//! Such a header is a fault of both games. Otherwise one game could lose it, or the other gain it, with no message.

use super::{
    draft::Draft,
    headers::{Key, take_heading},
    kind::Kind,
    search::word_starts,
};
use crate::{cursor::Cursor, record::Span};

/// The headers that stand below a game's name, its last move and its result.
#[derive(Default)]
pub struct TrailingHeaders<'a> {
    first: Option<Span<'a>>,
    /// Whether one of them stands in a paragraph that has no name, move or result above it.
    has_own_paragraph: bool,
    /// Whether a paragraph has ended since the first of them.
    is_cut_off: bool,
    /// Whether the current paragraph has a name, a move or a result.
    is_paragraph_claimed: bool,
    /// The last line of the current paragraph that was not a comment.
    last_line: Option<Span<'a>>,
}

impl<'a> TrailingHeaders<'a> {
    /// Notes a line just before `draft` reads it.
    pub fn note(&mut self, line: Span<'a>, kind: Kind, draft: &Draft<'_>) {
        let is_trailing = match kind {
            Kind::Nothing | Kind::Semicolon | Kind::FreeText => return,
            Kind::Blank | Kind::Rule => {
                self.is_paragraph_claimed = false;
                self.is_cut_off = self.first.is_some();
                self.last_line = None;
                return;
            }
            Kind::Header(Key::Tag(_) | Key::Size | Key::Refused(_)) => true,
            Kind::Header(Key::Position) => draft.has_position() || draft.is_past_headers(),
            Kind::Header(Key::Game | Key::Result | Key::Ending) | Kind::Moves | Kind::Result => {
                false
            }
        };
        self.last_line = Some(line);
        if is_trailing {
            self.first.get_or_insert(line);
            self.has_own_paragraph |= !self.is_paragraph_claimed;
        } else {
            self.first = None;
            self.has_own_paragraph = false;
            self.is_cut_off = false;
            self.is_paragraph_claimed = true;
        }
    }

    /// The first of the headers, if it stands in an earlier paragraph.
    pub fn in_earlier_paragraph(&self) -> Option<Span<'a>> {
        self.first.filter(|_| self.is_cut_off)
    }

    /// The header that the next game could own. `is_refused` says whether this game has a fault.
    pub fn disputed(&self, is_refused: bool) -> Option<Span<'a>> {
        // position: annuvin white=c3 black=a1 mover=white
        //
        // white: Ann
        //
        // game: annuvin
        if self.has_own_paragraph {
            return self.first;
        }
        // 1. g5-f4
        // white: Ann         The header is a fault here, and the next game begins directly below it.
        // game: annuvin
        let last_line = self.last_line.filter(|_| is_refused)?;
        // 1. g5-f4 *[Event "Final"]      Two files were joined, and the first had no last line end.
        self.first.or(Some(last_line).filter(|line| holds_header(line.text)))
    }
}

/// Whether the text holds a header that can stand above `game:`.
fn holds_header(text: &str) -> bool {
    let brackets = text.match_indices('[').map(|(index, _)| Cursor::new(&text[index..]));
    let mut starts = word_starts(text).chain(brackets);
    starts.any(|mut start| {
        matches!(take_heading(&mut start), Some(Key::Tag(_) | Key::Position | Key::Size))
    })
}
