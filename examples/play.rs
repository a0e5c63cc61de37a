//! Play in the terminal against a Monte Carlo tree search, which is in `support/mcts.rs`.
//!
//! ```sh
//! cargo run --release --example play -- dualhex --size 7
//! ```

#[path = "support/mcts.rs"]
mod mcts;

use std::{
    error::Error,
    fs::{self, File},
    io::{self, BufRead, Write},
    path::PathBuf,
    process::ExitCode,
};

use clap::Parser;
use hexrules::{Game, GameName, Player, dualhex::Size, record::Record, seeded};

/// Play DualHex or Annuvin against the computer.
#[derive(Parser)]
struct Args {
    /// dualhex, annuvin or annuvin-ludii
    #[arg(default_value = "dualhex")]
    game: GameName,
    /// The side of the DualHex board
    #[arg(long)]
    size: Option<Size>,
    /// Your side: white moves first
    #[arg(long = "as", value_name = "SIDE", default_value = "white")]
    side: Player,
    /// How many positions the computer tries for each move, each by random games
    #[arg(long, default_value_t = 100_000)]
    playouts: u32,
    /// Chooses those games
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// A new file for the record [default: the first free game-N.txt]
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

const HELP: &str = "Type a move or several, or: hint, moves, undo, help, quit.";

fn main() -> ExitCode {
    match play(&Args::parse(), io::stdin().lock(), &mut io::stdout()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("play: {error}");
            ExitCode::from(2)
        }
    }
}

fn play(args: &Args, input: impl BufRead, out: &mut impl Write) -> Result<(), Box<dyn Error>> {
    let mut record = Record::new(match (args.game, args.size) {
        (game, None) => game,
        (GameName::DualHex(_), Some(size)) => GameName::DualHex(size),
        _ => return Err("--size is for dualhex only".into()),
    });
    let path = claim_file(args.save.clone())?;
    let mut random = seeded(args.seed);
    let mut lines = input.split(b'\n');
    let mut think =
        |record: &Record| mcts::best_move(record.position(), args.playouts, &mut random);
    writeln!(out, "You are {}. {HELP}", args.side)?;
    if let GameName::DualHex(_) = record.game() {
        writeln!(
            out,
            "White joins left to right with W or D stones; Black, top to bottom with B or X."
        )?;
    }
    let mut shown = None;
    loop {
        // Saved at every move, so that not even Ctrl-C loses the game.
        fs::write(&path, record.to_string())?;
        // Ask who moves after every move: a turn can be several.
        if record.position().mover() == Some(!args.side)
            && let Some(mv) = think(&record)
        {
            record.push(mv)?;
            writeln!(out, "{} plays {mv}", !args.side)?;
            continue;
        }
        let position = *record.position();
        if shown.replace(position) != Some(position) {
            writeln!(out, "\n{}", position.diagram())?;
        }
        write!(out, "{}> ", if position.outcome().is_some() { "undo or quit" } else { "" })?;
        out.flush()?;
        let Some(line) = lines.next().transpose()? else { break };
        match String::from_utf8_lossy(&line).trim().to_lowercase().as_str() {
            "quit" | "exit" => break,
            "" | "help" | "?" => writeln!(out, "{HELP}")?,
            "hint" => match think(&record) {
                Some(mv) => writeln!(out, "Try {mv}.")?,
                None => writeln!(out, "The game is over.")?,
            },
            "moves" => {
                let words: Vec<String> = position.legal_moves().map(|mv| mv.to_string()).collect();
                writeln!(out, "{}", words.join(" "))?;
            }
            "undo" => match last_move_by(&record, args.side) {
                Some(index) => record = record.prefix(index),
                None => writeln!(out, "There is nothing to undo.")?,
            },
            typed => match with_typed_moves(&record, typed, args.side) {
                Ok(longer) => record = longer,
                Err(reason) => writeln!(out, "Not played: {reason}.")?,
            },
        }
    }
    Ok(writeln!(out, "\nThe game is saved in {}.", path.display())?)
}

/// Creates the record's file, and never replaces one.
fn claim_file(wanted: Option<PathBuf>) -> Result<PathBuf, String> {
    let mut numbered = (1..).map(|number| PathBuf::from(format!("game-{number}.txt")));
    let path = wanted.or_else(|| numbered.find(|path| !path.exists())).unwrap_or_default();
    File::create_new(&path).map_err(|error| format!("{}: {error}", path.display()))?;
    Ok(path)
}

fn last_move_by(record: &Record, side: Player) -> Option<usize> {
    let movers: Vec<_> = record.positions().map(|position| position.mover()).collect();
    movers[..record.moves().len()].iter().rposition(|&mover| mover == Some(side))
}

/// The game with a line of the person's moves added: all of them, or none.
fn with_typed_moves(record: &Record, typed: &str, side: Player) -> Result<Record, String> {
    let longer = Record::from_moves(record.game(), &format!("{} {typed}", record.moves_text()));
    let longer = longer.map_err(|error| error.to_string().replacen("line 1, ", "", 1))?;
    match last_move_by(&longer, !side) {
        Some(index) if index >= record.moves().len() => {
            Err(format!("your turn ends before {}", longer.moves()[index]))
        }
        _ => Ok(longer),
    }
}

#[cfg(test)]
#[path = "support/play_tests.rs"]
mod tests;
