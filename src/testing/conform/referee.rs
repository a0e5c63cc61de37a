//! This crate's rules, as an engine.

use alloc::{
    string::{String, ToString},
    vec::Vec,
};

use super::{
    Answer, Engine,
    dialect::{Choices, Dialect},
};
use crate::{AnyPosition, Game, GameName, dualhex::Size, record::Record, shown::or_none};

/// An [`Engine`] that plays by this crate's rules. It starts with DualHex at size 9.
#[derive(Clone, Debug)]
pub struct Referee {
    record: Record,
    /// The length of the record before each `play`.
    played: Vec<usize>,
    whole_turns: bool,
    /// The legal words here, once they have been worked out. Whole turns are slow to list.
    choices: Option<Choices>,
}

impl Default for Referee {
    fn default() -> Self {
        Self::new()
    }
}

impl Referee {
    /// A referee whose moves are single decisions.
    pub fn new() -> Self {
        Self {
            record: Record::new(GameName::DualHex(Size::default())),
            played: Vec::new(),
            whole_turns: false,
            choices: None,
        }
    }

    /// A referee whose Annuvin moves are [whole turns](crate::spec::protocol#whole-turns).
    pub fn with_whole_turns() -> Self {
        Self { whole_turns: true, ..Self::new() }
    }

    /// The game so far.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// Like [`Engine::play`], but a refusal is an error that gives the reason.
    ///
    /// # Errors
    ///
    /// If `word` is no legal move. Nothing has then changed.
    pub fn try_play(&mut self, word: &str) -> Answer<()> {
        let dialect = self.dialect();
        let moves = if dialect == Dialect::Moves {
            [self.record.position().read_move(word)?].into()
        } else {
            let spelt =
                dialect.read(word).ok_or("expected a whole turn such as f6-e5 or a1xc3xe5")?;
            self.choices().get(&dialect.action(&spelt)).ok_or("no legal turn does that")?.clone()
        };
        let length = self.record.moves().len();
        moves.into_iter().try_for_each(|mv| self.record.push(mv))?;
        self.played.push(length);
        self.choices = None;
        Ok(())
    }

    pub(super) fn set_position(&mut self, position: AnyPosition) {
        *self = Self {
            record: Record::from_position(position),
            whole_turns: self.whole_turns,
            ..Self::new()
        };
    }

    /// Takes back the last `play`, if there is one.
    pub(super) fn undo(&mut self) -> bool {
        let Some(length) = self.played.pop() else { return false };
        (self.record, self.choices) = (self.record.prefix(length), None);
        true
    }

    fn choices(&mut self) -> &Choices {
        let dialect = self.dialect();
        self.choices.get_or_insert_with(|| dialect.choices(self.record.position()))
    }

    fn dialect(&self) -> Dialect {
        match self.record.position() {
            AnyPosition::Annuvin(_) if self.whole_turns => Dialect::Turns,
            _ => Dialect::Moves,
        }
    }
}

impl Engine for Referee {
    fn new_game(&mut self, game: &str) -> Answer<bool> {
        Ok(game.parse().map(|game: GameName| self.set_position(game.start())).is_ok())
    }

    fn legal_moves(&mut self) -> Answer<Vec<String>> {
        match self.dialect() {
            Dialect::Moves => {
                Ok(self.record.position().legal_moves().map(|mv| mv.to_string()).collect())
            }
            turns => Ok(self.choices().values().map(|moves| turns.word(moves)).collect()),
        }
    }

    fn play(&mut self, mv: &str) -> Answer<bool> {
        Ok(self.try_play(mv).is_ok())
    }

    fn to_move(&mut self) -> Answer<String> {
        Ok(or_none(self.record.position().mover()))
    }

    fn outcome(&mut self) -> Answer<String> {
        Ok(or_none(self.record.position().outcome()))
    }
}
