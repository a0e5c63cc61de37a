//! Text records, as people type them. spec/notation.md gives the grammar.
//!
//! Text goes through three steps, and none looks back at the characters:
//!
//! 1. `lexer` turns each line into `tokens` that carry their values, and gives it a class. It reads
//!    headers with `headers` and `tag_text`, results with `results`, and moves with `moves`.
//! 2. `split` groups the lines into games.
//! 3. `game` reads one such group, and `play` plays its moves.
//!
//! Where two readings remain, a step refuses or warns. It never guesses in silence.

mod game;
mod headers;
mod lexer;
mod moves;
mod play;
mod results;
mod split;
mod tag_text;
mod tokens;

use alloc::vec::Vec;

use super::{Record, RecordError};
use crate::{GameName, cursor::Cursor};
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
    is_first: bool,
}

impl Reader {
    pub fn new(fallback: Option<GameName>) -> Self {
        Self { splitter: Splitter::new(), unnamed_game: fallback, is_first: true }
    }

    pub fn has_more(&self) -> bool {
        self.splitter.has_more()
    }

    /// `text` must be the same at each call.
    pub fn next_game(
        &mut self,
        text: &str,
        words: Words,
        warnings: &mut Vec<RecordError>,
    ) -> Result<Record, RecordError> {
        let block = self.splitter.next_block(text, self.unnamed_game.is_some());
        let mut reader = game::GameReader::new(text, words, self.unnamed_game, warnings);
        let record = reader.read(&block, self.is_first);
        if let Some(named) = reader.named_game() {
            self.unnamed_game = named;
        }
        self.is_first = false;
        record
    }
}
