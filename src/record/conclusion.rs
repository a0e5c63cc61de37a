//! What a file says of how its game came out, and whether that is true.

use alloc::format;
use core::fmt;

use super::{Ending, Problem, Record};
use crate::{AnyPosition, Outcome, annuvin, dualhex, shown::or_none, text::Shown};

/// What a file says of a game's result, or of its ending.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Stated<T> {
    /// It says nothing.
    #[default]
    Unsaid,
    /// It says that there is none, as `result: none` does.
    Absent,
    Given(T),
}

impl<T> Stated<T> {
    pub fn given(self) -> Option<T> {
        if let Self::Given(value) = self { Some(value) } else { None }
    }
}

impl Record {
    /// Takes a stated ending and result. With no ending, any result must be the rules' own.
    pub(super) fn conclude(
        &mut self,
        ending: Option<Ending>,
        stated: Stated<Outcome>,
    ) -> Result<(), Problem> {
        let actual = self.result();
        let result = if stated == Stated::Unsaid { actual } else { stated.given() };
        let reason = match (ending, result) {
            (None, _) if result == actual => return Ok(()),
            (None, _) => {
                let advice = match (actual, result) {
                    (Some(_), _) => "",
                    (None, Some(Outcome::Draw)) => {
                        "; if play was stopped early, add `ending:` with agreement, time or limit"
                    }
                    (None, _) => {
                        "; if play was stopped early, add `ending:` with resignation, time, agreement or limit"
                    }
                };
                let says = or_none(result);
                format!("the record says {says}, but its moves give {}{advice}", or_none(actual))
            }
            (Some(ending), _) if actual.is_some() => {
                format!("the ending is {ending}, but the result is {} already", or_none(actual))
            }
            (Some(_), None) => {
                return Err(
                    "an ending needs a result; add `result:` with white, black or draw".into()
                );
            }
            (Some(Ending::Resignation), Some(Outcome::Draw)) => "a resignation is no draw".into(),
            (Some(ending), Some(result)) => {
                self.stopped = Some((ending, result));
                return Ok(());
            }
        };
        Err(Problem::WrongResult(reason))
    }
}

/// Who has won by the rules and how, or else what comes next.
pub(super) fn standing(position: &AnyPosition) -> impl fmt::Display {
    Shown(move |out| match position {
        AnyPosition::DualHex(position) => dualhex::notation::write_standing(position, out),
        AnyPosition::Annuvin(position) => annuvin::notation::write_standing(position, out),
    })
}
