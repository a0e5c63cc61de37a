//! How a position stores its stones, so that small boards touch little memory and `play` never
//! searches the whole board for a chain. The laws `play-follows-rules` and `symmetric-games` hold it
//! to the rules.
//!
//! Rows lie end to end in a few words, with a gap after each so that no shift wraps around. The
//! stones joined to their player's first side are kept up to date, and each joins them only once.

use core::array;

use super::kind_bits;
use crate::{
    Cell,
    dualhex::{Axis, Board, Cells, Move, Size, Stone, Symmetry},
    grid::{
        bits::{PackedCells, pair_of},
        repeat::{Loop, repeat},
    },
    random::mix,
};

#[derive(Clone, Copy, PartialEq, Eq)]
#[expect(clippy::large_enum_variant, reason = "the core does not allocate")]
pub enum Packed {
    UpTo10(Planes<2, 11>),
    UpTo13(Planes<3, 14>),
    UpTo26(Planes<11, 27>),
}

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

    pub fn image(mut self, size: Size, symmetry: Symmetry) -> Self {
        with_planes!(&mut self, planes => *planes = planes.image(size, symmetry));
        self
    }

    /// The least of the keys of the position's images under `symmetries`.
    #[inline(always)]
    pub fn least_key<const N: usize>(
        &self,
        size: Size,
        first_stone: Option<Stone>,
        symmetries: [Symmetry; N],
    ) -> u64 {
        const NO_STONE: u64 = 4;
        let mut least = u64::MAX;
        with_planes!(self, planes => for symmetry in symmetries {
            let first = first_stone.map_or(NO_STONE, |stone| symmetry.map_stone(stone) as u64);
            let salt = (u64::from(size.get()) << 16) | (first << 8);
            let [open, colour, shape] = planes.mapped(size, symmetry);
            least = least.min(hash(open, salt) ^ hash(colour, 1) ^ hash(shape, 2));
        });
        least
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Planes<const WORDS: usize, const STRIDE: usize> {
    open: [u64; WORDS],
    /// On each axis, the stones that count for Black.
    for_black: [[u64; WORDS]; 2],
    /// On each axis, the stones of either player that a chain joins to that player's first side.
    anchored: [[u64; WORDS]; 2],
}

#[inline(always)]
fn hash<const N: usize>(words: [u64; N], salt: u64) -> u64 {
    words.into_iter().fold(mix(salt), |key, word| mix(key ^ word))
}

/// A set of cells, from a formula for its `i`-th word.
#[inline(always)]
fn each<const N: usize>(word: impl FnMut(usize) -> u64) -> [u64; N] {
    array::from_fn(word)
}

/// Whether the set with these words has a cell. It takes no branch.
#[inline(always)]
fn any<const N: usize>(word: impl FnMut(usize) -> u64) -> bool {
    each::<N>(word).into_iter().fold(0, |all, word| all | word) != 0
}

/// Up to this many words, a cell's neighbours are quicker to look up than to shift.
const TABLED_WORDS: usize = 3;

/// The parts of a board of one size.
#[derive(Clone, Copy)]
struct Shape<const WORDS: usize> {
    board: [u64; WORDS],
    /// White's, then Black's.
    first_sides: [[u64; WORDS]; 2],
    last_sides: [[u64; WORDS]; 2],
}

impl<const WORDS: usize, const STRIDE: usize> Planes<WORDS, STRIDE> {
    const SHAPES: &[Shape<WORDS>; STRIDE] = &{
        let none = [0; WORDS];
        let mut shapes =
            [Shape { board: none, first_sides: [none; 2], last_sides: [none; 2] }; STRIDE];
        let mut size = 1;
        while size < STRIDE {
            let mut cell = 0;
            while cell < size * size {
                let x = cell % size;
                let y = cell / size;
                let word = (y * STRIDE + x) / 64;
                let bit = (y * STRIDE + x) % 64;
                let shape = &mut shapes[size];
                shape.board[word] |= 1 << bit;
                shape.first_sides[0][word] |= ((x == 0) as u64) << bit;
                shape.first_sides[1][word] |= ((y == 0) as u64) << bit;
                shape.last_sides[0][word] |= ((x + 1 == size) as u64) << bit;
                shape.last_sides[1][word] |= ((y + 1 == size) as u64) << bit;
                cell += 1;
            }
            size += 1;
        }
        shapes
    };

    /// What [`locate`](Self::locate) gives for each place.
    const CELLS: &[[[u64; WORDS]; 2]; 64 * TABLED_WORDS] = &{
        let mut cells = [[[0; WORDS]; 2]; 64 * TABLED_WORDS];
        let mut pair = 0;
        while WORDS <= TABLED_WORDS && pair < cells.len() * 64 * WORDS {
            let place = pair % cells.len();
            let other = pair / cells.len();
            let apart = place.abs_diff(other);
            let touches = apart == 1 || apart == STRIDE || apart == STRIDE + 1;
            cells[place][0][other / 64] |= ((apart == 0) as u64) << (other % 64);
            cells[place][1][other / 64] |= (touches as u64) << (other % 64);
            pair += 1;
        }
        cells
    };

    fn new(size: Size) -> Self {
        let open = Self::SHAPES[usize::from(size.get())].board;
        Self { open, for_black: [[0; WORDS]; 2], anchored: [[0; WORDS]; 2] }
    }

    /// One cell, and its neighbours.
    #[inline(always)]
    fn locate(cell: Cell) -> [[u64; WORDS]; 2] {
        let place = usize::from(cell.y) * STRIDE + usize::from(cell.x);
        if WORDS <= TABLED_WORDS {
            return Self::CELLS[place];
        }
        let only = each(|word| u64::from(word == place / 64) << (place % 64));
        [only, Self::around(only)]
    }

    /// The neighbours of the cells, and some bits that are off the board.
    #[inline(always)]
    fn around(cells: [u64; WORDS]) -> [u64; WORDS] {
        // A cell's neighbours are 1, STRIDE and STRIDE + 1 bits away, perhaps in the next word.
        let steps =
            |shifted: &dyn Fn(usize) -> u64| shifted(1) | shifted(STRIDE) | shifted(STRIDE + 1);
        each(|i| {
            let word = |i: usize| cells.get(i).copied().unwrap_or(0);
            let lower = word(i.wrapping_sub(1));
            let here = cells[i];
            let higher = word(i + 1);
            steps(&|by| (here << by) | (here >> by))
                | steps(&|by| (lower >> (64 - by)) | (higher << (64 - by)))
        })
    }

    #[inline(always)]
    fn is_open(&self, cell: Cell) -> bool {
        let [only, _] = Self::locate(cell);
        any::<WORDS>(|i| self.open[i] & only[i])
    }

    /// Anchors the `fresh` stones, and all the `friends` that a chain joins to them.
    #[inline(always)]
    fn spread(anchored: &mut [u64; WORDS], fresh: [u64; WORDS], friends: [u64; WORDS]) {
        *anchored =
            repeat(Spread::<WORDS, STRIDE> { anchored: *anchored, fresh, friends }).anchored;
    }

    #[inline(always)]
    pub fn place(&mut self, size: Size, Move { stone, cell }: Move) -> [bool; 2] {
        let Shape { board, last_sides, .. } = &Self::SHAPES[usize::from(size.get())];
        let [new, around] = Self::locate(cell);
        self.open = each(|i| self.open[i] & !new[i]);
        let occupied = each::<WORDS>(|i| board[i] & !self.open[i]);
        let mut connected = [false; 2];
        for axis in Axis::ALL {
            // Masks of all ones or none stand in for branches, which random stones would mispredict.
            let player = kind_bits::owner(stone, axis) as usize;
            let if_black = (player as u64).wrapping_neg();
            let black = &mut self.for_black[axis as usize];
            *black = each(|i| black[i] | (new[i] & if_black));
            let friends = each::<WORDS>(|i| occupied[i] & !(black[i] ^ if_black));

            // The stone is anchored if it lies on its first side, or touches an anchored friend.
            let anchored = &mut self.anchored[axis as usize];
            let line = [cell.x, cell.y][player];
            let touching = each::<WORDS>(|i| around[i] & friends[i]);
            let anchors = (line == 0) | any::<WORDS>(|i| touching[i] & anchored[i]);
            let if_anchors = u64::from(anchors).wrapping_neg();
            let loose = each::<WORDS>(|i| touching[i] & !anchored[i]);
            *anchored = each(|i| anchored[i] | (new[i] & if_anchors));
            // Only then can it connect: by anchoring others, or by lying on the last side itself.
            if anchors & (any::<WORDS>(|i| loose[i]) | (line + 1 == size.get())) {
                Self::spread(anchored, loose, friends);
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
                let word = y * STRIDE / 64;
                let bit = y * STRIDE % 64;
                let high = words.get(word + 1).copied().unwrap_or(0);
                (pair_of(words[word], high) >> bit) as u32
            })
        };
        let occupied = Cells::rhombus(size) - unpack(&self.open);
        Board { size, occupied, for_black: self.for_black.each_ref().map(unpack) }
    }

    /// The open cells, and Black's stones by colour and by shape, under `symmetry`.
    #[inline(always)]
    fn mapped(&self, size: Size, symmetry: Symmetry) -> [[u64; WORDS]; 3] {
        // A half turn reverses the order of the bits up to the board's last cell.
        let last = (usize::from(size.get()) - 1) * (STRIDE + 1);
        let turned = |set: [u64; WORDS]| {
            let word = |i: usize| {
                set.get((last / 64).wrapping_sub(i)).map_or(0, |word| word.reverse_bits())
            };
            each(|i| (pair_of(word(i), word(i + 1)) >> (63 - last % 64)) as u64)
        };
        let [colour, shape] = self.for_black;
        let [colour, shape] = if symmetry.swaps_axes() { [shape, colour] } else { [colour, shape] };
        if symmetry.turns() {
            [turned(self.open), turned(colour), turned(shape)]
        } else {
            [self.open, colour, shape]
        }
    }

    fn image(&self, size: Size, symmetry: Symmetry) -> Self {
        let Shape { board, first_sides, .. } = &Self::SHAPES[usize::from(size.get())];
        let [open, for_black @ ..] = self.mapped(size, symmetry);
        // A half turn exchanges first sides with last, so the anchored stones are found afresh.
        let anchored = for_black.map(|black| {
            let mut anchored = [0; WORDS];
            let white = each(|i| board[i] & !open[i] & !black[i]);
            for (friends, side) in [white, black].into_iter().zip(first_sides) {
                Self::spread(&mut anchored, each(|i| friends[i] & side[i]), friends);
            }
            anchored
        });
        Self { open, for_black, anchored }
    }
}

/// The fill of [`Planes::spread`].
#[derive(Clone, Copy)]
struct Spread<const WORDS: usize, const STRIDE: usize> {
    anchored: [u64; WORDS],
    fresh: [u64; WORDS],
    friends: [u64; WORDS],
}

impl<const WORDS: usize, const STRIDE: usize> Loop for Spread<WORDS, STRIDE> {
    #[inline(always)]
    fn goes_on(&self) -> bool {
        any::<WORDS>(|i| self.fresh[i])
    }

    #[inline(always)]
    fn round(&mut self) {
        self.anchored = each(|i| self.anchored[i] | self.fresh[i]);
        let touched = Planes::<WORDS, STRIDE>::around(self.fresh);
        self.fresh = each(|i| touched[i] & self.friends[i] & !self.anchored[i]);
    }
}

#[cfg(hexrules_proofs)]
#[path = "../../../proofs/rust/hooks/packed.rs"]
pub mod hooks;
