//! The generators: what they reach, and how they shrink. Set `HEXRULES_SEED` for another run.

mod failing;

use std::collections::BTreeSet;

use hexrules::{
    AnyPosition, Game, GameName, Outcome, Player, Rule, dualhex,
    record::Record,
    testing::{generate, laws},
};
use proptest::test_runner::{Config, RngSeed};
use quickcheck::{Gen, QuickCheck};

fn seed() -> u64 {
    std::env::var("HEXRULES_SEED")
        .map_or(1, |seed| seed.parse().expect("HEXRULES_SEED is a number"))
}

fn config(cases: u32) -> Config {
    let rng_seed = RngSeed::Fixed(seed());
    Config { cases, rng_seed, failure_persistence: None, ..Config::default() }
}

fn quickcheck(cases: u64) -> QuickCheck {
    QuickCheck::new().rng(Gen::from_size_and_seed(100, seed())).tests(cases)
}

fn game(name: &str) -> GameName {
    name.parse().unwrap()
}

#[test]
fn a_seeded_run_reaches_every_corner() {
    let games: Vec<Record> =
        (0..128).flat_map(|index| generate::one_of_each(128 * seed() + index)).collect();
    for name in ["dualhex", "annuvin", "annuvin-ludii"] {
        let of_this_game =
            |record: &&Record| record.game().to_string().split(' ').next() == Some(name);
        let games: Vec<&Record> = games.iter().filter(of_this_game).collect();
        for winner in Player::ALL {
            let won =
                games.iter().filter(|game| game.position().outcome() == Some(Outcome::Win(winner)));
            let met: BTreeSet<Rule> = won.flat_map(|game| generate::rules_met(game)).collect();
            let rules = Rule::ALL.iter().filter(|rule| rule.applies_to(game(name)));
            let unmet: Vec<_> =
                rules.filter(|&&rule| !met.contains(&rule) && rule != Rule::DrawLimits).collect();
            assert!(unmet.is_empty(), "{name}, won by {winner}: {unmet:?}");
        }
    }
    let ends = || games.iter().map(|game| *game.position());
    let full = |at: AnyPosition| matches!(at, AnyPosition::DualHex(at) if at.board().size().get() > 3 && dualhex::rules::empty_cells(&at.board()).is_empty());
    assert!(ends().any(full));
    let sizes: BTreeSet<GameName> = games.iter().map(Record::game).collect();
    assert_eq!(sizes.len(), 26 + 2);

    let longest_chain = |game: &Record| {
        let moves: Vec<_> = game.positions().map(|at| at.mover()).zip(game.moves()).collect();
        let turns = moves.chunk_by(|one, next| one.0 == next.0);
        turns.map(|turn| turn.iter().filter(|(_, mv)| mv.to_string().contains('x')).count()).max()
    };
    let published = games.iter().filter(|record| record.game() == game("annuvin"));
    assert_eq!(published.filter_map(longest_chain).max(), Some(5));

    let limits: BTreeSet<_> = (games.iter().filter(|game| game.moves().len() > 2000))
        .inspect(|game| laws::check_game(game).unwrap())
        .map(|game| (game.position().outcome(), game.moves().len() >= 10_000))
        .collect();
    let black = Some(Outcome::Win(Player::Black));
    let draw = Some(Outcome::Draw);
    assert_eq!(
        limits,
        [(black, false), (draw, false), (draw, true), (None, false), (None, true)].into()
    );
}

#[test]
fn the_named_corners_obey_and_exercise_every_law() {
    for law in laws::all() {
        let cases: u64 = generate::corners().iter().map(|game| law.check_game(game).unwrap()).sum();
        assert!(cases > 0, "{}", law.name());
    }
}
