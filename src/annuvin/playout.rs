//! A fast path: a random legal move, found without listing them all. The laws `playout-replays`
//! and the tests of uniformity hold it to the rules.
//!
//! It throws darts. Each dart picks a stone and a slot in that cell's table of nearby cells, with
//! equal chances, and counts if the rules allow that leg. Every legal leg has exactly one slot, so
//! all are equally likely. After a run of misses it picks from the full list, which is as fair.

use super::{Cells, Move, Position, Reading};
use crate::{
    Cell, Game, Playout,
    grid::hexagon::{cell_at, place_of},
    random::Dice,
};

const DARTS: usize = 12;

/// Where legs can end on an empty board.
struct Targets {
    /// For each cell, nearest first. The cell itself, where no leg ends, fills the spare slots.
    slots: [[u8; 36]; 64],
    /// For each budget, how many slots hold all the legs of any cell.
    width: [u8; 7],
}

static PUBLISHED: Targets = Targets::new(false);
static LUDII: Targets = Targets::new(true);

impl Targets {
    const fn new(straight: bool) -> Self {
        let mut targets = Self { slots: [[0; 36]; 64], width: [0; 7] };
        let mut place = 0;
        while place < 64 {
            let from = cell_at(place);
            let allowed = if straight { Cells::in_sight(from, Cells::EMPTY) } else { Cells::BOARD };
            targets.slots[place] = [place as u8; 36];
            let (mut filled, mut budget) = (0, 1);
            while budget < 7 {
                let mut ring = allowed.bits()
                    & (Cells::within(from, budget).bits() - Cells::within(from, budget - 1).bits());
                while ring != 0 {
                    targets.slots[place][filled as usize] = ring.trailing_zeros() as u8;
                    ring &= ring - 1;
                    filled += 1;
                }
                let width = &mut targets.width[budget as usize];
                *width += u8::saturating_sub(filled, *width);
                budget += 1;
            }
            place += 1;
        }
        targets
    }
}

pub(super) fn run(
    mut position: Position,
    max_moves: u32,
    mut random: impl FnMut() -> u64,
    mut on_move: impl FnMut(Move),
) -> Playout {
    let mut length = 0;
    while length < max_moves && position.outcome.is_none() {
        let Some(mv) = random_move(&position, &mut random) else { break };
        position.apply(mv);
        on_move(mv);
        length += 1;
    }
    Playout { outcome: position.outcome, length }
}

#[inline]
fn random_move(position: &Position, random: &mut impl FnMut() -> u64) -> Option<Move> {
    let targets = match position.reading {
        Reading::Published => &PUBLISHED,
        Reading::Ludii => &LUDII,
    };
    // `stop` has no slot, so the few moves in a capture chain come from the list.
    if position.reading == Reading::Ludii || position.moving.is_none() {
        let movable = position.movable();
        let (stones, width) = (movable.len(), targets.width[usize::from(position.left)].into());
        for _ in 0..DARTS {
            let mut dice = Dice(random());
            let from: Cell = movable.iter().nth(dice.below(stones))?;
            let to = cell_at(targets.slots[place_of(from)][dice.below(width)].into());
            if position.leg_ends(from).contains(to) {
                return Some(Move::along(from, to, position.enemy.contains(to)));
            }
        }
    }
    let mut moves = position.legal_moves();
    moves.nth(Dice(random()).below(moves.len()))
}
