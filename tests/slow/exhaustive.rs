//! Small DualHex boards, completely.

use std::collections::HashSet;

use hexrules::{
    Game, GameName,
    dualhex::{Board, Move, Position, Size, Stone, rules},
    record::Record,
    testing::laws::{self, Check, Law},
};
use rayon::prelude::*;

fn law(name: &str) -> &'static Law {
    laws::all().find(|law| law.name() == name).unwrap()
}

/// Feeds one law every way to fill a board with two kinds, and counts its cases.
fn every_colouring(name: &str, kinds: [Stone; 2]) {
    let Check::FullBoard(check) = law(name).check() else { panic!("{name} takes no full board") };
    for size in Size::all().take(5) {
        let cells: Vec<_> = rules::board(size).iter().collect();
        let mut board = Board::new(size);
        for &cell in &cells {
            board.set(cell, Some(kinds[0])).unwrap();
        }
        let mut cases = check(&board).unwrap();
        // A Gray code changes one cell at a time, and meets each colouring once.
        for step in 1_u32..1 << cells.len() {
            let cell = cells[step.trailing_zeros() as usize];
            board.set(cell, Some(kinds[usize::from(board.get(cell) == Some(kinds[0]))])).unwrap();
            cases += check(&board).unwrap();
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

/// The laws that carry the rules. They see every position.
const CORE: [&str; 6] = [
    "play-follows-rules",
    "no-draw",
    "double-connection",
    "never-both-on-one-axis",
    "live-has-a-move",
    "moves-agree",
];

#[test]
fn core_laws_hold_on_every_position_up_to_3_by_3_and_the_rest_on_one_in_128() {
    let core = CORE.map(law);
    for (size, count) in Size::all().zip([3, 339, 1_678_251]) {
        let mut ways = Vec::new();
        reach(Position::new(size), &mut Vec::new(), &mut HashSet::new(), &mut ways);
        assert_eq!(ways.len(), count);
        ways.par_iter().enumerate().for_each(|(index, way)| {
            let mut record = Record::new(GameName::DualHex(size));
            for &mv in way {
                record.push(mv.into()).unwrap();
            }
            let position = Position::try_from(*record.position()).unwrap();
            // Setting up asks the rules for the winner afresh, so this checks the outcome too.
            let set_up = Position::from_board(position.board(), position.first_stone());
            assert_eq!(set_up, Ok(position));
            for law in core {
                let verdict = match law.check() {
                    Check::Board(check) => check(&position.board()),
                    Check::DualHex(check) => check(&position),
                    Check::Position(check) => check(record.position()),
                    _ => Err("it takes no position".into()),
                };
                assert!(verdict.is_ok(), "{}, at {position}: {verdict:?}", law.name());
            }
            if index.is_multiple_of(128) || size.get() < 3 {
                laws::check_game(&record).unwrap();
            }
        });
    }
}
