#![no_main]

use hexrules::{dualhex::Board, testing::laws};

// The laws about boards include the comparison with petgraph.
libfuzzer_sys::fuzz_target!(|board: Board| laws::check_board(&board).unwrap());
