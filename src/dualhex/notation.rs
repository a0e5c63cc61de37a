//! DualHex as text: stones, moves, boards, positions and diagrams.

use core::{fmt, str::FromStr};

use super::{Board, Cells, Move, Position, Stone, rules};
use crate::{
    Cell, Game, GameName, InvalidPosition, ParseError, cursor::Cursor, grid::diagram, text,
};

impl Stone {
    const fn name(self) -> &'static str {
        ["WD", "WX", "BD", "BX"][self as usize]
    }
}

text::by_name!(Stone, "a stone: WD, WX, BD or BX");

impl fmt::Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        text::pad(out, |out| write!(out, "{}@{}", self.stone, self.cell))
    }
}

impl FromStr for Move {
    type Err = ParseError;

    fn from_str(typed: &str) -> Result<Self, ParseError> {
        let mut cursor = Cursor::new(typed);
        let mv = take_move(&mut cursor)?;
        if !cursor.rest.is_empty() {
            return Err(Cell::EXPECTED);
        }
        // Only a record may space a move out.
        if typed.contains(char::is_whitespace) { Err(NO_MOVE) } else { Ok(mv) }
    }
}

const NO_MOVE: ParseError = ParseError("a DualHex move such as WX@e5");

/// Takes `WX@e5`, or `WX @ e5`.
pub(crate) fn take_move(cursor: &mut Cursor<'_>) -> Result<Move, ParseError> {
    let stone = cursor.take_while(char::is_alphabetic);
    if !cursor.take(" @ ") {
        return Err(NO_MOVE);
    }
    Ok(Move { stone: stone.parse()?, cell: cursor.take_cell().ok_or(Cell::EXPECTED)? })
}

impl fmt::Display for Board {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        text::pad(out, |out| {
            write!(out, "{}", GameName::DualHex(self.size()))?;
            for kind in Stone::ALL {
                let stones = self.stones(kind);
                if !stones.is_empty() {
                    write!(out, " {kind}={stones}")?;
                }
            }
            Ok(())
        })
    }
}

impl FromStr for Board {
    type Err = InvalidPosition;

    fn from_str(line: &str) -> Result<Self, InvalidPosition> {
        let (name, rest) = text::split_name(line);
        let keys = Stone::ALL.map(Stone::name);
        read_board(name, text::fields(rest, keys, "only the fields WD=, WX=, BD= and BX=")?)
    }
}

fn read_board(name: &str, lists: [Option<&str>; 4]) -> Result<Board, InvalidPosition> {
    let GameName::DualHex(size) = name.parse()? else {
        return Err(ParseError("a DualHex position").into());
    };
    let mut board = Board::new(size);
    for (kind, list) in Stone::ALL.into_iter().zip(lists) {
        for cell in list.unwrap_or("").parse::<Cells>()?.iter() {
            if board.get(cell).is_some() {
                return Err(InvalidPosition::Overlap(cell));
            }
            board.set(cell, Some(kind))?;
        }
    }
    Ok(board)
}

impl fmt::Display for Position {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        text::pad(out, |out| {
            write!(out, "{}", self.board())?;
            if let Some(mover) = self.mover() {
                write!(out, " mover={mover}")?;
            }
            if let Some(stone) = self.first_stone() {
                write!(out, " first={stone}")?;
            }
            Ok(())
        })
    }
}

impl FromStr for Position {
    type Err = InvalidPosition;

    fn from_str(line: &str) -> Result<Self, InvalidPosition> {
        let (name, rest) = text::split_name(line);
        let keys = ["WD", "WX", "BD", "BX", "mover", "first"];
        let [lists @ .., mover, first] =
            text::fields(rest, keys, "only the fields WD=, WX=, BD=, BX=, mover= and first=")?;
        let position = Self::from_board(read_board(name, lists)?, text::optional(first)?)?;
        match text::optional(mover)? {
            Some(stated) if position.mover() != Some(stated) => Err(InvalidPosition::Mover),
            _ => Ok(position),
        }
    }
}

text::debug_as_display!(Move, Board, Position);

impl Board {
    /// The board as lines of text. White's sides are left and right, Black's top and bottom.
    pub fn diagram(&self) -> impl fmt::Display {
        let cells = rules::board(self.size());
        text::Shown(move |out| {
            diagram::draw(out, self.size().get(), |cell| {
                if cells.contains(cell) {
                    Some(self.get(cell).map_or(" .", Stone::name))
                } else {
                    None
                }
            })
        })
    }
}

pub(super) fn draw(position: &Position, out: &mut fmt::Formatter<'_>) -> fmt::Result {
    write!(out, "{}", position.board().diagram())?;
    write_standing(position, out)
}

/// Says who has won and how, or what is to be placed next.
pub(crate) fn write_standing(position: &Position, out: &mut fmt::Formatter<'_>) -> fmt::Result {
    if let Some(win) = position.win() {
        let axes = match (win.by_colour, win.by_shape) {
            (true, true) => "colour and shape",
            (true, false) => "colour",
            (false, _) => "shape",
        };
        return write!(out, "{} wins by {axes}", win.player);
    }
    write!(out, "{} to place ", rules::turn_owner(position.placed()))?;
    match (position.placed(), position.first_stone()) {
        (0, _) => write!(out, "one stone: WX or BD"),
        (_, None) => write!(out, "two stones of different kinds"),
        (_, Some(first)) => write!(out, "a second stone, not {first}"),
    }
}
