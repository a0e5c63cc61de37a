//! `hexrules conform`: tests an engine in any language.

use std::{
    collections::{BTreeMap, BTreeSet},
    env,
    ffi::OsString,
    io::{self, Write},
    path::PathBuf,
    time::Duration,
};

use hexrules::{
    GameName, Rule,
    dualhex::Size,
    escape,
    testing::conform::{self, Advice, Failure, Options, Summary},
};
use serde::Serialize;

use crate::{
    child::ChildEngine,
    files,
    options::Choice,
    output::{Stop, name_of, note, verdict, write_json},
    signals,
};

#[derive(clap::Args)]
pub struct Args {
    /// dualhex, annuvin or annuvin-ludii
    game: Choice,
    /// The sides of the DualHex boards, such as 7,9,11 [default: 1 to 26]
    #[arg(long, value_name = "N", value_delimiter = ',')]
    size: Vec<Size>,
    /// Further checks, separated by commas
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    also: Vec<Extra>,
    /// Chooses the games; it repeats within a release [default: 0]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// How many seeded games to play, beside the constructed ones [default: 7 to 1,000, by game and size]
    #[arg(long, value_name = "N")]
    games: Option<u32>,
    /// The engine treats a whole Annuvin turn as one move
    #[arg(long)]
    turns: bool,
    /// Skip Annuvin's games of thousands of moves, which go as far as Ludii's limits
    #[arg(long)]
    no_long_games: bool,
    /// Go on after a disagreement, and report each distinct fault once
    #[arg(long)]
    keep_going: bool,
    /// The engine cannot list its moves
    #[arg(long)]
    no_list: bool,
    /// The engine trusts every move, so offer it no illegal one
    #[arg(long)]
    no_refusals: bool,
    /// How long the engine may take over one reply (the first includes starting), and to exit
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    timeout: Duration,
    /// On a disagreement, save the short game and its script in this file; only a file that --save wrote is ever replaced
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// The engine's program and arguments, run directly and not by a shell
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Extra {
    /// The engine answers undo
    Undo,
    /// The engine answers set_position
    #[value(name = "set_position")]
    SetPosition,
    /// The engine refuses words that are no move in its notation, and invalid positions
    Malformed,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e6).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a number of seconds from 0.001 to 1000000")
}

impl Args {
    fn options(&self) -> Result<Options, Stop> {
        for &size in &self.size {
            self.game.sized(Some(size))?;
        }
        if self.turns && !matches!(self.game.game, GameName::Annuvin(_)) {
            return Err(Stop::Unable("--turns is for Annuvin only".into()));
        }
        let mut options = if self.game.size_is_open {
            Options::dualhex_at(&self.size)
        } else {
            Options::new(self.game.game)
        };
        options.seed = self.seed.unwrap_or(0);
        options.games = self.games;
        options.turns = self.turns;
        options.long_games = !self.no_long_games;
        options.keep_going = self.keep_going;
        options.list = !self.no_list;
        options.refusals = !self.no_refusals;
        options.undo = self.also.contains(&Extra::Undo);
        options.set_position = self.also.contains(&Extra::SetPosition);
        options.malformed = self.also.contains(&Extra::Malformed);
        Ok(options)
    }
}

/// The JSON of a pass.
#[derive(Serialize)]
struct Agreement<'a> {
    ok: bool,
    games: u64,
    positions: u64,
    refusals: u64,
    rules_met: &'a BTreeSet<Rule>,
    rules_not_met: &'a BTreeSet<Rule>,
    cases_met: BTreeMap<&'a str, Vec<u8>>,
    unchecked: &'a [&'a str],
    /// With `--keep-going`, an empty list.
    #[serde(skip_serializing_if = "Option::is_none")]
    failures: Option<Vec<Disagreement>>,
}

/// The JSON of one fault.
#[derive(Clone, Default, Serialize)]
struct Disagreement {
    ok: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    game: Option<GameName>,
    moves: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    record: Option<String>,
    script: Vec<String>,
    rule: &'static str,
    asked: String,
    expected: String,
    got: String,
    matches_other_reading: Option<bool>,
    report: String,
}

/// The JSON of a run that failed: its first fault, and what belongs to the whole run.
#[derive(Serialize)]
struct FailedRun {
    #[serde(flatten)]
    first: Disagreement,
    #[serde(skip_serializing_if = "Option::is_none")]
    failures: Option<Vec<Disagreement>>,
    #[serde(skip_serializing_if = "String::is_empty")]
    stderr: String,
    command: String,
}

/// The `rule` of a fault for which no rule is guessed.
const PROTOCOL: &str = "protocol";

/// How a file that `--save` wrote begins.
const SAVE_MARK: &str = "# Saved by hexrules conform";

pub fn run(args: &Args, out: &mut impl Write) -> Result<(), Stop> {
    let ran = test_engine(args, out);
    match &ran {
        Err(Stop::Unable(reason)) if args.json => write_no_verdict(out, reason),
        Err(Stop::Interrupted) if args.json => write_no_verdict(out, "interrupted"),
        _ => {}
    }
    ran
}

/// With `--json` there is always JSON.
pub fn write_no_verdict(out: &mut impl Write, error: &str) {
    let _ = write_json(out, &serde_json::json!({"ok": false, "error": error}));
}

fn test_engine(args: &Args, out: &mut impl Write) -> Result<(), Stop> {
    let options = args.options()?;
    if let Some(path) = &args.save {
        files::may_write(path, SAVE_MARK, "--save")?;
    }
    // In a process group of its own, the engine does not hear the terminal's Ctrl-C.
    signals::catch_interrupts();

    let mut engine = ChildEngine::new(&args.command, args.timeout);
    let checked = conform::check(&mut engine, &options).map(|summary| (summary, engine.quit()));
    if signals::is_interrupted() {
        return Err(Stop::Interrupted);
    }
    if let Some(reason) = engine.why_it_never_started() {
        let program = name_of(args.command[0].as_ref());
        return Err(Stop::Unable(format!("the engine `{program}` did not start: {reason}")));
    }
    let faults = match checked {
        Ok((summary, Ok(()))) => return Ok(write_agreement(args, &summary, out)?),
        Ok((summary, Err(error))) => Vec::from([failed_quit(args, &summary, &error)]),
        Err(failure) => {
            save(args, &failure);
            failure.each().map(|each| disagreement(&each)).collect()
        }
    };
    verdict(false, write_failure(args, faults, engine.finish(), out))
}

fn write_agreement(args: &Args, summary: &Summary, out: &mut impl Write) -> io::Result<()> {
    if !args.json {
        return writeln!(out, "{summary}");
    }
    let mut cases_met = BTreeMap::new();
    for (&case, sizes) in &summary.cases_met {
        cases_met.insert(case, sizes.iter().map(|size| size.get()).collect());
    }
    let agreement = Agreement {
        ok: true,
        games: summary.games,
        positions: summary.positions,
        refusals: summary.refusals,
        rules_met: &summary.rules_met,
        rules_not_met: &summary.rules_not_met,
        cases_met,
        unchecked: &summary.unchecked,
        failures: if args.keep_going { Some(Vec::new()) } else { None },
    };
    write_json(out, &agreement)
}

fn write_failure(
    args: &Args,
    faults: Vec<Disagreement>,
    mut stderr: String,
    out: &mut impl Write,
) -> io::Result<()> {
    let first = faults[0].clone();
    if first.rule != PROTOCOL {
        stderr.clear();
    }
    let command = command_line(args);
    if args.json {
        let failures = if args.keep_going { Some(faults) } else { None };
        return write_json(out, &FailedRun { first, failures, stderr, command });
    }
    for fault in &faults {
        writeln!(out, "{}\n", fault.report)?;
    }
    if !stderr.is_empty() {
        writeln!(out, "# The engine's standard error ended with:")?;
        for line in stderr.lines() {
            writeln!(out, "#   {line}")?;
        }
        writeln!(out)?;
    }
    writeln!(out, "# To repeat this run: {}", escape(&command, usize::MAX))
}

fn failed_quit(args: &Args, summary: &Summary, error: &io::Error) -> Disagreement {
    let expected = "the engine exits after quit, with status 0";
    let game = args.size.first().map_or(args.game.game, |&size| GameName::DualHex(size));
    Disagreement {
        script: Vec::from([format!("new_game {game}"), "quit".into()]),
        rule: PROTOCOL,
        asked: "quit".into(),
        expected: expected.into(),
        got: error.to_string(),
        report: format!(
            "{summary}\n\nBut it breaks the protocol.\nexpected: {expected}\ngot:      {error}"
        ),
        ..Disagreement::default()
    }
}

fn disagreement(failure: &Failure) -> Disagreement {
    let record = failure.record();
    Disagreement {
        ok: false,
        game: Some(record.game()),
        moves: record.moves_text(),
        record: Some(record.to_string()),
        script: failure.script().to_vec(),
        rule: failure.rule().map_or(PROTOCOL, Rule::name),
        asked: failure.question().into(),
        expected: failure.expected().into(),
        got: failure.got().into(),
        matches_other_reading: failure.matches_other_reading(),
        report: failure.report("--save or --json", in_flags),
    }
}

fn in_flags(advice: Advice) -> String {
    match advice {
        Advice::NoRefusals => "If the engine trusts every move, use --no-refusals.".into(),
        Advice::NoList => "If the engine cannot list its moves, use --no-list.".into(),
        Advice::NoListOrRefusals => {
            "If the engine can neither list nor refuse moves, use --no-list --no-refusals.".into()
        }
        Advice::WholeTurns => "The engine treats a whole turn as one move: use --turns.".into(),
        Advice::SingleLegs => "The engine plays one leg at a time: leave out --turns.".into(),
        Advice::Size(size) => {
            format!(
                "It plays size {size}. If the engine lacks some sizes, name the others with --size."
            )
        }
        _ => unreachable!("the command is built with the library, and knows all its advice"),
    }
}

fn save(args: &Args, failure: &Failure) {
    let Some(path) = &args.save else { return };
    let mut games = Vec::new();
    for each in failure.each() {
        let mut text = format!("{}# The engine was sent:\n", each.record());
        for line in each.script() {
            text += &format!("#   {line}\n");
        }
        games.push(text);
    }
    let text = format!("{SAVE_MARK}\n{}", games.join("\n"));
    // The report holds the record too, so it matters more than this.
    if let Err(Stop::Unable(reason)) = files::write(path, SAVE_MARK, "--save", &text) {
        note(reason);
    }
}

/// This run's command, with its seed, quoted for a POSIX shell.
fn command_line(args: &Args) -> String {
    let mut words: Vec<String> = env::args_os().map(|word| word.to_string_lossy().into()).collect();
    if args.seed.is_none() {
        let dashes = words.len() - args.command.len() - 1;
        words.splice(dashes..dashes, ["--seed".into(), "0".into()]);
    }
    shlex::try_join(words.iter().map(String::as_str)).expect("no argument holds a NUL")
}
