//! The conformance kit must never fail an engine that is right. docs/fuzzing.md shows how to put your
//! own engine in the referee's place.
#![no_main]

use hexrules::testing::conform::{self, Options, Referee};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, bytes)) = bytes.split_first() else { return };
    let mut options = match choice % 4 {
        0 => Options::dualhex(),
        1 => Options::new("annuvin-ludii".parse().unwrap()),
        _ => Options::new("annuvin".parse().unwrap()),
    };
    // A list of whole turns can be a thousand long, so few inputs get them.
    options.turns = choice % 4 == 3 && hexrules_fuzz::one_input_in(8, bytes);
    options.undo = choice & 4 != 0;
    options.set_position = choice & 8 != 0;
    options.malformed = choice & 16 != 0;
    let mut engine = if options.turns { Referee::with_whole_turns() } else { Referee::new() };
    conform::check_bytes(&mut engine, &options, bytes).unwrap();
});
