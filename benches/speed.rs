//! `cargo bench`: the speed of playouts, of ordinary play, and of perft.
//!
//! `benches/compare.py` runs this program with `--rate HOW GAME SECONDS`, to time one workload beside
//! OpenSpiel.

use std::{env, hint::black_box, time::Instant};

use divan::{Bencher, counter::ItemsCount};
use hexrules::{AnyPosition, Game, GameName, seeded};

const GAMES: [&str; 7] = [
    "dualhex 7",
    "dualhex 9",
    "dualhex 11",
    "dualhex 13",
    "dualhex 26",
    "annuvin",
    "annuvin-ludii",
];

fn main() {
    match &env::args().skip(1).collect::<Vec<_>>()[..] {
        [flag, how, game, seconds] if flag == "--rate" => {
            let (mut one_game, seconds) = (workload(how, game), seconds.parse().expect("seconds"));
            let (began, mut games, mut moves) = (Instant::now(), 0.0, 0.0);
            while began.elapsed().as_secs_f64() < seconds {
                moves += f64::from((0..100).map(|_| one_game()).sum::<u32>());
                games += 100.0;
            }
            let elapsed = began.elapsed().as_secs_f64();
            println!("{} {}", games / elapsed, moves / elapsed);
        }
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

/// Something that plays one random game each time it is called, and returns its length.
fn workload(how: &str, game: &str) -> Box<dyn FnMut() -> u32> {
    let mut random = seeded(1);
    concrete!(game, start => match how {
        "playout" => Box::new(move || black_box(black_box(&start).playout(10_000, &mut random)).length),
        "play" => Box::new(move || random_game::<_, false>(black_box(&start), &mut random)),
        "play_in_place" => Box::new(move || random_game::<_, true>(black_box(&start), &mut random)),
        _ => panic!("no workload is called {how}"),
    })
}

/// Lists the moves, picks one uniformly and plays it with every check, until the game ends.
fn random_game<G: Game, const IN_PLACE: bool>(start: &G, random: &mut impl FnMut() -> u64) -> u32 {
    let (mut position, mut length) = (*start, 0);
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
    bencher.counter(ItemsCount::new(1_u32)).bench_local(workload(how, game));
}

#[divan::bench(args = GAMES, sample_size = 100)]
fn playout(bencher: Bencher, game: &str) {
    time_games(bencher, "playout", game);
}

#[divan::bench(args = GAMES, sample_size = 20)]
fn play(bencher: Bencher, game: &str) {
    time_games(bencher, "play", game);
}

#[divan::bench(args = GAMES, sample_size = 20)]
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
