//! What a law is fed, and how a failure is shown.

use std::{
    fmt::Debug,
    panic::{self, AssertUnwindSafe},
};

use hexrules::{
    Game,
    dualhex::Board,
    record::Record,
    testing::{
        generate,
        laws::{Broken, Law},
        sample::{FullBoard, WholeGame},
    },
};

pub trait Input:
    Debug + proptest::arbitrary::Arbitrary + quickcheck::Arbitrary + for<'a> arbitrary::Arbitrary<'a>
{
    /// In how many cases the law's premise held, or how it is broken.
    fn check(&self, law: &Law) -> Result<u64, String>;

    /// How this input breaks the law, and a smaller one that does too, as text that parses.
    fn report(self, law: &Law) -> String;
}

/// A panic in a law or in the rules breaks the law too.
fn caught(law: &Law, check: impl FnOnce() -> Result<u64, Broken>) -> Result<u64, String> {
    match panic::catch_unwind(AssertUnwindSafe(check)) {
        Ok(result) => result.map_err(|broken| broken.to_string()),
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
    fn check(&self, law: &Law) -> Result<u64, String> {
        caught(law, || law.check_board(self))
    }

    fn report(self, law: &Law) -> String {
        let board = smallest(self, law);
        format!("# {}\n{board}", board.check(law).unwrap_err())
    }
}

impl Input for FullBoard {
    fn check(&self, law: &Law) -> Result<u64, String> {
        self.0.check(law)
    }

    fn report(self, law: &Law) -> String {
        smallest(self, law).0.report(law)
    }
}

/// The beginnings of a game whose last positions a law about positions sees: one from any stage, the
/// last that is live, and the end. The slow tier shows it about 32.
fn stages(game: &Record) -> [Record; 3] {
    let length = game.moves().len();
    let any = game.position().key() as usize % (length + 1);
    [any, length.saturating_sub(1), length].map(|played| game.prefix(played))
}

fn check_end(game: &Record, law: &Law) -> Result<u64, String> {
    if law.is_about_positions() {
        caught(law, || law.check_position(game.position()))
    } else {
        caught(law, || law.check_game(game))
    }
}

impl Input for WholeGame {
    fn check(&self, law: &Law) -> Result<u64, String> {
        if law.is_about_positions() {
            stages(&self.0).iter().map(|stage| check_end(stage, law)).sum()
        } else {
            check_end(&self.0, law)
        }
    }

    fn report(self, law: &Law) -> String {
        let fails = |game: &Record| check_end(game, law).is_err();
        let failing = stages(&self.0).into_iter().find(fails).unwrap();
        let short = generate::minimise(failing, fails);
        format!("# {}\n{}", check_end(&short, law).unwrap_err(), short.to_string().trim_end())
    }
}
