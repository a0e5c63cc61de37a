//! A fast path: it tells `play` when there is no need to ask the rules for a winner.
//!
//! Nobody was connected before the new stone, so a new connection runs through it (the theorem
//! `new_stone_decides`). The law `immediate-end` holds this module to the rules.

use super::{Axis, Board, Cells, Move};
use crate::{Cell, Player};

/// For each axis and player, the lines between their sides that hold one of their stones:
/// columns for White, rows for Black. A connection crosses them all.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub(super) struct Spans([[u32; 2]; 2]);

impl Spans {
    /// Notes the stone that `mv` has just put on `board`, and says whether its groups connect.
    #[inline]
    pub fn connects_with(&mut self, board: &Board, mv: Move) -> bool {
        let every_line = (1 << board.size().get()) - 1;
        let mut connects = false;
        for axis in Axis::ALL {
            let player = mv.stone.counts_for(axis);
            let span = &mut self.0[axis as usize][player as usize];
            *span |= 1 << [mv.cell.x, mv.cell.y][player as usize];
            connects |= *span == every_line && group_connects(board, mv.cell, player, axis);
        }
        connects
    }
}

fn group_connects(board: &Board, cell: Cell, player: Player, axis: Axis) -> bool {
    let (occupied, black) = (board.occupied.rows(), board.for_black[axis as usize].rows());
    let flip = if player == Player::White { u32::MAX } else { 0 };
    let mut group = Cells::only(cell);
    group.spread(2 << cell.y, |row| occupied[row] & (black[row] ^ flip));
    let size = usize::from(board.size().get());
    let rows = &group.rows()[1..=size];
    let columns = rows.iter().fold(0, |columns, row| columns | row);
    match player {
        Player::White => columns == (1 << size) - 1,
        Player::Black => rows[0].min(rows[size - 1]) != 0,
    }
}
