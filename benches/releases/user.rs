//! The same workloads on three versions of the crate, taking turns. `run` builds this.

use std::{hint::black_box, time::Instant};

const ROUNDS: usize = 150;
const GAMES: u32 = 256;

/// Plays a batch of random games.
type Workload = Box<dyn FnMut()>;

macro_rules! version {
    ($module:ident, $hexrules:ident) => {
        mod $module {
            use $hexrules::{AnyPosition, Game, GameName, seeded};

            use super::*;

            pub fn workload(how: &'static str, game: &str) -> Workload {
                match game.parse::<GameName>().unwrap().start() {
                    AnyPosition::DualHex(start) => batch(how, start),
                    AnyPosition::Annuvin(start) => batch(how, start),
                    _ => unreachable!(),
                }
            }

            fn batch<G: Game + 'static>(how: &'static str, start: G) -> Workload {
                Box::new(move || {
                    let mut random = seeded(1);
                    for _ in 0..GAMES {
                        if how == "playout" {
                            black_box(black_box(&start).playout(10_000, &mut random));
                        } else {
                            play(black_box(&start), &mut random);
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

version!(with_now, now);
version!(with_first, first);
version!(with_second, second);

fn main() {
    println!("| Workload | Games a second | Against 5a5fec2 | Against 8522276 |");
    for how in ["playout", "play"] {
        for game in ["dualhex 9", "dualhex 11", "dualhex 13", "annuvin", "annuvin-ludii"] {
            let makers = [with_now::workload, with_first::workload, with_second::workload];
            let mut workloads = makers.map(|make| make(how, game));
            let mut best = [f64::MAX; 3];
            for _ in 0..ROUNDS {
                for (workload, best) in workloads.iter_mut().zip(&mut best) {
                    let began = Instant::now();
                    workload();
                    *best = best.min(began.elapsed().as_secs_f64());
                }
            }
            let [now, first, second] = best;
            let rate = f64::from(GAMES) / now;
            println!(
                "| `{game}`, `{how}` | {rate:.0} | {:.2} | {:.2} |",
                first / now,
                second / now
            );
        }
    }
}
