//! Text records, as people type them. spec/notation.md gives the grammar.
//!
//! 1. `lexer` turns a line into `tokens` that carry their values. It reads headers with `headers` and
//!    `tag_text`, results with `results`, and moves with `moves`.
//! 2. `lines` says what each line is for, and `split` finds by that where a game ends.
//! 3. `game` reads the tokens of one game, and `play` plays its moves.
//!
//! No step keeps tokens or lines: each asks the lexer again, so that memory stays near the file's size.
//! Whatever is not plain draws a warning.

mod game;
mod headers;
mod lexer;
mod lines;
mod moves;
mod play;
mod results;
mod split;
mod tag_text;
mod tokens;

use super::{Record, RecordError, warnings::Warnings};
use crate::{GameName, cursor::Cursor};
use game::{GameReader, Unnamed};
pub(super) use play::{Words, play_text};
#[cfg(feature = "serde")]
pub(super) use results::read_result;
use split::Splitter;
pub(super) use tag_text::tag_line;

/// Whether some line begins with `game:` and a game's name.
pub(super) fn names_a_game(text: &str) -> bool {
    text.lines().any(|line| headers::names_a_game(Cursor::new(line)))
}

/// Reads the games of one text, one after another.
pub(super) struct Reader {
    splitter: Splitter,
    /// The game of a record that names none: that of the record before it, or else the caller's.
    unnamed_game: Option<GameName>,
    /// The caller's game, if the caller gave its size too.
    pub given_game: Option<GameName>,
}

impl Reader {
    pub fn new(fallback: Option<GameName>) -> Self {
        Self { splitter: Splitter::default(), unnamed_game: fallback, given_game: fallback }
    }

    pub fn has_more(&self) -> bool {
        self.splitter.has_more()
    }

    /// `text` must be the same at each call.
    pub fn next_game(
        &mut self,
        text: &str,
        words: Words,
        warnings: &mut Warnings,
    ) -> Result<Record, RecordError> {
        let block = self.splitter.next_block(text, self.unnamed_game.is_some(), warnings);
        let unnamed = match self.unnamed_game {
            Some(game) if !block.is_named => {
                Some(Unnamed { game, is_given: self.given_game == Some(game) })
            }
            _ => None,
        };
        let mut reader = GameReader::new(text, words, unnamed, warnings);
        let record = reader.read(&block);
        self.unnamed_game = reader.game().or(unnamed.map(|it| it.game));
        record
    }
}
