//! A second opinion on connectivity and distance, from petgraph. Needs the feature `reference`.
//!
//! It is slow and plain on purpose: the boards are explicit graphs, built from the list of six
//! neighbours. It shares no adjacency code with the cell sets, and the laws check them against it.
//!
//! ```
//! use hexrules::{Player, dualhex::Axis, reference};
//!
//! let board = "dualhex 2 WX=a1 WD=b2".parse()?;
//! assert!(reference::connects(&board, Player::White, Axis::Colour));
//! assert_eq!(reference::Graph::annuvin().distances("a1".parse()?)[&"g7".parse()?], 6);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use alloc::{
    collections::{BTreeMap, BTreeSet},
    vec::Vec,
};

use petgraph::{
    algo::dijkstra,
    graph::{NodeIndex, UnGraph},
    visit::Dfs,
};

use crate::{
    Cell, Player,
    dualhex::{Axis, Board},
};

/// The steps to a cell's six neighbours.
pub(crate) const STEPS: [(i8, i8); 6] = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1)];

pub(crate) fn step(cell: Cell, (dx, dy): (i8, i8)) -> Option<Cell> {
    Cell::new(cell.x().checked_add_signed(dx)?, cell.y().checked_add_signed(dy)?)
}

pub(crate) fn square(side: u8) -> impl Iterator<Item = Cell> {
    (0..side).flat_map(move |y| (0..side).filter_map(move |x| Cell::new(x, y)))
}

/// Some cells, with an edge between each pair of neighbours.
#[derive(Clone, Debug)]
pub struct Graph {
    graph: UnGraph<Cell, ()>,
    nodes: BTreeMap<Cell, NodeIndex>,
}

impl Graph {
    /// The graph of any cells, such as one player's stones.
    pub fn new(cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut graph = UnGraph::default();
        let mut nodes = BTreeMap::new();
        for cell in cells {
            nodes.entry(cell).or_insert_with(|| graph.add_node(cell));
        }
        for (&cell, &node) in &nodes {
            let later = STEPS.iter().filter_map(|&by| step(cell, by)).filter(|&other| other > cell);
            for &neighbour in later.filter_map(|other| nodes.get(&other)) {
                graph.add_edge(node, neighbour, ());
            }
        }
        Self { graph, nodes }
    }

    /// The whole Annuvin board.
    pub fn annuvin() -> Self {
        Self::new(square(7).filter(|cell| cell.x().abs_diff(cell.y()) <= 3))
    }

    /// The cells, in order.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> {
        self.nodes.keys().copied()
    }

    /// The fewest edges from `from` to each cell that it can reach.
    pub fn distances(&self, from: Cell) -> BTreeMap<Cell, usize> {
        let costs = self.nodes.get(&from).map(|&start| dijkstra(&self.graph, start, None, |_| 1));
        costs.into_iter().flatten().map(|(node, cost)| (self.graph[node], cost)).collect()
    }

    /// The cells that a path leads to from any of `seeds`.
    pub(crate) fn reachable_from(&self, seeds: impl IntoIterator<Item = Cell>) -> BTreeSet<Cell> {
        let mut search = Dfs::empty(&self.graph);
        search.stack.extend(seeds.into_iter().filter_map(|seed| self.nodes.get(&seed)));
        core::iter::from_fn(|| search.next(&self.graph)).map(|node| self.graph[node]).collect()
    }

    /// Whether a path leads from line `first` to line `last`: columns for White, rows for Black.
    pub(crate) fn crosses(&self, player: Player, first: u8, last: u8) -> bool {
        let line = |cell: &Cell| if player == Player::White { cell.x() } else { cell.y() };
        let seeds: Vec<Cell> = self.cells().filter(|cell| line(cell) == first).collect();
        self.reachable_from(seeds).iter().any(|cell| line(cell) == last)
    }
}

/// Whether the stones that count for `player` on `axis` join that player's sides.
pub fn connects(board: &Board, player: Player, axis: Axis) -> bool {
    let side = board.size().get();
    let counts = |&cell: &Cell| board.get(cell).is_some_and(|s| s.counts_for(axis) == player);
    Graph::new(square(side).filter(counts)).crosses(player, 0, side - 1)
}
