#![no_main]

use hexrules::{GameName, dualhex::Size};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The first byte is the size. Most values give a small board, where games end sooner.
    let Some((&side, moves)) = bytes.split_first() else { return };
    let size = Size::new(side.wrapping_sub(229)).or(Size::new(side % 6 + 2)).unwrap();
    hexrules_fuzz::play_and_check(GameName::DualHex(size), moves);
});
