//! Moves, their indexes, and whole turns.

use super::{Position, Size, Stone};
use crate::{Cell, Game, Turn};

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
        size.holds(self.cell).then_some(4 * place + self.stone as usize)
    }

    pub(super) fn at(index: usize, size: Size) -> Option<Self> {
        let (place, side) = (index / 4, usize::from(size.get()));
        let cell = Cell { x: (place % side) as u8, y: (place / side) as u8 };
        (place < size.area()).then_some(Self { stone: Stone::ALL[index % 4], cell })
    }
}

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
