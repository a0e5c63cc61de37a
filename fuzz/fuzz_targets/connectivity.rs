//! The no-draw theorem on a full board, and the comparison with petgraph on any.
#![no_main]

use hexrules::{
    dualhex::Board,
    testing::{laws, sample::FullBoard},
};

libfuzzer_sys::fuzz_target!(|boards: (FullBoard, Board)| {
    let (FullBoard(full), any) = boards;
    for board in [full, any] {
        if hexrules_fuzz::is_affordable(board.size(), (full, any)) {
            laws::check_board(&board).unwrap();
        }
    }
});
