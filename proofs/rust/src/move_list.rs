//! Each `next` of Annuvin's `legal_moves` takes just one move away, and keeps the length right.
//!
//! This is the step of an induction. Its base, that the list starts sound and with exactly the legal
//! moves, was undecided after five minutes, and is only tested.

use core::array;

use hexrules::annuvin::{Cells, Move, MoveList, rules};

use crate::inputs::{any_cell, any_cells, any_move};
#[cfg(not(kani))]
use crate::kani;

harnesses!(move_list_steps);

/// Whether the move is still to come.
#[inline(always)]
fn holds(list: &MoveList, mv: Move) -> bool {
    let Some((from, to)) = mv.leg() else {
        return (list.remaining > 0) & (list.ending == Some(mv));
    };
    let mut found = false;
    for (origin, ends) in list.legs {
        found |= (origin == from) & ends.contains(to);
    }
    found & (list.enemy.contains(to) == mv.captures())
}

/// No move is held twice or has been passed by, and `remaining` counts those that are held.
#[inline(always)]
fn is_sound(list: &MoveList) -> bool {
    let mut is_sound = list.ending.is_none_or(|mv| mv.leg().is_none());
    let mut total = usize::from(list.ending.is_some());
    let mut all_ends = Cells::EMPTY;
    for (index, &(origin, ends)) in list.legs.iter().enumerate() {
        is_sound &= (ends - rules::board()).is_empty();
        is_sound &= ends.is_empty() | (index >= list.current);
        for &(other, other_ends) in &list.legs[..index] {
            is_sound &= ends.is_empty() | other_ends.is_empty() | (other != origin);
        }
        total += ends.len();
        all_ends |= ends;
    }
    let is_spent = (list.remaining == 0) & all_ends.is_empty();
    is_sound & ((list.remaining == total) | is_spent)
}

/// From any sound state, `next` gives a move that was held, and drops just that one.
fn move_list_steps() {
    let ending = any_move();
    let before = MoveList {
        legs: array::from_fn(|_| (any_cell(), any_cells())),
        current: kani::any::<u32>() as usize,
        enemy: any_cells(),
        ending: if kani::any() { Some(ending) } else { None },
        remaining: kani::any::<u32>() as usize,
    };
    kani::assume(is_sound(&before));
    show!("{before:?}");
    let mv = any_move();
    let (given, after) = before.step();
    match given {
        Some(given) => assert!(holds(&before, given)),
        None => assert!(!holds(&before, mv) && before.remaining == 0),
    }
    assert!(holds(&after, mv) == holds(&before, mv) & (given != Some(mv)));
    assert!(is_sound(&after));
    assert!(after.remaining + usize::from(given.is_some()) == before.remaining);
}
