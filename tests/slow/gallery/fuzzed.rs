//! `check_bytes` gives its costly tests to only a few inputs. Each of them must still come up.

use hexrules::{
    Game, seeded,
    testing::conform::{self, Engine, Failure, Options, Referee},
};

use super::{
    options,
    real_engines::{adapted, send},
};

/// The first failure among short random inputs, each on a fresh engine. A fuzzer runs this many in a few seconds.
pub fn found_by_fuzzing<E: Engine>(engine: impl Fn() -> E, options: &Options) -> Option<Failure> {
    let mut random = seeded(options.seed);
    (0..10_000).find_map(|_| {
        let bytes = Vec::from_iter((0..4 + random() % 12).map(|_| random() as u8));
        conform::check_bytes(&mut engine(), options, &bytes).err()
    })
}

/// An engine that forgets the outcome, or invents one, once a game that `is_affected` has this many moves.
fn wrong_after(moves: usize, is_affected: fn(&str) -> bool) -> impl Engine {
    adapted(Referee::new(), move |engine, command| {
        let position = *engine.record().position();
        let is_late = engine.record().moves().len() >= moves;
        if command == "outcome" && is_late && is_affected(&position.game().to_string()) {
            return Ok(if position.outcome().is_some() { "none" } else { "draw" }.into());
        }
        send(engine, command)
    })
}

#[test]
fn a_fault_late_in_a_game_on_one_large_board_is_found() {
    let sizes: [fn(&str) -> bool; 2] = [|game| game == "dualhex 19", |game| game == "dualhex 26"];
    for is_affected in sizes {
        assert!(found_by_fuzzing(|| wrong_after(200, is_affected), &Options::dualhex()).is_some());
    }
}

#[test]
fn a_fault_after_thousands_of_moves_is_found() {
    for game in ["annuvin", "annuvin-ludii"] {
        assert!(found_by_fuzzing(|| wrong_after(2_400, |_| true), &options(game)).is_some());
    }
}
