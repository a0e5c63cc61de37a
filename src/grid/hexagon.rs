//! Sets of cells on Annuvin's hexagon, in one word with a byte for each row.

use core::ops::Not;

use super::{Cell, bits};

/// A set of cells on the Annuvin board. It prints and parses as `a1,b2`.
///
/// `&`, `|`, `^`, `-` and their assigning forms are those of sets, and `!` is the rest of the board.
/// Sets have a fixed order, so they can be keys.
///
/// ```
/// use hexrules::{Player, annuvin::Position};
///
/// let start = Position::default();
/// let mut empty = !(start.stones(Player::White) | start.stones(Player::Black));
/// assert_eq!(empty.len(), 37 - 12);
///
/// assert!(empty.remove("d4".parse()?));
/// assert!(empty.insert("a1".parse()?));
/// assert!(!empty.insert("g1".parse()?)); // That cell is off the board.
/// # Ok::<(), hexrules::ParseError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Default)]
pub struct Cells(u64);

super::cell_set!(Cells);

impl Not for Cells {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self::BOARD - self
    }
}

/// The place of `cell` among the board's 37 cells, from 0 for `a1` to 36 for `g7`; `None` if it is
/// off the board. [Move indexes](crate::spec::notation) are built on it.
///
/// ```
/// use hexrules::annuvin::cell_index;
///
/// assert_eq!(cell_index("d4".parse()?), Some(18));
/// assert_eq!(cell_index("g1".parse()?), None);
/// # Ok::<(), hexrules::ParseError>(())
/// ```
#[inline]
pub fn cell_index(cell: Cell) -> Option<usize> {
    Cells::BOARD.rank(cell)
}

/// The cell that has this [index](cell_index).
///
/// ```
/// use hexrules::{Player, annuvin::{Position, cell_at}};
///
/// // Black's stones as 37 inputs for a neural network.
/// let black = Position::default().stones(Player::Black);
/// let inputs: Vec<bool> = (0..37).filter_map(cell_at).map(|cell| black.contains(cell)).collect();
/// assert_eq!(inputs[..4], [true, true, true, false]);
/// ```
#[inline]
pub fn cell_at(index: usize) -> Option<Cell> {
    Cells::BOARD.into_iter().nth(index)
}

const CENTRE: Cell = Cell { x: 3, y: 3 };
const RADIUS: u8 = 3;
const DIAMETER: usize = 6;

/// The cell whose bit is at `place`.
#[inline]
pub(crate) const fn cell_of(place: usize) -> Cell {
    Cell { x: place as u8 % 8, y: place as u8 / 8 }
}

/// The bit of `cell`. Cells that have none share the last, which is off the board.
#[inline]
pub(crate) const fn place_of(cell: Cell) -> usize {
    if (cell.x | cell.y) < 8 { (cell.y * 8 + cell.x) as usize } else { 63 }
}

/// What lies around one cell.
#[derive(Clone, Copy)]
struct Surroundings {
    /// The other cells within each distance.
    within: [u64; DIAMETER + 1],
    /// The cells on its row, column and diagonal: first those at higher bits, then at lower.
    rays: [[u64; 3]; 2],
}

static AROUND: [Surroundings; 64] = {
    let mut around = [Surroundings { within: [0; DIAMETER + 1], rays: [[0; 3]; 2] }; 64];
    let mut pair = 0;
    while pair != 64 * 64 {
        let start = pair / 64;
        let end = pair % 64;
        let from = cell_of(start);
        let to = cell_of(end);
        pair += 1;
        if start == end || CENTRE.distance(from) > RADIUS || CENTRE.distance(to) > RADIUS {
            continue;
        }
        let mut distance = from.distance(to) as usize;
        while distance <= DIAMETER {
            around[start].within[distance] |= 1 << end;
            distance += 1;
        }
        let rays = &mut around[start].rays[(end < start) as usize];
        rays[0] |= ((from.y == to.y) as u64) << end;
        rays[1] |= ((from.x == to.x) as u64) << end;
        rays[2] |= ((from.x + to.y == to.x + from.y) as u64) << end;
    }
    around
};

impl Cells {
    /// No cells.
    pub const EMPTY: Self = Self(0);

    pub(crate) const BOARD: Self =
        Self(AROUND[place_of(CENTRE)].within[RADIUS as usize] | (1 << place_of(CENTRE)));

    /// Whether `cell` is in the set.
    #[inline]
    pub const fn contains(&self, cell: Cell) -> bool {
        self.has(place_of(cell))
    }

    /// How many cells the set has.
    #[inline]
    pub const fn len(&self) -> usize {
        self.0.count_ones() as usize
    }

    /// The set of `cell` alone; empty if it is off the board.
    #[inline]
    pub(crate) const fn only(cell: Cell) -> Self {
        Self(1 << place_of(cell) & Self::BOARD.0)
    }

    /// The other cells that are at most `distance` away.
    #[inline]
    pub(crate) const fn within(from: Cell, distance: u8) -> Self {
        let within = &AROUND[place_of(from)].within;
        Self(within[if distance as usize <= DIAMETER { distance as usize } else { DIAMETER }])
    }

    /// The cells along the six straight lines, as far as the first of `blockers` on each.
    #[inline]
    pub(crate) const fn in_sight(from: Cell, blockers: Self) -> Self {
        let [rising, falling] = &AROUND[place_of(from)].rays;
        let mut seen = 0;
        let mut line = 0;
        while line < 3 {
            // The nearest blocker is the lowest bit on a rising ray, and the highest on a falling.
            let above = rising[line] & blockers.0;
            let below = falling[line] & blockers.0;
            let up_to_blocker = above ^ above.wrapping_sub(1);
            let down_to_blocker = u64::MAX << (below | 1).ilog2();
            seen |= (rising[line] & up_to_blocker) | (falling[line] & down_to_blocker);
            line += 1;
        }
        Self(seen)
    }

    /// How many cells of the set come before `cell`, if it is one of them.
    #[inline]
    pub(crate) fn rank(self, cell: Cell) -> Option<usize> {
        if self.contains(cell) {
            Some(Self(self.0 & !(u64::MAX << place_of(cell))).len())
        } else {
            None
        }
    }

    #[inline]
    pub(crate) const fn has(self, place: usize) -> bool {
        self.0 >> place & 1 == 1
    }

    /// The set after its member at one place has gone to a free one.
    #[inline]
    pub(crate) const fn moved(self, from: usize, to: usize) -> Self {
        Self((self.0 & !(1 << from)) | (1 << to))
    }

    #[inline]
    pub(crate) const fn bits(self) -> u64 {
        self.0
    }

    /// The bits must lie on the board.
    #[inline]
    pub(crate) const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    #[inline]
    fn combine(self, other: Self, bits: impl Fn(u64, u64) -> u64) -> Self {
        Self(bits(self.0, other.0))
    }
}

/// The cells of a [`Cells`], in order.
///
/// ```
/// use hexrules::{Player, annuvin::Position};
///
/// // `nth` is quick, so a random stone can be picked without collecting them.
/// let stones = Position::default().stones(Player::White);
/// assert_eq!(stones.iter().nth(2), Some("g6".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct CellsIter(Cells);

impl CellsIter {
    #[inline]
    pub(crate) const fn new(cells: Cells) -> Self {
        Self(cells)
    }

    /// Skips `skipped` cells and takes the next; or else says how many cells there were.
    #[inline]
    pub(crate) fn try_nth(&mut self, skipped: usize) -> Result<Cell, usize> {
        let found = bits::select(self.0.0, skipped);
        self.0.0 &= found.map_or(0, |place| !1 << place);
        found.map(|place| cell_of(place as usize))
    }
}

impl Iterator for CellsIter {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        let word = self.0.0;
        self.0.0 &= word.checked_sub(1)?;
        Some(cell_of(word.trailing_zeros() as usize))
    }

    #[inline]
    fn nth(&mut self, skipped: usize) -> Option<Cell> {
        self.try_nth(skipped).ok()
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}

#[cfg(hexrules_proofs)]
#[path = "../../proofs/rust/hooks/hexagon.rs"]
mod hooks;
