//! Every law, on seeded games and on positions that no short game reaches.

use hexrules::{
    AnyPosition, GameName,
    dualhex::Size,
    testing::{generate, laws},
};

use crate::read;

#[test]
fn dualhex_at_every_size() {
    let always_met = ["stones-are-placed", "first-connection-ends-game", "symmetric-games"];
    for size in Size::all() {
        let games = if size.get() <= 5 { 10 } else { 1 };
        for seed in 0..games {
            let game = generate::game(GameName::DualHex(size), seed);
            // Laws about positions are slow on large boards, so there they see only a few.
            let length = game.moves().len();
            let few = if size.get() <= 14 {
                vec![length / 8, length / 2, length - 1]
            } else {
                vec![length / 3]
            };
            for law in laws::all() {
                if size.get() <= 4 || !law.is_about_positions() {
                    let cases = law.check_game(&game).unwrap();
                    assert!(cases > 0 || !always_met.contains(&law.name()), "{}", law.name());
                }
                for &played in &few {
                    law.check_position(game.prefix(played).position()).unwrap();
                }
            }
            laws::check_board(&generate::board(size, seed)).unwrap();
        }
    }
}

#[test]
fn annuvin_in_both_readings() {
    for name in ["annuvin", "annuvin-ludii"] {
        for seed in 0..11 {
            laws::check_game(&generate::game(read(name), seed)).unwrap();
        }
    }
}

#[test]
fn annuvin_in_odd_corners() {
    let mut lines = Vec::new();
    for counts in ["turns=2499 moves=5000", "turns=2498 moves=5000", "turns=0 moves=0"]
        .map(String::from)
        .into_iter()
        .chain((9992..=10000).map(|moves| format!("turns=2000 moves={moves}")))
    {
        for stones in
            ["white=d4 black=c3,d5,f4,a1,g7", "white=a1,c1 black=b1", "white=f6,g6,f7,e7 black=d7"]
        {
            lines.push(format!("annuvin-ludii {stones} mover=white {counts}"));
        }
    }
    lines.push("annuvin white=d4 black=c3,c4,d5,e5,e4 mover=white".into());
    lines.push("annuvin-ludii white=d4 black= mover=white budgets=3,7 moving=d4".into());
    lines.push("annuvin-ludii white=f6,g6,f7,g7 black= mover=white budgets=1,7 moving=g7".into());
    for line in lines {
        laws::check_position(&read::<AnyPosition>(&line)).unwrap();
    }
}
