//! Writes the report of a fault.

use super::diagnosis::{Advice, Diagnosis};
use crate::testing::conform::{
    options::Options,
    run::fault::{Fault, NoReply, WrongReply},
    script::{Command, MoveText, Ruling},
};
use crate::{
    AnyPosition, Game, GameName, Rule,
    error::Objection,
    record::Record,
    shown::{escape, or_none},
};

/// The most characters of one answer that a report prints.
const LONGEST_ANSWER: usize = 600;

/// A report is printed whole if it fits in this many lines, together with whatever is printed around it.
const MOST_LINES: usize = 100;

/// A longer report is cut to this many lines, which leaves room for the command's own.
const ABRIDGED_LINES: usize = 86;

/// Who reads a report, and so what the options are called.
#[derive(Clone, Copy, PartialEq)]
pub enum Reader {
    Library,
    CommandLine,
}

/// All that is said of one fault.
#[derive(Clone)]
pub struct Report {
    pub record: Record,
    pub script: Vec<String>,
    pub rule: Option<Rule>,
    pub expected: String,
    pub got: String,
    pub other_reading: Option<(GameName, bool)>,
    /// Whether the record is not enough to repeat the fault, so that the script is printed too.
    needs_script: bool,
    breaks_protocol: bool,
    notes: Vec<String>,
    advice: Vec<Advice>,
    seed: u64,
}

impl Report {
    pub fn new(options: &Options, diagnosis: Diagnosis) -> Self {
        let Diagnosis { fault, rule, game_is_enough, notes, advice, other_reading, .. } = diagnosis;
        // A record holds single legs. It cannot show that a position was set up in mid-game, or that moves were taken
        // back.
        let is_plain_play = |it: &Command| !matches!(it, Command::Undo | Command::SetPosition(_));
        let needs_script = !game_is_enough
            || options.unit().turn_from(fault.record.position()).is_some()
            || !fault.script.iter().all(is_plain_play);
        let (expected, got) = answers(&fault, options);
        Self {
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
            record: fault.record,
        }
    }

    pub fn question(&self) -> &str {
        self.script.last().map_or("", String::as_str)
    }

    /// The findings, the script if it is needed, and the game.
    pub fn text(&self, reader: Reader) -> String {
        // The command adds an empty line, and one that says how to repeat the run.
        let other_lines = if reader == Reader::CommandLine { 2 } else { 0 };
        let mut findings = self.findings(reader);
        let game = Vec::from_iter(self.record.to_string().lines().map(String::from));
        let mut script = Vec::new();
        if self.needs_script {
            script.extend(self.script.iter().map(|line| format!("    {line}")));
        }
        // An empty line and a heading stand above the script, and above the game.
        let headings = if self.needs_script { 4 } else { 2 };
        if findings.len() + headings + script.len() + game.len() + other_lines <= MOST_LINES {
            return self.assemble(findings, script, game);
        }
        let whole = match reader {
            Reader::Library => "`Failure::script`",
            Reader::CommandLine => "--save or --json",
        };
        findings.push(format!("The middle is left out below; {whole} has all of it."));
        // The script and the game each get half of the room, and whatever the other does not need.
        let room = ABRIDGED_LINES - findings.len() - headings;
        let script_room = room - game.len().min(room / 2);
        let game_room = room - script.len().min(script_room);
        self.assemble(findings, abridged(script, script_room), abridged(game, game_room))
    }

    fn assemble(&self, mut lines: Vec<String>, script: Vec<String>, game: Vec<String>) -> String {
        if self.needs_script {
            lines.push("\nThe engine was sent:".into());
            lines.extend(script);
        }
        lines.push(format!("\n# The game so far, found with seed {}", self.seed));
        lines.extend(game);
        lines.join("\n")
    }

    /// The lines above the script and the game. There are about 40 on the largest board.
    fn findings(&self, reader: Reader) -> Vec<String> {
        let verdict =
            if self.breaks_protocol { "breaks the protocol" } else { "disagrees with the rules" };
        let top = format!("The engine {verdict}.\n\n{}\n\n", self.record.position().diagram());
        let mut lines = Vec::from_iter(top.lines().map(String::from));
        lines.push(format!("asked:    {}", self.question()));
        for (title, answer) in [("expected:", &self.expected), ("got:", &self.got)] {
            let answer = if answer.is_empty() { "(nothing)" } else { answer };
            lines.push(format!("{title:9} {}", escape(answer, LONGEST_ANSWER)));
        }
        lines.extend_from_slice(&self.notes);
        lines.extend(self.advice.iter().map(|&advice| advise(advice, reader)));
        if let Some(rule) = self.rule {
            lines.push(format!("Most likely it breaks the rule `{rule}`: {}", rule.statement()));
        }
        match self.other_reading {
            Some((other, true)) => {
                lines.push(format!("The engine matches the other reading, {other}."))
            }
            Some((other, false)) => {
                lines.push(format!("It does not match the other reading, {other}, either."));
            }
            None => {}
        }
        lines
    }
}

fn sorted_text(move_texts: &[MoveText]) -> String {
    let mut texts: Vec<String> = move_texts.iter().map(MoveText::to_string).collect();
    texts.sort();
    texts.join(" ")
}

/// The right answer and the engine's.
fn answers(fault: &Fault, options: &Options) -> (String, String) {
    let position = fault.record.position();
    let subject = match fault.command() {
        Command::Play(move_text) => format!("{move_text} "),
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
            let legal = options.unit().legal_texts(position);
            (sorted_text(&legal), sorted_text(&list.listed))
        }
    }
}

/// The details that the two answers do not show at a glance.
fn particulars(fault: &Fault, options: &Options) -> Vec<String> {
    let mut lines = Vec::new();
    match (fault.command(), &fault.reply) {
        (_, WrongReply::List(list)) => {
            let legal = options.unit().legal_texts(fault.record.position()).len();
            lines.push(format!(
                "The rules give {legal}, and the engine lists {}.",
                list.listed.len()
            ));
            for (title, move_texts) in [
                ("Legal, but not listed", &list.missing),
                ("Listed, but illegal", &list.illegal),
                ("Listed twice", &list.twice),
            ] {
                if !move_texts.is_empty() {
                    lines.push(format!(
                        "{title}: {}",
                        escape(&sorted_text(move_texts), LONGEST_ANSWER)
                    ));
                }
            }
        }
        (Command::Play(move_text), WrongReply::Accepted) => {
            match move_text.ruling(fault.record.position()) {
                Ruling::Illegal(Objection { rule, reason }) => {
                    lines.push(format!("{move_text} breaks the rule `{rule}`: {reason}."));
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

/// The first and last lines, and one that says how many lie between.
fn abridged(mut lines: Vec<String>, most: usize) -> Vec<String> {
    if lines.len() > most {
        let left_out = lines.len() - most + 1;
        let first = most / 3;
        lines.splice(first..first + left_out, [format!("# … {left_out} lines …")]);
    }
    lines
}

fn advise(advice: Advice, reader: Reader) -> String {
    let (finding, in_options, in_flags) = match advice {
        Advice::NoRefusals => (
            "If the engine trusts every move,",
            "turn `Options::refusals` off",
            "use --no-refusals",
        ),
        Advice::NoList => {
            ("If the engine cannot list its moves,", "turn `Options::list` off", "use --no-list")
        }
        Advice::NoListOrRefusals => (
            "If the engine can neither list nor refuse moves,",
            "turn `Options::list` and `refusals` off",
            "use --no-list --no-refusals",
        ),
        Advice::WholeTurns => (
            "The engine treats a whole turn as one move:",
            "turn `Options::turns` on",
            "use --turns",
        ),
        Advice::SingleLegs => (
            "The engine plays one leg at a time:",
            "turn `Options::turns` off",
            "leave out --turns",
        ),
        Advice::Size(size) => (
            &*format!("It plays size {size}. If the engine lacks some sizes,"),
            "use `Options::dualhex_at`",
            "name the others with --size",
        ),
    };
    let action = if reader == Reader::Library { in_options } else { in_flags };
    format!("{finding} {action}.")
}
