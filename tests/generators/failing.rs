//! The generators when a property fails, through each framework's own runner.

use std::{cell::Cell, collections::BTreeSet, fmt::Debug, sync::Mutex};

use arbitrary::Unstructured;
use hexrules::{
    AnyPosition, Game, Outcome, Player,
    annuvin::{self, Reading},
    dualhex::{self, Board, Size, rules},
    record::Record,
    seeded,
    testing::{generate, sample::*, strategies},
};
use proptest::{
    prelude::*,
    test_runner::{TestError, TestRunner},
};
use quickcheck::Gen;

use crate::{config, game, quickcheck, seed};

/// The counterexample that proptest reports, with its default limit on shrinking.
fn by_proptest<S: Strategy>(strategy: S, fails: impl Fn(&S::Value) -> bool) -> S::Value {
    let result = TestRunner::new(config(256)).run(&strategy, |value| {
        prop_assert!(!fails(&value));
        Ok(())
    });
    let Err(TestError::Fail(_, smallest)) = result else { panic!("{result:?}") };
    assert!(fails(&smallest), "{smallest:?}");
    smallest
}

/// The last value that failed under quickcheck's runner, which is the one that it reports.
macro_rules! by_quickcheck {
    ($kind:ty, $fails:expr) => {{
        static LAST: Mutex<Option<$kind>> = Mutex::new(None);
        fn property(value: $kind) -> bool {
            let fails: fn(&$kind) -> bool = $fails;
            if !fails(&value) {
                return true;
            }
            *LAST.lock().unwrap() = Some(value);
            false
        }
        quickcheck(2000).quicktest(property as fn(_) -> _).unwrap_err();
        LAST.lock().unwrap().take().unwrap()
    }};
}

fn has_captured(game: &Record) -> bool {
    game.moves_text().contains('x')
}

fn black_wins_a_tie(position: &dualhex::Position) -> bool {
    let connected =
        |by| rules::colour_win(&position.board(), by) || rules::shape_win(&position.board(), by);
    position.outcome() == Some(Outcome::Win(Player::Black)) && connected(Player::White)
}

fn stones(position: &annuvin::Position) -> [usize; 2] {
    Player::ALL.map(|player| position.stones(player).len())
}

#[test]
fn proptest_shrinks_through_filters_and_tuples() {
    let long = strategies::games(game("annuvin")).prop_filter("long", |it| it.moves().len() >= 6);
    let (game, number) = by_proptest((long, 0..1000), |(game, n)| has_captured(game) && *n >= 17);
    assert_eq!((game.moves().len(), number), (6, 17));

    let over = any::<dualhex::Position>().prop_filter("over", |it| it.outcome().is_some());
    let (position, number) =
        by_proptest((over, 0..1000), |(it, n)| black_wins_a_tie(it) && *n >= 3);
    assert!(position.board().occupied().len() <= 7 && number == 3, "{position}");

    let games = by_proptest(proptest::collection::vec(any::<Record>(), 0..4), |all| {
        all.iter().any(has_captured)
    });
    assert!(games.len() == 1 && games[0].moves().len() <= 6, "{games:?}");
}

#[test]
fn shrinking_a_long_game_is_bounded() {
    let is_drawn = |game: &Record| game.position().outcome() == Some(Outcome::Draw);
    let tried = Cell::new(0);
    by_proptest(strategies::games(game("annuvin-ludii")), |game| {
        tried.set(tried.get() + game.moves().len());
        is_drawn(game)
    });
    assert!(tried.get() < 2_000_000, "{tried:?}");
    let drawn = by_quickcheck!(Record, |game| game.position().outcome() == Some(Outcome::Draw));
    assert!(generate::shrink(&drawn).map(|it| it.moves().len()).sum::<usize>() < 1_000_000);
}

#[test]
fn quickcheck_reaches_a_handful_of_stones() {
    assert_eq!(by_quickcheck!(Record, has_captured).moves().len(), 4);
    assert_eq!(by_quickcheck!(Board, |it| it.occupied().len() >= 3).occupied().len(), 3);
    let mid_turn = by_quickcheck!(dualhex::Position, |it| it.first_stone().is_some());
    assert_eq!(mid_turn.board().occupied().len(), 2);
    let live = by_quickcheck!(annuvin::Position, |it| it.outcome().is_none());
    // In Ludii's reading a turn can go on after the last capture, so one side may have no stone.
    let fewest = if live.moving().is_some() && live.reading() == Reading::Ludii { 1 } else { 2 };
    assert_eq!(stones(&live).iter().sum::<usize>(), fewest, "{live}");

    let mut source = Gen::from_size_and_seed(100, seed());
    let values = std::iter::repeat_with(|| {
        <dualhex::Position as quickcheck::Arbitrary>::arbitrary(&mut source)
    });
    for mut tie in values.filter(black_wins_a_tie).take(30) {
        while let Some(smaller) = quickcheck::Arbitrary::shrink(&tie).find(black_wins_a_tie) {
            tie = smaller;
        }
        assert!(tie.board().occupied().len() <= 7, "{tie}");
    }
    let DualHexOfSize(tie) = by_quickcheck!(DualHexOfSize<7>, |it| black_wins_a_tie(&it.0));
    assert!(tie.size().get() == 7 && tie.board().occupied().len() <= 23, "{tie}");
}

#[test]
fn quickcheck_respects_its_size() {
    let mut source = Gen::from_size_and_seed(8, seed());
    for _ in 0..100 {
        let (game, board): (Record, Board) = quickcheck::Arbitrary::arbitrary(&mut source);
        assert!(game.moves().len() <= 8 && board.size().get() <= 3, "{game:?} {board}");
    }
}

/// Checks values of `T` from all three frameworks, and what they shrink to.
fn always<T>(holds: fn(&T) -> bool)
where
    T: Arbitrary + quickcheck::Arbitrary + for<'a> arbitrary::Arbitrary<'a> + Debug,
{
    let mut source = Gen::from_size_and_seed(100, seed());
    let mut random = seeded(seed());
    for length in 0..30 {
        let value = <T as quickcheck::Arbitrary>::arbitrary(&mut source);
        let bytes: Vec<u8> = (0..length).map(|_| random() as u8).collect();
        let fuzzed: T = Unstructured::new(&bytes).arbitrary().unwrap();
        for it in value.shrink().take(200).chain([value, fuzzed]) {
            assert!(holds(&it), "{it:?}");
        }
    }
    always_in(any::<T>(), holds);
}

fn always_in<S: Strategy>(strategy: S, holds: impl Fn(&S::Value) -> bool) {
    let mut shrunk = 0;
    for passes in [4, 9] {
        let calls = Cell::new(0);
        let all_held = Cell::new(true);
        let _ = TestRunner::new(config(256)).run(&strategy, |value| {
            all_held.set(all_held.get() && holds(&value));
            calls.set(calls.get() + 1);
            prop_assert!(calls.get() % (passes + 1) != 0);
            Ok(())
        });
        assert!(all_held.get(), "{strategy:?}");
        shrunk += calls.get() - (passes + 1);
    }
    assert!(shrunk > 0, "{strategy:?}");
}

#[test]
fn narrow_values_keep_to_their_constraint() {
    let is_full = |board: &Board| board.occupied() == rules::board(board.size());
    always::<WholeGame>(|it| it.0.result().is_some());
    always::<SetUpGame>(|it| it.0.start() != it.0.game().start());
    always::<DualHexOfSize<5>>(|it| it.0.size().get() == 5);
    always::<FullBoard>(|it| it.0.occupied() == rules::board(it.0.size()));
    always::<LiveAnnuvin<2, 6>>(|LiveAnnuvin(it)| {
        (stones(it), it.outcome(), it.reading()) == ([2, 6], None, Reading::Published)
    });
    always::<LiveAnnuvinLudii<1, 3>>(|LiveAnnuvinLudii(it)| {
        (stones(it), it.outcome(), it.reading()) == ([1, 3], None, Reading::Ludii)
    });
    always::<WithMove<AnyPosition>>(|it| it.0.is_legal(it.1));
    always::<WithMove<dualhex::Position>>(|it| it.0.is_legal(it.1));
    always::<WithMove<annuvin::Position>>(|it| it.0.is_legal(it.1));

    let size = Size::new(6).unwrap();
    always_in(strategies::dualhex_positions(size), |it| it.size() == size);
    always_in(strategies::positions(game("dualhex 6")), |it| it.game() == game("dualhex 6"));
    always_in(strategies::live_dualhex(size), |it| it.size() == size && it.outcome().is_none());
    always_in(strategies::boards(size), |it| it.size() == size);
    always_in(strategies::full_boards(size), |it| it.size() == size && is_full(it));
    always_in(strategies::positions_with_move(game("annuvin-ludii")), |(it, mv)| it.is_legal(*mv));
    let live = || strategies::live_annuvin(Reading::Ludii, 5..=6, 1..=3);
    always_in(live(), |it| it.outcome().is_none() && matches!(stones(it), [5..=6, 1..=3]));
    assert_eq!(stones(&by_proptest(live(), |_| true)), [5, 1]);
}

#[test]
fn more_bytes_extend_the_same_game() {
    let mut random = seeded(seed());
    for _ in 0..20 {
        let bytes: Vec<u8> = (0..60).map(|_| random() as u8).collect();
        let rest = |length| {
            <Record as arbitrary::Arbitrary>::arbitrary_take_rest(Unstructured::new(
                &bytes[..length],
            ))
        };
        let part = |length| Unstructured::new(&bytes[..length]).arbitrary::<Record>();
        for read in [&rest as &dyn Fn(usize) -> _, &part] {
            let whole = read(60).unwrap();
            for length in 2..60 {
                assert!(whole.moves().starts_with(read(length).unwrap().moves()));
            }
        }
        assert!(
            rest(60).unwrap().moves().len() > 40
                || rest(60).unwrap().position().outcome().is_some()
        );
    }
}

#[test]
fn bytes_choose_any_move_and_keep_their_meaning() {
    for (name, count) in [("annuvin", 11), ("dualhex 9", 162)] {
        let first = |word: u16| {
            generate::game_from_bytes(game(name), &[1, 0xF0 + (word >> 8) as u8, word as u8])
        };
        let firsts: BTreeSet<_> = (0..4096).flat_map(|word| first(word).moves().to_vec()).collect();
        assert_eq!(firsts.len(), count);
    }
    let bytes: Vec<u8> = (0..40).map(|it| 5 * it).collect();
    let longer = [&bytes[..3], &[77], &bytes[3..]].concat();
    let [one, other] = [bytes, longer].map(|it| generate::game_from_bytes(game("dualhex 13"), &it));
    assert!(one.moves().iter().filter(|mv| other.moves().contains(mv)).count() > 20);
}

#[test]
fn a_few_bytes_give_a_whole_game_with_a_stop() {
    let stops = |first: u8, second: u8| {
        let WholeGame(game) = Unstructured::new(&[first, second]).arbitrary().unwrap();
        game.moves_text().contains("stop")
    };
    assert!((0..64).any(|plan| stops(0, plan)));
    assert!(by_quickcheck!(WholeGame, |it| has_captured(&it.0)).0.moves().len() < 40);
}

#[test]
fn live_dualhex_positions_are_crowded_unreachable_and_shrink() {
    let live = || strategies::live_dualhex(Size::new(5).unwrap());
    let crowded = by_proptest(live(), |it| it.board().occupied().len() >= 18);
    assert_eq!(crowded.board().occupied().len(), 18);
    // Two stones of a turn differ, so play never gives one kind more than half of them, plus one.
    let lopsided = by_proptest(live(), |it| {
        let most = it.board().occupied().len() / 2 + 1;
        dualhex::Stone::ALL.iter().any(|&kind| it.board().stones(kind).len() > most)
    });
    assert!(lopsided.board().occupied().len() <= 9, "{lopsided}");
}

#[test]
fn an_index_beside_a_game_shrinks_well() {
    let pairs = (strategies::games(game("annuvin")), any::<proptest::sample::Index>());
    let (game, _) = by_proptest(pairs, |(game, index)| {
        has_captured(&game.prefix(index.index(game.moves().len() + 1)))
    });
    assert!(game.moves().len() <= 12, "{game:?}");
}

#[test]
fn a_game_that_was_set_up_shrinks_and_so_does_its_start() {
    let captures_twice = |game: &SetUpGame| game.0.moves_text().matches('x').count() >= 2;
    let ends_with_a_stone = |game: &SetUpGame| {
        game.0.result().is_some()
            && game.0.moves_text().contains('@')
            && game.0.game() > crate::game("dualhex 2")
    };
    let start_stones = |game: &SetUpGame| match game.0.start() {
        AnyPosition::Annuvin(start) => stones(&start).iter().sum(),
        start => dualhex::Position::try_from(start).unwrap().board().occupied().len(),
    };
    for (fails, most_moves, most_stones) in
        [(captures_twice as fn(&SetUpGame) -> bool, 3, 4), (ends_with_a_stone, 1, 6)]
    {
        let game = by_proptest(any::<SetUpGame>(), fails);
        assert!(
            game.0.moves().len() <= most_moves && start_stones(&game) <= most_stones,
            "{game:?}"
        );
    }
    let game = by_quickcheck!(SetUpGame, |game| game.0.moves_text().matches('x').count() >= 2);
    assert!(game.0.moves().len() <= 3 && start_stones(&game) <= 4, "{game:?}");
}
