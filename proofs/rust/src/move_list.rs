//! Annuvin's `legal_moves` lists each legal move once, and knows its length. The proof is by induction: the
//! iterator starts sound and holding exactly the legal moves, and each `next` takes just one away.

use core::array;

use hexrules::{
    Game,
    annuvin::{Cells, Move, MoveList, rules, step::State},
};

use crate::inputs::{any_cell, any_cells, any_move, any_move_but_pass, any_position_by_cases};
#[cfg(not(kani))]
use crate::kani;

harnesses!(
    move_list_starts_with_legs,
    move_list_starts_with_ending,
    move_list_starts_sound,
    move_list_steps
);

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

/// Each stone that may move has a place of its own, with exactly its legal legs. The other places are
/// empty, and no other stone has a legal leg.
fn move_list_starts_with_legs() {
    let position = any_position_by_cases();
    let State { own, enemy, moving, outcome, .. } = position.into();
    let list = MoveList::of(&position);
    assert!(list.enemy == enemy);

    let movable = if outcome.is_some() { Cells::EMPTY } else { moving.map_or(own, Cells::from) };
    let to = any_cell();
    let mut stones = movable.into_iter();
    for (origin, ends) in list.legs {
        match stones.next() {
            Some(from) => {
                let mv = if enemy.contains(to) {
                    Move::Capture { from, to }
                } else {
                    Move::Quiet { from, to }
                };
                show!("move: {mv}");
                assert!(origin == from && ends.contains(to) == position.is_legal(mv));
            }
            None => assert!(ends.is_empty()),
        }
    }

    let mv = any_move_but_pass();
    if let Some((from, to)) = mv.leg()
        && position.is_legal(mv)
    {
        let mut has_place = false;
        let mut stones = movable.into_iter();
        for _ in list.legs {
            has_place |= stones.next() == Some(from);
        }
        assert!(has_place && enemy.contains(to) == mv.captures());
    }
}

fn move_list_starts_with_ending() {
    let position = any_position_by_cases();
    let list = MoveList::of(&position);
    assert!(holds(&list, Move::Stop) == position.is_legal(Move::Stop));
    assert!(holds(&list, Move::Pass) == position.is_legal(Move::Pass));
}

fn move_list_starts_sound() {
    let position = any_position_by_cases();
    let list = MoveList::of(&position);
    assert!(is_sound(&list) && position.legal_moves().len() == list.remaining);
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
