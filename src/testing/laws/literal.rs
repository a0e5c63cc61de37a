//! What the laws expect, worked out in the plainest way and with no help from the rules.
//!
//! A law that asked the rules for its expected answer would agree with them even when they are wrong.

use crate::{
    Cell,
    Player::{self, Black, White},
    annuvin,
    dualhex::{Axis, Board, Move, Stone},
    reference,
};

pub fn stones_on(board: &Board) -> usize {
    board.occupied().len()
}

pub fn is_full(board: &Board) -> bool {
    stones_on(board) == usize::from(board.size().get()).pow(2)
}

pub fn empty_cells(board: &Board) -> Vec<Cell> {
    reference::square(board.size().get()).filter(|&cell| board.get(cell).is_none()).collect()
}

/// The cells of a column for White, or of a row for Black.
pub fn line(board: &Board, player: Player, index: u8) -> Vec<Cell> {
    let is_on_line = |cell: &Cell| match player {
        White => cell.x() == index,
        Black => cell.y() == index,
    };
    reference::square(board.size().get()).filter(is_on_line).collect()
}

/// Who places a stone, by the number of stones before it.
pub fn placer(earlier_stones: usize) -> Player {
    // The opening is turn 0. Stones 1 and 2 are turn 1, stones 3 and 4 are turn 2, and so on.
    let turn = earlier_stones.div_ceil(2);
    if turn.is_multiple_of(2) { White } else { Black }
}

fn is_connected(board: &Board, player: Player) -> bool {
    reference::connects(board, player, Axis::Colour)
        || reference::connects(board, player, Axis::Shape)
}

pub fn both_connect(board: &Board) -> bool {
    is_connected(board, White) && is_connected(board, Black)
}

/// The winner on a board whose last stone `mover` placed.
pub fn winner(board: &Board, mover: Player) -> Option<Player> {
    match (is_connected(board, White), is_connected(board, Black)) {
        (true, true) => Some(mover),
        (true, false) => Some(White),
        (false, true) => Some(Black),
        (false, false) => None,
    }
}

/// The kind with the other colour and the other shape.
pub fn opposite(stone: Stone) -> Stone {
    match stone {
        Stone::WhiteDisc => Stone::BlackCross,
        Stone::WhiteCross => Stone::BlackDisc,
        Stone::BlackDisc => Stone::WhiteCross,
        Stone::BlackCross => Stone::WhiteDisc,
    }
}

/// The move that does for the other player what this one does.
pub fn players_exchanged(Move { stone, cell }: Move) -> Move {
    Move { stone: opposite(stone), cell: Cell { x: cell.y, y: cell.x } }
}

/// The board whose stones are the images of this one's.
pub fn mapped(board: &Board, map: impl Fn(Move) -> Option<Move>) -> Board {
    let mut image = Board::new(board.size());
    for mv in board.placements().filter_map(map) {
        image.put(mv.cell, Some(mv.stone));
    }
    image
}

pub fn board_exchanged(board: &Board) -> Board {
    mapped(board, |mv| Some(players_exchanged(mv)))
}

/// Where an Annuvin move begins and ends, if it is a leg.
pub fn ends_of(mv: annuvin::Move) -> Option<(Cell, Cell)> {
    match mv {
        annuvin::Move::Quiet { from, to } | annuvin::Move::Capture { from, to } => Some((from, to)),
        annuvin::Move::Stop | annuvin::Move::Pass => None,
    }
}

pub fn is_capture(mv: annuvin::Move) -> bool {
    matches!(mv, annuvin::Move::Capture { .. })
}

/// How many stones a player has, counted one by one.
pub fn count(position: &annuvin::Position, player: Player) -> usize {
    position.stones(player).iter().count()
}

pub fn name(player: Player) -> &'static str {
    match player {
        White => "white",
        Black => "black",
    }
}

/// The formula of the specification.
pub fn distance(from: Cell, to: Cell) -> u8 {
    let dx = i32::from(to.x()) - i32::from(from.x());
    let dy = i32::from(to.y()) - i32::from(from.y());
    dx.abs().max(dy.abs()).max((dx - dy).abs()) as u8
}

/// Whether a cell is on Annuvin's board.
pub fn is_on_hexagon(cell: Cell) -> bool {
    cell.x() < 7 && cell.y() < 7 && cell.x().abs_diff(cell.y()) <= 3
}
