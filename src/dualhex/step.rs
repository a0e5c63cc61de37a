//! The whole of DualHex, from the [rule functions](rules) alone.
//!
//! This is the specification to check by eye: open the source of [`State`]. It keeps nothing for
//! speed. The law `play-follows-rules` holds [`Position`] to the same moves and results.
//!
//! ```
//! use hexrules::{Player, dualhex::{Size, step::State}};
//!
//! let start = State::start(Size::new(2).unwrap());
//! assert_eq!(start.legal_moves().count(), 2 * 4); // Two kinds, on four cells.
//! let end = start.after("WX@a1".parse()?).and_then(|next| next.after("WD@b2".parse().ok()?));
//! assert_eq!(end.unwrap().winner(), Some(Player::White));
//! # Ok::<(), hexrules::ParseError>(())
//! ```

use super::{Board, Move, Position, Size, Stone, rules};
use crate::{Outcome, Playable, Player, Status};

/// All that the rules know of a game.
///
/// ```
/// use hexrules::{Game, dualhex::{Position, step::State}};
///
/// // The plain rules give a second opinion on any position.
/// let position: Position = "dualhex 3 WX=b2".parse()?;
/// assert_eq!(State::from(position).legal_moves().count(), position.legal_moves().len());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct State {
    /// The stones.
    pub board: Board,
    /// In the middle of a turn, the kind that the mover has just placed.
    pub first_stone: Option<Stone>,
}

impl State {
    /// The empty board.
    pub fn start(size: Size) -> Self {
        Self { board: Board::new(size), first_stone: None }
    }

    /// Who has won, if the game is over.
    pub fn winner(&self) -> Option<Player> {
        let last_mover = rules::turn_owner(self.placed().checked_sub(1)?);
        rules::immediate_end(&self.board, last_mover)
    }

    /// Who places the next stone, if the game goes on.
    pub fn mover(&self) -> Option<Player> {
        if self.winner().is_none() { Some(rules::turn_owner(self.placed())) } else { None }
    }

    /// Each kind that is allowed, on each empty cell.
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> + use<> {
        let goes_on = self.mover().is_some();
        let opens = self.placed() == 0;
        let first = self.first_stone;
        let allowed = move |&stone: &Stone| match first {
            Some(first) => rules::turn(first, stone),
            None if opens => rules::opening(stone),
            None => true,
        };
        let cells = rules::empty_cells(&self.board);
        let kinds = Stone::ALL.into_iter().filter(move |_| goes_on).filter(allowed);
        kinds.flat_map(move |stone| cells.iter().map(move |cell| Move { stone, cell }))
    }

    /// The state after `mv`, if that is legal.
    #[must_use]
    pub fn after(&self, mv: Move) -> Option<Self> {
        self.legal_moves().find(|&legal| legal == mv)?;
        let mut next = Self { board: self.board, first_stone: None };
        next.board.set(mv.cell, Some(mv.stone)).ok()?;
        if next.mover() == self.mover() {
            next.first_stone = Some(mv.stone);
        }
        Some(next)
    }

    fn placed(&self) -> usize {
        self.board.occupied().len()
    }
}

impl From<Position> for State {
    fn from(position: Position) -> Self {
        Self { board: position.board(), first_stone: position.first_stone() }
    }
}

impl Playable for State {
    type Move = Move;

    fn status(&self) -> Status {
        match self.winner() {
            Some(winner) => Status::Over(Outcome::Win(winner)),
            None => Status::ToMove(rules::turn_owner(self.placed())),
        }
    }

    fn possible_moves(&self) -> impl Iterator<Item = Move> {
        self.legal_moves()
    }

    fn after(&self, mv: Move) -> Self {
        State::after(self, mv).expect("the move is one of `possible_moves`")
    }
}
