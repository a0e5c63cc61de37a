//! Any Annuvin position and any Annuvin move.

use hexrules::{
    Player,
    annuvin::{Cells, Move, Position, Reading, Setup},
};
use symbolic::{any, case, given};

use crate::geometry::any_cell;

#[inline(always)]
pub fn any_cells() -> Cells {
    Cells::from_word(any())
}

/// Whether `any_cells` can give this set. An invariant must say so of each set that its step draws that way.
#[inline(always)]
pub fn is_on_board(cells: Cells) -> bool {
    Cells::from_word(cells.word()) == cells
}

#[inline(always)]
pub fn any_reading() -> Reading {
    if case() { Reading::Ludii } else { Reading::Published }
}

/// Any position that the crate accepts, whether or not play can reach it.
#[inline(always)]
pub fn any_position() -> Position {
    position_from(any)
}

/// The same, with each stage of a turn proved apart. A loop over stones needs that.
#[inline(always)]
pub fn any_position_by_cases() -> Position {
    position_from(case)
}

#[inline(always)]
fn position_from(is_moving: impl Fn() -> bool) -> Position {
    let reading = any_reading();

    let mover = if case() { Player::Black } else { Player::White };
    let own = any_cells();
    let enemy = any_cells();
    let mut setup = match mover {
        Player::White => Setup::new(reading, own, enemy, mover),
        Player::Black => Setup::new(reading, enemy, own, mover),
    };
    setup.white_budget = any();
    setup.black_budget = any();
    setup.turns = any();
    setup.moves = any();
    let cell = any_cell();
    setup.moving = if is_moving() { Some(cell) } else { None };
    let position = given(Position::try_from(setup).ok());
    show!("position: {position}");
    position
}

#[inline(always)]
pub fn any_move_but_pass() -> Move {
    let from = any_cell();
    let to = any_cell();
    let mv = match any::<u8>() {
        0 => Move::Quiet { from, to },
        1 => Move::Capture { from, to },
        _ => Move::Stop,
    };
    show!("move: {mv}");
    mv
}

#[inline(always)]
pub fn any_move() -> Move {
    if any() {
        show!("move: pass");
        return Move::Pass;
    }
    any_move_but_pass()
}
