#![no_main]

use hexrules::{GameName, annuvin::Reading};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    hexrules_fuzz::play_and_check(GameName::Annuvin(Reading::Published), bytes);
});
