//! Sorts moves, legal or not, into categories of test case.
//!
//! A fault is often confined to one *category* of case, such as Black's long captures with two stones, or a taken
//! corner at size 11. Each move belongs to a few categories, and each [`Category`] fixes some of the move's traits. A
//! run prefers cases from categories that it has not met yet, for a fixed number of rounds.

use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::{
    AnyMove, AnyPosition, Cell, Game, Player,
    annuvin::{
        self, Cells,
        Move::{Capture, Quiet},
        step::State,
    },
    dualhex::{self, Size, Stone},
    error::Condition,
    testing::generate::step_between,
};

/// A category is stored as a hash of its traits.
pub type Category = u64;

/// The categories that a run has met.
pub type Categories = FxHashSet<Category>;

/// The category that has these traits. `group` keeps lists of different traits apart.
#[inline]
pub fn category_of(group: &str, traits: impl Hash) -> Category {
    FxBuildHasher.hash_one((group, traits))
}

/// Who moves, and the state of their turn. This is everything that a rule may depend on apart from the cells.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Situation {
    DualHex { size: Size, slot: Slot, first_stone: Option<Stone>, is_over: bool },
    Annuvin { mover: Player, stones: usize, left: u8, in_turn: bool },
}

/// Which stone of which player's turn comes next.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Slot {
    Opening,
    First(Player),
    Second(Player),
}

impl Slot {
    pub fn of(position: &dualhex::Position) -> Self {
        match position.placed() {
            0 => Self::Opening,
            placed if placed % 2 == 1 => Self::First(dualhex::rules::turn_owner(placed)),
            placed => Self::Second(dualhex::rules::turn_owner(placed)),
        }
    }
}

impl Situation {
    pub fn of(position: &AnyPosition) -> Self {
        match position {
            AnyPosition::DualHex(at) => Self::DualHex {
                size: at.size(),
                slot: Slot::of(at),
                first_stone: at.first_stone(),
                is_over: at.outcome().is_some(),
            },
            AnyPosition::Annuvin(at) => Self::Annuvin {
                mover: at.state.mover,
                stones: at.state.own.len(),
                left: at.state.left,
                in_turn: at.moving().is_some(),
            },
        }
    }
}

/// Two broad categories of what a move did. They are broad because each new one costs a script of its own.
pub fn effects(before: &AnyPosition, after: &AnyPosition) -> Vec<Category> {
    match (before, after) {
        (AnyPosition::DualHex(before), AnyPosition::DualHex(after)) => {
            let stage = (before.placed() == 0, after.first_stone().is_some());
            Vec::from([
                category_of("at size", (after.size(), stage, after.outcome().is_some())),
                category_of("in slot", (Slot::of(before), after.win())),
            ])
        }
        (AnyPosition::Annuvin(before), AnyPosition::Annuvin(after)) => {
            let mover = before.state.mover;
            let captured = before.state.enemy.len() - after.stones(!mover).len();
            let has_moved = before.state.own != after.stones(mover);
            let stage = (before.moving().is_some(), after.moving().is_some());
            let effect = (captured.min(2), has_moved, stage, after.outcome());
            Vec::from([
                category_of("by player", (effect, mover)),
                category_of("by stones", (effect, after.state.own.len())),
            ])
        }
        _ => Vec::new(),
    }
}

/// A bit for each condition of legality that a move breaks.
pub fn broken_conditions(position: &AnyPosition, mv: AnyMove) -> u16 {
    fn bits(conditions: &[Condition]) -> u16 {
        conditions.iter().fold(0, |bits, condition| (bits << 1) | u16::from(condition.is_broken))
    }

    match (position, mv) {
        (AnyPosition::DualHex(at), AnyMove::DualHex(mv)) => {
            bits(&dualhex::conditions::on_stone(at, mv))
        }
        (
            AnyPosition::Annuvin(at),
            AnyMove::Annuvin(leg @ (Quiet { from, to } | Capture { from, to })),
        ) => bits(&annuvin::conditions::on_leg(&at.state, from, to, leg.captures())),
        // A `stop` or `pass` has one condition. It gets the bit that no table reaches.
        _ => u16::from(!position.is_legal(mv)) << 15,
    }
}

/// A move at a position, as the categories that it belongs to.
pub struct Case {
    pub categories: [Category; 5],
    /// The category of this very move, whatever the position.
    pub exact: Category,
}

/// Finds the categories of any move at one position.
pub struct Classifier<'a> {
    position: &'a AnyPosition,
    situation: Situation,
    /// A DualHex position's stones, which are slow to unpack for each move.
    board: dualhex::Board,
}

impl<'a> Classifier<'a> {
    pub fn new(position: &'a AnyPosition) -> Self {
        let board = match position {
            AnyPosition::DualHex(at) => at.board(),
            AnyPosition::Annuvin(_) => dualhex::Board::default(),
        };
        Self { position, situation: Situation::of(position), board }
    }

    pub fn case(&self, mv: AnyMove) -> Case {
        let broken = broken_conditions(self.position, mv);
        match (self.position, mv) {
            (AnyPosition::DualHex(at), AnyMove::DualHex(mv)) => self.stone(at, mv, broken),
            (AnyPosition::Annuvin(at), AnyMove::Annuvin(mv)) => self.leg(at, mv, broken),
            _ => unreachable!("the kit makes only moves of the game in hand"),
        }
    }

    /// Each category fixes the conditions that are `broken` and a few other traits. Fixing all the traits together
    /// would make too many categories to send.
    fn stone(&self, position: &dualhex::Position, mv: dualhex::Move, broken: u16) -> Case {
        let dualhex::Move { stone, cell } = mv;
        let size = position.size();
        let slot = Slot::of(position);
        let under = self.board.get(cell);
        let edges = [cell.x, cell.y].map(|line| (line == 0, line + 1 == size.get()));
        let categories = [
            category_of("turn", (broken, self.situation, stone)),
            category_of("edge", (broken, size, slot, edges)),
            category_of("kind", (broken, size, stone, edges)),
            category_of("under", (broken, size, stone, under)),
            category_of("any size", (broken, slot, position.first_stone(), stone, under, edges)),
        ];
        Case { categories, exact: category_of("move", (size, slot == Slot::Opening, mv)) }
    }

    /// Like [`Self::stone`], for an Annuvin move.
    fn leg(&self, position: &annuvin::Position, mv: annuvin::Move, broken: u16) -> Case {
        let State { mover, own, enemy, moving, outcome, .. } = position.state;
        let Some((from, to)) = mv.leg() else {
            let exact = category_of(
                "stop or pass",
                (mv, broken, outcome.is_some(), enemy.len(), self.situation),
            );
            return Case { categories: [exact; 5], exact };
        };
        let how =
            (broken, mv.captures(), holder(&position.state, from), holder(&position.state, to));
        let passed = between(from, to);
        let is_straight = annuvin::conditions::in_line(from, to);
        let route = (from.distance(to), is_straight, passed.meets(own), passed.meets(enemy));
        let result = position
            .state
            .after(mv)
            .map(|after| (after.moving.is_some(), after.left, after.enemy_budget));
        let categories = [
            category_of("route", (how, self.situation, route)),
            category_of("result", (how, self.situation, enemy.len(), result)),
            category_of("step", (how, mover, moving.is_some(), step_between(from, to))),
            category_of("from", (how, mover, from)),
            category_of("to", (how, mover, to)),
        ];
        Case { categories, exact: category_of("move", (how, from, to)) }
    }
}

/// What stands on a cell.
#[derive(Clone, Copy, Hash)]
pub enum Holder {
    Own,
    Enemy,
    Nobody,
    OffBoard,
}

pub fn holder(state: &State, cell: Cell) -> Holder {
    if state.own.contains(cell) {
        Holder::Own
    } else if state.enemy.contains(cell) {
        Holder::Enemy
    } else if annuvin::rules::board().contains(cell) {
        Holder::Nobody
    } else {
        Holder::OffBoard
    }
}

/// The cells on the shortest ways from one cell to another.
pub fn between(from: Cell, to: Cell) -> Cells {
    let length = from.distance(to);
    let mut cells = Cells::EMPTY;
    for steps in 1..length {
        cells |= Cells::within(from, steps) & Cells::within(to, length - steps);
    }
    cells
}
