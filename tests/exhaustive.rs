//! Small DualHex boards, completely.

use std::collections::HashSet;

use hexrules::{
    AnyPosition, Game, GameName,
    dualhex::{Board, Position, Size, Stone, rules},
    record::Record,
    testing::laws::{self, Law},
};

fn law(name: &str) -> &'static Law {
    laws::all().find(|law| law.name() == name).unwrap()
}

/// Feeds one law every way to fill a board with two kinds, and counts its cases.
fn every_colouring(name: &str, kinds: [Stone; 2]) {
    let law = law(name);
    for size in Size::all().take(5) {
        let cells: Vec<_> = rules::board(size).iter().collect();
        let mut board = Board::new(size);
        cells.iter().for_each(|&cell| board.set(cell, Some(kinds[0])).unwrap());
        let mut cases = law.check_board(&board).unwrap();
        // A Gray code changes one cell at a time, and meets each colouring once.
        for step in 1_u32..1 << cells.len() {
            let cell = cells[step.trailing_zeros() as usize];
            board.set(cell, Some(kinds[usize::from(board.get(cell) == Some(kinds[0]))])).unwrap();
            cases += law.check_board(&board).unwrap();
        }
        assert_eq!(cases, 1 << cells.len());
    }
}

#[test]
fn every_colouring_up_to_5_by_5_has_one_winner() {
    every_colouring("one-winner-by-colour", [Stone::WhiteCross, Stone::BlackCross]);
}

#[test]
fn every_shaping_up_to_5_by_5_has_one_winner() {
    every_colouring("one-winner-by-shape", [Stone::WhiteCross, Stone::WhiteDisc]);
}

/// Every position gets the laws that carry the rules; one in 8 or 128 gets slower ones too.
fn visit(record: &Record, seen: &mut HashSet<u64>, core: &[&Law]) {
    let AnyPosition::DualHex(position) = *record.position() else { panic!("{record:?}") };
    if !seen.insert(position.key()) {
        return;
    }
    // Setting up asks the rules for the winner afresh, so this checks the outcome too.
    assert_eq!(Position::from_board(position.board(), position.first_stone()), Ok(position));
    for law in core {
        law.check_position(record.position()).unwrap();
        law.check_board(&position.board()).unwrap();
    }
    if seen.len().is_multiple_of(8) || position.size().get() < 3 {
        law("play-follows-rules").check_position(record.position()).unwrap();
    }
    if seen.len().is_multiple_of(128) {
        laws::check_game(record).unwrap();
    }
    for mv in record.position().legal_moves() {
        let mut longer = record.clone();
        longer.push(mv).unwrap();
        visit(&longer, seen, core);
    }
}

#[test]
fn every_reachable_position_up_to_3_by_3_obeys_the_laws() {
    let names = [
        "no-draw",
        "double-connection",
        "never-both-on-one-axis",
        "live-has-a-move",
        "moves-agree",
    ];
    let counts = Size::all().take(3).map(|size| {
        let mut seen = HashSet::new();
        visit(&Record::new(GameName::DualHex(size)), &mut seen, &names.map(law));
        seen.len()
    });
    assert_eq!(counts.collect::<Vec<_>>(), [3, 339, 1_678_251]);
}
