//! A fast path: how a position stores its stones, so that small boards touch little memory and
//! `play` never searches the whole board for a chain. The laws `stones-are-placed` and
//! `first-connection-ends-game` hold it to the rules.
//!
//! Rows lie end to end in a few words, with a gap after each so that no shift wraps around. The
//! stones joined to their player's first side are kept up to date, and each joins them only once.

use core::array;

use super::{Axis, Board, Cells, Move, Size};
use crate::{
    Cell,
    grid::bits::{PackedCells, pair_of},
    random::mix,
};

#[derive(Clone, Copy, PartialEq, Eq)]
#[expect(clippy::large_enum_variant, reason = "the core does not allocate")]
pub(super) enum Packed {
    UpTo10(Planes<2, 11>),
    UpTo13(Planes<3, 14>),
    UpTo26(Planes<11, 27>),
}

/// For the smallest planes, each cell and its neighbours: quicker to look up than to shift.
static SMALL_CELLS: [[u128; 2]; 128] = {
    let (mut cells, mut place) = ([[0; 2]; 128], 0);
    while place < cells.len() {
        let only = 1 << place;
        let (later, earlier) =
            ((only << 1) + (only << 11) + (only << 12), (only >> 1) + (only >> 11) + (only >> 12));
        cells[place] = [only, later + earlier];
        place += 1;
    }
    cells
};

/// Evaluates `$body` with the planes, whatever their size.
macro_rules! with_planes {
    ($packed:expr, $planes:ident => $body:expr) => {
        match $packed {
            Packed::UpTo10($planes) => $body,
            Packed::UpTo13($planes) => $body,
            Packed::UpTo26($planes) => $body,
        }
    };
}

impl Packed {
    pub fn new(size: Size) -> Self {
        match size.get() {
            ..=10 => Self::UpTo10(Planes::new(size)),
            11..=13 => Self::UpTo13(Planes::new(size)),
            _ => Self::UpTo26(Planes::new(size)),
        }
    }

    #[inline(always)]
    pub fn is_open(&self, cell: Cell) -> bool {
        with_planes!(self, planes => planes.is_open(cell))
    }

    #[inline(always)]
    pub fn open_cells(&self) -> PackedCells {
        with_planes!(self, planes => planes.open_cells())
    }

    /// Puts a stone on an open cell, and says whether White and Black are then connected.
    #[inline(always)]
    pub fn place(&mut self, size: Size, mv: Move) -> [bool; 2] {
        with_planes!(self, planes => planes.place(size, mv))
    }

    pub fn board(&self, size: Size) -> Board {
        with_planes!(self, planes => planes.board(size))
    }

    #[inline]
    pub fn key(&self, salt: u64) -> u64 {
        with_planes!(self, planes => planes.key(salt))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Planes<const WORDS: usize, const STRIDE: usize> {
    open: [u64; WORDS],
    /// On each axis, the stones that count for Black.
    for_black: [[u64; WORDS]; 2],
    /// On each axis, the stones of either player that a chain joins to that player's first side.
    anchored: [[u64; WORDS]; 2],
}

#[inline(always)]
fn each<const N: usize>(word: impl FnMut(usize) -> u64) -> [u64; N] {
    array::from_fn(word)
}

#[inline(always)]
fn any<const N: usize>(word: impl FnMut(usize) -> u64) -> bool {
    each::<N>(word).into_iter().fold(0, |all, word| all | word) != 0
}

impl<const WORDS: usize, const STRIDE: usize> Planes<WORDS, STRIDE> {
    /// For each size: White's last side, Black's last side, and the whole board.
    const SHAPES: &[[[u64; WORDS]; 3]; STRIDE] = &{
        let mut shapes = [[[0; WORDS]; 3]; STRIDE];
        let mut size = 1;
        while size < STRIDE {
            let mut cell = 0;
            while cell < size * size {
                let (x, y) = (cell % size, cell / size);
                let (word, bit) = ((y * STRIDE + x) / 64, (y * STRIDE + x) % 64);
                shapes[size][0][word] += ((x + 1 == size) as u64) << bit;
                shapes[size][1][word] += ((y + 1 == size) as u64) << bit;
                shapes[size][2][word] += 1 << bit;
                cell += 1;
            }
            size += 1;
        }
        shapes
    };

    fn new(size: Size) -> Self {
        let [.., open] = Self::SHAPES[usize::from(size.get())];
        Self { open, for_black: [[0; WORDS]; 2], anchored: [[0; WORDS]; 2] }
    }

    /// One cell, and its neighbours.
    #[inline(always)]
    fn locate(cell: Cell) -> [[u64; WORDS]; 2] {
        let place = usize::from(cell.y) * STRIDE + usize::from(cell.x);
        if WORDS == 2 {
            return SMALL_CELLS[place % 128].map(|set| each(|i| (set >> (64 * i)) as u64));
        }
        let only = each(|word| u64::from(word == place / 64) << (place % 64));
        [only, Self::around(only)]
    }

    /// The neighbours of the cells, and some bits that are off the board.
    #[inline(always)]
    fn around(cells: [u64; WORDS]) -> [u64; WORDS] {
        let up = |set: [u64; WORDS], by: usize| -> [u64; WORDS] {
            each(|i| (set[i] << by) + i.checked_sub(1).map_or(0, |lower| set[lower] >> (64 - by)))
        };
        let down = |set: [u64; WORDS], by: usize| -> [u64; WORDS] {
            each(|i| (set[i] >> by) + set.get(i + 1).map_or(0, |higher| higher << (64 - by)))
        };
        let (right, left) = (up(cells, 1), down(cells, 1));
        let above = up(each(|i| cells[i] | right[i]), STRIDE);
        let below = down(each(|i| cells[i] | left[i]), STRIDE);
        each(|i| right[i] | left[i] | above[i] | below[i])
    }

    #[inline(always)]
    fn is_open(&self, cell: Cell) -> bool {
        let [only, _] = Self::locate(cell);
        any::<WORDS>(|i| self.open[i] & only[i])
    }

    #[inline(always)]
    pub fn place(&mut self, size: Size, Move { stone, cell }: Move) -> [bool; 2] {
        let [last_sides @ .., board] = &Self::SHAPES[usize::from(size.get())];
        let [new, around] = Self::locate(cell);
        self.open = each(|i| self.open[i] - new[i]);
        let mut connected = [false; 2];
        for axis in Axis::ALL {
            // Masks stand in for branches, which random stones would mispredict.
            let player = stone.counts_for(axis) as usize;
            let if_black = (player as u64).wrapping_neg();
            let black = &mut self.for_black[axis as usize];
            *black = each(|i| black[i] + (new[i] & if_black));
            let friends = each::<WORDS>(|i| (board[i] - self.open[i]) & !(black[i] ^ if_black));

            let anchored = &mut self.anchored[axis as usize];
            let line = [cell.x, cell.y][player];
            let anchors = (line == 0) | any::<WORDS>(|i| around[i] & friends[i] & anchored[i]);
            let mut fresh = each::<WORDS>(|i| around[i] & friends[i] & !anchored[i]);
            *anchored = each(|i| anchored[i] + (new[i] & u64::from(anchors).wrapping_neg()));
            if anchors & (any::<WORDS>(|i| fresh[i]) | (line + 1 == size.get())) {
                while any::<WORDS>(|i| fresh[i]) {
                    *anchored = each(|i| anchored[i] + fresh[i]);
                    let touched = Self::around(fresh);
                    fresh = each(|i| touched[i] & friends[i] & !anchored[i]);
                }
                connected[player] |=
                    any::<WORDS>(|i| anchored[i] & friends[i] & last_sides[player][i]);
            }
        }
        connected
    }

    #[inline(always)]
    fn open_cells(&self) -> PackedCells {
        PackedCells::new(each(|i| self.open.get(i).copied().unwrap_or(0)), STRIDE as u32)
    }

    fn board(&self, size: Size) -> Board {
        let unpack = |words: &[u64; WORDS]| {
            Cells::from_rows(size, |y| {
                let (word, bit) = (y * STRIDE / 64, y * STRIDE % 64);
                let high = words.get(word + 1).copied().unwrap_or(0);
                (pair_of(words[word], high) >> bit) as u32
            })
        };
        let occupied = Cells::rhombus(size) - unpack(&self.open);
        Board { size, occupied, for_black: self.for_black.each_ref().map(unpack) }
    }

    #[inline]
    fn key(&self, salt: u64) -> u64 {
        let hash =
            |plane: &[u64; WORDS], salt| plane.iter().fold(mix(salt), |key, word| mix(key ^ word));
        let [colour, shape] = &self.for_black;
        hash(&self.open, salt) ^ hash(colour, 1) ^ hash(shape, 2)
    }
}
