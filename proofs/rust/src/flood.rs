//! DualHex's two flood fills and its sides, at every size from 1 to 26.

use core::array;

use hexrules::{
    Player,
    dualhex::{Cells, Layout, Size, rules},
};

#[cfg(not(kani))]
use crate::kani;
use crate::{
    geometry::{DIRECTIONS, Point},
    inputs::{any_cell, given},
};

harnesses!(
    dualhex_flood_round,
    dualhex_sides,
    dualhex_packed_to_10,
    dualhex_packed_to_13,
    dualhex_packed_to_26,
);

/// Whether a set, given by its rows, has this point.
#[inline(always)]
fn has(rows: &[u32; 26], point: Point) -> bool {
    let mut row = 0;
    for (y, &cells) in (0..).zip(rows) {
        row |= if y == point.y { cells } else { 0 };
    }
    point.is_on_rhombus(26) & (row.wrapping_shr(point.x as u32) & 1 == 1)
}

/// A round of the rules' fill adds just the set's cells that touch a reached cell of one row, and says just
/// which rows grew.
fn dualhex_flood_round() {
    let set: [u32; 26] = array::from_fn(|_| kani::any::<u32>() % (1 << 26));
    let reached: [u32; 26] = array::from_fn(|y| kani::any::<u32>() & set[y]);
    let visited = i32::from(any_cell().y());
    let cell = any_cell();
    show!("set: {}\nreached: {}", Cells::of_rows(set), Cells::of_rows(reached));
    show!("row: {}\ncell: {cell}", visited + 1);
    let (after, grown) = Cells::flood_round(set, reached, visited as usize);

    let point = Point::of(cell);
    let mut is_touched = false;
    for direction in DIRECTIONS {
        let neighbour = point.moved(direction, 1);
        is_touched |= (neighbour.y == visited) & has(&reached, neighbour);
    }
    assert!(has(&after, point) == has(&reached, point) | (has(&set, point) & is_touched));
    for y in 0..26 {
        assert!((grown >> y & 1 == 1) == (after[y] != reached[y]));
    }
}

/// White's sides are the first and last columns, and Black's the first and last rows.
fn dualhex_sides() {
    let size = given(Size::new(kani::any()));
    let cell = any_cell();
    show!("size: {size}\ncell: {cell}");
    let point = Point::of(cell);
    let last = i32::from(size.get()) - 1;
    let is_on_board = point.is_on_rhombus(last + 1);
    assert!(rules::board(size).contains(cell) == is_on_board);
    for (player, line) in [(Player::White, point.x), (Player::Black, point.y)] {
        let [first_side, last_side] = rules::sides(size, player);
        assert!(first_side.contains(cell) == is_on_board & (line == 0));
        assert!(last_side.contains(cell) == is_on_board & (line == last));
    }
}

/// In one packed layout: the board and its sides, a cell and its neighbours, and a step of the fill.
#[inline(always)]
fn packed_geometry<const WORDS: usize, const STRIDE: usize>() {
    let size = given(Size::new(kani::any()));
    let side = i32::from(size.get());
    kani::assume(side < STRIDE as i32);
    let has = |set: [u64; WORDS], point: Point| {
        let place = (point.y * STRIDE as i32 + point.x) as usize;
        let mut found = false;
        for (index, word) in set.into_iter().enumerate() {
            found |= (index == place / 64) & (word >> (place % 64) & 1 == 1);
        }
        found
    };

    // Every bit of the words is some point, perhaps in the gap after a row or below the board.
    let point = Point { x: kani::any::<u8>().into(), y: kani::any::<u8>().into() };
    kani::assume(point.x < STRIDE as i32);
    show!("size: {size}\nx: {}\ny: {}", point.x, point.y);
    let is_on_board = point.is_on_rhombus(side);
    let layout = Layout::<WORDS, STRIDE>::of(size);
    assert!(has(layout.board, point) == is_on_board);
    for (player, line) in [point.x, point.y].into_iter().enumerate() {
        assert!(has(layout.first_sides[player], point) == is_on_board & (line == 0));
        assert!(has(layout.last_sides[player], point) == is_on_board & (line == side - 1));
    }

    let cell = any_cell();
    kani::assume(Point::of(cell).is_on_rhombus(side));
    show!("cell: {cell}");
    let [only, neighbours] = Layout::<WORDS, STRIDE>::locate(cell);
    assert!(has(only, point) == (point == Point::of(cell)));
    kani::assume(is_on_board);
    assert!(has(neighbours, point) == (point.distance(Point::of(cell)) == 1));

    let set: [u64; WORDS] = array::from_fn(|index| kani::any::<u64>() & layout.board[index]);
    show!("set: {set:x?}");
    let mut is_touched = false;
    for direction in DIRECTIONS {
        let neighbour = point.moved(direction, 1);
        is_touched |= neighbour.is_on_rhombus(side) & has(set, neighbour);
    }
    assert!(has(Layout::<WORDS, STRIDE>::around(set), point) == is_touched);
}

fn dualhex_packed_to_10() {
    packed_geometry::<2, 11>();
}

fn dualhex_packed_to_13() {
    packed_geometry::<3, 14>();
}

fn dualhex_packed_to_26() {
    packed_geometry::<11, 27>();
}
