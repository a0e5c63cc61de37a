//! Laws about Annuvin, in both readings.

mod budgets;
mod observe;

use std::collections::BTreeSet;

use super::{
    Check, Law, Verdict,
    literal::{count, ends_of, is_capture},
};
use crate::{
    Cell, Game, Outcome, Player,
    annuvin::{Cells, Move, Position, Reading, Setup, Symmetry},
    record::Record,
    reference,
    testing::{AnnuvinStep, Step},
};
use observe::{DISTANCES, View, each_step, length, view};

laws! {
    START_POSITION {
        name: "start-position",
        claim: "A game starts with White to move, and six stones in each of two opposite corners.",
        why: "It is written out here a second time, as text.",
        catches: "corners that are swapped or mirrored.",
        check: Check::Game(start_position),
    }
    BUDGET_IS_SEVEN_MINUS_STONES {
        name: "budget-is-seven-minus-stones",
        claim: "A turn starts with a budget of seven minus the mover's stones, unless it follows \
            that player's own pass.",
        why: "Ending a turn refills the budget to that, and each stone lost in between adds one.",
        catches: "a capture that forgets the victim's budget.",
        check: Check::Game(budgets::are_seven_minus_stones),
    }
    BUDGET_AFTER_PASS {
        name: "budget-after-pass",
        claim: "After a player's own pass, their budget is what they had left plus the stones they \
            have since lost, which is less than seven minus their stones.",
        why: "A pass refills nothing, and it comes only in mid-turn, when something has been \
            spent.",
        catches: "a pass that refills the budget, as the published text would suggest.",
        check: Check::Game(budgets::stay_short_after_pass),
    }
    TURN_WITHIN_BUDGET {
        name: "turn-within-budget",
        claim: "A turn moves one stone, and never spends more than its budget.",
        why: "Each leg starts where the last one ended, and is charged its distance.",
        catches: "a leg that is charged one step whatever its length.",
        check: Check::Game(budgets::are_kept_to),
    }
    TURN_ENDS_ON_TIME {
        name: "turn-ends-on-time",
        claim: "In annuvin a turn goes on exactly after a capture with another in reach, and in \
            annuvin-ludii exactly after a leg that leaves some budget.",
        why: "That is the rules `quiet-leg` and `capture-chain`.",
        catches: "one reading's rule used in the other.",
        check: Check::Game(|record| each_step(record, turn_ends_on_time)),
    }
    ONLY_CAPTURES_LOSE_STONES {
        name: "only-captures-lose-stones",
        claim: "Stones are never gained and never overlap, and only a capture loses one.",
        why: "Legs end on empty or enemy cells, and nothing else touches the board.",
        catches: "a stone that is captured by being jumped.",
        check: Check::Game(|record| each_step(record, only_captures_lose_stones)),
    }
    GAME_ENDS_ON_TIME {
        name: "game-ends-on-time",
        claim: "The mover wins exactly on leaving no enemy, or one against six: immediately in annuvin, \
            and as the turn ends in annuvin-ludii, which is otherwise drawn at turn 2,500 or move 10,000.",
        why: "Only the mover can gain a win, and the limits count every move of both players.",
        catches: "a win that is noticed too early or late, or a limit that is out by one.",
        check: Check::Game(game_ends_on_time),
    }
    LEGS_MATCH_REFERENCE {
        name: "legs-match-reference",
        claim: "The legal moves are those that petgraph's distances and a walk along each line give.",
        why: "A bent leg is any short enough path, and a straight one is a walk that stops at an \
            enemy.",
        catches: "a wrong entry in the tables of distances and lines.",
        check: Check::Annuvin(legs_match_reference),
    }
    TWELVE_SYMMETRIES {
        name: "twelve-symmetries",
        claim: "Legal moves and their results respect the board's twelve symmetries.",
        why: "The rules speak only of distances and straight lines, which symmetries keep.",
        catches: "a fault in one direction, or in one corner.",
        check: Check::Annuvin(twelve_symmetries),
    }
    READINGS_RELATE {
        name: "readings-relate",
        claim: "At the start of a turn every move of annuvin-ludii is a move of annuvin, and with \
            six stones the two have the same moves and results.",
        why: "A straight leg is a leg; and on a budget of one every leg is straight and ends the \
            turn.",
        catches: "a difference between the readings that neither source has.",
        check: Check::Annuvin(readings_relate),
    }
}

fn start_position(record: &Record) -> Verdict {
    let Some(start) = record.start().annuvin() else { return Ok(0) };
    if record.is_set_up() {
        return Ok(0);
    }
    let View { mover, own, enemy, .. } = view(&start);
    ensure_eq!(mover, Player::White, "the first mover");
    ensure_eq!(Ok(own), "g5,f6,g6,e7,f7,g7".parse(), "white's stones");
    ensure_eq!(Ok(enemy), "a1,b1,c1,a2,b2,a3".parse(), "black's stones");
    Ok(1)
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
    if let Some((from, to)) = ends_of(mv) {
        ensure!(own.remove(&from), "{mv} moves no stone");
        ensure!(own.insert(to), "{mv} lands on a friend");
        ensure_eq!(enemy.remove(&to), is_capture(mv), "whether {mv} captures");
    }
    ensure_eq!(BTreeSet::from_iter(after.stones(mover)), own, "the mover's stones after {mv}");
    ensure_eq!(BTreeSet::from_iter(after.stones(!mover)), enemy, "the enemy's stones after {mv}");
    Ok(1)
}

fn game_ends_on_time(record: &Record) -> Verdict {
    let Some(start) = record.start().annuvin() else { return Ok(0) };
    if !record.is_set_up() {
        ensure_eq!(counters(&start), Counters { turns: 0, moves: 0 }, "the counters at the start");
    }
    // A position that is set up has the outcome that a move to it would have given.
    let View { mover, .. } = view(&start);
    let turn_ended = start.moving().is_none();
    let last_mover = if turn_ended { !mover } else { mover };
    has_the_right_outcome(&start, last_mover, turn_ended)?;
    each_step(record, move_ends_game_on_time)
}

/// How many turns have begun, and how many moves have been played.
#[derive(Debug, PartialEq)]
struct Counters {
    turns: u16,
    moves: u16,
}

fn counters(position: &Position) -> Counters {
    let Setup { turns, moves, .. } = (*position).into();
    Counters { turns, moves }
}

fn move_ends_game_on_time(Step { before, mv, after }: AnnuvinStep) -> Verdict {
    let mut expected = counters(&before);
    if before.reading() == Reading::Ludii {
        expected.moves += 1;
        if before.moving().is_none() {
            expected.turns += 1;
        }
    }
    ensure_eq!(counters(&after), expected, "the counters after {mv}");
    let mover = view(&before).mover;
    let turn_ended = view(&after).mover != mover;
    has_the_right_outcome(&after, mover, turn_ended).map_err(|how| format!("after {mv}, {how}"))?;
    Ok(1)
}

fn has_the_right_outcome(
    position: &Position,
    last_mover: Player,
    turn_ended: bool,
) -> Result<(), String> {
    let own = count(position, last_mover);
    let enemy = count(position, !last_mover);
    let Counters { turns, moves } = counters(position);
    let ludii = position.reading() == Reading::Ludii;
    let is_flawless = own == 6 && enemy == 1;
    let wins = (enemy == 0 || is_flawless) && (turn_ended || !ludii);
    let outcome = if wins {
        Some(Outcome::Win(last_mover))
    } else if ludii && (turns == 2_500 || moves == 10_000) {
        Some(Outcome::Draw)
    } else {
        None
    };
    ensure_eq!(position.outcome(), outcome, "the outcome at {position}");
    let win = if wins { Some((last_mover, is_flawless)) } else { None };
    ensure_eq!(position.win().map(|win| (win.player, win.flawless)), win, "the win at {position}");
    Ok(())
}

fn legs_match_reference(&position: &Position) -> Verdict {
    if position.outcome().is_some() {
        return Ok(0);
    }
    let View { own, enemy, budget, .. } = view(&position);
    let own = BTreeSet::from_iter(own);
    let enemy = BTreeSet::from_iter(enemy);
    let published = position.reading() == Reading::Published;
    let in_chain = published && position.moving().is_some();
    let mut expected = BTreeSet::new();
    for &from in own.iter().filter(|&&cell| position.moving().is_none_or(|at| at == cell)) {
        let ends = if published { near(from, budget) } else { along_lines(from, budget, &enemy) };
        for to in ends {
            if enemy.contains(&to) {
                expected.insert(Move::Capture { from, to });
            } else if !own.contains(&to) && !in_chain {
                expected.insert(Move::Quiet { from, to });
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
fn along_lines(from: Cell, budget: usize, enemy: &BTreeSet<Cell>) -> Vec<Cell> {
    let mut ends = Vec::new();
    for direction in reference::STEPS {
        let mut at = from;
        for _ in 0..budget {
            match reference::step(at, direction) {
                Some(next) if DISTANCES.contains_key(&next) && !enemy.contains(&at) => at = next,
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
    if count(&published, mover) == 6 {
        let result = |next: Position| (view(&next), next.outcome());
        for mv in published.legal_moves() {
            ensure_eq!(ludii.play(mv).map(result), published.play(mv).map(result), "after {mv}");
        }
    }
    Ok(published.outcome().is_none().into())
}
