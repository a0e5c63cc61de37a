//! Makes boards and positions from a [`Source`] of choices. They are valid, but need not be reachable.

// The conformance kit and each of the three frameworks use only a part of this.
#![cfg_attr(not(all(feature = "proptest", feature = "arbitrary")), allow(dead_code))]

use super::source::Source;
use crate::{
    Cell, Player,
    annuvin::{self, Cells, Reading, Setup},
    dualhex::{self, Board, Size, Stone, rules},
    testing::generate,
};

impl Source<'_> {
    pub fn board(&mut self, size: Size) -> Board {
        let gaps = self.below(64).saturating_sub(24);
        generate::fill(Board::new(size), gaps, || self.number())
    }

    pub fn full_board(&mut self, size: Size) -> Board {
        generate::fill(Board::new(size), 0, || self.number())
    }

    /// Any valid DualHex position: unfinished or finished, reachable or not.
    pub fn any_dualhex(&mut self, size: Size) -> dualhex::Position {
        if self.below(3) > 0 {
            return self.live_dualhex(size);
        }
        let board = self.board(size);
        self.dualhex_with(board)
    }

    /// Scatters stones at any density, and leaves out each one that would connect.
    pub fn live_dualhex(&mut self, size: Size) -> dualhex::Position {
        let gaps = self.below(64);
        let mut board = Board::new(size);
        for mv in generate::fill(board, gaps, || self.number()).placements() {
            board.put(mv.cell, Some(mv.stone));
            if rules::immediate_end(&board, Player::White).is_some() {
                board.put(mv.cell, None);
            }
        }
        self.dualhex_with(board)
    }

    /// A position with these stones; or the empty board, if none of them could have opened the game.
    fn dualhex_with(&mut self, board: Board) -> dualhex::Position {
        let mut first_stones = Stone::ALL.map(Some);
        first_stones.rotate_left(self.below(4));
        let mut choices = [None].into_iter().chain(first_stones);
        let position = choices.find_map(|first| dualhex::Position::from_board(board, first).ok());
        position.unwrap_or(dualhex::Position::new(board.size()))
    }

    /// About half are in the middle of a turn, where the stones allow it.
    pub fn live_annuvin(
        &mut self,
        reading: Reading,
        white: usize,
        black: usize,
    ) -> annuvin::Position {
        let fresh = self.scattered(reading, white, black);
        let varied = if self.below(2) == 0 { self.in_mid_turn(fresh) } else { fresh };
        varied.try_into().or(fresh.try_into()).expect("a fresh turn is valid")
    }

    /// These numbers of stones on random cells, at the start of either player's turn.
    fn scattered(&mut self, reading: Reading, white: usize, black: usize) -> Setup {
        let mut free: Vec<Cell> = annuvin::rules::board().iter().collect();
        let white = self.take_cells(white, &mut free);
        let black = self.take_cells(black, &mut free);
        Setup::new(reading, white, black, self.pick(&Player::ALL))
    }

    /// Takes `count` cells at random out of those that are `free`.
    pub fn take_cells(&mut self, count: usize, free: &mut Vec<Cell>) -> Cells {
        let mut taken = Cells::EMPTY;
        for _ in 0..count {
            taken.insert(free.remove(self.below(free.len())));
        }
        taken
    }

    /// The same stones, with one on its way and some of the budget spent. That may be invalid.
    pub fn in_mid_turn(&mut self, mut setup: Setup) -> Setup {
        let (own, left) = match setup.mover {
            Player::White => (setup.white, &mut setup.white_budget),
            Player::Black => (setup.black, &mut setup.black_budget),
        };
        *left = 1 + self.below(usize::from(*left - 1).max(1)) as u8;
        setup.moving = own.iter().nth(self.below(own.len().max(1)));
        setup
    }
}
