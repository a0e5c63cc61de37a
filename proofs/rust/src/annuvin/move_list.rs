//! Annuvin's `legal_moves` lists each legal move once, and knows its length. The proof is by induction: the
//! iterator starts sound and holding exactly the legal moves, and each `next` takes just one away.

use core::array;

use hexrules::{
    Outcome, Player,
    annuvin::{Cells, Move, MoveList, Reading, rules, step::State},
};
use symbolic::{any, assert, assume, case};

use super::inputs::{any_cells, any_move, any_reading, is_on_board};
use crate::geometry::{any_cell, is_on_grid};

harnesses!(
    move_list_starts_with_legs,
    move_list_starts_with_ending,
    move_list_starts_sound,
    move_list_steps
);

/// Any state whose mover has at most six stones, the moving one among them. Every valid position is one.
/// The checks of validity count stones, which slows the solver down.
#[inline(always)]
fn any_state() -> State {
    let mut state = State::start(any_reading());
    state.mover = if any() { Player::Black } else { Player::White };
    state.own = any_cells();
    state.enemy = any_cells();
    state.left = any();
    state.enemy_budget = any();
    state.turns = any();
    state.moves = any();
    if case() {
        let at = any_cell();
        assume(state.own.contains(at));
        state.moving = Some(at);
    }
    if case() {
        let winner = if any() { Player::Black } else { Player::White };
        state.outcome = Some(if any() { Outcome::Win(winner) } else { Outcome::Draw });
    }
    let mut stones = state.own.into_iter();
    for _ in 0..6 {
        stones.next();
    }
    assume(stones.next().is_none());
    show!("{state:?}");
    state
}

/// Each stone that may move has a place of its own, and the other places are empty. It holds the legs that
/// `legs_match_reference_in_play` shows to be the legal ones.
fn move_list_starts_with_legs() {
    let state = any_state();
    let State { reading, own, enemy, left, moving, outcome, .. } = state;
    let list = MoveList::of(state);
    assert!(list.enemy == enemy);

    let is_in_chain = (reading == Reading::Published) & moving.is_some();
    let movable = if outcome.is_some() { Cells::EMPTY } else { moving.map_or(own, Cells::from) };
    let mut used = 0;
    for (&(origin, ends), from) in list.legs.iter().zip(movable) {
        let legs = rules::leg(reading, from, left, own, enemy);
        assert!(origin == from);
        assert!(ends == if is_in_chain { legs & enemy } else { legs });
        used += 1;
    }
    for (index, (_, ends)) in list.legs.iter().enumerate() {
        assert!((index < used) | ends.is_empty());
    }
}

/// It holds `stop` within a chain, and `pass` if it holds no leg in Ludii's reading.
fn move_list_starts_with_ending() {
    let state = any_state();
    let list = MoveList::of(state);
    let is_live = state.outcome.is_none();
    let is_ludii = state.reading == Reading::Ludii;
    let mut has_leg = false;
    for (_, ends) in list.legs {
        has_leg |= !ends.is_empty();
    }
    assert!(holds(&list, Move::Stop) == is_live & !is_ludii & state.moving.is_some());
    assert!(holds(&list, Move::Pass) == is_live & is_ludii & !has_leg);
}

fn move_list_starts_sound() {
    assert!(is_sound(&MoveList::of(any_state())));
}

/// Whether the move is still to come.
#[inline(always)]
fn holds(list: &MoveList, mv: Move) -> bool {
    let Some((from, to)) = mv.leg() else {
        return (list.remaining > 0) & (list.stop_or_pass == Some(mv));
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
    let mut is_sound =
        list.stop_or_pass.is_none_or(|mv| mv.leg().is_none()) & is_on_board(list.enemy);
    let mut total = usize::from(list.stop_or_pass.is_some());
    let mut all_ends = Cells::EMPTY;
    for (index, &(origin, ends)) in list.legs.iter().enumerate() {
        is_sound &= is_on_grid(origin) & is_on_board(ends);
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
    let stop_or_pass = any_move();
    let before = MoveList {
        legs: array::from_fn(|_| (any_cell(), any_cells())),
        current: any::<u32>() as usize,
        enemy: any_cells(),
        stop_or_pass: if any() { Some(stop_or_pass) } else { None },
        remaining: any::<u32>() as usize,
    };
    assume(is_sound(&before));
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
