//! `hexrules conform`: tests an engine in any language.

use std::{
    collections::{BTreeMap, BTreeSet},
    env,
    ffi::OsString,
    io::{self, Write},
    path::{Path, PathBuf},
    sync::mpsc,
    thread,
    time::Duration,
};

use hexrules::{
    GameName, Rule,
    dualhex::Size,
    escape,
    testing::conform::{self, Failure, Options, Summary},
};
use serde::Serialize;

use crate::{
    child::{ChildEngine, Exit},
    files::Target,
    options::Choice,
    output::{Stop, name_of, note, progress, verdict, write_json},
    seal::Seal,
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
    /// On a disagreement, save the short game and its script in this file; only an unedited file that --save wrote is ever replaced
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
    /// The engine refuses text that is not a move in its notation, and invalid positions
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
    let path = args.save.as_deref();
    if path == Some(Path::new("-")) {
        let reason = "--save needs a file, because the report goes to standard output and holds the same \
                      game; for a file that is named -, write ./-";
        return Err(Stop::Unable(reason.into()));
    }
    let target = path.map(|path| Target::new(path, Seal::SavedFault)).transpose()?;
    // In a process group of its own, the engine does not hear the terminal's Ctrl-C.
    signals::catch_interrupts();

    let bar = progress(None, "games");
    let mut engine = ChildEngine::new(&args.command, args.timeout, bar.clone());
    let checked = conform::check(&mut engine, &options).map(|summary| (summary, engine.quit()));
    engine.stop();
    bar.finish_and_clear();
    let mut to_save = None;
    let result = if signals::caught().is_some() {
        Err(Stop::Interrupted)
    } else if let Some(reason) = engine.why_it_never_started() {
        let program = name_of(args.command[0].as_ref());
        Err(Stop::Unable(format!("the engine `{program}` did not start: {reason}")))
    } else {
        match checked {
            Ok((summary, Ok(exit))) => return Ok(write_agreement(args, summary, &exit, out)?),
            Ok((summary, Err(how))) => {
                let stderr = engine.errors_after(&["quit".into()]);
                let faults = Vec::from([failed_quit(args, &summary, how)]);
                verdict(false, write_failure(args, faults, stderr, out))
            }
            Err(failure) => {
                to_save = Some(saved_text(&failure));
                verdict(false, write_disagreements(args, &failure, &engine, out))
            }
        }
    };
    // The report holds the game too, so it is written first, and a failure to save changes no verdict.
    if let Some(target) = target
        && !to_save.is_some_and(|text| save(&target, text, args.timeout))
    {
        target.note_if_older();
    }
    result
}

fn write_agreement(
    args: &Args,
    mut summary: Summary,
    exit: &Exit,
    out: &mut impl Write,
) -> io::Result<()> {
    if *exit == Exit::StatusUnknown {
        summary
            .unchecked
            .push("the engine's exit status, which is unknown since its launcher had exited");
    }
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

fn write_disagreements(
    args: &Args,
    failure: &Failure,
    engine: &ChildEngine<'_>,
    out: &mut impl Write,
) -> io::Result<()> {
    // Where a rule is named, the engine has answered in good form, and its standard error is only noise.
    let mut stderr = String::new();
    if failure.rule().is_none() {
        stderr = engine.errors_after(failure.script());
    }
    let faults = failure.faults().map(|fault| disagreement(&fault)).collect();
    write_failure(args, faults, stderr, out)
}

fn write_failure(
    args: &Args,
    faults: Vec<Disagreement>,
    stderr: String,
    out: &mut impl Write,
) -> io::Result<()> {
    if args.json {
        let first = faults[0].clone();
        let failures = if args.keep_going { Some(faults) } else { None };
        write_json(out, &FailedRun { first, failures, stderr, command: command_line(args) })?;
    } else {
        for fault in &faults {
            writeln!(out, "{}\n", fault.report)?;
        }
        write!(out, "{}", footer(args, &stderr))?;
    }
    out.flush()
}

/// The lines below the reports.
fn footer(args: &Args, stderr: &str) -> String {
    let mut text = String::new();
    if !stderr.is_empty() {
        text += "# The engine's standard error ended with:\n";
        for line in stderr.lines() {
            text += &format!("#   {line}\n");
        }
        text += "\n";
    }
    text + &format!("# To repeat this run: {}\n", escape(&command_line(args), usize::MAX))
}

fn failed_quit(args: &Args, summary: &Summary, how: String) -> Disagreement {
    let how = escape(&how, 600);
    let expected = "at most one reply to quit, and then an exit with status 0";
    let game = args.size.first().map_or(args.game.game, |&size| GameName::DualHex(size));
    Disagreement {
        script: Vec::from([format!("new_game {game}"), "quit".into()]),
        rule: PROTOCOL,
        asked: "quit".into(),
        expected: expected.into(),
        got: how.clone(),
        report: format!(
            "{summary}\n\nBut it breaks the protocol.\nexpected: {expected}\ngot:      {how}"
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
        report: failure.command_line_report(),
    }
}

/// Each fault's game, with its script as comments.
fn saved_text(failure: &Failure) -> String {
    let mut text = String::new();
    for fault in failure.faults() {
        text += &format!("\n{}# The engine was sent:\n", fault.record());
        for line in fault.script() {
            text += &format!("#   {line}\n");
        }
    }
    Seal::SavedFault.put_before(&text)
}

/// Says whether the text was saved. A pipe that nobody reads is given up after the time-out.
fn save(target: &Target, text: String, timeout: Duration) -> bool {
    let (sender, receiver) = mpsc::channel();
    let its_target = target.clone();
    thread::spawn(move || sender.send(its_target.write(&text)));
    let patience = if target.is_stream() { timeout } else { Duration::MAX };
    match receiver.recv_timeout(patience) {
        Ok(Ok(())) => return true,
        Ok(Err(stop)) => drop(stop.report()),
        Err(_) => note(format!("--save was given up, since nothing read it within {timeout:?}")),
    }
    false
}

/// This run's command, with its seed, quoted for a POSIX shell.
fn command_line(args: &Args) -> String {
    let mut arguments: Vec<String> = env::args_os().map(|it| it.to_string_lossy().into()).collect();
    if args.seed.is_none() {
        let dashes = arguments.len() - args.command.len() - 1;
        arguments.splice(dashes..dashes, ["--seed".into(), "0".into()]);
    }
    shlex::try_join(arguments.iter().map(String::as_str)).expect("no argument holds a NUL")
}
