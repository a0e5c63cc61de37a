//! The public functions of `dualhex::rules` and the fill that they use, on every input.

use hexrules::{
    Player,
    dualhex::{Axis, BoardFields, Cells, rules},
};
use symbolic::{Rows, any, assert, case};

use super::{
    inputs::{any_board, any_stone},
    oracle::{self, Army, COLOUR, SHAPE},
};
use crate::geometry::any_player;

harnesses!(
    dualhex_rules_of_cells,
    dualhex_rules_of_turns,
    dualhex_rules_fill,
    dualhex_rules_colour_win,
    dualhex_rules_shape_win,
    dualhex_rules_immediate_end,
);

fn dualhex_rules_of_cells() {
    let board = any_board();
    let cells = Rows::board(board.size.get().into());
    assert!(rules::board(board.size).bits().is(cells));
    assert!(rules::empty_cells(&board.board()).bits().is(cells - board.occupied));

    let player = any_player();
    let army = army(&board, COLOUR, player);
    let [first, last] = rules::sides(board.size, player);
    assert!(first.bits().is(army.first_side) & last.bits().is(army.last_side));
}

fn dualhex_rules_of_turns() {
    let first = any_stone();
    let second = any_stone();
    let placed: u32 = any();
    let mover = any_player();
    let white: bool = any();
    let black: bool = any();
    show!("stones: {first} {second}\nplaced: {placed}\nmover: {mover}\nconnected: {white} {black}");
    let counts_for_black = |axis| rules::counts_for(first, axis) == Player::Black;
    assert!(counts_for_black(Axis::Colour) == oracle::counts_for_black(first, COLOUR));
    assert!(counts_for_black(Axis::Shape) == oracle::counts_for_black(first, SHAPE));
    assert!(rules::opening(first) == oracle::may_open(first));
    assert!(rules::turn(first, second) == (first != second));
    assert!(rules::turn_owner(placed as usize) == oracle::mover(placed));
    let connected = |player| if player == Player::White { white } else { black };
    assert!(rules::mover_priority(mover, connected) == oracle::winner(mover, white, black));
}

/// `reachable_from` ends, and gives the least closed set.
fn dualhex_rules_fill() {
    if case() {
        return Cells::prove_round_of_fill();
    }
    let stones = Rows::any() & Rows::board(26);
    let seeds = Rows::any() & Rows::board(26);
    show!("stones: {}\nseeds: {}", Cells::of_bits(stones), Cells::of_bits(seeds));
    let reached = Cells::of_bits(stones).reachable_from(Cells::of_bits(seeds)).bits();
    let rival = Rows::rival();
    assert!(reached.is_within(stones) & reached.is_closed(stones, seeds));
    assert!(reached.is_within(rival) | !rival.is_closed(stones, seeds));
}

#[inline(always)]
fn army(board: &BoardFields, axis: usize, player: Player) -> Army<13, 32> {
    Army::new(board.size, board.occupied, board.for_black[axis], player)
}

/// Whether the least closed set meets the last side. `dualhex_rules_fill` vouches for the fill.
#[inline(always)]
fn connects(board: &BoardFields, axis: usize, player: Player) -> bool {
    let army = army(board, axis, player);
    let reached = Cells::of_bits(army.stones).reachable_from(Cells::of_bits(army.first_side));
    reached.bits().meets(army.last_side)
}

fn dualhex_rules_colour_win() {
    let board = any_board();
    let player = any_player();
    assert!(rules::colour_win(&board.board(), player) == connects(&board, COLOUR, player));
}

fn dualhex_rules_shape_win() {
    let board = any_board();
    let player = any_player();
    assert!(rules::shape_win(&board.board(), player) == connects(&board, SHAPE, player));
}

fn dualhex_rules_immediate_end() {
    let board = any_board();
    let mover = if case() { Player::Black } else { Player::White };
    let [white, black] = [Player::White, Player::Black]
        .map(|player| connects(&board, COLOUR, player) | connects(&board, SHAPE, player));
    assert!(rules::immediate_end(&board.board(), mover) == oracle::winner(mover, white, black));
}
