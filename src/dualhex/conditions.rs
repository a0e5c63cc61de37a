//! The ways in which a move can be illegal. They explain a refusal, and never decide one.
//!
//! Each can be broken without the others, so the conformance kit also uses them to find near misses.

use super::{Move, Position, rules};
use crate::{
    Game, Rule,
    error::{Condition, Objection},
};

const TAKEN: Objection = Objection::new(Rule::Stones, "that cell is taken");
const NO_OPENING: Objection =
    Objection::new(Rule::Opening, "the first stone is a white cross or a black disc");
const SAME_KIND: Objection =
    Objection::new(Rule::Turn, "the two stones of a turn are of different kinds");

/// The conditions on a stone, with the one that best explains a refusal first.
pub(crate) fn on_stone(position: &Position, Move { stone, cell }: Move) -> [Condition; 6] {
    let side = position.size().get();
    [
        Objection::GAME_OVER.when(position.outcome().is_some()),
        Objection::OFF_BOARD.when(cell.x >= side),
        Objection::OFF_BOARD.when(cell.y >= side),
        TAKEN.when(position.size().holds(cell) && !position.is_open(cell)),
        NO_OPENING.when(position.placed() == 0 && !rules::opening(stone)),
        SAME_KIND.when(position.first_stone().is_some_and(|first| !rules::turn(first, stone))),
    ]
}

/// Why a move that is known to be illegal is so.
#[cold]
#[inline(never)]
pub(super) fn objection(position: &Position, mv: Move) -> Objection {
    Objection::first(&on_stone(position, mv)).unwrap_or(SAME_KIND)
}
