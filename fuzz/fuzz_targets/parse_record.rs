#![no_main]

use hexrules::record::{Record, Tag};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    hexrules_fuzz::read_and_check(bytes);

    let mut tagged = Record::from_moves("dualhex 2".parse().unwrap(), "WX@a1").unwrap();
    tagged.set_tag(Tag::Event, &String::from_utf8_lossy(bytes));
    hexrules_fuzz::check_round_trips(&tagged);
});
