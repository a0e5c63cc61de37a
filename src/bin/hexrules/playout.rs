//! `hexrules playout`: plays uniformly random games.

use std::{
    array,
    fmt::Write as _,
    io::Write,
    iter,
    sync::atomic::{AtomicU64, Ordering},
    time::Instant,
};

use hexrules::{AnyPosition, Game, Outcome, Player, Playout, seeded};
use rayon::prelude::*;
use serde_json::json;

use crate::{
    options::{GameArgs, Threads},
    output::{Stop, or_none, progress},
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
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

/// Games in one piece of work. Records wait in memory for no more than one batch.
const BATCH: u64 = 1024;

const RESULTS: [(&str, Option<Outcome>); 4] = [
    ("white", Some(Outcome::Win(Player::White))),
    ("black", Some(Outcome::Win(Player::Black))),
    ("draw", Some(Outcome::Draw)),
    ("unfinished", None),
];

#[derive(Default)]
struct Tally {
    results: [u64; RESULTS.len()],
    moves: u64,
}

impl Tally {
    fn add(&mut self, playout: Playout) {
        for (count, (_, outcome)) in self.results.iter_mut().zip(RESULTS) {
            *count += u64::from(playout.outcome == outcome);
        }
        self.moves += u64::from(playout.length);
    }
}

impl Args {
    /// Each game has bits of its own, so it is the same on whichever thread it runs.
    fn random(&self, game: u64) -> impl FnMut() -> u64 {
        seeded(seeded(self.seed)().wrapping_add(game))
    }

    fn batch(&self, index: u64) -> std::ops::Range<u64> {
        index * BATCH..self.games.min((index + 1).saturating_mul(BATCH))
    }
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<(), Stop> {
    let (start, pool) = (args.game.choice()?.game.start(), args.threads.pool()?);
    let batches = 0..args.games.div_ceil(BATCH);
    if args.records {
        for games in batches.map(|index| args.batch(index)) {
            let lines: Vec<String> = pool
                .install(|| games.into_par_iter().map(|game| record(args, &start, game)).collect());
            lines.iter().try_for_each(|line| writeln!(out, "{line}"))?;
        }
        return Ok(());
    }
    let (bar, began) = (progress(args.games), Instant::now());
    // Each thread takes the next batch when it is free, so none waits for a slower one.
    let next_batch = AtomicU64::new(0);
    let tallies = pool.broadcast(|_| {
        let mut tally = Tally::default();
        let claim = || {
            Some(next_batch.fetch_add(1, Ordering::Relaxed)).filter(|index| batches.contains(index))
        };
        for games in iter::from_fn(claim).map(|index| args.batch(index)) {
            games
                .clone()
                .for_each(|game| tally.add(start.playout(args.max_moves, args.random(game))));
            bar.inc(games.end - games.start);
        }
        tally
    });
    let tally = Tally {
        results: array::from_fn(|result| tallies.iter().map(|part| part.results[result]).sum()),
        moves: tallies.iter().map(|part| part.moves).sum(),
    };
    let seconds = began.elapsed().as_secs_f64();
    drop(bar);
    Ok(report(args, &start, &tally, seconds, out)?)
}

fn record(args: &Args, start: &AnyPosition, game: u64) -> String {
    let mut moves = String::new();
    let playout = start.playout_moves(args.max_moves, args.random(game), |mv| {
        write!(moves, " {mv}").expect("a string takes any text");
    });
    let (moves, outcome) = (moves.trim_start(), or_none(playout.outcome));
    json!({"version": 1, "game": start.game(), "moves": moves, "outcome": outcome}).to_string()
}

fn report(
    args: &Args,
    start: &AnyPosition,
    tally: &Tally,
    seconds: f64,
    out: &mut impl Write,
) -> std::io::Result<()> {
    let (game, games) = (start.game(), args.games);
    let results = RESULTS.iter().map(|(name, _)| *name).zip(tally.results);
    if args.json {
        let mut all =
            json!({"game": game, "games": games, "actions": tally.moves, "seconds": seconds});
        for (name, count) in results {
            all[name] = json!(count);
            all["intervals"][name] = json!(wilson_interval(count, games));
        }
        return writeln!(out, "{all}");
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
    let (count, games) = (count as f64, games as f64);
    let spread = Z * (count * (games - count) / games.max(1.0) + Z * Z / 4.0).sqrt();
    [-spread, spread].map(|by| ((count + Z * Z / 2.0 + by) / (games + Z * Z)).clamp(0.0, 1.0))
}
