//! `hexrules replay`: referees a record.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use hexrules::{
    Game,
    dualhex::Size,
    record::{self, Record},
};
use serde_json::json;

use crate::{
    files, ludii,
    options::Choice,
    output::{Stop, or_none},
    svg,
};

#[derive(clap::Args)]
pub struct Args {
    /// The record, of at most 64 MiB; - for standard input
    file: PathBuf,
    /// The game, if the record names none: "dualhex 7", annuvin or annuvin-ludii
    #[arg(long)]
    game: Option<Choice>,
    /// The side of the board, with --game dualhex
    #[arg(long, value_name = "N", requires = "game")]
    size: Option<Size>,
    /// Print how the game stands as one JSON object
    #[arg(long)]
    json: bool,
    /// Print the record itself, in this form
    #[arg(long, value_name = "FORM", conflicts_with = "json")]
    to: Option<Form>,
    /// Also draw the last position in this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Form {
    Text,
    Json,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<(), Stop> {
    let record = referee(args)?;
    let position = record.position();
    if let Some(path) = &args.svg {
        if fs::canonicalize(path)
            .is_ok_and(|path| fs::canonicalize(&args.file).is_ok_and(|file| file == path))
        {
            return Err(Stop::Unable(format!(
                "{}: the picture would replace the record",
                path.display()
            )));
        }
        let written = fs::write(path, svg::draw(&record));
        written.map_err(|error| Stop::Unable(format!("{}: {error}", path.display())))?;
    }
    match args.to {
        Some(Form::Text) => write!(out, "{record}")?,
        Some(Form::Json) => writeln!(out, "{}", json!(record))?,
        None if args.json => {
            let mut legal: Vec<String> = position.legal_moves().map(|mv| mv.to_string()).collect();
            legal.sort();
            let standing = json!({
                "game": record.game(),
                "actions": record.moves().len(),
                "to_move": or_none(position.mover()),
                "outcome": or_none(position.outcome()),
                "legal": legal,
                "position": position,
            });
            writeln!(out, "{standing}")?;
        }
        None => {
            let count = record.moves().len();
            let plural = if count == 1 { "" } else { "s" };
            writeln!(
                out,
                "{} after {count} move{plural}\n\n{}",
                record.game(),
                position.diagram()
            )?;
            writeln!(out, "result: {}", or_none(position.outcome()))?;
        }
    }
    Ok(())
}

fn referee(args: &Args) -> Result<Record, Stop> {
    let wanted = args.game.map(|choice| choice.sized(args.size)).transpose()?;
    let from_stdin = args.file == Path::new("-");
    let name = if from_stdin { "standard input".into() } else { args.file.display().to_string() };
    let bytes = if from_stdin { files::read_limited(io::stdin()) } else { files::read(&args.file) };
    let bytes = bytes.map_err(|error| Stop::Unable(format!("{name}: {error}")))?;
    let text = record::decode(&bytes).map_err(|error| Stop::in_record(&name, &error))?;
    let record = if ludii::is_trial(&text) {
        ludii::read(&text).map_err(|fault| {
            let message = format!("{name}: {}", fault.message);
            if fault.breaks_rules { Stop::Broken(Some(message)) } else { Stop::Unable(message) }
        })?
    } else {
        drop(text);
        let read = Record::read(&bytes, wanted.map(|choice| choice.game));
        read.map_err(|error| Stop::in_record(&name, &error))?
    };
    match wanted.filter(|choice| !choice.admits(record.game())) {
        Some(Choice { game, .. }) => Err(Stop::Unable(format!(
            "{name}: the record is of {}, but --game says {game}",
            record.game()
        ))),
        None => Ok(record),
    }
}
