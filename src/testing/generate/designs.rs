//! DualHex games that are built to a design, so that every way to end comes up at every size.
//!
//! Chance seldom gives a tie or a full board beyond the smallest sizes. Here the deciding stones are
//! chosen first, and a legal order is then found for them.

use std::collections::BTreeSet;

use super::winding::{facing, maze};
use crate::{
    AnyMove, Cell, Game, GameName,
    Player::{self, Black, White},
    dualhex::{Axis, Move, Size, Stone},
    record::Record,
    reference::{self, STEPS},
    testing::random::Random,
};

/// How often a design is tried. The smallest boards have no room for some.
const ATTEMPTS: usize = 40;

/// The side of the smallest maze that has room for all six steps.
const MAZE_SIDE: u8 = 7;

/// How many mazes are tried before the search for all six steps is given up.
const MAZES: usize = 400;

/// A cell, and the kinds that may stand on it.
pub(super) type Site = (Cell, Vec<Stone>);

/// The stones that a game must place, from which [`Builder`] makes a legal game.
pub(super) struct Design {
    /// The stones that must not end the game, in the order in which they are wanted.
    places: Vec<Site>,
    /// The stone that ends the game, if one does.
    last: Option<Site>,
    /// How many stones come before the last, modulo four. That settles who places it, and at which point of their
    /// turn.
    slot: Option<usize>,
    /// The kinds that may be put anywhere else, to pass the time.
    padding: Vec<Stone>,
}

impl Design {
    pub fn of(places: Vec<Site>, last: Option<Site>) -> Self {
        Self { places, last, slot: None, padding: Vec::new() }
    }
}

/// The two kinds that count for `player` on `axis`.
pub(super) fn kinds_for(player: Player, axis: Axis) -> Vec<Stone> {
    Stone::ALL.into_iter().filter(|kind| kind.counts_for(axis) == player).collect()
}

/// Games on this board that end in every way, and others that nearly end.
pub(in crate::testing) fn designed_games(size: Size, seed: u64) -> Vec<Record> {
    let mut builder = Builder::new(size, seed);
    for player in Player::ALL {
        for axis in Axis::ALL {
            builder.straight_chains(player, axis);
            builder.winding_chains(player, axis);
            builder.near_misses(player, axis);
        }
    }
    for stone in Stone::ALL {
        builder.crossings(stone);
    }
    builder.games
}

/// One game that has about as many stones as the board has rows, and that ends in a random way or nearly ends.
pub(in crate::testing) fn short_designed_game(size: Size, seed: u64) -> Record {
    let mut builder = Builder::new(size, seed);
    let player = Player::ALL[builder.random.below(2)];
    let axis = Axis::ALL[builder.random.below(2)];
    match builder.random.below(8) {
        0 | 1 => {
            let mut near_misses = builder.near_miss_cells();
            builder.random.shuffle(&mut near_misses);
            if let Some(cells) = near_misses.first() {
                builder.build(&Design::of(Builder::places(player, axis, cells), None));
            }
        }
        2 => {
            let stone = [Stone::WhiteCross, Stone::BlackDisc][builder.random.below(2)];
            let mut ties = builder.crossing_designs(stone);
            let index = builder.random.below(ties.len());
            builder.build_crossing(ties.swap_remove(index));
        }
        _ => {
            let mut cells = builder.wandering_chain();
            builder.random.shuffle(&mut cells);
            let slot = builder.random.below(4);
            builder.chain(player, axis, &cells, Some(slot));
        }
    }
    builder.games.pop().unwrap_or_else(|| Record::new(GameName::DualHex(size)))
}

/// Turns designs into games on one board, and collects them.
pub(super) struct Builder {
    size: Size,
    random: Random,
    pub games: Vec<Record>,
}

impl Builder {
    pub fn new(size: Size, seed: u64) -> Self {
        Self { size, random: Random::new(seed), games: Vec::new() }
    }

    /// One cell in each column, in the row that `row` gives.
    fn line(&self, row: impl Fn(u8) -> u8) -> Vec<Cell> {
        (0..self.size.get()).map(|x| Cell { x, y: row(x) }).collect()
    }

    /// Straight and diagonal chains. The even rows go to one axis and the odd rows to the other. Between
    /// them, White's chains and Black's use every pair of neighbouring cells.
    fn straight_chains(&mut self, player: Player, axis: Axis) {
        let last = self.size.get() - 1;
        for y in (0..=last).filter(|&y| y % 2 == axis as u8 || y == 0 || y == last) {
            for mut line in [self.line(|_| y), self.line(|x| last.min(x + y))] {
                self.random.shuffle(&mut line);
                self.chain(player, axis, &line, None);
            }
        }
        for slot in 0..4 {
            let y = self.random.below(self.size.get().into()) as u8;
            let mut line = self.line(|_| y);
            self.random.shuffle(&mut line);
            self.chain(player, axis, &line, Some(slot));
        }
    }

    /// Builds chains from mazes. It stretches small mazes to the sides until each of the six directions has been
    /// used, and adds one maze as large as the board. Each is laid from both ends, for engines that search from the
    /// new stone.
    fn winding_chains(&mut self, player: Player, axis: Axis) {
        let window = Size::new(MAZE_SIDE).map_or(self.size, |window| window.min(self.size));
        let room = usize::from(self.size.get() - window.get()) + 1;
        let mut taken = BTreeSet::new();
        for _ in 0..MAZES {
            let dx = self.random.below(room) as u8;
            let dy = self.random.below(room) as u8;
            let moved = |cell: Cell| Cell { x: cell.x + dx, y: cell.y + dy };
            let inner: Vec<Cell> =
                maze(window, self.random.number()).into_iter().map(moved).collect();
            let steps: BTreeSet<_> =
                inner.windows(2).map(|pair| step_between(pair[0], pair[1])).collect();
            if let (Some(first), Some(last)) = (inner.first(), inner.last())
                && !steps.is_subset(&taken)
            {
                let before = self.line(|_| first.y);
                let after = self.line(|_| last.y);
                let start = usize::from(first.x);
                let end = usize::from(last.x) + 1;
                let mut cells = [&before[..start], &inner, &after[end..]].concat();
                self.chain(player, axis, &cells, None);
                cells.reverse();
                self.chain(player, axis, &cells, None);
                taken.extend(steps);
            }
            if taken.len() == 6 {
                break;
            }
        }
        let whole = maze(self.size, self.random.number());
        self.chain(player, axis, &whole, None);
    }

    /// A chain across the board that takes each of the six steps now and then. It often runs along an edge, or
    /// begins or ends in a corner.
    fn wandering_chain(&mut self) -> Vec<Cell> {
        let last = self.size.get() - 1;
        let any_row = self.random.below(self.size.get().into()) as u8;
        let mut head = Cell { x: 0, y: [0, last, any_row][self.random.below(3)] };
        let mut cells = vec![head];
        while head.x < last {
            let step = STEPS[self.random.below(STEPS.len())];
            let forward = Cell { x: head.x + 1, y: head.y };
            let wanders = self.random.one_in(2);
            head = reference::step(head, step)
                .filter(|&cell| wanders && self.size.holds(cell))
                .unwrap_or(forward);
            if !cells.contains(&head) {
                cells.push(head);
            }
        }
        cells
    }

    /// Lays `cells` in order. They are given for White, and are transposed for Black.
    fn chain(&mut self, player: Player, axis: Axis, cells: &[Cell], slot: Option<usize>) {
        let mut places = Self::places(player, axis, cells);
        let last = places.pop();
        self.build(&Design { places, last, slot, padding: kinds_for(!player, axis) });
    }

    fn places(player: Player, axis: Axis, cells: &[Cell]) -> Vec<Site> {
        cells.iter().map(|&cell| (facing(player, cell), kinds_for(player, axis))).collect()
    }

    fn near_misses(&mut self, player: Player, axis: Axis) {
        for cells in self.near_miss_cells() {
            self.build(&Design::of(Self::places(player, axis, &cells), None));
        }
    }

    /// Stones that would connect if the other diagonal touched, if a chain could jump a cell, or if the
    /// board wrapped around in any direction.
    fn near_miss_cells(&mut self) -> Vec<Vec<Cell>> {
        let side = self.size.get();
        let last = self.size.get() - 1;
        if side < 3 {
            return Vec::new();
        }
        let column = self.random.below(last.into()) as u8;
        let row = self.random.below(last.into()) as u8;
        let wrong_diagonal = self.line(|x| if x <= column { row + 1 } else { row });
        let both_sides = (0..side).flat_map(|y| [0, last].map(|x| Cell { x, y })).collect();
        let mut gap = self.line(|_| row);
        gap.remove(column.max(1).into());
        // Half a line in each of two rows that do not touch. Where there is room the halves overlap,
        // so that any false step from one row to the other joins them.
        let near = row.min(last - 2);
        let overlap = if side > 3 { 2 } else { 0 };
        let second_starts = 1 + self.random.below(usize::from(last - overlap));
        let halves =
            [(0, last), (last, 0), (near, near + 2), (near + 2, near)].map(|(from, to)| {
                let first_ends = second_starts + usize::from(overlap);
                [&self.line(|_| from)[..first_ends], &self.line(|_| to)[second_starts..]].concat()
            });
        [wrong_diagonal, both_sides, gap].into_iter().chain(halves).collect()
    }

    fn crossings(&mut self, stone: Stone) {
        for design in self.crossing_designs(stone) {
            self.build_crossing(design);
        }
    }

    /// A row of White's and a column of Black's, with `stone` last, where they cross. Nobody can
    /// connect without that cell, so the rest of the board may be filled too.
    fn crossing_designs(&mut self, stone: Stone) -> Vec<Design> {
        let side = usize::from(self.size.get());
        // On an edge, the row could reach its side by way of the column.
        let mut inner_line = || (1 + self.random.below(side.saturating_sub(2))).min(side - 1) as u8;
        let centre = Cell { x: inner_line(), y: inner_line() };
        let others = || reference::square(side as u8).filter(move |&cell| cell != centre);
        let design = |places, slot| {
            let last = Some((centre, vec![stone]));
            Design { places, last, slot, padding: Stone::ALL.into() }
        };
        let mut designs = Vec::new();
        let axis_of = |player| Axis::ALL.into_iter().find(|&axis| stone.counts_for(axis) == player);
        if let (Some(white_axis), Some(black_axis)) = (axis_of(White), axis_of(Black)) {
            let arms = || {
                let row = others().filter(|cell| cell.y == centre.y);
                let column = others().filter(|cell| cell.x == centre.x);
                let row = row.map(|cell| (cell, kinds_for(White, white_axis)));
                row.chain(column.map(|cell| (cell, kinds_for(Black, black_axis)))).collect()
            };
            designs.extend((0..4).map(|slot| design(arms(), Some(slot))));
        } else {
            let kinds = |cell: Cell| match (cell.y == centre.y, cell.x == centre.x) {
                (true, _) => vec![Stone::WhiteDisc],
                (_, true) => vec![Stone::BlackCross],
                _ => Stone::ALL.into(),
            };
            designs.push(design(others().map(|cell| (cell, kinds(cell))).collect(), None));
        }
        designs
    }

    fn build_crossing(&mut self, mut design: Design) {
        self.random.shuffle(&mut design.places);
        // Stones that have no choice of kind go first, so that two are never left for one turn.
        design.places.sort_by_key(|(_, kinds)| kinds.len());
        self.build(&design);
    }

    /// Adds a game that follows the design, unless no legal order is found for its stones.
    pub fn build(&mut self, design: &Design) {
        let built = (0..ATTEMPTS).find_map(|_| self.attempt(design));
        self.games.extend(built);
    }

    /// Lays each waiting stone as soon as it is legal, pads the game until the last stone is due, and
    /// then lays that.
    fn attempt(&mut self, design: &Design) -> Option<Record> {
        let mut record = Record::new(GameName::DualHex(self.size));
        let mut waiting: Vec<&Site> = design.places.iter().collect();
        while !waiting.is_empty() {
            let laid = waiting.iter().position(|place| self.lay(&mut record, place, false))?;
            waiting.remove(laid);
        }
        let Some(last) = &design.last else { return Some(record) };
        let mut spare: Vec<Cell> = reference::square(self.size.get()).collect();
        while design.slot.is_some_and(|slot| record.moves().len() % 4 != slot) {
            let index = self.random.below(spare.len());
            let cell = *spare.get(index)?;
            spare.swap_remove(index);
            if cell != last.0 {
                self.lay(&mut record, &(cell, design.padding.clone()), false);
            }
        }
        if self.lay(&mut record, last, true) { Some(record) } else { None }
    }

    /// Plays one of the place's kinds that is legal, and that `ends` the game or does not.
    fn lay(&mut self, record: &mut Record, (cell, kinds): &Site, ends: bool) -> bool {
        let rotated = kinds.iter().cycle().skip(self.random.below(kinds.len())).take(kinds.len());
        let fits = |&mv: &AnyMove| {
            record.position().play(mv).is_ok_and(|next| next.outcome().is_some() == ends)
        };
        let chosen = rotated.map(|&stone| Move { stone, cell: *cell }.into()).find(fits);
        chosen.is_some_and(|mv| record.push(mv).is_ok())
    }
}

/// How far `to` lies from `from`, in columns and in rows.
pub(in crate::testing) fn step_between(from: Cell, to: Cell) -> (i8, i8) {
    (to.x as i8 - from.x as i8, to.y as i8 - from.y as i8)
}
