//! Random games, one or many at once. The law `playout-replays` and the tests of uniformity hold
//! them to the rules.
//!
//! Each game fills the whole board in a random order, and [`median`] finds where it really ended.

use core::hint::black_box;

use super::{
    kind_bits,
    median::{self, Strength},
};
use crate::{
    Cell, Game, Outcome, Playout, PlayoutEvent,
    dualhex::{Axis, Board, Move, Position, Stone, rules},
    random::Bits,
};

// These are the lengths of the buffers, for boards up to each size. A buffer holds (size + 1)² cells
// and one vector more. Its length is a power of two, so that `% CELLS` costs less than the bounds
// check that it saves.
const CELLS_TO_9: usize = 128;
const CELLS_TO_14: usize = 256;
const CELLS_TO_26: usize = 1024;

/// A game has two strengths on each cell: one by colour, and one by shape.
const AXES: usize = 2;

/// The reduction takes this many bytes in one step, which is two of the processor's vectors.
const STEP_BYTES: usize = 32;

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
        ..=9 => play_alone::<CELLS_TO_9>(start, max_moves, random, on_event),
        10..=14 => play_alone::<CELLS_TO_14>(start, max_moves, random, on_event),
        _ => play_alone::<CELLS_TO_26>(start, max_moves, random, on_event),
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
        ..=9 => play_short_games::<CELLS_TO_9>(start, count, max_moves, random, on_event),
        10..=14 if fits_a_byte => {
            play_short_games::<CELLS_TO_14>(start, count, max_moves, random, on_event)
        }
        10..=14 => play_long_games::<CELLS_TO_14>(start, count, max_moves, random, on_event),
        _ => play_long_games::<CELLS_TO_26>(start, count, max_moves, random, on_event),
    }
}

/// Plays one game. The lanes of a step hold neighbouring cells.
#[inline(always)]
fn play_alone<const CELLS: usize>(
    start: &Position,
    max_moves: u32,
    random: impl FnMut() -> u64,
    on_event: impl FnMut(PlayoutEvent<Move>),
) {
    const GAMES: usize = 1;
    const LANES: usize = STEP_BYTES / size_of::<i16>();
    play::<i16, GAMES, AXES, LANES, CELLS>(start, 1, max_moves, random, on_event);
}

/// Plays games whose times fit a byte. The lanes of a step hold one cell of 16 games.
#[inline(always)]
fn play_short_games<const CELLS: usize>(
    start: &Position,
    count: u64,
    max_moves: u32,
    random: impl FnMut() -> u64,
    on_event: impl FnMut(PlayoutEvent<Move>),
) {
    const LANES: usize = STEP_BYTES / size_of::<u8>();
    const GAMES: usize = LANES / AXES;
    const WIDTH: usize = LANES;
    play::<u8, GAMES, WIDTH, LANES, CELLS>(start, count, max_moves, random, on_event);
}

/// Plays games whose times need two bytes. The lanes of a step hold one cell of 8 games.
#[inline(always)]
fn play_long_games<const CELLS: usize>(
    start: &Position,
    count: u64,
    max_moves: u32,
    random: impl FnMut() -> u64,
    on_event: impl FnMut(PlayoutEvent<Move>),
) {
    const LANES: usize = STEP_BYTES / size_of::<i16>();
    const GAMES: usize = LANES / AXES;
    const WIDTH: usize = LANES;
    play::<i16, GAMES, WIDTH, LANES, CELLS>(start, count, max_moves, random, on_event);
}

/// For each cell and each game, the strengths by colour and by shape.
type Boards<S, const GAMES: usize, const CELLS: usize> = [[[S; 2]; GAMES]; CELLS];

/// Plays `count` games, `GAMES` at a time, with strengths of the type `S`.
///
/// One cell holds `WIDTH` strengths, which is `AXES` for each game. One step of the reduction takes
/// `LANES` strengths. Each buffer has room for `CELLS` cells.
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
        for _ in 0..count {
            on_event(PlayoutEvent::End(Playout { outcome, length: 0 }));
        }
        return;
    }
    let size = usize::from(start.size().get());
    let mut before = [[S::OLDEST; 2]; CELLS];
    before[size * (size + 1)..][..size].fill([!S::OLDEST; 2]);
    let board = start.board();
    for Move { stone, cell } in board.placements() {
        before[place_of(cell, size)] = strengths(stone, 0);
    }
    let mut places = [0; CELLS];
    let open_places = list_open_places(&board, &mut places);

    let mut bits = Bits::new(random);
    let mut dealt: Boards<S, GAMES, CELLS> = [[[S::OLDEST; 2]; GAMES]; CELLS];
    let mut boards = dealt;
    for played in (0..count).step_by(GAMES) {
        deal(&mut dealt, start, open_places.len(), &mut bits);
        for (cell, &old) in boards.iter_mut().zip(&before[..(size + 1).pow(2)]) {
            *cell = [old; GAMES];
        }
        for (&place, stones) in open_places.iter().zip(&dealt) {
            boards[usize::from(place) % CELLS] = *stones;
        }
        median::reduce::<S, WIDTH, LANES>(boards.as_flattened_mut().as_flattened_mut(), size);

        for game in 0..(count - played).min(GAMES as u64) as usize {
            let playout = judge(start, boards[0][game], max_moves);
            // The compiler drops the next two loops if nobody wants the moves.
            let mut order = [0_u16; CELLS];
            for (index, stones) in dealt[..open_places.len()].iter().enumerate() {
                order[stones[game][0].time() % CELLS] = index as u16;
            }
            for time in 1..playout.length as usize + 1 {
                let index = usize::from(order[time % CELLS]) % CELLS;
                let [colour, shape] = dealt[index][game].map(S::player);
                let stone = kind_bits::kind(colour, shape);
                if let Some(&place) = open_places.get(index) {
                    on_event(PlayoutEvent::Move(Move { stone, cell: cell_at(place, size) }));
                }
            }
            on_event(PlayoutEvent::End(playout));
        }
    }
}

/// Where a cell lies in the layout that [`median::reduce`] takes.
#[inline(always)]
fn place_of(cell: Cell, size: usize) -> usize {
    (size - 1 - usize::from(cell.y)) * (size + 1) + usize::from(cell.x)
}

#[inline(always)]
fn cell_at(place: u16, size: usize) -> Cell {
    let row_length = size as u16 + 1;
    Cell { x: (place % row_length) as u8, y: size as u8 - 1 - (place / row_length) as u8 }
}

/// Writes the places of the empty cells into `places`, and returns that part of it.
#[inline(always)]
fn list_open_places<'a, const CELLS: usize>(
    board: &Board,
    places: &'a mut [u16; CELLS],
) -> &'a [u16] {
    let side = board.size().get();
    let occupied = board.occupied();
    let mut count = 0;
    for y in 0..side {
        for x in 0..side {
            // A taken cell is written too, and then overwritten, which saves a branch.
            let cell = Cell { x, y };
            places[count % CELLS] = place_of(cell, side.into()) as u16;
            count += usize::from(!occupied.contains(cell));
        }
    }
    &places[..count]
}

/// The strengths of a stone by colour and by shape.
#[inline(always)]
fn strengths<S: Strength>(stone: Stone, time: usize) -> [S; 2] {
    let strength = |axis| S::SIGNS[kind_bits::owner(stone, axis) as usize] ^ S::at(time);
    [strength(Axis::Colour), strength(Axis::Shape)]
}

/// The same by a table. That is quicker for a random kind, and slower for a constant one.
#[inline(always)]
fn look_up<S: Strength>(stone: Stone, time: usize) -> [S; 2] {
    let [colour, shape] = const {
        let [white, black] = S::SIGNS;
        [[white, white], [white, black], [black, white], [black, black]]
    }[stone as usize];
    [colour ^ S::at(time), shape ^ S::at(time)]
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
        // The table pays only if several games share it.
        let table = if GAMES > 1 { PAIRS.map(timed) } else { [[[S::OLDEST; 2]; 2]; PAIRS.len()] };
        // Hiding that the time counts up keeps each draw to one multiplication.
        let time = black_box(time);
        #[expect(clippy::needless_range_loop, reason = "it picks a lane of many rows")]
        for game in 0..GAMES {
            let mut dice = bits.dice();
            let pair = dice.below(PAIRS.len());
            let [first, second] = if GAMES > 1 {
                table[pair]
            } else {
                [look_up(PAIRS[pair][0], time), look_up(PAIRS[pair][1], time + 1)]
            };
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
