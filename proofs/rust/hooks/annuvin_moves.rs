//! Part of `annuvin::fast::moves` under `cfg(hexrules_proofs)`: the iterator's fields.

use super::Moves;
use crate::{
    Cell,
    annuvin::{Cells, Move, Position, step::State},
};

/// The fields of what `legal_moves` returns. `Moves` explains them.
#[derive(Clone, Copy, Debug)]
pub struct MoveList {
    pub legs: [(Cell, Cells); 6],
    pub current: usize,
    pub enemy: Cells,
    pub stop_or_pass: Option<Move>,
    pub remaining: usize,
}

impl MoveList {
    /// The list as it starts, for a state that need not be valid.
    #[inline(always)]
    pub fn of(state: State) -> Self {
        let moves = crate::Game::legal_moves(&Position { state });
        let moves: &dyn core::any::Any = &moves;
        Self::opened(moves.downcast_ref().expect("`legal_moves` returns `Moves`"))
    }

    /// What `next` gives, and the list after it.
    #[inline(always)]
    pub fn step(self) -> (Option<Move>, Self) {
        let Self { legs, current, enemy, stop_or_pass, remaining } = self;
        let legs = legs.map(|(from, ends)| (from, ends.into_iter()));
        let mut moves = Moves { legs, current, enemy, stop_or_pass, remaining };
        (moves.next(), Self::opened(&moves))
    }

    #[inline(always)]
    fn opened(moves: &Moves) -> Self {
        let Moves { ref legs, current, enemy, stop_or_pass, remaining } = *moves;
        assert!(moves.len() == remaining);
        let legs = legs.each_ref().map(|(from, ends)| (*from, ends.still_to_come()));
        Self { legs, current, enemy, stop_or_pass, remaining }
    }
}
