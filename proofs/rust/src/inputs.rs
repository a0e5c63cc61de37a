//! Any cell, any Annuvin position and any Annuvin move.

use hexrules::{
    Cell, Player,
    annuvin::{Cells, Move, Position, Reading, Setup},
};
#[cfg(kani)]
pub use kani::any as case;

#[cfg(not(kani))]
use crate::kani;
#[cfg(not(kani))]
pub use crate::kani::case;

/// Assumes that there is a value.
#[inline(always)]
pub fn given<T>(value: Option<T>) -> T {
    kani::assume(value.is_some());
    value.unwrap()
}

/// Any cell from a1 to z26, so also those off the board.
#[inline(always)]
pub fn any_cell() -> Cell {
    given(Cell::new(kani::any(), kani::any()))
}

#[inline(always)]
pub fn any_cells() -> Cells {
    Cells::from_word(kani::any())
}

#[inline(always)]
pub fn any_reading() -> Reading {
    if case() { Reading::Ludii } else { Reading::Published }
}

/// Any position that the crate accepts, whether or not play can reach it.
#[inline(always)]
pub fn any_position() -> Position {
    position_from(kani::any)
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
    setup.white_budget = kani::any();
    setup.black_budget = kani::any();
    setup.turns = kani::any();
    setup.moves = kani::any();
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
    let mv = match kani::any::<u8>() {
        0 => Move::Quiet { from, to },
        1 => Move::Capture { from, to },
        _ => Move::Stop,
    };
    show!("move: {mv}");
    mv
}

#[inline(always)]
pub fn any_move() -> Move {
    if kani::any() {
        show!("move: pass");
        return Move::Pass;
    }
    any_move_but_pass()
}
