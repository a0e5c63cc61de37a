//! The checks of the three laws about budgets. Each looks at single moves, and then at whole turns.

use super::observe::{View, each_step, length, view};
use crate::{
    Game, Player,
    annuvin::{Move, Position, Reading},
    player::PerPlayer,
    record::Record,
    testing::{
        AnnuvinStep, Step,
        laws::{
            Verdict,
            literal::{count, ends_of, is_capture},
        },
        steps,
    },
};

pub fn are_seven_minus_stones(record: &Record) -> Verdict {
    each_step(record, move_refills_budgets)?;
    each_turn(record, turn_starts_full)
}

pub fn stay_short_after_pass(record: &Record) -> Verdict {
    each_step(record, pass_refills_nothing)?;
    each_turn(record, turn_starts_short)
}

pub fn are_kept_to(record: &Record) -> Verdict {
    each_step(record, move_spends_its_length)?;
    each_turn(record, turn_keeps_to_budget)
}

fn move_refills_budgets(Step { before, mv, after }: AnnuvinStep) -> Verdict {
    let mover = view(&before).mover;
    let raised = before.budget(!mover) + u8::from(is_capture(mv));
    ensure_eq!(after.budget(!mover), raised, "the other player's budget after {mv}");
    if view(&after).mover != mover && mv != Move::Pass {
        let full = 7 - count(&after, mover);
        ensure_eq!(usize::from(after.budget(mover)), full, "the mover's next budget after {mv}");
    }
    Ok(1)
}

fn pass_refills_nothing(Step { before, mv, after }: AnnuvinStep) -> Verdict {
    let mover = view(&before).mover;
    if mv == Move::Pass {
        ensure_eq!(after.budget(mover), before.budget(mover), "the mover's budget after a pass");
    }
    Ok(1)
}

fn move_spends_its_length(Step { before, mv, after }: AnnuvinStep) -> Verdict {
    let View { mover, budget, .. } = view(&before);
    ensure!(length(mv) <= budget, "{mv} is longer than {budget}");
    if view(&after).mover == mover {
        ensure_eq!(view(&after).budget, budget - length(mv), "what is left after {mv}");
        ensure_eq!(after.moving(), ends_of(mv).map(|(_, to)| to), "the moving stone after {mv}");
    } else {
        ensure_eq!(after.moving(), None, "the moving stone after {mv}");
    }
    Ok(1)
}

/// A turn that has been played, has begun, or is about to begin.
struct TurnSoFar<'a> {
    /// In a game that was set up, the first turn may start in its middle.
    start: Position,
    steps: &'a [AnnuvinStep],
    /// The position at which the mover's budget went stale, if it did. That is just before their own `pass`, or a
    /// set-up position whose budget is as short as only a pass leaves it.
    stale_since: Option<Position>,
}

fn each_turn(record: &Record, check: fn(TurnSoFar<'_>) -> Verdict) -> Verdict {
    let Some(first) = record.start().annuvin() else { return Ok(0) };
    let mut stale_since = PerPlayer::default();
    for player in Player::ALL {
        let is_short = usize::from(first.budget(player)) + count(&first, player) < 7;
        if is_short && record.is_set_up() {
            stale_since[player] = Some(first);
        }
    }
    let all: Vec<AnnuvinStep> = steps(record).filter_map(Step::annuvin).collect();
    let mut start = first;
    let mut cases = 0;
    for steps in all.chunk_by(|one, next| one.before.mover() == next.before.mover()) {
        let mover = view(&start).mover;
        cases += check(TurnSoFar { start, steps, stale_since: stale_since[mover] })?;
        let last = steps[steps.len() - 1];
        stale_since[mover] = if last.mv == Move::Pass { Some(last.before) } else { None };
        start = last.after;
    }
    if start.moving().is_none() {
        let stale_since = stale_since[view(&start).mover];
        cases += check(TurnSoFar { start, steps: &[], stale_since })?;
    }
    Ok(cases)
}

fn turn_starts_full(TurnSoFar { start, stale_since, .. }: TurnSoFar<'_>) -> Verdict {
    if stale_since.is_some() || start.moving().is_some() {
        return Ok(0);
    }
    let View { mover, budget, .. } = view(&start);
    ensure_eq!(budget, 7 - count(&start, mover), "the budget at {start}");
    Ok(1)
}

fn turn_starts_short(TurnSoFar { start, stale_since, .. }: TurnSoFar<'_>) -> Verdict {
    let Some(then) = stale_since else { return Ok(0) };
    if start.moving().is_some() {
        return Ok(0);
    }
    let View { mover, budget, .. } = view(&start);
    let lost = count(&then, mover) - count(&start, mover);
    ensure_eq!(start.reading(), Reading::Ludii, "the reading that passed");
    ensure_eq!(budget, usize::from(then.budget(mover)) + lost, "the budget at {start}");
    ensure!(budget < 7 - count(&start, mover), "the budget is full at {start}");
    Ok(1)
}

fn turn_keeps_to_budget(TurnSoFar { start, steps, .. }: TurnSoFar<'_>) -> Verdict {
    let budget = view(&start).budget;
    let mut spent = 0;
    let mut moving = start.moving();
    for &Step { mv, .. } in steps {
        if let Some((from, to)) = ends_of(mv) {
            ensure!(moving.is_none_or(|at| at == from), "{mv} moves a second stone");
            moving = Some(to);
        }
        spent += length(mv);
        ensure!(spent <= budget, "{mv} brings the turn to {spent}, on a budget of {budget}");
    }
    Ok((!steps.is_empty()).into())
}
