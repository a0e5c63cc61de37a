//! Small DualHex boards, completely.

use std::collections::HashSet;

use hexrules::{
    Game, GameName,
    dualhex::{Board, Move, Position, Size, Stone, rules},
    record::Record,
    testing::laws::{self, Law},
};
use rayon::prelude::*;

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

/// Each position that can be reached from here, as the moves of one way to it.
fn reach(at: Position, way: &mut Vec<Move>, seen: &mut HashSet<u64>, found: &mut Vec<Vec<Move>>) {
    if seen.insert(at.key()) {
        found.push(way.clone());
        for mv in at.legal_moves() {
            way.push(mv);
            reach(at.play(mv).unwrap(), way, seen, found);
            way.pop();
        }
    }
}

#[test]
fn every_reachable_position_up_to_3_by_3_obeys_the_laws() {
    let core = [
        "no-draw",
        "double-connection",
        "never-both-on-one-axis",
        "live-has-a-move",
        "moves-agree",
    ]
    .map(law);
    let follows_rules = law("play-follows-rules");
    let counts = Size::all().take(3).map(|size| {
        let mut ways = Vec::new();
        reach(Position::new(size), &mut Vec::new(), &mut HashSet::new(), &mut ways);
        // Every position gets the laws that carry the rules; one in 16 or 256 gets slower ones too.
        ways.par_iter().enumerate().for_each(|(index, way)| {
            let mut record = Record::new(GameName::DualHex(size));
            way.iter().for_each(|&mv| record.push(mv.into()).unwrap());
            let position = Position::try_from(*record.position()).unwrap();
            // Setting up asks the rules for the winner afresh, so this checks the outcome too.
            assert_eq!(
                Position::from_board(position.board(), position.first_stone()),
                Ok(position)
            );
            for law in core {
                law.check_position(record.position()).unwrap();
                law.check_board(&position.board()).unwrap();
            }
            if index.is_multiple_of(16) || size.get() < 3 {
                follows_rules.check_position(record.position()).unwrap();
            }
            if index.is_multiple_of(256) || size.get() < 3 {
                laws::check_game(&record).unwrap();
            }
        });
        ways.len()
    });
    assert_eq!(counts.collect::<Vec<_>>(), [3, 339, 1_678_251]);
}
