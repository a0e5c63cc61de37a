//! Moves, their indexes, and whole turns.

use super::{Position, Size, Stone};
use crate::{Cell, Game, Turn};

/// One stone placed. It prints and parses as `WX@e5`.
///
/// ```
/// use hexrules::{Cell, Game, dualhex::{Move, Position, Stone}};
///
/// // Turn a click on the fifth column and the third row into a move.
/// let mv = Move { stone: Stone::BlackDisc, cell: Cell::new(4, 2).unwrap() };
/// assert_eq!(mv.to_string(), "BD@e3");
/// assert!(Position::default().is_legal(mv));
/// ```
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
        if size.holds(self.cell) { Some(4 * place + self.stone as usize) } else { None }
    }

    pub(super) fn at(index: usize, size: Size) -> Option<Self> {
        let place = index / 4;
        let side = usize::from(size.get());
        let cell = Cell { x: (place % side) as u8, y: (place / side) as u8 };
        if place < size.area() { Some(Self { stone: Stone::ALL[index % 4], cell }) } else { None }
    }
}

/// Two stones are listed with the earlier cell first, unless that order would end the game early.
pub(super) fn turns(start: Position) -> impl Iterator<Item = Turn<Position>> {
    let ends_game = move |mv| start.play(mv).is_ok_and(|next| next.outcome().is_some());
    start.legal_moves().filter_map(move |mv| Turn::begin(&start, mv)).flat_map(move |turn| {
        let first = turn.moves()[0];
        let goes_on = turn.position().mover() == start.mover();
        let seconds = if goes_on { Some(turn.position().legal_moves()) } else { None };
        let alone = if goes_on { None } else { Some(turn) };
        let pairs = seconds
            .into_iter()
            .flatten()
            .filter(move |&second| first.cell.cmp(&second.cell).is_lt() || ends_game(second))
            .filter_map(move |second| turn.followed_by(second));
        alone.into_iter().chain(pairs)
    })
}
