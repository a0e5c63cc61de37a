//! How short the counterexamples are. docs/variants.md has the same table.

use hexrules::{
    Outcome, Player, Status, annuvin,
    dualhex::{self, rules},
    testing::trace::{self, Counterexample, Inputs, Trace},
};

use crate::rules::{Annuvin, DualHex, Flaw, Heap};

/// The median of three seeds must be at most `aim`, and the manual must give the three lengths.
fn assert_short<M>(aim: usize, refute: impl Fn(Inputs<'_>) -> Result<(), Counterexample<M>>) {
    let mut lengths =
        [1, 2, 3].map(|seed| refute(Inputs::seeded(seed, 1000)).unwrap_err().moves().len());
    lengths.sort();
    let [shortest, median, longest] = lengths;
    println!("{lengths:?}");
    assert!(median <= aim, "{lengths:?}");
    let row = format!("| {shortest}, {median}, {longest} | {aim} |");
    assert!(include_str!("../../docs/variants.md").contains(&row), "{row}");
}

#[test]
fn somebody_stops_with_a_larger_budget() {
    let start = Annuvin { total: 8, ..Annuvin::default() };
    assert_short(7, |inputs| {
        trace::check(&start, inputs, |game| !game.moves().contains(&annuvin::Move::Stop))
    });
}

#[test]
fn annuvin_without_stop_differs() {
    let start = Annuvin { has_stop: false, ..Annuvin::default() };
    assert_short(16, |inputs| trace::agree(&start, &annuvin::Position::default(), inputs));
}

#[test]
fn annuvin_without_the_flawless_win_differs() {
    let start = Annuvin { has_flawless_win: false, ..Annuvin::default() };
    assert_short(40, |inputs| trace::agree(&start, &annuvin::Position::default(), inputs));
}

#[test]
fn black_connects_by_shape_with_three_stones_a_turn() {
    let start = DualHex { stones_a_turn: 3, ..DualHex::new(7) };
    assert_short(15, |inputs| {
        trace::check(&start, inputs, |game| !rules::shape_win(&game.end().board, Player::Black))
    });
}

#[test]
fn ties_to_the_other_player_differ() {
    let start = DualHex { ties_go_to_mover: false, ..DualHex::new(5) };
    let usual = dualhex::Position::new(start.board.size());
    assert_short(13, |inputs| trace::agree(&start, &usual, inputs));
}

#[test]
fn a_board_fills_up() {
    let start = DualHex::new(7);
    assert_short(49, |inputs| trace::check(&start, inputs, |game| game.moves().len() < 49));
}

#[test]
fn a_lone_stone_wins() {
    let lone_stone_loses =
        |game: &Trace<Annuvin>| game.end().enemy.len() != 1 || !game.end().own.is_empty();
    assert_short(30, |inputs| trace::check(&Annuvin::default(), inputs, lone_stone_loses));
}

#[test]
fn black_wins_by_colour_on_a_large_board() {
    let start = DualHex::new(9);
    let black_has_no_chain = |game: &Trace<DualHex>| {
        game.end().status != Status::Over(Outcome::Win(Player::Black))
            || !rules::colour_win(&game.end().board, Player::Black)
    };
    assert_short(14, |inputs| trace::check(&start, inputs, black_has_no_chain));
}

#[test]
fn a_heap_is_emptied() {
    let start = Heap::new(60, Flaw::Nothing);
    assert_short(24, |inputs| trace::check(&start, inputs, |game| game.end().taken < 60));
}
