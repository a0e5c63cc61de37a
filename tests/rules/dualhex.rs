//! DualHex by example.

use std::{collections::HashSet, hash::BuildHasher};

use hexrules::{
    Game, InvalidPosition,
    Player::{Black, White},
    dualhex::{Axis, Board, Move, Position, Size, Stone, Symmetry, rules},
};

use crate::{after, assert_refused, read};

fn game(side: u8, moves: &str) -> Position {
    after(Position::new(Size::new(side).unwrap()), moves)
}

#[test]
fn illegal_moves_name_their_rule() {
    for side in [3, 12, 20] {
        assert_refused(game(side, ""), "WD@a1", "opening", "white cross or a black disc");
        assert_refused(game(side, "WX@a1"), "BD@a1", "stones", "taken");
        assert_refused(game(side, "WX@a1 BX@b1"), "BX@c1", "turn", "different kinds");
        for off in ["WX@z1", "WX@a26", "WX@z26"] {
            assert_refused(game(side, ""), off, "board", "off the board");
        }
    }
    assert_refused(game(3, ""), "WX@d1", "board", "off the board");
    assert_refused(game(3, ""), "WX@l1", "board", "off the board");
    assert_refused(game(2, "WX@a1 WD@b2"), "BD@a2", "game-over", "over");
}

#[test]
fn stones_count_by_colour_and_by_shape() {
    let owners = [[White, White], [White, Black], [Black, White], [Black, Black]];
    for ((stone, name), [colour, shape]) in
        Stone::ALL.into_iter().zip(["WD", "WX", "BD", "BX"]).zip(owners)
    {
        assert_eq!(Axis::ALL.map(|axis| stone.counts_for(axis)), [colour, shape]);
        assert_eq!((Stone::counting_for(colour, shape), stone.to_string()), (stone, name.into()));
    }
}

#[test]
fn a_board_takes_any_arrangement() {
    let mut board: Board = read("dualhex 2 WD=a1,b1 BX=a2");
    board.set(read("a2"), Some(Stone::WhiteCross)).unwrap();
    board.set(read("b1"), None).unwrap();
    assert_eq!(board.to_string(), "dualhex 2 WD=a1 WX=a2");
    assert_eq!(board.set(read("c1"), None), Err(InvalidPosition::OffBoard(read("c1"))));
    assert_eq!((board.get(read("z26")), rules::empty_cells(&board)), (None, read("b1,b2")));
    assert!("dualhex 2 mover=white".parse::<Board>().is_err());
}

#[test]
fn positions_print_on_one_line() {
    for (moves, line) in [
        ("", "dualhex 3 mover=white"),
        ("WX@a1 BX@c1", "dualhex 3 WX=a1 BX=c1 mover=black first=BX"),
        ("WX@a1 BX@a2 WX@b3", "dualhex 3 WX=a1,b3 BX=a2"),
    ] {
        assert_eq!((game(3, moves).to_string(), read(line)), (line.into(), game(3, moves)));
    }
    assert_eq!(read::<Position>("DualHex"), Position::default());
    assert_eq!(read::<Position>(" dualhex 3  FIRST=bx bx=C1 wx=a1"), game(3, "WX@a1 BX@c1"));
}

#[test]
fn invalid_positions_are_refused_with_the_reason() {
    for (line, reason) in [
        ("dualhex 3 WX=d1", "d1 is off the board"),
        ("dualhex 3 WX=a1 BD=a1", "two stones stand on a1"),
        ("dualhex 3 WD=a1", "opened the game"),
        ("dualhex 3 WX=a1 mover=white", "cannot be the mover"),
        ("dualhex 1 WX=a1 mover=black", "cannot be the mover"),
        ("dualhex 3 WX=a1 first=WX", "`first`"),
        ("dualhex 3 WX=a1 BD=b1", "`first`"),
        ("dualhex 3 WX=a1 BD=b1 first=BX", "`first`"),
        ("dualhex 2 WX=a1 WD=b1 first=WD", "`first`"),
        ("dualhex 3 WX=a1 WX=b1", "each field at most once"),
        ("dualhex 3 WX=a1 b1", "only the fields"),
        ("dualhex 27", "board size"),
        ("annuvin", "a DualHex position"),
    ] {
        let message = line.parse::<Position>().unwrap_err().to_string();
        assert!(message.contains(reason), "{line}: {message}");
    }
}

#[test]
fn diagrams_show_neighbours_side_by_side() {
    let expected = " 3   .   .   .\n   2   .   .   .\n     1  WX   .  BD\n           a   b   c\n";
    assert_eq!(game(3, "WX@a1 BD@c1").board().diagram().to_string(), expected);
    for (side, moves, status) in [
        (3, "", "white to place one stone: WX or BD"),
        (3, "WX@a1", "black to place two stones of different kinds"),
        (3, "WX@a1 BD@c1", "black to place a second stone, not BD"),
        (2, "WX@a1 WD@b2", "white wins by colour"),
        (2, "WX@a1 BX@a2", "black wins by shape"),
        (3, "BD@c1 WD@a3 BX@a1 WD@b3 WX@b1 WD@c3", "white wins by colour and shape"),
    ] {
        let position = game(side, moves);
        assert_eq!(
            position.diagram().to_string(),
            format!("{}{status}", position.board().diagram())
        );
    }
}

#[test]
fn move_indexes_are_dense_and_fixed() {
    for size in Size::all() {
        let position = Position::new(size);
        let count = position.move_index_count();
        assert_eq!(count, 4 * usize::from(size.get()).pow(2));
        assert!((0..count).all(|i| position.move_index(position.move_at(i).unwrap()) == Some(i)));
        assert_eq!([count, usize::MAX].map(|index| position.move_at(index)), [None; 2]);
    }
    let indexes = ["WD@a1", "BX@b1", "WX@a2", "BD@i9", "BD@j1"]
        .map(|word| Position::default().move_index(read(word)));
    assert_eq!(indexes, [Some(0), Some(7), Some(37), Some(322), None]);
}

#[test]
fn keys_and_hashes_ignore_only_the_order_of_moves() {
    let same = [game(9, "WX@a1 BD@b1 WD@c1"), game(9, "WX@a1 WD@c1 BD@b1")];
    assert_eq!((same[0], same[0].key()), (same[1], same[1].key()));
    assert_eq!(same[0].key(), 16_076_495_986_108_933_350, "keys are the same on every platform");
    let different =
        [game(9, "WX@a1 BD@b1"), game(9, "BD@b1 WX@a1"), game(8, "WX@a1 BD@b1"), same[0]];
    let hasher = std::hash::RandomState::new();
    assert_eq!(HashSet::from(different.map(|position| position.key())).len(), 4);
    assert_eq!(HashSet::from(different.map(|position| hasher.hash_one(position))).len(), 4);
}

#[test]
fn symmetries_map_moves() {
    let size = Size::new(5).unwrap();
    let mv = read::<Move>("WX@a2");
    let images = ["WX@a2", "WX@e4", "BD@a2", "BD@e4"].map(|word| Some(read(word)));
    assert_eq!(Symmetry::ALL.map(|symmetry| symmetry.map_move(size, mv)), images);
    assert_eq!(Symmetry::HalfTurn.map_move(size, read("WX@f1")), None);
}

#[test]
fn skipping_far_past_the_end_of_the_move_list_is_safe() {
    let mut moves = Position::default().legal_moves();
    assert_eq!((moves.nth(usize::MAX), moves.next(), moves.len()), (None, None, 0));
}

#[test]
fn a_stone_that_two_arms_of_a_group_reach_at_once_joins_it() {
    let arms = "dualhex 7 BD=a2,a3,a4,b5,b2,c3,d4,d5,c5";
    let joined = after(read::<Position>(arms), "BD@a1");
    assert_eq!(joined, read(&format!("{arms},a1 first=BD")));
}

#[test]
fn axes_and_wins_are_stored_and_turns_compared() {
    use hexrules::dualhex::{Axis, Win};

    assert_eq!(serde_json::to_string(&Axis::ALL).unwrap(), r#"["colour","shape"]"#);
    assert_eq!(serde_json::from_str::<Axis>(r#""shape""#).unwrap().to_string(), "shape");

    let win = "dualhex 2 WX=a1 WD=b1".parse::<Position>().unwrap().win().unwrap();
    let json = r#"{"player":"white","by_colour":true,"by_shape":false}"#;
    assert_eq!(serde_json::to_string(&win).unwrap(), json);
    assert_eq!(serde_json::from_str::<Win>(json).unwrap(), win);
    assert!(serde_json::from_str::<Win>(&json.replace("true", "false")).is_err());

    let mut turns = Position::default().turns();
    let first = turns.next();
    assert!(first == Position::default().turns().next() && first != turns.next());
}
