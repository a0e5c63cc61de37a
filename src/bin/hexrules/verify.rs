//! `hexrules verify`: checks every law.

use std::io::{self, Write};

use hexrules::{
    escape,
    record::Record,
    seeded,
    testing::{
        generate,
        laws::{self, Law},
    },
};
use rayon::prelude::*;
use serde::Serialize;

use crate::output::{Stop, progress, verdict, write_json};

#[derive(clap::Args)]
pub struct Args {
    /// Chooses the games; it repeats within a release
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// How many seeded games of each of the three kinds to play from the standard start, and again from
    /// set-up positions
    #[arg(long, value_name = "N", default_value_t = 128)]
    cases: u32,
    /// Check only this law, such as no-draw; may be repeated
    #[arg(long, value_name = "NAME")]
    law: Vec<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

type Check<'a> = Box<dyn Fn(&Record) -> Result<u64, String> + Send + 'a>;

/// One law, and how it has fared.
#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    #[serde(skip)]
    check: Check<'a>,
    cases: u64,
    ok: bool,
    #[serde(flatten)]
    counterexample: Option<Counterexample>,
}

/// The first game that broke a law, shrunk, and how it broke it.
#[derive(Serialize)]
struct Counterexample {
    record: Record,
    detail: String,
}

#[derive(Serialize)]
struct Report<'a> {
    ok: bool,
    /// A seed can be too large for a JavaScript number.
    seed: String,
    laws: Vec<Row<'a>>,
    /// A sentence for each stored game that no longer replays.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    stored_games: Vec<String>,
}

impl<'a> Row<'a> {
    fn new(name: &'a str, check: Check<'a>) -> Self {
        Self { name, check, cases: 0, ok: true, counterexample: None }
    }

    fn try_game(&mut self, game: &Record) {
        match (self.check)(game) {
            Ok(cases) => self.cases += cases,
            Err(detail) => {
                let record = generate::minimise(game.clone(), |game| (self.check)(game).is_err());
                let detail = (self.check)(&record).err().unwrap_or(detail);
                self.ok = false;
                self.counterexample = Some(Counterexample { record, detail });
            }
        }
    }
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<(), Stop> {
    let mut wanted = Vec::new();
    for name in &args.law {
        wanted.push(law_named(name)?.name());
    }
    let mut rows = Vec::new();
    for law in laws::all().filter(|law| wanted.is_empty() || wanted.contains(&law.name())) {
        let check = |game: &Record| law.check_game(game).map_err(|broken| broken.to_string());
        rows.push(Row::new(law.name(), Box::new(check)));
    }
    verify(args, rows, generate::stored_games_that_differ(), out)
}

/// Takes a test's spelling too, with `_` for `-`.
fn law_named(typed: &str) -> Result<&'static Law, Stop> {
    let name = typed.to_lowercase().replace('_', "-");
    if let Some(law) = laws::all().find(|law| law.name() == name) {
        return Ok(law);
    }
    let mut names: Vec<&str> = laws::all().map(Law::name).collect();
    let nearness = |known: &str| {
        f64::from(u8::from(known.contains(&name))) + strsim::sorensen_dice(known, &name)
    };
    names.sort_by(|one, other| nearness(other).total_cmp(&nearness(one)));
    let nearest = names[..3].join(", ");
    Err(Stop::Unable(format!(
        "no law is called `{}`; the nearest are {nearest}",
        escape(typed, 60)
    )))
}

/// A game of each kind from the standard start, and one from a set-up position.
fn seeded_games(seed: u64) -> Vec<Record> {
    let mut games = Vec::new();
    for game in generate::one_of_each(seed) {
        games.push(generate::set_up_game(game.game(), seed));
        games.push(game);
    }
    games
}

fn verify(
    args: &Args,
    mut rows: Vec<Row<'_>>,
    stored_games: Vec<String>,
    out: &mut impl Write,
) -> Result<(), Stop> {
    const GAMES_FOR_EACH_SEED: u64 = 6;
    let corners = generate::corners();
    let first_seed = seeded(args.seed)();
    let bar =
        progress(Some(corners.len() as u64 + GAMES_FOR_EACH_SEED * u64::from(args.cases)), "games");
    let seeds = (0..args.cases).map(|index| first_seed.wrapping_add(index.into()));
    for game in corners.into_iter().chain(seeds.flat_map(seeded_games)) {
        rows.par_iter_mut().filter(|row| row.ok).for_each(|row| row.try_game(&game));
        bar.inc(1);
    }
    drop(bar);
    let ok = stored_games.is_empty() && rows.iter().all(|row| row.ok);
    let report = Report { ok, seed: args.seed.to_string(), laws: rows, stored_games };
    let written =
        if args.json { write_json(out, &report) } else { write_table(args, &report, out) };
    verdict(ok, written)
}

fn write_table(args: &Args, report: &Report<'_>, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{:30} {:>12}  result", "law", "cases")?;
    for Row { name, cases, ok, .. } in &report.laws {
        writeln!(out, "{name:30} {cases:12}  {}", if *ok { "ok" } else { "BROKEN" })?;
    }
    for difference in &report.stored_games {
        writeln!(out, "\n# {difference}")?;
    }
    let Args { seed, cases, .. } = args;
    for row in &report.laws {
        if let Some(Counterexample { record, detail }) = &row.counterexample {
            writeln!(out, "\n# {detail}")?;
            writeln!(out, "# hexrules verify --seed {seed} --cases {cases} --law {}", row.name)?;
            write!(out, "{record}")?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use hexrules::{Game, Outcome};

    use super::*;

    /// The report of a run that must fail.
    fn report_of(check: Check<'_>, stored_games: Vec<String>) -> String {
        let args = Args { seed: 7, cases: 8, law: Vec::new(), json: false };
        let mut out = Vec::new();
        let result = verify(&args, vec![Row::new("a-law", check)], stored_games, &mut out);
        assert!(matches!(result, Err(Stop::Broken(None))));
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn a_false_law_gives_its_seed_and_a_short_record() {
        let check =
            |game: &Record| game.position().outcome().map_or(Ok(1), |_| Err("it ended".into()));
        let report = report_of(Box::new(check), Vec::new());
        assert!(report.contains("BROKEN") && report.contains("--seed 7"), "{report}");
        let record: Record = report[report.find("\n# ").unwrap()..].parse().unwrap();
        assert!(record.moves().len() <= 2 && check(&record).is_err(), "{report}");
    }

    #[test]
    fn some_games_start_just_before_a_limit() {
        let check = |game: &Record| {
            let is_soon_drawn = game.result() == Some(Outcome::Draw) && game.moves().len() < 100;
            if is_soon_drawn { Err("it was drawn".into()) } else { Ok(1) }
        };
        assert!(report_of(Box::new(check), Vec::new()).contains("position: annuvin-ludii"));
    }

    #[test]
    fn a_stored_game_that_differs_fails_the_run() {
        let report = report_of(Box::new(|_| Ok(1)), vec!["`tie` no longer replays".into()]);
        assert!(report.contains("# `tie` no longer replays"), "{report}");
    }
}
