//! What proptest, quickcheck and arbitrary share: how to make each type, and how to shrink it.

use super::{annuvin_in, dualhex_in, generate};
use crate::{
    AnyPosition, GameName,
    annuvin::{self, Reading},
    dualhex,
    record::Record,
};

/// A type that is read off a legal game.
pub(super) trait FromGame: Sized {
    /// The game that a random `choice` stands for.
    fn game(choice: u64) -> GameName;
    fn from_game(record: &Record) -> Self;
}

impl FromGame for dualhex::Position {
    fn game(choice: u64) -> GameName {
        GameName::DualHex(generate::nth_size(choice))
    }

    fn from_game(record: &Record) -> Self {
        dualhex_in(record.position()).unwrap_or_default()
    }
}

impl FromGame for annuvin::Position {
    fn game(choice: u64) -> GameName {
        GameName::Annuvin(Reading::ALL[(choice % 2) as usize])
    }

    fn from_game(record: &Record) -> Self {
        annuvin_in(record.position()).unwrap_or_default()
    }
}

impl FromGame for AnyPosition {
    fn game(choice: u64) -> GameName {
        match choice % 3 {
            0 => dualhex::Position::game(choice / 3),
            reading => annuvin::Position::game(reading),
        }
    }

    fn from_game(record: &Record) -> Self {
        *record.position()
    }
}

/// A game from which to take a position of type `T`.
#[cfg(any(feature = "proptest", feature = "quickcheck"))]
pub(super) fn cut_game<T: FromGame>(seed: u64) -> Record {
    let mut random = crate::seeded(seed);
    cut_short(&generate::game(T::game(random()), random()), random())
}

/// The whole game or, three times in four, a part of it, so that positions come from every stage.
#[cfg(any(feature = "proptest", feature = "quickcheck"))]
pub(super) fn cut_short(record: &Record, seed: u64) -> Record {
    let length = record.moves().len();
    record.prefix(crate::random::Dice(crate::random::mix(seed)).below(length + length / 3 + 1))
}

/// The board without its last row and column, then without each stone in turn, and then without
/// pairs of them, which leaves a position at the same stage of its turn.
#[cfg(any(feature = "proptest", feature = "quickcheck"))]
pub(super) fn smaller_boards(board: &dualhex::Board) -> alloc::vec::Vec<dualhex::Board> {
    let cropped = dualhex::Size::new(board.size().get() - 1).map(|size| {
        let mut cropped = dualhex::Board::new(size);
        let kept = board.placements().filter(|mv| size.holds(mv.cell));
        kept.for_each(|mv| cropped.put(mv.cell, Some(mv.stone)));
        cropped
    });
    let cells: alloc::vec::Vec<_> = board.occupied().iter().collect();
    let thinned = cells.windows(1).chain(cells.windows(2)).map(|gone| {
        let mut thinned = *board;
        gone.iter().for_each(|&cell| thinned.put(cell, None));
        thinned
    });
    cropped.into_iter().chain(thinned).collect()
}
