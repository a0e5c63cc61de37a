//! Every law, on seeded games and on positions that no short game reaches.

use hexrules::{
    AnyPosition, Game, GameName,
    dualhex::{Size, rules},
    record::Record,
    testing::{
        generate,
        laws::{self, Check, Law},
    },
};

use crate::read;

/// The laws under these headings of spec/laws.md.
fn listed_under(headings: &[&str]) -> Vec<&'static Law> {
    let page = std::fs::read_to_string("spec/laws.md").unwrap();
    let is_wanted = |section: &&str| headings.iter().any(|heading| section.starts_with(heading));
    let sections: String = page.split("\n## ").filter(is_wanted).collect();
    let listed = laws::all().filter(|law| sections.contains(&format!("| `{}` |", law.name())));
    let listed = Vec::from_iter(listed);
    assert!(listed.len() > 5, "{headings:?}");
    listed
}

fn cases(law: &Law, games: &[Record]) -> u64 {
    games.iter().map(|game| law.check_game(game).unwrap()).sum()
}

/// One position, as a game with no moves.
fn alone(position: &AnyPosition) -> Record {
    Record::from_position(*position)
}

#[test]
fn dualhex_at_every_size_on_a_few_positions_of_each_game() {
    // These need a tie, a connection with room beside it, or few turns, which one game may lack.
    let rare = ["double-connection", "connections-survive", "turns-are-complete"];
    let laws = listed_under(&["DualHex", "Every game"]);
    let mut totals = vec![0; laws.len()];
    for size in Size::all() {
        let seeds = if size.get() <= 5 { 0..10 } else { 0..1 };
        let games = Vec::from_iter(seeds.map(|seed| generate::game(GameName::DualHex(size), seed)));
        for (law, total) in laws.iter().zip(&mut totals) {
            let met: u64 = games.iter().map(|game| dualhex_cases(law, size, game.clone())).sum();
            assert!(met > 0 || rare.contains(&law.name()), "{} at size {size}", law.name());
            *total += met;
        }
    }
    assert!(totals.iter().all(|&total| total >= 10), "{totals:?}");
}

fn dualhex_cases(law: &Law, size: Size, game: Record) -> u64 {
    let board = generate::board(size, game.position().key());
    let length = game.moves().len();
    let at = |played| alone(game.prefix(played).position());
    match law.check() {
        Check::FullBoard(_) if !rules::empty_cells(&board).is_empty() => cases(law, &[game]),
        Check::FullBoard(check) | Check::Board(check) => {
            check(&board).unwrap() + cases(law, &[game])
        }
        // On large boards, laws about positions see only a few here, and about 32 in the slow tier.
        Check::DualHex(_) | Check::Position(_) if size.get() > 14 => cases(law, &[at(length / 3)]),
        Check::DualHex(_) | Check::Position(_) if size.get() > 4 => {
            cases(law, &[length / 8, length / 2, length - 1].map(at))
        }
        _ => cases(law, &[game]),
    }
}

#[test]
fn a_law_about_full_boards_fails_on_any_other() {
    let mut count = 0;
    for law in laws::all() {
        if let Check::FullBoard(check) = law.check() {
            assert!(check(&read("dualhex 2 WX=a1,b1")).is_err());
            count += 1;
        }
    }
    assert_eq!(count, 2);
}

#[test]
fn annuvin_in_both_readings() {
    for name in ["annuvin", "annuvin-ludii"] {
        let games = Vec::from_iter((0..11).map(|seed| generate::game(read(name), seed)));
        for law in listed_under(&["Annuvin", "Every game"]) {
            let cannot_hold = name == "annuvin" && law.name() == "budget-after-pass";
            assert_eq!(cases(law, &games) == 0, cannot_hold, "{} in {name}", law.name());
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
    let corners = Vec::from_iter(lines.iter().map(|line| alone(&read(line))));
    for law in laws::all() {
        if let Check::Annuvin(_) | Check::Position(_) = law.check() {
            assert!(cases(law, &corners) > 0, "{}", law.name());
        }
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
        assert_eq!(cases(law, &games) == 0, law.name() == "start-position", "{}", law.name());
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
        let laws =
            [laws::BUDGET_IS_SEVEN_MINUS_STONES, laws::BUDGET_AFTER_PASS, laws::TURN_WITHIN_BUDGET];
        let cases = laws.map(|law| law.check_game(&game));
        assert_eq!(cases, expected.map(Ok), "{fields}");
    }
}
