//! proptest strategies. Needs the feature `proptest`.
//!
//! `any::<T>()` works for records, positions and boards. Every shrunk game is legal too.
//!
//! ```
//! use hexrules::{Game, testing::strategies};
//! use proptest::prelude::*;
//!
//! proptest!(ProptestConfig::with_cases(16), |(game in strategies::games("dualhex 5".parse().unwrap()))| {
//!     prop_assert!(game.moves().len() <= 25);
//! });
//! ```

use alloc::boxed::Box;
use core::fmt;

use proptest::{
    arbitrary::{Arbitrary, any},
    strategy::{BoxedStrategy, NewTree, Strategy, ValueTree},
    test_runner::TestRunner,
};

use super::{
    generate,
    sample::{FromGame, cut_game, cut_short, smaller_boards},
};
use crate::{
    AnyPosition, GameName, annuvin,
    dualhex::{self, Board, Size},
    record::Record,
};

/// Whole games of `game`, as [`generate::game`] makes them.
pub fn games(game: GameName) -> impl Strategy<Value = Record> {
    shrinking_games(move |seed| generate::game(game, seed))
}

/// Reachable positions of `game`, from every stage of it.
pub fn positions(game: GameName) -> impl Strategy<Value = AnyPosition> {
    shrinking_games(move |seed| cut_short(&generate::game(game, seed), seed))
        .prop_map(|record| *record.position())
}

/// Any arrangements of stones on a board of this size, as [`generate::board`] makes them.
pub fn boards(size: Size) -> impl Strategy<Value = Board> {
    let smaller: Smaller<Board> = |board| {
        let size = board.size();
        Box::new(smaller_boards(board).into_iter().filter(move |other| other.size() == size))
    };
    Shrinking { make: move |seed| generate::board(size, seed), smaller }
}

/// A strategy for one game keeps to that game, so it may not shrink the board.
fn shrinking_games(make: impl Fn(u64) -> Record) -> impl Strategy<Value = Record> {
    let smaller: Smaller<Record> = |record| {
        let game = record.game();
        Box::new(generate::shrink(record).filter(move |other| other.game() == game))
    };
    Shrinking { make, smaller }
}

fn any_games(make: fn(u64) -> Record) -> impl Strategy<Value = Record> {
    Shrinking { make, smaller: |record| Box::new(generate::shrink(record)) }
}

impl Arbitrary for Record {
    type Parameters = ();
    type Strategy = BoxedStrategy<Self>;

    fn arbitrary_with((): ()) -> Self::Strategy {
        any_games(|seed| generate::game(<AnyPosition as FromGame>::game(seed), seed)).boxed()
    }
}

impl Arbitrary for Board {
    type Parameters = ();
    type Strategy = BoxedStrategy<Self>;

    fn arbitrary_with((): ()) -> Self::Strategy {
        let make = |seed| generate::board(generate::nth_size(seed), seed);
        Shrinking { make, smaller: |board| Box::new(smaller_boards(board).into_iter()) }.boxed()
    }
}

macro_rules! arbitrary_positions {
    ($($position:ty),+) => {$(
        impl Arbitrary for $position {
            type Parameters = ();
            type Strategy = BoxedStrategy<Self>;

            fn arbitrary_with((): ()) -> Self::Strategy {
                any_games(cut_game::<Self>).prop_map(|record| Self::from_game(&record)).boxed()
            }
        }
    )+};
}

arbitrary_positions!(AnyPosition, dualhex::Position, annuvin::Position);

type Smaller<T> = fn(&T) -> Box<dyn Iterator<Item = T>>;

/// Makes a value from a seed, and shrinks it by trying a list of smaller ones.
struct Shrinking<T, F> {
    make: F,
    smaller: Smaller<T>,
}

impl<T, F> fmt::Debug for Shrinking<T, F> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(core::any::type_name::<T>())
    }
}

impl<T: Clone + fmt::Debug, F: Fn(u64) -> T> Strategy for Shrinking<T, F> {
    type Tree = Search<T>;
    type Value = T;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let current = (self.make)(any::<u64>().new_tree(runner)?.current());
        Ok(Search { current, failing: None, smaller: self.smaller })
    }
}

struct Search<T> {
    current: T,
    /// The smallest value known to fail, and its untried candidates.
    failing: Option<(T, Box<dyn Iterator<Item = T>>)>,
    smaller: Smaller<T>,
}

impl<T: Clone + fmt::Debug> ValueTree for Search<T> {
    type Value = T;

    fn current(&self) -> T {
        self.current.clone()
    }

    fn simplify(&mut self) -> bool {
        self.failing = Some((self.current.clone(), (self.smaller)(&self.current)));
        self.complicate()
    }

    fn complicate(&mut self) -> bool {
        let Some((failing, candidates)) = &mut self.failing else { return false };
        let candidate = candidates.next();
        let found = candidate.is_some();
        self.current = candidate.unwrap_or_else(|| failing.clone());
        found
    }
}
