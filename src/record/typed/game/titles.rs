//! What may stand in a title.

use alloc::{format, string::String};

use super::GameReader;
use crate::{
    AnyPosition, Game, GameName,
    record::{
        RecordError,
        error::Problem,
        typed::tokens::{Class, Key, Line, Resembles, TagDoubt, Value},
    },
};

impl GameReader<'_> {
    /// Fails if a title holds moves, and warns if it holds anything else that could count.
    pub(super) fn check_title(
        &mut self,
        line: &Line,
        start: &AnyPosition,
    ) -> Result<(), RecordError> {
        let is_numbered = matches!(line.values().next(), Some(Value::Number { .. }));
        let mut follows_dualhex = false;
        for token in &line.tokens {
            let what = match &token.value {
                // `A1 - B2` may be a pairing, unless it is numbered or could open the game.
                Value::Moves(word)
                    if word.is_loose && !is_numbered && !start.is_legal(word.first) =>
                {
                    "no move is played"
                }
                Value::Moves(_) | Value::Tag { doubt: Some(TagDoubt::BeginsWithMove), .. }
                    if line.class == Class::Moves =>
                {
                    return self.refuse(
                        token,
                        "moves stand above `game:`; put them below it, or begin a title with #",
                    );
                }
                Value::Moves(word) if word.is_real() => "no move is played",
                Value::Unknown(Resembles::Move) => "no move is played",
                Value::Unknown(Resembles::Json) | Value::Json => "its JSON is not read",
                Value::Size(Ok(size)) if start.game() != GameName::DualHex(*size) => {
                    &sized_as(start)
                }
                Value::Number { number, .. }
                    if follows_dualhex && side_of(start) != Some(*number) =>
                {
                    &sized_as(start)
                }
                Value::End { .. } => "no result is checked",
                Value::Unfit { key: Key::Result | Key::Ending, .. } if self.end.is_none() => {
                    "no result is checked"
                }
                Value::Game { game, .. } if *game != start.game() => "it names no game",
                Value::Position(_) => "it sets no position up",
                Value::Tag { .. } | Value::OtherTag => "its tag is not kept",
                _ => "",
            };
            if !what.is_empty() {
                let reason = format!(
                    "this is taken as a title, so {what}; put what counts below `game:`, or begin the title with #"
                );
                self.warnings.push(
                    Problem::unreadable(&reason).at(line.number, &self.text[line.span.clone()]),
                );
                if line.class != Class::Moves {
                    break;
                }
            }
            follows_dualhex = crate::text::spells(&self.text[token.span.clone()], "dualhex");
        }
        Ok(())
    }
}

fn side_of(start: &AnyPosition) -> Option<u32> {
    if let GameName::DualHex(size) = start.game() { Some(size.get().into()) } else { None }
}

fn sized_as(start: &AnyPosition) -> String {
    side_of(start).map_or("it gives no size".into(), |side| format!("the size is {side}"))
}
