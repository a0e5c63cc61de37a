//! Variants of both games, made from the rule functions and held to their laws by proptest.
//!
//! `cargo run --example variant --features proptest` prints each verdict, and `cargo test --example variant`
//! checks them.

use hexrules::{
    Cell, Player,
    annuvin::{self, Cells, Reading},
    dualhex::{self, Axis, Board},
    testing::{sample::FullBoard, strategies::live_annuvin},
};
use proptest::{
    collection::vec,
    prelude::*,
    sample::Index,
    test_runner::{Config, RngSeed, TestError, TestRunner},
};

fn runner() -> TestRunner {
    // The verdicts below rest on this many cases, so PROPTEST_CASES must not lower it.
    let cases = 256;
    let max_shrink_iters = 4 * cases;
    let rng_seed = RngSeed::Fixed(1);
    TestRunner::new(Config {
        cases,
        max_shrink_iters,
        rng_seed,
        failure_persistence: None,
        ..Config::default()
    })
}

/// A variant of DualHex: whether a player connects on an axis.
type Connects = fn(&Board, Player, Axis) -> bool;

/// Whether the player's stones on this axis join the sides that `sides_of` usually joins.
fn joins(board: &Board, player: Player, axis: Axis, sides_of: Player) -> bool {
    let [first, last] = dualhex::rules::sides(board.size(), sides_of);
    board.counting_for(player, axis).reachable_from(first).meets(last)
}

/// By shape, each player joins the other's sides.
fn crossed(board: &Board, player: Player, axis: Axis) -> bool {
    joins(board, player, axis, if axis == Axis::Colour { player } else { !player })
}

/// By shape, both players join White's sides.
fn race(board: &Board, player: Player, axis: Axis) -> bool {
    joins(board, player, axis, if axis == Axis::Colour { player } else { Player::White })
}

/// The no-draw law: on a full board, exactly one player connects on each axis.
fn no_draw(connects: Connects) -> Result<(), Box<TestError<FullBoard>>> {
    let verdict = runner().run(&any::<FullBoard>(), |FullBoard(board)| {
        for axis in Axis::ALL {
            let white = connects(&board, Player::White, axis);
            let black = connects(&board, Player::Black, axis);
            prop_assert!(white != black, "by {axis:?}, both connect or neither does");
        }
        Ok(())
    });
    verdict.map_err(Box::new)
}

/// A variant of Annuvin: a turn's budget, from the mover's stones.
type Budget = fn(Cells) -> u8;

/// No stone goes further than three steps.
fn tired(own: Cells) -> u8 {
    annuvin::rules::budget(own).min(3)
}

/// Annuvin as it is published, but for its budget.
struct Variant {
    budget: Budget,
    own: Cells,
    enemy: Cells,
    left: u8,
    moving: Option<Cell>,
}

impl Variant {
    fn new(budget: Budget, own: Cells, enemy: Cells) -> Self {
        Self { budget, own, enemy, left: budget(own), moving: None }
    }

    /// Every leg that may come next. There is none once the game is over.
    fn legs(&self) -> Vec<(Cell, Cell)> {
        use annuvin::rules::{chain_ends, elimination, flawless_win, leg, movable};
        let mut legs = Vec::new();
        for (own, enemy) in [(self.own, self.enemy), (self.enemy, self.own)] {
            if elimination(enemy) || flawless_win(own, enemy) {
                return legs;
            }
        }
        for from in movable(self.own, self.moving) {
            let ends = leg(Reading::Published, from, self.left, self.own, self.enemy);
            for to in chain_ends(Reading::Published, self.moving, ends, self.enemy) {
                legs.push((from, to));
            }
        }
        legs
    }

    fn after(&self, from: Cell, to: Cell) -> Self {
        use annuvin::rules::{capture, capture_chain, spend};
        let (own, enemy) = capture(from, to, self.own, self.enemy);
        let left = spend(self.left, from, to);
        if self.enemy.contains(to) && capture_chain(Reading::Published, to, left, enemy) {
            return Self { budget: self.budget, own, enemy, left, moving: Some(to) };
        }
        Self::new(self.budget, enemy, own)
    }
}

/// The tired game's own law: a turn has seven minus stones but at most three, and travels no further.
fn budget_is_at_most_three(budget: Budget) -> Result<(), String> {
    let starts = live_annuvin(Reading::Published, 1..=6, 1..=6);
    let verdict = runner().run(&(starts, vec(any::<Index>(), 0..60)), |(start, choices)| {
        let mut game =
            Variant::new(budget, start.stones(Player::White), start.stones(Player::Black));
        let mut travelled = 0;
        for choice in choices {
            let legs = game.legs();
            if legs.is_empty() {
                break;
            }
            let allowed = [3, 3, 3, 3, 2, 1][game.own.len() - 1];
            if game.moving.is_none() {
                prop_assert_eq!(game.left, allowed);
                travelled = 0;
            }
            let &(from, to) = choice.get(&legs);
            travelled += from.distance(to);
            prop_assert!(travelled <= allowed);
            game = game.after(from, to);
        }
        Ok(())
    });
    verdict.map_err(|error| error.to_string())
}

fn main() {
    for (name, connects) in [("crossed", crossed as Connects), ("race", race)] {
        match no_draw(connects) {
            Ok(()) => println!("DualHex, {name}: no draw was found."),
            Err(error) => println!("DualHex, {name}: {error}"),
        }
    }
    match budget_is_at_most_three(tired) {
        Ok(()) => println!("Annuvin, tired: each turn kept to its budget."),
        Err(error) => println!("Annuvin, tired: {error}"),
    }
}

#[test]
fn crossed_keeps_the_no_draw_law_on_both_axes() {
    no_draw(crossed).unwrap();
}

#[test]
fn race_is_refuted_by_a_board_of_four_cells() {
    let TestError::Fail(_, FullBoard(board)) = *no_draw(race).unwrap_err() else { panic!() };
    assert_eq!(board.size().get(), 2, "{board}");
}

#[test]
fn tired_keeps_its_budget_law_and_the_usual_budget_does_not() {
    budget_is_at_most_three(tired).unwrap();
    assert!(budget_is_at_most_three(annuvin::rules::budget).is_err());
}
