//! Tests an implementation written in Rust: `cargo run --example conformance`.
//!
//! `fuzz/fuzz_targets/conformance.rs` fuzzes the same engine.

mod engine;

use engine::MyDualHex;
use hexrules::testing::conform::{self, Failure, Options};

fn main() -> Result<(), Failure> {
    println!("{}", conform::check(&mut MyDualHex::default(), &Options::dualhex())?);
    Ok(())
}

#[test]
fn my_dualhex_follows_the_rules() {
    conform::check(&mut MyDualHex::default(), &Options::dualhex()).unwrap();
}
