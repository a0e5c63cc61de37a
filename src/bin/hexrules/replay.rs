//! `hexrules replay`: referees the games in a file.

use std::{
    collections::BTreeMap,
    io::{self, Write},
    path::{Path, PathBuf},
};

use hexrules::{
    Game,
    dualhex::Size,
    record::{Games, Record},
    shown::{escape, or_none},
};
use serde_json::json;

use crate::{
    files::{self, Kind},
    options::Choice,
    output::{Stop, name_of, note},
    svg,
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
    args.svg
        .iter()
        .filter(|_| !prints_picture)
        .try_for_each(|path| Kind::Picture.may_write(path))?;
    let wanted = args.game.map(|choice| choice.sized(args.size)).transpose()?;
    let name = if is_standard(&args.file) { "standard input".into() } else { name_of(&args.file) };
    let mut games = open(&args.file, &name, wanted)?;

    let (mut worst, mut last, mut shown) = (0, None, Ok(()));
    for number in 1.. {
        let Some(game) = games.next() else { break };
        for warning in games.take_warnings() {
            note(format_args!("warning: {name}: {warning}"));
        }
        let game = game.map_err(|error| Stop::in_record(&name, &error));
        let game =
            game.and_then(|record| match wanted.filter(|choice| !choice.admits(record.game())) {
                Some(Choice { game, .. }) => Err(Stop::Unable(format!(
                    "{name}: game {number} is of {}, but --game says {game}",
                    record.game()
                ))),
                None => Ok(record),
            });
        last = game.map_err(|stop| worst = worst.max(stop.report())).ok();
        // If the reader has gone, the rest are still refereed, so that the status is true.
        if let Some(record) = last.as_ref().filter(|_| shown.is_ok() && !prints_picture) {
            shown = show(args, record, number, out).and_then(|()| out.flush());
        }
    }
    match (&args.svg, last) {
        (Some(_), Some(record)) if prints_picture => {
            shown = out.write_all(svg::draw(&record).as_bytes())
        }
        (Some(path), Some(record)) => Kind::Picture.write(path, &svg::draw(&record))?,
        _ => {}
    }
    worst = worst.max(shown.map_or_else(|error| Stop::from(error).report(), |()| 0));
    if worst == 0 { Ok(()) } else { Err(Stop::Reported(worst)) }
}

fn open(file: &Path, name: &str, wanted: Option<Choice>) -> Result<Games, Stop> {
    let bytes =
        if is_standard(file) { files::read_limited(io::stdin()) } else { files::read(file) };
    let bytes = bytes.map_err(|error| Stop::Unable(format!("{name}: {error}")))?;
    Record::read_all(&bytes, wanted.map(|choice| choice.game))
        .map_err(|error| Stop::in_record(name, &error))
}

fn show(args: &Args, record: &Record, number: usize, out: &mut impl Write) -> io::Result<()> {
    let (position, gap) = (record.position(), if number > 1 { "\n" } else { "" });
    match args.to {
        Some(Form::Text) => write!(out, "{gap}{record}"),
        Some(Form::Json) => writeln!(out, "{}", json!(record)),
        None if args.json => {
            let mut legal: Vec<String> = position.legal_moves().map(|mv| mv.to_string()).collect();
            legal.sort();
            let standing = json!({
                "number": number,
                "game": record.game(),
                "actions": record.moves().len(),
                "to_move": or_none(position.mover()),
                "outcome": or_none(position.outcome()),
                "result": or_none(record.result()),
                "ending": or_none(record.ending()),
                "legal": legal,
                "position": position,
                "tags": record.tags().collect::<BTreeMap<_, _>>(),
            });
            writeln!(out, "{standing}")
        }
        None => {
            let count = record.moves().len();
            let plural = if count == 1 { "" } else { "s" };
            writeln!(out, "{gap}{} after {count} move{plural}", record.game())?;
            for (tag, text) in record.tags() {
                writeln!(out, "{tag}: {}", escape(text, 200))?;
            }
            writeln!(out, "\n{}", position.diagram())?;
            record.ending().iter().try_for_each(|ending| writeln!(out, "ending: {ending}"))?;
            writeln!(out, "result: {}", or_none(record.result()))
        }
    }
}
