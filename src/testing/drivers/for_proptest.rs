//! proptest's `Arbitrary`, and the search that shrinks a value under its runner.

use std::{collections::HashSet, fmt, hash::Hash};

use proptest::{
    arbitrary::{Arbitrary, any},
    strategy::{BoxedStrategy, NewTree, Strategy, ValueTree},
    test_runner::TestRunner,
};

use super::samples::{Origin, Sample, Smaller};
use crate::{
    record::Record,
    testing::generate::{
        self,
        games::{GameChoice, Stage},
        source::Source,
    },
};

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
    games: GameChoice,
    stage: Stage,
) -> impl Strategy<Value = Record> + Clone {
    let fits = move |record: &Record| {
        !matches!(games, GameChoice::Only(game) if game != record.game())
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
        let current = (self.make)(&mut Source::seeded(seed));
        Ok(Search::new(current, self.smaller.clone(), tries_for(runner)))
    }
}

/// How many candidates one value may try. A whole tuple shares the runner's steps, so some are left for the rest.
pub(in crate::testing) fn tries_for(runner: &TestRunner) -> u32 {
    /// This bounds the search even for a runner that does not.
    const MOST_TRIES: u32 = 5_000;
    (runner.config().max_shrink_iters() / 5 * 2).min(MOST_TRIES)
}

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
    pub fn new(current: T, smaller: S, tries: u32) -> Self {
        Self { current, failing: None, smaller, tried: HashSet::new(), tries }
    }

    /// Replaces the value with another that is known to fail.
    pub fn settle_on(&mut self, failing: T) {
        self.current = failing;
    }

    /// Moves on to the next candidate, if there is one; or else back to the failing value for good.
    fn try_next(&mut self) -> bool {
        let Some((failing, mut candidates)) = self.failing.take() else { return false };
        while self.tries > 0
            && let Some(candidate) = candidates.next()
        {
            if self.tried.insert(candidate.clone()) {
                self.current = candidate;
                self.failing = Some((failing, candidates));
                self.tries -= 1;
                return true;
            }
        }
        self.current = failing;
        self.tries = 0;
        false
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
        self.try_next()
    }

    fn complicate(&mut self) -> bool {
        let was_on_trial = self.failing.is_some();
        self.try_next();
        was_on_trial
    }
}

fn strategy<T: Sample + Clone + fmt::Debug + Eq + Hash + 'static>() -> BoxedStrategy<T> {
    match T::ORIGIN {
        Origin::Game { games: which, stage, read } => {
            games(which, stage).prop_map(move |game| read(&game)).boxed()
        }
        Origin::Direct(make) => shrinking(make, T::smaller).boxed(),
    }
}

macro_rules! implement {
    ([$($generics:tt)*] $sample:ty) => {
        impl<$($generics)*> Arbitrary for $sample {
            type Parameters = ();
            type Strategy = BoxedStrategy<Self>;

            fn arbitrary_with((): ()) -> Self::Strategy {
                strategy()
            }
        }
    };
}

for_each_sample!(implement);
