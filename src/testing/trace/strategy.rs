//! The proptest strategy behind [`strategies::traces`](crate::testing::strategies::traces).

use std::fmt::Debug;

use proptest::{
    arbitrary::any,
    strategy::{NewTree, Strategy, ValueTree},
    test_runner::TestRunner,
};

use super::{
    Inputs, Trace, check,
    played::{Played, ask},
    shrink::{self, Illegal},
};
use crate::{
    Playable,
    testing::drivers::{
        for_proptest::{Search, tries_for},
        samples::Smaller,
    },
};

/// Games from the starts that a strategy makes.
#[derive(Clone, Debug)]
pub struct Traces<S>(pub S);

impl<P: Playable + Debug + 'static, S: Strategy<Value = P>> Strategy for Traces<S> {
    type Tree = Tree<S::Tree, P>;
    type Value = Trace<P>;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let start = self.0.new_tree(runner)?;
        // The first byte picks the style, and the seed of the game depends on all eight.
        let bytes = any::<u64>().new_tree(runner)?.current().to_le_bytes();
        let inputs = Inputs::bytes(&bytes);
        let mut game = begin(start.current());
        inputs.play(0, &mut game);
        // Such a game cannot be handed to the test, so the run ends with the report that `check` gives.
        if game.problem().is_some() {
            let report = check(&start.current(), inputs, |_| true).err().map(|it| it.to_string());
            let report =
                report.unwrap_or("The rules answer differently when they are replayed.".into());
            return Err(format!("{report}\nThe start was {:?}.", start.current()).into());
        }
        let smaller: SmallerGames<P> = smaller_games;
        let tries = tries_for(runner);
        Ok(Tree {
            start,
            start_tries: tries / 4,
            moves: Search::new(game, smaller, tries),
            on_trial: None,
        })
    }
}

fn begin<P: Playable + Debug>(start: P) -> Played<P> {
    let mut game = Played::new(start, ask);
    game.trace.show_start = Some(P::fmt);
    game
}

type SmallerGames<P> = fn(&Played<P>) -> Smaller<Played<P>>;

/// proptest allows few tries. If a game fails and none of its beginnings does, then its end probably matters,
/// so the candidates that are finished too come first.
fn smaller_games<P: Playable + 'static>(game: &Played<P>) -> Smaller<Played<P>> {
    let is_over = game.outcome().is_some();
    let ends_alike = move |other: &Played<P>| !is_over || other.outcome().is_some();
    let likely = shrink::rewritten(game).filter(ends_alike);
    let unlikely = shrink::rewritten(game).filter(move |other| !ends_alike(other));
    let all = shrink::beginnings(game).chain(likely).chain(unlikely);
    Box::new(all.filter(|other| other.problem().is_none()))
}

/// Shrinks the moves, and then the start.
pub struct Tree<T, P: Playable> {
    start: T,
    /// How many more starts may be tried.
    start_tries: u32,
    /// Its current game is the smallest that is known to fail, once the starts are being tried.
    moves: Search<Played<P>, SmallerGames<P>>,
    /// The same moves from a simpler start, while that game is being tested.
    on_trial: Option<Played<P>>,
}

impl<P: Playable + Debug, T: ValueTree<Value = P>> Tree<T, P> {
    /// Puts the game from the next start on trial, if `step` finds a start.
    fn try_start(&mut self, mut step: fn(&mut T) -> bool) -> bool {
        while self.start_tries > 0 && step(&mut self.start) {
            self.start_tries -= 1;
            let mut game = begin(self.start.current());
            shrink::follow(&mut game, self.moves.current().trace.moves(), Illegal::Waits);
            if game.problem().is_none() {
                self.on_trial = Some(game);
                return true;
            }
            step = T::complicate;
        }
        self.start_tries = 0;
        false
    }
}

impl<P: Playable + Debug, T: ValueTree<Value = P>> ValueTree for Tree<T, P> {
    type Value = Trace<P>;

    fn current(&self) -> Trace<P> {
        match &self.on_trial {
            Some(game) => game.trace.clone(),
            None => self.moves.current().trace,
        }
    }

    fn simplify(&mut self) -> bool {
        if let Some(failing) = self.on_trial.take() {
            self.moves.settle_on(failing);
        }
        self.moves.simplify() || self.try_start(T::simplify)
    }

    fn complicate(&mut self) -> bool {
        if self.on_trial.take().is_none() {
            return self.moves.complicate();
        }
        // If no other start is left, the game goes back to the one that fails, which is a change too.
        self.try_start(T::complicate);
        true
    }
}
