//! This crate's rules, as an engine.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};

use super::{
    engine::{Answer, Engine},
    script::Word,
};
use crate::{
    AnyMove, AnyPosition, Game, GameName, annuvin::whole_turn::WholeTurn, dualhex::Size,
    error::Objection, record::Record, shown::or_none,
};

/// An [`Engine`] that plays by this crate's rules. It starts with DualHex at size 9.
#[derive(Clone, Debug)]
pub struct Referee {
    record: Record,
    /// How things stood before each `play`, so that `undo` takes constant time.
    undone_to: Vec<Checkpoint>,
    whole_turns: bool,
}

#[derive(Clone, Debug)]
struct Checkpoint {
    length: usize,
    position: AnyPosition,
}

impl Default for Referee {
    fn default() -> Self {
        Self::new()
    }
}

impl Referee {
    /// A referee whose moves are single decisions.
    pub fn new() -> Self {
        let record = Record::new(GameName::DualHex(Size::default()));
        Self { record, undone_to: Vec::new(), whole_turns: false }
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
        let moves = match self.position() {
            AnyPosition::Annuvin(position) if self.whole_turns => {
                let turn: WholeTurn = word.parse()?;
                let moves = turn.moves(position).map_err(|Objection { rule, reason }| {
                    format!("no legal turn does that, by the rule `{rule}`: {reason}")
                })?;
                moves.into_iter().map(AnyMove::from).collect()
            }
            position => {
                let mv = position.read_move(word)?;
                position.check(mv)?;
                Vec::from([mv])
            }
        };
        self.advance(&moves);
        Ok(())
    }

    pub(super) fn position(&self) -> &AnyPosition {
        self.record.position()
    }

    pub(super) fn start_at(&mut self, position: AnyPosition) {
        self.record = Record::from_position(position);
        self.undone_to.clear();
    }

    /// Plays the moves of one legal word.
    pub(super) fn advance(&mut self, moves: &[AnyMove]) {
        let length = self.record.moves().len();
        self.undone_to.push(Checkpoint { length, position: *self.position() });
        for &mv in moves {
            self.record.push(mv).expect("the word is legal");
        }
    }

    pub(super) fn can_undo(&self) -> bool {
        !self.undone_to.is_empty()
    }

    /// Takes back the last word, if there is one.
    pub(super) fn take_back(&mut self) -> bool {
        let Some(Checkpoint { length, position }) = self.undone_to.pop() else { return false };
        self.record.rewind(length, position);
        true
    }
}

/// One word for each legal move, or for each legal turn.
pub(super) fn legal_words(position: &AnyPosition, whole_turns: bool) -> Vec<Word> {
    if whole_turns && matches!(position, AnyPosition::Annuvin(_)) {
        position.turns().map(|turn| Word::of(position, turn.moves(), true)).collect()
    } else {
        position.legal_moves().map(Word::Move).collect()
    }
}

impl Engine for Referee {
    fn new_game(&mut self, game: &str) -> Answer<bool> {
        let Ok(game) = game.parse::<GameName>() else { return Ok(false) };
        self.start_at(game.start());
        Ok(true)
    }

    fn legal_moves(&mut self) -> Answer<Vec<String>> {
        Ok(legal_words(self.position(), self.whole_turns).iter().map(Word::to_string).collect())
    }

    fn play(&mut self, mv: &str) -> Answer<bool> {
        Ok(self.try_play(mv).is_ok())
    }

    fn to_move(&mut self) -> Answer<String> {
        Ok(or_none(self.position().mover()))
    }

    fn outcome(&mut self) -> Answer<String> {
        Ok(or_none(self.position().outcome()))
    }

    fn undo(&mut self) -> Answer<bool> {
        Ok(self.take_back())
    }

    fn set_position(&mut self, position: &str) -> Answer<bool> {
        let Ok(position) = position.parse() else { return Ok(false) };
        self.start_at(position);
        Ok(true)
    }
}
