//! Engines as searchers write them: with tables, fixed buffers and small counters.

use std::collections::HashMap;

use hexrules::{
    AnyPosition, Game,
    testing::conform::{self, Engine, Failure, Options, Referee},
};

use super::{
    annuvin::{Annuvin, Bug},
    options,
    real_engines::{adapted, assert_script_shows, send},
};

fn with_everything(game: &str) -> Options {
    let mut options = options(game);
    options.undo = true;
    options.set_position = true;
    options.malformed = true;
    options
}

/// The failure, whose report must be enough to show it again, and name no rule.
fn caught<E: Engine>(engine: impl Fn() -> E, options: &Options) -> Failure {
    let failure = conform::check(&mut engine(), options).unwrap_err();
    assert_script_shows(&mut engine(), &failure);
    assert_eq!(failure.rule(), None, "{failure}");
    failure
}

fn prints_its_script(failure: &Failure) -> bool {
    let report = failure.to_string();
    let script = failure.script();
    let ends = [&script[..script.len().min(5)], &script[script.len().saturating_sub(5)..]];
    assert!(report.lines().count() <= 86, "{report}");
    ends.iter().all(|lines| report.contains(&format!("    {}\n", lines.join("\n    "))))
}

/// It is a type of its own, so that it can restart.
#[derive(Default)]
struct Forgetful {
    referee: Referee,
    games: u32,
    is_spoilt: bool,
    /// It forgets White's last win after a fixed number of games, again and again.
    period: u32,
    last_win: Option<u32>,
}

impl Engine for Forgetful {
    fn new_game(&mut self, game: &str) -> conform::Answer<bool> {
        self.games += 1;
        self.is_spoilt = self.last_win.is_some_and(|game| self.games == game + self.period);
        self.referee.new_game(game)
    }

    fn legal_moves(&mut self) -> conform::Answer<Vec<String>> {
        self.referee.legal_moves()
    }

    fn play(&mut self, mv: &str) -> conform::Answer<bool> {
        let is_played = self.referee.play(mv)?;
        if self.referee.outcome()? == "white" {
            self.last_win.get_or_insert(self.games);
        }
        Ok(is_played)
    }

    fn to_move(&mut self) -> conform::Answer<String> {
        self.referee.to_move()
    }

    fn outcome(&mut self) -> conform::Answer<String> {
        if self.is_spoilt { Ok("white".into()) } else { self.referee.outcome() }
    }

    fn restart(&mut self) -> conform::Answer<bool> {
        *self = Self { period: self.period, ..Self::default() };
        Ok(true)
    }

    fn undo(&mut self) -> conform::Answer<bool> {
        self.referee.undo()
    }

    fn set_position(&mut self, line: &str) -> conform::Answer<bool> {
        self.referee.set_position(line)
    }
}

#[test]
fn a_counter_that_wraps_is_shrunk_by_whole_games_in_bounded_memory() {
    let memory = allocation_counter::measure(|| {
        let engine = || Forgetful { period: 256, ..Forgetful::default() };
        let failure = caught(engine, &with_everything("dualhex"));
        assert!(failure.script().len() < 256 + 20 && prints_its_script(&failure), "{failure}");
    });
    assert!(memory.bytes_max < 100 << 20, "{memory:?}");
}

#[test]
fn a_ring_of_earlier_states_is_too_short() {
    for (game, kept) in [("dualhex", 512), ("annuvin", 8192), ("annuvin-ludii turns", 1000)] {
        let engine = || {
            let referee =
                if game.ends_with("turns") { Referee::with_whole_turns() } else { Referee::new() };
            let mut deepest = 0;
            adapted(referee, move |engine, command| {
                let depth = engine.record().moves().len();
                deepest = if command.starts_with("new_game") { 0 } else { depth.max(deepest) };
                let is_lost = command == "undo" && depth > 0 && deepest - depth >= kept;
                if is_lost { Ok("false".into()) } else { send(engine, command) }
            })
        };
        let mut options = options(game);
        options.undo = true;
        options.refusals = false;
        assert!(prints_its_script(&caught(engine, &options)), "{game}");
    }
}

#[test]
fn an_undone_pass_that_stays_counted_shows_at_the_limit() {
    let engine = || {
        let mut undone_passes = 0;
        adapted(Referee::new(), move |engine, command| {
            let last = engine.record().moves().last().map(ToString::to_string);
            undone_passes += usize::from(command == "undo" && last.as_deref() == Some("pass"));
            undone_passes *= usize::from(!command.starts_with("new_game"));
            if undone_passes > 0 && engine.record().moves().len() == 9_999 {
                engine.play("pass")?;
                return Ok(if command == "outcome" { "draw" } else { "false" }.into());
            }
            send(engine, command)
        })
    };
    let mut options = options("annuvin-ludii");
    options.undo = true;
    assert!(conform::check(&mut engine(), &options).is_err());
}

#[test]
fn a_table_whose_key_lacks_a_field_is_caught_in_a_few_lines() {
    for (game, field) in [
        ("dualhex", "first="),
        ("dualhex", "dualhex"),
        ("annuvin", "mover="),
        ("annuvin", "moving="),
        ("annuvin-ludii", "budgets="),
        ("annuvin-ludii", "turns="),
        ("annuvin-ludii", "moves="),
    ] {
        // The table holds only what was set up, so that no game can show the fault.
        let engine = || {
            let mut table = HashMap::new();
            adapted(Referee::new(), move |engine, command| {
                let reply = send(engine, command)?;
                if command.starts_with("new_game") {
                    table.clear();
                }
                if command != "legal_moves" || !engine.record().moves().is_empty() {
                    return Ok(reply);
                }
                let line = engine.record().position().to_string().replace("dualhex ", "dualhex");
                let key: String = line.split(' ').filter(|word| !word.starts_with(field)).collect();
                Ok(table.entry(key).or_insert(reply).clone())
            })
        };
        let mut options = options(game);
        options.set_position = true;
        let failure = caught(engine, &options);
        assert!(failure.script().len() <= 5 && prints_its_script(&failure), "{field}: {failure}");
    }
}

#[test]
fn each_kind_of_invalid_position_is_offered() {
    for (game, kinds) in [
        ("dualhex 5", &["off the board", "two stones", "mover", "opened", "`first`"][..]),
        ("annuvin-ludii", &["off the board", "two stones", "mover", "six", "budget", "`turns`"]),
        ("annuvin", &["`moving`", "budget", "`turns`", "white=, black= and mover="]),
    ] {
        for kind in kinds {
            let engine = || {
                adapted(Referee::new(), |engine, command| {
                    let line = command.strip_prefix("set_position ");
                    let error = line.and_then(|line| line.parse::<AnyPosition>().err());
                    if error.is_some_and(|error| error.to_string().contains(kind)) {
                        return Ok("true".into());
                    }
                    send(engine, command)
                })
            };
            let failure = caught(engine, &with_everything(game));
            assert!(failure.script().len() == 2 && prints_its_script(&failure), "{failure}");
        }
    }
}

#[test]
fn a_full_buffer_is_reported_with_both_lengths() {
    for (game, room) in [("dualhex", 2690), ("annuvin", 110), ("annuvin turns", 384)] {
        let engine = || {
            let referee =
                if game.ends_with("turns") { Referee::with_whole_turns() } else { Referee::new() };
            adapted(referee, move |engine, command| {
                Ok(Vec::from_iter(send(engine, command)?.split(' ').take(room)).join(" "))
            })
        };
        let failure = conform::check(&mut engine(), &options(game)).unwrap_err();
        assert!(
            failure.to_string().contains(&format!(", and the engine lists {room}.")),
            "{failure}"
        );
        assert_eq!(failure.rule(), None, "{failure}");
        assert_eq!(prints_its_script(&failure), game.ends_with("turns"), "{failure}");
    }
}

#[test]
fn a_stuck_player_who_loses_is_blamed_on_no_rule() {
    let engine = || {
        adapted(Referee::new(), |engine, command| {
            if command == "outcome" && engine.legal_moves()? == ["pass"] {
                return Ok((!engine.record().position().mover().unwrap()).to_string());
            }
            send(engine, command)
        })
    };
    caught(engine, &options("annuvin-ludii"));
}

#[test]
fn no_refusals_is_advised_only_for_an_engine_that_trusts_every_move() {
    let mut options = options("annuvin");
    for (accepted, is_advised) in [("play ", true), ("play swap", false), ("play stop", false)] {
        options.malformed = accepted == "play swap";
        let mut engine = adapted(Annuvin::with(Bug::None), |engine, command| {
            let reply = send(engine, command)?;
            Ok(if command.starts_with(accepted) { "true".into() } else { reply })
        });
        let report = conform::check(&mut engine, &options).unwrap_err().to_string();
        assert_eq!(report.contains("`Options::refusals` off"), is_advised, "{report}");
    }
}
