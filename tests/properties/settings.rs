//! What the environment may change about a run.

use std::env::{self, VarError};

use crate::drivers::Driver;

#[derive(Clone, Copy)]
pub struct Settings {
    pub seed: u64,
    /// How many inputs must meet a law's premise.
    pub cases: u64,
    pub quickcheck_size: u64,
    /// How many inputs quickcheck may try, if that is set.
    pub quickcheck_most_inputs: Option<u64>,
}

impl Settings {
    pub const DEFAULT: Self =
        Self { seed: 1, cases: 256, quickcheck_size: 100, quickcheck_most_inputs: None };

    pub fn from_environment(driver: Driver) -> Result<Self, String> {
        let mut settings = Self::DEFAULT;
        settings.seed = number("HEXRULES_SEED")?.unwrap_or(settings.seed);
        settings.cases = count(driver.cases_variable())?.unwrap_or(settings.cases);
        if driver == Driver::Proptest {
            settings.seed = number("PROPTEST_RNG_SEED")?.unwrap_or(settings.seed);
        }
        if driver == Driver::Quickcheck {
            let size = count("QUICKCHECK_GENERATOR_SIZE")?;
            settings.quickcheck_size = size.unwrap_or(settings.quickcheck_size);
            settings.quickcheck_most_inputs = count("QUICKCHECK_MAX_TESTS")?;
        }
        Ok(settings)
    }

    /// The assignments that give the same inputs again, as a shell takes them.
    pub fn as_variables(self, driver: Driver) -> String {
        let mut variables =
            format!("HEXRULES_SEED={} {}={}", self.seed, driver.cases_variable(), self.cases);
        if self.quickcheck_size != Self::DEFAULT.quickcheck_size {
            variables += &format!(" QUICKCHECK_GENERATOR_SIZE={}", self.quickcheck_size);
        }
        variables
    }
}

fn number(variable: &str) -> Result<Option<u64>, String> {
    match env::var(variable).map(|text| text.parse()) {
        Ok(Ok(number)) => Ok(Some(number)),
        Err(VarError::NotPresent) => Ok(None),
        _ => Err(format!("{variable} must be a number")),
    }
}

fn count(variable: &str) -> Result<Option<u64>, String> {
    match number(variable)? {
        Some(0) => {
            Err(format!("{variable} is 0, so nothing would be checked; set it to 1 or more"))
        }
        count => Ok(count),
    }
}
