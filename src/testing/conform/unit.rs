//! What one `play` stands for: a single move, or a whole Annuvin turn.

use super::script::{Command, MoveText, Script, opening};
use crate::{
    AnyMove, AnyPosition, Game, ParseError,
    annuvin::{self, Setup, WholeTurn},
    record::Record,
    testing::steps,
};

/// The unit in which an engine plays. Everything that depends on it is asked of this type.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Unit {
    SingleMove,
    /// In DualHex this is the same as a single move.
    WholeTurn,
}

impl Unit {
    /// The position, if the engine plays a whole turn from it.
    pub fn turn_from(self, position: &AnyPosition) -> Option<annuvin::Position> {
        match self {
            Self::SingleMove => None,
            Self::WholeTurn => position.annuvin(),
        }
    }

    /// Whether an engine ever stands at this position. One that plays whole turns never stands in mid-turn.
    pub fn rests_at(self, position: &AnyPosition) -> bool {
        let is_in_turn = self.turn_from(position).is_some_and(|at| at.moving().is_some());
        !is_in_turn || position.outcome().is_some()
    }

    /// A valid position near this one from which the engine can play. For whole turns it lies between turns and far
    /// from Ludii's limits, because a limit can end a game in mid-turn.
    pub fn playable_start(self, position: &AnyPosition) -> AnyPosition {
        let Some(at) = self.turn_from(position) else { return *position };
        let setup = Setup { moving: None, turns: 0, moves: 0, ..at.into() };
        let fresh = Setup::new(setup.reading, setup.white, setup.black, setup.mover);
        setup.try_into().or(fresh.try_into()).map_or(position.game().start(), AnyPosition::Annuvin)
    }

    /// What is sent to play these moves, which are one unit long.
    pub fn text_for(self, start: &AnyPosition, moves: &[AnyMove]) -> MoveText {
        let Some(start) = self.turn_from(start) else { return MoveText::Move(moves[0]) };
        let moves = Vec::from_iter(moves.iter().filter_map(|mv| mv.annuvin()));
        MoveText::Turn(WholeTurn::of_moves(&start, &moves))
    }

    /// What is sent to offer one move that need not be legal. A whole turn cannot be just a `stop` or a `pass`.
    pub fn text_to_offer(self, mv: AnyMove) -> Option<MoveText> {
        match (self, mv) {
            (Self::WholeTurn, AnyMove::Annuvin(mv)) => {
                WholeTurn::from_legs(&[mv]).map(MoveText::Turn)
            }
            _ => Some(MoveText::Move(mv)),
        }
    }

    /// Reads one item of an engine's list of legal moves.
    pub fn read(self, position: &AnyPosition, text: &str) -> Result<MoveText, ParseError> {
        match self.turn_from(position) {
            Some(_) => text.parse().map(MoveText::Turn),
            None => text.parse().map(MoveText::Move),
        }
    }

    /// One item for each legal move, or for each legal turn.
    pub fn legal_texts(self, position: &AnyPosition) -> Vec<MoveText> {
        match self.turn_from(position) {
            Some(at) => at.turns().map(|turn| MoveText::Turn(WholeTurn::of(&at, &turn))).collect(),
            None => position.legal_moves().map(MoveText::Move).collect(),
        }
    }

    /// What is sent to play a game. Whole turns leave out a last one that is unfinished.
    pub fn move_texts(self, game: &Record) -> Vec<MoveText> {
        let mut start = game.start();
        if self.turn_from(&start).is_none() {
            return game.moves().iter().copied().map(MoveText::Move).collect();
        }
        let mut move_texts = Vec::new();
        let mut moves = Vec::new();
        for step in steps(game) {
            moves.push(step.mv);
            if self.rests_at(&step.after) {
                move_texts.push(self.text_for(&start, &moves));
                start = step.after;
                moves.clear();
            }
        }
        move_texts
    }

    /// A script that plays a game, and sends `between` at each of its positions.
    pub fn playing(self, game: &Record, between: &[Command]) -> Script {
        let mut script = opening(game);
        script.extend_from_slice(between);
        for move_text in self.move_texts(game) {
            script.push(Command::Play(move_text));
            script.extend_from_slice(between);
        }
        script
    }
}
