//! What proptest, quickcheck and arbitrary share: how to make each type, and how to shrink it.

// Each of the three uses only a part of this.
#![cfg_attr(
    not(all(feature = "proptest", feature = "quickcheck", feature = "arbitrary")),
    allow(dead_code, unused_imports, unused_macros)
)]

/// Invokes `$implement!([generics] Type)` for each type that is a [`Sample`] in its own right.
macro_rules! for_each_sample {
    ($implement:ident) => {
        $implement!([] $crate::dualhex::Board);
        $implement!([] $crate::testing::sample::FullBoard);
        $implement!([const W: usize, const B: usize] $crate::testing::sample::LiveAnnuvin<W, B>);
        $implement!([const W: usize, const B: usize] $crate::testing::sample::LiveAnnuvinLudii<W, B>);
    };
}

/// The same, for each type that is read off a game.
macro_rules! for_each_from_game {
    ($implement:ident) => {
        $implement!([] $crate::record::Record);
        $implement!([] $crate::AnyPosition);
        $implement!([] $crate::dualhex::Position);
        $implement!([] $crate::annuvin::Position);
        $implement!([const SIDE: u8] $crate::testing::sample::DualHexOfSize<SIDE>);
        $implement!([] $crate::testing::sample::WithMove<$crate::AnyPosition>);
        $implement!([] $crate::testing::sample::WithMove<$crate::dualhex::Position>);
        $implement!([] $crate::testing::sample::WithMove<$crate::annuvin::Position>);
    };
}

#[cfg(feature = "arbitrary")]
mod for_arbitrary;
#[cfg(feature = "proptest")]
pub(super) mod for_proptest;
#[cfg(feature = "quickcheck")]
mod for_quickcheck;
pub(super) mod smaller;
pub(super) mod source;

use alloc::boxed::Box;

use super::{
    annuvin_in, dualhex_in, generate,
    sample::{DualHexOfSize, FullBoard, LiveAnnuvin, LiveAnnuvinLudii, WithMove},
};
use crate::{
    AnyPosition, Game, GameName,
    annuvin::{self, Reading},
    dualhex::{self, Board, Size},
    record::Record,
};
use source::{Games, Source, Stage};

pub(super) type Smaller<T> = Box<dyn Iterator<Item = T>>;

pub(super) trait Sample: Sized {
    fn make(source: &mut Source<'_>) -> Self;

    /// Strictly smaller values, boldest first, and few enough to try in seconds.
    fn smaller(&self) -> Smaller<Self>;
}

/// A type that is read off a legal game. proptest shrinks the game, and so keeps the value
/// reachable. quickcheck keeps only the value, and shrinks that.
pub(super) trait FromGame: Sized {
    const GAMES: Games;
    const STAGE: Stage;

    fn from_game(record: &Record) -> Self;
    fn smaller(&self) -> Smaller<Self>;
}

impl<T: FromGame> Sample for T {
    fn make(source: &mut Source<'_>) -> Self {
        Self::from_game(&source.game(T::GAMES, T::STAGE))
    }

    fn smaller(&self) -> Smaller<Self> {
        FromGame::smaller(self)
    }
}

impl FromGame for Record {
    const GAMES: Games = Games::Any;
    const STAGE: Stage = Stage::Whole;

    fn from_game(record: &Record) -> Self {
        record.clone()
    }

    fn smaller(&self) -> Smaller<Self> {
        Box::new(generate::shrink(self))
    }
}

impl FromGame for AnyPosition {
    const GAMES: Games = Games::Any;
    const STAGE: Stage = Stage::Any;

    fn from_game(record: &Record) -> Self {
        *record.position()
    }

    fn smaller(&self) -> Smaller<Self> {
        match self {
            Self::DualHex(position) => Box::new(FromGame::smaller(position).map(Self::DualHex)),
            Self::Annuvin(position) => Box::new(FromGame::smaller(position).map(Self::Annuvin)),
        }
    }
}

impl FromGame for dualhex::Position {
    const GAMES: Games = Games::DualHex;
    const STAGE: Stage = Stage::Any;

    fn from_game(record: &Record) -> Self {
        dualhex_in(record.position()).unwrap_or_default()
    }

    fn smaller(&self) -> Smaller<Self> {
        Box::new(smaller::dualhex_positions(*self))
    }
}

impl FromGame for annuvin::Position {
    const GAMES: Games = Games::Annuvin;
    const STAGE: Stage = Stage::Any;

    fn from_game(record: &Record) -> Self {
        annuvin_in(record.position()).unwrap_or_default()
    }

    fn smaller(&self) -> Smaller<Self> {
        Box::new(smaller::fewer_stones(*self).chain(smaller::plainer(*self)))
    }
}

impl<const SIDE: u8> FromGame for DualHexOfSize<SIDE> {
    const GAMES: Games =
        Games::Only(GameName::DualHex(Size::new(SIDE).expect("a side is from 1 to 26")));
    const STAGE: Stage = Stage::Any;

    fn from_game(record: &Record) -> Self {
        Self(FromGame::from_game(record))
    }

    fn smaller(&self) -> Smaller<Self> {
        Box::new(FromGame::smaller(&self.0).filter(|at| at.size().get() == SIDE).map(Self))
    }
}

impl<G: Game + FromGame> FromGame for WithMove<G> {
    const GAMES: Games = G::GAMES;
    const STAGE: Stage = Stage::Begun;

    fn from_game(record: &Record) -> Self {
        let (last, earlier) = record.moves().split_last().expect("the game has begun");
        let position = G::from_game(&record.prefix(earlier.len()));
        let index = record.position().move_index(*last);
        Self(position, index.and_then(|index| position.move_at(index)).expect("it is this game's"))
    }

    /// The same move, and failing that a few others.
    fn smaller(&self) -> Smaller<Self> {
        let Self(position, mv) = *self;
        let same = FromGame::smaller(&position).filter(move |at| at.is_legal(mv));
        let others = FromGame::smaller(&position).flat_map(|at| {
            let moves = at.legal_moves();
            moves.clone().step_by((moves.len() / 8) | 1).map(move |mv| Self(at, mv))
        });
        Box::new(same.map(move |at| Self(at, mv)).chain(others))
    }
}

impl Sample for Board {
    fn make(source: &mut Source<'_>) -> Self {
        let size = source.size();
        source.board(size, false)
    }

    fn smaller(&self) -> Smaller<Self> {
        Box::new(smaller::narrower(*self).chain(smaller::thinner(*self)))
    }
}

impl Sample for FullBoard {
    fn make(source: &mut Source<'_>) -> Self {
        let size = source.size();
        Self(source.board(size, true))
    }

    fn smaller(&self) -> Smaller<Self> {
        Box::new(smaller::narrower(self.0).chain(smaller::whiter(self.0)).map(Self))
    }
}

/// Whether a game can go on with so many white and black stones.
pub(super) const fn can_be_live(stones: [usize; 2]) -> bool {
    matches!(stones, [1..=6, 1..=6]) && !matches!(stones, [6, 1] | [1, 6])
}

macro_rules! live {
    ($name:ident, $reading:expr) => {
        impl<const W: usize, const B: usize> Sample for $name<W, B> {
            fn make(source: &mut Source<'_>) -> Self {
                const { assert!(can_be_live([W, B]), "no game goes on with these stones") };
                Self(source.live_annuvin($reading, [W, B]))
            }

            fn smaller(&self) -> Smaller<Self> {
                Box::new(smaller::plainer(self.0).map(Self))
            }
        }
    };
}

live!(LiveAnnuvin, Reading::Published);
live!(LiveAnnuvinLudii, Reading::Ludii);
