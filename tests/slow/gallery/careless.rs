//! Engines with a careless parser, or with a count of games that wraps round.

use std::collections::BTreeSet;

use hexrules::{
    Game, Rule,
    dualhex::Size,
    testing::conform::{self, Engine, Referee},
};

use super::{
    fuzzed::found_by_fuzzing,
    options,
    real_engines::{adapted, assert_script_shows, send},
};

/// What a parser makes of a row's digits, on a board with this many rows.
type Slip = fn(&str, usize) -> String;

const SLIPS: [Slip; 4] = [
    |row, _| row[..1].into(),
    |row, _| row[row.len() - 1..].into(),
    |row, last| if row == "0" { last.to_string() } else { row.into() },
    |row, _| if row == "0" { "1".into() } else { row.into() },
];

/// An engine that makes the slip in one cell of each move, and only where the row is off the board.
fn careless(referee: Referee, slip: Slip, cell: usize, last: usize) -> impl Engine {
    adapted(referee, move |engine, command| {
        let Some(word) = command.strip_prefix("play ") else { return send(engine, command) };
        let mut parts = Vec::from_iter(word.split_inclusive(['@', '-', 'x']).map(String::from));
        if let Some(part) = parts.get_mut(cell) {
            let row = part.trim_matches(|letter: char| !letter.is_ascii_digit()).to_owned();
            if row.parse().is_ok_and(|row: usize| row == 0 || row > last) {
                *part = part.replace(&row, &slip(&row, last));
            }
        }
        send(engine, &format!("play {}", parts.concat()))
    })
}

fn assert_caught(game: &str, cell: usize, last: usize) {
    let options = options(game);
    let referee = if options.turns { Referee::with_whole_turns() } else { Referee::new() };
    for slip in SLIPS {
        let engine = || careless(referee.clone(), slip, cell, last);
        let failure = conform::check(&mut engine(), &options).expect_err(game);
        assert!(found_by_fuzzing(engine, &options).is_some(), "fuzzing missed a slip in {game}");
        assert_script_shows(&mut engine(), &failure);
        assert_eq!(failure.rule(), Some(Rule::Board), "{failure}");
        let report = failure.to_string();
        assert!(report.contains("off the board") && !report.contains("It plays size"), "{report}");
    }
}

#[test]
fn a_row_that_is_misread_is_caught_at_any_size() {
    for side in [1, 2, 5, 9, 12, 26] {
        assert_caught(&format!("dualhex {side}"), 1, side);
    }
}

#[test]
fn a_row_that_is_misread_is_caught_in_each_cell_of_a_leg_or_a_turn() {
    for game in ["annuvin", "annuvin-ludii", "annuvin turns", "annuvin-ludii turns"] {
        assert_caught(game, 0, 7);
        assert_caught(game, 1, 7);
    }
    assert_caught("annuvin turns", 2, 7);
}

/// An engine whose last game comes back once this many short games have begun.
fn wrapping(period: usize) -> impl Engine {
    let mut old = Referee::new();
    let mut age = 0;
    adapted(Referee::new(), move |engine, command| {
        let reply = send(engine, command)?;
        if command.starts_with("play") && reply == "true" && engine.record().moves().len() > 6 {
            old = engine.clone();
            age = 0;
        } else if command.starts_with("new_game") {
            age += 1;
            if age == period {
                *engine = old.clone();
            }
        }
        Ok(reply)
    })
}

#[test]
fn a_count_of_games_that_wraps_is_caught_by_every_seed() {
    for game in ["dualhex", "dualhex 9", "annuvin", "annuvin-ludii"] {
        for seed in 0..3 {
            let mut options = options(game);
            options.seed = seed;
            let failure = conform::check(&mut wrapping(256), &options).expect_err(game);
            assert!(
                failure
                    .to_string()
                    .contains("new_game does not reset everything, or the engine has a cache"),
                "{failure}"
            );
        }
    }
}

#[test]
fn every_size_is_played_in_the_first_tenth_of_a_run() {
    let mut commands = 0;
    let mut played = BTreeSet::new();
    let mut commands_to_last_size = 0;
    let mut engine = adapted(Referee::new(), |engine, command| {
        commands += 1;
        let has_moved = !engine.record().moves().is_empty();
        if has_moved && played.insert(engine.record().position().game()) {
            commands_to_last_size = commands;
        }
        send(engine, command)
    });
    conform::check(&mut engine, &options("dualhex")).unwrap();
    drop(engine);
    assert_eq!(played.len(), Size::all().count());
    assert!(10 * commands_to_last_size < commands, "{commands_to_last_size} of {commands}");
}

#[test]
fn a_report_is_cut_only_if_it_would_not_fit_a_hundred_lines() {
    let mut longest_whole = 0;
    for period in 70..95 {
        let mut options = options("dualhex 1");
        options.games = Some(0);
        let failure =
            conform::check(&mut Restarting { period, inner: None }, &options).unwrap_err();
        let report = failure.to_string();
        assert!(report.lines().count() <= 100, "{report}");
        if !report.contains("left out") {
            longest_whole = longest_whole.max(report.lines().count());
        }
    }
    assert_eq!(longest_whole, 100);
}

/// An engine that declines every game from its `period`-th on, until it is restarted.
struct Restarting {
    period: usize,
    inner: Option<(Referee, usize)>,
}

impl Restarting {
    fn referee(&mut self) -> &mut Referee {
        &mut self.inner.get_or_insert_default().0
    }
}

impl Engine for Restarting {
    fn new_game(&mut self, game: &str) -> conform::Answer<bool> {
        let (referee, games) = self.inner.get_or_insert_default();
        *games += 1;
        Ok(referee.new_game(game)? && *games < self.period)
    }

    fn legal_moves(&mut self) -> conform::Answer<Vec<String>> {
        self.referee().legal_moves()
    }

    fn play(&mut self, mv: &str) -> conform::Answer<bool> {
        self.referee().play(mv)
    }

    fn to_move(&mut self) -> conform::Answer<String> {
        self.referee().to_move()
    }

    fn outcome(&mut self) -> conform::Answer<String> {
        self.referee().outcome()
    }

    fn restart(&mut self) -> conform::Answer<bool> {
        self.inner = None;
        Ok(true)
    }
}

#[test]
fn an_engine_that_crashes_on_row_zero_gets_no_advice_on_sizes() {
    let mut engine = adapted(Referee::new(), |engine, command| {
        let is_small = engine.record().game().to_string() == "dualhex 2";
        if is_small && command.ends_with('0') && command.len() == "play WX@a0".len() {
            return Err("index out of range".into());
        }
        send(engine, command)
    });
    let report = conform::check(&mut engine, &options("dualhex")).unwrap_err().to_string();
    assert!(report.contains("index out of range") && !report.contains("sizes"), "{report}");
}
