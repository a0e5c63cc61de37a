//! The no-draw theorem on a full board, and the comparison with petgraph on any.
#![no_main]

use hexrules::{
    dualhex::Board,
    testing::{laws, sample::FullBoard},
};

libfuzzer_sys::fuzz_target!(|boards: (FullBoard, Board)| {
    laws::check_board(&boards.0.0).unwrap();
    laws::check_board(&boards.1).unwrap();
});
