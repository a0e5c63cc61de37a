//! Finds the positions that lie a few moves from a game, when play keeps to a handful of cells.
//!
//! With so few cells the search is small, and it reaches the same stones by many different routes.

use rustc_hash::FxHashSet;

use crate::{AnyMove, AnyPosition, Cell, Game, annuvin, dualhex, record::Record};

/// The positions near the end of a game, nearest first. The first is the game's last position.
pub struct Nearby {
    base: Record,
    pub positions: Vec<AnyPosition>,
    /// For each position but the first, the index of the position before it and the move between them.
    steps: Vec<Option<(usize, AnyMove)>>,
}

impl Nearby {
    /// Searches breadth first for about `limit` unfinished positions. Every move keeps to `cells`.
    pub fn search(base: Record, cells: &[Cell], limit: usize) -> Self {
        let mut positions = vec![*base.position()];
        let mut steps = vec![None];
        let mut seen = FxHashSet::from_iter([base.position().key()]);
        let mut index = 0;
        while index < positions.len() && positions.len() < limit {
            let position = positions[index];
            for mv in moves_within(&position, cells) {
                if position.is_legal(mv)
                    && let Ok(next) = position.play(mv)
                    && next.outcome().is_none()
                    && seen.insert(next.key())
                {
                    positions.push(next);
                    steps.push(Some((index, mv)));
                }
            }
            index += 1;
        }
        Self { base, positions, steps }
    }

    /// The game that leads to the position with this index.
    pub fn game_to(&self, mut index: usize) -> Record {
        let mut moves = Vec::new();
        while let Some((before, mv)) = self.steps[index] {
            moves.push(mv);
            index = before;
        }
        let mut game = self.base.clone();
        for mv in moves.into_iter().rev() {
            game.push(mv).expect("the search played it");
        }
        game
    }
}

/// The moves that name no other cells than these, and that might be legal.
fn moves_within(position: &AnyPosition, cells: &[Cell]) -> Vec<AnyMove> {
    let mut moves: Vec<AnyMove> = Vec::with_capacity(4 * cells.len());
    match position {
        AnyPosition::DualHex(_) => {
            for &cell in cells {
                moves.extend(
                    dualhex::Stone::ALL.map(|stone| AnyMove::from(dualhex::Move { stone, cell })),
                );
            }
        }
        AnyPosition::Annuvin(at) => {
            moves.push(annuvin::Move::Stop.into());
            moves.push(annuvin::Move::Pass.into());
            for &from in cells.iter().filter(|&&cell| at.state.own.contains(cell)) {
                for &to in cells {
                    moves.push(annuvin::Move::along(from, to, at.state.enemy.contains(to)).into());
                }
            }
        }
    }
    moves
}
