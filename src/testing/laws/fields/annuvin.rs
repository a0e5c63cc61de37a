//! The fields of an Annuvin position.

use std::sync::LazyLock;

use super::{Fields, cell_beyond, cell_list, cell_name};
use crate::{
    Cell, Game, InvalidPosition, Outcome,
    Player::{self, Black, White},
    Rule,
    annuvin::{Cells, Move, Position, Reading, Setup},
    player::PerPlayer,
    reference::{self, square},
    testing::{
        laws::literal::{self, ends_of, is_capture, is_on_hexagon},
        random::Random,
    },
};

/// The 37 cells, by row and then by column.
static BOARD: LazyLock<Vec<Cell>> =
    LazyLock::new(|| square(7).filter(|&cell| is_on_hexagon(cell)).collect());

#[derive(Clone, Debug, PartialEq)]
pub struct AnnuvinFields {
    is_ludii: bool,
    /// Each list is sorted by row and then by column.
    stones: PerPlayer<Vec<Cell>>,
    mover: Player,
    budgets: PerPlayer<u8>,
    moving: Option<Cell>,
    turns: u16,
    moves: u16,
}

impl AnnuvinFields {
    fn full_budget(&self, player: Player) -> u8 {
        7_u8.saturating_sub(self.stones[player].len() as u8)
    }

    fn has_won(&self, player: Player) -> bool {
        matches!((self.stones[player].len(), self.stones[!player].len()), (_, 0) | (6, 1))
    }

    fn with_stones(&self, player: Player, mut cells: Vec<Cell>) -> Self {
        cells.sort_by_key(|cell| (cell.y(), cell.x()));
        let mut edit = self.clone();
        edit.stones[player] = cells;
        edit
    }

    /// The image of a cell of the board under the symmetry with this index. It is worked out in cube coordinates about
    /// the centre, where a sixth of a turn moves each coordinate to the next place and negates it.
    pub fn image_of(cell: Cell, index: usize) -> Cell {
        let (x, y) = if index < 6 { (cell.x(), cell.y()) } else { (cell.y(), cell.x()) };
        let mut cube = [x as i8 - 3, y as i8 - x as i8, 3 - y as i8];
        for _ in 0..index % 6 {
            cube = [-cube[1], -cube[2], -cube[0]];
        }
        Cell { x: (cube[0] + 3) as u8, y: (3 - cube[2]) as u8 }
    }

    /// The rule `leg`, which in `annuvin-ludii` asks for a straight line with no enemy on the way.
    fn has_a_way(&self, from: Cell, to: Cell) -> bool {
        if !self.is_ludii || from == to {
            return true;
        }
        for direction in reference::STEPS {
            let mut next = reference::step(from, direction);
            while let Some(at) = next.filter(|&at| is_on_hexagon(at)) {
                if at == to {
                    return true;
                } else if self.stones[!self.mover].contains(&at) {
                    break;
                }
                next = reference::step(at, direction);
            }
        }
        false
    }

    fn rules_broken_by_leg(&self, from: Cell, to: Cell, captures: bool) -> Vec<Rule> {
        if !is_on_hexagon(from) || !is_on_hexagon(to) {
            return vec![Rule::Board];
        }
        let own = &self.stones[self.mover];
        let length = literal::distance(from, to);
        let mut rules = Vec::new();
        if !own.contains(&from) || self.moving.is_some_and(|at| at != from) {
            rules.push(Rule::Budget);
        }
        if length > self.budgets[self.mover] {
            let would_fit = self.moving.is_none() && length <= self.full_budget(self.mover);
            rules.push(if would_fit { Rule::StaleBudget } else { Rule::Budget });
        }
        if from == to || own.contains(&to) || captures != self.stones[!self.mover].contains(&to) {
            rules.push(Rule::Capture);
        }
        if !self.is_ludii && self.moving.is_some() && !captures {
            rules.push(Rule::CaptureChain);
        }
        if !self.has_a_way(from, to) {
            rules.push(Rule::Leg);
        }
        rules
    }

    fn has_a_leg(&self) -> bool {
        for &from in &self.stones[self.mover] {
            for &to in BOARD.iter() {
                if self
                    .rules_broken_by_leg(from, to, self.stones[!self.mover].contains(&to))
                    .is_empty()
                {
                    return true;
                }
            }
        }
        false
    }
}

impl Fields for AnnuvinFields {
    type Position = Position;

    fn of(position: &Position) -> Self {
        let Setup { mover, turns, moves, .. } = (*position).into();
        let cells = |player| {
            BOARD.iter().copied().filter(|&cell| position.stones(player).contains(cell)).collect()
        };
        Self {
            is_ludii: position.reading() == Reading::Ludii,
            stones: PerPlayer::new(cells(White), cells(Black)),
            mover,
            budgets: PerPlayer::new(position.budget(White), position.budget(Black)),
            moving: position.moving(),
            turns,
            moves,
        }
    }

    fn parts(&self) -> Vec<String> {
        let mut parts = vec![
            if self.is_ludii { "annuvin-ludii" } else { "annuvin" }.into(),
            format!("white={}", cell_list(&self.stones[White])),
            format!("black={}", cell_list(&self.stones[Black])),
            format!("mover={}", literal::name(self.mover)),
            format!("budgets={},{}", self.budgets[White], self.budgets[Black]),
        ];
        parts.extend(self.moving.map(|cell| format!("moving={}", cell_name(cell))));
        if self.is_ludii || self.turns > 0 || self.moves > 0 {
            parts.push(format!("turns={}", self.turns));
            parts.push(format!("moves={}", self.moves));
        }
        parts
    }

    fn is_default(&self, part: &str) -> bool {
        let full = format!("budgets={},{}", self.full_budget(White), self.full_budget(Black));
        part == full || part == "turns=0" || part == "moves=0"
    }

    fn mark(&self, cell: Cell) -> Option<&'static str> {
        if self.stones[White].contains(&cell) {
            Some("W")
        } else if self.stones[Black].contains(&cell) {
            Some("B")
        } else if is_on_hexagon(cell) {
            Some(".")
        } else {
            None
        }
    }

    /// The law `game-ends-on-time` judges the outcome.
    fn caption(&self, position: &Position) -> String {
        let mover = literal::name(self.mover);
        let budget = self.budgets[self.mover];
        match (position.outcome(), self.moving) {
            (Some(Outcome::Win(winner)), _) if self.stones[!winner].is_empty() => {
                format!("{} wins by elimination", literal::name(winner))
            }
            (Some(Outcome::Win(winner)), _) => {
                format!("{} wins flawlessly, six stones to one", literal::name(winner))
            }
            (Some(Outcome::Draw), _) => "drawn at Ludii's limit".into(),
            (None, Some(at)) => format!("{mover} to go on from {}, budget {budget}", cell_name(at)),
            (None, None) => format!("{mover} to move, budget {budget}"),
        }
    }

    fn faults(&self) -> Vec<InvalidPosition> {
        let mut faults = Vec::new();
        let all = [&self.stones[White][..], &self.stones[Black]].concat();
        for (index, &cell) in all.iter().enumerate() {
            if !is_on_hexagon(cell) {
                faults.push(InvalidPosition::OffBoard(cell));
            } else if all[..index].contains(&cell) {
                faults.push(InvalidPosition::Overlap(cell));
            }
        }
        if all.is_empty() || self.stones[White].len() > 6 || self.stones[Black].len() > 6 {
            faults.push(InvalidPosition::StoneCount);
        }
        for player in [White, Black] {
            let budget = self.budgets[player];
            let full = self.full_budget(player);
            let is_moving = player == self.mover && self.moving.is_some();
            let fits = if is_moving {
                budget < full
            } else {
                budget == full || (self.is_ludii && budget < full)
            };
            if budget == 0 || !fits {
                faults.push(InvalidPosition::Budget(player));
            }
        }
        if let Some(at) = self.moving {
            let is_in_reach =
                |&enemy: &Cell| literal::distance(at, enemy) <= self.budgets[self.mover];
            let can_go_on = self.is_ludii || self.stones[!self.mover].iter().any(is_in_reach);
            if !self.stones[self.mover].contains(&at) || !can_go_on {
                faults.push(InvalidPosition::MovingStone);
            }
        }
        if self.has_won(if self.moving.is_some() { !self.mover } else { self.mover }) {
            faults.push(InvalidPosition::Mover);
        }
        let most_moves = if self.is_ludii { 10_000 } else { 0 };
        if self.turns > self.moves || self.turns > 2_500 || self.moves > most_moves {
            faults.push(InvalidPosition::Counters);
        }
        faults
    }

    fn build(&self) -> Result<Position, InvalidPosition> {
        let reading = if self.is_ludii { Reading::Ludii } else { Reading::Published };
        let white = Cells::new(self.stones[White].iter().copied())?;
        let black = Cells::new(self.stones[Black].iter().copied())?;
        let mut setup = Setup::new(reading, white, black, self.mover);
        setup.white_budget = self.budgets[White];
        setup.black_budget = self.budgets[Black];
        setup.moving = self.moving;
        setup.turns = self.turns;
        setup.moves = self.moves;
        setup.try_into()
    }

    fn edits(&self, random: &mut Random) -> Vec<Self> {
        let any_cell = BOARD[random.below(BOARD.len())];
        let off_board =
            cell_beyond(7, random).filter(|_| random.one_in(2)).unwrap_or(Cell { x: 4, y: 0 });
        let mut edits = vec![
            Self { is_ludii: !self.is_ludii, ..self.clone() },
            Self { mover: !self.mover, ..self.clone() },
            Self { moving: None, ..self.clone() },
            Self {
                stones: PerPlayer::default(),
                budgets: PerPlayer::new(7, 7),
                moving: None,
                ..self.clone()
            },
        ];
        for &cell in self.stones[self.mover].iter().chain([&any_cell, &off_board]) {
            edits.push(Self { moving: Some(cell), ..self.clone() });
        }
        for turns in [self.turns + 1, self.turns ^ 256, self.moves, self.moves + 1, 2_500, 2_501] {
            edits.push(Self { turns, ..self.clone() });
        }
        for moves in [self.moves + 1, self.moves ^ 256, 10_000, 10_001] {
            edits.push(Self { moves, ..self.clone() });
        }
        for player in [White, Black] {
            let old = self.budgets[player];
            for budget in [0, 1, old - 1, old + 1, old ^ 4, old + 16] {
                let mut edit = self.clone();
                edit.budgets[player] = budget;
                edits.push(edit);
            }
            let stones = &self.stones[player];
            let mut fewer = stones.clone();
            if !fewer.is_empty() {
                fewer.remove(random.below(stones.len()));
            }
            for cell in [any_cell, off_board] {
                edits.push(self.with_stones(player, [&fewer[..], &[cell]].concat()));
            }
            for cells in [fewer, [&stones[..], &[any_cell]].concat(), Vec::new()] {
                let mut edit = self.with_stones(player, cells);
                edits.push(edit.clone());
                edit.budgets[player] = edit.full_budget(player);
                edits.push(edit);
            }
        }
        edits.retain(|edit| edit != self);
        edits
    }

    fn keyed(&self) -> Self {
        Self { turns: 0, moves: 0, ..self.clone() }
    }

    fn images(&self) -> Vec<Self> {
        let mut images = Vec::new();
        for index in 0..12 {
            let map = |cell| Self::image_of(cell, index);
            let mut image = Self { moving: self.moving.map(map), ..self.clone() };
            for player in [White, Black] {
                image = image
                    .with_stones(player, self.stones[player].iter().copied().map(map).collect());
            }
            images.push(image);
        }
        images
    }

    fn indexed_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        for &from in BOARD.iter() {
            for &to in BOARD.iter().filter(|&&to| to != from) {
                moves.extend([Move::Quiet { from, to }, Move::Capture { from, to }]);
            }
        }
        moves.extend([Move::Stop, Move::Pass]);
        moves
    }

    fn stray_moves(&self, random: &mut Random) -> Vec<Move> {
        let mut moves = Vec::new();
        for &stone in &self.stones[self.mover] {
            let mut strays =
                vec![stone, Cell { x: stone.x + 8, ..stone }, Cell { y: stone.y + 8, ..stone }];
            strays.extend(cell_beyond(7, random));
            let beside = reference::STEPS.into_iter().filter_map(|by| reference::step(stone, by));
            strays.extend(beside.filter(|&cell| !is_on_hexagon(cell)));
            let near = BOARD[random.below(BOARD.len())];
            for stray in strays {
                moves.extend([
                    Move::Quiet { from: stone, to: stray },
                    Move::Capture { from: stone, to: stray },
                ]);
                if stray != stone {
                    moves.push(Move::Quiet { from: stray, to: near });
                }
            }
        }
        moves
    }

    fn move_text(mv: Move) -> String {
        match mv {
            Move::Quiet { from, to } => format!("{}-{}", cell_name(from), cell_name(to)),
            Move::Capture { from, to } => format!("{}x{}", cell_name(from), cell_name(to)),
            Move::Stop => "stop".into(),
            Move::Pass => "pass".into(),
        }
    }

    fn broken_rules(&self, mv: Move) -> Vec<Rule> {
        match ends_of(mv) {
            Some((from, to)) => self.rules_broken_by_leg(from, to, is_capture(mv)),
            None if mv == Move::Stop && (self.is_ludii || self.moving.is_none()) => {
                vec![Rule::CaptureChain]
            }
            None if mv == Move::Pass && (!self.is_ludii || self.has_a_leg()) => vec![Rule::Pass],
            None => Vec::new(),
        }
    }
}
