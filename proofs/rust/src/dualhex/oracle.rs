//! DualHex's rules, written out literally. They call nothing of the library but the fields of its values.

use hexrules::{
    Player,
    dualhex::{Fields, Move, Size, Stone},
};
use symbolic::Set;

pub const COLOUR: usize = 0;
pub const SHAPE: usize = 1;

#[inline(always)]
pub fn counts_for_black(stone: Stone, axis: usize) -> bool {
    let [by_colour, by_shape] = match stone {
        Stone::WhiteDisc => [false, false],
        Stone::WhiteCross => [false, true],
        Stone::BlackDisc => [true, false],
        Stone::BlackCross => [true, true],
    };
    if axis == COLOUR { by_colour } else { by_shape }
}

#[inline(always)]
pub fn may_open(stone: Stone) -> bool {
    (stone == Stone::WhiteCross) | (stone == Stone::BlackDisc)
}

/// Turn 0 is one stone, and each later turn two. White has the even turns.
#[inline(always)]
pub fn mover(placed: u32) -> Player {
    if placed.div_ceil(2) & 1 == 0 { Player::White } else { Player::Black }
}

#[inline(always)]
pub fn winner(mover: Player, white_connects: bool, black_connects: bool) -> Option<Player> {
    match (white_connects, black_connects) {
        (true, true) => Some(mover),
        (true, false) => Some(Player::White),
        (false, true) => Some(Player::Black),
        (false, false) => None,
    }
}

#[inline(always)]
pub fn is_legal<const WORDS: usize, const STRIDE: usize>(
    position: &Fields<WORDS, STRIDE>,
    Move { stone, cell }: Move,
) -> bool {
    position.winner.is_none()
        & position.open.has(cell.x().into(), cell.y().into())
        & ((position.placed > 0) | may_open(stone))
        & (position.first_stone != Some(stone))
}

/// One player's stones on one axis, and the sides that they try to join.
#[derive(Clone, Copy)]
pub struct Army<const WORDS: usize, const STRIDE: usize> {
    pub stones: Set<WORDS, STRIDE>,
    pub first_side: Set<WORDS, STRIDE>,
    pub last_side: Set<WORDS, STRIDE>,
}

impl<const WORDS: usize, const STRIDE: usize> Army<WORDS, STRIDE> {
    #[inline(always)]
    pub fn new(
        size: Size,
        occupied: Set<WORDS, STRIDE>,
        for_black: Set<WORDS, STRIDE>,
        player: Player,
    ) -> Self {
        let side = u32::from(size.get());
        match player {
            Player::White => Self {
                stones: occupied - for_black,
                first_side: Set::column(side, 0),
                last_side: Set::column(side, side - 1),
            },
            Player::Black => Self {
                stones: for_black,
                first_side: Set::row(side, 0),
                last_side: Set::row(side, side - 1),
            },
        }
    }

    #[inline(always)]
    pub fn of(position: &Fields<WORDS, STRIDE>, axis: usize, player: Player) -> Self {
        let occupied = Set::board(position.size.get().into()) - position.open;
        Self::new(position.size, occupied, position.for_black[axis], player)
    }

    #[inline(always)]
    pub fn is_closed(&self, set: Set<WORDS, STRIDE>) -> bool {
        set.is_closed(self.stones, self.first_side)
    }
}
