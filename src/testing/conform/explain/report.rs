//! A disagreement, as it is reported.

use alloc::{
    boxed::Box,
    format,
    string::{String, ToString},
    vec::Vec,
};
use core::{error::Error, fmt, iter};

use super::diagnose::Diagnosis;
use crate::testing::conform::{
    options::Options,
    referee::legal_words,
    run::fault::{Fault, NoReply, WrongReply},
    script::{Command, Ruling, Word},
};
use crate::{
    AnyPosition, Game, GameName, Rule,
    error::Objection,
    record::Record,
    shown::{escape, or_none},
    text,
};

/// The most characters of one answer that a report prints.
const LONGEST_ANSWER: usize = 600;

/// A disagreement, shrunk and explained. Both `Display` and `Debug` print the whole report.
#[derive(Clone)]
pub struct Failure(Box<Details>);

#[derive(Clone)]
struct Details {
    record: Record,
    script: Vec<String>,
    needs_script: bool,
    breaks_protocol: bool,
    rule: Option<Rule>,
    expected: String,
    got: String,
    other_reading: Option<(GameName, bool)>,
    notes: Vec<String>,
    seed: u64,
    /// The other distinct faults of the run.
    later: Vec<Failure>,
}

fn sorted_text(words: &[Word]) -> String {
    let mut texts: Vec<String> = words.iter().map(Word::to_string).collect();
    texts.sort();
    texts.join(" ")
}

/// The right answer and the engine's.
fn answers(fault: &Fault, options: &Options) -> (String, String) {
    let position = fault.record.position();
    let subject = match fault.command() {
        Command::Play(word) => format!("{word} "),
        _ => String::new(),
    };
    match &fault.reply {
        WrongReply::Missing(NoReply { error, .. }) => {
            ("one reply to each command".into(), escape(error, LONGEST_ANSWER))
        }
        WrongReply::Garbled { expected, got } => {
            (expected.to_string(), escape(got, LONGEST_ANSWER))
        }
        WrongReply::Accepted => (format!("{subject}refused"), "accepted".into()),
        WrongReply::Refused => (format!("{subject}accepted"), "refused".into()),
        WrongReply::Outcome(got) => (or_none(position.outcome()), or_none(*got)),
        WrongReply::Mover(got) => (or_none(position.mover()), or_none(*got)),
        WrongReply::List(list) => {
            let legal = legal_words(position, options.in_whole_turns());
            (sorted_text(&legal), sorted_text(&list.listed))
        }
    }
}

/// What the two answers do not show at a glance.
fn particulars(fault: &Fault, options: &Options) -> Vec<String> {
    let mut lines = Vec::new();
    match (fault.command(), &fault.reply) {
        (_, WrongReply::List(list)) => {
            let legal = legal_words(fault.record.position(), options.in_whole_turns()).len();
            lines.push(format!(
                "The rules give {legal}, and the engine lists {}.",
                list.listed.len()
            ));
            for (title, words) in [
                ("Legal, but not listed", &list.missing),
                ("Listed, but illegal", &list.illegal),
                ("Listed twice", &list.twice),
            ] {
                if !words.is_empty() {
                    lines.push(format!("{title}: {}", escape(&sorted_text(words), LONGEST_ANSWER)));
                }
            }
        }
        (Command::Play(word), WrongReply::Accepted) => {
            match word.verdict(fault.record.position()) {
                Ruling::Illegal(Objection { rule, reason }) => {
                    lines.push(format!("{word} breaks the rule `{rule}`: {reason}."));
                }
                _ => lines.push(format!("{word} is no move in the engine's notation.")),
            }
        }
        (Command::SetPosition(line), WrongReply::Accepted) => {
            let invalid = line.parse::<AnyPosition>().err();
            lines.extend(invalid.map(|reason| format!("It is no valid position: {reason}.")));
        }
        (_, WrongReply::Missing(NoReply { backtrace: Some(backtrace), .. })) => {
            lines.push("stack backtrace:".into());
            lines.extend(backtrace.lines().map(|line| escape(line, LONGEST_ANSWER)));
        }
        _ => {}
    }
    lines
}

impl Failure {
    pub(crate) fn new(options: &Options, diagnosis: Diagnosis) -> Self {
        let Diagnosis { fault, rule, game_is_enough, notes, other_reading, .. } = diagnosis;
        // A record is in legs, and an engine cannot be sent its `position:` or its moves taken back.
        let is_plain_play = |it: &Command| !matches!(it, Command::Undo | Command::SetPosition(_));
        let needs_script =
            !game_is_enough || options.in_whole_turns() || !fault.script.iter().all(is_plain_play);
        let (expected, got) = answers(&fault, options);
        Self(Box::new(Details {
            script: fault.script.iter().map(Command::to_string).collect(),
            needs_script,
            breaks_protocol: !fault.is_about_rules(),
            rule,
            expected,
            got,
            other_reading,
            notes: [particulars(&fault, options), notes].concat(),
            seed: options.seed,
            later: Vec::new(),
            record: fault.record,
        }))
    }

    pub(crate) fn followed_by(mut self, later: Vec<Self>) -> Self {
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

    /// The lines of the protocol that show the fault, from `new_game` on. A fresh engine that is sent
    /// just these gives the wrong reply to the last.
    pub fn script(&self) -> &[String] {
        &self.0.script
    }

    /// A guess at the rule that the engine breaks. It is `None` for a fault of protocol, such as a crash
    /// or a move listed twice, and wherever the evidence points to no one rule.
    pub fn rule(&self) -> Option<Rule> {
        self.0.rule
    }

    /// What the engine was asked, as a protocol command.
    pub fn question(&self) -> &str {
        self.0.script.last().map_or("", String::as_str)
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
        let details = &*self.0;
        if details.breaks_protocol {
            writeln!(out, "The engine breaks the protocol.")?;
        } else {
            writeln!(out, "The engine disagrees with the rules.")?;
        }
        writeln!(out, "\n{}\n", details.record.position().diagram())?;
        writeln!(out, "asked:    {}", self.question())?;
        for (title, answer) in [("expected:", &details.expected), ("got:", &details.got)] {
            let answer = if answer.is_empty() { "(nothing)" } else { answer };
            writeln!(out, "{title:9} {}", escape(answer, LONGEST_ANSWER))?;
        }
        for note in &details.notes {
            writeln!(out, "{note}")?;
        }
        if let Some(rule) = details.rule {
            writeln!(out, "Most likely it breaks the rule `{rule}`: {}", rule.statement())?;
        }
        match details.other_reading {
            Some((other, true)) => writeln!(out, "The engine matches the other reading, {other}.")?,
            Some((other, false)) => {
                writeln!(out, "It does not match the other reading, {other}, either.")?
            }
            None => {}
        }
        if details.needs_script {
            writeln!(out, "\nThe engine was sent:")?;
            for line in &details.script {
                writeln!(out, "    {line}")?;
            }
        }
        writeln!(out, "\n# The game so far, found with seed {}", details.seed)?;
        out.write_str(details.record.to_string().trim_end())?;
        for failure in &details.later {
            write!(out, "\n\n{failure}")?;
        }
        Ok(())
    }
}

text::debug_as_display!(Failure);

impl Error for Failure {}
