//! The grid in plain coordinates. It uses none of the crate's tables or distances.

use hexrules::{Cell, Player, annuvin::Cells};
use symbolic::{any, assume};

pub const DIRECTIONS: [Point; 6] = [
    Point { x: -1, y: -1 },
    Point { x: 0, y: -1 },
    Point { x: -1, y: 0 },
    Point { x: 1, y: 0 },
    Point { x: 0, y: 1 },
    Point { x: 1, y: 1 },
];

#[derive(Clone, Copy, PartialEq)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    #[inline(always)]
    pub fn of(cell: Cell) -> Self {
        Self { x: cell.x().into(), y: cell.y().into() }
    }

    #[inline(always)]
    pub fn moved(self, direction: Self, steps: i32) -> Self {
        Self { x: self.x + steps * direction.x, y: self.y + steps * direction.y }
    }

    #[inline(always)]
    pub fn distance(self, other: Self) -> i32 {
        let dx = self.x - other.x;
        let dy = self.y - other.y;
        dx.abs().max(dy.abs()).max((dx - dy).abs())
    }

    #[inline(always)]
    pub fn is_on_rhombus(self, size: i32) -> bool {
        (0..size).contains(&self.x) & (0..size).contains(&self.y)
    }

    #[inline(always)]
    pub fn is_on_hexagon(self) -> bool {
        self.is_on_rhombus(7) & (self.x.abs_diff(self.y) <= 3)
    }

    /// `sets_are_read_right` shows that this is the crate's `contains`.
    #[inline(always)]
    pub fn is_in(self, set: Cells) -> bool {
        self.is_on_hexagon() & (set.word().wrapping_shr((8 * self.y + self.x) as u32) & 1 == 1)
    }
}

/// Whether something holds anywhere on Annuvin's board.
#[inline(always)]
pub fn anywhere(holds: impl Fn(Point) -> bool) -> bool {
    let mut found = false;
    for index in 0..49 {
        let point = Point { x: index % 7, y: index / 7 };
        found |= point.is_on_hexagon() & holds(point);
    }
    found
}

/// Any cell from a1 to z26, so also those off the board.
#[inline(always)]
pub fn any_cell() -> Cell {
    let x: u8 = any();
    let y: u8 = any();
    assume((x < 26) & (y < 26));
    Cell::new(x, y).unwrap()
}

/// Whether `any_cell` can give this cell. An invariant must say so of each cell that its step draws that way.
#[inline(always)]
pub fn is_on_grid(cell: Cell) -> bool {
    (cell.x() < 26) & (cell.y() < 26)
}

#[inline(always)]
pub fn any_player() -> Player {
    let player = if any() { Player::Black } else { Player::White };
    show!("player: {player}");
    player
}
