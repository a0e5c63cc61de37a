//! Which rule a disagreement points to.

use alloc::{
    collections::{BTreeMap, BTreeSet},
    vec::Vec,
};

use super::session::{Mismatch, Symptom};
use crate::{
    AnyMove, AnyPosition, Game, Outcome, Player, Rule,
    annuvin::{Move, Position, Reading, rules},
    dualhex::{self, Axis, Stone},
    record::Record,
    testing::{
        AnnuvinStep, DualHexStep, Step, annuvin_in, captures, generate::both_connect, leg_of,
        length, steps,
    },
};

/// `None` is a fault of protocol rather than of rules.
pub(super) fn rule(Mismatch { record, symptom, .. }: &Mismatch) -> Option<Rule> {
    let over = record.position().outcome().is_some();
    let last = steps(record).last();
    Some(match (symptom, record.position()) {
        (Symptom::Fault { .. } | Symptom::Garbled { .. } | Symptom::Duplicate { .. }, _) => {
            return None;
        }
        (Symptom::GameRefused, AnyPosition::DualHex(_)) => Rule::Board,
        (Symptom::GameRefused, _) => return None,
        (&Symptom::Outcome { got, .. }, AnyPosition::DualHex(at)) => dualhex_outcome(at, got),
        (&Symptom::Outcome { got, mover }, AnyPosition::Annuvin(at)) => {
            annuvin_outcome(at, last.and_then(Step::annuvin), got, mover)
        }
        _ if over => Rule::GameOver,
        (Symptom::Mover { got: None, .. }, _) => Rule::GameOver,
        (Symptom::Mover { .. }, AnyPosition::DualHex(_)) if record.moves().len() <= 1 => {
            Rule::Opening
        }
        (Symptom::Mover { .. }, AnyPosition::DualHex(_)) => Rule::Turn,
        (Symptom::Mover { listed, .. }, _) => {
            last.and_then(Step::annuvin).map_or(Rule::Setup, |step| annuvin_mover(step, listed))
        }
        (Symptom::Accepted(moves), _) => wrongly_allowed(record, core::slice::from_ref(moves)),
        (Symptom::Legal { extra, .. }, _) if !extra.is_empty() => wrongly_allowed(record, extra),
        (Symptom::Legal { missing, .. }, _) => wrongly_denied(record, missing),
        (Symptom::Refused(moves), _) => wrongly_denied(record, core::slice::from_ref(moves)),
    })
}

/// A first guess, which [`super::mistakes`] improves on.
fn dualhex_outcome(position: &dualhex::Position, got: Option<Outcome>) -> Rule {
    let board = position.board();
    let touches_both_sides = |player| {
        let sides = dualhex::rules::sides(board.size(), player);
        Axis::ALL
            .iter()
            .any(|&axis| sides.iter().all(|side| side.meets(board.counting_for(player, axis))))
    };
    match position.win() {
        None if got == Some(Outcome::Draw) => Rule::ImmediateEnd,
        // With stones on both sides, the engine joined cells that are no neighbours.
        None if matches!(got, Some(Outcome::Win(by)) if touches_both_sides(by)) => Rule::Board,
        None => Rule::Sides,
        Some(_) if got.is_some() && both_connect(&board) => Rule::MoverPriority,
        Some(_) if got.is_some() => Rule::ImmediateEnd,
        Some(_) if board.size().get() == 1 => Rule::Sides,
        Some(win) if win.by_colour => Rule::ColourWin,
        Some(_) => Rule::ShapeWin,
    }
}

/// `got` and `mover` are the engine's answers after the step `last`.
fn annuvin_outcome(
    position: &Position,
    last: Option<AnnuvinStep>,
    got: Option<Outcome>,
    mover: Option<Player>,
) -> Rule {
    let [fewer, more] = {
        let [white, black] = Player::ALL.map(|player| position.stones(player).len());
        [white.min(black), white.max(black)]
    };
    let went_on = last.is_some_and(|step| step.before.mover() == mover);
    let drawn = [position.outcome(), got].contains(&Some(Outcome::Draw));
    match (position.outcome(), fewer) {
        (None, 1..) if last.is_some_and(|step| step.mv == Move::Pass) => Rule::Pass,
        _ if drawn => Rule::DrawLimits,
        (None, 0) => Rule::WinTiming,
        (Some(_), 0) if got.is_none() && went_on => Rule::WinTiming,
        (Some(_), 0) => Rule::Elimination,
        _ if fewer == 1 || more == 6 => Rule::FlawlessWin,
        _ => Rule::Elimination,
    }
}

/// The engine ended a turn too soon, or went on too long.
fn annuvin_mover(step: AnnuvinStep, listed: &[Vec<AnyMove>]) -> Rule {
    let went_on = step.after.moving().is_none();
    let lists = |wanted: fn(&Move) -> bool| {
        listed.iter().flatten().any(|mv| matches!(mv, AnyMove::Annuvin(mv) if wanted(mv)))
    };
    let ludii = step.before.reading() == Reading::Ludii;
    let only_captures = lists(|mv| mv.captures()) && !lists(|mv| matches!(mv, Move::Quiet { .. }));
    let stale = step.before.moving().is_none()
        && step
            .before
            .mover()
            .is_some_and(|by| step.before.budget(by) < rules::budget(step.before.stones(by)));
    match step.mv {
        Move::Pass => Rule::Pass,
        Move::Stop => Rule::CaptureChain,
        _ if went_on && stale => Rule::StaleBudget,
        _ if went_on && (ludii || (only_captures && step.mv.captures())) => Rule::Budget,
        _ if !went_on && step.after.is_legal(Move::Pass) => Rule::Pass,
        Move::Capture { .. } => Rule::CaptureChain,
        Move::Quiet { .. } => Rule::QuietLeg,
    }
}

fn wrongly_allowed(record: &Record, extra: &[Vec<AnyMove>]) -> Rule {
    let position = record.position();
    if let Some(at) = annuvin_in(position) {
        let origins = extra.iter().filter_map(|moves| leg_of(moves[0])).map(|(from, _)| from);
        let own = at.mover().map_or(rules::board(), |mover| at.stones(mover));
        let foreign: BTreeSet<_> = origins.filter(|&from| !own.contains(from)).collect();
        let last = record.moves().last().copied().filter(|&mv| captures(mv));
        if !foreign.is_empty() && extra.len() > 1 && record.moves().len() <= 1 {
            return Rule::Setup;
        }
        if last.and_then(leg_of).is_some_and(|(_, taken)| foreign == BTreeSet::from([taken]))
            && extra.len() > 1
        {
            return Rule::Capture;
        }
    }
    // The shortest word is the plainest case.
    let shortest = extra.iter().map(Vec::len).min();
    let plainest = extra.iter().filter(|moves| Some(moves.len()) == shortest);
    let mut votes: BTreeMap<Rule, usize> = BTreeMap::new();
    plainest.for_each(|moves| *votes.entry(first_broken(position, moves)).or_default() += 1);
    votes.into_iter().max_by_key(|&(_, count)| count).map_or(Rule::Board, |(rule, _)| rule)
}

/// The rule that stops these moves from being one legal move or turn.
fn first_broken(start: &AnyPosition, moves: &[AnyMove]) -> Rule {
    let (mut position, mut previous) = (*start, None);
    for &mv in moves {
        match previous.map(captures) {
            _ if position.mover() == start.mover() => {}
            Some(true) if captures(mv) => return Rule::Budget,
            Some(true) => return Rule::CaptureChain,
            _ => return Rule::QuietLeg,
        }
        if mv == Move::Pass.into() && annuvin_in(start).is_none() {
            return Rule::Turn;
        }
        if let Err(illegal) = position.play_in_place(mv) {
            return illegal.rule();
        }
        previous = Some(mv);
    }
    Rule::QuietLeg
}

fn wrongly_denied(record: &Record, missing: &[Vec<AnyMove>]) -> Rule {
    match record.position() {
        AnyPosition::DualHex(at) => denied_stones(at, record, missing),
        AnyPosition::Annuvin(at) => denied_legs(at, record, missing),
    }
}

fn denied_stones(position: &dualhex::Position, record: &Record, missing: &[Vec<AnyMove>]) -> Rule {
    let is_missing = |mv: dualhex::Move| missing.iter().any(|moves| moves[0] == mv.into());
    let absent = |&kind: &Stone| {
        let mut placements = position.legal_moves().filter(|mv| mv.stone == kind).peekable();
        placements.peek().is_some() && placements.all(is_missing)
    };
    let kinds: Vec<Stone> = Stone::ALL.into_iter().filter(absent).collect();
    let played: Vec<DualHexStep> = steps(record).filter_map(Step::dualhex).collect();
    let just_used = |kind: &Stone| played.iter().rev().take(2).any(|step| step.mv.stone == *kind);
    match (played.is_empty(), kinds.len()) {
        (true, 1) => Rule::Opening,
        (true, _) => Rule::Board,
        (false, 1..) if position.first_stone().is_some() || kinds.iter().all(just_used) => {
            Rule::Turn
        }
        (false, _) => Rule::Stones,
    }
}

fn denied_legs(position: &Position, record: &Record, missing: &[Vec<AnyMove>]) -> Rule {
    let all: Vec<AnyMove> = missing.iter().flatten().copied().collect();
    let single: Vec<AnyMove> =
        missing.iter().filter(|moves| moves.len() == 1).map(|moves| moves[0]).collect();
    let legal = || position.legal_moves().map(AnyMove::from);
    let all_missing = |wanted: &dyn Fn(AnyMove) -> bool| {
        legal().any(wanted) && legal().filter(|&mv| wanted(mv)).all(|mv| single.contains(&mv))
    };
    let longest = legal().map(length).max().unwrap_or(0);
    let diagonal =
        |&mv: &AnyMove| leg_of(mv).is_some_and(|(a, b)| a.x() != b.x() && a.y() != b.y());
    let is_quiet = |mv| matches!(mv, AnyMove::Annuvin(Move::Quiet { .. }));
    let published = position.reading() == Reading::Published;
    if missing.iter().all(|moves| moves.contains(&Move::Pass.into())) {
        Rule::Pass
    } else if single.is_empty() {
        if published || all.iter().copied().any(captures) {
            Rule::CaptureChain
        } else {
            Rule::Budget
        }
    } else if single.contains(&Move::Stop.into()) {
        Rule::CaptureChain
    } else if legal().any(captures)
        && all_missing(&is_quiet)
        && single.iter().copied().all(is_quiet)
    {
        Rule::Capture
    } else if record.moves().len() <= 1 && !all_missing(&|_| true) {
        if single.iter().all(diagonal) { Rule::Board } else { Rule::Setup }
    } else if single.iter().copied().all(captures) && single.iter().any(|&mv| length(mv) == 1) {
        if position.moving().is_some() { Rule::CaptureChain } else { Rule::Capture }
    } else if all_missing(&|mv| length(mv) == longest)
        && legal().filter(|&mv| length(mv) == longest).count() > 2
        || all_missing(&|mv| length(mv) == 1)
    {
        Rule::Budget
    } else if single.iter().all(|&mv| length(mv) > 1) {
        Rule::Leg
    } else if position.moving().is_some() && record.moves().last().copied().is_some_and(captures) {
        Rule::CaptureChain
    } else if position.moving().is_some() {
        Rule::QuietLeg
    } else {
        Rule::Board
    }
}
