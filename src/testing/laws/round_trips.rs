//! Laws about what is written down and read again.

use std::{
    fmt,
    hash::{BuildHasher, RandomState},
    str::FromStr,
};

use serde::{Serialize, de::DeserializeOwned};

use super::{Check, Law, Verdict};
use crate::{
    AnyPosition, Game, Outcome, annuvin,
    random::Dice,
    record::{Ending, Record, Tag},
    seeded,
};

laws! {
    POSITIONS_ROUND_TRIP {
        name: "positions-round-trip",
        claim: "Every position passes validation, and comes back equal from text and serde.",
        why: "The notation holds all that affects play, and play keeps every condition that \
            validation checks.",
        catches: "a field that is not written, or a check that refuses a reachable position.",
        check: Check::Position(positions_round_trip),
    }
    RECORDS_ROUND_TRIP {
        name: "records-round-trip",
        claim: "Moves and records come back equal from text, JSON and serde, with any position, tags \
            and ending, alone or several to a file.",
        why: "Text that could be read as anything else is written in quotes.",
        catches: "a tag that swallows a move, or a header that goes to the wrong game of a file.",
        check: Check::Game(records_round_trip),
    }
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
    let copy = round_trip(position)?;
    let hasher = RandomState::new();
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
    let games = [record.clone(), dressed(record)?];
    let mut text = String::new();
    let mut json = String::new();
    for game in &games {
        round_trip(game)?;
        ensure_eq!(format!("{game:?}").parse(), Ok(game.clone()), "the record as a test prints it");
        text += &game.to_string();
        json += &(serde_json::to_string(game).map_err(|error| error.to_string())? + "\n");
    }
    for file in [text, json] {
        let read = Record::read_all(file.as_bytes(), None).and_then(Iterator::collect);
        ensure_eq!(read, Ok(Vec::from(games.clone())), "the games read from {file}");
    }
    for mv in record.moves().iter().rev().take(8) {
        round_trip(mv)?;
    }
    Ok((!record.moves().is_empty()).into())
}

/// A few moves from the middle of `record`, with tags that look like anything but text, and an ending.
fn dressed(record: &Record) -> Result<Record, String> {
    #[rustfmt::skip]
    const PIECES: &[&str] = &[
        "Ann", " ", " # ", "#", ",", "\"", "\\", "\n", "\r", "\t", "WX@a1", "g5 - f4", "result: ", "1-0",
        "black:", "game: annuvin", "\u{1b}", "\u{a0}", "\u{200d}", "\u{2028}", "é", "対", "]", "<svg>",
    ];
    let mut random = seeded(record.position().key());
    let mut below = |bound| Dice(random()).below(bound);
    let skipped = below(record.moves().len() + 1);
    let mut dressed = Record::from_position(*record.prefix(skipped).position());
    for &mv in record.moves()[skipped..].iter().take(6) {
        dressed.push(mv).map_err(|illegal| illegal.to_string())?;
    }
    for &tag in Tag::ALL {
        let text: String = (0..below(4)).map(|_| PIECES[below(PIECES.len())]).collect();
        dressed.set_tag(tag, &text);
    }
    if let Some(mover) = dressed.position().mover() {
        let ending = Ending::ALL[below(Ending::ALL.len())];
        let result = if ending == Ending::Agreement { Outcome::Draw } else { Outcome::Win(!mover) };
        dressed.end(ending, result).map_err(|error| error.to_string())?;
    }
    Ok(dressed)
}
