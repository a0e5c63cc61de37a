//! Tests two implementations written in Rust: `cargo run --release --example conformance`.
//!
//! docs/fuzzing.md fuzzes the same engines.

mod annuvin;
mod dualhex;

use std::error::Error;

use hexrules::testing::conform::{self, Options};

fn main() -> Result<(), Box<dyn Error>> {
    println!("{}", conform::check(&mut dualhex::MyDualHex::default(), &Options::dualhex())?);
    let options = Options::annuvin();
    println!("{}", conform::check(&mut annuvin::MyAnnuvin::default(), &options)?);
    Ok(())
}

#[test]
fn my_engines_follow_the_rules() {
    main().unwrap();
}
