//! Annuvin as text: moves, chains of legs, positions and diagrams.

use core::{fmt, str::FromStr};

use super::{Move, Position, Reading, Setup, rules, step::State};
use crate::{
    Cell, Game, GameName, InvalidPosition, ParseError, Player, cursor::Cursor, grid::diagram, text,
};

const NO_MOVE: ParseError = ParseError("an Annuvin move such as f6-e5, f6xe5, stop or pass");

impl fmt::Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        text::pad(out, |out| match self {
            Self::Quiet { from, to } => write!(out, "{from}-{to}"),
            Self::Capture { from, to } => write!(out, "{from}x{to}"),
            Self::Stop => out.write_str("stop"),
            Self::Pass => out.write_str("pass"),
        })
    }
}

impl FromStr for Move {
    type Err = ParseError;

    fn from_str(typed: &str) -> Result<Self, ParseError> {
        let mut cursor = Cursor::new(typed);
        let mv = cursor.take_listed(STOP_AND_PASS).or_else(|| {
            let from = cursor.take_cell()?;
            let link = take_link(&mut cursor).filter(|link| !link.is_loose)?;
            Some(Self::along(from, link.to, link.captures))
        });
        match mv {
            Some(mv) if cursor.rest.is_empty() => Ok(mv),
            _ => Err(NO_MOVE),
        }
    }
}

/// The moves that are no leg.
pub(crate) const STOP_AND_PASS: &[(&str, Move)] = &[("stop", Move::Stop), ("pass", Move::Pass)];

/// The part of a leg after its first cell, as it was typed.
pub(crate) struct TypedLink {
    pub to: Cell,
    pub captures: bool,
    /// Whether it has spaces, an arrow or no sign at all, which only a record allows.
    pub is_loose: bool,
}

/// Takes a sign and a cell, such as `-e5` or `xe5`.
pub(crate) fn take_link(cursor: &mut Cursor<'_>) -> Option<TypedLink> {
    let signed = cursor.attempt(|ahead| {
        let start = *ahead;
        ahead.skip_spaces();
        let captures = ahead.take_if(|sign| matches!(sign, 'x' | ':')).is_some();
        if !captures && ahead.take_while(|sign| matches!(sign, '-' | '>' | '→')).is_empty() {
            return None;
        }
        ahead.skip_spaces();
        let is_loose =
            ahead.since(start).chars().any(|sign| !matches!(text::fold(sign), '-' | 'x' | ':'));
        Some(TypedLink { to: ahead.take_cell()?, captures, is_loose })
    });
    signed.or_else(|| Some(TypedLink { to: cursor.take_cell()?, captures: false, is_loose: true }))
}

/// The `stop` or `pass` that would end the turn, if one is legal.
#[cfg(feature = "alloc")]
pub(crate) fn legal_stop_or_pass(position: &Position) -> Option<Move> {
    [Move::Stop, Move::Pass].into_iter().find(|&mv| position.is_legal(mv))
}

/// A dash from the mover's stone onto an enemy means a capture.
pub(crate) fn as_meant(position: &Position, mv: Move) -> Move {
    match mv {
        Move::Quiet { from, to } if position.state.own.contains(from) => {
            Move::along(from, to, position.state.enemy.contains(to))
        }
        _ => mv,
    }
}

impl fmt::Display for Position {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Setup { white, black, mover, white_budget, black_budget, turns, moves, .. } =
            (*self).into();
        text::pad(out, |out| {
            write!(out, "{} white={white} black={black} mover={mover}", self.game())?;
            write!(out, " budgets={white_budget},{black_budget}")?;
            if let Some(cell) = self.moving() {
                write!(out, " moving={cell}")?;
            }
            match self.reading() {
                Reading::Published => Ok(()),
                Reading::Ludii => write!(out, " turns={turns} moves={moves}"),
            }
        })
    }
}

impl FromStr for Position {
    type Err = InvalidPosition;

    fn from_str(line: &str) -> Result<Self, InvalidPosition> {
        let (name, rest) = text::split_name(line);
        let GameName::Annuvin(reading) = name.parse()? else {
            return Err(ParseError("an Annuvin position").into());
        };
        let keys = ["white", "black", "mover", "budgets", "moving", "turns", "moves"];
        let known = "only the fields white=, black=, mover=, budgets=, moving=, turns= and moves=";
        let [Some(white), Some(black), Some(mover), budgets, moving, turns, moves] =
            text::fields(rest, keys, known)?
        else {
            return Err(ParseError("the fields white=, black= and mover=").into());
        };
        let mut setup = Setup::new(reading, white.parse()?, black.parse()?, mover.parse()?);
        if let Some(budgets) = budgets {
            let expected = ParseError("White's and Black's budget, such as budgets=1,3");
            let (white, black) = budgets.split_once(',').ok_or(expected)?;
            setup.white_budget = white.parse().or(Err(expected))?;
            setup.black_budget = black.parse().or(Err(expected))?;
        }
        let count = |field| text::optional(field).map_err(|_| InvalidPosition::Counters);
        setup.turns = count(turns)?.unwrap_or(0);
        setup.moves = count(moves)?.unwrap_or(0);
        setup.moving = text::optional(moving)?;
        setup.try_into()
    }
}

text::debug_as_display!(Move, Position);

pub(super) fn draw(position: &Position, out: &mut fmt::Formatter<'_>) -> fmt::Result {
    diagram::draw(out, 7, |cell| {
        if position.stones(Player::White).contains(cell) {
            Some(" W")
        } else if position.stones(Player::Black).contains(cell) {
            Some(" B")
        } else if rules::board().contains(cell) {
            Some(" .")
        } else {
            None
        }
    })?;
    write_standing(position, out)
}

/// Says how the game ended, or who is to move and with what budget.
pub(crate) fn write_standing(position: &Position, out: &mut fmt::Formatter<'_>) -> fmt::Result {
    if let Some(win) = position.win() {
        let manner = if win.flawless { "flawlessly, six stones to one" } else { "by elimination" };
        return write!(out, "{} wins {manner}", win.player);
    }
    let State { mover, left, outcome, moving, .. } = position.state;
    match (outcome, moving) {
        (Some(_), _) => write!(out, "drawn at Ludii's limit"),
        (None, Some(at)) => write!(out, "{mover} to go on from {at}, budget {left}"),
        (None, None) => write!(out, "{mover} to move, budget {left}"),
    }
}
