//! A variant of each game, built from the rule functions and tested with `testing::trace`.
//!
//! Each variant agrees with the crate when its change is turned off, keeps its headline law, and refutes a claim
//! that sounds true. `cargo run --release --example variant --features testing` prints the verdicts.

use std::error::Error;

use hexrules::{
    Cell, Outcome, Playable, Player, Status,
    annuvin::{self, Cells, Reading},
    dualhex::{self, Axis, Board, Size, Stone},
    perft, seeded,
    testing::trace::{self, Inputs, Trace},
};

/// DualHex in which a turn may have more than two stones. As usual, the stones of a turn all differ in kind.
#[derive(Clone, Debug)]
struct LongTurns {
    stones_a_turn: usize,
    board: Board,
    status: Status,
    /// The kinds that the mover has placed in this turn.
    this_turn: Vec<Stone>,
}

impl LongTurns {
    fn new(size: Size, stones_a_turn: usize) -> Self {
        let status = Status::ToMove(Player::White);
        Self { stones_a_turn, board: Board::new(size), status, this_turn: Vec::new() }
    }

    fn allows(&self, stone: Stone) -> bool {
        if matches!(self.status, Status::Over(_)) {
            return false;
        }
        if self.board.occupied().is_empty() {
            return dualhex::rules::opening(stone);
        }
        self.this_turn.iter().all(|&earlier| dualhex::rules::turn(earlier, stone))
    }
}

impl Playable for LongTurns {
    type Move = dualhex::Move;

    fn status(&self) -> Status {
        self.status
    }

    fn possible_moves(&self) -> impl Iterator<Item = dualhex::Move> {
        let empty = Vec::from_iter(dualhex::rules::empty_cells(&self.board));
        let mut moves = Vec::new();
        for stone in Stone::ALL {
            if self.allows(stone) {
                moves.extend(empty.iter().map(|&cell| dualhex::Move { stone, cell }));
            }
        }
        moves.into_iter()
    }

    fn after(&self, mv: dualhex::Move) -> Self {
        let Status::ToMove(mover) = self.status else { panic!("the game is over") };
        let mut next = self.clone();
        next.board.set(mv.cell, Some(mv.stone)).expect("the cell is on the board");
        next.this_turn.push(mv.stone);
        let is_opening = self.board.occupied().is_empty();
        if let Some(winner) = dualhex::rules::immediate_end(&next.board, mover) {
            next.status = Status::Over(Outcome::Win(winner));
        } else if is_opening || next.this_turn.len() == self.stones_a_turn {
            next.status = Status::ToMove(!mover);
            next.this_turn.clear();
        }
        next
    }
}

/// The no-draw law: a game is over by the time that the board is full, and then one player has won.
fn is_never_drawn(game: &Trace<LongTurns>) -> bool {
    let end = game.end();
    let is_full = dualhex::rules::empty_cells(&end.board).is_empty();
    !is_full || matches!(end.status, Status::Over(Outcome::Win(_)))
}

/// This is false, because a stone that connects for the other player makes them the winner.
fn only_the_mover_wins_by_shape(game: &Trace<LongTurns>) -> bool {
    let [.., before, end] = game.states() else { return true };
    let Status::ToMove(mover) = before.status else { return true };
    let [first, last] = dualhex::rules::sides(end.board.size(), !mover);
    let connects = end.board.counting_for(!mover, Axis::Shape).reachable_from(first).meets(last);
    !(connects && end.status == Status::Over(Outcome::Win(!mover)))
}

const READING: Reading = Reading::Published;

/// The published Annuvin, except that no turn has a budget of more than `most_steps`.
#[derive(Clone, Debug)]
struct Tired {
    most_steps: u8,
    mover: Player,
    own: Cells,
    enemy: Cells,
    left: u8,
    moving: Option<Cell>,
}

impl Tired {
    /// The start of `mover`'s turn.
    fn new(most_steps: u8, mover: Player, own: Cells, enemy: Cells) -> Self {
        let left = annuvin::rules::budget(own).min(most_steps);
        Self { most_steps, mover, own, enemy, left, moving: None }
    }

    fn start(most_steps: u8) -> Self {
        let white = annuvin::rules::setup(Player::White);
        let black = annuvin::rules::setup(Player::Black);
        Self::new(most_steps, Player::White, white, black)
    }
}

impl Playable for Tired {
    type Move = annuvin::Move;

    fn status(&self) -> Status {
        use annuvin::rules::{elimination, flawless_win};
        // A winning capture always ends its turn, so the winner is the player who would not move next.
        if elimination(self.own) || flawless_win(self.enemy, self.own) {
            return Status::Over(Outcome::Win(!self.mover));
        }
        Status::ToMove(self.mover)
    }

    fn possible_moves(&self) -> impl Iterator<Item = annuvin::Move> {
        use annuvin::rules::{chain_ends, leg, movable, stop};
        let mut moves = Vec::new();
        if matches!(self.status(), Status::Over(_)) {
            return moves.into_iter();
        }
        for from in movable(self.own, self.moving) {
            let ends = leg(READING, from, self.left, self.own, self.enemy);
            for to in chain_ends(READING, self.moving, ends, self.enemy) {
                if self.enemy.contains(to) {
                    moves.push(annuvin::Move::Capture { from, to });
                } else {
                    moves.push(annuvin::Move::Quiet { from, to });
                }
            }
        }
        if stop(READING, self.moving) {
            moves.push(annuvin::Move::Stop);
        }
        moves.into_iter()
    }

    fn after(&self, mv: annuvin::Move) -> Self {
        use annuvin::rules::{capture, capture_chain, spend};
        let Some((from, to)) = mv.leg() else {
            return Self::new(self.most_steps, !self.mover, self.enemy, self.own);
        };
        let (own, enemy) = capture(from, to, self.own, self.enemy);
        let left = spend(self.left, from, to);
        if mv.captures() && capture_chain(READING, to, left, enemy) {
            return Self { own, enemy, left, moving: Some(to), ..*self };
        }
        Self::new(self.most_steps, !self.mover, enemy, own)
    }
}

/// The budget law of this variant: a turn travels at most seven minus stones, and at most three steps.
fn keeps_to_three_steps(game: &Trace<Tired>) -> bool {
    let mut travelled = 0;
    for (state, mv) in game.states().iter().zip(game.moves()) {
        if state.moving.is_none() {
            travelled = 0;
        }
        if let Some((from, to)) = mv.leg() {
            travelled += usize::from(from.distance(to));
        }
        if travelled > 3 || travelled + state.own.len() > 7 {
            return false;
        }
    }
    true
}

/// This is false, because three steps are enough for three captures.
fn no_turn_captures_three(game: &Trace<Tired>) -> bool {
    let mut captures = 0;
    for (state, mv) in game.states().iter().zip(game.moves()) {
        if state.moving.is_none() {
            captures = 0;
        }
        captures += usize::from(mv.captures());
        if captures == 3 {
            return false;
        }
    }
    true
}

fn main() -> Result<(), Box<dyn Error>> {
    let inputs = Inputs::seeded(1, 1000);

    let size = Size::try_from(5)?;
    trace::agree(&LongTurns::new(size, 2), &dualhex::Position::new(size), inputs)?;
    println!("With two stones a turn, the DualHex variant agrees with the crate.");
    let three_stones = LongTurns::new(size, 3);
    trace::check(&three_stones, inputs, is_never_drawn)?;
    println!("With three stones a turn, no game was drawn.");
    let refuted = trace::check(&three_stones, inputs, only_the_mover_wins_by_shape).err();
    println!("Does only the mover win by shape? {}", refuted.ok_or("no counterexample was found")?);

    trace::agree(&Tired::start(6), &annuvin::Position::new(READING), inputs)?;
    println!("\nWith at most six steps a turn, the Annuvin variant agrees with the crate.");
    let tired = Tired::start(3);
    trace::check(&tired, inputs, keeps_to_three_steps)?;
    println!("With at most three steps, each turn kept to its budget.");
    let refuted = trace::check(&tired, inputs, no_turn_captures_three).err();
    println!("Can no turn capture three stones? {}", refuted.ok_or("no counterexample was found")?);

    println!("\nThe Annuvin variant has {} games of five moves.", perft(&tired, 5));
    println!(
        "Its random games end like this: {:?}",
        trace::playouts(&tired, 1000, 10_000, seeded(1))
    );
    Ok(())
}

#[test]
fn each_verdict_is_as_the_example_says() {
    main().unwrap();
}

#[test]
fn with_its_change_turned_off_a_variant_counts_as_the_crate_does() {
    let stones = |cells: &str| cells.parse().unwrap();
    assert_eq!(perft(&Tired::new(6, Player::White, stones("c3"), stones("a1,d4,g7")), 2), 2576);
}

#[test]
fn the_usual_budget_breaks_the_tired_law() {
    trace::check(&Tired::start(6), Inputs::seeded(1, 1000), keeps_to_three_steps).unwrap_err();
}
