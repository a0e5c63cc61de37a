//! Part of `dualhex::position` under `cfg(hexrules_proofs)`: the fields of a position and of a board.

use symbolic::{Rows, Set};

use super::{Board, Cells, Packed, Player, Position, Size, Stone};

/// The fields of a position in one layout.
#[derive(Clone, Copy, Debug)]
pub struct Fields<const WORDS: usize, const STRIDE: usize> {
    pub size: Size,
    pub open: Set<WORDS, STRIDE>,
    pub for_black: [Set<WORDS, STRIDE>; 2],
    pub anchored: [Set<WORDS, STRIDE>; 2],
    pub first_stone: Option<Stone>,
    pub placed: u16,
    pub winner: Option<Player>,
}

impl<const WORDS: usize, const STRIDE: usize> Fields<WORDS, STRIDE> {
    /// It panics if the position has another layout.
    #[inline(always)]
    pub fn of(position: Position) -> Self {
        let Position { size, mut stones, first_stone, placed, winner } = position;
        let (open, for_black, anchored) = stones.sets();
        let set = |words: &mut [u64]| Set(words.try_into().unwrap());
        Self {
            size,
            open: set(open),
            for_black: for_black.map(set),
            anchored: anchored.map(set),
            first_stone,
            placed,
            winner,
        }
    }

    #[inline(always)]
    pub fn position(self) -> Position {
        let mut stones = Packed::with_words(WORDS);
        let (open, for_black, anchored) = stones.sets();
        open.copy_from_slice(&self.open.0);
        for axis in 0..2 {
            for_black[axis].copy_from_slice(&self.for_black[axis].0);
            anchored[axis].copy_from_slice(&self.anchored[axis].0);
        }
        let Self { size, first_stone, placed, winner, .. } = self;
        Position { size, stones, first_stone, placed, winner }
    }
}

/// The fields of a board.
#[derive(Clone, Copy, Debug)]
pub struct BoardFields {
    pub size: Size,
    pub occupied: Rows,
    pub for_black: [Rows; 2],
}

impl BoardFields {
    #[inline(always)]
    pub fn of(Board { size, occupied, for_black }: Board) -> Self {
        Self { size, occupied: occupied.bits(), for_black: for_black.map(Cells::bits) }
    }

    #[inline(always)]
    pub fn board(self) -> Board {
        let Self { size, occupied, for_black } = self;
        Board { size, occupied: Cells::of_bits(occupied), for_black: for_black.map(Cells::of_bits) }
    }
}
