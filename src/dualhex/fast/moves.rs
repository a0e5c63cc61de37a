//! The list of legal moves, which can be counted and skipped through without being walked. The laws
//! `play-follows-rules` and `move-list-is-exact` hold it to the rules.

use crate::{
    Cell,
    dualhex::{Move, Stone, rules},
    grid::bits::PackedCells,
};

/// Some of the four kinds, as a list of two bits each, worked out from the rules when compiling.
#[derive(Clone, Copy)]
pub struct Kinds {
    list: u32,
    pub count: u32,
    /// Divides by the count, with a multiplication.
    reciprocal: u32,
}

macro_rules! kinds_such_that {
    ($stone:ident => $allowed:expr) => {{
        let mut kinds = Kinds { list: 0, count: 0, reciprocal: 0 };
        let mut index = 0;
        while index < Stone::ALL.len() {
            let $stone = Stone::ALL[index];
            if $allowed {
                kinds.list |= ($stone as u32) << (2 * kinds.count);
                kinds.count += 1;
            }
            index += 1;
        }
        Kinds { reciprocal: 65_536_u32.div_ceil(kinds.count), ..kinds }
    }};
}

impl Kinds {
    pub const ANY: Self = kinds_such_that!(stone => true);
    pub const OPENING: Self = kinds_such_that!(stone => rules::opening(stone));
    /// What may follow each first stone of a turn.
    pub const AFTER: [Self; 4] = [
        kinds_such_that!(stone => rules::turn(Stone::ALL[0], stone)),
        kinds_such_that!(stone => rules::turn(Stone::ALL[1], stone)),
        kinds_such_that!(stone => rules::turn(Stone::ALL[2], stone)),
        kinds_such_that!(stone => rules::turn(Stone::ALL[3], stone)),
    ];

    #[inline]
    pub fn get(self, index: u32) -> Stone {
        Stone::ALL[(self.list >> (2 * index)) as usize % 4]
    }
}

/// Each of some kinds on each of some cells.
#[derive(Clone)]
pub struct Moves {
    cells: PackedCells,
    kinds: Kinds,
    cell: Cell,
    /// How many kinds have been listed on `cell`.
    listed: u32,
    remaining: usize,
}

impl Moves {
    /// Lists the first `cell_count` of `cells`.
    #[inline]
    pub fn new(cells: PackedCells, cell_count: usize, kinds: Kinds) -> Self {
        Self {
            cells,
            kinds,
            cell: Cell { x: 0, y: 0 },
            listed: kinds.count,
            remaining: cell_count * kinds.count as usize,
        }
    }
}

impl Iterator for Moves {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        self.remaining = self.remaining.checked_sub(1)?;
        if self.listed == self.kinds.count {
            self.cell = self.cells.next()?;
            self.listed = 0;
        }
        self.listed += 1;
        Some(Move { stone: self.kinds.get(self.listed - 1), cell: self.cell })
    }

    #[inline(always)]
    fn nth(&mut self, skipped: usize) -> Option<Move> {
        self.remaining = self.remaining.saturating_sub(skipped);
        self.remaining = self.remaining.checked_sub(1)?;
        // Each cell has the same kinds, so a division says how many cells further on the move is.
        let ahead = self.listed + skipped as u32;
        let kinds = self.kinds.count;
        let cells = (ahead * self.kinds.reciprocal) >> 16;
        if let Some(cells_skipped) = cells.checked_sub(1) {
            self.cell = self.cells.nth(cells_skipped as usize)?;
        }
        self.listed = ahead - cells * kinds + 1;
        Some(Move { stone: self.kinds.get(self.listed - 1), cell: self.cell })
    }

    #[inline]
    fn count(self) -> usize {
        self.remaining
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.remaining, Some(self.remaining))
    }
}

impl ExactSizeIterator for Moves {}

#[cfg(hexrules_proofs)]
#[path = "../../../proofs/rust/hooks/dualhex_moves.rs"]
pub mod hooks;
