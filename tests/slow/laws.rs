//! Every law, on seeded games at every size.

use hexrules::{
    GameName,
    dualhex::Size,
    testing::{generate, laws},
};
use rayon::prelude::*;

#[test]
fn every_law_holds_on_about_32_positions_of_each_game_at_every_size() {
    let always_met = ["stones-are-placed", "first-connection-ends-game", "symmetric-games"];
    Size::all().par_bridge().for_each(|size| {
        let games = if size.get() <= 14 { 10 } else { 1 };
        for seed in 0..games {
            let game = generate::game(GameName::DualHex(size), seed);
            for law in laws::all() {
                let cases = law.check_game(&game).unwrap();
                assert!(cases > 0 || !always_met.contains(&law.name()), "{}", law.name());
            }
            laws::check_board(&generate::board(size, seed)).unwrap();
        }
    });
}
