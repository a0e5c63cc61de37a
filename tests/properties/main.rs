//! One test for each law under each of proptest, quickcheck and arbitrary. The tests are made from
//! `laws::all`, so no law can lack them. A fourth test shows each law a DualHex board of every size.
//!
//! A test runs until 256 inputs have met its law's premise, and discards the others. A law about games or
//! positions gets that many games from the standard start, and as many again from set-up positions.
//! `PROPTEST_CASES`, `QUICKCHECK_TESTS` and `ARBITRARY_CASES` change that number, and `HEXRULES_SEED` the
//! inputs. docs/testing.md lists the other variables.

mod arguments;
mod drivers;
mod inputs;
mod limits;
mod settings;
mod sizes;

use std::{panic, process::ExitCode};

use drivers::{Driver, Run};
use hexrules::{
    dualhex::Board,
    testing::{
        generate,
        laws::{self, Check, Law},
        sample::{FullBoard, SetUpGame, WholeGame},
    },
};
use libtest_mimic::{Failed, Trial};
use settings::Settings;

fn main() -> ExitCode {
    let mut tests = Vec::new();
    for law in laws::all() {
        for driver in Driver::ALL {
            let name = format!("{}::{}", law.name().replace('-', "_"), driver.name());
            tests.push(Trial::test(name.clone(), move || test(&name, law, driver)));
        }
        let name = format!("{}::every_size", law.name().replace('-', "_"));
        tests.push(Trial::test(name, move || Ok(sizes::check(law)?)));
    }
    for driver in Driver::ALL {
        let name = format!("inputs_meet_each_move_at_each_limit::{}", driver.name());
        tests.push(Trial::test(name, move || Ok(limits::are_met_by_each_move(driver)?)));
    }
    tests.push(Trial::test("stored_games_replay", stored_games_replay));
    arguments::run(tests)
}

fn stored_games_replay() -> Result<(), Failed> {
    let differences = generate::stored_games_that_differ();
    if differences.is_empty() { Ok(()) } else { Err(differences.join("\n").into()) }
}

fn test(name: &str, law: &'static Law, driver: Driver) -> Result<(), Failed> {
    let settings = Settings::from_environment(driver)?;
    let report = match panic::catch_unwind(|| feed(Run { law, driver, settings })) {
        Ok(Ok(())) => return Ok(()),
        Ok(Err(report)) => report,
        Err(_) => format!("# the generator for the law `{}` panicked", law.name()),
    };
    // The published package turns on no feature by itself, as a clone does for its tests.
    let features = "--features proptest,quickcheck,arbitrary";
    let variables = settings.as_variables(driver);
    let command = format!("{variables} cargo test {features} --test properties -- --exact {name}");
    Err(format!("{report}\n# To repeat: {command}").into())
}

fn feed(run: Run) -> Result<(), String> {
    match run.law.check() {
        Check::FullBoard(_) => run.on::<FullBoard>(),
        Check::Board(_) => run.on::<Board>(),
        _ if run.law.name() == laws::START_POSITION.name() => run.on::<WholeGame>(),
        _ => {
            run.on::<WholeGame>()?;
            run.on::<SetUpGame>()
        }
    }
}
