//! Every law, on seeded games and on positions that no short game reaches.

use hexrules::{
    AnyPosition, Game, GameName,
    dualhex::Size,
    record::Record,
    testing::{generate, laws},
};

use crate::read;

#[test]
fn dualhex_at_every_size_on_a_few_positions_of_each_game() {
    let always_met = ["stones-are-placed", "first-connection-ends-game", "symmetric-games"];
    for size in Size::all() {
        let games = if size.get() <= 5 { 10 } else { 1 };
        for seed in 0..games {
            let game = generate::game(GameName::DualHex(size), seed);
            // On large boards, laws about positions see only a few here, and about 32 in the slow tier.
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

#[test]
fn every_law_but_the_start_speaks_of_games_that_were_set_up() {
    let mut games = Vec::new();
    for corner in generate::corners().iter().filter(|game| game.moves().len() <= 60) {
        let length = corner.moves().len();
        // The last cuts leave a stale budget or a turn in its middle, if the game has them.
        for cut in [1, 2, length / 2, length.saturating_sub(2), length.saturating_sub(1), length] {
            let start = *corner.prefix(cut).position();
            let mut game = Record::from_position(start);
            for &mv in corner.moves().iter().skip(cut) {
                game.push(mv).unwrap();
            }
            if start != start.game().start() {
                games.push(game);
            }
        }
    }
    for counts in ["turns=2498 moves=5000", "turns=2000 moves=9998"] {
        let start =
            format!("annuvin-ludii white=a1,b1,c1,a2,b2,a3 black=g7,g6 mover=white {counts}");
        games.push(read(&format!("position: {start}\na3-a4 g7-f7")));
    }
    for law in laws::all() {
        let cases: u64 = games.iter().map(|game| law.check_game(game).unwrap()).sum();
        assert_eq!(cases == 0, law.name() == "start-position", "{}", law.name());
    }
}

#[test]
fn the_budget_laws_see_each_turn_of_a_game_that_was_set_up() {
    let stones = "white=a1,b1 black=g7,g6 mover=white";
    for (fields, moves, expected) in [
        (format!("annuvin {stones}"), "a1-a2 g7-f7", [3, 0, 2]),
        (format!("annuvin-ludii {stones} budgets=1,2"), "a1-a2 g7-e7", [1, 2, 2]),
        (format!("annuvin-ludii {stones} budgets=1,5 moving=a1"), "a1-a2", [1, 0, 1]),
    ] {
        let game: Record = read(&format!("position: {fields}\n{moves}"));
        let cases = ["budget-is-seven-minus-stones", "budget-after-pass", "turn-within-budget"]
            .map(|name| laws::all().find(|law| law.name() == name).unwrap().check_game(&game));
        assert_eq!(cases, expected.map(Ok), "{fields}");
    }
}
