#![no_main]

use hexrules::{AnyPosition, Game, testing::laws};

// Whatever passes validation must obey the laws, reachable or not, and so must its successors.
libfuzzer_sys::fuzz_target!(|line: &str| {
    if let Ok(position) = line.parse::<AnyPosition>() {
        assert!(!position.diagram().to_string().is_empty());
        let next = position.legal_moves().last().map(|mv| position.play(mv).unwrap());
        [position].iter().chain(&next).try_for_each(laws::check_position).unwrap();
    }
});
