//! Part of `dualhex::fast::moves` under `cfg(hexrules_proofs)`: the iterator's fields.

use super::{Kinds, Moves, PackedCells};
use crate::{
    Cell, Game,
    dualhex::{Move, Position},
};

/// The fields of what `legal_moves` returns. `Moves`, `Kinds` and `PackedCells` explain them.
#[derive(Clone, Copy, Debug)]
pub struct MoveList {
    pub words: [u64; 12],
    pub index: usize,
    pub pair: u128,
    pub stride: u32,
    pub stride_reciprocal: u32,
    pub kinds: u32,
    pub kind_count: u32,
    pub kind_reciprocal: u32,
    pub cell: Cell,
    pub listed: u32,
    pub remaining: usize,
}

impl MoveList {
    /// The list as it starts.
    #[inline(always)]
    pub fn of(position: &Position) -> Self {
        Self::opened(&position.legal_moves())
    }

    /// The fields of what `legal_moves` or `iterator` gave.
    #[inline(always)]
    pub fn opened(moves: &dyn core::any::Any) -> Self {
        let Moves { ref cells, kinds, cell, listed, remaining } = *moves.downcast_ref().unwrap();
        let (words, index, pair, stride, stride_reciprocal) = cells.fields();
        let Kinds { list: kinds, count: kind_count, reciprocal: kind_reciprocal } = kinds;
        Self {
            words,
            index,
            pair,
            stride,
            stride_reciprocal,
            kinds,
            kind_count,
            kind_reciprocal,
            cell,
            listed,
            remaining,
        }
    }

    /// The iterator with these fields.
    #[inline(always)]
    pub fn iterator(self) -> impl ExactSizeIterator<Item = Move> {
        let Self { words, index, pair, stride, stride_reciprocal, cell, listed, remaining, .. } =
            self;
        Moves {
            cells: PackedCells::of_fields((words, index, pair, stride, stride_reciprocal)),
            kinds: Kinds {
                list: self.kinds,
                count: self.kind_count,
                reciprocal: self.kind_reciprocal,
            },
            cell,
            listed,
            remaining,
        }
    }
}
