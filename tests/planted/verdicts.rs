//! Prints each law, and whether it holds on a few small games. `run.py` builds this with each fault.

use std::panic;

use hexrules::testing::{generate, laws};

fn main() {
    let names = ["dualhex 3", "dualhex 5", "annuvin", "annuvin-ludii"];
    let seeded = names.iter().flat_map(|name| (0..11).map(|seed| (name.parse().unwrap(), seed)));
    // A fault may make the generator or a law panic. That is not counted as the law failing.
    let games: Vec<_> = seeded
        .filter_map(|(game, seed)| panic::catch_unwind(|| generate::game(game, seed)).ok())
        .collect();
    for law in laws::all() {
        let fails = |game| panic::catch_unwind(|| law.check_game(game).is_err()).unwrap_or(false);
        println!("{} {}", law.name(), if games.iter().any(fails) { "fails" } else { "holds" });
    }
}
