//! quickcheck's `Arbitrary`. A shrunk record is a legal game; a shrunk position is valid, but
//! need not be reachable.

use alloc::{boxed::Box, vec::Vec};

use quickcheck::{Arbitrary, Gen};

use super::{
    generate,
    sample::{FromGame, cut_game, smaller_boards},
};
use crate::{
    AnyPosition, Player,
    annuvin::{self, Cells, Setup},
    dualhex::{self, Board},
    record::Record,
};

/// quickcheck favours 0 and the largest integers, so one of its numbers would repeat games.
fn seed(source: &mut Gen) -> u64 {
    (0..4).fold(0, |seed, _| crate::random::mix(seed) ^ u64::arbitrary(source))
}

impl Arbitrary for Record {
    fn arbitrary(source: &mut Gen) -> Self {
        generate::game(<AnyPosition as FromGame>::game(seed(source)), seed(source))
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        Box::new(generate::shrink(self))
    }
}

impl Arbitrary for Board {
    fn arbitrary(source: &mut Gen) -> Self {
        generate::board(generate::nth_size(seed(source)), seed(source))
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        Box::new(smaller_boards(self).into_iter())
    }
}

impl Arbitrary for dualhex::Position {
    fn arbitrary(source: &mut Gen) -> Self {
        Self::from_game(&cut_game::<Self>(seed(source)))
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let first_stones =
            [self.first_stone(), None].into_iter().chain(dualhex::Stone::ALL.map(Some));
        Box::new(smaller_boards(&self.board()).into_iter().filter_map(move |board| {
            first_stones.clone().find_map(|first| Self::from_board(board, first).ok())
        }))
    }
}

impl Arbitrary for annuvin::Position {
    fn arbitrary(source: &mut Gen) -> Self {
        Self::from_game(&cut_game::<Self>(seed(source)))
    }

    /// The start of a fresh turn with the same stones, and then one stone fewer.
    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let setup = Setup::from(*self);
        let fresh = Setup::new(setup.reading, setup.white, setup.black, setup.mover);
        let mut smaller: Vec<Setup> = (fresh != setup).then_some(fresh).into_iter().collect();
        for player in Player::ALL {
            smaller.extend(self.stones(player).iter().map(|cell| {
                let mut fewer = setup;
                let (stones, budget) = match player {
                    Player::White => (&mut fewer.white, &mut fewer.white_budget),
                    Player::Black => (&mut fewer.black, &mut fewer.black_budget),
                };
                (*stones, *budget) = (*stones - Cells::only(cell), *budget + 1);
                fewer
            }));
        }
        Box::new(smaller.into_iter().filter_map(|setup| setup.try_into().ok()))
    }
}

impl Arbitrary for AnyPosition {
    fn arbitrary(source: &mut Gen) -> Self {
        Self::from_game(&cut_game::<Self>(seed(source)))
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        match self {
            Self::DualHex(position) => Box::new(position.shrink().map(Self::DualHex)),
            Self::Annuvin(position) => Box::new(position.shrink().map(Self::Annuvin)),
        }
    }
}
