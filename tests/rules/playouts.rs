//! Playouts choose uniformly, at every move.

use std::{collections::BTreeMap, fmt::Debug};

use hexrules::{AnyMove, AnyPosition, Game, PlayoutEvent, seeded};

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

type Line = Vec<AnyMove>;

/// A chi-squared test, which a fair sample fails for about one seed in 100,000.
fn assert_fits<T: Ord + Debug>(
    sample: impl Iterator<Item = T>,
    chances: &BTreeMap<T, f64>,
    name: &str,
) {
    let mut counts: BTreeMap<T, f64> = BTreeMap::new();
    for item in sample {
        assert!(chances.contains_key(&item), "{name}: {item:?}");
        *counts.entry(item).or_default() += 1.0;
    }
    let total: f64 = counts.values().sum();
    let deviation = |(item, chance): (&T, &f64)| {
        (counts.get(item).unwrap_or(&0.0) - chance * total).powi(2) / (chance * total)
    };
    let chi_squared = chances.iter().map(deviation).sum::<f64>();
    let freedom = chances.len() as f64;
    let bound = freedom + 5.0 * (2.0 * freedom).sqrt() + 10.0;
    assert!(chi_squared < bound, "{name}: {chi_squared} of {freedom}");
}

fn one_by_one(
    position: &AnyPosition,
    depth: u32,
    mut random: impl FnMut() -> u64,
) -> impl Iterator<Item = Line> {
    std::iter::repeat_with(move || {
        let mut moves = Vec::new();
        position.playout_moves(depth, &mut random, |mv| moves.push(mv));
        moves
    })
}

fn at_once(
    position: &AnyPosition,
    depth: u32,
    games: usize,
    random: impl FnMut() -> u64,
) -> Vec<Line> {
    let mut lines = Vec::new();
    let mut line = Vec::new();
    position.playouts_with(games as u64, depth, random, |event| match event {
        PlayoutEvent::Move(mv) => line.push(mv),
        PlayoutEvent::End(_) => lines.push(std::mem::take(&mut line)),
    });
    lines
}

fn assert_uniform(line: &str, depth: u32) {
    let position: AnyPosition = read(line);
    let expected = chances(&position, depth);
    let games = (30 * expected.len()).max(4_000);
    assert_fits(one_by_one(&position, depth, seeded(1)).take(games), &expected, line);
    if line.starts_with("dualhex") {
        assert_fits(at_once(&position, depth, games, seeded(1)).into_iter(), &expected, line);
    }
}

#[test]
fn games_in_different_lanes_are_independent() {
    let position: AnyPosition = read("dualhex 2 WX=a2");
    let first_moves = chances(&position, 1);
    let both = |(one, its_chance): (&Line, &f64)| {
        let one = one.clone();
        let its_chance = *its_chance;
        first_moves
            .iter()
            .map(move |(other, chance)| ([one.clone(), other.clone()], its_chance * chance))
    };
    let pairs = first_moves.iter().flat_map(both).collect();
    let games = at_once(&position, 1, 6_000, seeded(1));
    for apart in 1..=16 {
        let sample =
            games.iter().zip(&games[apart..]).map(|(one, other)| [one.clone(), other.clone()]);
        assert_fits(sample, &pairs, &format!("{apart} apart"));
    }
}

#[test]
fn thirty_two_random_bits_are_enough() {
    for name in ["dualhex 3", "annuvin"] {
        for mask in [u64::from(u32::MAX), !u64::from(u32::MAX)] {
            let start = read::<hexrules::GameName>(name).start();
            let mut random = seeded(1);
            let sample = one_by_one(&start, 1, || random() & mask).take(2_000);
            assert_fits(sample, &chances(&start, 1), name);
        }
    }
}

#[test]
fn dualhex_moves_are_uniform() {
    assert_uniform("dualhex 2", 4);
    assert_uniform("dualhex 3", 1);
    assert_uniform("dualhex 3 WX=a1,c2 BD=a3 WD=c1 BX=b3", 3);
    assert_uniform("dualhex 3 WX=a1,c2 BD=a3 WD=c1 BX=b3,b1 first=BX", 3);
    assert_uniform("dualhex 5 WX=c3", 1);
    assert_uniform("dualhex 12", 1);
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
fn a_finished_game_needs_no_randomness() {
    for line in ["dualhex 2 WX=a1,b1 BX=a2 BD=b2", "annuvin white=a1 black= mover=black"] {
        let position: AnyPosition = read(line);
        let playout = position.playout(10, || panic!("{line} is over"));
        assert_eq!((playout.outcome, playout.length), (position.outcome(), 0));
        let tally = position.playouts(3, 10, || panic!("{line} is over"));
        assert_eq!((tally.wins(hexrules::Player::White), tally.moves), (3, 0));
    }
}
