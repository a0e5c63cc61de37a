//! With the default seed, each driver's games meet each kind of move at each of Ludii's limits.

use std::{cell::RefCell, collections::BTreeSet, rc::Rc};

use hexrules::{
    Game, Player,
    annuvin::{Move, Position, Reading, Setup},
    testing::{laws, sample::SetUpGame},
};

use crate::{
    drivers::{Driver, Run},
    settings::Settings,
};

/// The kinds of move that can begin a turn, and so can reach either limit.
const FIRST_MOVES: [&str; 7] = [
    "a quiet leg that ends the turn",
    "a quiet leg that leaves some budget",
    "a capture that ends the turn",
    "a capture that leaves some budget",
    "the last capture, which ends the turn",
    "the last capture, which leaves some budget",
    "a flawless win",
];

/// The kinds that come only later in a turn, and so can reach only the limit on moves.
const LATER_MOVES: [&str; 3] =
    ["a pass", "a pass that wins", "a quiet leg that wins by ending the turn"];

const STARTS: [&str; 4] = ["in mid-turn", "between turns", "with a stale budget", "with one stone"];

pub fn are_met_by_each_move(driver: Driver) -> Result<(), String> {
    let met = Rc::new(RefCell::new(BTreeSet::new()));
    let noted = Rc::clone(&met);
    let run = Run { law: &laws::GAME_ENDS_ON_TIME, driver, settings: Settings::DEFAULT };
    run.watching(move |game: &SetUpGame| note(game, &mut noted.borrow_mut()))?;

    let mut wanted = BTreeSet::new();
    for limit in ["turn", "move"] {
        wanted.extend(FIRST_MOVES.map(|kind| format!("{kind}, at the {limit} limit")));
        wanted.extend(STARTS.map(|start| format!("a start {start}, near the {limit} limit")));
        wanted.extend([1, 2, 3].map(|left| format!("a start {left} before the {limit} limit")));
    }
    wanted.extend(LATER_MOVES.map(|kind| format!("{kind}, at the move limit")));
    let met = met.borrow();
    let missing = Vec::from_iter(wanted.difference(&met));
    if missing.is_empty() { Ok(()) } else { Err(format!("no game meets {missing:#?}")) }
}

fn note(SetUpGame(game): &SetUpGame, met: &mut BTreeSet<String>) {
    let Ok(start) = Position::try_from(game.start()) else { return };
    if start.reading() != Reading::Ludii {
        return;
    }
    note_start(&start, met);
    // The law tries every move at the last position that is live.
    let last_live = game.positions().take_while(|at| at.mover().is_some()).last();
    let Some(before) = last_live.and_then(|at| Position::try_from(at).ok()) else { return };
    for mv in before.legal_moves() {
        let after = Setup::from(before.play(mv).unwrap());
        if after.turns == 2_500 {
            met.insert(format!("{}, at the turn limit", kind(&before, mv)));
        }
        if after.moves == 10_000 {
            met.insert(format!("{}, at the move limit", kind(&before, mv)));
        }
    }
}

fn note_start(start: &Position, met: &mut BTreeSet<String>) {
    let Setup { mover, moving, turns, moves, .. } = (*start).into();
    let stones = start.stones(mover).len();
    let is_stale = moving.is_none() && usize::from(start.budget(mover)) < 7 - stones;
    let holds = [moving.is_some(), moving.is_none(), is_stale, stones == 1];
    for (limit, left) in [("turn", 2_500 - turns), ("move", 10_000 - moves)] {
        if !(1..=3).contains(&left) {
            continue;
        }
        met.insert(format!("a start {left} before the {limit} limit"));
        for (start, holds) in STARTS.into_iter().zip(holds) {
            if holds {
                met.insert(format!("a start {start}, near the {limit} limit"));
            }
        }
    }
}

fn kind(before: &Position, mv: Move) -> &'static str {
    let mover: Player = before.mover().unwrap();
    let after = before.play(mv).unwrap();
    let ends_turn = after.moving().is_none();
    let is_last_enemy_gone = after.stones(!mover).is_empty();
    match (mv, is_last_enemy_gone, ends_turn) {
        _ if after.win().is_some_and(|win| win.flawless) => "a flawless win",
        (Move::Quiet { .. }, false, true) => "a quiet leg that ends the turn",
        (Move::Quiet { .. }, true, true) => "a quiet leg that wins by ending the turn",
        (Move::Quiet { .. }, _, false) => "a quiet leg that leaves some budget",
        (Move::Capture { .. }, false, true) => "a capture that ends the turn",
        (Move::Capture { .. }, false, false) => "a capture that leaves some budget",
        (Move::Capture { .. }, true, true) => "the last capture, which ends the turn",
        (Move::Capture { .. }, true, false) => "the last capture, which leaves some budget",
        (Move::Pass, false, _) => "a pass",
        (Move::Pass, true, _) => "a pass that wins",
        (Move::Stop, ..) => "a stop",
    }
}
