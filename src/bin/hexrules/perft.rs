//! `hexrules perft`: counts sequences of moves.

use std::{collections::BTreeMap, io::Write, time::Instant};

use hexrules::{AnyPosition, Game, perft, record::Record};
use rayon::prelude::*;
use serde_json::json;

use crate::{
    options::{StartArgs, Threads},
    output::Stop,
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
    /// Split the count by first move
    #[arg(long)]
    divide: bool,
    #[command(flatten)]
    threads: Threads,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<(), Stop> {
    let mut record = Record::from_position(args.start.start()?);
    record.push_text(&args.moves).map_err(|error| Stop::in_record("--moves", &error))?;
    let (game, position) = (record.game(), record.position());
    let began = Instant::now();
    let firsts = position.legal_moves().filter(|_| args.depth > 0);
    let branches: Vec<_> = firsts.filter_map(|mv| Some((mv, position.play(mv).ok()?))).collect();
    let divided: BTreeMap<String, u64> = args.threads.pool()?.install(|| {
        let each = branches.par_iter().with_max_len(1);
        each.map(|(mv, next)| (mv.to_string(), count(next, args.depth - 1))).collect()
    });
    let nodes = if args.depth == 0 { 1 } else { divided.values().sum::<u64>() };
    if args.json {
        let seconds = began.elapsed().as_secs_f64();
        let mut result =
            json!({"game": game, "depth": args.depth, "nodes": nodes, "seconds": seconds});
        if args.divide {
            result["divide"] = json!(divided);
        }
        return Ok(writeln!(out, "{result}")?);
    }
    for (mv, nodes) in divided.iter().filter(|_| args.divide) {
        writeln!(out, "{mv} {nodes}")?;
    }
    Ok(writeln!(out, "{nodes}")?)
}

/// Counts with the game known, which is quicker than asking at every node.
fn count(position: &AnyPosition, depth: u8) -> u64 {
    match position {
        AnyPosition::DualHex(position) => perft(position, depth),
        AnyPosition::Annuvin(position) => perft(position, depth),
        other => perft(other, depth),
    }
}
