//! `harnesses NAME INPUT...` replays a counterexample natively.

use harnesses::{annuvin, flood, move_list, placing};

fn main() {
    let name = std::env::args().nth(1).expect("the name of a harness");
    let all =
        [annuvin::HARNESSES, move_list::HARNESSES, flood::HARNESSES, placing::HARNESSES].concat();
    let (_, harness) = all.iter().find(|(known, _)| *known == name).expect("a known harness");
    harness();
    println!("the native build does not fail on these inputs");
}
