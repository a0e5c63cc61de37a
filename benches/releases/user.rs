//! The same workloads on this checkout and on each release, taking turns. `run` builds this.

use std::{hint::black_box, time::Instant};

const ROUNDS: usize = 150;
const GAMES: u32 = 256;

/// Plays a batch of random games, or reads them.
type Workload = Box<dyn FnMut()>;

/// Short text records, which every release reads.
fn texts(game: &str) -> Vec<String> {
    use now::{Game, GameName, record::Record, seeded};
    let game: GameName = game.parse().unwrap();
    let mut texts = Vec::new();
    for seed in 0..GAMES {
        let mut record = Record::new(game);
        game.start().playout_moves(30, seeded(seed.into()), |mv| record.push(mv).unwrap());
        texts.push(record.to_string());
    }
    texts
}

macro_rules! version {
    ($module:ident, $hexrules:ident, $playouts:ident) => {
        mod $module {
            use $hexrules::{AnyPosition, Game, GameName, record::Record, seeded};

            use super::*;

            pub fn workload(how: &'static str, game: &str) -> Workload {
                if how == "read" {
                    let texts = texts(game);
                    return Box::new(move || {
                        for text in &texts {
                            black_box(text.parse::<Record>().unwrap());
                        }
                    });
                }
                match game.parse::<GameName>().unwrap().start() {
                    AnyPosition::DualHex(start) => batch(how, start),
                    AnyPosition::Annuvin(start) => batch(how, start),
                    _ => unreachable!(),
                }
            }

            fn batch<G: Game + 'static>(how: &'static str, start: G) -> Workload {
                Box::new(move || {
                    let mut random = seeded(1);
                    match how {
                        "playouts" => $playouts!(black_box(&start), &mut random),
                        "playout" => {
                            for _ in 0..GAMES {
                                black_box(black_box(&start).playout(10_000, &mut random));
                            }
                        }
                        _ => {
                            for _ in 0..GAMES {
                                play(black_box(&start), &mut random);
                            }
                        }
                    }
                })
            }

            #[inline(never)]
            fn play<G: Game>(start: &G, random: &mut impl FnMut() -> u64) {
                let mut position = *start;
                while position.mover().is_some() {
                    let mut moves = position.legal_moves();
                    let index = ((random() >> 32) * moves.len() as u64) >> 32;
                    position = position.play(moves.nth(index as usize).unwrap()).unwrap();
                }
                black_box(position.outcome());
            }
        }
    };
}

macro_rules! at_once {
    ($start:expr, $random:expr) => {{
        black_box($start.playouts(GAMES.into(), 10_000, $random));
    }};
}

/// The first release has no `playouts`.
macro_rules! one_by_one {
    ($start:expr, $random:expr) => {
        for _ in 0..GAMES {
            black_box($start.playout(10_000, $random));
        }
    };
}

version!(with_now, now, at_once);
version!(with_first, first, one_by_one);
version!(with_second, second, at_once);
version!(with_third, third, at_once);
version!(with_fourth, fourth, at_once);
version!(with_fifth, fifth, at_once);
version!(with_sixth, sixth, at_once);

/// The commits of the releases, in the order of their workloads.
const RELEASES: [&str; 6] = ["5a5fec2", "8522276", "44f7d6c", "aa25ab2", "305f865", "a5eeb80"];

fn main() {
    let makers = [
        with_now::workload,
        with_first::workload,
        with_second::workload,
        with_third::workload,
        with_fourth::workload,
        with_fifth::workload,
        with_sixth::workload,
    ];
    let games = ["dualhex 7", "dualhex 9", "dualhex 11", "dualhex 13", "annuvin", "annuvin-ludii"];
    println!("| Workload | Games a second | Against {} |", RELEASES.join(" | Against "));
    for how in ["playouts", "playout", "play", "read"] {
        for game in games {
            let mut workloads = makers.map(|make| make(how, game));
            let mut best = [f64::MAX; 1 + RELEASES.len()];
            for _ in 0..ROUNDS {
                for (workload, best) in workloads.iter_mut().zip(&mut best) {
                    let began = Instant::now();
                    workload();
                    *best = best.min(began.elapsed().as_secs_f64());
                }
            }
            let rate = f64::from(GAMES) / best[0];
            print!("| `{game}`, `{how}` | {rate:.0} |");
            for seconds in &best[1..] {
                print!(" {:.2} |", seconds / best[0]);
            }
            println!();
        }
    }
}
