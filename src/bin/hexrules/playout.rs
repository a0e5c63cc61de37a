//! `hexrules playout`: plays uniformly random games.

use std::{io::Write, time::Instant};

use hexrules::{AnyPosition, Game, PlayoutEvent, Tally, record::Record, seeded};
use rayon::prelude::*;
use serde_json::json;

use crate::{
    options::{StartArgs, Threads},
    output::{Stop, progress, write_json},
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    start: StartArgs,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    games: u64,
    /// Chooses the games; it repeats within a release
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Leave a game unfinished after this many moves
    #[arg(long, value_name = "M", default_value_t = 10_000)]
    max_moves: u32,
    #[command(flatten)]
    threads: Threads,
    /// Print the games instead, one JSON record a line
    #[arg(long)]
    records: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// Games in one piece of work. Each batch has bits of its own, so it is the same on any thread.
const BATCH: u64 = 256;

impl Args {
    /// How many games a batch has, and its source of bits.
    fn batch(&self, index: u64) -> (u64, impl FnMut() -> u64) {
        (BATCH.min(self.games - index * BATCH), seeded(seeded(self.seed)().wrapping_add(index)))
    }
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<(), Stop> {
    let start = args.start.start()?;
    let pool = args.threads.pool()?;
    let batches = 0..args.games.div_ceil(BATCH);
    let bar = progress(Some(args.games), "games");
    if args.records {
        // Records wait in memory for no more than one batch a thread.
        for first in batches.clone().step_by(pool.current_num_threads()) {
            let texts = pool.broadcast(|thread| {
                let index = first + thread.index() as u64;
                if batches.contains(&index) { Some(records(args, &start, index)) } else { None }
            });
            for text in texts.iter().flatten() {
                // The records may go to the terminal that shows the bar.
                bar.suspend(|| out.write_all(text.as_bytes()).and_then(|()| out.flush()))?;
                bar.inc(BATCH.min(args.games - bar.position()));
            }
        }
        return Ok(());
    }
    let began = Instant::now();
    let play_batch = |index| {
        let (count, random) = args.batch(index);
        let tally = start.playouts(count, args.max_moves, random);
        bar.inc(count);
        tally
    };
    // A bridge gives each thread the next batch when it is free, so none waits for a slower one.
    let tally: Tally = pool.install(|| batches.par_bridge().map(play_batch).sum());
    let seconds = began.elapsed().as_secs_f64();
    drop(bar);
    Ok(report(args, &start, &tally, seconds, out)?)
}

/// The games of one batch, a JSON record a line.
fn records(args: &Args, start: &AnyPosition, index: u64) -> String {
    let (count, random) = args.batch(index);
    let empty = Record::from_position(*start);
    let mut lines = String::new();
    let mut record = empty.clone();
    start.playouts_with(count, args.max_moves, random, |event| match event {
        PlayoutEvent::Move(mv) => record.push(mv).expect("a playout's moves are legal"),
        PlayoutEvent::End(_) => {
            lines += &format!("{}\n", json!(record));
            record = empty.clone();
        }
    });
    lines
}

fn report(
    args: &Args,
    start: &AnyPosition,
    tally: &Tally,
    seconds: f64,
    out: &mut impl Write,
) -> std::io::Result<()> {
    let game = start.game();
    let games = args.games;
    let results = [
        ("white", tally.white),
        ("black", tally.black),
        ("draw", tally.draw),
        ("unfinished", tally.unfinished),
    ];
    if args.json {
        let mut all =
            json!({"game": game, "games": games, "actions": tally.moves, "seconds": seconds});
        for (name, count) in results {
            all[name] = json!(count);
            all["intervals"][name] = json!(wilson_interval(count, games));
        }
        return write_json(out, &all);
    }
    let each = |total: u64| total as f64 / games.max(1) as f64;
    writeln!(out, "{game}: {games} games of {:.1} moves on average\n", each(tally.moves))?;
    writeln!(out, "{:10} {:>12} {:>8}  95% interval", "result", "games", "share")?;
    for (name, count) in results {
        let [low, high] = wilson_interval(count, games).map(|bound| 100.0 * bound);
        writeln!(
            out,
            "{name:10} {count:12} {:7.2}%  {low:.2}% to {high:.2}%",
            100.0 * each(count)
        )?;
    }
    writeln!(out, "\n{seconds:.3} seconds, {:.0} games a second", games as f64 / seconds)
}

/// Wilson's 95% interval for a share. Unlike the plain one, it is sound near 0 and 1.
fn wilson_interval(count: u64, games: u64) -> [f64; 2] {
    const Z: f64 = 1.959_964;
    let count = count as f64;
    let games = games as f64;
    let spread = Z * (count * (games - count) / games.max(1.0) + Z * Z / 4.0).sqrt();
    [-spread, spread].map(|by| ((count + Z * Z / 2.0 + by) / (games + Z * Z)).clamp(0.0, 1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wilson_intervals_match_known_values() {
        let percents =
            |count, games| wilson_interval(count, games).map(|it| format!("{:.1}", 100.0 * it));
        assert_eq!(percents(50, 100), ["40.4", "59.6"]);
        assert_eq!(percents(0, 10), ["0.0", "27.8"]);
        assert_eq!(percents(0, 0), ["0.0", "100.0"]);
    }
}
