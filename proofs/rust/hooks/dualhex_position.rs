//! Part of `dualhex::position` under `cfg(hexrules_proofs)`: the fields of a position.

use super::{Packed, Position, Size, Stone};

/// A position on a board of up to 10 × 10, without its winner.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "`Position` and `Planes` explain them")]
pub struct SmallPosition {
    pub size: Size,
    pub open: u128,
    pub for_black: [u128; 2],
    pub anchored: [u128; 2],
    pub first_stone: Option<Stone>,
    pub placed: u16,
}

impl SmallPosition {
    /// The fields of a position.
    #[inline(always)]
    pub fn of(position: &Position) -> Self {
        let Position { size, ref stones, first_stone, placed, .. } = *position;
        let (open, for_black, anchored) = stones.planes();
        Self { size, open, for_black, anchored, first_stone, placed }
    }

    /// The unfinished game with these fields.
    #[inline(always)]
    pub fn position(self) -> Position {
        let Self { size, open, for_black, anchored, first_stone, placed } = self;
        let stones = Packed::of_planes(open, for_black, anchored);
        Position { size, stones, first_stone, placed, winner: None }
    }
}
