//! Laws that hold in every game.

use alloc::{
    collections::BTreeSet,
    format,
    string::{String, ToString},
    vec::Vec,
};
use core::{fmt, hash::BuildHasher, str::FromStr};
use std::{collections::HashSet, hash::RandomState};

use serde::{Serialize, de::DeserializeOwned};

use super::{Check, Law, Verdict};
use crate::{AnyMove, AnyPosition, Game, annuvin, record::Record, seeded, testing::dualhex_in};

pub(super) const LAWS: &[Law] = &[
    Law {
        name: "live-has-a-move",
        statement: "A position has a mover and a legal move exactly when it has no outcome.",
        check: Check::Position(live_has_a_move),
    },
    Law {
        name: "moves-agree",
        statement: "is_legal, the move list and play agree on every representable move, and a \
                    refused move changes nothing.",
        check: Check::Position(moves_agree),
    },
    Law {
        name: "move-list-is-exact",
        statement: "The move list has no duplicates, knows its length, and can skip ahead.",
        check: Check::Position(move_list_is_exact),
    },
    Law {
        name: "turns-are-complete",
        statement: "The whole turns lead to every position that single moves do, once each.",
        check: Check::Position(turns_are_complete),
    },
    Law {
        name: "keys-tell-positions-apart",
        statement: "Different moves lead to different keys.",
        check: Check::Position(keys_tell_positions_apart),
    },
    Law {
        name: "positions-round-trip",
        statement: "Every position passes validation, and comes back equal from text and serde.",
        check: Check::Position(positions_round_trip),
    },
    Law {
        name: "records-round-trip",
        statement: "Moves and records come back equal from text, JSON and serde.",
        check: Check::Game(records_round_trip),
    },
    Law {
        name: "playout-replays",
        statement: "A playout's moves, replayed through play, give its outcome and length.",
        check: Check::Position(playout_replays),
    },
];

fn live_has_a_move(position: &AnyPosition) -> Verdict {
    let live = position.outcome().is_none();
    ensure_eq!(position.mover().is_some(), live, "whether somebody is to move");
    ensure_eq!(position.legal_moves().next().is_some(), live, "whether there is a move");
    Ok(1)
}

fn moves_agree(position: &AnyPosition) -> Verdict {
    // Each game's own methods, and a sample of the same through `AnyPosition`.
    methods_agree(position, 7)?;
    match position {
        AnyPosition::DualHex(position) => methods_agree(position, 1),
        AnyPosition::Annuvin(position) => methods_agree(position, 1),
    }
}

fn methods_agree<G: Game>(position: &G, stride: usize) -> Verdict {
    let mut listed = alloc::vec![false; position.move_index_count()];
    for mv in position.legal_moves() {
        let slot = position.move_index(mv).and_then(|index| listed.get_mut(index));
        *slot.ok_or_else(|| format!("{mv} has no index"))? = true;
    }
    let mut scratch = *position;
    for (index, &legal) in listed.iter().enumerate().step_by(stride) {
        let mv = position.move_at(index).ok_or_else(|| format!("no move has index {index}"))?;
        ensure_eq!(position.is_legal(mv), legal, "whether {mv} is legal");
        ensure_eq!(scratch.play_in_place(mv).is_ok(), legal, "whether {mv} can be played");
        ensure_eq!(position.check(mv).is_ok(), legal, "whether {mv} passes the check");
        ensure_eq!(position.play(mv).ok(), legal.then_some(scratch), "{mv}, played purely");
        if legal {
            scratch = *position;
        }
        ensure!(scratch == *position, "{mv} was refused, and changed the position");
    }
    Ok(1)
}

fn move_list_is_exact(position: &AnyPosition) -> Verdict {
    let all: Vec<AnyMove> = position.legal_moves().collect();
    ensure_eq!(all.iter().collect::<BTreeSet<_>>().len(), all.len(), "the distinct moves");
    let mut random = seeded(position.key());
    let (mut moves, mut expected) = (position.legal_moves(), all.iter().copied());
    // Mixed skips and steps, and a few more once the list has run out.
    for round in 0..12 {
        ensure_eq!(moves.size_hint(), expected.size_hint(), "the number of moves left");
        let skipped = random() as usize % if round % 2 == 0 { all.len() / 2 + 1 } else { 4 };
        ensure_eq!(moves.nth(skipped), expected.nth(skipped), "the move {skipped} further on");
        ensure_eq!(moves.next(), expected.next(), "the next move");
    }
    Ok((!all.is_empty()).into())
}

fn turns_are_complete(position: &AnyPosition) -> Verdict {
    // A whole DualHex turn has about as many forms as the square of its moves: millions, at size 26.
    let is_whole_turn = dualhex_in(position).is_some_and(|at| at.placed() % 2 == 1);
    if is_whole_turn && position.legal_moves().len() > 100 {
        return Ok(0);
    }
    let end = |at: &AnyPosition| (at.key(), at.outcome());
    let (mut expected, mut seen) = (HashSet::new(), HashSet::new());
    let mut open = alloc::vec![*position];
    while let Some(at) = open.pop() {
        for next in at.legal_moves().filter_map(|mv| at.play(mv).ok()) {
            if next.mover() != position.mover() {
                expected.insert(end(&next));
            } else if seen.insert(next) {
                open.push(next);
            }
        }
    }
    for turn in position.turns() {
        let replayed = turn.moves().iter().try_fold(*position, |at, &mv| at.play(mv));
        ensure_eq!(replayed, Ok(*turn.position()), "where the turn {turn} leads");
        ensure!(expected.remove(&end(turn.position())), "{turn} is no whole turn, or comes twice");
    }
    ensure!(expected.is_empty(), "{} turns are missing", expected.len());
    Ok(position.outcome().is_none().into())
}

fn keys_tell_positions_apart(position: &AnyPosition) -> Verdict {
    let mut keys = BTreeSet::from([position.key()]);
    for mv in position.legal_moves() {
        ensure!(position.play(mv).is_ok_and(|next| keys.insert(next.key())), "{mv} repeats a key");
    }
    Ok((keys.len() > 1).into())
}

/// The value, after a trip through its text and through JSON.
fn round_trip<T>(value: &T) -> Result<T, String>
where
    T: fmt::Debug
        + fmt::Display
        + FromStr<Err: fmt::Display>
        + PartialEq
        + Serialize
        + DeserializeOwned,
{
    let parsed: T = value.to_string().parse().map_err(|error| format!("{value:?}: {error}"))?;
    ensure_eq!(parsed, *value, "the value read from its text");
    let stored = serde_json::to_string(value).and_then(|json| serde_json::from_str::<T>(&json));
    ensure_eq!(stored.map_err(|error| error.to_string())?, *value, "the value read from JSON");
    Ok(parsed)
}

fn positions_round_trip(position: &AnyPosition) -> Verdict {
    let (copy, hasher) = (round_trip(position)?, RandomState::new());
    ensure_eq!(copy.key(), position.key(), "the copy's key");
    ensure_eq!(hasher.hash_one(copy), hasher.hash_one(position), "the copy's hash");
    match position {
        AnyPosition::DualHex(inner) => drop(round_trip(&inner.board())?),
        AnyPosition::Annuvin(inner) => {
            ensure_eq!(annuvin::Setup::from(*inner).try_into(), Ok(*inner), "its setup");
        }
    }
    Ok(1)
}

fn records_round_trip(record: &Record) -> Verdict {
    round_trip(record)?;
    let json = serde_json::to_string(record).map_err(|error| error.to_string())?;
    for text in [json, format!("{record:?}")] {
        ensure_eq!(text.parse(), Ok(record.clone()), "the record read from {text}");
    }
    record.moves().iter().rev().take(8).try_for_each(|mv| round_trip(mv).map(drop))?;
    Ok((!record.moves().is_empty()).into())
}

fn playout_replays(position: &AnyPosition) -> Verdict {
    let seed = position.key();
    for cap in [seed as u32 % 8, 700] {
        let (mut replayed, mut length) = (Ok(*position), 0);
        let playout = position.playout_moves(cap, seeded(seed), |mv| {
            replayed = replayed.and_then(|at| at.play(mv));
            length += 1;
        });
        let outcome = replayed.map_err(|illegal| illegal.to_string())?.outcome();
        ensure_eq!((playout.outcome, playout.length), (outcome, length), "outcome and length");
        ensure!(length == cap || (length < cap && outcome.is_some()), "{length} moves of {cap}");
    }
    Ok(position.outcome().is_none().into())
}
