//! The symmetries of the hexagon.

use super::{Move, Position, fast::images, rules};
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

    /// The symmetry that undoes this one. [`Game::canonical_key`](crate::Game::canonical_key) shows what it is for.
    ///
    /// ```
    /// use hexrules::annuvin::Symmetry;
    ///
    /// let sixth_of_a_turn = Symmetry::ALL[1];
    /// let image = sixth_of_a_turn.map_move("g5-f4".parse()?).unwrap();
    /// assert_eq!(sixth_of_a_turn.inverse().map_move(image), Some("g5-f4".parse()?));
    /// # Ok::<(), hexrules::ParseError>(())
    /// ```
    #[must_use]
    pub fn inverse(self) -> Self {
        if self.mirrored {
            return self;
        }
        Self { mirrored: false, sixth_turns: (6 - self.sixth_turns) % 6 }
    }

    /// The image of a cell; `None` if it is off the board.
    #[must_use]
    pub fn map_cell(self, cell: Cell) -> Option<Cell> {
        if rules::board().contains(cell) { Some(self.moved(cell)) } else { None }
    }

    /// The image of a move; `None` if it is off the board.
    #[must_use]
    pub fn map_move(self, mv: Move) -> Option<Move> {
        let Some((from, to)) = mv.leg() else { return Some(mv) };
        Some(Move::along(self.map_cell(from)?, self.map_cell(to)?, mv.captures()))
    }

    /// The image of a position.
    pub fn map_position(self, position: &Position) -> Position {
        let mut state = position.state;
        state.own = images::of(state.own, self);
        state.enemy = images::of(state.enemy, self);
        state.moving = state.moving.map(|cell| self.moved(cell));
        Position { state }
    }

    /// The image of a cell that is on the board.
    pub(super) const fn moved(self, cell: Cell) -> Cell {
        let mut image = if self.mirrored { Cell { x: cell.y, y: cell.x } } else { cell };
        let mut turns = 0;
        while turns < self.sixth_turns {
            // A sixth of a turn about the centre, d4.
            image = Cell { x: image.x + 3 - image.y, y: image.x };
            turns += 1;
        }
        image
    }

    /// The place in [`ALL`](Self::ALL).
    #[inline]
    pub(super) fn index(self) -> usize {
        6 * usize::from(self.mirrored) + usize::from(self.sixth_turns)
    }
}
