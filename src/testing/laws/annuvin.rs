//! Laws about Annuvin, in both readings.

use alloc::{collections::BTreeSet, vec::Vec};
use core::iter;
use std::{collections::BTreeMap, sync::LazyLock};

use super::{Check, Law, Verdict};
use crate::{
    Cell, Game, Outcome, Player,
    annuvin::{Cells, Move, Position, Reading, Setup, Symmetry},
    record::Record,
    reference::{self, Graph},
    testing::{AnnuvinStep, Step, annuvin_in, steps},
};

pub(super) const LAWS: &[Law] = &[
    Law {
        name: "start-position",
        statement: "A game starts with White to move, and six stones in each of two opposite corners.",
        check: Check::History(start_position),
    },
    Law {
        name: "budget-is-seven-minus-stones",
        statement: "A turn starts with a budget of seven minus the mover's stones, unless it \
                    follows that player's own pass.",
        check: Check::History(|record| each_turn(record, full_budget)),
    },
    Law {
        name: "budget-after-pass",
        statement: "After a player's own pass, their budget is what they had left plus the stones \
                    they have since lost, which is less than seven minus their stones.",
        check: Check::History(|record| each_turn(record, budget_after_pass)),
    },
    Law {
        name: "turn-within-budget",
        statement: "A turn moves one stone, and never spends more than its budget.",
        check: Check::History(|record| each_turn(record, turn_within_budget)),
    },
    Law {
        name: "turn-ends-on-time",
        statement: "A turn goes on exactly when its reading says.",
        check: Check::Game(|record| each_step(record, turn_ends_on_time)),
    },
    Law {
        name: "only-captures-lose-stones",
        statement: "Stones are never gained and never overlap, and only a capture loses one.",
        check: Check::Game(|record| each_step(record, only_captures_lose_stones)),
    },
    Law {
        name: "game-ends-on-time",
        statement: "A game ends exactly when its reading says, and with that outcome.",
        check: Check::History(game_ends_on_time),
    },
    Law {
        name: "legs-match-reference",
        statement: "The legal moves are those that petgraph's distances and a walk along each line give.",
        check: Check::Position(|position| annuvin_in(position).map_or(Ok(0), legs_match_reference)),
    },
    Law {
        name: "twelve-symmetries",
        statement: "Legal moves and their results respect the board's twelve symmetries.",
        check: Check::Position(|position| annuvin_in(position).map_or(Ok(0), twelve_symmetries)),
    },
    Law {
        name: "readings-relate",
        statement: "At the start of a turn every move of annuvin-ludii is a move of annuvin, and \
                    with six stones the two have the same moves and results.",
        check: Check::Position(|position| annuvin_in(position).map_or(Ok(0), readings_relate)),
    },
];

static DISTANCES: LazyLock<BTreeMap<Cell, BTreeMap<Cell, usize>>> = LazyLock::new(|| {
    let board = Graph::annuvin();
    board.cells().map(|cell| (cell, board.distances(cell))).collect()
});

fn length(mv: Move) -> usize {
    mv.leg().map_or(0, |(from, to)| DISTANCES[&from][&to])
}

/// The mover of a live position, their stones, the enemy's, and the budget left.
fn view(position: &Position) -> (Player, Cells, Cells, usize) {
    let mover = Setup::from(*position).mover;
    (mover, position.stones(mover), position.stones(!mover), position.budget(mover).into())
}

fn each_step(record: &Record, check: fn(AnnuvinStep) -> Verdict) -> Verdict {
    steps(record).filter_map(Step::annuvin).map(check).sum()
}

/// A turn that was played, begun or just fell due.
struct TurnSoFar<'a> {
    start: Position,
    steps: &'a [AnnuvinStep],
    /// The same player's `pass`, if their previous turn ended with one.
    earlier_pass: Option<&'a AnnuvinStep>,
}

fn each_turn(record: &Record, check: fn(TurnSoFar<'_>) -> Verdict) -> Verdict {
    let all: Vec<AnnuvinStep> = steps(record).filter_map(Step::annuvin).collect();
    let played = || all.chunk_by(|one, next| one.before.mover() == next.before.mover());
    let due = annuvin_in(record.position()).filter(|end| end.moving().is_none());
    let turns = played().map(|steps| (steps[0].before, steps)).chain(due.map(|end| (end, &[][..])));
    let passes = played().map(|steps| steps.last().filter(|step| step.mv == Move::Pass));
    let turns = turns.zip([None, None].into_iter().chain(passes));
    turns
        .map(|((start, steps), earlier_pass)| check(TurnSoFar { start, steps, earlier_pass }))
        .sum()
}

/// The start is the published one.
///
/// Why: It is written out here a second time, as text.
/// It would catch corners that are swapped or mirrored.
fn start_position(record: &Record) -> Verdict {
    let Some(start) = annuvin_in(&record.game().start()) else { return Ok(0) };
    let (mover, own, enemy, _) = view(&start);
    let expected = (Player::White, "g5,f6,g6,e7,f7,g7".parse(), "a1,b1,c1,a2,b2,a3".parse());
    ensure_eq!((mover, Ok(own), Ok(enemy)), expected, "the start");
    Ok(1)
}

/// A turn starts with seven minus the mover's stones, unless they passed last turn.
///
/// Why: Ending a turn refills the budget to that, and each stone lost in between adds one.
/// It would catch a capture that forgets the victim's budget.
fn full_budget(TurnSoFar { start, earlier_pass, .. }: TurnSoFar<'_>) -> Verdict {
    if earlier_pass.is_some() {
        return Ok(0);
    }
    let (_, own, _, budget) = view(&start);
    ensure_eq!(budget, 7 - own.len(), "the budget at {start}");
    Ok(1)
}

/// After a pass, the budget is what was left plus the stones lost since, and is short.
///
/// Why: A pass refills nothing, and it comes only in mid-turn, when something has been spent.
/// It would catch a pass that refills the budget, as the published text would suggest.
fn budget_after_pass(TurnSoFar { start, earlier_pass, .. }: TurnSoFar<'_>) -> Verdict {
    let Some(pass) = earlier_pass else { return Ok(0) };
    let (_, own_then, _, left) = view(&pass.before);
    let (_, own, _, budget) = view(&start);
    ensure_eq!(start.reading(), Reading::Ludii, "the reading that passed");
    ensure_eq!(budget, left + own_then.len() - own.len(), "the budget at {start}");
    ensure!(budget < 7 - own.len(), "the budget is full at {start}");
    Ok(1)
}

/// A turn moves one stone, and what is spent plus what is left is its budget.
///
/// Why: Each leg starts where the last one ended, and is charged its distance.
/// It would catch a leg that is charged one step whatever its length.
fn turn_within_budget(TurnSoFar { start, steps, .. }: TurnSoFar<'_>) -> Verdict {
    let (.., budget) = view(&start);
    let (mut spent, mut at) = (0, None);
    for Step { before, mv, .. } in steps {
        ensure_eq!(view(before).3 + spent, budget, "what is left plus what is spent, before {mv}");
        ensure_eq!(before.moving(), at, "the moving stone before {mv}");
        if let Some((from, to)) = mv.leg() {
            ensure!(at.replace(to).is_none_or(|at| at == from), "{mv} moves a second stone");
        }
        spent += length(*mv);
        ensure!(spent <= budget, "{mv} brings the turn to {spent}, on a budget of {budget}");
    }
    Ok((!steps.is_empty()).into())
}

/// A turn goes on just when its reading says, by petgraph's distances.
///
/// Why: In `annuvin` that takes a capture with another in reach; in `annuvin-ludii`, any budget left.
/// It would catch one reading's rule used in the other.
fn turn_ends_on_time(Step { before, mv, after }: AnnuvinStep) -> Verdict {
    let (mover, .., budget) = view(&before);
    let left = budget.saturating_sub(length(mv));
    let goes_on = match (mv, before.reading()) {
        (Move::Stop | Move::Pass, _) | (Move::Quiet { .. }, Reading::Published) => false,
        (Move::Capture { to, .. }, Reading::Published) => {
            after.stones(!mover).iter().any(|enemy| DISTANCES[&to][&enemy] <= left)
        }
        (_, Reading::Ludii) => left > 0,
    };
    ensure_eq!(view(&after).0 == mover, goes_on, "whether the turn goes on after {mv}");
    Ok(1)
}

/// A leg moves one stone, and removes an enemy exactly if it is a capture.
///
/// Why: Legs end on empty or enemy cells, and nothing else touches the board.
/// It would catch a stone that is captured by being jumped.
fn only_captures_lose_stones(Step { before, mv, after }: AnnuvinStep) -> Verdict {
    let (mover, ..) = view(&before);
    let sides =
        |at: &Position| [mover, !mover].map(|by| at.stones(by).iter().collect::<BTreeSet<_>>());
    let [mut own, mut enemy] = sides(&before);
    if let Some((from, to)) = mv.leg() {
        ensure!(own.remove(&from) && own.insert(to), "{mv} moves no stone, or lands on a friend");
        ensure_eq!(enemy.remove(&to), mv.captures(), "whether {mv} captures");
    }
    ensure_eq!(sides(&after), [own, enemy], "the stones after {mv}");
    Ok(1)
}

/// The outcome is what the counts of stones, turns and moves give, when counted afresh.
///
/// Why: Only the mover can gain a win, and the limits count every move of both players.
/// It would catch a win that is noticed too early or late, or a limit that is out by one.
fn game_ends_on_time(record: &Record) -> Verdict {
    let (mut turn, mut moves) = (1, 0);
    for Step { before, mv, after } in steps(record).filter_map(Step::annuvin) {
        let (mover, ..) = view(&before);
        let (own, enemy) = (after.stones(mover).len(), after.stones(!mover).len());
        let (ludii, turn_ended) = (before.reading() == Reading::Ludii, view(&after).0 != mover);
        moves += 1;
        let expected = if (enemy == 0 || (own, enemy) == (6, 1)) && (turn_ended || !ludii) {
            Some(Outcome::Win(mover))
        } else {
            (ludii && (turn == 2_500 || moves == 10_000)).then_some(Outcome::Draw)
        };
        ensure_eq!(after.outcome(), expected, "the outcome after move {moves}, {mv}");
        turn += u32::from(turn_ended);
    }
    Ok(moves)
}

/// The legal moves are those found on an explicit graph.
///
/// Why: A bent leg is any short enough path, and a straight one is a walk that stops at an enemy.
/// It would catch a wrong entry in the tables of distances and lines.
fn legs_match_reference(position: Position) -> Verdict {
    if position.outcome().is_some() {
        return Ok(0);
    }
    let (_, own, enemy, left) = view(&position);
    let mut expected = BTreeSet::new();
    for from in own.iter().filter(|&cell| position.moving().is_none_or(|at| at == cell)) {
        let mut ends: Vec<Cell> = Vec::new();
        if position.reading() == Reading::Published {
            ends.extend(DISTANCES[&from].iter().filter(|(_, far)| **far <= left).map(|(to, _)| to));
            ends.retain(|&to| position.moving().is_none() || enemy.contains(to));
        } else {
            for direction in reference::STEPS {
                let onward =
                    |&at: &Cell| reference::step(at, direction).filter(|_| !enemy.contains(at));
                let line = iter::successors(Some(from), onward).take(left + 1);
                ends.extend(line.filter(|cell| DISTANCES.contains_key(cell)));
            }
        }
        ends.retain(|&to| !own.contains(to));
        expected.extend(ends.into_iter().map(|to| Move::along(from, to, enemy.contains(to))));
    }
    match position.reading() {
        Reading::Published => expected.extend(position.moving().map(|_| Move::Stop)),
        Reading::Ludii => expected.extend(expected.is_empty().then_some(Move::Pass)),
    }
    ensure_eq!(position.legal_moves().collect::<BTreeSet<_>>(), expected, "the legal moves");
    Ok(1)
}

/// Turning or mirroring the board turns or mirrors the moves and their results.
///
/// Why: The rules speak only of distances and straight lines, which symmetries keep.
/// It would catch a fault in one direction, or in one corner.
fn twelve_symmetries(position: Position) -> Verdict {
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
        ensure_eq!(symmetry.inverse().map_position(&image), position, "{symmetry:?} undone");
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

/// Ludii's first legs are published ones, and with six stones the readings agree.
///
/// Why: A straight leg is a leg; and on a budget of one every leg is straight and ends the turn.
/// It would catch a difference between the readings that neither source has.
fn readings_relate(position: Position) -> Verdict {
    let Setup { white, black, mover, .. } = position.into();
    let in_reading = |reading| Position::try_from(Setup::new(reading, white, black, mover));
    let (Ok(published), Ok(ludii)) = (in_reading(Reading::Published), in_reading(Reading::Ludii))
    else {
        return Ok(0);
    };
    ensure!(ludii.legal_moves().all(|mv| published.is_legal(mv)), "annuvin lacks a Ludii move");
    if published.stones(mover).len() == 6 {
        let result = |next: Position| (view(&next), next.outcome());
        for mv in published.legal_moves() {
            ensure_eq!(ludii.play(mv).map(result), published.play(mv).map(result), "after {mv}");
        }
    }
    Ok(published.outcome().is_none().into())
}
