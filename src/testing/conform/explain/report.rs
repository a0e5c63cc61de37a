//! A disagreement, as it is reported.

use std::{error::Error, fmt, iter};

use super::{advice::Advice, diagnose::Diagnosis};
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

/// The most lines of one report. That leaves a command room for its own within a hundred.
const MOST_LINES: usize = 86;

/// A disagreement, shrunk and explained. Both `Display` and `Debug` print its [report](Self::report).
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
    advice: Vec<Advice>,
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
                _ => lines.push("That is no move in the engine's notation.".into()),
            }
        }
        (Command::SetPosition(line), WrongReply::Accepted) => {
            let invalid = line.parse::<AnyPosition>().err();
            lines.extend(invalid.map(|reason| format!("It is no valid position: {reason}.")));
        }
        _ => {}
    }
    lines
}

impl Failure {
    pub(crate) fn new(options: &Options, diagnosis: Diagnosis) -> Self {
        let Diagnosis { fault, rule, game_is_enough, notes, advice, other_reading, .. } = diagnosis;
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
            advice,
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

    /// This failure by itself, in at most 86 lines, for a program that has its own names for the options.
    /// `advise` words each piece of advice. If the middle of a long script or game is left out, the report says
    /// that `whole` has all of it.
    pub fn report(&self, whole: &str, advise: fn(Advice) -> String) -> String {
        let details = &*self.0;
        let mut lines = self.findings(advise);
        let record = details.record.to_string();
        let game = Vec::from_iter(record.lines().map(String::from));
        let mut script = Vec::new();
        if details.needs_script {
            script.extend(details.script.iter().map(|line| format!("    {line}")));
        }
        // Five more lines may head the two parts, and say where the whole is. Each has at least half of the rest.
        let room = MOST_LINES - lines.len() - 5;
        let script_room = room - game.len().min(room / 2);
        let game_room = room - script.len().min(script_room);
        if script.len() > script_room || game.len() > game_room {
            lines.push(format!("The middle is left out below; {whole} has all of it."));
        }
        if details.needs_script {
            lines.push("\nThe engine was sent:".into());
            lines.extend(abridged(script, script_room));
        }
        lines.push(format!("\n# The game so far, found with seed {}", details.seed));
        lines.extend(abridged(game, game_room));
        lines.join("\n")
    }

    /// The lines above the script and the game. There are about 40 on the largest board.
    fn findings(&self, advise: fn(Advice) -> String) -> Vec<String> {
        let details = &*self.0;
        let verdict = if details.breaks_protocol {
            "breaks the protocol"
        } else {
            "disagrees with the rules"
        };
        let top = format!("The engine {verdict}.\n\n{}\n\n", details.record.position().diagram());
        let mut lines = Vec::from_iter(top.lines().map(String::from));
        lines.push(format!("asked:    {}", self.question()));
        for (title, answer) in [("expected:", &details.expected), ("got:", &details.got)] {
            let answer = if answer.is_empty() { "(nothing)" } else { answer };
            lines.push(format!("{title:9} {}", escape(answer, LONGEST_ANSWER)));
        }
        lines.extend_from_slice(&details.notes);
        lines.extend(details.advice.iter().copied().map(advise));
        if let Some(rule) = details.rule {
            lines.push(format!("Most likely it breaks the rule `{rule}`: {}", rule.statement()));
        }
        lines.extend(details.other_reading.map(|(other, matches)| match matches {
            true => format!("The engine matches the other reading, {other}."),
            false => format!("It does not match the other reading, {other}, either."),
        }));
        lines
    }
}

/// The first and last lines, and one that says how many lie between.
fn abridged(mut lines: Vec<String>, most: usize) -> Vec<String> {
    if lines.len() > most {
        let left_out = lines.len() - most + 1;
        let first = most / 3;
        lines.splice(first..first + left_out, [format!("# … {left_out} lines …")]);
    }
    lines
}

fn in_options(advice: Advice) -> String {
    match advice {
        Advice::NoRefusals => "If the engine trusts every move, turn `Options::refusals` off.".into(),
        Advice::NoList => "If the engine cannot list its moves, turn `Options::list` off.".into(),
        Advice::NoListOrRefusals => {
            "If the engine can neither list nor refuse moves, turn `Options::list` and `refusals` off.".into()
        }
        Advice::WholeTurns => "The engine treats a whole turn as one move: turn `Options::turns` on.".into(),
        Advice::SingleLegs => "The engine plays one leg at a time: turn `Options::turns` off.".into(),
        Advice::Size(size) => {
            format!("It plays size {size}. If the engine lacks some sizes, use `Options::dualhex_at`.")
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reports = self.each().map(|failure| failure.report("`Failure::script`", in_options));
        text::join(out, reports, "\n\n")
    }
}

text::debug_as_display!(Failure);

impl Error for Failure {}
