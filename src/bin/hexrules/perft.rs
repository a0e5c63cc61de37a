//! `hexrules perft`: counts sequences of moves.

use std::{collections::BTreeMap, io::Write, time::Instant};

use hexrules::{
    AnyPosition, Game, GameName,
    annuvin::{self, WholeTurn},
    perft,
    record::Record,
};
use rayon::prelude::*;
use serde::Serialize;

use crate::{
    options::{StartArgs, Threads},
    output::{Stop, progress, write_json},
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    start: StartArgs,
    /// Moves to play first
    #[arg(long, default_value = "", hide_default_value = true)]
    moves: String,
    /// How many further moves each sequence has
    #[arg(long, value_name = "D")]
    depth: u8,
    /// Each level, and each item of --moves, is a whole Annuvin turn
    #[arg(long)]
    turns: bool,
    /// Split the count by first move
    #[arg(long)]
    divide: bool,
    #[command(flatten)]
    threads: Threads,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    game: GameName,
    depth: u8,
    nodes: u64,
    seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    divide: Option<BTreeMap<String, u64>>,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<(), Stop> {
    let mut record = Record::from_position(args.start.start()?);
    let game = record.game();
    let played = match game {
        GameName::Annuvin(_) if args.turns => record.push_whole_turns(&args.moves),
        _ if args.turns => return Err(Stop::Unable("--turns is for Annuvin only".into())),
        _ => record.push_text(&args.moves),
    };
    played.map_err(|error| Stop::in_record("--moves", &error, ""))?;
    let position = record.position();

    let began = Instant::now();
    let branches = if args.depth == 0 { Vec::new() } else { branches(position, args.turns) };
    let bar = progress(Some(branches.len() as u64), "first moves");
    let count_branch = |(first_move, next): (String, AnyPosition)| {
        let nodes = match next {
            AnyPosition::Annuvin(next) if args.turns => count_turns(&next, args.depth - 1),
            _ => count(&next, args.depth - 1),
        };
        bar.inc(1);
        (first_move, nodes)
    };
    let pool = args.threads.pool()?;
    let divided: BTreeMap<String, u64> =
        pool.install(|| branches.into_par_iter().with_max_len(1).map(count_branch).collect());
    drop(bar);
    let nodes = if args.depth == 0 { 1 } else { divided.values().sum::<u64>() };
    let divide = if args.divide { Some(divided) } else { None };
    if args.json {
        let seconds = began.elapsed().as_secs_f64();
        return Ok(write_json(out, &Report { game, depth: args.depth, nodes, seconds, divide })?);
    }
    for (first_move, nodes) in divide.unwrap_or_default() {
        writeln!(out, "{first_move} {nodes}")?;
    }
    Ok(writeln!(out, "{nodes}")?)
}

/// Each legal move or, with `--turns`, each whole turn, and where it leads.
fn branches(position: &AnyPosition, whole_turns: bool) -> Vec<(String, AnyPosition)> {
    match position {
        AnyPosition::Annuvin(at) if whole_turns => at
            .turns()
            .map(|turn| (WholeTurn::of(at, &turn).to_string(), (*turn.position()).into()))
            .collect(),
        _ => position
            .legal_moves()
            .filter_map(|mv| Some((mv.to_string(), position.play(mv).ok()?)))
            .collect(),
    }
}

fn count_turns(position: &annuvin::Position, depth: u8) -> u64 {
    match depth {
        0 => 1,
        _ => position.turns().map(|turn| count_turns(turn.position(), depth - 1)).sum(),
    }
}

/// Counts with the game known, which is quicker than asking at every node.
fn count(position: &AnyPosition, depth: u8) -> u64 {
    match position {
        AnyPosition::DualHex(position) => perft(position, depth),
        AnyPosition::Annuvin(position) => perft(position, depth),
        other => perft(other, depth),
    }
}
