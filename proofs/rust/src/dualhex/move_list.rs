//! DualHex's `legal_moves` lists each legal move once, and knows its length. The proof is by induction: the
//! iterator starts sound and holding exactly the legal moves, and each `next` takes just one away.
//!
//! A solver is slow at counting, so the number of cells to come is carried beside the list. It starts as
//! the board's cells less `placed`, which by the induction of `placing.rs` is the number of open cells.

use core::array;

use hexrules::dualhex::{Move, MoveList};
use symbolic::{Set, any, assert, assume};

use super::{
    inputs::{any_move, any_position},
    oracle,
};
use crate::geometry::{any_cell, is_on_grid};

harnesses!(dualhex_move_list_to_10, dualhex_move_list_to_13, dualhex_move_list_to_26);

fn dualhex_move_list_to_10() {
    list_starts::<2, 11>();
    list_steps::<11>();
}

fn dualhex_move_list_to_13() {
    list_starts::<3, 14>();
    list_steps::<14>();
}

fn dualhex_move_list_to_26() {
    list_starts::<11, 27>();
    list_steps::<27>();
}

/// The cells on which no kind has been listed yet.
#[inline(always)]
fn cells_to_come<const STRIDE: usize>(list: &MoveList) -> Set<12, STRIDE> {
    Set(array::from_fn(|index| {
        let of_pair = (list.pair >> (index % 2 * 64)) as u64;
        let if_later = if index > list.index { list.words[index] } else { 0 };
        if index / 2 == list.index / 2 { of_pair } else { if_later }
    }))
}

#[inline(always)]
fn kind(list: &MoveList, index: u32) -> u32 {
    list.kinds >> (2 * index) & 3
}

/// Whether the move is still to come.
#[inline(always)]
fn is_to_come<const STRIDE: usize>(list: &MoveList, Move { stone, cell }: Move) -> bool {
    let is_later_cell = cells_to_come::<STRIDE>(list).has(cell.x().into(), cell.y().into());
    let mut found = false;
    for index in 0..4 {
        let is_kind = (index < list.kind_count) & (kind(list, index) == stone as u32);
        found |= is_kind & (is_later_cell | ((cell == list.cell) & (index >= list.listed)));
    }
    found & (list.remaining > 0)
}

/// No move is held twice, and `remaining` counts those that are held, if so many cells are to come.
#[inline(always)]
fn is_sound_list<const STRIDE: usize>(list: &MoveList, cell_count: u32) -> bool {
    let cells = cells_to_come::<STRIDE>(list);
    let stride = STRIDE as u32;
    let mut is_sound = (list.stride == stride)
        & (list.stride_reciprocal == 65_536_u32.div_ceil(stride))
        & is_on_grid(list.cell)
        & (u32::from(list.cell.x()) < stride)
        & (list.index <= 10)
        & (list.index & 1 == 0)
        & cells.is_within(Set::board(stride - 1))
        & (1..=4).contains(&list.kind_count)
        & (list.listed <= list.kind_count)
        & (cell_count <= 26 * 26);
    for later in 0..4 {
        for earlier in 0..later {
            is_sound &= (later >= list.kind_count) | (kind(list, later) != kind(list, earlier));
        }
    }
    let left_on_cell = list.kind_count.wrapping_sub(list.listed);
    is_sound &= (left_on_cell == 0) | !cells.has(list.cell.x().into(), list.cell.y().into());
    let total = cell_count.wrapping_mul(list.kind_count).wrapping_add(left_on_cell);
    is_sound & ((list.remaining == total as usize) | (list.remaining == 0))
}

#[inline(always)]
fn list_starts<const WORDS: usize, const STRIDE: usize>() {
    let position = any_position::<WORDS, STRIDE>();
    let cell_count = u32::from(position.size.get()).pow(2) - u32::from(position.placed);
    assume((cell_count == 0) == position.open.is_empty());
    let list = MoveList::of(&position.position());
    let mv = any_move();
    let open = array::from_fn(|index| position.open.0.get(index).copied().unwrap_or(0));
    assert!(cells_to_come::<STRIDE>(&list).is(Set(open)));
    assert!(is_sound_list::<STRIDE>(&list, cell_count));
    assert!(is_to_come::<STRIDE>(&list, mv) == oracle::is_legal(&position, mv));
}

/// From any sound state, `next` gives a move that was held, and drops just that one.
#[inline(always)]
fn list_steps<const STRIDE: usize>() {
    let before = MoveList {
        words: array::from_fn(|_| any()),
        index: any::<u32>() as usize,
        pair: u128::from(any::<u64>()) | (u128::from(any::<u64>()) << 64),
        stride: STRIDE as u32,
        stride_reciprocal: 65_536_u32.div_ceil(STRIDE as u32),
        kinds: any(),
        kind_count: any::<u8>().into(),
        kind_reciprocal: any(),
        cell: any_cell(),
        listed: any::<u8>().into(),
        remaining: any::<u32>() as usize,
    };
    let cells = cells_to_come::<STRIDE>(&before);
    let mut cell_count = u32::from(any::<u16>());
    assume((cell_count == 0) == cells.is_empty());
    assume(is_sound_list::<STRIDE>(&before, cell_count));
    show!("{before:x?}");

    let mut moves = before.iterator();
    assert!(moves.len() == before.remaining);
    let given = moves.next();
    let after = MoveList::opened(&moves);
    let Some(given) = given else {
        assert!((before.remaining == 0) & (after.remaining == 0));
        return;
    };
    assert!(is_on_grid(given.cell));
    let given_cell = Set::only(given.cell.x().into(), given.cell.y().into());
    assert!(cells_to_come::<STRIDE>(&after).is(cells - given_cell));
    cell_count -= u32::from(cells.meets(given_cell));
    assume((cell_count == 0) == (cells - given_cell).is_empty());

    let mv = any_move();
    assert!(is_to_come::<STRIDE>(&before, given));
    assert!(is_to_come::<STRIDE>(&after, mv) == is_to_come::<STRIDE>(&before, mv) & (given != mv));
    assert!(is_sound_list::<STRIDE>(&after, cell_count));
    assert!(after.remaining + 1 == before.remaining);
}
