//! Laws about Annuvin, in both readings.

use alloc::{collections::BTreeSet, vec::Vec};
use std::{collections::BTreeMap, sync::LazyLock};

use super::{Check, Law, Verdict};
use crate::{
    Cell, Game, Outcome, Player,
    annuvin::{Cells, Move, Position, Reading, Setup, Symmetry},
    player::PerPlayer,
    record::Record,
    reference::{self, Graph},
    testing::{AnnuvinStep, Step, steps},
};

laws! {
    start_position {
        name: "start-position",
        claim: "A game starts with White to move, and six stones in each of two opposite corners.",
        why: "It is written out here a second time, as text.",
        catches: "corners that are swapped or mirrored.",
        check: Check::Game(start_position),
    }
    budget_is_seven_minus_stones {
        name: "budget-is-seven-minus-stones",
        claim: "A turn starts with a budget of seven minus the mover's stones, unless it follows \
            that player's own pass.",
        why: "Ending a turn refills the budget to that, and each stone lost in between adds one.",
        catches: "a capture that forgets the victim's budget.",
        check: Check::Game(|record| each_turn(record, budget_is_seven_minus_stones)),
    }
    budget_after_pass {
        name: "budget-after-pass",
        claim: "After a player's own pass, their budget is what they had left plus the stones they \
            have since lost, which is less than seven minus their stones.",
        why: "A pass refills nothing, and it comes only in mid-turn, when something has been \
            spent.",
        catches: "a pass that refills the budget, as the published text would suggest.",
        check: Check::Game(|record| each_turn(record, budget_after_pass)),
    }
    turn_within_budget {
        name: "turn-within-budget",
        claim: "A turn moves one stone, and never spends more than its budget.",
        why: "Each leg starts where the last one ended, and is charged its distance.",
        catches: "a leg that is charged one step whatever its length.",
        check: Check::Game(|record| each_turn(record, turn_within_budget)),
    }
    turn_ends_on_time {
        name: "turn-ends-on-time",
        claim: "In annuvin a turn goes on exactly after a capture with another in reach, and in \
            annuvin-ludii exactly after a leg that leaves some budget.",
        why: "That is the rules `quiet-leg` and `capture-chain`.",
        catches: "one reading's rule used in the other.",
        check: Check::Game(|record| each_step(record, turn_ends_on_time)),
    }
    only_captures_lose_stones {
        name: "only-captures-lose-stones",
        claim: "Stones are never gained and never overlap, and only a capture loses one.",
        why: "Legs end on empty or enemy cells, and nothing else touches the board.",
        catches: "a stone that is captured by being jumped.",
        check: Check::Game(|record| each_step(record, only_captures_lose_stones)),
    }
    game_ends_on_time {
        name: "game-ends-on-time",
        claim: "The mover wins exactly on leaving no enemy, or one against six: at once in annuvin, \
            and as the turn ends in annuvin-ludii, which is otherwise drawn at turn 2,500 or move 10,000.",
        why: "Only the mover can gain a win, and the limits count every move of both players.",
        catches: "a win that is noticed too early or late, or a limit that is out by one.",
        check: Check::Game(game_ends_on_time),
    }
    legs_match_reference {
        name: "legs-match-reference",
        claim: "The legal moves are those that petgraph's distances and a walk along each line give.",
        why: "A bent leg is any short enough path, and a straight one is a walk that stops at an \
            enemy.",
        catches: "a wrong entry in the tables of distances and lines.",
        check: Check::Annuvin(legs_match_reference),
    }
    twelve_symmetries {
        name: "twelve-symmetries",
        claim: "Legal moves and their results respect the board's twelve symmetries.",
        why: "The rules speak only of distances and straight lines, which symmetries keep.",
        catches: "a fault in one direction, or in one corner.",
        check: Check::Annuvin(twelve_symmetries),
    }
    readings_relate {
        name: "readings-relate",
        claim: "At the start of a turn every move of annuvin-ludii is a move of annuvin, and with \
            six stones the two have the same moves and results.",
        why: "A straight leg is a leg; and on a budget of one every leg is straight and ends the \
            turn.",
        catches: "a difference between the readings that neither source has.",
        check: Check::Annuvin(readings_relate),
    }
}

static DISTANCES: LazyLock<BTreeMap<Cell, BTreeMap<Cell, usize>>> = LazyLock::new(|| {
    let board = Graph::annuvin();
    board.cells().map(|cell| (cell, board.distances(cell))).collect()
});

fn length(mv: Move) -> usize {
    mv.leg().map_or(0, |(from, to)| DISTANCES[&from][&to])
}

/// A position as its mover sees it.
#[derive(Debug, PartialEq)]
struct View {
    mover: Player,
    own: Cells,
    enemy: Cells,
    budget: usize,
}

fn view(position: &Position) -> View {
    let mover = Setup::from(*position).mover;
    View {
        mover,
        own: position.stones(mover),
        enemy: position.stones(!mover),
        budget: position.budget(mover).into(),
    }
}

fn each_step(record: &Record, check: fn(AnnuvinStep) -> Verdict) -> Verdict {
    steps(record).filter_map(Step::annuvin).map(check).sum()
}

/// A turn that was played, begun or just fell due.
struct TurnSoFar<'a> {
    /// In a game that was set up, the first turn may start in its middle.
    start: Position,
    steps: &'a [AnnuvinStep],
    /// Where the mover's budget went stale, if it did: just before their own `pass`, or at a set-up
    /// position in which it is short, as only a pass leaves it.
    stale_since: Option<Position>,
}

fn each_turn(record: &Record, check: fn(TurnSoFar<'_>) -> Verdict) -> Verdict {
    let Some(first) = record.start().annuvin() else { return Ok(0) };
    let mut stale_since = PerPlayer::default();
    for player in Player::ALL {
        let is_short = usize::from(first.budget(player)) + first.stones(player).len() < 7;
        if is_short && record.start() != record.game().start() {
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

fn start_position(record: &Record) -> Verdict {
    let Some(start) = record.start().annuvin() else { return Ok(0) };
    if record.start() != record.game().start() {
        return Ok(0);
    }
    let View { mover, own, enemy, .. } = view(&start);
    ensure_eq!(mover, Player::White, "the first mover");
    ensure_eq!(Ok(own), "g5,f6,g6,e7,f7,g7".parse(), "white's stones");
    ensure_eq!(Ok(enemy), "a1,b1,c1,a2,b2,a3".parse(), "black's stones");
    Ok(1)
}

fn budget_is_seven_minus_stones(TurnSoFar { start, stale_since, .. }: TurnSoFar<'_>) -> Verdict {
    if stale_since.is_some() || start.moving().is_some() {
        return Ok(0);
    }
    let View { own, budget, .. } = view(&start);
    ensure_eq!(budget, 7 - own.len(), "the budget at {start}");
    Ok(1)
}

fn budget_after_pass(TurnSoFar { start, stale_since, .. }: TurnSoFar<'_>) -> Verdict {
    let Some(then) = stale_since else { return Ok(0) };
    if start.moving().is_some() {
        return Ok(0);
    }
    let View { mover, own, budget, .. } = view(&start);
    let lost = then.stones(mover).len() - own.len();
    ensure_eq!(start.reading(), Reading::Ludii, "the reading that passed");
    ensure_eq!(budget, usize::from(then.budget(mover)) + lost, "the budget at {start}");
    ensure!(budget < 7 - own.len(), "the budget is full at {start}");
    Ok(1)
}

fn turn_within_budget(TurnSoFar { start, steps, .. }: TurnSoFar<'_>) -> Verdict {
    let budget = view(&start).budget;
    let mut spent = 0;
    let mut moving = start.moving();
    for Step { before, mv, after } in steps {
        ensure_eq!(view(before).budget + spent, budget, "left plus spent, before {mv}");
        ensure_eq!(before.moving(), moving, "the moving stone before {mv}");
        if let Some((from, to)) = mv.leg() {
            ensure!(moving.is_none_or(|at| at == from), "{mv} moves a second stone");
            moving = Some(to);
        }
        spent += length(*mv);
        ensure!(spent <= budget, "{mv} brings the turn to {spent}, on a budget of {budget}");
        let handed_over = view(after).mover != view(before).mover;
        ensure!(!handed_over || after.moving().is_none(), "a stone still moves after {mv}");
    }
    Ok((!steps.is_empty()).into())
}

fn turn_ends_on_time(Step { before, mv, after }: AnnuvinStep) -> Verdict {
    let View { mover, budget, .. } = view(&before);
    let left = budget.saturating_sub(length(mv));
    let goes_on = match (mv, before.reading()) {
        (Move::Stop | Move::Pass, _) | (Move::Quiet { .. }, Reading::Published) => false,
        (Move::Capture { to, .. }, Reading::Published) => {
            after.stones(!mover).iter().any(|enemy| DISTANCES[&to][&enemy] <= left)
        }
        (_, Reading::Ludii) => left > 0,
    };
    ensure_eq!(view(&after).mover == mover, goes_on, "whether the turn goes on after {mv}");
    Ok(1)
}

fn only_captures_lose_stones(Step { before, mv, after }: AnnuvinStep) -> Verdict {
    let mover = view(&before).mover;
    let mut own = BTreeSet::from_iter(before.stones(mover));
    let mut enemy = BTreeSet::from_iter(before.stones(!mover));
    if let Some((from, to)) = mv.leg() {
        ensure!(own.remove(&from), "{mv} moves no stone");
        ensure!(own.insert(to), "{mv} lands on a friend");
        ensure_eq!(enemy.remove(&to), mv.captures(), "whether {mv} captures");
    }
    ensure_eq!(BTreeSet::from_iter(after.stones(mover)), own, "the mover's stones after {mv}");
    ensure_eq!(BTreeSet::from_iter(after.stones(!mover)), enemy, "the enemy's stones after {mv}");
    Ok(1)
}

/// Counts turns and moves afresh, from those of the first position.
fn game_ends_on_time(record: &Record) -> Verdict {
    let Some(first) = record.start().annuvin().map(Setup::from) else { return Ok(0) };
    let mut turn = u32::from(first.turns) + u32::from(first.moving.is_none());
    let mut moves = u32::from(first.moves);
    for Step { before, mv, after } in steps(record).filter_map(Step::annuvin) {
        moves += 1;
        let mover = view(&before).mover;
        let own = after.stones(mover).len();
        let enemy = after.stones(!mover).len();
        let ludii = before.reading() == Reading::Ludii;
        let turn_ended = view(&after).mover != mover;
        let has_won = enemy == 0 || (own == 6 && enemy == 1);
        let expected = if has_won && (turn_ended || !ludii) {
            Some(Outcome::Win(mover))
        } else if ludii && (turn == 2_500 || moves == 10_000) {
            Some(Outcome::Draw)
        } else {
            None
        };
        ensure_eq!(after.outcome(), expected, "the outcome after move {moves}, {mv}");
        turn += u32::from(turn_ended);
    }
    Ok(record.moves().len() as u64)
}

fn legs_match_reference(&position: &Position) -> Verdict {
    if position.outcome().is_some() {
        return Ok(0);
    }
    let View { own, enemy, budget, .. } = view(&position);
    let published = position.reading() == Reading::Published;
    let in_chain = published && position.moving().is_some();
    let mut expected = BTreeSet::new();
    for from in own.iter().filter(|&cell| position.moving().is_none_or(|at| at == cell)) {
        let ends = if published { near(from, budget) } else { along_lines(from, budget, enemy) };
        for to in ends {
            if !own.contains(to) && (!in_chain || enemy.contains(to)) {
                expected.insert(Move::along(from, to, enemy.contains(to)));
            }
        }
    }
    if in_chain {
        expected.insert(Move::Stop);
    }
    if !published && expected.is_empty() {
        expected.insert(Move::Pass);
    }
    ensure_eq!(position.legal_moves().collect::<BTreeSet<_>>(), expected, "the legal moves");
    Ok(1)
}

fn near(from: Cell, budget: usize) -> Vec<Cell> {
    DISTANCES[&from].iter().filter(|(_, far)| **far <= budget).map(|(to, _)| *to).collect()
}

/// Walks each line until the budget is spent, the board ends or an enemy is met.
fn along_lines(from: Cell, budget: usize, enemy: Cells) -> Vec<Cell> {
    let mut ends = Vec::new();
    for direction in reference::STEPS {
        let mut at = from;
        for _ in 0..budget {
            match reference::step(at, direction) {
                Some(next) if DISTANCES.contains_key(&next) && !enemy.contains(at) => at = next,
                _ => break,
            }
            ends.push(at);
        }
    }
    ends
}

fn twelve_symmetries(&position: &Position) -> Verdict {
    for (index, symmetry) in Symmetry::ALL.into_iter().enumerate() {
        let image = symmetry.map_position(&position);
        for player in Player::ALL {
            let cells = position.stones(player).iter().filter_map(|cell| symmetry.map_cell(cell));
            ensure_eq!(
                image.stones(player),
                cells.collect::<Cells>(),
                "{player} after {symmetry:?}"
            );
        }
        // Setting up judges the outcome afresh.
        ensure_eq!(Setup::from(image).try_into(), Ok(image), "{symmetry:?}'s image, set up");
        let undoes = |other: &Symmetry| other.map_position(&image) == position;
        ensure!(Symmetry::ALL.iter().any(undoes), "no symmetry undoes {symmetry:?}");
        ensure_eq!(image.legal_moves().len(), position.legal_moves().len(), "{symmetry:?}'s moves");
        let mapped = position.legal_moves().map(|mv| symmetry.map_move(mv));
        ensure!(mapped.clone().all(|mv| mv.is_some_and(|mv| image.is_legal(mv))), "{symmetry:?}");
        for (mv, mapped) in position.legal_moves().zip(mapped).skip(index).step_by(12) {
            let expected = position.play(mv).ok().map(|next| symmetry.map_position(&next));
            ensure_eq!(mapped.and_then(|mv| image.play(mv).ok()), expected, "{symmetry:?} of {mv}");
        }
    }
    Ok(position.outcome().is_none().into())
}

fn readings_relate(&position: &Position) -> Verdict {
    let Setup { white, black, mover, .. } = position.into();
    let in_reading = |reading| Position::try_from(Setup::new(reading, white, black, mover));
    let Ok(published) = in_reading(Reading::Published) else { return Ok(0) };
    let Ok(ludii) = in_reading(Reading::Ludii) else { return Ok(0) };
    ensure!(ludii.legal_moves().all(|mv| published.is_legal(mv)), "annuvin lacks a Ludii move");
    if published.stones(mover).len() == 6 {
        let result = |next: Position| (view(&next), next.outcome());
        for mv in published.legal_moves() {
            ensure_eq!(ludii.play(mv).map(result), published.play(mv).map(result), "after {mv}");
        }
    }
    Ok(published.outcome().is_none().into())
}
