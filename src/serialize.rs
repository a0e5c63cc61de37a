//! serde support. Every value but a `Win` is a string in its notation, so reading goes through the same
//! validation as parsing, and no number is too large for JavaScript.

use core::{fmt, marker::PhantomData, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{AnyMove, AnyPosition, Cell, GameName, Outcome, Player, Rule, annuvin, dualhex};

struct Notation<T>(PhantomData<T>);

impl<T: FromStr<Err: fmt::Display>> de::Visitor<'_> for Notation<T> {
    type Value = T;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a string in hexrules notation")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        text.parse().map_err(E::custom)
    }
}

macro_rules! as_notation {
    ($($name:ty),+) => {$(
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.deserialize_str(Notation(PhantomData))
            }
        }
    )+};
}

as_notation!(Cell, Player, Outcome, Rule, GameName, AnyMove, AnyPosition, dualhex::Axis);
as_notation!(dualhex::Stone, dualhex::Move, dualhex::Cells, dualhex::Board, dualhex::Position);
#[cfg(feature = "alloc")]
as_notation!(crate::record::Tag, crate::record::Ending, annuvin::WholeTurn);
as_notation!(dualhex::Size, annuvin::Reading, annuvin::Move, annuvin::Cells, annuvin::Position);

/// The fields of a [`dualhex::Win`], before they are checked.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Win", deny_unknown_fields)]
struct DualHexWin {
    player: Player,
    by_colour: bool,
    by_shape: bool,
}

impl Serialize for dualhex::Win {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { player, by_colour, by_shape } = *self;
        DualHexWin { player, by_colour, by_shape }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for dualhex::Win {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let DualHexWin { player, by_colour, by_shape } = DualHexWin::deserialize(deserializer)?;
        if !by_colour && !by_shape {
            return Err(de::Error::custom("a win is by colour, by shape or by both"));
        }
        Ok(Self { player, by_colour, by_shape })
    }
}

/// The fields of an [`annuvin::Win`], of which any values are valid.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Win", deny_unknown_fields)]
struct AnnuvinWin {
    player: Player,
    flawless: bool,
}

impl Serialize for annuvin::Win {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { player, flawless } = *self;
        AnnuvinWin { player, flawless }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for annuvin::Win {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let AnnuvinWin { player, flawless } = AnnuvinWin::deserialize(deserializer)?;
        Ok(Self { player, flawless })
    }
}
