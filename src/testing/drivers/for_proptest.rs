//! proptest's `Arbitrary`, and the search that shrinks a value under its runner.

use alloc::boxed::Box;
use core::{fmt, hash::Hash};
use std::collections::HashSet;

use proptest::{
    arbitrary::{Arbitrary, any},
    strategy::{BoxedStrategy, NewTree, Strategy, ValueTree},
    test_runner::TestRunner,
};

use super::{
    FromGame, Sample, Smaller,
    source::{FULL_SCALE, Games, Source, Stage},
};
use crate::{record::Record, testing::generate};

/// Makes a value, and shrinks it by trying a list of smaller ones.
#[derive(Clone)]
pub(in crate::testing) struct Shrinking<M, S> {
    make: M,
    smaller: S,
}

pub(in crate::testing) fn shrinking<T, M, S>(make: M, smaller: S) -> Shrinking<M, S>
where
    M: Fn(&mut Source<'_>) -> T,
    S: Fn(&T) -> Smaller<T>,
{
    Shrinking { make, smaller }
}

/// Every shrunk game is still one of these games, at such a stage.
pub(in crate::testing) fn games(
    games: Games,
    stage: Stage,
) -> impl Strategy<Value = Record> + Clone {
    let fits = move |record: &Record| {
        !matches!(games, Games::Only(game) if game != record.game())
            && (stage != Stage::Begun || !record.moves().is_empty())
    };
    shrinking(
        move |source| source.game(games, stage),
        move |record| Box::new(generate::shrink(record).filter(fits)),
    )
}

impl<M, S> fmt::Debug for Shrinking<M, S> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a hexrules strategy")
    }
}

impl<T, M, S> Strategy for Shrinking<M, S>
where
    T: Clone + fmt::Debug + Eq + Hash,
    M: Fn(&mut Source<'_>) -> T,
    S: Fn(&T) -> Smaller<T> + Clone,
{
    type Tree = Search<T, S>;
    type Value = T;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let seed = any::<u64>().new_tree(runner)?.current();
        let current = (self.make)(&mut Source::Seed { seed, scale: FULL_SCALE });
        // The runner's steps are shared by a whole tuple, so some must be left for what follows.
        let tries = (runner.config().max_shrink_iters() / 5 * 2).min(MOST_TRIES);
        let (smaller, tried) = (self.smaller.clone(), HashSet::new());
        Ok(Search { current, failing: None, smaller, tried, tries })
    }
}

/// Bounds the search even for a runner that does not.
const MOST_TRIES: u32 = 5_000;

pub(in crate::testing) struct Search<T, S> {
    current: T,
    /// While `current` is on trial: the smallest value known to fail, and its untried candidates.
    failing: Option<(T, Smaller<T>)>,
    smaller: S,
    tried: HashSet<T>,
    /// How many more candidates may be tried.
    tries: u32,
}

impl<T: Clone + Eq + Hash, S> Search<T, S> {
    /// Moves on to the next candidate; or, if there is none, back to the failing value for good.
    fn try_next(&mut self) -> Option<bool> {
        let (failing, mut candidates) = self.failing.take()?;
        let untried = |candidate: &T| self.tried.insert(candidate.clone());
        let next = (self.tries > 0).then(|| candidates.find(untried)).flatten();
        let found = next.is_some();
        (self.current, self.tries) = match next {
            Some(candidate) => {
                self.failing = Some((failing, candidates));
                (candidate, self.tries - 1)
            }
            None => (failing, 0),
        };
        Some(found)
    }
}

/// Both methods must say whether `current` changed: filters and tuples rely on it.
impl<T: Clone + fmt::Debug + Eq + Hash, S: Fn(&T) -> Smaller<T>> ValueTree for Search<T, S> {
    type Value = T;

    fn current(&self) -> T {
        self.current.clone()
    }

    fn simplify(&mut self) -> bool {
        self.failing = Some((self.current.clone(), (self.smaller)(&self.current)));
        self.try_next() == Some(true)
    }

    fn complicate(&mut self) -> bool {
        self.try_next().is_some()
    }
}

macro_rules! implement {
    ([$($generics:tt)*] $sample:ty, $strategy:expr) => {
        impl<$($generics)*> Arbitrary for $sample {
            type Parameters = ();
            type Strategy = BoxedStrategy<Self>;

            fn arbitrary_with((): ()) -> Self::Strategy {
                $strategy.boxed()
            }
        }
    };
}

macro_rules! by_itself {
    ($generics:tt $sample:ty) => {
        implement!($generics $sample, shrinking(<Self as Sample>::make, <Self as Sample>::smaller));
    };
}

macro_rules! from_game {
    ($generics:tt $sample:ty) => {
        implement!($generics $sample, games(Self::GAMES, Self::STAGE).prop_map(|it| Self::from_game(&it)));
    };
}

for_each_sample!(by_itself);
for_each_from_game!(from_game);
