//! `harnesses NAME INPUT...` replays a counterexample natively.

use harnesses::{annuvin, dualhex};

fn main() {
    let name = std::env::args().nth(1).expect("the name of a harness");
    let all = [
        annuvin::move_list::HARNESSES,
        annuvin::play::HARNESSES,
        annuvin::rules::HARNESSES,
        dualhex::move_list::HARNESSES,
        dualhex::placing::HARNESSES,
        dualhex::rules::HARNESSES,
        dualhex::sets::HARNESSES,
    ]
    .concat();
    let (_, harness) = all.iter().find(|(known, _)| *known == name).expect("a known harness");
    harness();
    println!("the native build does not fail on these inputs");
}
