//! A DualHex position is right from `Position::new` on, by induction over its moves.
//!
//! A position stores, for each axis, the *anchored* stones: those that a chain joins to their player's first
//! side. Each player's are the least set that is closed (see `Set::is_closed`).

use hexrules::{
    Game, Outcome, Player,
    dualhex::{BoardFields, Fields, Move, Position, prove_round_of_spread},
};
use symbolic::{Set, assert, assume, case};

use super::{
    inputs::{any_move, any_position, any_size_in, is_mid_turn},
    oracle::{self, Army, COLOUR, SHAPE},
};
use crate::geometry::any_cell;

harnesses!(
    dualhex_start,
    dualhex_board_to_10,
    dualhex_board_to_13,
    dualhex_board_to_26,
    dualhex_placing_to_10,
    dualhex_placing_to_13,
    dualhex_placing_to_26,
    dualhex_play_to_10,
    dualhex_play_to_13,
    dualhex_play_to_26,
);

fn dualhex_start() {
    starts_empty::<2, 11>();
    starts_empty::<3, 14>();
    starts_empty::<11, 27>();
}

/// The base of the induction. With no stones, the empty set is the least closed one.
#[inline(always)]
fn starts_empty<const WORDS: usize, const STRIDE: usize>() {
    let size = any_size_in::<WORDS>();
    let start = Fields::<WORDS, STRIDE>::of(Position::new(size));
    assert!(start.size == size);
    assert!(start.open.is(Set::board(size.get().into())));
    for axis in [COLOUR, SHAPE] {
        assert!(start.for_black[axis].is_empty() & start.anchored[axis].is_empty());
    }
    assert!(start.first_stone.is_none() & (start.placed == 0) & start.winner.is_none());
}

fn dualhex_board_to_10() {
    shows_its_stones::<2, 11>();
}

fn dualhex_board_to_13() {
    shows_its_stones::<3, 14>();
}

fn dualhex_board_to_26() {
    shows_its_stones::<11, 27>();
}

#[inline(always)]
fn shows_its_stones<const WORDS: usize, const STRIDE: usize>() {
    let position = any_position::<WORDS, STRIDE>();
    let shown = BoardFields::of(position.position().board());
    let cell = any_cell();
    show!("cell: {cell}");
    let x = cell.x().into();
    let y = cell.y().into();
    let side = position.size.get().into();
    assert!(shown.size == position.size);
    assert!(shown.occupied.is_within(Set::board(side)));
    assert!(shown.occupied.has(x, y) == (Set::board(side) - position.open).has(x, y));
    for axis in [COLOUR, SHAPE] {
        assert!(shown.for_black[axis].is_within(Set::board(side)));
        assert!(shown.for_black[axis].has(x, y) == position.for_black[axis].has(x, y));
    }
}

fn dualhex_placing_to_10() {
    places_any_stone::<2, 11>(in_place);
}

fn dualhex_placing_to_13() {
    places_any_stone::<3, 14>(in_place);
}

fn dualhex_placing_to_26() {
    places_any_stone::<11, 27>(in_place);
}

fn dualhex_play_to_10() {
    places_any_stone::<2, 11>(by_copy);
}

fn dualhex_play_to_13() {
    places_any_stone::<3, 14>(by_copy);
}

fn dualhex_play_to_26() {
    places_any_stone::<11, 27>(by_copy);
}

#[inline(always)]
fn in_place(position: &mut Position, mv: Move) -> bool {
    position.play_in_place(mv).is_ok()
}

#[inline(always)]
fn by_copy(position: &mut Position, mv: Move) -> bool {
    let Ok(next) = position.play(mv) else { return false };
    *position = next;
    true
}

/// Who has an anchored stone on their last side, with a tie going to `mover`.
#[inline(always)]
fn winner_by_chains<const WORDS: usize, const STRIDE: usize>(
    position: &Fields<WORDS, STRIDE>,
    mover: Player,
) -> Option<Player> {
    let [white, black] = [Player::White, Player::Black].map(|player| {
        let mut connects = false;
        for axis in [COLOUR, SHAPE] {
            let army = Army::of(position, axis, player);
            connects |= (position.anchored[axis] & army.stones).meets(army.last_side);
        }
        connects
    });
    oracle::winner(mover, white, black)
}

/// The step of the induction, from any position whose anchored stones are closed and which, if it has no
/// winner, has no connection. It fixes every field of the next position, which is such a position too.
#[inline(always)]
fn places_any_stone<const WORDS: usize, const STRIDE: usize>(
    play: impl Fn(&mut Position, Move) -> bool,
) {
    if case() {
        return prove_round_of_spread::<WORDS, STRIDE>();
    }
    let before = any_position::<WORDS, STRIDE>();
    let mover = oracle::mover(before.placed.into());
    for axis in [COLOUR, SHAPE] {
        for player in [Player::White, Player::Black] {
            assume(Army::of(&before, axis, player).is_closed(before.anchored[axis]));
        }
    }
    assume(before.winner.is_some() | winner_by_chains(&before, mover).is_none());

    let mut position = before.position();
    let mv = any_move();
    let is_legal = oracle::is_legal(&before, mv);
    assert!(position.mover() == if before.winner.is_none() { Some(mover) } else { None });
    assert!(position.outcome() == before.winner.map(Outcome::Win));
    assert!(position.is_legal(mv) == is_legal);
    assert!(play(&mut position, mv) == is_legal);
    let after = Fields::<WORDS, STRIDE>::of(position);
    show!("next: {after:x?}");

    let new = Set::only(mv.cell.x().into(), mv.cell.y().into()).when(is_legal);
    assert!(after.size == before.size);
    assert!(after.placed == before.placed + u16::from(is_legal));
    assert!(after.open.is(before.open - new));
    for axis in [COLOUR, SHAPE] {
        let new_black = new.when(oracle::counts_for_black(mv.stone, axis));
        assert!(after.for_black[axis].is(before.for_black[axis] | new_black));
    }
    if !is_legal {
        assert!(after.anchored[COLOUR].is(before.anchored[COLOUR]));
        assert!(after.anchored[SHAPE].is(before.anchored[SHAPE]));
        assert!((after.winner == before.winner) & (after.first_stone == before.first_stone));
        return;
    }

    let rival = Set::rival();
    for axis in [COLOUR, SHAPE] {
        let anchored = after.anchored[axis];
        assert!(anchored.is_within(Set::board(after.size.get().into()) - after.open));
        for player in [Player::White, Player::Black] {
            // These are the premises of `least_closed_step`, in proofs/Proofs/DualHexClosed.lean.
            let army = Army::of(&after, axis, player);
            let old = before.anchored[axis] & Army::of(&before, axis, player).stones;
            assert!(army.is_closed(anchored));
            let is_rival = old.is_within(rival) & army.is_closed(rival);
            assert!((anchored & army.stones).is_within(rival) | !is_rival);
        }
    }
    assert!(after.winner == winner_by_chains(&after, mover));
    let turn_goes_on = after.winner.is_none() & (oracle::mover(after.placed.into()) == mover);
    assert!(after.first_stone == if turn_goes_on { Some(mv.stone) } else { None });
    assert!(after.first_stone.is_some() == is_mid_turn(after.winner, after.placed));
}
