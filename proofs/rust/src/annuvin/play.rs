//! Annuvin's laws, for every valid position and every move. Together they fix which moves are legal, and
//! every field of the next position.

use core::hint::black_box;

use hexrules::{
    Game, Outcome, Player,
    annuvin::{Move, Position, Reading, Setup, rules, step::State},
};
use symbolic::{assert, assume};

use super::inputs::{
    any_move, any_move_but_pass, any_position, any_position_by_cases, is_on_board,
};
use crate::geometry::{DIRECTIONS, Point, any_cell, anywhere, is_on_grid};

harnesses!(
    legs_match_reference_in_play,
    legs_match_reference_in_passing,
    mover_and_outcome,
    can_begin_turn,
    legal_moves_are_plausible,
    only_captures_lose_stones,
    budget_is_seven_minus_stones,
    turn_within_budget,
    turn_ends_on_time,
    game_ends_on_time,
    play_never_panics,
    play_never_panics_in_passing,
    positions_stay_valid,
);

/// Whether a move is legal if lines and blocked stones are ignored. It needs no table, so the laws about a
/// move's effect are quick to prove of all such moves. By `legal_moves_are_plausible` and
/// `legs_match_reference_in_passing`, every legal move is one.
#[inline(always)]
fn is_plausible(position: Position, mv: Move) -> bool {
    let State { reading, own, enemy, left, moving, outcome, .. } = position.into();
    let is_in_chain = (reading == Reading::Published) & moving.is_some();
    let fits = match mv {
        Move::Quiet { from, to } | Move::Capture { from, to } => {
            own.contains(from)
                & moving.is_none_or(|at| at == from)
                & (rules::board() - own).contains(to)
                & (Point::of(from).distance(Point::of(to)) <= left.into())
                & (enemy.contains(to) == mv.captures())
                & (mv.captures() | !is_in_chain)
        }
        Move::Stop => is_in_chain,
        _ => (reading == Reading::Ludii) & moving.is_some(),
    };
    outcome.is_none() & fits
}

fn legal_moves_are_plausible() {
    let position = any_position();
    let mv = any_move_but_pass();
    assert!(!position.is_legal(mv) | is_plausible(position, mv));
}

/// Any plausible move from any valid position. By `play_never_panics`, `after` is what `play` gives.
struct Step {
    before: Position,
    mover: Player,
    mv: Move,
    after: Position,
}

impl Step {
    #[inline(always)]
    fn any() -> Self {
        let before = any_position();
        let mv = any_move();
        assume(is_plausible(before, mv));
        let after = before.applied(mv);
        show!("next: {after}");
        Self { before, mover: before.mover().unwrap(), mv, after }
    }

    #[inline(always)]
    fn is_ludii(&self) -> bool {
        self.before.reading() == Reading::Ludii
    }

    /// What the move leaves of the mover's budget.
    #[inline(always)]
    fn unspent(&self) -> i32 {
        let length = self.mv.leg().map_or(0, |(from, to)| Point::of(from).distance(Point::of(to)));
        i32::from(self.before.budget(self.mover)) - length
    }
}

/// `is_legal` allows the legs of `rules::leg` that the turn permits, and `stop` within a chain.
fn legs_match_reference_in_play() {
    let position = any_position();
    let mv = any_move_but_pass();
    let State { reading, own, enemy, left, moving, outcome, .. } = position.into();
    let is_in_chain = (reading == Reading::Published) & moving.is_some();
    let is_allowed = match mv.leg() {
        Some((from, to)) => {
            own.contains(from)
                && moving.is_none_or(|at| at == from)
                && rules::leg(reading, from, left, own, enemy).contains(to)
                && enemy.contains(to) == matches!(mv, Move::Capture { .. })
                && (enemy.contains(to) || !is_in_chain)
        }
        None => is_in_chain,
    };
    assert!(position.is_legal(mv) == outcome.is_none() & is_allowed);
}

/// A pass is legal only in Ludii's reading, for a moving stone with nowhere to go. By `can_begin_turn`,
/// that is exactly when there is no leg.
fn legs_match_reference_in_passing() {
    let position = any_position_by_cases();
    show!("move: pass");
    let State { reading, own, left, moving, outcome, .. } = position.into();
    let mut is_stuck = false;
    if let Some(at) = moving {
        is_stuck = true;
        // A walk over friends ends at the first other cell, whether or not an enemy is there.
        for direction in DIRECTIONS {
            for steps in 1..=6 {
                let end = Point::of(at).moved(direction, steps);
                is_stuck &= !end.is_on_hexagon() | end.is_in(own) | (steps > left.into());
            }
        }
    }
    let may_pass = outcome.is_none() & (reading == Reading::Ludii) & is_stuck;
    assert!(position.is_legal(Move::Pass) == may_pass);
}

/// `game_ends_on_time` fixes the fields that these read.
fn mover_and_outcome() {
    let position = any_position();
    let State { mover, outcome, .. } = position.into();
    assert!(position.outcome() == outcome);
    assert!(position.mover() == if outcome.is_none() { Some(mover) } else { None });
}

/// In an unfinished game, some stone of the mover's can take one step.
fn can_begin_turn() {
    let State { own, left, outcome, .. } = any_position().into();
    assume(outcome.is_none());
    let can_step = |from: Point| {
        let mut can = false;
        for direction in DIRECTIONS {
            let to = from.moved(direction, 1);
            can |= to.is_on_hexagon() & !to.is_in(own);
        }
        can
    };
    assert!(left >= 1 && anywhere(|from| from.is_in(own) & can_step(from)));
}

/// Fixes both players' stones, cell by cell.
fn only_captures_lose_stones() {
    let Step { before, mover, mv, after } = Step::any();
    let cell = any_cell();
    show!("cell: {cell}");
    let is_left = mv.leg().is_some_and(|(from, _)| from == cell);
    let is_reached = mv.leg().is_some_and(|(_, to)| to == cell);
    let was_own = before.stones(mover).contains(cell);
    let was_enemy = before.stones(!mover).contains(cell);
    assert!(after.stones(mover).contains(cell) == is_reached | (was_own & !is_left));
    assert!(after.stones(!mover).contains(cell) == was_enemy & !is_reached);
    assert!((after.stones(mover) | after.stones(!mover)).word() & !rules::board().word() == 0);
    assert!(after.stones(mover).len() == before.stones(mover).len());
    assert!(after.stones(!mover).len() + usize::from(mv.captures()) == before.stones(!mover).len());
}

/// Fixes the other player's budget, and the mover's once the turn is over.
fn budget_is_seven_minus_stones() {
    let step = Step::any();
    let Step { before, mover, mv, after } = step;
    let shortfall = |position: &Position, player| {
        7 - position.stones(player).len() as i32 - i32::from(position.budget(player))
    };
    // A budget falls short only in Ludii's reading, and stays as short until its player's next turn.
    assert!(step.is_ludii() || shortfall(&before, !mover) == 0);
    assert!(shortfall(&after, !mover) == shortfall(&before, !mover));
    if mv == Move::Pass {
        assert!(after.budget(mover) == before.budget(mover) && shortfall(&after, mover) > 0);
    } else if after.moving().is_none() {
        assert!(shortfall(&after, mover) == 0);
    }
}

/// Fixes the mover's budget in mid-turn.
fn turn_within_budget() {
    let step = Step::any();
    let Step { before, mover, mv, after } = step;
    assert!(usize::from(before.budget(mover)) + before.stones(mover).len() <= 7);
    assert!(step.unspent() >= 0);
    if let (Some(moving), Some((from, _))) = (before.moving(), mv.leg()) {
        assert!(from == moving);
    }
    if after.moving().is_some() {
        assert!(i32::from(after.budget(mover)) == step.unspent());
    }
}

/// Fixes the moving stone and the mover.
fn turn_ends_on_time() {
    let step = Step::any();
    let mut moving = None;
    if let Some((_, to)) = step.mv.leg() {
        let enemy = step.after.stones(!step.mover);
        let unspent = step.unspent();
        let can_capture =
            |point: Point| point.is_in(enemy) & (Point::of(to).distance(point) <= unspent);
        let goes_on =
            if step.is_ludii() { unspent > 0 } else { step.mv.captures() & anywhere(can_capture) };
        if goes_on {
            moving = Some(to);
        }
    }
    assert!(step.after.moving() == moving);
    assert!((State::from(step.after).mover == step.mover) == moving.is_some());
}

/// Fixes the reading, the counters and the outcome.
fn game_ends_on_time() {
    let step = Step::any();
    let before = State::from(step.before);
    let after = State::from(step.after);
    assert!(after.reading == before.reading);
    if step.is_ludii() {
        assert!(after.turns == before.turns + u16::from(before.moving.is_none()));
        assert!(after.moves == before.moves + 1);
    } else {
        assert!(after.turns == 0 && after.moves == 0);
    }

    let own = step.after.stones(step.mover).len();
    let enemy = step.after.stones(!step.mover).len();
    let has_won = enemy == 0 || (enemy == 1 && own == 6);
    let outcome = if has_won && (!step.is_ludii() || after.moving.is_none()) {
        Some(Outcome::Win(step.mover))
    } else if after.turns >= 2_500 || after.moves >= 10_000 {
        Some(Outcome::Draw)
    } else {
        None
    };
    assert!(step.after.outcome() == outcome);
    assert!(step.after.mover() == if outcome.is_none() { Some(after.mover) } else { None });
}

fn play_never_panics() {
    let before = any_position();
    play_both_ways(before, any_move_but_pass());
}

fn play_never_panics_in_passing() {
    let before = any_position_by_cases();
    show!("move: pass");
    play_both_ways(before, Move::Pass);
}

/// Exactly the legal moves are played, in place or not, and a refusal changes nothing.
#[inline(always)]
fn play_both_ways(before: Position, mv: Move) {
    let mut after = before;
    let is_played = black_box(after.play_in_place(mv)).is_ok();
    assert!(is_played == before.is_legal(mv));
    assert!(after == if is_played { before.applied(mv) } else { before });
    assert!(before.play(mv).ok() == if is_played { Some(after) } else { None });
}

/// So, by induction from the start, every reachable position is one of those that the proofs cover.
fn positions_stay_valid() {
    let after = Step::any().after;
    let start = Position::new(after.reading());
    for position in [start, after] {
        let setup = Setup::from(position);
        assert!(is_on_board(setup.white) & is_on_board(setup.black));
        assert!(setup.moving.is_none_or(is_on_grid));
        assert!(Position::try_from(setup) == Ok(position));
    }
}
