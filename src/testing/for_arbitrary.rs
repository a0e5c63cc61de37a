//! `arbitrary::Arbitrary`. Bytes choose among legal moves, so that a fuzzer wastes none.

use arbitrary::{Arbitrary, Result, Unstructured};

use super::{generate, sample::FromGame};
use crate::{
    AnyPosition, annuvin,
    dualhex::{self, Board, Size, Stone, rules},
    record::Record,
};

fn game_for<T: FromGame>(bytes: &mut Unstructured<'_>) -> Result<Record> {
    let game = T::game(u16::arbitrary(bytes)?.into());
    Ok(generate::game_from_bytes(game, bytes.arbitrary()?))
}

impl Arbitrary<'_> for Record {
    fn arbitrary(bytes: &mut Unstructured<'_>) -> Result<Self> {
        game_for::<AnyPosition>(bytes)
    }
}

macro_rules! arbitrary_positions {
    ($($position:ty),+) => {$(
        impl Arbitrary<'_> for $position {
            fn arbitrary(bytes: &mut Unstructured<'_>) -> Result<Self> {
                game_for::<Self>(bytes).map(|record| Self::from_game(&record))
            }
        }
    )+};
}

arbitrary_positions!(AnyPosition, dualhex::Position, annuvin::Position);

impl Arbitrary<'_> for Board {
    fn arbitrary(bytes: &mut Unstructured<'_>) -> Result<Self> {
        let size = Size::new(bytes.int_in_range(1..=26)?).unwrap_or_default();
        let mut board = Self::new(size);
        for cell in rules::board(size).iter() {
            board.put(cell, Stone::ALL.get(bytes.int_in_range(0..=4)?).copied());
        }
        Ok(board)
    }
}
