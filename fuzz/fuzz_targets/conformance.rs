//! Fuzzes another implementation against the rules. Put your own engine in place of `MyDualHex`.
#![no_main]

#[path = "../../examples/conformance/engine.rs"]
mod engine;

use hexrules::testing::conform::{self, Options};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    conform::check_bytes(&mut engine::MyDualHex::default(), &Options::dualhex(), bytes).unwrap();
});
