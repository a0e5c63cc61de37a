//! The tools for rules of your own: their verdicts, how short their counterexamples are, and bad rules.

mod rules;
mod shortness;
mod strategy;

use std::collections::BTreeSet;

use hexrules::{
    Game, Playable, Player, Status, annuvin, dualhex, perft, seeded,
    testing::trace::{self, Inputs, Trace},
};
use rules::{Annuvin, DualHex, Flaw, Heap};

#[test]
fn variants_with_no_change_agree_with_the_crate() {
    let inputs = Inputs::seeded(1, 100);
    let five = dualhex::Position::new(5.try_into().unwrap());
    trace::agree(&Annuvin::default(), &annuvin::Position::default(), inputs).unwrap();
    trace::agree(&DualHex::new(5), &five, inputs).unwrap();
    assert_eq!(perft(&Annuvin::default(), 3), 1639);
    assert_eq!(perft(&dualhex::step::State::start(3.try_into().unwrap()), 4), 281_088);
    // With both traits imported, neither hides the other's methods.
    assert_eq!(five.legal_moves().len(), five.possible_moves().count());
}

#[test]
fn bad_rules_give_the_shortest_counterexample_and_say_what_is_wrong() {
    for (flaw, cause, length) in [
        (Flaw::NoMove, "black is to move, but has no move", 3),
        (Flaw::MoveAfterEnd, "the game is over, but 1 is listed", 3),
        (Flaw::ListsTwice, "the move 1 is listed twice", 3),
        (Flaw::EndlessList, "more than 1048576 moves are listed", 3),
        (Flaw::StatusPanics, "the rules panicked: no status (at tests", 3),
        (Flaw::ListPanics, "the rules panicked: no list", 3),
        (Flaw::AfterPanics, "the rules panicked: no next state", 4),
    ] {
        let bad = Heap::new(20, flaw);
        let good = Heap::new(20, Flaw::Nothing);
        let inputs = Inputs::seeded(1, 100);
        let errors = [
            trace::check(&bad, inputs, |_| true).unwrap_err(),
            trace::agree(&bad, &good, inputs).unwrap_err(),
            trace::agree(&good, &bad, inputs).unwrap_err(),
            trace::check(&bad, Inputs::bytes(&[0, 0, 0, 0, 0, 0, 0, 0]), |_| true).unwrap_err(),
        ];
        for error in errors {
            assert!(error.to_string().contains(cause) && error.moves().len() == length, "{error}");
        }
    }
}

#[test]
fn a_claim_that_panics_is_a_counterexample() {
    let error = trace::check(&Heap::new(20, Flaw::Nothing), Inputs::seeded(1, 10), |game| {
        assert!(game.end().taken < 10, "too many");
        true
    });
    let error = error.unwrap_err();
    assert!(error.to_string().contains("the claim panicked: too many"), "{error}");
    assert_eq!(error.moves().len(), 4);
}

#[test]
fn rules_that_answer_differently_are_an_error_whatever_the_claim() {
    let claims: [fn(&Trace<Heap>) -> bool; 2] = [|_| true, |game| game.end().taken < 12];
    for claim in claims {
        for seed in 0..10 {
            let inputs = Inputs::seeded(seed, 200);
            let error = trace::check(&Heap::new(20, Flaw::Drifts), inputs, claim).unwrap_err();
            // A game that never has seven stones taken is a true counterexample.
            let mut totals = error.moves().iter().scan(0, |total, taken| {
                *total += taken;
                Some(*total)
            });
            let is_reliable = totals.all(|total| total != 7) && error.moves().len() == 4;
            assert!(is_reliable || error.to_string().contains("differently when"), "{error}");
        }
    }
}

#[test]
fn a_claim_that_answers_differently_is_no_counterexample() {
    let mut calls = 0;
    let error = trace::check(&Heap::new(20, Flaw::Nothing), Inputs::seeded(1, 10), |_| {
        calls += 1;
        calls != 3
    });
    assert!(error.unwrap_err().to_string().contains("differently when"));
}

#[test]
fn the_order_of_a_list_does_not_matter() {
    let shuffled = Heap::new(20, Flaw::Reorders);
    let plain = Heap::new(20, Flaw::Nothing);
    trace::agree(&shuffled, &plain, Inputs::seeded(1, 100)).unwrap();
    assert_eq!(
        Trace::from_bytes(&shuffled, b"abc").moves(),
        Trace::from_bytes(&plain, b"abc").moves()
    );
}

#[test]
fn zero_games_is_not_a_pass() {
    let heap = Heap::new(20, Flaw::Nothing);
    let error = trace::check(&heap, Inputs::seeded(1, 0), |_| true).unwrap_err();
    assert!(error.to_string().contains("Nothing was checked") && error.moves().is_empty());
    trace::agree(&heap, &heap, Inputs::seeded(1, 0)).unwrap_err();
}

#[test]
fn rules_that_never_end_stop_at_the_cap() {
    let endless = Heap::new(u32::MAX, Flaw::Nothing);
    for (inputs, cap) in [(Inputs::seeded(1, 9), 1000), (Inputs::bytes(&[9; 99]).max_moves(30), 30)]
    {
        let mut longest = 0;
        let note_length = |game: &Trace<Heap>| {
            longest = longest.max(game.moves().len());
            true
        };
        trace::check(&endless, inputs, note_length).unwrap();
        assert_eq!(longest, cap);
    }
    assert_eq!(Trace::from_bytes(&endless, &[7; 2000]).moves().len(), 1000);
    let tally = trace::playouts(&endless, 5, 40, seeded(1));
    assert_eq!((tally.unfinished, tally.games(), tally.moves), (5, 5, 200));
}

#[test]
fn a_claim_about_the_end_alone_is_tried_in_the_middle_of_games_too() {
    let error = trace::check(&Heap::new(20, Flaw::Nothing), Inputs::seeded(1, 200), |game| {
        game.end().taken != 8
    });
    assert_eq!(error.unwrap_err().moves().len(), 3);
}

#[test]
fn a_report_prints_the_game_turn_by_turn_and_its_inputs_repeat_it() {
    let start = DualHex { stones_a_turn: 3, ..DualHex::new(5) };
    let run =
        || trace::check(&start, Inputs::seeded(4, 3).max_moves(9), |game| game.moves().len() < 5);
    let error = run().unwrap_err();
    let [a, b, c, d, e] = error.moves() else { panic!("{error}") };
    let expected = format!(
        "The claim is false of this game:\n1. {a}\n2. {b} {c} {d}\n3. {e}\n\
         To repeat this, use Inputs::seeded(4, 3).max_moves(9)."
    );
    assert_eq!(format!("{:?}", run().unwrap_err()), expected);
}

#[test]
fn bytes_choose_any_move_of_a_long_list() {
    let start = dualhex::Position::new(12.try_into().unwrap());
    let mut firsts = BTreeSet::new();
    for index in 0..288_u16 {
        let [low, high] = index.to_le_bytes();
        let note_first = |game: &Trace<_>| {
            firsts.extend(game.moves().first().copied());
            true
        };
        trace::check(&start, Inputs::bytes(&[0, low, high]).max_moves(1), note_first).unwrap();
    }
    assert_eq!(firsts.len(), 288);
}

#[test]
fn playouts_are_uniform_even_from_32_random_bits() {
    // From three stones, White takes them all, or takes one and wins half of the time, or takes two and loses.
    let mut random = seeded(1);
    let tally = trace::playouts(&Heap::new(3, Flaw::Nothing), 30_000, 9, || random() >> 32);
    assert!(
        tally.wins(Player::White).abs_diff(15_000) < 400 && tally.games() == 30_000,
        "{tally:?}"
    );
    assert!(tally.moves.abs_diff(55_000) < 600, "{tally:?}");
    let over = Heap::new(0, Flaw::Nothing);
    assert!(matches!(over.status(), Status::Over(_)));
    assert_eq!(trace::playouts(&over, 2, 0, seeded(1)).black, 2);
}
