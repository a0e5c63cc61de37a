//! The laws, fed by proptest, quickcheck and arbitrary. Every run is seeded; set `HEXRULES_SEED`
//! for another run.

use std::collections::BTreeSet;

use arbitrary::Unstructured;
use hexrules::{
    AnyMove, AnyPosition, Game, GameName, Outcome, Player, Rule, annuvin,
    dualhex::{self, Board, Size},
    record::Record,
    seeded,
    testing::{generate, laws, strategies},
};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed, TestError, TestRunner},
};
use quickcheck::{Gen, QuickCheck};

fn seed() -> u64 {
    std::env::var("HEXRULES_SEED")
        .map_or(1, |seed| seed.parse().expect("HEXRULES_SEED is a number"))
}

fn config(cases: u32) -> Config {
    let rng_seed = RngSeed::Fixed(seed());
    Config {
        cases,
        rng_seed,
        failure_persistence: None,
        max_shrink_iters: 20_000,
        ..Config::default()
    }
}

fn quickcheck(cases: u64) -> QuickCheck {
    QuickCheck::new().rng(Gen::from_size_and_seed(100, seed())).tests(cases)
}

fn game(name: &str) -> GameName {
    name.parse().unwrap()
}

proptest! {
    #![proptest_config(config(96))]

    #[test]
    fn proptest_games_obey_the_laws(game in any::<Record>()) {
        laws::check_game(&game)?;
    }

    #[test]
    fn proptest_positions_obey_the_laws(
        any_game in any::<AnyPosition>(),
        dualhex in any::<dualhex::Position>(),
        annuvin in any::<annuvin::Position>(),
        chosen in strategies::positions(game("dualhex 4")),
    ) {
        prop_assert_eq!(chosen.game(), game("dualhex 4"));
        [any_game, dualhex.into(), annuvin.into(), chosen].iter().try_for_each(laws::check_position)?;
    }

    #[test]
    fn proptest_boards_obey_the_laws(any_size in any::<Board>(), chosen in strategies::boards(Size::default())) {
        [any_size, chosen].iter().try_for_each(laws::check_board)?;
    }
}

#[test]
fn quickcheck_values_obey_the_laws() {
    fn shrunk_positions(position: AnyPosition) -> Result<(), laws::Broken> {
        let smaller = quickcheck::Arbitrary::shrink(&position).take(4);
        smaller.chain([position]).try_for_each(|position| laws::check_position(&position))
    }
    quickcheck(48).quickcheck((|game| laws::check_game(&game)) as fn(Record) -> _);
    quickcheck(200).quickcheck((|board| laws::check_board(&board)) as fn(Board) -> _);
    quickcheck(200).quickcheck(shrunk_positions as fn(_) -> _);
}

#[test]
fn arbitrary_values_obey_the_laws() {
    let mut random = seeded(seed());
    let mut longest = 0;
    for length in 0..100 {
        let mut bytes: Vec<u8> = (0..4 * length).map(|_| random() as u8).collect();
        bytes.extend([0xFF, 0xFF]);
        let source = || Unstructured::new(&bytes);
        let record: Record = source().arbitrary().unwrap();
        longest = longest.max(record.moves().len());
        laws::check_game(&record).unwrap();
        laws::check_board(&source().arbitrary().unwrap()).unwrap();
        laws::check_position(&source().arbitrary::<dualhex::Position>().unwrap().into()).unwrap();
        laws::check_position(&source().arbitrary::<annuvin::Position>().unwrap().into()).unwrap();
    }
    assert!(longest > 40, "{longest}");
}

fn has_captured(game: &Record) -> bool {
    game.moves().iter().any(|mv| matches!(mv, AnyMove::Annuvin(annuvin::Move::Capture { .. })))
}

#[test]
fn proptest_shrinks_to_an_early_capture() {
    let strategy = strategies::games(game("annuvin"));
    let result = TestRunner::new(config(8)).run(&strategy, |game| {
        prop_assert!(!has_captured(&game));
        Ok(())
    });
    let Err(TestError::Fail(_, shortest)) = result else { panic!("{result:?}") };
    assert!(has_captured(&shortest) && shortest.moves().len() == 4, "{shortest}");
}

#[test]
fn quickcheck_shrinks_records_positions_and_boards() {
    fn minimal<T: quickcheck::Arbitrary>(fails: fn(&T) -> bool) -> T {
        let mut source = Gen::from_size_and_seed(100, seed());
        let mut value = (0..1000).map(|_| T::arbitrary(&mut source)).find(fails).unwrap();
        while let Some(smaller) = value.shrink().find(fails) {
            value = smaller;
        }
        value
    }
    assert_eq!(minimal(has_captured).moves().len(), 4);
    assert_eq!(minimal(|board: &Board| board.occupied().len() >= 3).occupied().len(), 3);
    assert_eq!(
        minimal(|at: &dualhex::Position| at.first_stone().is_some()).board().occupied().len(),
        2
    );
    let live = minimal(|at: &annuvin::Position| at.outcome().is_none());
    assert_eq!(Player::ALL.map(|player| live.stones(player).len()), [1, 1]);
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
    let full = |at: AnyPosition| matches!(at, AnyPosition::DualHex(at) if at.board().size().get() > 3 && dualhex::rules::stones(&at.board()).is_empty());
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
    let (black, draw) = (Some(Outcome::Win(Player::Black)), Some(Outcome::Draw));
    assert_eq!(limits, [(black, false), (draw, false), (draw, true), (None, true)].into());
}

#[test]
fn the_named_corners_obey_and_exercise_every_law() {
    for law in laws::all() {
        let cases: u64 = generate::corners().iter().map(|game| law.check_game(game).unwrap()).sum();
        assert!(cases > 0, "{}", law.name());
    }
}
