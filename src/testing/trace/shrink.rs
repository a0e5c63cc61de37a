//! Shorter games that resemble a given one, made with no knowledge of the rules.

use std::iter;

use super::{choose::Style, played::Played};
use crate::{
    Playable,
    random::{Dice, mix},
    testing::generate::{prefix_lengths, spans},
};

/// How many random candidates each game has.
const RANDOM_CANDIDATES: u64 = 4_000;

/// What becomes of a move that is illegal after a cut.
#[derive(Clone, Copy, PartialEq)]
pub enum Illegal {
    IsDropped,
    /// It is played as soon as it is legal again.
    Waits,
}

/// The game cut short.
pub fn beginnings<P: Playable>(game: &Played<P>) -> impl Iterator<Item = Played<P>> + use<P> {
    let whole = game.clone();
    prefix_lengths(game.len()).map(move |kept| whole.prefix(kept))
}

/// Other legal games that are strictly shorter. Those with a run of moves cut out take turns with random ones.
pub fn rewritten<P: Playable>(game: &Played<P>) -> impl Iterator<Item = Played<P>> + use<P> {
    let length = game.len();
    let whole = game.clone();
    let ways =
        spans(length).flat_map(|cut| [(cut.clone(), Illegal::Waits), (cut, Illegal::IsDropped)]);
    let mut cuts = ways.map(move |(cut, illegal)| {
        let mut shorter = whole.prefix(cut.start);
        follow(&mut shorter, &whole.trace.moves[cut.end..], illegal);
        shorter
    });

    let whole = game.clone();
    let count = if length > 1 { RANDOM_CANDIDATES } else { 0 };
    let mut random = (0..count).map(move |index| random_candidate(&whole, index));

    let mut is_turn_of_cuts = false;
    iter::from_fn(move || {
        is_turn_of_cuts = !is_turn_of_cuts;
        if is_turn_of_cuts {
            cuts.next().or_else(|| random.next())
        } else {
            random.next().or_else(|| cuts.next())
        }
    })
}

/// Plays as many of `moves` as the rules allow.
pub fn follow<P: Playable>(game: &mut Played<P>, moves: &[P::Move], illegal: Illegal) {
    let mut waiting = moves.to_vec();
    while let Some(index) = waiting.iter().position(|&mv| game.allows(mv)) {
        game.push(waiting[index]);
        match illegal {
            Illegal::IsDropped => drop(waiting.drain(..=index)),
            Illegal::Waits => drop(waiting.remove(index)),
        }
    }
}

/// Cuts alone get stuck where each move needs the one before it, so these candidates bring in new moves too.
fn random_candidate<P: Playable>(game: &Played<P>, index: u64) -> Played<P> {
    let length = game.len();
    let seed = mix(mix(length as u64) ^ index);
    let mut dice = Dice(seed);
    let style = Style::nth(mix(seed));
    let mut moves = game.trace.moves.clone();
    let mut candidate;
    match index % 4 {
        // This is a fresh game, or one that leaves the given game at a random move.
        0 => {
            candidate = game.prefix(dice.below(2) * dice.below(length));
            style.play_on(&mut candidate, length - 1, seed);
        }
        // A few moves from anywhere are left out.
        1 => {
            for _ in 0..=dice.below(4.min(length)) {
                moves.remove(dice.below(moves.len()));
            }
            let kept =
                iter::zip(&moves, &game.trace.moves).take_while(|(new, old)| new == old).count();
            candidate = game.prefix(kept);
            follow(&mut candidate, &moves[kept..], Illegal::Waits);
        }
        // The later moves are played wherever they fit, and new moves fill the gaps.
        _ => {
            let kept = dice.below(length);
            candidate = game.prefix(kept);
            moves.drain(..=kept + dice.below(4.min(length - kept)));
            fill_gaps(&mut candidate, moves, length - 1, dice.below(3), seed);
        }
    }
    candidate
}

/// Plays `new_moves` random moves. Then it plays the first of the `waiting` moves that is legal, or else a random
/// one, until none is waiting or the game is `max_moves` long.
fn fill_gaps<P: Playable>(
    game: &mut Played<P>,
    mut waiting: Vec<P::Move>,
    max_moves: usize,
    new_moves: usize,
    seed: u64,
) {
    let style = Style::nth(seed);
    style.play_on(game, max_moves.min(game.len() + new_moves), seed);
    while game.mover().is_some() && game.len() < max_moves && !waiting.is_empty() {
        match waiting.iter().position(|&mv| game.allows(mv)) {
            Some(index) => game.push(waiting.remove(index)),
            None => style.play_on(game, game.len() + 1, seed ^ game.len() as u64),
        }
    }
}
