//! Cells and cell sets, against petgraph at every size.

use hexrules::{
    Cell, InvalidPosition, annuvin,
    dualhex::{self, Size},
    reference::Graph,
};

use crate::read;

#[test]
fn cells_are_a_letter_and_a_number() {
    for (name, x, y) in [("a1", 0, 0), ("e3", 4, 2), ("i10", 8, 9), ("z26", 25, 25)] {
        let cell = Cell::new(x, y).unwrap();
        assert_eq!((cell.x(), cell.y(), cell.to_string()), (x, y, name.into()));
        assert_eq!((read::<Cell>(name), read(&name.to_uppercase())), (cell, cell));
    }
    assert_eq!([Cell::new(26, 0), Cell::new(0, 26), Cell::new(255, 255)], [None; 3]);
    for bad in ["", "a", "1", "a0", "a01", "a27", "a99", "a100", "aa1", "a1 ", "é1", "{1"] {
        assert!(bad.parse::<Cell>().is_err(), "{bad}");
    }
}

#[test]
fn sizes_run_from_1_to_26() {
    assert!(Size::all().map(Size::get).eq(1..=26));
    assert_eq!([Size::new(0), Size::new(27)], [None; 2]);
    assert_eq!((Size::default().get(), Size::default().to_string()), (9, "9".into()));
    assert_eq!([read::<Size>("7"), read("7x7"), read("7×7")], [Size::new(7).unwrap(); 3]);
    for bad in ["", "0", "27", "263", "-1", "7x8", "7.0"] {
        assert!(bad.parse::<Size>().is_err(), "{bad}");
    }
}

fn square(side: u8) -> Vec<Cell> {
    (0..side).flat_map(|y| (0..side).map(move |x| Cell::new(x, y).unwrap())).collect()
}

#[test]
fn boards_and_distances_match_petgraph() {
    let rhombi = Size::all()
        .map(|size| (Graph::new(square(size.get())), dualhex::rules::board(size).iter().collect()));
    let hexagon = (Graph::annuvin(), annuvin::rules::board().iter().collect::<Vec<_>>());
    for (graph, cells) in rhombi.chain([hexagon]) {
        assert!(graph.distances(cells[0]).keys().eq(&cells));
        for &from in cells.iter().step_by(cells.len() / 40 + 1) {
            let distances = graph.distances(from);
            assert!(
                cells.iter().all(|to| distances[to] == usize::from(from.distance(*to))),
                "{from}"
            );
        }
    }
}

#[test]
fn a_pair_is_a_chain_exactly_when_petgraph_has_the_edge() {
    let cells = square(26);
    for &from in &cells {
        assert!(from.neighbours().eq(cells.iter().copied().filter(|&to| from.distance(to) == 1)));
        let near = |to: &&Cell| {
            from.distance(**to) == 2 || to.x().is_multiple_of(25) || from.distance(**to) == 1
        };
        for &to in cells.iter().filter(near).filter(|&&to| to != from) {
            let pair = dualhex::Cells::new([from, to]).unwrap();
            let found = pair.reachable_from(dualhex::Cells::new([from]).unwrap());
            assert!(found.iter().eq(Graph::new([from, to]).distances(from).into_keys()), "{pair}");
        }
    }
}

macro_rules! set_algebra {
    ($name:ident, $set:ty) => {
        #[test]
        fn $name() {
            let left = read::<$set>("a1,b2,g7");
            let right = read::<$set>("C3, b2");
            assert_eq!((left | right).to_string(), "a1,b2,c3,g7");
            assert_eq!((left & right, left - right), (read("b2"), read("a1,g7")));
            assert_eq!((left.len(), left.is_empty(), <$set>::EMPTY.is_empty()), (3, false, true));
            assert!(left.meets(right) && !left.meets(right - left));
            assert!(left.contains(read("g7")) && !left.contains(read("g6")));
            assert!(!["i1", "a9", "j9", "z26"].iter().any(|far| left.contains(read(far))));
            let mut cells = left.iter();
            assert_eq!(
                (cells.nth(1), cells.next(), cells.nth(1)),
                (Some(read("b2")), Some(read("g7")), None)
            );
            assert_eq!(<$set>::new(left.iter()), Ok(left));

            assert_eq!(left ^ right, read("a1,c3,g7"));
            let mut sets = [left; 4];
            sets[0] &= right;
            sets[1] |= right;
            sets[2] ^= right;
            sets[3] -= right;
            assert_eq!(sets, [left & right, left | right, left ^ right, left - right]);
            assert_eq!(left.into_iter().chain(&right).collect::<$set>(), left | right);
            assert_eq!(<$set>::from(read::<Cell>("c3")), read("c3"));
            let mut cells = left.into_iter();
            assert_eq!([cells.len(), cells.by_ref().take(2).count(), cells.len()], [3, 2, 1]);
            assert!(<$set>::EMPTY < left && left.cmp(&right) == right.cmp(&left).reverse());
            assert_eq!("a1,a1".parse::<$set>(), Err(InvalidPosition::Overlap(read("a1"))));
            assert!("a1,,b2".parse::<$set>().is_err());
        }
    };
}

set_algebra!(dualhex_sets_are_sets, dualhex::Cells);
set_algebra!(annuvin_sets_are_sets, annuvin::Cells);

#[test]
fn annuvin_sets_hold_only_the_hexagon() {
    let board: Vec<Cell> = Graph::annuvin().distances(read("a1")).into_keys().collect();
    assert!((0..99).filter_map(annuvin::cell_at).eq(board.iter().copied()));
    for cell in square(26) {
        let on_board = board.contains(&cell);
        assert_eq!(annuvin::rules::board().contains(cell), on_board);
        assert_eq!(annuvin::cell_index(cell), board.iter().position(|&other| other == cell));
        assert_eq!((!annuvin::Cells::from(cell)).len(), 37 - usize::from(on_board));
        let error = annuvin::Cells::new([cell]).err();
        assert_eq!(error, if on_board { None } else { Some(InvalidPosition::OffBoard(cell)) });
    }
}

#[test]
fn a_cell_that_two_seeds_touch_is_reached() {
    for seeds in ["a2,c2", "b3,c3", "a1,b1"] {
        let stones: dualhex::Cells = read(&format!("{seeds},b2"));
        assert_eq!(stones.reachable_from(read(seeds)), stones);
    }
}
