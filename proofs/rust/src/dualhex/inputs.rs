//! Any size, move, board and position of DualHex.

use hexrules::{
    Player,
    dualhex::{BoardFields, Fields, Move, Size, Stone},
};
use symbolic::{Set, any, assume, given};

use crate::geometry::{any_cell, any_player};

#[inline(always)]
pub fn any_size() -> Size {
    let side: u8 = any();
    assume((1..=26).contains(&side));
    let size = Size::new(side).unwrap();
    show!("size: {size}");
    size
}

/// Any size that a position stores in this layout.
#[inline(always)]
pub fn any_size_in<const WORDS: usize>() -> Size {
    let sides = match WORDS {
        2 => 1..=10,
        3 => 11..=13,
        _ => 14..=26,
    };
    given(Some(any_size()).filter(|size| sides.contains(&size.get())))
}

#[inline(always)]
pub fn any_stone() -> Stone {
    match any::<u8>() {
        0 => Stone::WhiteDisc,
        1 => Stone::WhiteCross,
        2 => Stone::BlackDisc,
        _ => Stone::BlackCross,
    }
}

/// On any cell from a1 to z26.
#[inline(always)]
pub fn any_move() -> Move {
    let mv = Move { stone: any_stone(), cell: any_cell() };
    show!("move: {mv}");
    mv
}

#[inline(always)]
pub fn any_board() -> BoardFields {
    let size = any_size();
    let occupied = Set::any() & Set::board(size.get().into());
    let for_black = [Set::any() & occupied, Set::any() & occupied];
    let board = BoardFields { size, occupied, for_black };
    show!("board: {}", board.board());
    board
}

#[inline(always)]
pub fn is_mid_turn(winner: Option<Player>, placed: u16) -> bool {
    winner.is_none() & (placed > 0) & (placed & 1 == 0)
}

/// Any fields whose sets lie on the board, and that have a first stone just in mid-turn. Nothing is assumed
/// of the chains or the winner. `placed` is the number of stones in a real position, and so is no more than
/// the number of cells.
#[inline(always)]
pub fn any_position<const WORDS: usize, const STRIDE: usize>() -> Fields<WORDS, STRIDE> {
    let size = any_size_in::<WORDS>();
    let side = u16::from(size.get());
    let board = Set::board(side.into());
    let open = Set::any() & board;
    let any_stones = || Set::any() & (board - open);
    let placed: u16 = any();
    assume(placed <= side * side);
    let player = any_player();
    let winner = if any() { Some(player) } else { None };
    let stone = any_stone();
    let position = Fields {
        size,
        open,
        for_black: [any_stones(), any_stones()],
        anchored: [any_stones(), any_stones()],
        first_stone: if is_mid_turn(winner, placed) { Some(stone) } else { None },
        placed,
        winner,
    };
    show!("{position:x?}");
    position
}
