//! Playouts choose uniformly, at every move.

use std::collections::BTreeMap;

use hexrules::{AnyMove, AnyPosition, Game, seeded};

use crate::read;

/// The chance of each way to play `depth` uniformly random moves.
fn chances(position: &AnyPosition, depth: u32) -> BTreeMap<Vec<AnyMove>, f64> {
    let moves = position.legal_moves();
    if depth == 0 || moves.len() == 0 {
        return BTreeMap::from([(Vec::new(), 1.0)]);
    }
    let share = 1.0 / moves.len() as f64;
    let lines = moves.flat_map(|mv| {
        let rest = chances(&position.play(mv).unwrap(), depth - 1).into_iter();
        rest.map(move |(line, chance)| ([vec![mv], line].concat(), chance * share))
    });
    lines.collect()
}

/// A chi-squared test, which a fair playout fails for about one seed in 100,000.
fn assert_uniform(line: &str, depth: u32) {
    let position: AnyPosition = read(line);
    let expected = chances(&position, depth);
    let games = (30 * expected.len()).max(4_000);
    let mut counts: BTreeMap<Vec<AnyMove>, f64> = BTreeMap::new();
    let mut random = seeded(1);
    for _ in 0..games {
        let mut moves = Vec::new();
        position.playout_moves(depth, &mut random, |mv| moves.push(mv));
        assert!(expected.contains_key(&moves), "{line}: {moves:?}");
        *counts.entry(moves).or_default() += 1.0;
    }
    let deviation = |(moves, chance): (&Vec<AnyMove>, &f64)| {
        let mean = chance * games as f64;
        (counts.get(moves).unwrap_or(&0.0) - mean).powi(2) / mean
    };
    let (chi_squared, freedom) =
        (expected.iter().map(deviation).sum::<f64>(), expected.len() as f64);
    assert!(
        chi_squared < freedom + 5.0 * (2.0 * freedom).sqrt() + 10.0,
        "{line}: {chi_squared} of {freedom}"
    );
}

#[test]
fn dualhex_moves_are_uniform() {
    assert_uniform("dualhex 2", 4);
    assert_uniform("dualhex 3", 1);
    assert_uniform("dualhex 3 WX=a1,c2 BD=a3 WD=c1 BX=b3", 3);
    assert_uniform("dualhex 3 WX=a1,c2 BD=a3 WD=c1 BX=b3,b1 first=BX", 3);
    assert_uniform("dualhex 5 WX=c3", 1);
}

#[test]
fn annuvin_moves_are_uniform() {
    for name in ["annuvin", "annuvin-ludii"] {
        assert_uniform(
            &format!("{name} white=g5,f6,g6,e7,f7,g7 black=a1,b1,c1,a2,b2,a3 mover=white"),
            2,
        );
        assert_uniform(&format!("{name} white=c3,a1 black=d4,c4,e4,g7,b1 mover=white"), 2);
        let all = ["d4", "a1", "f6", "g6", "f7"];
        for stones in 1..=5 {
            assert_uniform(
                &format!("{name} white={} black=c3,e4 mover=white", all[..stones].join(",")),
                1,
            );
        }
    }
    assert_uniform("annuvin-ludii white=f6,g6,f7,e7 black=a1,b1,c1,a2,b2,a3 mover=white", 2);
    assert_uniform("annuvin-ludii white=a1,d4,g7 black=c3,e4 mover=white budgets=3,5 moving=d4", 2);
}

#[test]
fn a_poor_source_of_bits_still_gives_a_legal_game() {
    for line in [
        "dualhex 9",
        "annuvin white=a1,b1,a2,b2 black=g7,g6 mover=white",
        "annuvin-ludii white=a1,b1 black=g7 mover=white",
    ] {
        for word in [0, u64::MAX] {
            let start: AnyPosition = read(line);
            let mut position = start;
            let playout =
                start.playout_moves(20_000, || word, |mv| position = position.play(mv).unwrap());
            assert_eq!(playout.outcome, position.outcome());
        }
    }
}

#[test]
fn darts_seldom_miss() {
    // Every miss costs a random word, so the count of words shows whether the fast path works.
    for name in ["annuvin", "annuvin-ludii"] {
        let (start, mut random, mut words) =
            (read::<hexrules::GameName>(name).start(), seeded(1), 0);
        let mut counted = || {
            words += 1;
            random()
        };
        let moves: u32 = (0..100).map(|_| start.playout(10_000, &mut counted).length).sum();
        assert!(
            (moves * 11 / 10..moves * 3 / 2).contains(&words),
            "{words} words for {moves} moves"
        );
    }
}

#[test]
fn a_finished_game_needs_no_randomness() {
    for line in ["dualhex 2 WX=a1,b1 BX=a2 BD=b2", "annuvin white=a1 black= mover=black"] {
        let position: AnyPosition = read(line);
        let playout = position.playout(10, || panic!("{line} is over"));
        assert_eq!((playout.outcome, playout.length), (position.outcome(), 0));
    }
}
