//! `hexrules replay`: referees the games in a file.

use std::{
    collections::BTreeMap,
    io::{self, Write},
    path::{Path, PathBuf},
};

use hexrules::{
    AnyPosition, Game, GameName,
    dualhex::Size,
    record::{Games, Record, Tag},
    shown::{escape, or_none},
};
use serde::Serialize;

use crate::{
    files::{self, Kind},
    options::Choice,
    output::{Stop, name_of, note, write_json},
};

#[derive(clap::Args)]
pub struct Args {
    /// The file of games, of at most 64 MiB; - for standard input
    file: PathBuf,
    /// The game, if the record names none: "dualhex 7", annuvin or annuvin-ludii
    #[arg(long)]
    game: Option<Choice>,
    /// The side of the board, with --game dualhex
    #[arg(long, value_name = "N", requires = "game")]
    size: Option<Size>,
    /// Each word of an Annuvin game is a whole turn, as in `engine --turns`
    #[arg(long)]
    turns: bool,
    /// Print how each game stands, one JSON object a line
    #[arg(long)]
    json: bool,
    /// Print the records themselves, in this form
    #[arg(long, value_name = "FORM", conflicts_with = "json")]
    to: Option<Form>,
    /// Also draw the last game's last position here; only an SVG file is ever replaced, and - prints the picture alone
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Form {
    Text,
    Json,
}

fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<(), Stop> {
    let prints_picture = args.svg.as_deref().is_some_and(is_standard);
    if prints_picture && (args.json || args.to.is_some()) {
        return Err(Stop::Unable(
            "--svg - needs standard output to itself; leave out --json and --to".into(),
        ));
    }
    if let Some(path) = &args.svg
        && !prints_picture
    {
        Kind::Picture.may_write(path)?;
    }
    let wanted = args.game.map(|choice| choice.sized(args.size)).transpose()?;
    let name = if is_standard(&args.file) { "standard input".into() } else { name_of(&args.file) };
    let mut games = open(&args.file, &name, wanted)?;
    if args.turns {
        games = games.in_whole_turns();
    }
    if wanted.is_some_and(|choice| choice.size_is_open) {
        games = games.with_size_assumed();
    }

    let mut worst = 0;
    let mut last = None;
    let mut written = Ok(());
    for number in 1.. {
        let Some(game) = games.next() else { break };
        let game = game.map_err(|error| Stop::in_record(&name, &error));
        match game.and_then(|record| admit(record, wanted, &name, number)) {
            Ok(record) => {
                // If the reader has gone, the rest are still refereed, so that the status is true.
                if written.is_ok() && !prints_picture {
                    written = show(args, &record, number, out).and_then(|()| out.flush());
                }
                last = Some(record);
            }
            Err(stop) => {
                worst = worst.max(stop.report());
                last = None;
            }
        }
    }
    for warning in games.warnings_of_file() {
        note(format_args!("warning: {name}: {warning}"));
    }
    match (&args.svg, last) {
        (Some(_), Some(record)) if prints_picture => written = write!(out, "{}", record.svg()),
        (Some(path), Some(record)) => Kind::Picture.write(path, &record.svg().to_string())?,
        _ => {}
    }
    if let Err(error) = written {
        worst = worst.max(Stop::from(error).report());
    }
    if worst == 0 { Ok(()) } else { Err(Stop::Reported(worst)) }
}

/// Fails if the record is not of the game that `--game` names.
fn admit(
    record: Record,
    wanted: Option<Choice>,
    name: &str,
    number: usize,
) -> Result<Record, Stop> {
    match wanted {
        Some(choice) if !choice.admits(record.game()) => {
            let found = record.game();
            Err(Stop::Unable(format!(
                "{name}: game {number} is of {found}, but --game says {}",
                choice.game
            )))
        }
        _ => Ok(record),
    }
}

fn open(file: &Path, name: &str, wanted: Option<Choice>) -> Result<Games, Stop> {
    let bytes =
        if is_standard(file) { files::read_limited(io::stdin()) } else { files::read(file) };
    let bytes = bytes.map_err(|error| Stop::Unable(format!("{name}: {error}")))?;
    Record::read_all(&bytes, wanted.map(|choice| choice.game))
        .map_err(|error| Stop::in_record(name, &error))
}

/// The JSON of one game.
#[derive(Serialize)]
struct Standing<'a> {
    number: usize,
    game: GameName,
    actions: usize,
    to_move: String,
    outcome: String,
    result: String,
    ending: String,
    legal: Vec<String>,
    position: &'a AnyPosition,
    tags: BTreeMap<Tag, &'a str>,
}

fn show(args: &Args, record: &Record, number: usize, out: &mut impl Write) -> io::Result<()> {
    let position = record.position();
    let gap = if number > 1 { "\n" } else { "" };
    match args.to {
        Some(Form::Text) => write!(out, "{gap}{record}"),
        Some(Form::Json) => writeln!(out, "{}", serde_json::json!(record)),
        None if args.json => {
            let mut legal: Vec<String> = match position {
                AnyPosition::Annuvin(at) if args.turns => {
                    at.turns().map(|turn| at.word_for_turn(&turn).to_string()).collect()
                }
                _ => position.legal_moves().map(|mv| mv.to_string()).collect(),
            };
            legal.sort();
            let standing = Standing {
                number,
                game: record.game(),
                actions: record.moves().len(),
                to_move: or_none(position.mover()),
                outcome: or_none(position.outcome()),
                result: or_none(record.result()),
                ending: or_none(record.ending()),
                legal,
                position,
                tags: record.tags().collect(),
            };
            write_json(out, &standing)
        }
        None => {
            let count = record.moves().len();
            let plural = if count == 1 { "" } else { "s" };
            writeln!(out, "{gap}{} after {count} move{plural}", record.game())?;
            for (tag, text) in record.tags() {
                writeln!(out, "{tag}: {}", escape(text, 200))?;
            }
            writeln!(out, "\n{}", position.diagram())?;
            if let Some(ending) = record.ending() {
                writeln!(out, "ending: {ending}")?;
            }
            writeln!(out, "result: {}", or_none(record.result()))
        }
    }
}
