//! How the laws look at an Annuvin game: its positions, its moves and their lengths.

use std::{collections::BTreeMap, sync::LazyLock};

use crate::{
    Cell, Game, Player,
    annuvin::{Cells, Move, Position, Setup},
    record::Record,
    reference::Graph,
    testing::{
        AnnuvinStep, Step,
        laws::{Verdict, literal::ends_of},
        steps,
    },
};

/// Games end, and limits are reached, in their last few positions.
const POSITIONS_WITH_EVERY_MOVE: usize = 4;

/// The distance between any two cells of the board, by petgraph.
pub static DISTANCES: LazyLock<BTreeMap<Cell, BTreeMap<Cell, usize>>> = LazyLock::new(|| {
    let board = Graph::annuvin();
    board.cells().map(|cell| (cell, board.distances(cell))).collect()
});

/// The steps that a move covers, which is 0 for `stop` and `pass`.
pub fn length(mv: Move) -> usize {
    ends_of(mv).map_or(0, |(from, to)| DISTANCES[&from][&to])
}

/// A position as its mover sees it. In a finished game, that is the player who would move next.
#[derive(Debug, PartialEq)]
pub struct View {
    pub mover: Player,
    pub own: Cells,
    pub enemy: Cells,
    pub budget: usize,
}

pub fn view(position: &Position) -> View {
    let mover = Setup::from(*position).mover;
    View {
        mover,
        own: position.stones(mover),
        enemy: position.stones(!mover),
        budget: position.budget(mover).into(),
    }
}

/// Checks each move that was played, and every legal move at the first position and the last few.
///
/// So a rare move is checked wherever it could have been played, whichever move the game chose.
pub fn each_step(record: &Record, check: fn(AnnuvinStep) -> Verdict) -> Verdict {
    let Some(start) = record.start().annuvin() else { return Ok(0) };
    let mut positions = vec![start];
    let mut cases = 0;
    for step in steps(record).filter_map(Step::annuvin) {
        cases += check(step)?;
        positions.push(step.after);
    }
    let skipped = positions.len().saturating_sub(POSITIONS_WITH_EVERY_MOVE).max(1);
    positions.drain(1..skipped);
    for before in positions {
        for mv in before.legal_moves() {
            let after = before.play(mv).map_err(|illegal| illegal.to_string())?;
            cases +=
                check(Step { before, mv, after }).map_err(|how| format!("{how}, from {before}"))?;
        }
    }
    Ok(cases)
}
