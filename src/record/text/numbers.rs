//! Turn numbers. They are checked because a wrong one often means that a move is missing.

use super::{messages, words::TurnNumber};
use crate::{
    AnyPosition,
    record::{RecordError, Span},
};

/// The turn numbers of one game, as far as they have been read.
#[derive(Default)]
pub struct Numbering<'a> {
    last: Option<u32>,
    has_move: bool,
    /// Whether a number has come since the last move.
    is_next_move_numbered: bool,
    has_unnumbered_move: bool,
    /// The first number that stands between the two stones of a DualHex turn.
    in_mid_turn: Option<Span<'a>>,
}

impl<'a> Numbering<'a> {
    /// Takes a number that stands `at` this place, with the game at `position`. A number with no `.` or the
    /// like counts only if it is the next, or if it `begins_moves`, as the first word of a line of moves.
    pub fn take_number(
        &mut self,
        number: &TurnNumber<'_>,
        at: Span<'a>,
        position: &AnyPosition,
        begins_moves: bool,
    ) -> Result<(), RecordError> {
        self.is_next_move_numbered = true;
        let fault = match self.last.replace(number.value) {
            // `2. BX@c3` and then `2... BD@e4`.
            Some(last) if number.value == last && number.continues() => return Ok(()),
            Some(last) if last.checked_add(1) == Some(number.value) => None,
            Some(_) => Some(messages::NUMBER_OUT_OF_ORDER),
            None if number.value == 1 && self.has_move => Some(messages::FIRST_NUMBER_TOO_LATE),
            None if number.is_bare && number.value != 1 && !begins_moves => {
                Some(messages::BARE_NUMBER)
            }
            None => None,
        };
        if let Some(fault) = fault {
            return Err(at.error(fault));
        }
        // A game that is set up in the middle of a turn begins with a number there.
        if let AnyPosition::DualHex(position) = position
            && position.first_stone().is_some()
            && self.has_move
        {
            self.in_mid_turn.get_or_insert(at);
        }
        self.check_stones()
    }

    pub fn take_move(&mut self) -> Result<(), RecordError> {
        self.has_move = true;
        self.has_unnumbered_move |= !self.is_next_move_numbered;
        self.is_next_move_numbered = false;
        self.check_stones()
    }

    /// In DualHex a number begins a turn, unless every stone has one.
    fn check_stones(&self) -> Result<(), RecordError> {
        match self.in_mid_turn {
            Some(at) if self.has_unnumbered_move => Err(at.error(messages::NUMBER_IN_TURN)),
            _ => Ok(()),
        }
    }
}
