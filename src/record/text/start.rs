//! The headers that say which game a text record is, and where it starts.

use alloc::{vec, vec::Vec};
use core::mem;

use super::{
    headers::{Key, take_game, take_position, take_size},
    messages,
};
use crate::{
    AnyPosition, Game, GameName,
    cursor::Cursor,
    record::{
        Problem, RecordError, Span,
        naming::{GivenPosition, Settings, every_game},
    },
};

/// What `game:`, `size:` and `position:` have said so far.
pub struct Start<'a> {
    /// The games that fit all of those headers.
    fitting: Vec<GameName>,
    /// The last of those headers, or else the game's first line.
    pub named_at: Span<'a>,
    pub has_game: bool,
    /// This is true even if the position is faulty.
    pub has_position: bool,
    given: Option<(GivenPosition, Span<'a>)>,
    /// The given position, once its size is known. It is kept so that a long line is not read again and again.
    pub position: Option<AnyPosition>,
}

impl<'a> Start<'a> {
    pub fn new(first_line: usize) -> Self {
        Self {
            fitting: every_game(),
            named_at: Span { text: "", line: first_line },
            has_game: false,
            has_position: false,
            given: None,
            position: None,
        }
    }

    pub fn is_named(&self) -> bool {
        self.has_game || self.has_position
    }

    /// Reads the value of one of the three headers. `at` is the header's place in the file.
    pub fn read(
        &mut self,
        key: Key,
        cursor: &mut Cursor<'_>,
        at: Span<'a>,
        settings: &Settings,
    ) -> Result<(), Problem> {
        let mut is_repeated = false;
        let named = if key == Key::Game {
            is_repeated = mem::replace(&mut self.has_game, true);
            take_game(cursor)?
        } else if key == Key::Position {
            is_repeated = mem::replace(&mut self.has_position, true);
            let given = take_position(cursor)?;
            if let [game] = given.games[..] {
                self.position = Some(given.in_game(game)?);
            }
            self.given.insert((given, at)).0.games.clone()
        } else {
            vec![take_size(cursor)?]
        };
        if is_repeated {
            return Err(messages::MISPLACED.into());
        }
        self.named_at = at;
        let count_before = self.fitting.len();
        self.fitting.retain(|game| named.contains(game));
        if self.fitting.is_empty() {
            return Err(messages::CONTRADICTS.into());
        }
        if self.given.is_some() && (key == Key::Position || self.fitting.len() < count_before) {
            self.position = self.decide(settings).ok();
        }
        Ok(())
    }

    /// The position before the first move.
    pub fn decide(&self, settings: &Settings) -> Result<AnyPosition, RecordError> {
        let game = settings.choose(&self.fitting, self.is_named());
        let game = game.map_err(|problem| self.named_at.error(problem))?;
        if let Some(position) = self.position
            && position.game() == game
        {
            return Ok(position);
        }
        match &self.given {
            Some((given, at)) => given.in_game(game).map_err(|problem| at.error(problem)),
            None => Ok(game.start()),
        }
    }
}
