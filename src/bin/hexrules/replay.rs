//! `hexrules replay`: referees the games in a file.

use std::{
    collections::BTreeMap,
    fs::File,
    io::{self, Write},
    path::{Path, PathBuf},
};

use hexrules::{
    AnyPosition, Game, GameName,
    annuvin::WholeTurn,
    dualhex::Size,
    escape,
    record::{Record, Tag},
};
use serde::Serialize;

use crate::{
    files::{self, Target},
    options::Choice,
    output::{Stop, name_of, or_none, write_json},
    seal::{self, Seal},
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
    /// Each move of an Annuvin game is written as a whole turn, as in `engine --turns`
    #[arg(long)]
    turns: bool,
    /// Print how each game stands, one JSON object a line
    #[arg(long)]
    json: bool,
    /// Print the records themselves, in this form
    #[arg(long, value_name = "FORM", conflicts_with = "json")]
    to: Option<Form>,
    /// Also draw the last game's last position here; only an unedited picture that --svg drew is ever replaced, and - prints the picture alone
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
    let path = args.svg.as_deref().filter(|_| !prints_picture);
    let target = path.map(|path| Target::new(path, Seal::Picture)).transpose()?;
    let mut last = None;
    let refereed = referee(args, prints_picture, &mut last, out);
    match (last, target) {
        (Some(record), Some(target)) => target.write(&seal::picture(&record))?,
        (None, Some(target)) => target.note_if_older(),
        (Some(record), None) if prints_picture => {
            let written = write!(out, "{}", seal::picture(&record));
            return refereed.and(written.map_err(Stop::from));
        }
        _ => {}
    }
    refereed
}

/// Referees each game of the file, and shows it unless `is_quiet`. `last` becomes the last game, if that
/// has no fault.
fn referee(
    args: &Args,
    is_quiet: bool,
    last: &mut Option<Record>,
    out: &mut impl Write,
) -> Result<(), Stop> {
    let wanted = args.game.map(|choice| choice.sized(args.size)).transpose()?;
    let (name, bytes) = if is_standard(&args.file) {
        ("standard input".into(), files::read_records(io::stdin()))
    } else {
        (name_of(&args.file), File::open(&args.file).and_then(files::read_records))
    };
    let bytes = bytes.map_err(|error| Stop::Unable(format!("{name}: {error}")))?;
    let mut games =
        Record::read_all(&bytes, None).map_err(|error| Stop::in_record(&name, &error, ""))?;
    drop(bytes);
    let mut advice = ", or give --game".to_string();
    if let Some(choice) = wanted {
        games = games.only(&choice.games());
        advice = format!(" (--game says {choice})");
    }
    if args.turns {
        games = games.in_whole_turns();
    }

    let mut worst = 0;
    let mut written = Ok(());
    for (number, game) in (1..).zip(games) {
        match &game {
            // If the reader has gone, the rest are still refereed, so that the status is true.
            Ok(_) if written.is_err() || is_quiet => {}
            Ok(record) => written = show(args, record, number, out).and_then(|()| out.flush()),
            Err(error) => {
                let advice = if error.is_about_game() { &advice } else { "" };
                worst = worst.max(Stop::in_record(&name, error, advice).report());
            }
        }
        *last = game.ok();
    }
    if let Err(error) = written {
        worst = worst.max(Stop::from(error).report());
    }
    if worst == 0 { Ok(()) } else { Err(Stop::Reported(worst)) }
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
        Some(Form::Json) => write_json(out, &serde_json::json!(record)),
        None if args.json => {
            let mut legal: Vec<String> = match position {
                AnyPosition::Annuvin(at) if args.turns => {
                    at.turns().map(|turn| WholeTurn::of(at, &turn).to_string()).collect()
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
