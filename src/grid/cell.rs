//! One cell of the hexagonal grid.

use core::{fmt, str::FromStr};

use crate::{ParseError, cursor::Cursor, text};

/// A cell, from `a1` to `z26`. Cells sort by row, then by column.
///
/// The neighbours of `(x, y)` lie at `(±1, 0)`, `(0, ±1)`, `(+1, +1)` and `(−1, −1)`, as in Ludii.
/// HexGui and most Hex sites use the other diagonal: their row `r` is row `n + 1 − r` here.
///
/// ```
/// use hexrules::Cell;
///
/// let cell: Cell = "e3".parse()?;
/// assert_eq!((cell.x(), cell.y()), (4, 2));
/// assert_eq!(cell.distance("f4".parse()?), 1);
/// assert_eq!(cell.distance("f2".parse()?), 2);
/// # Ok::<(), hexrules::ParseError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(align(2))] // So that it is moved as one word.
pub struct Cell {
    pub(crate) y: u8,
    pub(crate) x: u8,
}

impl Cell {
    pub(crate) const EXPECTED: ParseError = ParseError("a cell from a1 to z26");

    /// One column for each letter.
    pub(crate) const LIMIT: u8 = 26;

    /// The cell in column `x` and row `y`, both counted from 0 and below 26.
    #[inline]
    pub const fn new(x: u8, y: u8) -> Option<Self> {
        if x < Self::LIMIT && y < Self::LIMIT { Some(Self { x, y }) } else { None }
    }

    /// The column, with `a` as 0.
    #[inline]
    pub const fn x(self) -> u8 {
        self.x
    }

    /// The row, with `1` as 0.
    #[inline]
    pub const fn y(self) -> u8 {
        self.y
    }

    /// The cells that touch this one, in order: six, or fewer on an edge of the 26 × 26 grid. A
    /// cell knows no board, so keep those that lie on yours.
    ///
    /// ```
    /// use hexrules::{Cell, annuvin::Cells};
    ///
    /// let corner: Cell = "g7".parse()?;
    /// assert_eq!(corner.neighbours().count(), 6);
    /// assert_eq!(corner.neighbours().collect::<Cells>().to_string(), "f6,g6,f7");
    /// # Ok::<(), hexrules::ParseError>(())
    /// ```
    #[inline]
    pub fn neighbours(self) -> impl Iterator<Item = Self> + Clone {
        let steps = [(-1, -1), (0, -1), (-1, 0), (1, 0), (0, 1), (1, 1)];
        steps.into_iter().filter_map(move |(dx, dy)| {
            Self::new(self.x.checked_add_signed(dx)?, self.y.checked_add_signed(dy)?)
        })
    }

    /// The fewest steps between neighbours that lead to `other`: `max(|dx|, |dy|, |dx − dy|)`.
    #[inline]
    pub const fn distance(self, other: Self) -> u8 {
        let dx = self.x as i32 - other.x as i32;
        let dy = self.y as i32 - other.y as i32;
        // The largest of the three is the sum of the other two, so half their total.
        ((dx.abs() + dy.abs() + (dx - dy).abs()) as u32 / 2) as u8
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        text::pad(out, |out| write!(out, "{}{}", char::from(b'a' + self.x), self.y + 1))
    }
}

text::debug_as_display!(Cell);

impl FromStr for Cell {
    type Err = ParseError;

    fn from_str(name: &str) -> Result<Self, ParseError> {
        let mut cursor = Cursor::new(name);
        match cursor.take_cell() {
            Some(cell) if cursor.rest.is_empty() => Ok(cell),
            _ => Err(Self::EXPECTED),
        }
    }
}
