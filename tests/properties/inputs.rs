//! What a law is fed, and how a failure is shown.

use std::{
    collections::BTreeSet,
    fmt::Debug,
    panic::{self, AssertUnwindSafe},
};

use hexrules::{
    AnyPosition, Game,
    dualhex::Board,
    record::Record,
    testing::{
        generate,
        laws::{Check, Law, Verdict},
        sample::{FullBoard, SetUpGame, WholeGame},
    },
};

pub trait Input:
    Debug + proptest::arbitrary::Arbitrary + quickcheck::Arbitrary + for<'a> arbitrary::Arbitrary<'a>
{
    /// In how many cases the law's premise held, or how it is broken.
    fn check(&self, law: &Law) -> Verdict;

    /// How this input breaks the law, and a smaller one that does too, as text that parses.
    fn report(self, law: &Law) -> String;
}

/// A panic in a law or in the rules breaks the law too.
fn caught(law: &Law, check: impl FnOnce() -> Verdict) -> Verdict {
    match panic::catch_unwind(AssertUnwindSafe(check)) {
        Ok(verdict) => verdict.map_err(|how| format!("the law `{}` is broken: {how}", law.name())),
        Err(_) => Err(format!("the law `{}` panicked", law.name())),
    }
}

/// Shrinks without a runner, since arbitrary has none.
fn smallest<T: Input>(mut input: T, law: &Law) -> T {
    while let Some(smaller) = input.shrink().find(|smaller| smaller.check(law).is_err()) {
        input = smaller;
    }
    input
}

impl Input for Board {
    fn check(&self, law: &Law) -> Verdict {
        let Check::Board(check) = law.check() else { panic!("the law takes no board") };
        caught(law, || check(self))
    }

    fn report(self, law: &Law) -> String {
        let board = smallest(self, law);
        format!("# {}\n{board}", board.check(law).unwrap_err())
    }
}

impl Input for FullBoard {
    fn check(&self, law: &Law) -> Verdict {
        let Check::FullBoard(check) = law.check() else { panic!("the law takes no full board") };
        caught(law, || check(&self.0))
    }

    fn report(self, law: &Law) -> String {
        let board = smallest(self, law);
        format!("# {}\n{}", board.check(law).unwrap_err(), board.0)
    }
}

/// The beginnings of a game whose last positions a law about positions sees: one from any stage, the
/// last that is live, and the end. The slow tier shows it about 32.
fn stages(game: &Record) -> Vec<Record> {
    let length = game.moves().len();
    // The first position is the one that a set-up game was made for.
    let is_set_up = game.start() != game.game().start();
    let any = if is_set_up { 0 } else { game.position().key() as usize % (length + 1) };
    let lengths = BTreeSet::from([any, length.saturating_sub(1), length]);
    lengths.into_iter().map(|played| game.prefix(played)).collect()
}

/// A game that is not the law's own has no case, and is discarded.
fn check_end(game: &Record, law: &Law) -> Verdict {
    caught(law, || match (law.check(), game.position()) {
        (Check::Game(check), _) => check(game),
        (Check::Position(check), end) => check(end),
        (Check::DualHex(check), AnyPosition::DualHex(end)) => check(end),
        (Check::Annuvin(check), AnyPosition::Annuvin(end)) => check(end),
        _ => Ok(0),
    })
}

fn check_game(game: &Record, law: &Law) -> Verdict {
    match law.check() {
        Check::Game(_) => check_end(game, law),
        _ => stages(game).iter().map(|stage| check_end(stage, law)).sum(),
    }
}

fn report_game(game: &Record, law: &Law) -> String {
    let fails = |game: &Record| check_end(game, law).is_err();
    let failing = stages(game).into_iter().find(fails).unwrap();
    let short = generate::minimise(failing, fails);
    format!("# {}\n{}", check_end(&short, law).unwrap_err(), short.to_string().trim_end())
}

impl Input for WholeGame {
    fn check(&self, law: &Law) -> Verdict {
        check_game(&self.0, law)
    }

    fn report(self, law: &Law) -> String {
        report_game(&self.0, law)
    }
}

impl Input for SetUpGame {
    fn check(&self, law: &Law) -> Verdict {
        check_game(&self.0, law)
    }

    fn report(self, law: &Law) -> String {
        report_game(&self.0, law)
    }
}
