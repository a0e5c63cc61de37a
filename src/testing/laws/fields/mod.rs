//! A position written out as plain fields, and what spec/notation.md says of those fields.
//!
//! The laws about notation, validity, equality and symmetry take their expected answers from here. So this module
//! reads a position only through its accessors, and shares no code with the library's own notation or checks.

mod annuvin;
mod dualhex;

pub use annuvin::AnnuvinFields;
pub use dualhex::DualHexFields;

use crate::{AnyMove, AnyPosition, Cell, Game, InvalidPosition, Rule, testing::random::Random};

/// The fields of one game's position. They need not be valid.
pub trait Fields: Clone + PartialEq + std::fmt::Debug {
    type Position: Game<Move: Into<AnyMove>> + Into<AnyPosition>;

    fn of(position: &Self::Position) -> Self;

    /// The game's name, and then each `key=value` of the canonical line.
    fn parts(&self) -> Vec<String>;

    /// Whether a part of the line may be left out, because its default gives the same position.
    fn is_default(&self, part: &str) -> bool;

    /// What stands on a cell in the diagram, if the cell is on the board.
    fn mark(&self, cell: Cell) -> Option<&'static str>;

    /// The last line of the diagram.
    fn caption(&self, position: &Self::Position) -> String;

    /// The error for each condition of a valid position that these fields break.
    fn faults(&self) -> Vec<InvalidPosition>;

    /// What the library's constructor makes of these fields.
    fn build(&self) -> Result<Self::Position, InvalidPosition>;

    /// Fields that differ from these in one way. Some are valid, and some are not.
    fn edits(&self, random: &mut Random) -> Vec<Self>;

    /// The fields that a key covers.
    fn keyed(&self) -> Self;

    /// The images under all the symmetries, in the order of `Symmetry::ALL`.
    fn images(&self) -> Vec<Self>;

    /// Every move on the board, in the order of its index.
    fn indexed_moves(&self) -> Vec<MoveOf<Self>>;

    /// Moves that have no index. Most name a cell just off the board, or one that a small field would confuse with a
    /// cell on it.
    fn stray_moves(&self, random: &mut Random) -> Vec<MoveOf<Self>>;

    fn move_text(mv: MoveOf<Self>) -> String;

    /// The rules that a move breaks in an unfinished game.
    fn broken_rules(&self, mv: MoveOf<Self>) -> Vec<Rule>;

    fn line(&self) -> String {
        self.parts().join(" ")
    }
}

pub type MoveOf<F> = <<F as Fields>::Position as Game>::Move;

/// Evaluates `$check(position, fields)` with the position's own type, and its fields.
macro_rules! with_fields {
    ($position:expr, $check:ident) => {{
        use $crate::testing::laws::fields::{AnnuvinFields, DualHexFields, Fields};
        match $position {
            $crate::AnyPosition::DualHex(at) => $check(at, &DualHexFields::of(at)),
            $crate::AnyPosition::Annuvin(at) => $check(at, &AnnuvinFields::of(at)),
        }
    }};
}
pub(super) use with_fields;

pub fn cell_name(cell: Cell) -> String {
    format!("{}{}", char::from(b'a' + cell.x()), cell.y() + 1)
}

/// The cells by row and then by column, with commas between them.
pub fn cell_list(cells: &[Cell]) -> String {
    let mut cells = cells.to_vec();
    cells.sort_by_key(|cell| (cell.y(), cell.x()));
    Vec::from_iter(cells.into_iter().map(cell_name)).join(",")
}

/// A cell beyond a board of this side: just beyond it, or 8 or 16 lines from a cell on it, or at the very edge.
fn cell_beyond(side: u8, random: &mut Random) -> Option<Cell> {
    let inside = random.below(side.into()) as u8;
    let other = random.below(side.into()) as u8;
    let outside = [side, side, side + 1, other + 8, other + 16, 25][random.below(6)];
    if outside < side {
        return None;
    }
    if random.one_in(2) { Cell::new(outside, inside) } else { Cell::new(inside, outside) }
}
