//! The public functions of `annuvin::rules`, on every input.

use hexrules::{
    Player,
    annuvin::{Cells, Position, Reading, rules, step::State},
};
use symbolic::{any, assert};

use super::inputs::{any_cells, any_reading};
use crate::geometry::{Point, any_cell, anywhere};

harnesses!(
    sets_are_read_right,
    legs_match_reference,
    annuvin_rules_of_stones,
    annuvin_rules_of_turns,
    annuvin_rules_of_endings,
);

/// The other harnesses read sets by `Point::is_in`, and count them by `len`.
fn sets_are_read_right() {
    let set = any_cells();
    let cell = any_cell();
    show!("set: {set}\ncell: {cell}");
    assert!(Point::of(cell).is_in(set) == set.contains(cell));
    assert!(Point::of(cell).is_on_hexagon() == rules::board().contains(cell));
    assert!(rules::board().word().count_ones() == 37);
    assert!(set.len() == set.word().count_ones() as usize);
    assert!(anywhere(|point| point.is_in(set)) == (set.word() != 0));
}

/// Whether a walk along a line gets from one point to another, with no enemy before its end.
#[inline(always)]
fn is_clear_line(from: Point, to: Point, enemy: Cells) -> bool {
    let direction = Point { x: (to.x - from.x).signum(), y: (to.y - from.y).signum() };
    let mut is_clear = (from.x == to.x) | (from.y == to.y) | (to.x - from.x == to.y - from.y);
    for steps in 1..6 {
        is_clear &= (steps >= from.distance(to)) | !from.moved(direction, steps).is_in(enemy);
    }
    is_clear
}

#[inline(always)]
fn is_in_range(from: Point, to: Point, left: u8) -> bool {
    from.is_on_hexagon() & to.is_on_hexagon() & (1..=left.into()).contains(&from.distance(to))
}

#[inline(always)]
fn is_on_board(set: Cells) -> bool {
    set.word() & !rules::board().word() == 0
}

fn legs_match_reference() {
    let reading = any_reading();
    let own = any_cells();
    let enemy = any_cells();
    let left: u8 = any();
    let from = any_cell();
    let to = any_cell();
    show!("{reading:?}: own={own} enemy={enemy} left={left}\nmove: {from}-{to}");
    let ends = rules::leg(reading, from, left, own, enemy);

    let from = Point::of(from);
    let to = Point::of(to);
    let has_way = (reading == Reading::Published) | is_clear_line(from, to, enemy);
    assert!(is_on_board(ends));
    assert!(to.is_in(ends) == is_in_range(from, to, left) & !to.is_in(own) & has_way);
}

/// The rules that give sets, cell by cell, and the start.
fn annuvin_rules_of_stones() {
    let reading = any_reading();
    let own = any_cells();
    let enemy = any_cells();
    let from = any_cell();
    let to = any_cell();
    let cell = any_cell();
    let moving = if any() { Some(from) } else { None };
    show!(
        "{reading:?}: own={own} enemy={enemy} moving={moving:?}\nmove: {from}-{to}\ncell: {cell}"
    );
    let point = Point::of(cell);
    let is = |set: Cells, has_point: bool| {
        is_on_board(set) & (point.is_in(set) == has_point & point.is_on_hexagon())
    };
    let is_own = point.is_in(own);
    let is_enemy = point.is_in(enemy);

    let is_in_white_corner = point.x + point.y >= 10;
    let is_in_black_corner = point.x + point.y <= 2;
    assert!(is(rules::setup(Player::White), is_in_white_corner));
    assert!(is(rules::setup(Player::Black), is_in_black_corner));
    let start = State::from(Position::new(reading));
    assert!(is(start.own, is_in_white_corner) & is(start.enemy, is_in_black_corner));
    assert!((start.reading == reading) & (start.mover == Player::White));
    assert!((start.left == 1) & (start.enemy_budget == 1) & start.moving.is_none());
    assert!((start.turns == 0) & (start.moves == 0) & start.outcome.is_none());

    assert!(is(rules::movable(own, moving), if moving.is_some() { cell == from } else { is_own }));
    let (own_after, enemy_after) = rules::capture(from, to, own, enemy);
    assert!(is(own_after, (cell == to) | (is_own & (cell != from))));
    assert!(is(enemy_after, is_enemy & (cell != to)));
    let is_in_chain = (reading == Reading::Published) & moving.is_some();
    assert!(is(rules::chain_ends(reading, moving, own, enemy), is_own & (is_enemy | !is_in_chain)));
    assert!(rules::stop(reading, moving) == is_in_chain);
}

/// The rules of the budget, and of whether a turn goes on.
fn annuvin_rules_of_turns() {
    let reading = any_reading();
    let stones = any_cells();
    let from = any_cell();
    let to = any_cell();
    let left: u8 = any();
    let flag: bool = any();
    show!("{reading:?}: stones={stones} left={left} flag={flag}\nmove: {from}-{to}");
    let is_ludii = reading == Reading::Ludii;

    let full = (7 - stones.word().count_ones() as i32).max(0);
    let distance = Point::of(from).distance(Point::of(to));
    assert!(i32::from(rules::budget(stones)) == full);
    assert!(i32::from(rules::spend(left, from, to)) == (i32::from(left) - distance).max(0));
    let raised = i32::from(left) + i32::from(flag);
    assert!(i32::from(rules::victim_budget(left, flag)) == raised.min(255));
    let kept = if flag { left.into() } else { full };
    assert!(i32::from(rules::stale_budget(flag, left, stones)) == kept);

    assert!(rules::quiet_leg(reading, left) == is_ludii & (left > 0));
    let can_capture = anywhere(|at| at.is_in(stones) & is_in_range(Point::of(from), at, left));
    let goes_on = if is_ludii { left > 0 } else { can_capture };
    assert!(rules::capture_chain(reading, from, left, stones) == goes_on);
    assert!(rules::pass(reading, stones) == is_ludii & (stones.word() == 0));
}

fn annuvin_rules_of_endings() {
    let reading = any_reading();
    let own = any_cells();
    let enemy = any_cells();
    let turns: u16 = any();
    let moves: u16 = any();
    let flag: bool = any();
    show!("{reading:?}: own={own} enemy={enemy} turns={turns} moves={moves} flag={flag}");
    let is_ludii = reading == Reading::Ludii;

    assert!(rules::elimination(enemy) == (enemy.word() == 0));
    let is_flawless = (own.word().count_ones() == 6) & (enemy.word().count_ones() == 1);
    assert!(rules::flawless_win(own, enemy) == is_flawless);
    assert!(rules::win_timing(reading, flag) == !is_ludii | flag);

    let counted = |count: u16, more: u32| {
        if is_ludii { (u32::from(count) + more).min(65_535) as u16 } else { 0 }
    };
    let counts = (counted(turns, flag.into()), counted(moves, 1));
    assert!(rules::count_move(reading, turns, moves, flag) == counts);
    let is_at_limit = (turns >= 2_500) | (moves >= 10_000);
    assert!(rules::draw_limits(reading, turns, moves) == is_ludii & is_at_limit);
}
