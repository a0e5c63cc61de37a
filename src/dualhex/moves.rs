//! Moves, and the lists of legal moves and whole turns.

use super::{Cells, Position, Size, Stone};
use crate::{Cell, Game, Turn, grid::rhombus};

/// One stone placed. It prints and parses as `WX@e5`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Move {
    /// The kind of stone.
    pub stone: Stone,
    /// Where it goes.
    pub cell: Cell,
}

impl Move {
    pub(super) fn index(self, size: Size) -> Option<usize> {
        let place = usize::from(self.cell.y) * usize::from(size.get()) + usize::from(self.cell.x);
        Cells::rhombus(size).contains(self.cell).then_some(4 * place + self.stone as usize)
    }

    pub(super) fn at(index: usize, size: Size) -> Option<Self> {
        let (place, side) = (index / 4, usize::from(size.get()));
        let cell = Cell { x: (place % side) as u8, y: (place / side) as u8 };
        (place < size.area()).then_some(Self { stone: Stone::ALL[index % 4], cell })
    }
}

/// Some of the four kinds.
#[derive(Clone, Copy)]
pub(super) struct Kinds {
    list: [Stone; 4],
    count: usize,
}

impl Kinds {
    #[inline]
    pub fn such_that(allowed: impl Fn(Stone) -> bool) -> Self {
        let mut kinds = Self { list: Stone::ALL, count: 0 };
        for stone in Stone::ALL {
            kinds.list[kinds.count] = stone;
            kinds.count += usize::from(allowed(stone));
        }
        kinds
    }

    #[inline]
    pub fn as_slice(&self) -> &[Stone] {
        &self.list[..self.count]
    }
}

/// Each of some kinds on each of some cells.
#[derive(Clone)]
pub(super) struct Moves {
    cells: rhombus::Iter,
    kinds: Kinds,
    cell: Cell,
    /// How many kinds have been listed on `cell`.
    listed: usize,
    remaining: usize,
}

impl Moves {
    /// Lists the first `cell_count` of `cells`.
    #[inline]
    pub fn new(cells: Cells, cell_count: usize, kinds: Kinds) -> Self {
        Self {
            cells: rhombus::Iter::new(cells),
            kinds,
            cell: Cell { x: 0, y: 0 },
            listed: kinds.count,
            remaining: cell_count * kinds.count,
        }
    }
}

impl Iterator for Moves {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        self.remaining = self.remaining.checked_sub(1)?;
        if self.listed == self.kinds.count {
            (self.cell, self.listed) = (self.cells.next()?, 0);
        }
        self.listed += 1;
        Some(Move { stone: self.kinds.list[self.listed - 1], cell: self.cell })
    }

    #[inline]
    fn nth(&mut self, skipped: usize) -> Option<Move> {
        self.remaining = self.remaining.saturating_sub(skipped);
        self.remaining = self.remaining.checked_sub(1)?;
        let (ahead, kinds) = ((self.listed + skipped) as u32, self.kinds.count as u32);
        if let Some(cells_skipped) = (ahead / kinds).checked_sub(1) {
            self.cell = self.cells.nth(cells_skipped as usize)?;
        }
        self.listed = (ahead % kinds) as usize + 1;
        Some(Move { stone: self.kinds.list[self.listed - 1], cell: self.cell })
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.remaining, Some(self.remaining))
    }
}

impl ExactSizeIterator for Moves {}

/// Two stones are listed with the earlier cell first, unless that order would end the game early.
pub(super) fn turns(start: Position) -> impl Iterator<Item = Turn<Position>> {
    let ends_game = move |mv| start.play(mv).is_ok_and(|next| next.outcome().is_some());
    start.legal_moves().filter_map(move |mv| Turn::begin(&start, mv)).flat_map(move |turn| {
        let first = turn.moves()[0];
        let goes_on = turn.position().mover() == start.mover();
        let seconds = goes_on.then(|| turn.position().legal_moves()).into_iter().flatten();
        let pairs = seconds
            .filter(move |&second| first.cell.cmp(&second.cell).is_lt() || ends_game(second))
            .filter_map(move |second| turn.then(second));
        (!goes_on).then_some(turn).into_iter().chain(pairs)
    })
}
