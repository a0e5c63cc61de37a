//! `cargo bench`: the speed of playouts, of ordinary play, of keys, of perft and of reading records.
//!
//! `benches/compare.py` runs this program with `--rate HOW GAME SECONDS`, to time one workload beside
//! OpenSpiel. With `--linear` it fails unless records are read in linear time.

use std::{env, hint::black_box, time::Instant};

use divan::{
    Bencher,
    counter::{BytesCount, ItemsCount},
};
use hexrules::{
    AnyPosition, Game, GameName, annuvin, dualhex, record::Record, seeded, testing::generate,
};

const GAMES: [&str; 7] = [
    "dualhex 7",
    "dualhex 9",
    "dualhex 11",
    "dualhex 13",
    "dualhex 26",
    "annuvin",
    "annuvin-ludii",
];

/// The games in one call of a workload.
const BATCH: u64 = 256;

fn main() {
    match &env::args().skip(1).collect::<Vec<_>>()[..] {
        [flag, how, game, seconds] if flag == "--rate" => {
            let mut batch = workload(how, game);
            let seconds = seconds.parse().expect("seconds");
            let began = Instant::now();
            let mut games = 0.0;
            let mut moves = 0.0;
            while began.elapsed().as_secs_f64() < seconds {
                moves += batch() as f64;
                games += BATCH as f64;
            }
            let elapsed = began.elapsed().as_secs_f64();
            println!("{} {}", games / elapsed, moves / elapsed);
        }
        [flag, ..] if flag == "--linear" => assert_reading_is_linear(),
        _ => divan::main(),
    }
}

fn start(game: &str) -> AnyPosition {
    game.parse::<GameName>().expect("a game").start()
}

/// Evaluates `$body` with the game's own position type, as a program for one game would.
macro_rules! concrete {
    ($game:expr, $position:ident => $body:expr) => {
        match start($game) {
            AnyPosition::DualHex($position) => $body,
            AnyPosition::Annuvin($position) => $body,
            $position => $body,
        }
    };
}

/// Something that plays a batch of random games each time it is called, and counts their moves.
fn workload(how: &str, game: &str) -> Box<dyn FnMut() -> u64> {
    fn one_by_one(mut play: impl FnMut() -> u32 + 'static) -> Box<dyn FnMut() -> u64> {
        Box::new(move || (0..BATCH).map(|_| u64::from(play())).sum())
    }

    let mut random = seeded(1);
    concrete!(game, start => match how {
        "playouts" => Box::new(move || black_box(black_box(&start).playouts(BATCH, 10_000, &mut random)).moves),
        "playout" => one_by_one(move || black_box(black_box(&start).playout(10_000, &mut random)).length),
        "play" => one_by_one(move || random_game::<_, false>(black_box(&start), &mut random)),
        "play_in_place" => one_by_one(move || random_game::<_, true>(black_box(&start), &mut random)),
        _ => panic!("no workload is called {how}"),
    })
}

/// Lists the moves, picks one uniformly and plays it with every check, until the game ends.
fn random_game<G: Game, const IN_PLACE: bool>(start: &G, random: &mut impl FnMut() -> u64) -> u32 {
    let mut position = *start;
    let mut length = 0;
    loop {
        let mut moves = position.legal_moves();
        let choice = (u128::from(random()) * moves.len() as u128) >> 64;
        let Some(mv) = moves.nth(choice as usize) else { return length };
        if IN_PLACE {
            position.play_in_place(mv).expect("a listed move is legal");
        } else {
            position = position.play(mv).expect("a listed move is legal");
        }
        length += 1;
    }
}

fn time_games(bencher: Bencher, how: &str, game: &str) {
    bencher.counter(ItemsCount::new(BATCH)).bench_local(workload(how, game));
}

#[divan::bench(args = GAMES)]
fn playouts(bencher: Bencher, game: &str) {
    time_games(bencher, "playouts", game);
}

#[divan::bench(args = GAMES)]
fn playout(bencher: Bencher, game: &str) {
    time_games(bencher, "playout", game);
}

#[divan::bench(args = GAMES)]
fn play(bencher: Bencher, game: &str) {
    time_games(bencher, "play", game);
}

#[divan::bench(args = GAMES)]
fn play_in_place(bencher: Bencher, game: &str) {
    time_games(bencher, "play_in_place", game);
}

#[divan::bench(args = [("dualhex 9", 3), ("annuvin", 6), ("annuvin-ludii", 6)], sample_count = 20)]
fn perft(bencher: Bencher, (game, depth): (&str, u8)) {
    concrete!(game, start => {
        let count = || hexrules::perft(black_box(&start), depth);
        bencher.counter(ItemsCount::new(count())).bench_local(count);
    });
}

/// One call on each position of some random games, for comparing the calls with each other.
#[divan::bench_group(sample_count = 2000)]
mod each_position {
    use super::*;

    const GAMES: [&str; 5] = ["dualhex 7", "dualhex 10", "dualhex 13", "annuvin", "annuvin-ludii"];

    fn time<G: Game, T>(bencher: Bencher, start: G, call: impl Fn(&G, G::Move) -> T) {
        let mut steps = Vec::new();
        let mut random = seeded(1);
        while steps.len() < 2000 {
            let mut position = start;
            start.playout_moves(200, &mut random, |mv| {
                steps.push((position, mv));
                position.play_in_place(mv).expect("a playout is legal");
            });
        }
        bencher.counter(ItemsCount::new(steps.len())).bench_local(|| {
            for (position, mv) in &steps {
                black_box(&call(position, *mv));
            }
        });
    }

    #[divan::bench(args = GAMES)]
    fn play(bencher: Bencher, game: &str) {
        concrete!(game, start => time(bencher, start, |position, mv| position.play(mv)));
    }

    #[divan::bench(args = GAMES)]
    fn canonical_key(bencher: Bencher, game: &str) {
        concrete!(game, start => time(bencher, start, |position, _| position.canonical_key()));
    }

    #[divan::bench(args = GAMES)]
    fn map_position(bencher: Bencher, game: &str) {
        let turn = black_box((dualhex::Symmetry::HalfTurn, annuvin::Symmetry::ALL[3]));
        match start(game) {
            AnyPosition::DualHex(start) => time(bencher, start, |at, _| turn.0.map_position(at)),
            AnyPosition::Annuvin(start) => time(bencher, start, |at, _| turn.1.map_position(at)),
            _ => unreachable!("{game} is one of the two"),
        }
    }
}

include!("../tests/records/shapes.rs");

/// Reads each awkward shape at two lengths. Time is linear if the rate is the same at both.
#[divan::bench(args = 0..SHAPES.len(), consts = [100_000, 1_000_000], sample_count = 3)]
fn read_shapes<const BYTES: usize>(bencher: Bencher, shape: usize) {
    let file = file_of(SHAPES[shape], BYTES);
    let read = || Record::read_all(file.as_bytes(), None).unwrap().count();
    bencher.counter(BytesCount::of_str(&file)).bench_local(read);
}

/// Ten times the bytes take ten times as long if time is linear, and a hundred times if it is quadratic.
fn assert_reading_is_linear() {
    const MOST_GROWTH: f64 = 25.0;
    let seconds = |file: String, fallback| {
        let mut best = f64::MAX;
        for _ in 0..3 {
            let began = Instant::now();
            black_box(Record::read_all(file.as_bytes(), fallback).unwrap().count());
            best = best.min(began.elapsed().as_secs_f64());
        }
        best
    };
    let mut worst: f64 = 0.0;
    for shape in SHAPES {
        for fallback in [None, "annuvin".parse().ok()] {
            let short = seconds(file_of(shape, 50_000), fallback);
            let growth = seconds(file_of(shape, 500_000), fallback) / short;
            assert!(growth < MOST_GROWTH, "{shape:?} takes {growth:.0} times as long");
            worst = worst.max(growth);
        }
    }
    println!("Ten times the bytes take at most {worst:.1} times as long.");
}

/// Reads the same 700 games as text and as JSON Lines.
#[divan::bench(args = ["text", "json"], sample_count = 20)]
fn read_records(bencher: Bencher, form: &str) {
    let mut file = String::new();
    for seed in 0..700 {
        let name = ["dualhex 9", "annuvin", "annuvin-ludii"][seed % 3].parse().unwrap();
        let record = generate::game(name, seed as u64);
        let written = if form == "text" {
            record.to_string()
        } else {
            serde_json::to_string(&record).unwrap()
        };
        file += &written;
        file += "\n";
    }
    let read = || Record::read_all(file.as_bytes(), None).unwrap().filter(Result::is_ok).count();
    assert_eq!(read(), 700);
    bencher.counter(BytesCount::of_str(&file)).bench_local(read);
}

/// What a user's fuzz target pays for a game, before it checks anything.
mod from_bytes {
    use arbitrary::{Arbitrary, Unstructured};
    use hexrules::testing::{sample::WholeGame, trace::Trace};

    use super::*;

    fn inputs() -> Vec<Vec<u8>> {
        let mut random = seeded(1);
        let mut inputs = Vec::new();
        for index in 0..BATCH {
            inputs.push((0..2 + index % 64).map(|_| random() as u8).collect());
        }
        inputs
    }

    #[divan::bench(sample_count = 10)]
    fn whole_game(bencher: Bencher) {
        let inputs = inputs();
        bencher.counter(ItemsCount::new(BATCH)).bench_local(|| {
            for bytes in &inputs {
                black_box(WholeGame::arbitrary_take_rest(Unstructured::new(bytes)).unwrap());
            }
        });
    }

    #[divan::bench(args = ["dualhex 9", "annuvin"], sample_count = 10)]
    fn trace(bencher: Bencher, game: &str) {
        let inputs = inputs();
        concrete!(game, start => bencher.counter(ItemsCount::new(BATCH)).bench_local(|| {
            for bytes in &inputs {
                black_box(Trace::from_bytes(&start, bytes));
            }
        }));
    }
}

/// A default run of the conformance kit, on this crate's own rules.
#[divan::bench(args = ["dualhex", "annuvin", "annuvin-ludii"], sample_count = 3)]
fn conform_check(game: &str) {
    use hexrules::testing::conform::{Options, Referee, check};
    let options =
        if game == "dualhex" { Options::dualhex() } else { Options::new(game.parse().unwrap()) };
    check(&mut Referee::new(), &options).unwrap();
}
