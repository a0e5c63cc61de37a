//! `hexrules conform`: tests an engine in any language.

use std::{
    env,
    ffi::OsString,
    io::{self, Write},
    path::PathBuf,
    time::Duration,
};

use hexrules::{
    GameName,
    testing::conform::{self, Failure, Options, Summary},
};
use serde_json::{Map, Value, json};

use crate::{
    child::ChildEngine,
    files::Kind,
    options::GameArgs,
    output::{Stop, name_of, note, verdict},
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Chooses the games; it repeats within a release
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// How many seeded games to play, beside the constructed ones [default: about a hundred]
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
    /// On a disagreement, save the short game in this file; only a record is ever replaced
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// The engine's program and arguments, run directly and not by a shell
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e6).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a number of seconds from 0.001 to 1000000")
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<(), Stop> {
    let choice = args.game.choice()?;
    if args.turns && !matches!(choice.game, GameName::Annuvin(_)) {
        return Err(Stop::Unable("--turns is for Annuvin only".into()));
    }
    let mut options =
        if choice.size_is_open { Options::dualhex() } else { Options::new(choice.game) };
    (options.seed, options.games) = (args.seed, args.games);
    (options.turns, options.long_games) = (args.turns, !args.no_long_games);
    (options.list, options.refusals) = (!args.no_list, !args.no_refusals);
    options.keep_going = args.keep_going;
    args.save.iter().try_for_each(|path| Kind::Record.may_write(path))?;

    let mut engine = ChildEngine::new(&args.command, args.timeout);
    let checked = conform::check(&mut engine, &options);
    if let Some(reason) = engine.why_it_never_started() {
        let program = name_of(args.command[0].as_ref());
        return Err(Stop::Unable(format!("the engine `{program}` did not start: {reason}")));
    }
    let (mut report, mut facts) = match checked {
        Ok(summary) => match engine.quit() {
            Ok(()) => agreement(&summary),
            Err(error) => ignored_quit(&summary, &error),
        },
        Err(failure) => disagreement(&failure, args),
    };
    let ok = facts["ok"] == true;
    let complaints = engine.finish();
    if facts["rule"] == "protocol" && !complaints.is_empty() {
        facts["stderr"] = json!(complaints);
        report.push_str("\n\n# The engine's standard error ended with:");
        report.extend(complaints.lines().map(|line| format!("\n#   {line}")));
    }
    if args.keep_going && facts["failures"].is_null() {
        facts["failures"] = if ok { json!([]) } else { json!([facts]) };
    }
    if !ok {
        facts["command"] = json!(command_line(args));
        report.push_str(&format!("\n\n# To repeat this run: {}", command_line(args)));
    }
    verdict(ok, if args.json { writeln!(out, "{facts}") } else { writeln!(out, "{report}") })
}

/// With `--json` there is always JSON, even when the options cannot be read or no verdict is reached.
pub fn give_up(reason: &str) {
    let own: Vec<OsString> = env::args_os().skip(1).take_while(|word| word != "--").collect();
    if own.first().is_some_and(|word| word == "conform") && own.contains(&"--json".into()) {
        let _ = writeln!(io::stdout(), "{}", json!({"ok": false, "error": reason}));
    }
}

fn agreement(summary: &Summary) -> (String, Value) {
    let cases = summary
        .cases_met
        .iter()
        .map(|(case, sizes)| (case.to_string(), sizes.iter().map(|size| size.get()).collect()));
    let facts = json!({
        "ok": true,
        "games": summary.games,
        "positions": summary.positions,
        "refusals": summary.refusals,
        "rules_met": summary.rules_met,
        "rules_not_met": summary.rules_not_met,
        "cases_met": cases.collect::<Map<_, _>>(),
        "unchecked": summary.unchecked,
    });
    (summary.to_string(), facts)
}

fn ignored_quit(summary: &Summary, error: &io::Error) -> (String, Value) {
    let (expected, got) = ("the engine exits after quit", error.to_string());
    let report =
        format!("{summary}\n\nBut it breaks the protocol.\nexpected: {expected}\ngot:      {got}");
    (
        report,
        json!({"ok": false, "moves": "", "rule": "protocol", "asked": "quit", "expected": expected, "got": got}),
    )
}

fn disagreement(failure: &Failure, args: &Args) -> (String, Value) {
    if let Some(path) = &args.save {
        let games: Vec<String> = failure.each().map(|it| it.record().to_string()).collect();
        if let Err(Stop::Unable(reason)) = Kind::Record.write(path, &games.join("\n")) {
            // The report holds the record too, so it matters more than this.
            note(reason);
        }
    }
    let each: Vec<Value> = failure.each().map(|it| facts_of(&it)).collect();
    let mut facts = each[0].clone();
    if args.keep_going {
        facts["failures"] = json!(each);
    }
    (failure.to_string(), facts)
}

fn facts_of(failure: &Failure) -> Value {
    let record = failure.record();
    json!({
        "ok": false,
        "game": record.game(),
        "moves": record.moves_text(),
        "record": record.to_string(),
        "rule": failure.rule().map_or("protocol", |rule| rule.name()),
        "asked": failure.question(),
        "expected": failure.expected(),
        "got": failure.got(),
        "matches_other_reading": failure.matches_other_reading(),
        "report": failure.to_string(),
    })
}

/// This run's command, with its seed, quoted for a POSIX shell.
fn command_line(args: &Args) -> String {
    let mut words: Vec<String> = env::args_os().map(|word| word.to_string_lossy().into()).collect();
    let own = words.len() - args.command.len() - 1;
    if !words[..own].iter().any(|word| word.starts_with("--seed")) {
        words.splice(own..own, ["--seed".into(), args.seed.to_string()]);
    }
    let plain = |word: &str| {
        !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "-_./=:,+@".contains(c))
    };
    let quote = |word: String| {
        if plain(&word) { word } else { format!("'{}'", word.replace('\'', r"'\''")) }
    };
    words.into_iter().map(quote).collect::<Vec<_>>().join(" ")
}
