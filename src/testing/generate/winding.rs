//! DualHex chains that wind. A chain that arises by chance is nearly straight, so it forgives a
//! search that gives up early or cannot turn back.

use alloc::vec::Vec;

use crate::{
    AnyMove, AnyPosition, Cell, Game, Player,
    dualhex::{Axis, Cells, Size, rules},
    random::Dice,
    seeded,
    testing::dualhex_in,
};

/// Cells that would connect for `player` on `axis`, and from which none can be spared.
#[derive(Clone, Copy)]
pub(super) struct Chain {
    player: Player,
    axis: Axis,
    cells: Cells,
}

impl Chain {
    /// The longest way across a random maze. It is empty if the maze has none.
    pub fn new(size: Size, seed: u64) -> Self {
        let mut random = seeded(seed);
        let mut pick = |cells: &[Cell]| cells.get(Dice(random()).below(cells.len())).copied();
        let (player, axis) = (Player::ALL[seed as usize % 2], Axis::ALL[seed as usize / 2 % 2]);
        let [first, last] = rules::sides(size, player);
        let mut unvisited = rules::board(size) - first;
        let mut path: Vec<Cell> = pick(&first.iter().collect::<Vec<_>>()).into_iter().collect();
        let mut longest = Vec::new();
        while let Some((&head, body)) = path.split_last() {
            let arrived = last.contains(head);
            if arrived && path.len() > longest.len() {
                longest.clone_from(&path);
            }
            let leads_on = |cell: &Cell| {
                cell.distance(head) == 1 && body.iter().all(|&other| cell.distance(other) > 1)
            };
            let onward: Vec<Cell> = unvisited.iter().filter(leads_on).collect();
            match pick(&onward).filter(|_| !arrived) {
                Some(cell) => {
                    unvisited.put(cell, false);
                    path.push(cell);
                }
                None => path.truncate(body.len()),
            }
        }
        Self { player, axis, cells: Cells::new(longest).unwrap_or(Cells::EMPTY) }
    }

    /// A legal move that adds to the chain, if there is one.
    pub fn next_stone(&self, position: &AnyPosition, word: u64) -> Option<AnyMove> {
        let mut useful = dualhex_in(position)?.legal_moves().filter(|mv| {
            self.cells.contains(mv.cell) && mv.stone.counts_for(self.axis) == self.player
        });
        useful.nth(Dice(word).below(useful.clone().count())).map(AnyMove::from)
    }
}
