//! Annuvin by example.

use std::collections::HashSet;

use hexrules::{
    Game, Outcome,
    Player::{Black, White},
    annuvin::{Cells, Move, Position, Reading, Symmetry, rules},
};

use crate::{after, assert_refused, read};

const STUCK: &str = "g5-f4 c1-d2 f4-e3 d2xe3 e7-e5 e3-e4 g7-e7 e4xe5 e7-g7";

fn ludii(moves: &str) -> Position {
    after(Position::new(Reading::Ludii), moves)
}

#[test]
fn illegal_moves_name_their_rule() {
    let published: Position = read("annuvin white=a1,b1,g7 black=b2,d4,g4 mover=white");
    let straight: Position = read("annuvin-ludii white=a1,b1,g7 black=b2,d4,g4 mover=white");
    for position in [published, straight] {
        assert_refused(position, "a1-a5", "board", "off the board");
        assert_refused(position, "z26-a2", "board", "off the board");
        assert_refused(position, "b2-b3", "budget", "no stone");
        assert_refused(position, "a1-a1", "capture", "where it began");
        assert_refused(position, "a1-b1", "capture", "the mover's stones");
        assert_refused(position, "a1xa2", "capture", "no enemy");
        assert_refused(position, "a1-b2", "capture", "written with x");
        assert_refused(position, "g7xb2", "budget", "longer");
        assert_refused(after(position, "a1xb2"), "b1-c1", "budget", "only one stone");
        assert_refused(after(position, "a1xb2"), "b2xb2", "capture", "where it began");
    }
    assert_refused(published, "pass", "pass", "annuvin has no pass");
    assert_refused(published, "stop", "capture-chain", "no capture to decline");
    assert_refused(published, "a1-f5", "budget", "longer");
    assert_refused(after(published, "a1xb2"), "b2-b3", "capture-chain", "captures again or stops");
    assert_refused(after(published, "a1xb2"), "b2xg4", "budget", "longer");
    assert_refused(straight, "pass", "pass", "a leg is possible");
    assert_refused(after(straight, "a1xb2"), "stop", "capture-chain", "has no stop");
    assert_refused(straight, "a1-b3", "leg", "straight line");
    assert_refused(straight, "a1-c3", "leg", "pass an enemy");
    assert_refused(straight, "a1-e5", "leg", "pass an enemy");
    assert_refused(after(straight, "b1-c1"), "c1-g5", "budget", "longer");
    assert_refused(
        read::<Position>("annuvin white=a1 black= mover=black"),
        "stop",
        "game-over",
        "over",
    );
}

#[test]
fn a_pass_leaves_a_stale_budget() {
    let position = ludii(&format!("{STUCK} pass b1-c2"));
    assert_eq!((position.stones(White).len(), position.budget(White)), (4, 1));
    assert_refused(position, "f6-f3", "stale-budget", "passed last turn");
    assert_refused(position, "g6-c6", "budget", "longer");
}

#[test]
fn positions_print_on_one_line() {
    let start = "white=g5,f6,g6,e7,f7,g7 black=a1,b1,c1,a2,b2,a3 mover=white budgets=1,1";
    assert_eq!(Position::default().to_string(), format!("annuvin {start}"));
    let stuck = "annuvin-ludii white=f6,g6,f7,g7 black=a1,b1,a2,b2,a3,e5 mover=white budgets=1,1 \
                 moving=g7 turns=9 moves=9";
    assert_eq!((ludii(STUCK).to_string(), read(stuck)), (stuck.into(), ludii(STUCK)));
    assert_eq!(
        read::<Position>("annuvin white=a1 black= mover=black").outcome(),
        Some(Outcome::Win(White))
    );
}

#[test]
fn invalid_positions_are_refused_with_the_reason() {
    for (line, reason) in [
        ("annuvin white=a1 black=a1 mover=white", "two stones stand on a1"),
        ("annuvin white=a5 black=a1 mover=white", "a5 is off the board"),
        ("annuvin white= black= mover=white", "somebody has one"),
        ("annuvin white=a1,a2,a3,a4,b1,b2,b3 black=g7,g6 mover=white", "at most six"),
        ("annuvin white=a1 black=g7 mover=white budgets=5,6", "white's budget"),
        ("annuvin white=a1 black=g7 mover=white budgets=6,7", "black's budget"),
        ("annuvin white=a1 black=b1 mover=white budgets=6,6 moving=a1", "white's budget"),
        ("annuvin-ludii white=a1 black=g7 mover=white budgets=0,6", "white's budget"),
        ("annuvin-ludii white=a1 black=g7 mover=white budgets=6,7", "black's budget"),
        ("annuvin white=a1 black=g7 mover=white budgets=5,6 moving=a1", "`moving`"),
        ("annuvin-ludii white=a1 black=g7 mover=white budgets=5,6 moving=g7", "`moving`"),
        ("annuvin white=a1 black= mover=white", "cannot be the mover"),
        (
            "annuvin-ludii white=d4 black=a1,b1,c1,a2,b2,a3 mover=white budgets=5,1 moving=d4",
            "the mover",
        ),
        ("annuvin white=a1 black=g7 mover=white moves=1", "`turns` and `moves`"),
        ("annuvin-ludii white=a1 black=g7 mover=white turns=2 moves=1", "`turns` and `moves`"),
        (
            "annuvin-ludii white=a1 black=g7 mover=white turns=2501 moves=3000",
            "`turns` and `moves`",
        ),
        ("annuvin-ludii white=a1 black=g7 mover=white moves=10001", "`turns` and `moves`"),
        ("annuvin-ludii white=a1 black=g7 mover=white moves=70000", "`turns` and `moves`"),
        ("annuvin white=a1 black=g7 mover=white budgets=6", "budgets=1,3"),
        ("annuvin white=a1 black=g7", "mover="),
        ("annuvin white=a1 black=g7 mover=red", "white or black"),
        ("dualhex 3", "an Annuvin position"),
    ] {
        let message = line.parse::<Position>().unwrap_err().to_string();
        assert!(message.contains(reason), "{line}: {message}");
    }
}

#[test]
fn moves_forgive_spelling_but_not_meaning() {
    for (canonical, typed) in
        [("f6-e5", ["F6–E5", "f6---e5"]), ("f6xe5", ["f6:e5", "F6×e5"]), ("stop", ["STOP", "Stop"])]
    {
        assert_eq!(typed.map(|word| read::<Move>(word).to_string()), [canonical; 2]);
    }
    for bad in ["", "f6", "f6-", "f6e5", "f6+e5", "f6x-e5", "f6-xe5", "f6-e5-d4", "f6-e5x", "stops"]
    {
        assert!(bad.parse::<Move>().is_err(), "{bad}");
    }
    let position = ludii("g5-f4 c1-d2 f4-e3");
    let meant = ["d2-e3", "d2-d3", "d2xd3", "f6-e3"]
        .map(|word| position.read_move(word).unwrap().to_string());
    assert_eq!(meant, ["d2xe3", "d2-d3", "d2xd3", "f6-e3"]);
}

#[test]
fn diagrams_show_the_hexagon_and_the_budget() {
    let expected = "       7   .   W   W   W
     6   .   .   .   W   W
   5   .   .   .   .   .   W
 4   .   .   .   .   .   .   .
   3   B   .   .   .   .   .   g
     2   B   B   .   .   .   f
       1   B   B   B   .   e
             a   b   c   d
white to move, budget 1";
    assert_eq!(Position::default().diagram().to_string(), expected);
    for (line, status) in [
        (
            "annuvin white=a1 black=b1 mover=white budgets=2,6 moving=a1",
            "white to go on from a1, budget 2",
        ),
        ("annuvin white= black=b1 mover=white", "black wins by elimination"),
        (
            "annuvin white=g7 black=a1,b1,c1,a2,b2,a3 mover=white",
            "black wins flawlessly, six stones to one",
        ),
        ("annuvin-ludii white=a1 black=b1 mover=white moves=10000", "drawn at Ludii's limit"),
    ] {
        assert_eq!(read::<Position>(line).diagram().to_string().lines().last(), Some(status));
    }
}

#[test]
fn move_indexes_are_dense_and_fixed() {
    let position = Position::default();
    assert_eq!(position.move_index_count(), 2666);
    assert!((0..2666).all(|i| position.move_index(position.move_at(i).unwrap()) == Some(i)));
    assert_eq!([2666, usize::MAX].map(|index| position.move_at(index)), [None; 2]);
    for (word, index) in
        [("a1-b1", 0), ("a1xc1", 3), ("b1-a1", 72), ("g7xf7", 2663), ("stop", 2664), ("pass", 2665)]
    {
        assert_eq!(position.move_index(read(word)), Some(index));
    }
    assert_eq!(["a1-a1", "a1-a5", "z9-a1"].map(|word| position.move_index(read(word))), [None; 3]);
}

#[test]
fn keys_leave_out_only_the_counters() {
    let line = |rest: &str| read::<Position>(&format!("annuvin-ludii white=a1,b1 black=g7 {rest}"));
    let fresh = line("mover=white");
    let older = line("mover=white turns=4 moves=9");
    assert!(fresh != older && fresh.key() == older.key());
    assert_eq!(fresh.key(), 15_693_099_169_947_966_898, "keys are the same on every platform");
    let others = [
        fresh,
        line("mover=black"),
        line("mover=white budgets=4,6"),
        line("mover=white budgets=5,5"),
        line("mover=white budgets=4,6 moving=a1"),
        line("mover=white budgets=4,6 moving=b1"),
        read("annuvin white=a1,b1 black=g7 mover=white"),
    ];
    assert_eq!(HashSet::from(others.map(|position| position.key())).len(), others.len());
}

#[test]
fn the_twelve_symmetries_differ_and_refuse_cells_off_the_board() {
    let images = Symmetry::ALL.map(|symmetry| symmetry.map_cell(read("b1")).unwrap());
    assert_eq!((images[0], HashSet::from(images).len()), (read("b1"), 12));
    assert_eq!((images[1], images[6]), (read("e2"), read("a2")));
    for symmetry in Symmetry::ALL {
        assert_eq!(
            (symmetry.map_cell(read("a5")), symmetry.map_move(read("a1-z26"))),
            (None, None)
        );
    }
}

#[test]
fn rules_take_any_arguments() {
    let all = rules::board();
    let none = Cells::EMPTY;
    assert_eq!(rules::budget(all), 0);
    for &reading in Reading::ALL {
        assert_eq!(rules::leg(reading, read("z26"), 255, none, all), none);
        assert_eq!(
            rules::leg(reading, read("a1"), 255, none, none),
            rules::leg(reading, read("a1"), 6, none, none)
        );
        assert_eq!(rules::pass(reading, none), reading == Reading::Ludii);
        assert_eq!(rules::win_timing(reading, false), reading == Reading::Published);
    }
    assert_eq!(rules::capture(read("z26"), read("y25"), all, all), (all, all));
    assert_eq!(rules::setup(Black).len(), 6);
    let mut moves = Position::default().legal_moves();
    assert_eq!((moves.nth(usize::MAX), moves.next(), moves.len()), (None, None, 0));
}

#[test]
fn black_wins_the_published_example_by_force() {
    let start: Position = read("annuvin white=b2,d6 black=e2,b4,f5 mover=white");
    let end = after(start, "d6xf5 b4-c5 f5-f4 e2xf4");
    assert!(end.turns().count() > 30);
    for white in end.turns() {
        let wins = |black: hexrules::Turn<Position>| {
            black.position().outcome() == Some(Outcome::Win(Black))
        };
        assert!(white.position().turns().any(wins), "{}", white.position());
    }
}

#[test]
fn the_longest_lists_are_as_long_as_their_notes_say() {
    let games = std::fs::read_to_string("spec/vectors/designed/games.jsonl").unwrap();
    let games = games.lines().map(read::<serde_json::Value>).filter(|game| game["repeats"] == 0);
    let lengths = games.map(|game| {
        let start = read::<hexrules::GameName>(game["game"].as_str().unwrap()).start();
        let end = after(start, game["opening"].as_str().unwrap());
        let note = game["note"].as_str().unwrap().replace(',', "");
        let length =
            if note.contains("turns") { end.turns().count() } else { end.legal_moves().len() };
        assert!(note.contains(&format!(" {length} ")), "{note}");
    });
    assert_eq!(lengths.count(), 4);
}
