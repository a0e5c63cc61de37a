//! Sets of cells on a rhombus, one word for each row.

use core::{array, fmt, str::FromStr};

use super::{
    Cell,
    repeat::{Loop, repeat},
};
use crate::{ParseError, text};

/// The side of a DualHex board: from 1 to 26, and 9 by default. It prints as `9`, and also parses
/// from `9x9`.
///
/// ```
/// use hexrules::{Game, dualhex::{Position, Size}};
///
/// let start = Position::new(Size::try_from(5)?);
/// assert_eq!(start.legal_moves().len(), 2 * 25); // Two kinds of stone may open.
/// assert_eq!(Size::try_from(27).unwrap_err().to_string(), "expected a board size from 1 to 26");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Size(u8);

impl Size {
    pub(crate) const EXPECTED: ParseError = ParseError("a board size from 1 to 26");

    /// The size `side`, if it is from 1 to 26.
    pub const fn new(side: u8) -> Option<Self> {
        if matches!(side, 1..=Cell::LIMIT) { Some(Self(side)) } else { None }
    }

    /// The number of cells along a side.
    #[inline]
    pub const fn get(self) -> u8 {
        self.0
    }

    /// Every size, smallest first.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (1..=Cell::LIMIT).map(Self)
    }

    #[inline]
    pub(crate) fn holds(self, cell: Cell) -> bool {
        cell.x.max(cell.y) < self.0
    }

    #[inline]
    pub(crate) fn area(self) -> usize {
        usize::from(self.0).pow(2)
    }
}

impl Default for Size {
    fn default() -> Self {
        Self(9)
    }
}

/// Fails unless `side` is from 1 to 26.
impl TryFrom<u8> for Size {
    type Error = ParseError;

    fn try_from(side: u8) -> Result<Self, ParseError> {
        Self::new(side).ok_or(Self::EXPECTED)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

impl FromStr for Size {
    type Err = ParseError;

    /// Reads `7`, or `7x7`.
    fn from_str(word: &str) -> Result<Self, ParseError> {
        let (width, height) = word.split_once(|c| text::fold(c) == 'x').unwrap_or((word, word));
        if width != height {
            return Err(Self::EXPECTED);
        }
        width.parse().ok().and_then(Self::new).ok_or(Self::EXPECTED)
    }
}

/// The rows, with an empty one below and above so that every cell has neighbouring rows.
const ROWS: usize = 28;

/// A set of cells on a DualHex board of any size. It prints and parses as `a1,b2`.
///
/// `&`, `|`, `^`, `-` and their assigning forms are those of sets. A set knows no board size, so it
/// has no `!`: subtract it from [`rules::board`](crate::dualhex::rules::board). Sets have a fixed
/// order, so they can be keys.
///
/// ```
/// use hexrules::{Cell, dualhex::Cells};
///
/// let centre: Cell = "b2".parse()?;
/// let mut flower = Cells::EMPTY;
/// flower.insert(centre);
/// flower.extend(centre.neighbours());
/// assert_eq!(flower.to_string(), "a1,b1,a2,b2,c2,b3,c3");
///
/// assert!(flower.remove(centre));
/// assert_eq!((flower & "a1,c1".parse()?).to_string(), "a1");
/// # Ok::<(), hexrules::InvalidPosition>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Default)]
pub struct Cells([u32; ROWS]);

super::cell_set!(Cells);

impl Cells {
    /// No cells.
    pub const EMPTY: Self = Self([0; ROWS]);

    /// Whether `cell` is in the set.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.0[usize::from(cell.y) + 1] >> cell.x & 1 == 1
    }

    /// How many cells the set has.
    pub fn len(&self) -> usize {
        self.0.iter().map(|row| row.count_ones() as usize).sum()
    }

    /// The cells of this set that a chain within it leads to from `seeds`.
    ///
    /// ```
    /// use hexrules::dualhex::Cells;
    ///
    /// let stones: Cells = "a1,b2,a3,c1".parse()?;
    /// assert_eq!(stones.reachable_from("a1".parse()?), "a1,b2".parse()?);
    /// # Ok::<(), hexrules::InvalidPosition>(())
    /// ```
    #[must_use]
    pub fn reachable_from(&self, seeds: Self) -> Self {
        let Self(reached) = *self & seeds;
        let pending = reached.iter().rev().fold(0, |rows, &row| (rows << 1) | u32::from(row != 0));
        Self(repeat(Flood { set: self, reached, pending }).reached)
    }

    /// The cells of a board for which `row` gives a bit in their column.
    #[inline]
    pub(crate) fn from_rows(size: Size, row: impl Fn(usize) -> u32) -> Self {
        let mut set = Self::EMPTY;
        for y in 0..usize::from(size.0) {
            set.0[y + 1] = row(y) & ((1 << size.0) - 1);
        }
        set
    }

    #[inline]
    pub(crate) fn rhombus(size: Size) -> Self {
        Self::from_rows(size, |_| u32::MAX)
    }

    pub(crate) fn column(size: Size, x: u8) -> Self {
        Self::from_rows(size, |_| 1 << x)
    }

    pub(crate) fn row(size: Size, y: u8) -> Self {
        Self::from_rows(size, |row| if row == usize::from(y) { u32::MAX } else { 0 })
    }

    #[inline]
    pub(crate) fn only(cell: Cell) -> Self {
        let mut set = Self::EMPTY;
        set.put(cell, true);
        set
    }

    #[inline]
    pub(crate) fn put(&mut self, cell: Cell, present: bool) {
        let row = &mut self.0[usize::from(cell.y) + 1];
        *row = (*row & !(1 << cell.x)) | (u32::from(present) << cell.x);
    }

    #[inline]
    fn combine(self, other: Self, bits: impl Fn(u32, u32) -> u32) -> Self {
        Self(array::from_fn(|row| bits(self.0[row], other.0[row])))
    }
}

/// The fill of [`Cells::reachable_from`].
#[derive(Clone, Copy)]
struct Flood<'a> {
    set: &'a Cells,
    reached: [u32; ROWS],
    /// A bit for each stored row whose neighbours are still to be visited.
    pending: u32,
}

impl Loop for Flood<'_> {
    #[inline(always)]
    fn goes_on(&self) -> bool {
        self.pending != 0
    }

    /// Adds the set's cells that touch a reached cell of the first pending row.
    #[inline(always)]
    fn round(&mut self) {
        let at = self.pending.trailing_zeros() as usize;
        self.pending &= !(1 << at);
        let cells = self.reached[at];
        let left = cells >> 1;
        let right = cells << 1;
        for (row, touched) in [(at - 1, cells | left), (at, left | right), (at + 1, cells | right)]
        {
            let fresh = touched & self.set.0[row] & !self.reached[row];
            self.reached[row] |= fresh;
            self.pending |= u32::from(fresh != 0) << row;
        }
    }
}

/// The cells of a [`Cells`], in order.
///
/// ```
/// use hexrules::dualhex::Cells;
///
/// let cells: Cells = "a2,c1,b1".parse()?;
/// let names: Vec<String> = cells.iter().map(|cell| cell.to_string()).collect();
/// assert_eq!(names, ["b1", "c1", "a2"]); // By row, and then by column.
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct CellsIter {
    left: Cells,
    /// No cell is left in an earlier row.
    y: usize,
}

impl CellsIter {
    #[inline]
    const fn new(cells: Cells) -> Self {
        Self { left: cells, y: 0 }
    }
}

impl Iterator for CellsIter {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        while *self.left.0.get(self.y + 1)? == 0 {
            self.y += 1;
        }
        let row = &mut self.left.0[self.y + 1];
        let x = row.trailing_zeros();
        *row &= !(1 << x);
        Some(Cell { x: x as u8, y: self.y as u8 })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = self.left.len();
        (count, Some(count))
    }
}

#[cfg(hexrules_proofs)]
#[path = "../../proofs/rust/hooks/rhombus.rs"]
mod hooks;
