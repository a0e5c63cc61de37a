//! Random legal moves, found without listing them all. The law `playout-replays` and the tests of
//! uniformity hold it to the rules.
//!
//! It makes random tries. A try picks a stone, and a slot in that cell's table of legs, with equal chances. It hits if
//! that leg is legal. Every legal leg has exactly one slot, so all are equally likely. After a run of misses it picks
//! from the full list, which is just as fair.

use core::hint::select_unpredictable;

use super::moves::Moves;
use crate::{
    Playout,
    annuvin::{Cells, Move, Reading, rules, step::State},
    grid::hexagon::{cell_of, place_of},
    random::{Bits, Dice},
};

/// How many tries one round makes, from one random number and with no branch between them.
const TRIES_A_ROUND: usize = 2;
const ROUNDS: usize = 8;

/// One past the last bit of the board.
const PLACES: usize = 55;

/// The legs that an empty board allows.
struct Legs {
    /// For each cell, its legs, shortest first. Each holds the cells that it passes over if it is
    /// straight, then where it ends, then its length. Spare slots are too long for any budget.
    slots: [[u64; 36]; PLACES],
    /// For each budget, how many slots hold all the legs of any cell.
    width: [u8; 7],
}

const NO_LEG: u64 = 0;
const END_SHIFT: usize = PLACES;
const LENGTH_SHIFT: usize = 61;

static PUBLISHED: Legs = Legs::new(false);
static LUDII: Legs = Legs::new(true);

impl Legs {
    const fn new(straight: bool) -> Self {
        let mut legs = Self { slots: [[u64::MAX; 36]; PLACES], width: [0; 7] };
        let mut place = 0;
        while place != PLACES {
            let from = cell_of(place);
            let lines = Cells::in_sight(from, Cells::EMPTY).bits();
            let mut filled = 0;
            let mut length = 1;
            while length < 7 {
                let nearer = Cells::within(from, length - 1).bits();
                let mut ends = Cells::within(from, length).bits() & !nearer;
                ends &= if straight { lines } else { u64::MAX };
                while ends != 0 {
                    let end = ends.trailing_zeros() as usize;
                    // A straight leg passes over the cells in line with, and near, both its ends.
                    let back = Cells::in_sight(cell_of(end), Cells::EMPTY).bits();
                    let between =
                        nearer & lines & Cells::within(cell_of(end), length - 1).bits() & back;
                    legs.slots[place][filled as usize] =
                        between | ((end as u64) << END_SHIFT) | ((length as u64) << LENGTH_SHIFT);
                    ends &= ends - 1;
                    filled += 1;
                }
                if filled > legs.width[length as usize] {
                    legs.width[length as usize] = filled;
                }
                length += 1;
            }
            place += 1;
        }
        legs
    }
}

/// A leg, as a word of [`Legs::slots`], for one of the mover's [`Stones`].
#[derive(Clone, Copy)]
struct Try {
    stone: usize,
    leg: u64,
}

/// The run of the mover's [`Stones`] that may move.
#[derive(Clone, Copy)]
struct Movable {
    first: usize,
    count: usize,
}

/// The cells of a set, a byte each, with the last cell in the lowest byte.
#[derive(Clone, Copy)]
struct Stones {
    places: u64,
    count: usize,
    budget: u8,
}

impl Stones {
    fn new(cells: Cells) -> Self {
        let mut places = 0;
        for cell in cells {
            places = (places << 8) | place_of(cell) as u64;
        }
        Self { places, count: cells.len(), budget: rules::budget(cells) }
    }

    #[inline(always)]
    fn place(self, stone: usize) -> usize {
        (self.places >> (8 * stone)) as usize % 64
    }
}

pub fn run(
    start: State,
    max_moves: u32,
    random: impl FnMut() -> u64,
    on_move: impl FnMut(Move),
) -> Playout {
    // Each reading gets a loop of its own, compiled with the reading known.
    match start.reading {
        reading @ Reading::Published => {
            play(State { reading, ..start }, &PUBLISHED, max_moves, random, on_move)
        }
        reading @ Reading::Ludii => {
            play(State { reading, ..start }, &LUDII, max_moves, random, on_move)
        }
    }
}

#[inline(always)]
fn play(
    mut state: State,
    legs: &Legs,
    max_moves: u32,
    random: impl FnMut() -> u64,
    mut on_move: impl FnMut(Move),
) -> Playout {
    if state.outcome.is_some() {
        return Playout { outcome: state.outcome, length: 0 };
    }
    let mut bits = Bits::new(random);
    let mut length = 0;
    'game: while length < max_moves && state.outcome.is_none() {
        let mut own = Stones::new(state.own);
        let mut enemy = Stones::new(state.enemy);
        let mut movable = match state.moving {
            Some(at) => {
                let later_stones = state.own.iter().filter(|&cell| place_of(cell) > place_of(at));
                Movable { first: later_stones.count(), count: 1 }
            }
            None => Movable { first: 0, count: own.count },
        };
        // Quiet legs that cannot end the game are played here; any other move, by the rules.
        let mv = loop {
            let rounds = if rules::stop(state.reading, state.moving) { 0 } else { ROUNDS };
            let Some(Try { stone, leg }) = try_legs(rounds, &state, legs, own, movable, &mut bits)
            else {
                break listed_move(state, bits.dice());
            };
            let from = own.place(stone);
            let to = end_of(leg);
            let mv = Move::along(cell_of(from), cell_of(to), state.enemy.has(to));
            let (turns, moves) =
                rules::count_move(state.reading, state.turns, state.moves, state.moving.is_none());
            if mv.captures()
                || rules::elimination(state.enemy)
                || rules::draw_limits(state.reading, turns, moves)
            {
                break mv;
            }
            state.turns = turns;
            state.moves = moves;
            state.own = state.own.moved(from, to);
            own.places ^= ((from ^ to) as u64) << (8 * stone);
            state.left -= (leg >> LENGTH_SHIFT) as u8;
            if rules::quiet_leg(state.reading, state.left) {
                state.moving = Some(cell_of(to));
                movable = Movable { first: stone, count: 1 };
            } else {
                state.end_turn(own.budget);
                core::mem::swap(&mut own, &mut enemy);
                movable = Movable { first: 0, count: own.count };
            }
            on_move(mv);
            length += 1;
            if length == max_moves {
                break 'game;
            }
        };
        state.apply(mv);
        on_move(mv);
        length += 1;
    }
    Playout { outcome: state.outcome, length }
}

#[inline(always)]
fn end_of(leg: u64) -> usize {
    (leg >> END_SHIFT) as usize % 64
}

/// A legal leg, if a try in one of these rounds hits.
#[inline(always)]
fn try_legs(
    rounds: usize,
    state: &State,
    legs: &Legs,
    stones: Stones,
    movable: Movable,
    bits: &mut Bits,
) -> Option<Try> {
    let width = usize::from(legs.width[usize::from(state.left)]);
    let blockers = if state.reading == Reading::Ludii { state.enemy.bits() } else { 0 };
    for _ in 0..rounds {
        let mut dice = bits.dice();
        let mut hit = Try { stone: 0, leg: NO_LEG };
        for _ in 0..TRIES_A_ROUND {
            let stone = movable.first + dice.below(movable.count);
            let leg = legs.slots[stones.place(stone)][dice.below(width)];
            let legal = (leg & blockers == 0)
                & !state.own.has(end_of(leg))
                & (leg >> LENGTH_SHIFT <= state.left.into());
            hit = select_unpredictable(legal, Try { stone, leg }, hit);
        }
        if hit.leg != NO_LEG {
            return Some(hit);
        }
    }
    None
}

#[cold]
fn listed_move(state: State, mut dice: Dice) -> Move {
    let mut moves = Moves::new(&state);
    moves.nth(dice.below(moves.len())).expect("a live position has a legal move")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Game, annuvin::Position};

    /// A miss only costs time, so no law can see a table that is wider than it need be.
    #[test]
    fn tries_seldom_miss() {
        let mut bits = Bits::new(|| 1);
        for (reading, legs) in [(Reading::Published, &PUBLISHED), (Reading::Ludii, &LUDII)] {
            let mut state = State::start(reading);
            let mut rounds = 0;
            let mut hits = 0;
            Position::new(reading).playout_moves(10_000, crate::seeded(1), |mv| {
                if state.moving.is_none() {
                    let own = Stones::new(state.own);
                    rounds += 1;
                    let movable = Movable { first: 0, count: own.count };
                    hits +=
                        usize::from(try_legs(1, &state, legs, own, movable, &mut bits).is_some());
                }
                state.apply(mv);
            });
            assert!(3 * hits > 2 * rounds, "{hits} of {rounds}");
        }
    }
}
