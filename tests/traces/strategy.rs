//! `strategies::traces` under proptest's own runner, with its default limit on shrinking.

use hexrules::{
    Player,
    annuvin::{Move, Position, Reading},
    dualhex::rules,
    testing::{
        strategies::{live_annuvin, traces},
        trace::Trace,
    },
};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed, TestError, TestRunner},
};

use crate::rules::{Annuvin, DualHex, Flaw, Heap};

fn run<S: Strategy>(
    seed: u64,
    strategy: S,
    fails: impl Fn(&S::Value) -> bool,
) -> TestError<S::Value> {
    let config =
        Config { rng_seed: RngSeed::Fixed(seed), failure_persistence: None, ..Config::default() };
    let result = TestRunner::new(config).run(&strategy, |value| {
        prop_assert!(!fails(&value));
        Ok(())
    });
    result.unwrap_err()
}

fn smallest<S: Strategy>(seed: u64, strategy: S, fails: impl Fn(&S::Value) -> bool) -> S::Value {
    let TestError::Fail(_, value) = run(seed, strategy, &fails) else { panic!("it was aborted") };
    assert!(fails(&value));
    value
}

fn assert_shrinks_anywhere<P: hexrules::Playable + std::fmt::Debug + 'static>(
    start: P,
    fails: fn(&Trace<P>) -> bool,
    most: usize,
) {
    for seed in 0..3 {
        let games = || traces(Just(start.clone()));
        let alone = smallest(seed, games(), fails);
        let (first, number) = smallest(seed, (games(), 0..100), |(game, n)| fails(game) && *n >= 9);
        let (_, last) = smallest(seed, (games(), games()), |(_, game)| fails(game));
        let filtered =
            smallest(seed, games().prop_filter("long", |it| it.moves().len() > 2), fails);
        let mapped = smallest(seed, games().prop_map(Box::new), |game| fails(game));
        let lengths = [alone, first, last, filtered, *mapped].map(|game| game.moves().len());
        println!("{lengths:?}");
        assert!(lengths.iter().all(|&length| length <= most) && number == 9, "{lengths:?}");
    }
}

#[test]
fn a_game_shrinks_as_well_in_a_tuple_a_filter_or_a_map() {
    let larger_budget = Annuvin { total: 8, ..Annuvin::default() };
    assert_shrinks_anywhere(larger_budget, |game| game.moves().contains(&Move::Stop), 9);
    let three_stones = DualHex { stones_a_turn: 3, ..DualHex::new(7) };
    assert_shrinks_anywhere(
        three_stones,
        |game| rules::shape_win(&game.end().board, Player::Black),
        15,
    );
}

#[test]
fn the_start_shrinks_too_and_is_shown() {
    let heaps = (1_u32..100).prop_map(|stones| Heap::new(stones, Flaw::Nothing));
    let game = smallest(1, traces(heaps), |game| game.end().taken >= 6);
    assert_eq!((game.states()[0].stones, game.moves()), (6, &[3, 3][..]));
    assert!(format!("{game:?}").starts_with("start: Heap { stones: 6,"), "{game:?}");

    let starts = live_annuvin(Reading::Published, 1..=5, 1..=5);
    let captures = |game: &Trace<Position>| game.moves().iter().any(|mv| mv.captures());
    let game =
        smallest(1, traces(starts).prop_filter("begun", |it| !it.moves().is_empty()), captures);
    let stones = Player::ALL.map(|player| game.states()[0].stones(player).len());
    assert!(game.moves().len() <= 2 && stones[0] + stones[1] <= 3, "{game:?}");
}

#[test]
fn bad_rules_abort_the_test_with_a_short_game() {
    let error = run(1, traces(Just(Heap::new(20, Flaw::ListsTwice))), |_| false);
    let TestError::Abort(reason) = error else { panic!("{error}") };
    assert!(
        reason.message().contains("listed twice") && !reason.message().contains("4. "),
        "{reason}"
    );
}
