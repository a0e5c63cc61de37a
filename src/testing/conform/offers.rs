//! Illegal moves to offer an engine.

use alloc::vec::Vec;

use crate::{
    AnyMove, AnyPosition, Cell, Game,
    annuvin::{self, Move, Setup},
    dualhex::{self, Stone},
    random::Dice,
};

fn square(side: u8) -> impl Iterator<Item = Cell> + Clone {
    (0..side).flat_map(move |y| (0..side).filter_map(move |x| Cell::new(x, y)))
}

/// Every illegal move on the board, and those just off it.
pub(super) fn every_illegal_move(position: &AnyPosition) -> Vec<AnyMove> {
    match position {
        AnyPosition::DualHex(at) => {
            let far_corner = Cell::new(Cell::LIMIT - 1, Cell::LIMIT - 1);
            placements(at, square(at.size().get() + 1).chain(far_corner))
        }
        AnyPosition::Annuvin(at) => {
            let on_board = |cell| annuvin::rules::board().contains(cell);
            let ends = square(8).flat_map(|from| square(8).map(move |to| (from, to)));
            let near = |&(from, to): &(Cell, Cell)| match (on_board(from), on_board(to)) {
                (true, true) => true,
                (false, false) => false,
                _ => from.distance(to) <= 2,
            };
            legs(at, ends.filter(near))
        }
    }
}

/// Fewer illegal moves, among which each single condition is broken wherever it can be.
pub(super) fn near_misses(position: &AnyPosition, word: u64) -> Vec<AnyMove> {
    let mut dice = Dice(word);
    match position {
        AnyPosition::DualHex(at) => {
            let (side, taken) = (at.size().get(), at.board().occupied());
            let mut lines = || [0, dice.below(side.into()) as u8, side - 1, side];
            let (columns, rows) = (lines(), lines());
            let grid = columns.into_iter().flat_map(|x| rows.map(|y| Cell::new(x, y))).flatten();
            placements(at, grid.chain(taken.iter().nth(dice.below(taken.len()))))
        }
        AnyPosition::Annuvin(at) => {
            let Setup { white, black, mover, .. } = (*at).into();
            let (own, left) = (at.stones(mover), at.budget(mover));
            let strays = [(); 4].map(|()| square(8).nth(dice.below(64)));
            let origins = (white | black).iter().chain(strays.into_iter().flatten());
            let ends = origins.flat_map(|from| square(8).map(move |to| (from, to)));
            legs(at, ends.filter(|&(from, to)| own.contains(from) || from.distance(to) <= left))
        }
    }
}

fn placements(position: &dualhex::Position, cells: impl Iterator<Item = Cell>) -> Vec<AnyMove> {
    let moves = cells.flat_map(|cell| Stone::ALL.map(|stone| dualhex::Move { stone, cell }));
    moves.filter(|&mv| !position.is_legal(mv)).map(AnyMove::from).collect()
}

fn legs(position: &annuvin::Position, ends: impl Iterator<Item = (Cell, Cell)>) -> Vec<AnyMove> {
    let mut moves = Vec::new();
    ends.for_each(|(from, to)| moves.extend([false, true].map(|x| Move::along(from, to, x))));
    moves.extend([Move::Stop, Move::Pass]);
    moves.retain(|&mv| !position.is_legal(mv) && !is_forgivable(position, mv));
    moves.into_iter().map(AnyMove::from).collect()
}

/// An engine may read `-` as a capture, or take the opponent's move to imply a `stop` or `pass`.
pub(super) fn is_forgivable(position: &annuvin::Position, mv: Move) -> bool {
    let Some(((from, to), mover)) = mv.leg().zip(position.mover()) else { return false };
    let (own, enemy) = (position.stones(mover), position.stones(!mover));
    let may_end = || position.is_legal(Move::Stop) || position.is_legal(Move::Pass);
    (!mv.captures() && own.contains(from) && enemy.contains(to))
        || (enemy.contains(from) && may_end())
}
