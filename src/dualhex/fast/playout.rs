//! Random games, one or many at once. The law `playout-replays` and the tests of uniformity hold
//! them to the rules.
//!
//! Each game fills the whole board in a random order, and [`median`] finds where it really ended.

use core::hint::black_box;

use super::median::{self, Strength};
use crate::{
    Cell, Game, Outcome, Playout, PlayoutEvent,
    dualhex::{Axis, Move, Position, Stone, rules},
    random::Bits,
};

// A buffer holds (size + 1)² cells and a step's worth more. Its length is a power of two, so that
// `% CELLS` costs less than the bounds check that it saves. Small boards get small buffers.

#[inline]
pub fn one(
    start: &Position,
    max_moves: u32,
    random: impl FnMut() -> u64,
    mut on_move: impl FnMut(Move),
) -> Playout {
    let mut result = Playout { outcome: start.outcome(), length: 0 };
    let on_event = |event| match event {
        PlayoutEvent::Move(mv) => on_move(mv),
        PlayoutEvent::End(playout) => result = playout,
    };
    match start.size().get() {
        ..=9 => play::<i16, 1, 2, 16, 128>(start, 1, max_moves, random, on_event),
        10..=14 => play::<i16, 1, 2, 16, 256>(start, 1, max_moves, random, on_event),
        _ => play::<i16, 1, 2, 16, 1024>(start, 1, max_moves, random, on_event),
    }
    result
}

#[inline]
pub fn many(
    start: &Position,
    count: u64,
    max_moves: u32,
    random: impl FnMut() -> u64,
    on_event: impl FnMut(PlayoutEvent<Move>),
) {
    let fits_a_byte = start.size().area() - start.placed() <= u8::LATEST;
    match start.size().get() {
        ..=9 => play::<u8, 16, 32, 32, 128>(start, count, max_moves, random, on_event),
        10..=14 if fits_a_byte => {
            play::<u8, 16, 32, 32, 256>(start, count, max_moves, random, on_event)
        }
        10..=14 => play::<i16, 8, 16, 16, 256>(start, count, max_moves, random, on_event),
        _ => play::<i16, 8, 16, 16, 1024>(start, count, max_moves, random, on_event),
    }
}

/// For each cell and each game, the strengths by colour and by shape.
type Boards<S, const GAMES: usize, const CELLS: usize> = [[[S; 2]; GAMES]; CELLS];

/// Plays `count` games, `GAMES` at a time. `WIDTH` is twice that.
#[inline(never)]
fn play<
    S: Strength,
    const GAMES: usize,
    const WIDTH: usize,
    const LANES: usize,
    const CELLS: usize,
>(
    start: &Position,
    count: u64,
    max_moves: u32,
    random: impl FnMut() -> u64,
    mut on_event: impl FnMut(PlayoutEvent<Move>),
) {
    if let outcome @ Some(_) = start.outcome() {
        return (0..count)
            .for_each(|_| on_event(PlayoutEvent::End(Playout { outcome, length: 0 })));
    }
    let size = usize::from(start.size().get());
    let board = start.board();
    let place_of = |cell: Cell| (size - 1 - usize::from(cell.y)) * (size + 1) + usize::from(cell.x);
    let mut before = [[S::OLDEST; 2]; CELLS];
    before[size * (size + 1)..][..size].fill([!S::OLDEST; 2]);
    for Move { stone, cell } in board.placements() {
        before[place_of(cell)] = strengths(stone, 0);
    }
    let mut cells = [Cell { x: 0, y: 0 }; CELLS];
    let open = start.size().area() - start.placed();
    cells.iter_mut().zip(rules::empty_cells(&board)).for_each(|(slot, cell)| *slot = cell);
    let cells = &cells[..open];

    let mut bits = Bits::new(random);
    let mut dealt: Boards<S, GAMES, CELLS> = [[[S::OLDEST; 2]; GAMES]; CELLS];
    let mut boards = dealt;
    for played in (0..count).step_by(GAMES) {
        deal(&mut dealt, start, open, &mut bits);
        for (cell, &old) in boards.iter_mut().zip(&before[..(size + 1).pow(2)]) {
            *cell = [old; GAMES];
        }
        for (&cell, stones) in cells.iter().zip(&dealt) {
            boards[place_of(cell) % CELLS] = *stones;
        }
        median::reduce::<S, WIDTH, LANES>(boards.as_flattened_mut().as_flattened_mut(), size);

        for game in 0..(count - played).min(GAMES as u64) as usize {
            let playout = judge(start, boards[0][game], max_moves);
            // The compiler drops this if nobody wants the moves.
            let mut order = [0_u16; CELLS];
            for (index, stones) in dealt[..open].iter().enumerate() {
                order[stones[game][0].time() % CELLS] = index as u16;
            }
            for time in 1..playout.length as usize + 1 {
                let index = usize::from(order[time % CELLS]) % CELLS;
                let [colour, shape] = dealt[index][game].map(S::player);
                if let Some(&cell) = cells.get(index) {
                    on_event(PlayoutEvent::Move(Move {
                        stone: Stone::counting_for(colour, shape),
                        cell,
                    }));
                }
            }
            on_event(PlayoutEvent::End(playout));
        }
    }
}

#[inline(always)]
fn strengths<S: Strength>(stone: Stone, time: usize) -> [S; 2] {
    Axis::ALL.map(|axis| S::SIGNS[stone.counts_for(axis) as usize] ^ S::at(time))
}

/// Gives the first `open` cells of each game the stones of times 1 to `open`, in a random order.
#[inline(never)]
fn deal<S: Strength, const GAMES: usize, const CELLS: usize>(
    dealt: &mut Boards<S, GAMES, CELLS>,
    start: &Position,
    open: usize,
    bits: &mut Bits,
) {
    // The opening stone, or the second stone of a turn, comes alone; the rest come in pairs.
    let lone = usize::from(start.placed().is_multiple_of(2));
    let kinds = start.kinds();
    for stone in &mut dealt[0][..GAMES * lone] {
        *stone = strengths(kinds.get(bits.dice().below(kinds.count as usize) as u32), 1);
    }
    // An inside-out shuffle: each stone takes a random place, and the one there moves to the end.
    for time in (1 + lone..open + 1).step_by(2) {
        let timed =
            |[first, second]: [Stone; 2]| [strengths(first, time), strengths(second, time + 1)];
        let pairs = PAIRS.map(timed);
        // Hiding that the time counts up keeps each draw to one multiplication.
        let time = black_box(time);
        #[expect(clippy::needless_range_loop, reason = "it picks a lane of many rows")]
        for game in 0..GAMES {
            let mut dice = bits.dice();
            let pair = dice.below(PAIRS.len());
            // The table pays only if several games share it.
            let [first, second] = if GAMES > 1 { pairs[pair] } else { timed(PAIRS[pair]) };
            let mut insert = |time: usize, stone: [S; 2]| {
                let place = dice.below(time) % CELLS;
                dealt[(time - 1) % CELLS][game] = dealt[place][game];
                dealt[place][game] = stone;
            };
            insert(time, first);
            if time < open {
                insert(time + 1, second);
            }
        }
    }
}

/// The two kinds of each whole turn.
const PAIRS: [[Stone; 2]; 12] = {
    let mut pairs = [[Stone::WhiteDisc; 2]; 12];
    let mut found = 0;
    let mut index = 0;
    while index < 16 {
        let first = Stone::ALL[index / 4];
        let second = Stone::ALL[index % 4];
        if rules::turn(first, second) {
            pairs[found] = [first, second];
            found += 1;
        }
        index += 1;
    }
    pairs
};

/// How a game went, from the strength of the stone that first completed a chain on each axis.
#[inline(always)]
fn judge<S: Strength>(start: &Position, deciders: [S; 2], max_moves: u32) -> Playout {
    let length = deciders[0].time().min(deciders[1].time());
    if length as u32 > max_moves {
        return Playout { outcome: None, length: max_moves };
    }
    let connected = |player| deciders.contains(&(S::at(length) ^ S::SIGNS[player as usize]));
    let winner = rules::mover_priority(rules::turn_owner(start.placed() + length - 1), connected);
    Playout { outcome: winner.map(Outcome::Win), length: length as u32 }
}
