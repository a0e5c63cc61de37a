//! The ways in which a move can be illegal. They explain a refusal, and never decide one.
//!
//! Each can be broken without the others, so the conformance kit also uses them to find near misses.

use super::{Cells, Move, Reading, rules, step::State};
use crate::{
    Cell, Rule,
    error::{Condition, Objection},
};

pub(super) const NO_STONE: Objection =
    Objection::new(Rule::Budget, "the mover has no stone on the first cell");
pub(super) const SECOND_STONE: Objection =
    Objection::new(Rule::Budget, "only one stone moves in a turn");
pub(super) const STAYS: Objection =
    Objection::new(Rule::Capture, "a leg cannot end where it began");
pub(super) const ONTO_FRIEND: Objection =
    Objection::new(Rule::Capture, "a leg cannot end on one of the mover's stones");
pub(super) const NO_ENEMY: Objection =
    Objection::new(Rule::Capture, "there is no enemy stone to capture");
pub(super) const UNMARKED: Objection =
    Objection::new(Rule::Capture, "a leg onto an enemy stone is a capture, written with x");
pub(super) const LEAVES_CHAIN: Objection =
    Objection::new(Rule::CaptureChain, "after a capture the stone captures again or stops");
pub(super) const STALE: Objection =
    Objection::new(Rule::StaleBudget, "the mover passed last turn, so this turn is short");
const BENT: Objection = Objection::new(Rule::Leg, "a leg follows a straight line");
const TOO_LONG: Objection =
    Objection::new(Rule::Budget, "the leg is longer than what is left of the budget");
const BLOCKED: Objection = Objection::new(Rule::Leg, "a leg cannot pass an enemy stone");

/// Whether two cells lie on one of the grid's three lines, on or off the board.
pub(crate) fn in_line(from: Cell, to: Cell) -> bool {
    from.x == to.x || from.y == to.y || from.x + to.y == from.y + to.x
}

/// The conditions on a leg, with the one that best explains a refusal first.
#[inline]
pub(crate) fn on_leg(state: &State, from: Cell, to: Cell, captures: bool) -> [Condition; 15] {
    let State { reading, own, enemy, left, moving, .. } = *state;
    let board = rules::board();
    let empty = board - own - enemy;
    let is_over = state.outcome.is_some();
    let ludii = reading == Reading::Ludii;
    let length = from.distance(to);
    let fits_full_budget = moving.is_none() && length <= rules::budget(own);
    // An enemy stone that captures one of the mover's is wrong only in moving out of turn.
    let captures_out_of_turn = enemy.contains(from) && captures;
    let passes_enemy = Cells::in_sight(from, Cells::EMPTY).contains(to)
        && !Cells::in_sight(from, enemy).contains(to);
    [
        Objection::GAME_OVER.when(is_over),
        Objection::OFF_BOARD.when(!board.contains(from)),
        Objection::OFF_BOARD.when(!board.contains(to)),
        NO_STONE.when(empty.contains(from)),
        // Once the game is over it is nobody's turn.
        NO_STONE.when(enemy.contains(from) && !is_over),
        SECOND_STONE.when(own.contains(from) && moving.is_some_and(|at| at != from)),
        STAYS.when(from == to),
        ONTO_FRIEND.when(from != to && own.contains(to) && !captures_out_of_turn),
        NO_ENEMY.when(from != to && captures && empty.contains(to)),
        UNMARKED.when(from != to && !captures && enemy.contains(to)),
        LEAVES_CHAIN.when(rules::stop(reading, moving) && !captures),
        BENT.when(ludii && !in_line(from, to)),
        STALE.when(length > left && fits_full_budget),
        TOO_LONG.when(length > left && !fits_full_budget),
        BLOCKED.when(ludii && passes_enemy),
    ]
}

/// Why a move that is known to be illegal is so.
#[cold]
pub(super) fn objection(state: State, mv: Move) -> Objection {
    if let Some((from, to)) = mv.leg() {
        return Objection::first(&on_leg(&state, from, to, mv.captures())).unwrap_or(BLOCKED);
    }
    if state.outcome.is_some() {
        return Objection::GAME_OVER;
    }
    match (mv, state.reading) {
        (Move::Pass, Reading::Published) => Objection::new(Rule::Pass, "annuvin has no pass"),
        (Move::Pass, Reading::Ludii) => Objection::new(Rule::Pass, "a leg is possible"),
        (_, Reading::Published) => {
            Objection::new(Rule::CaptureChain, "there is no capture to decline")
        }
        (_, Reading::Ludii) => Objection::new(Rule::CaptureChain, "annuvin-ludii has no stop"),
    }
}

/// Why `next` is no part of the turn that `last` ended, when it was played in `before`.
#[cfg(feature = "alloc")]
pub(crate) fn after_turn(before: &State, last: Move, next: Move) -> Objection {
    match last.leg() {
        None if last == Move::Pass => Objection::new(Rule::Pass, "the turn ended with pass"),
        None => Objection::new(Rule::CaptureChain, "the turn ended with stop"),
        Some((from, to)) if from.distance(to) == before.left => {
            Objection::new(Rule::Budget, "the turn is over, since its budget is spent")
        }
        _ if !last.captures() => {
            Objection::new(Rule::QuietLeg, "a leg to an empty cell ends the turn")
        }
        Some((_, to)) if next.leg().is_none_or(|(from, _)| from != to) => Objection::new(
            Rule::CaptureChain,
            "the turn was over, since no other capture was in reach",
        ),
        _ if next.captures() => TOO_LONG,
        _ => LEAVES_CHAIN,
    }
}
