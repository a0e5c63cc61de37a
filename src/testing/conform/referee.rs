//! This crate's rules, as an engine.

use alloc::{string::String, vec::Vec};

use super::{Answer, Engine, dialect::Dialect};
use crate::{
    AnyPosition, Game, GameName,
    dualhex::Size,
    record::{Record, or_none},
};

/// An [`Engine`] that plays by this crate's rules. It starts with DualHex at size 9.
#[derive(Clone, Debug)]
pub struct Referee {
    record: Record,
    whole_turns: bool,
}

impl Default for Referee {
    fn default() -> Self {
        Self::new()
    }
}

impl Referee {
    /// A referee whose moves are single decisions.
    pub fn new() -> Self {
        Self { record: Record::new(GameName::DualHex(Size::default())), whole_turns: false }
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
    pub fn try_play(&mut self, word: &str) -> Answer<()> {
        let (dialect, position) = (self.dialect(), self.record.position());
        if dialect == Dialect::Moves {
            return Ok(self.record.push(position.read_move(word)?)?);
        }
        let spelt = dialect.read(word).ok_or("expected a whole turn such as f6-e5 or a1xc3xe5")?;
        let turn = dialect.choices(position).remove(&dialect.action(&spelt));
        Ok(turn
            .ok_or("no legal turn does that")?
            .into_iter()
            .try_for_each(|mv| self.record.push(mv))?)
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
        Ok(game.parse().map(|game| self.record = Record::new(game)).is_ok())
    }

    fn legal_moves(&mut self) -> Answer<Vec<String>> {
        let choices = self.dialect().choices(self.record.position());
        Ok(choices.values().map(|moves| self.dialect().word(moves)).collect())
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
