//! A second opinion on connectivity and distance, from petgraph. Needs the feature `reference`.
//!
//! It is slow and plain on purpose: the boards are explicit graphs, built from the list of six
//! neighbours. It shares no code with the rules. Of the rest of the crate it uses only a cell's column
//! and row, a board's size, and which stone is on a cell. The laws check the rules against it.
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
    dualhex::{Axis, Board, Stone},
};

/// The steps to a cell's six neighbours.
pub(crate) const STEPS: [(i8, i8); 6] = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1)];

/// The cell that lies one of the [`STEPS`] away, if the grid has one.
pub(crate) fn step(cell: Cell, (dx, dy): (i8, i8)) -> Option<Cell> {
    Cell::new(cell.x().checked_add_signed(dx)?, cell.y().checked_add_signed(dy)?)
}

/// The cells of a rhombus with this side, row by row.
pub(crate) fn square(side: u8) -> impl Iterator<Item = Cell> {
    (0..side).flat_map(move |y| (0..side).filter_map(move |x| Cell::new(x, y)))
}

/// Some cells, with an edge between each pair of neighbours.
///
/// ```
/// use hexrules::{dualhex::Cells, reference::Graph};
///
/// // The group that holds a1, and how far each of its stones is from there.
/// let stones: Cells = "a1,b2,c2,a3".parse()?;
/// let distances = Graph::new(stones).distances("a1".parse()?);
/// assert_eq!(format!("{distances:?}"), "{a1: 0, b2: 1, c2: 2}");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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

/// For each kind of stone, the player whom it serves by colour and the player whom it serves by shape.
const OWNERS: [(Stone, Player, Player); 4] = [
    (Stone::WhiteDisc, Player::White, Player::White),
    (Stone::WhiteCross, Player::White, Player::Black),
    (Stone::BlackDisc, Player::Black, Player::White),
    (Stone::BlackCross, Player::Black, Player::Black),
];

/// The cells whose stones count for `player` on `axis`, row by row.
pub(crate) fn army(board: &Board, player: Player, axis: Axis) -> Vec<Cell> {
    let mut serving = Vec::new();
    for (stone, by_colour, by_shape) in OWNERS {
        let owner = match axis {
            Axis::Colour => by_colour,
            Axis::Shape => by_shape,
        };
        if owner == player {
            serving.push(Some(stone));
        }
    }
    square(board.size().get()).filter(|&cell| serving.contains(&board.get(cell))).collect()
}

/// `true` if the stones that count for `player` on `axis` join that player's sides.
///
/// ```
/// use hexrules::{Player, dualhex::{Axis, Board, rules}, reference};
///
/// // A second opinion on a rule.
/// let board: Board = "dualhex 3 BD=a1,b1 WD=c2".parse()?;
/// assert!(reference::connects(&board, Player::White, Axis::Shape));
/// assert!(rules::shape_win(&board, Player::White));
/// # Ok::<(), hexrules::InvalidPosition>(())
/// ```
pub fn connects(board: &Board, player: Player, axis: Axis) -> bool {
    Graph::new(army(board, player, axis)).crosses(player, 0, board.size().get() - 1)
}
