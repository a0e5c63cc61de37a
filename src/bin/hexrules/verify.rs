//! `hexrules verify`: checks every law.

use std::io::{self, Write};

use hexrules::{
    record::Record,
    seeded,
    testing::{generate, laws},
};
use rayon::prelude::*;
use serde_json::json;

use crate::output::{Stop, progress, verdict};

#[derive(clap::Args)]
pub struct Args {
    /// Chooses the games; it repeats within a release
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// How many seeded games of each of the three kinds to add to the named corners
    #[arg(long, value_name = "N", default_value_t = 128)]
    cases: u32,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

type Check<'a> = Box<dyn Fn(&Record) -> Result<u64, String> + Sync + 'a>;

struct Row<'a> {
    name: &'a str,
    check: Check<'a>,
    cases: u64,
    /// The first game that broke the law, shrunk, and how it broke it.
    failure: Option<(Record, String)>,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<(), Stop> {
    let rows = laws::all().map(|law| {
        let check = |game: &Record| law.check_game(game).map_err(|broken| broken.to_string());
        Row { name: law.name(), check: Box::new(check), cases: 0, failure: None }
    });
    verify(args, rows.collect(), out)
}

fn verify(args: &Args, mut rows: Vec<Row<'_>>, out: &mut impl Write) -> Result<(), Stop> {
    let (corners, first_seed) = (generate::corners(), seeded(args.seed)());
    let bar = progress(corners.len() as u64 + 3 * u64::from(args.cases));
    let seeds = (0..args.cases).map(|index| first_seed.wrapping_add(index.into()));
    for game in corners.into_iter().chain(seeds.flat_map(generate::one_of_each)) {
        let checked: Vec<_> =
            rows.par_iter().map(|row| row.failure.is_none().then(|| (row.check)(&game))).collect();
        for (row, checked) in rows.iter_mut().zip(checked) {
            match checked {
                Some(Ok(cases)) => row.cases += cases,
                Some(Err(how)) => {
                    let short = generate::minimise(game.clone(), |game| (row.check)(game).is_err());
                    let how = (row.check)(&short).err().unwrap_or(how);
                    row.failure = Some((short, how));
                }
                None => {}
            }
        }
        bar.inc(1);
    }
    drop(bar);
    let ok = rows.iter().all(|row| row.failure.is_none());
    verdict(
        ok,
        if args.json { write_json(args, ok, &rows, out) } else { write_table(args, &rows, out) },
    )
}

fn write_json(args: &Args, ok: bool, rows: &[Row<'_>], out: &mut impl Write) -> io::Result<()> {
    let laws = rows.iter().map(|row| {
        let mut law = json!({"name": row.name, "cases": row.cases, "ok": row.failure.is_none()});
        if let Some((record, how)) = &row.failure {
            (law["record"], law["detail"]) = (json!(record), json!(how));
        }
        law
    });
    // A seed can be too large for a JavaScript number.
    writeln!(
        out,
        "{}",
        json!({"ok": ok, "seed": args.seed.to_string(), "laws": laws.collect::<Vec<_>>()})
    )
}

fn write_table(args: &Args, rows: &[Row<'_>], out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{:30} {:>12}  result", "law", "cases")?;
    for Row { name, cases, failure, .. } in rows {
        writeln!(out, "{name:30} {cases:12}  {}", if failure.is_none() { "ok" } else { "BROKEN" })?;
    }
    for (record, how) in rows.iter().filter_map(|row| row.failure.as_ref()) {
        write!(
            out,
            "\n# {how}\n# hexrules verify --seed {} --cases {}\n{record}",
            args.seed, args.cases
        )?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use hexrules::Game;

    use super::*;

    #[test]
    fn a_false_law_gives_its_seed_and_a_short_record() {
        let check =
            |game: &Record| game.position().outcome().map_or(Ok(1), |_| Err("it ended".into()));
        let row = Row { name: "games-never-end", check: Box::new(check), cases: 0, failure: None };
        let mut out = Vec::new();
        let result = verify(&Args { seed: 7, cases: 1, json: false }, vec![row], &mut out);
        let report = String::from_utf8(out).unwrap();
        assert!(matches!(result, Err(Stop::Broken(None))));
        assert!(report.contains("BROKEN") && report.contains("--seed 7"), "{report}");
        let record: Record = report.parse().unwrap();
        assert!(record.moves().len() <= 2 && check(&record).is_err(), "{report}");
    }
}
