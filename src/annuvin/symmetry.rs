//! The symmetries of the hexagon.

use super::{Cells, Move, Position, rules};
use crate::Cell;

/// One of the twelve rotations and reflections of the board. Each maps legal moves to legal moves
/// and keeps the outcome.
///
/// ```
/// use hexrules::{Game, annuvin::{Position, Symmetry}};
///
/// // Only the identity and one mirror leave the start as it is.
/// let start = Position::default();
/// assert_eq!(Symmetry::ALL.iter().filter(|s| s.map_position(&start) == start).count(), 2);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry {
    /// Whether columns and rows are exchanged before turning.
    mirrored: bool,
    sixth_turns: u8,
}

impl Symmetry {
    /// The six rotations, starting with the identity, then the six reflections.
    pub const ALL: [Self; 12] = {
        let mut all = [Self { mirrored: false, sixth_turns: 0 }; 12];
        let mut index = 0;
        while index < all.len() {
            all[index] = Self { mirrored: index >= 6, sixth_turns: index as u8 % 6 };
            index += 1;
        }
        all
    };

    /// The symmetry that undoes this one.
    pub fn inverse(self) -> Self {
        if self.mirrored { self } else { Self { sixth_turns: (6 - self.sixth_turns) % 6, ..self } }
    }

    /// The image of a cell; `None` if it is off the board.
    pub fn map_cell(self, cell: Cell) -> Option<Cell> {
        let start = if self.mirrored { Cell { x: cell.y, y: cell.x } } else { cell };
        let turn = |Cell { x, y }, _| Cell { x: x + 3 - y, y: x };
        rules::board().contains(cell).then(|| (0..self.sixth_turns).fold(start, turn))
    }

    /// The image of a move; `None` if it is off the board.
    pub fn map_move(self, mv: Move) -> Option<Move> {
        let Some((from, to)) = mv.leg() else { return Some(mv) };
        Some(Move::along(self.map_cell(from)?, self.map_cell(to)?, mv.captures()))
    }

    /// The image of a position.
    pub fn map_position(self, position: &Position) -> Position {
        let map = |cells: Cells| Cells::of(cells.iter().filter_map(|cell| self.map_cell(cell)));
        let moving = position.moving.and_then(|cell| self.map_cell(cell));
        Position { own: map(position.own), enemy: map(position.enemy), moving, ..*position }
    }
}
