//! The fields of a DualHex position.

use super::{Fields, cell_beyond, cell_list, cell_name};
use crate::{
    Cell, InvalidPosition, Player, Rule,
    dualhex::{
        Axis, Board, Move, Position, Size,
        Stone::{self, BlackCross, BlackDisc, WhiteCross, WhiteDisc},
    },
    reference::{self, square},
    testing::{laws::literal, random::Random},
};

const KINDS: [Stone; 4] = [WhiteDisc, WhiteCross, BlackDisc, BlackCross];

fn kind_name(stone: Stone) -> &'static str {
    match stone {
        WhiteDisc => "WD",
        WhiteCross => "WX",
        BlackDisc => "BD",
        BlackCross => "BX",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct DualHexFields {
    side: u8,
    /// They are sorted by row and then by column.
    stones: Vec<Move>,
    first: Option<Stone>,
}

impl DualHexFields {
    fn board(&self) -> Result<Board, InvalidPosition> {
        let mut board = Board::new(Size::try_from(self.side)?);
        for stone in &self.stones {
            if board.get(stone.cell).is_some() {
                return Err(InvalidPosition::Overlap(stone.cell));
            }
            board.set(stone.cell, Some(stone.stone))?;
        }
        Ok(board)
    }

    fn mover(&self) -> Option<Player> {
        let is_over = literal::winner(&self.board().ok()?, Player::White).is_some();
        if is_over { None } else { Some(literal::placer(self.stones.len())) }
    }

    fn holds(&self, cell: Cell) -> bool {
        cell.x() < self.side && cell.y() < self.side
    }

    fn stone_on(&self, cell: Cell) -> Option<Stone> {
        let found = self
            .stones
            .binary_search_by_key(&(cell.y(), cell.x()), |it| (it.cell.y(), it.cell.x()));
        found.ok().map(|index| self.stones[index].stone)
    }

    fn with_stones(&self, mut stones: Vec<Move>) -> Self {
        stones.sort_by_key(|it| (it.cell.y(), it.cell.x()));
        Self { stones, ..*self }
    }

    /// The image of a move under the symmetry with this index.
    pub fn image_of(&self, Move { stone, cell }: Move, index: usize) -> Move {
        let last = self.side - 1;
        let turned = Cell { x: last - cell.x, y: last - cell.y };
        let exchanged = match stone {
            WhiteCross => BlackDisc,
            BlackDisc => WhiteCross,
            pure => pure,
        };
        let (stone, cell) =
            [(stone, cell), (stone, turned), (exchanged, cell), (exchanged, turned)][index];
        Move { stone, cell }
    }
}

impl Fields for DualHexFields {
    type Position = Position;

    fn of(position: &Position) -> Self {
        let board = position.board();
        let side = position.size().get();
        let stones = square(side).filter_map(|cell| Some(Move { stone: board.get(cell)?, cell }));
        Self { side, stones: stones.collect(), first: position.first_stone() }
    }

    fn parts(&self) -> Vec<String> {
        let mut parts = vec![format!("dualhex {}", self.side)];
        for kind in KINDS {
            let cells =
                Vec::from_iter(self.stones.iter().filter(|it| it.stone == kind).map(|it| it.cell));
            if !cells.is_empty() {
                parts.push(format!("{}={}", kind_name(kind), cell_list(&cells)));
            }
        }
        parts.extend(self.mover().map(|mover| format!("mover={}", literal::name(mover))));
        parts.extend(self.first.map(|first| format!("first={}", kind_name(first))));
        parts
    }

    fn is_default(&self, part: &str) -> bool {
        part.starts_with("mover=")
    }

    fn mark(&self, cell: Cell) -> Option<&'static str> {
        if self.holds(cell) { Some(self.stone_on(cell).map_or(".", kind_name)) } else { None }
    }

    fn caption(&self, position: &Position) -> String {
        let board = position.board();
        let count = self.stones.len();
        if let Some(winner) = literal::winner(&board, literal::placer(count.saturating_sub(1))) {
            let mut axes = Vec::new();
            for (axis, name) in [(Axis::Colour, "colour"), (Axis::Shape, "shape")] {
                if reference::connects(&board, winner, axis) {
                    axes.push(name);
                }
            }
            return format!("{} wins by {}", literal::name(winner), axes.join(" and "));
        }
        let what = match self.first {
            _ if count == 0 => "one stone: WX or BD".into(),
            None => "two stones of different kinds".into(),
            Some(first) => format!("a second stone, not {}", kind_name(first)),
        };
        format!("{} to place {what}", literal::name(literal::placer(count)))
    }

    fn faults(&self) -> Vec<InvalidPosition> {
        let mut faults = Vec::new();
        for (index, stone) in self.stones.iter().enumerate() {
            if !self.holds(stone.cell) {
                faults.push(InvalidPosition::OffBoard(stone.cell));
            } else if index > 0 && self.stones[index - 1].cell == stone.cell {
                faults.push(InvalidPosition::Overlap(stone.cell));
            }
        }
        if !faults.is_empty() {
            return faults;
        }
        let has = |kind| self.stones.iter().any(|it| it.stone == kind);
        if !self.stones.is_empty() && !has(WhiteCross) && !has(BlackDisc) {
            faults.push(InvalidPosition::NoOpeningStone);
        }
        let is_in_mid_turn = !self.stones.is_empty()
            && self.stones.len().is_multiple_of(2)
            && self.mover().is_some();
        if self.first.is_some() != is_in_mid_turn || self.first.is_some_and(|first| !has(first)) {
            faults.push(InvalidPosition::FirstStone);
        }
        faults
    }

    fn build(&self) -> Result<Position, InvalidPosition> {
        Position::from_board(self.board()?, self.first)
    }

    fn edits(&self, random: &mut Random) -> Vec<Self> {
        let mut edits = vec![Self { first: None, ..self.clone() }];
        edits.extend(KINDS.map(|kind| Self { first: Some(kind), ..self.clone() }));
        for side in [self.side - 1, self.side + 1, self.side + 16] {
            if (1..=26).contains(&side) {
                edits.push(Self { side, ..self.clone() });
            }
        }
        let any_kind = KINDS[random.below(4)];
        let any_cell = Cell {
            x: random.below(self.side.into()) as u8,
            y: random.below(self.side.into()) as u8,
        };
        let mut others = self.stones.clone();
        edits.push(
            self.with_stones([&others[..], &[Move { stone: any_kind, cell: any_cell }]].concat()),
        );
        if !others.is_empty() {
            // The last stone is often the one that a field which is too small would lose.
            let index =
                if random.one_in(2) { others.len() - 1 } else { random.below(others.len()) };
            let lifted = others.remove(index);
            edits.push(self.with_stones(others.clone()));
            let mut replacements = Vec::from(KINDS.map(|stone| Move { stone, ..lifted }));
            replacements.push(Move { cell: any_cell, ..lifted });
            replacements.extend(cell_beyond(self.side, random).map(|cell| Move { cell, ..lifted }));
            edits.extend(
                replacements
                    .into_iter()
                    .map(|new| self.with_stones([&others[..], &[new]].concat())),
            );
        }
        let pure = |it: &Move| Move {
            stone: if it.stone == WhiteCross { WhiteDisc } else { BlackCross },
            ..*it
        };
        edits.push(Self {
            first: self.first.map(|_| BlackCross),
            ..self.with_stones(self.stones.iter().map(pure).collect())
        });
        edits.retain(|edit| edit != self);
        edits
    }

    fn keyed(&self) -> Self {
        self.clone()
    }

    fn images(&self) -> Vec<Self> {
        let mut images = Vec::new();
        for index in 0..4 {
            let first = self
                .first
                .map(|stone| self.image_of(Move { stone, cell: Cell { x: 0, y: 0 } }, index).stone);
            let stones = self.stones.iter().map(|&stone| self.image_of(stone, index)).collect();
            images.push(Self { first, ..self.with_stones(stones) });
        }
        images
    }

    fn indexed_moves(&self) -> Vec<Move> {
        square(self.side).flat_map(|cell| KINDS.map(|stone| Move { stone, cell })).collect()
    }

    fn stray_moves(&self, random: &mut Random) -> Vec<Move> {
        let mut moves = Vec::new();
        for stone in KINDS.repeat(4) {
            moves.extend(cell_beyond(self.side, random).map(|cell| Move { stone, cell }));
        }
        moves
    }

    fn move_text(mv: Move) -> String {
        format!("{}@{}", kind_name(mv.stone), cell_name(mv.cell))
    }

    fn broken_rules(&self, mv: Move) -> Vec<Rule> {
        let mut rules = Vec::new();
        if !self.holds(mv.cell) {
            rules.push(Rule::Board);
        }
        if self.stone_on(mv.cell).is_some() {
            rules.push(Rule::Stones);
        }
        if self.stones.is_empty() && matches!(mv.stone, WhiteDisc | BlackCross) {
            rules.push(Rule::Opening);
        }
        if self.first == Some(mv.stone) {
            rules.push(Rule::Turn);
        }
        rules
    }
}
