//! A fast path: a whole random game with no search for chains. The law `playout-replays` holds it
//! to the rules.
//!
//! It fills the board in a random order, and gives each cell a *strength* on each axis: positive
//! if its stone counts for White, negative if for Black, and the larger the earlier it was placed.
//!
//! Replacing every small triangle of cells by its majority, over and over, shrinks a full Hex board
//! to one cell that shows the winner (`proofs/Proofs/GameOfY.lean`). The median of three strengths
//! passes a threshold exactly when their majority does. So the same steps with medians shrink the
//! board to the strength of the stone that *first* completed a chain: who connected, and when.
//! Medians need no branches, and compile to vector instructions.

use core::{array, mem};

use super::{Move, Position, Stone, moves::Kinds, rules};
use crate::{Cell, Game, Outcome, Player, Playout, random::Dice};

/// The strength of stones that were there before the playout. The `n`-th move has `n` less.
const OLDEST: i16 = 1000;

/// How many cells one step of the reduction takes at once.
const LANES: usize = 8;

pub(super) fn run(
    start: &Position,
    max_moves: u32,
    random: impl FnMut() -> u64,
    on_move: impl FnMut(Move),
) -> Playout {
    // Small boards get small buffers. Each holds (size + 1)² + LANES cells, and is a power of two,
    // so that `% CELLS` costs less than the bounds check that it saves.
    match (start.outcome(), start.size().get()) {
        (outcome @ Some(_), _) => Playout { outcome, length: 0 },
        (_, ..=9) => fill_and_reduce::<128>(start, max_moves, random, on_move),
        (_, ..=14) => fill_and_reduce::<256>(start, max_moves, random, on_move),
        _ => fill_and_reduce::<1024>(start, max_moves, random, on_move),
    }
}

fn fill_and_reduce<const CELLS: usize>(
    start: &Position,
    max_moves: u32,
    mut random: impl FnMut() -> u64,
    mut on_move: impl FnMut(Move),
) -> Playout {
    // Rows are stored top first, each followed by one cell of White's; a row of Black's ends it.
    let size = usize::from(start.size().get());
    let stride = size + 1;
    let mut strengths = [[OLDEST; 2]; CELLS];
    strengths[size * stride..][..size].fill([-OLDEST; 2]);
    let mut order = [0_u16; CELLS];
    let mut open = 0;
    let board = start.board();
    let place_of = |cell: Cell| (size - 1 - usize::from(cell.y)) * stride + usize::from(cell.x);
    for Move { stone, cell } in board.placements() {
        strengths[place_of(cell)] = strength(stone, OLDEST);
    }
    for cell in rules::stones(&board).iter() {
        order[open] = place_of(cell) as u16;
        open += 1;
    }

    let mut place_stone = |time: usize, stone: Stone, dice: &mut Dice| {
        let (next, chosen) = (order[time % CELLS], (time + dice.below(open - time)) % CELLS);
        let place = mem::replace(&mut order[chosen], next);
        order[time % CELLS] = place;
        strengths[usize::from(place) % CELLS] = strength(stone, OLDEST - 1 - time as i16);
    };
    // The opening stone, or the second stone of a turn, comes alone; the rest come in pairs.
    let lone = usize::from(start.placed().is_multiple_of(2));
    if lone == 1 {
        let mut dice = Dice(random());
        place_stone(0, pick(start.kinds(), &mut dice), &mut dice);
    }
    for time in (lone..open).step_by(2) {
        let mut dice = Dice(random());
        let first = pick(Kinds::ANY, &mut dice);
        place_stone(time, first, &mut dice);
        if time + 1 < open {
            place_stone(time + 1, pick(Kinds::AFTER[first as usize], &mut dice), &mut dice);
        }
    }

    let deciders = reduce(strengths, size);
    let earliest = deciders[0].abs().max(deciders[1].abs());
    let full_length = (OLDEST - earliest) as usize;
    let winner = rules::mover_priority(rules::turn_owner(start.placed() + full_length - 1), |by| {
        deciders.contains(&[earliest, -earliest][by as usize])
    });
    let length = max_moves.min(full_length as u32);
    for &place in &order[..length as usize] {
        let place = usize::from(place);
        let [colour, shape] = strengths[place].map(|s| Player::ALL[usize::from(s.is_negative())]);
        let cell = Cell { x: (place % stride) as u8, y: (size - 1 - place / stride) as u8 };
        on_move(Move { stone: Stone::counting_for(colour, shape), cell });
    }
    Playout { outcome: winner.filter(|_| length as usize == full_length).map(Outcome::Win), length }
}

#[inline]
fn strength(stone: Stone, age: i16) -> [i16; 2] {
    const SIGNS: [[i16; 2]; 4] = [[1, 1], [1, -1], [-1, 1], [-1, -1]];
    let [colour, shape] = SIGNS[stone as usize];
    [colour * age, shape * age]
}

#[inline]
fn pick(kinds: Kinds, dice: &mut Dice) -> Stone {
    kinds.get(dice.below(kinds.count as usize) as u32)
}

/// The strength, on each axis, of the stone that first completed a chain.
#[inline]
fn reduce<const CELLS: usize>(mut strengths: [[i16; 2]; CELLS], size: usize) -> [i16; 2] {
    let stride = size + 1;
    for rows_that_matter in (1..2 * size - 1).rev() {
        let end = rows_that_matter.min(size) * stride;
        for place in (0..end.div_ceil(LANES)).map(|step| step * LANES) {
            let window = strengths[place..place + stride + LANES].as_flattened_mut();
            let [here, right, below]: [[i16; 2 * LANES]; 3] = [0, 2, 2 * stride]
                .map(|from| array::from_fn(|lane| window[from..][..2 * LANES][lane]));
            let medians: [i16; 2 * LANES] = array::from_fn(|lane| {
                let (low, high) = (here[lane].min(right[lane]), here[lane].max(right[lane]));
                low.max(high.min(below[lane]))
            });
            window[..2 * LANES].copy_from_slice(&medians);
        }
    }
    strengths[0]
}
