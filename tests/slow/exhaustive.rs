//! Small DualHex boards, completely.

use std::collections::HashSet;

use hexrules::{
    Game, GameName,
    dualhex::{Board, Move, Position, Size, Stone, rules},
    record::Record,
    testing::laws::{self, Check, Law},
};
use rayon::prelude::*;

/// The laws that see every way to fill a board with these two kinds.
const COLOURINGS: [(Law, [Stone; 2]); 2] = [
    (laws::ONE_WINNER_BY_COLOUR, [Stone::WhiteCross, Stone::BlackCross]),
    (laws::ONE_WINNER_BY_SHAPE, [Stone::WhiteCross, Stone::WhiteDisc]),
];

fn every_colouring((law, kinds): (Law, [Stone; 2])) {
    let Check::FullBoard(check) = law.check() else { panic!("{law:?} takes no full board") };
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
fn every_colouring_up_to_5_by_5_has_one_winner_on_each_axis() {
    COLOURINGS.into_par_iter().for_each(every_colouring);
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
const CORE: [Law; 6] = [
    laws::PLAY_FOLLOWS_RULES,
    laws::NO_DRAW,
    laws::DOUBLE_CONNECTION,
    laws::NEVER_BOTH_ON_ONE_AXIS,
    laws::LIVE_HAS_A_MOVE,
    laws::MOVES_AGREE,
];

#[test]
fn the_page_of_laws_calls_just_these_exhaustive() {
    let page = std::fs::read_to_string("spec/laws.md").unwrap();
    for law in laws::all() {
        let expected = if COLOURINGS.iter().any(|(other, _)| other.name() == law.name()) {
            "colourings"
        } else if CORE.iter().any(|other| other.name() == law.name()) {
            "positions"
        } else {
            ""
        };
        let start = format!("| `{}` |", law.name());
        let row = page.lines().find(|line| line.starts_with(&start)).unwrap();
        assert_eq!(row.split('|').nth(3).unwrap().trim(), expected, "{}", law.name());
    }
}

#[test]
fn core_laws_hold_on_every_position_up_to_3_by_3_and_the_rest_on_one_in_128() {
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
            for law in CORE {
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
