//! Sets of cells on a rhombus, one word for each row.

use core::{array, fmt, str::FromStr};

use super::{Cell, bits};
use crate::{ParseError, text};

/// The side of a DualHex board: from 1 to 26, and 9 by default.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Size(u8);

impl Size {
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
    pub(crate) fn area(self) -> usize {
        usize::from(self.0).pow(2)
    }
}

impl Default for Size {
    fn default() -> Self {
        Self(9)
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
        let side = width.parse().ok().filter(|_| width == height);
        side.and_then(Self::new).ok_or(ParseError("a board size from 1 to 26"))
    }
}

/// The rows, with an empty one below and above so that every cell has neighbouring rows.
const ROWS: usize = 28;

/// A set of cells on a DualHex board of any size, with `&`, `|` and `-`. It prints as `a1,b2`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Cells([u32; ROWS]);

super::cell_set!(Cells);

/// `RHOMBI[n]` is the board of size `n`.
static RHOMBI: [Cells; Cell::LIMIT as usize + 1] = {
    let mut boards = [Cells::EMPTY; Cell::LIMIT as usize + 1];
    let mut size = 1;
    while size < boards.len() {
        let mut row = 1;
        while row <= size {
            boards[size].0[row] = (1 << size) - 1;
            row += 1;
        }
        size += 1;
    }
    boards
};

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

    /// The cells, in order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        Iter::new(*self)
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
    pub fn reachable_from(&self, seeds: Self) -> Self {
        let mut reached = *self & seeds;
        let rows = reached.0.iter().rev().fold(0, |rows, &row| rows * 2 + u32::from(row != 0));
        reached.spread(rows, |row| self.0[row]);
        reached
    }

    /// Grows the set through the cells that `allowed` gives for each stored row. `pending` has a
    /// bit for each stored row whose neighbours are still to be visited.
    #[inline]
    pub(crate) fn spread(&mut self, mut pending: u32, allowed: impl Fn(usize) -> u32) {
        while pending != 0 {
            let at = pending.trailing_zeros() as usize;
            pending &= pending - 1;
            let cells = self.0[at];
            let (left, right) = (cells >> 1, cells << 1);
            for (row, touched) in
                [(at - 1, cells | left), (at, left | right), (at + 1, cells | right)]
            {
                let fresh = touched & allowed(row) & !self.0[row];
                self.0[row] += fresh;
                pending |= u32::from(fresh != 0) << row;
            }
        }
    }

    #[inline]
    pub(crate) fn rhombus(size: Size) -> Self {
        RHOMBI[usize::from(size.0)]
    }

    pub(crate) fn column(size: Size, x: u8) -> Self {
        Self::rhombus(size) & Self([1 << x; ROWS])
    }

    pub(crate) fn row(size: Size, y: u8) -> Self {
        let mut row = Self::EMPTY;
        row.0[usize::from(y) + 1] = u32::MAX;
        Self::rhombus(size) & row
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
        *row = (*row & !(1 << cell.x)) + (u32::from(present) << cell.x);
    }

    /// The stored rows: row `y` is at `y + 1`, with a bit for each column.
    #[inline]
    pub(crate) fn rows(&self) -> &[u32; ROWS] {
        &self.0
    }

    #[inline]
    fn combine(self, other: Self, bits: impl Fn(u32, u32) -> u32) -> Self {
        Self(array::from_fn(|row| bits(self.0[row], other.0[row])))
    }
}

/// The cells of a set, two rows at a time.
#[derive(Clone)]
pub(crate) struct Iter {
    cells: Cells,
    pair: usize,
    /// What is left of the current pair of rows.
    word: u64,
}

impl Iter {
    #[inline]
    pub fn new(cells: Cells) -> Self {
        Self { cells, pair: 0, word: u64::from(cells.0[1]) << 32 }
    }

    #[inline]
    fn advance(&mut self) -> Option<()> {
        self.word = 0;
        let &[low, high] = self.cells.0.as_chunks().0.get(self.pair + 1)?;
        self.word = u64::from(low) + (u64::from(high) << 32);
        self.pair += 1;
        Some(())
    }

    #[inline]
    fn take(&mut self, place: u32) -> Cell {
        self.word &= !1 << place;
        Cell { x: place as u8 % 32, y: 2 * self.pair as u8 + place as u8 / 32 - 1 }
    }
}

impl Iterator for Iter {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        while self.word == 0 {
            self.advance()?;
        }
        Some(Self::take(self, self.word.trailing_zeros()))
    }

    #[inline]
    fn nth(&mut self, mut skipped: usize) -> Option<Cell> {
        loop {
            match bits::select(self.word, skipped) {
                Ok(place) => return Some(Self::take(self, place)),
                Err(count) => skipped -= count,
            }
            self.advance()?;
        }
    }
}
