//! Engines that cache their lists of moves, under a right key or a wrong one.

use std::collections::HashMap;

use hexrules::{
    AnyPosition, Game,
    testing::conform::{self, Answer, Engine, Failure, Options, Referee},
};

use super::{
    fuzzed::found_by_fuzzing,
    options,
    real_engines::{adapted, assert_script_shows, send},
};

/// What a key leaves out.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Gap {
    Nothing,
    Field(&'static str),
    WhiteBudget,
    BlackBudget,
    /// The key has the colour of the turn's first stone, and not its shape.
    FirstShape,
    /// The key says that some stone is moving, and not which.
    MovingCell,
}

fn key(position: &AnyPosition, gap: Gap) -> String {
    let mut key = String::new();
    for field in position.to_string().split(' ') {
        key += match (field.split_once('='), gap) {
            (Some(("turns" | "moves", _)), _) if position.outcome().is_none() => "",
            (Some((name, _)), Gap::Field(left_out)) if name == left_out => "",
            (Some(("budgets", both)), Gap::WhiteBudget) => &both[1..],
            (Some(("budgets", both)), Gap::BlackBudget) => &both[..1],
            (Some(("first", kind)), Gap::FirstShape) => &kind[..1],
            (Some(("moving", _)), Gap::MovingCell) => "moving",
            _ => field,
        };
    }
    key
}

#[derive(Clone)]
struct Caching {
    referee: Referee,
    gap: Gap,
    lists: HashMap<String, Vec<String>>,
    clears_at_new_game: bool,
    can_restart: bool,
    /// Whether `play` refuses a move that the cached list lacks.
    plays_from_list: bool,
}

impl Caching {
    fn new(gap: Gap) -> Self {
        Self {
            referee: Referee::new(),
            gap,
            lists: HashMap::new(),
            clears_at_new_game: false,
            can_restart: true,
            plays_from_list: false,
        }
    }
}

impl Engine for Caching {
    fn new_game(&mut self, game: &str) -> Answer<bool> {
        if self.clears_at_new_game {
            self.lists.clear();
        }
        self.referee.new_game(game)
    }

    fn legal_moves(&mut self) -> Answer<Vec<String>> {
        let key = key(self.referee.record().position(), self.gap);
        Ok(self.lists.entry(key).or_insert_with(|| self.referee.legal_moves().unwrap()).clone())
    }

    fn play(&mut self, mv: &str) -> Answer<bool> {
        if self.plays_from_list && !self.legal_moves()?.iter().any(|listed| listed == mv) {
            return Ok(false);
        }
        self.referee.play(mv)
    }

    fn to_move(&mut self) -> Answer<String> {
        self.referee.to_move()
    }

    fn outcome(&mut self) -> Answer<String> {
        self.referee.outcome()
    }

    fn restart(&mut self) -> Answer<bool> {
        if self.can_restart {
            self.lists.clear();
        }
        Ok(self.can_restart)
    }

    fn undo(&mut self) -> Answer<bool> {
        self.referee.undo()
    }
}

/// The failure, whose report must show both positions, name the field, and blame no rule.
fn caught(engine: &Caching, options: &Options, field: &str) -> Failure {
    let gap = engine.gap;
    let Err(failure) = conform::check(&mut engine.clone(), options) else {
        panic!("{gap:?} was missed under {options:?}");
    };
    let report = failure.to_string();
    assert!(report.contains("right for: ") && report.contains("wrong for: "), "{gap:?}: {report}");
    assert!(report.contains(&format!("(`{field}`)")), "{gap:?}: {report}");
    assert!(failure.rule().is_none() && !report.contains("new_game does not"), "{report}");
    assert_script_shows(&mut engine.clone(), &failure);
    let questions = failure.script().iter().filter(|line| *line == "legal_moves");
    assert!(questions.count() <= 2 && failure.script().len() < 120, "{report}");
    failure
}

const WRONG_KEYS: [(&str, Gap, &str); 16] = [
    ("dualhex 2", Gap::Field("first"), "first"),
    ("dualhex 9", Gap::Field("first"), "first"),
    ("dualhex 13", Gap::FirstShape, "first"),
    ("dualhex 26", Gap::Field("first"), "first"),
    ("annuvin", Gap::Field("mover"), "mover"),
    ("annuvin", Gap::Field("moving"), "moving"),
    ("annuvin", Gap::MovingCell, "moving"),
    ("annuvin", Gap::Field("budgets"), "budgets"),
    ("annuvin", Gap::WhiteBudget, "budgets"),
    ("annuvin", Gap::BlackBudget, "budgets"),
    ("annuvin-ludii", Gap::Field("mover"), "mover"),
    ("annuvin-ludii", Gap::Field("moving"), "moving"),
    ("annuvin-ludii", Gap::MovingCell, "moving"),
    ("annuvin-ludii", Gap::Field("budgets"), "budgets"),
    ("annuvin-ludii", Gap::WhiteBudget, "budgets"),
    ("annuvin-ludii", Gap::BlackBudget, "budgets"),
];

#[test]
fn a_key_that_lacks_a_field_is_caught_by_every_seed() {
    for (game, gap, field) in WRONG_KEYS {
        for seed in 0..3 {
            let mut options = options(game);
            options.seed += seed;
            let failure = caught(&Caching::new(gap), &options, field);
            assert!(game.starts_with("annuvin") || failure.script().len() <= 12, "{failure}");
        }
    }
}

#[test]
fn clearing_the_cache_does_not_hide_a_wrong_key_from_undo() {
    for (game, gap, field) in WRONG_KEYS {
        let mut options = options(game);
        options.undo = true;
        caught(&Caching { clears_at_new_game: true, ..Caching::new(gap) }, &options, field);
    }
}

#[test]
fn a_key_without_the_mover_is_caught_within_one_game_even_without_undo() {
    for game in ["annuvin", "annuvin-ludii"] {
        let engine = Caching { clears_at_new_game: true, ..Caching::new(Gap::Field("mover")) };
        caught(&engine, &options(game), "mover");
    }
}

#[test]
fn an_engine_that_cannot_restart_gets_both_routes_too() {
    for (game, gap, field) in WRONG_KEYS {
        caught(&Caching { can_restart: false, ..Caching::new(gap) }, &options(game), field);
    }
}

#[test]
fn a_wrong_key_is_caught_without_lists_if_play_uses_the_cache() {
    for (game, gap, field) in WRONG_KEYS {
        let mut options = options(game);
        options.list = false;
        caught(&Caching { plays_from_list: true, ..Caching::new(gap) }, &options, field);
    }
}

#[test]
fn a_wrong_key_is_caught_in_whole_turns() {
    for (game, field) in [
        ("annuvin turns", "mover"),
        ("annuvin-ludii turns", "mover"),
        ("annuvin-ludii turns", "budgets"),
    ] {
        let referee = Referee::with_whole_turns();
        caught(&Caching { referee, ..Caching::new(Gap::Field(field)) }, &options(game), field);
    }
}

#[test]
fn a_right_key_passes() {
    for game in ["dualhex 5", "annuvin", "annuvin-ludii"] {
        let mut options = options(game);
        options.undo = true;
        conform::check(&mut Caching::new(Gap::Nothing), &options).unwrap();
    }
}

/// The waiting player's budget changes no answer until their turn, so only a cache of where moves lead can
/// go wrong by leaving it out.
#[test]
fn a_cache_of_next_positions_needs_the_waiting_players_budget() {
    let mut next_positions: HashMap<String, String> = HashMap::new();
    let mut engine = adapted(Referee::new(), move |engine, command| {
        let before = *engine.record().position();
        let reply = send(engine, command)?;
        let after = *engine.record().position();
        if command.starts_with("play") && reply == "true" && after.outcome().is_none() {
            let is_whites_turn = before.mover() == Some(hexrules::Player::White);
            let gap = if is_whites_turn { Gap::BlackBudget } else { Gap::WhiteBudget };
            let line = after.to_string();
            let cached = next_positions.entry(key(&before, gap) + command).or_insert(line);
            if key(&cached.parse()?, Gap::Nothing) != key(&after, Gap::Nothing) {
                engine.set_position(cached)?;
            }
        }
        Ok(reply)
    });
    assert!(conform::check(&mut engine, &options("annuvin-ludii")).is_err());
}

/// An engine with a right cache, whose state is spoilt whenever `spoils` says so, until its next game. It
/// then gives a wrong list at any position that it has not listed before.
fn hidden_by_a_cache(mut spoils: impl FnMut(&Referee, &str) -> bool) -> impl Engine {
    let mut lists: HashMap<AnyPosition, String> = HashMap::new();
    let mut is_spoilt = false;
    adapted(Referee::new(), move |engine, command| {
        is_spoilt &= !command.starts_with("new_game");
        is_spoilt |= spoils(engine, command);
        let reply = send(engine, command)?;
        if command != "legal_moves" {
            return Ok(reply);
        }
        let fresh = if is_spoilt { String::new() } else { reply };
        Ok(lists.entry(*engine.record().position()).or_insert(fresh).clone())
    })
}

#[test]
fn a_right_cache_does_not_hide_a_count_of_games_that_wraps() {
    for game in ["dualhex", "dualhex 9", "annuvin", "annuvin-ludii"] {
        for seed in 0..3 {
            // The stones of a long game stay on the board, and count again 256 games later.
            let mut age = 0;
            let mut engine = hidden_by_a_cache(move |engine, command| {
                if !command.starts_with("new_game") {
                    return false;
                }
                age = if engine.record().moves().len() > 6 { 1 } else { age + 1 };
                age == 256
            });
            let mut options = options(game);
            options.seed += seed;
            assert!(conform::check(&mut engine, &options).is_err(), "{game}");
        }
    }
}

#[test]
fn a_right_cache_does_not_hide_an_engine_that_must_be_asked_in_order() {
    for game in ["dualhex 9", "annuvin", "annuvin-ludii"] {
        // Its list is wrong if that is the first question of a game of several moves.
        let mut was_asked = false;
        let mut engine = hidden_by_a_cache(move |engine, command| {
            was_asked &= !command.starts_with("new_game");
            let spoils =
                command == "legal_moves" && !was_asked && engine.record().moves().len() > 8;
            was_asked |= ["outcome", "to_move", "legal_moves"].contains(&command);
            spoils
        });
        assert!(conform::check(&mut engine, &options(game)).is_err(), "{game}");
    }
}

#[test]
fn a_right_cache_does_not_hide_the_harm_of_a_refused_undo() {
    for game in ["dualhex 9", "annuvin"] {
        let mut engine = hidden_by_a_cache(|engine, command| {
            command == "undo" && engine.record().moves().is_empty()
        });
        let mut options = options(game);
        options.undo = true;
        assert!(conform::check(&mut engine, &options).is_err(), "{game}");
    }
}

#[test]
fn a_key_that_lacks_a_field_is_caught_by_fuzzing() {
    for (game, gap, _) in WRONG_KEYS {
        let failure = found_by_fuzzing(|| Caching::new(gap), &options(game));
        assert!(failure.is_some(), "{gap:?} was missed in {game}");
    }
}
