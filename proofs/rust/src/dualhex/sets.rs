//! The oracles' sets mean what they say, cell by cell. This runs none of the library.

use symbolic::{Set, any, assert, assume};

use crate::geometry::{DIRECTIONS, Point};

harnesses!(dualhex_sets);

fn dualhex_sets() {
    sets_in_layout::<2, 11>();
    sets_in_layout::<3, 14>();
    sets_in_layout::<11, 27>();
    sets_in_layout::<13, 32>();
}

#[inline(always)]
fn sets_in_layout<const WORDS: usize, const STRIDE: usize>() {
    let has = |set: Set<WORDS, STRIDE>, point: Point| {
        let place = (point.y * STRIDE as i32 + point.x) as usize;
        let mut found = false;
        for (index, word) in set.0.into_iter().enumerate() {
            found |= (index == place / 64) & (word >> (place % 64) & 1 == 1);
        }
        found
    };
    let size = u32::from(any::<u8>());
    let line = u32::from(any::<u8>());
    assume((line < size) & (size <= Set::<WORDS, STRIDE>::LARGEST));

    // Every bit of the words is some point, perhaps in the gap after a row or above the board.
    let x = u32::from(any::<u8>());
    let y = u32::from(any::<u8>());
    assume(x < STRIDE as u32);
    show!("stride: {STRIDE}\nsize: {size}\nline: {line}\nx: {x}\ny: {y}");
    let point = Point { x: x as i32, y: y as i32 };
    let is_on_board = point.is_on_rhombus(size as i32);
    assert!(has(Set::board(size), point) == is_on_board);
    assert!(has(Set::column(size, line), point) == is_on_board & (x == line));
    assert!(has(Set::row(size, line), point) == is_on_board & (y == line));

    let set = Set::any() & Set::board(size);
    assert!(set.has(x, y) == has(set, point));
    let mut is_touched = false;
    for direction in DIRECTIONS {
        let neighbour = point.moved(direction, 1);
        is_touched |= neighbour.is_on_rhombus(size as i32) & has(set, neighbour);
    }
    assert!(!is_on_board | (has(set.around(), point) == is_touched));
}
