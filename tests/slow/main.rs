//! The slow tier: `cargo test --profile slow --features cli --test slow`.

mod exhaustive;
mod gallery;
mod laws;
mod mutants;
mod tree_search;

// These examples have tests of their own, which are slow.
#[path = "../../examples/conformance/main.rs"]
mod conformance_example;
#[path = "../../examples/solve.rs"]
#[expect(dead_code, reason = "its test does not call `main`")]
mod solve_example;

/// A number from the environment, or else 0.
fn setting(variable: &str) -> u64 {
    std::env::var(variable).map_or(0, |text| text.parse().expect(variable))
}
