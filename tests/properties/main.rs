//! One test for each law under each of proptest, quickcheck and arbitrary. The tests are made from
//! `laws::all`, so no law can lack them.
//!
//! A test runs until 256 inputs have met its law's premise, and discards the others. `PROPTEST_CASES`,
//! `QUICKCHECK_TESTS` and `ARBITRARY_CASES` change that number, and `HEXRULES_SEED` the inputs.
//! docs/testing.md lists the other variables.

mod drivers;
mod inputs;

use std::{env, panic, process::ExitCode};

use drivers::{Driver, Run};
use hexrules::{
    dualhex::Board,
    testing::{
        laws::{self, Check, Law},
        sample::{FullBoard, WholeGame},
    },
};
use libtest_mimic::{Arguments, Failed, Trial};

fn main() -> ExitCode {
    let mut tests = Vec::new();
    for law in laws::all() {
        for driver in Driver::ALL {
            let name = format!("{}::{}", law.name().replace('-', "_"), driver.name());
            tests.push(Trial::test(name.clone(), move || test(&name, law, driver)));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), tests).exit_code()
}

fn setting(variable: &str, default: u64) -> Result<u64, String> {
    match env::var(variable) {
        Ok(text) => text.parse().map_err(|_| format!("{variable} must be a number")),
        Err(_) => Ok(default),
    }
}

fn test(name: &str, law: &'static Law, driver: Driver) -> Result<(), Failed> {
    let variable = driver.cases_variable();
    let mut seed = setting("HEXRULES_SEED", 1)?;
    if let Driver::Proptest = driver {
        seed = setting("PROPTEST_RNG_SEED", seed)?;
    }
    let cases = setting(variable, 256)?;
    let run = Run { law, driver, seed, cases };
    let result = panic::catch_unwind(|| match law.check() {
        Check::FullBoard(_) => run.on::<FullBoard>(),
        Check::Board(_) => run.on::<Board>(),
        _ => run.on::<WholeGame>(),
    });
    let report = match result {
        Ok(Ok(())) => return Ok(()),
        Ok(Err(report)) => report,
        Err(_) => format!("# the generator for the law `{}` panicked", law.name()),
    };
    let command = format!("cargo test --test properties -- --exact {name}");
    Err(format!("{report}\n# To repeat: HEXRULES_SEED={seed} {variable}={cases} {command}").into())
}
