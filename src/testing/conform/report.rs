//! A disagreement, as it is reported.

use alloc::{
    boxed::Box,
    format,
    string::{String, ToString},
    vec::Vec,
};
use core::{error::Error, fmt, iter};

use super::{
    Options,
    dialect::Dialect,
    investigate::Finding,
    session::{Mismatch, Symptom},
};
use crate::{AnyMove, Game, GameName, Rule, record::Record, shown::or_none, text};

/// A disagreement, shrunk and explained. Both `Display` and `Debug` print the whole report.
#[derive(Clone)]
pub struct Failure(Box<Details>);

#[derive(Clone)]
struct Details {
    record: Record,
    rule: Option<Rule>,
    question: String,
    expected: String,
    got: String,
    other_reading: Option<(GameName, bool)>,
    notes: Vec<String>,
    seed: u64,
    /// The other distinct faults of the run.
    later: Vec<Failure>,
}

/// An engine's text, made safe and short enough for a terminal.
fn excerpt(text: &str) -> String {
    let plain = text
        .chars()
        .flat_map(|c| if c.is_control() { c.escape_debug().collect() } else { alloc::vec![c] });
    let shown: String = plain.take(600).collect();
    if shown.len() < text.len() { shown + " …" } else { shown }
}

impl Failure {
    pub(super) fn new(
        options: &Options,
        Finding { mismatch: Mismatch { record, symptom }, rule, mut notes, .. }: Finding,
        other_reading: Option<(GameName, bool)>,
    ) -> Self {
        let dialect = options.dialect();
        let position = record.position();
        let words = |list: &[Vec<AnyMove>]| {
            let mut words: Vec<String> = list.iter().map(|moves| dialect.word(moves)).collect();
            words.sort();
            if dialect == Dialect::Turns {
                words.dedup();
            }
            words.join(" ")
        };
        let legal = || words(&dialect.choices(position).into_values().collect::<Vec<_>>());
        let mut list_note = |title: &str, list: &[Vec<AnyMove>]| {
            notes.extend((!list.is_empty()).then(|| format!("{title}: {}", excerpt(&words(list)))));
        };
        let play = |moves| format!("play {}", dialect.word(moves));
        let (question, expected, got) = match &symptom {
            Symptom::Silent { asked, error, .. } => {
                (asked.clone(), "one reply to each command".into(), excerpt(error))
            }
            Symptom::Garbled { asked, expected, got } => {
                ((*asked).into(), (*expected).into(), excerpt(got))
            }
            Symptom::GameRefused => {
                (format!("new_game {}", record.game()), "accepted".into(), "refused".into())
            }
            Symptom::Outcome(got) => ("outcome".into(), or_none(position.outcome()), or_none(*got)),
            Symptom::Mover(got) => ("to_move".into(), or_none(position.mover()), or_none(*got)),
            Symptom::Legal { missing, extra, listed } => {
                list_note("Legal, but not listed", missing);
                list_note("Listed, but illegal", extra);
                ("legal_moves".into(), legal(), words(listed))
            }
            Symptom::Duplicate { listed, twice } => {
                list_note("Listed twice", core::slice::from_ref(twice));
                ("legal_moves".into(), legal(), words(listed))
            }
            Symptom::Accepted(moves) => {
                notes.extend(position.check(moves[0]).err().map(|illegal| format!("{illegal}.")));
                (play(moves), format!("{} refused", dialect.word(moves)), "accepted".into())
            }
            Symptom::Refused(moves) => {
                (play(moves), format!("{} accepted", dialect.word(moves)), "refused".into())
            }
        };
        let (seed, later) = (options.seed, Vec::new());
        Self(Box::new(Details {
            record,
            rule,
            question,
            expected,
            got,
            other_reading,
            notes,
            seed,
            later,
        }))
    }

    pub(super) fn followed_by(mut self, later: Vec<Self>) -> Self {
        self.0.later = later;
        self
    }

    /// This failure by itself and then, with [`keep_going`](Options::keep_going), one for each other
    /// distinct fault.
    pub fn each(&self) -> impl Iterator<Item = Self> {
        iter::once(self.clone().followed_by(Vec::new())).chain(self.0.later.iter().cloned())
    }

    /// The game up to the position at which the engine went wrong.
    pub fn record(&self) -> &Record {
        &self.0.record
    }

    /// A guess at the rule that the engine breaks. It is `None` for a fault of protocol, such as
    /// a crash, a move listed twice, or a refused move that changes the position.
    pub fn rule(&self) -> Option<Rule> {
        self.0.rule
    }

    /// What the engine was asked, as a protocol command.
    pub fn question(&self) -> &str {
        &self.0.question
    }

    /// The right answer.
    pub fn expected(&self) -> &str {
        &self.0.expected
    }

    /// The engine's answer.
    pub fn got(&self) -> &str {
        &self.0.got
    }

    /// For an Annuvin engine that breaks a rule, whether it plays the other reading instead.
    pub fn matches_other_reading(&self) -> Option<bool> {
        self.0.other_reading.map(|(_, matches)| matches)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { record, rule, question, expected, got, other_reading, notes, seed, later } =
            &*self.0;
        match rule {
            Some(_) => writeln!(out, "The engine disagrees with the rules.")?,
            None => writeln!(out, "The engine breaks the protocol.")?,
        }
        writeln!(out, "\n{}\n", record.position().diagram())?;
        let [expected, got] =
            [expected, got].map(|answer| if answer.is_empty() { "(nothing)" } else { answer });
        writeln!(
            out,
            "asked:    {question}\nexpected: {}\ngot:      {}",
            excerpt(expected),
            excerpt(got)
        )?;
        notes.iter().try_for_each(|note| writeln!(out, "{note}"))?;
        if let Some(rule) = rule {
            writeln!(out, "Most likely it breaks the rule `{rule}`: {}", rule.statement())?;
        }
        match other_reading {
            Some((other, true)) => writeln!(out, "The engine matches the other reading, {other}.")?,
            Some((other, false)) => {
                writeln!(out, "It does not match the other reading, {other}, either.")?
            }
            None => {}
        }
        write!(
            out,
            "\n# The game so far, found with seed {seed}\n{}",
            record.to_string().trim_end()
        )?;
        later.iter().try_for_each(|failure| write!(out, "\n\n{failure}"))
    }
}

text::debug_as_display!(Failure);

impl Error for Failure {}
