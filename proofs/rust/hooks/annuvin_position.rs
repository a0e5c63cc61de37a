//! Part of `annuvin::position` under `cfg(hexrules_proofs)`: a move without its check.

use crate::annuvin::{Move, Position};

impl Position {
    /// What `play` does once it has found the move legal.
    #[inline(always)]
    pub fn applied(mut self, mv: Move) -> Self {
        self.state.apply(mv);
        self
    }
}
