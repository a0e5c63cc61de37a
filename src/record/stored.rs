//! Records as serde data, and so as JSON.

use alloc::{format, string::String};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Problem, Record, or_none};
use crate::{Game, GameName};

const VERSION: u32 = 1;

/// Unknown fields are refused, so that a misspelt `outcome` cannot go unchecked.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Record", deny_unknown_fields)]
struct Stored<Named, Moves, Stated> {
    version: u32,
    game: Named,
    moves: Moves,
    #[serde(alias = "result")]
    outcome: Option<Stated>,
}

fn check_version(version: u32) -> Result<(), Problem> {
    let reason = || format!("format version {version} is unknown; this release reads {VERSION}");
    if version == VERSION { Ok(()) } else { Err(Problem::Unreadable(reason())) }
}

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (moves, outcome) = (self.moves_text(), or_none(self.position.outcome()));
        Stored { version: VERSION, game: self.game(), moves: &*moves, outcome: Some(&*outcome) }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Record {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = Stored::<GameName, String, String>::deserialize(deserializer)?;
        let referee = || -> Result<Self, super::RecordError> {
            check_version(stored.version)?;
            let record = Self::from_moves(stored.game, &stored.moves)?;
            stored.outcome.iter().try_for_each(|stated| record.check_result(stated))?;
            Ok(record)
        };
        referee().map_err(de::Error::custom)
    }
}

/// Reads a JSON file. Its values are kept raw at first, so that a fault can be given its line.
#[cfg(feature = "json")]
pub(super) fn read_json(
    text: &str,
    fallback: Option<GameName>,
) -> Result<Record, super::RecordError> {
    use alloc::vec::Vec;

    use serde_json::value::RawValue;

    /// Just enough to refuse a later format by its version, whatever fields it has.
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }

    let invalid = |error| Problem::Unreadable(format!("not a JSON record: {error}"));
    let line_of = |raw: &RawValue| {
        let offset = raw.get().as_ptr().addr() - text.as_ptr().addr();
        1 + text[..offset].matches('\n').count()
    };
    let string = |raw: &RawValue| {
        let fault = |_| Problem::Unreadable("expected a string".into()).at(line_of(raw), raw.get());
        serde_json::from_str::<String>(raw.get()).map_err(fault)
    };

    check_version(serde_json::from_str::<Versioned>(text).map_err(invalid)?.version)?;
    let stored: Stored<Option<GameName>, &RawValue, &RawValue> =
        serde_json::from_str(text).map_err(invalid)?;
    let mut record = Record::new(stored.game.or(fallback).ok_or(Problem::NoGame)?);
    let list = serde_json::from_str::<Vec<&RawValue>>(stored.moves.get());
    for raw in list.unwrap_or_else(|_| [stored.moves].into()) {
        let played = super::typed::words(&string(raw)?).try_for_each(|word| record.play_word(word));
        played.map_err(|mut error| {
            error.line = Some(line_of(raw));
            error
        })?;
    }
    if let Some(raw) = stored.outcome {
        let stated = string(raw)?;
        record.check_result(&stated).map_err(|problem| problem.at(line_of(raw), &stated))?;
    }
    Ok(record)
}
