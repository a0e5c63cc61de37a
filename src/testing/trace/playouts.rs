//! Uniformly random games of any rules.

use crate::{Playable, Playout, Status, Tally, random::Bits};

/// Plays `count` uniformly random games from `start`, and counts how they ended.
///
/// A game that reaches `max_moves` counts as unfinished. So does one whose mover has no move, which is a fault in
/// the rules that [`check`](super::check) would report. `random` seeds the games: pass [`seeded`](crate::seeded), or
/// `|| rng.next_u64()`. For this crate's own positions, [`Game::playouts`](crate::Game::playouts) is much faster.
///
/// ```
/// use hexrules::{dualhex::{Size, step::State}, seeded, testing::trace};
///
/// let tally = trace::playouts(&State::start(Size::new(3).unwrap()), 100, 1000, seeded(1));
/// assert_eq!(tally.white + tally.black, 100);
/// ```
pub fn playouts<P: Playable>(
    start: &P,
    count: u64,
    max_moves: u32,
    random: impl FnMut() -> u64,
) -> Tally {
    let mut bits = Bits::new(random);
    let mut moves = Vec::new();
    let mut tally = Tally::default();
    for _ in 0..count {
        let mut state = start.clone();
        let mut length = 0;
        let outcome = loop {
            if let Status::Over(outcome) = state.status() {
                break Some(outcome);
            }
            moves.clear();
            moves.extend(state.possible_moves());
            if length == max_moves || moves.is_empty() {
                break None;
            }
            state = state.after(moves[bits.dice().below(moves.len())]);
            length += 1;
        };
        tally += Playout { outcome, length }.into();
    }
    tally
}
