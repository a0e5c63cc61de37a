//! Records as serde data, and so as JSON.
//!
//! Version 2 adds four fields after those of version 1. Formats such as postcard store no field
//! names, so the reader goes by `version` to know how many follow.

use alloc::{collections::BTreeMap, format, string::String};
use core::{fmt, marker::PhantomData};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser::SerializeStruct};

use super::{
    Problem, Record, RecordError, Stated, Tag,
    naming::{GivenPosition, Settings, every_game, games_named},
    text::read_result,
};
use crate::{Game, shown::or_none};

const FIELDS: [&str; 8] =
    ["version", "game", "moves", "outcome", "position", "tags", "ending", "result"];

/// Unknown fields are refused, so that a misspelt `outcome` cannot go unchecked.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Stored<Moves> {
    version: u32,
    #[serde(default, deserialize_with = "bare")]
    game: Option<String>,
    pub moves: Moves,
    outcome: Option<String>,
    position: Option<String>,
    #[serde(default, deserialize_with = "bare")]
    tags: Option<Tags>,
    #[serde(default, deserialize_with = "bare")]
    ending: Option<String>,
    #[serde(default, deserialize_with = "bare")]
    result: Option<String>,
}

/// A map that refuses a key twice, where `BTreeMap` would keep only the last text.
struct Tags(BTreeMap<Tag, String>);

impl<'de> Deserialize<'de> for Tags {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(BTreeMap::new()))
    }
}

impl<'de> de::Visitor<'de> for Tags {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a map of tags")
    }

    fn visit_map<A: de::MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((tag, text)) = map.next_entry()? {
            if self.0.insert(tag, text).is_some() {
                return Err(de::Error::custom(format!("the tag `{tag}` is given twice")));
            }
        }
        Ok(self)
    }
}

/// Reads a field that is written bare, and may be left out or null. A plain `Option` would make RON ask
/// for `Some(…)`.
fn bare<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Result<Option<T>, D::Error> {
    struct Bare<T>(PhantomData<T>);

    impl<'de, T: Deserialize<'de>> de::Visitor<'de> for Bare<T> {
        type Value = Option<T>;

        fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
            out.write_str("a string, or a map of tags")
        }

        fn visit_str<E: de::Error>(self, text: &str) -> Result<Option<T>, E> {
            T::deserialize(de::value::StrDeserializer::new(text)).map(Some)
        }

        fn visit_map<A: de::MapAccess<'de>>(self, map: A) -> Result<Option<T>, A::Error> {
            T::deserialize(de::value::MapAccessDeserializer::new(map)).map(Some)
        }

        fn visit_some<D: Deserializer<'de>>(self, inner: D) -> Result<Option<T>, D::Error> {
            T::deserialize(inner).map(Some)
        }

        fn visit_none<E: de::Error>(self) -> Result<Option<T>, E> {
            Ok(None)
        }

        fn visit_unit<E: de::Error>(self) -> Result<Option<T>, E> {
            Ok(None)
        }
    }

    deserializer.deserialize_any(Bare(PhantomData))
}

pub(super) fn check_version(version: u32) -> Result<(), Problem> {
    let reason = || format!("format version {version} is unknown; this release reads 1 and 2");
    if matches!(version, 1 | 2) { Ok(()) } else { Err(Problem::Unreadable(reason())) }
}

impl<Moves> Stored<Moves> {
    /// The record before its first move.
    pub fn begin(&self, settings: &Settings) -> Result<Record, Problem> {
        check_version(self.version)?;
        let uses_version_2 =
            self.position.is_some() || self.tags.is_some() || self.ending.is_some();
        if self.version == 1 && uses_version_2 {
            return Err("`position`, `tags` and `ending` need version 2".into());
        }
        let position = self.position.as_deref().map(GivenPosition::new).transpose()?;
        let mut fitting = every_game();
        if let Some(name) = &self.game {
            fitting = games_named(name)?;
        }
        if let Some(position) = &position {
            fitting.retain(|game| position.games.contains(game));
        }
        if fitting.is_empty() {
            return Err("`position` and `game` name different games".into());
        }
        let game = settings.choose(&fitting, self.game.is_some() || position.is_some())?;
        let mut record = match position {
            Some(position) => Record::from_position(position.in_game(game)?),
            None => Record::new(game),
        };
        for (&tag, text) in self.tags.iter().flat_map(|tags| &tags.0) {
            record.set_tag(tag, text);
        }
        Ok(record)
    }

    /// Checks and takes what is stated about the end, once the moves are played.
    pub fn finish(&self, record: &mut Record) -> Result<(), Problem> {
        let stated =
            |field: &Option<String>| field.as_deref().map_or(Ok(Stated::Unsaid), read_result);
        record.conclude(None, stated(&self.outcome)?)?;
        let ending = self.ending.as_deref().filter(|&ending| ending != "none");
        let result = stated(&self.result)?;
        record.conclude(ending.map(str::parse).transpose()?, result)
    }
}

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (version, count) = if self.is_plain() { (1_u32, 4) } else { (2, FIELDS.len()) };
        let mut fields = serializer.serialize_struct("Record", count)?;
        fields.serialize_field("version", &version)?;
        fields.serialize_field("game", &self.game())?;
        fields.serialize_field("moves", &self.moves_text())?;
        fields.serialize_field("outcome", &Some(or_none(self.position.outcome())))?;
        if version == 2 {
            fields.serialize_field("position", &self.set_up)?;
            fields.serialize_field("tags", &self.tags)?;
            fields.serialize_field("ending", &or_none(self.ending()))?;
            fields.serialize_field("result", &or_none(self.result()))?;
        }
        fields.end()
    }
}

/// Reads the fields by name or by place, whichever the format has.
struct Fields;

impl<'de> de::Visitor<'de> for Fields {
    type Value = Stored<String>;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a record")
    }

    fn visit_map<A: de::MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
        Stored::deserialize(de::value::MapAccessDeserializer::new(map))
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut fields: A) -> Result<Self::Value, A::Error> {
        macro_rules! next {
            () => {
                fields
                    .next_element()?
                    .ok_or_else(|| de::Error::custom("the record is cut short"))?
            };
        }
        let version: u32 = next!();
        check_version(version).map_err(|problem| de::Error::custom(RecordError::from(problem)))?;
        let mut stored = Stored {
            version,
            game: Some(next!()),
            moves: next!(),
            outcome: next!(),
            position: None,
            tags: None,
            ending: None,
            result: None,
        };
        if version > 1 {
            stored.position = next!();
            stored.tags = Some(next!());
            stored.ending = Some(next!());
            stored.result = Some(next!());
        }
        Ok(stored)
    }
}

impl<'de> Deserialize<'de> for Record {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = deserializer.deserialize_struct("Record", &FIELDS, Fields)?;
        let referee = || -> Result<Self, RecordError> {
            let mut record = stored.begin(&Settings::default())?;
            record.push_text(&stored.moves)?;
            stored.finish(&mut record)?;
            Ok(record)
        };
        referee().map_err(de::Error::custom)
    }
}
