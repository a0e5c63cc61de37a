//! Takes the arguments that `cargo test` accepts for any other test. libtest-mimic lacks two of them.

use std::process::ExitCode;

use clap::Parser;
use libtest_mimic::{Arguments, Trial};

#[derive(Parser)]
struct AllArguments {
    #[command(flatten)]
    usual: Arguments,
    /// The same as --nocapture
    #[arg(long)]
    no_capture: bool,
    /// Further filters. A test runs if it matches any filter.
    #[arg(value_name = "FILTERS")]
    more_filters: Vec<String>,
}

pub fn run(mut tests: Vec<Trial>) -> ExitCode {
    let AllArguments { mut usual, no_capture, more_filters: mut filters } = AllArguments::parse();
    usual.nocapture |= no_capture;
    if !filters.is_empty() {
        filters.extend(usual.filter.take());
        let matches = |name: &str, filter: &String| {
            if usual.exact { name == filter } else { name.contains(filter) }
        };
        tests.retain(|test| filters.iter().any(|filter| matches(test.name(), filter)));
    }
    libtest_mimic::run(&usual, tests).exit_code()
}
