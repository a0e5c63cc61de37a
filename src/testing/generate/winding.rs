//! DualHex chains that wind. A chain that arises by chance is nearly straight, so it forgives a
//! search that gives up early or cannot turn back.

use crate::{
    AnyMove, AnyPosition, Cell, Game, Player,
    dualhex::{Axis, Cells, Size, rules},
    random::Dice,
    reference::{STEPS, step},
    seeded,
};

/// The longest way from the first column to the last through a random maze. No cell of it can be
/// spared. It is empty if the maze has no way across.
pub(super) fn maze(size: Size, seed: u64) -> Vec<Cell> {
    let mut random = seeded(seed);
    let mut pick = |cells: Vec<Cell>| cells.get(Dice(random()).below(cells.len())).copied();
    let [first, last] = rules::sides(size, Player::White);
    let mut unvisited = rules::board(size) - first;
    let mut path: Vec<Cell> = pick(first.iter().collect()).into_iter().collect();
    let mut longest = Vec::new();
    while let Some((&head, body)) = path.split_last() {
        let arrived = last.contains(head);
        if arrived && path.len() > longest.len() {
            longest.clone_from(&path);
        }
        let leads_on = |&cell: &Cell| {
            unvisited.contains(cell) && body.iter().all(|&other| cell.distance(other) > 1)
        };
        let onward = STEPS.into_iter().filter_map(|by| step(head, by)).filter(leads_on);
        match pick(onward.collect()) {
            Some(cell) if !arrived => {
                unvisited.put(cell, false);
                path.push(cell);
            }
            _ => path.truncate(body.len()),
        }
    }
    longest
}

/// A cell of a chain that was drawn for White, as `player` needs it.
pub(super) fn facing(player: Player, cell: Cell) -> Cell {
    if player == Player::White { cell } else { Cell { x: cell.y, y: cell.x } }
}

/// Cells that would connect for `player` on `axis`.
pub(super) struct Chain {
    player: Player,
    axis: Axis,
    cells: Cells,
}

impl Chain {
    /// The chain of a random maze, for either player on either axis.
    pub fn any(size: Size, seed: u64) -> Self {
        let player = Player::ALL[seed as usize % 2];
        let axis = Axis::ALL[seed as usize / 2 % 2];
        let cells = maze(size, seed).into_iter().map(|cell| facing(player, cell));
        Self { player, axis, cells: Cells::new(cells).unwrap_or(Cells::EMPTY) }
    }

    /// A legal move that adds to the chain, if there is one.
    pub fn next_stone(&self, position: &AnyPosition, roll: u64) -> Option<AnyMove> {
        let mut useful = position.dualhex()?.legal_moves().filter(|mv| {
            self.cells.contains(mv.cell) && mv.stone.counts_for(self.axis) == self.player
        });
        useful.nth(Dice(roll).below(useful.clone().count())).map(AnyMove::from)
    }
}
