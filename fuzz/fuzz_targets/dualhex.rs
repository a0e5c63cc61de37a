#![no_main]

use hexrules::{GameName, dualhex::Size};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The first byte is the size. Most values give a small board, where games end sooner.
    let Some((&side, moves)) = bytes.split_first() else { return };
    let small = Size::new(side % 6 + 2).unwrap();
    let size =
        Size::new(side.wrapping_sub(229)).filter(|&size| hexrules_fuzz::is_affordable(size, bytes));
    hexrules_fuzz::play_and_check(GameName::DualHex(size.unwrap_or(small)), moves);
});
