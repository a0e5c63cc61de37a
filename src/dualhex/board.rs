//! Any arrangement of stones.

use super::{Axis, Cells, Move, Size, Stone, rules};
use crate::{Cell, InvalidPosition, Player};

/// Any arrangement of stones on a rhombus, even one that no game reaches.
///
/// It prints and parses as `dualhex 3 WD=a1 BX=b2,c3`.
///
/// ```
/// use hexrules::{Player, dualhex::{Board, Size, Stone, rules}};
///
/// // Ask the rules about a board of your own making.
/// let mut board = Board::new(Size::try_from(2)?);
/// board.set("a1".parse()?, Some(Stone::WhiteDisc))?;
/// board.set("b1".parse()?, Some(Stone::WhiteCross))?;
/// assert_eq!(board.to_string(), "dualhex 2 WD=a1 WX=b1");
/// assert!(rules::colour_win(&board, Player::White));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Board {
    pub(super) size: Size,
    pub(super) occupied: Cells,
    /// On each axis, the stones that count for Black.
    pub(super) for_black: [Cells; 2],
}

impl Board {
    /// An empty board.
    pub fn new(size: Size) -> Self {
        Self { size, ..Self::default() }
    }

    /// The size.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The stone on `cell`.
    pub fn get(&self, cell: Cell) -> Option<Stone> {
        let [colour, shape] = (self.for_black.each_ref())
            .map(|black| if black.contains(cell) { Player::Black } else { Player::White });
        if self.occupied.contains(cell) { Some(Stone::counting_for(colour, shape)) } else { None }
    }

    /// Puts `stone` on `cell` in place of whatever was there; `None` clears the cell.
    ///
    /// # Errors
    ///
    /// If `cell` is off the board.
    pub fn set(&mut self, cell: Cell, stone: Option<Stone>) -> Result<(), InvalidPosition> {
        if !self.size.holds(cell) {
            return Err(InvalidPosition::OffBoard(cell));
        }
        self.put(cell, stone);
        Ok(())
    }

    /// The cells that hold a stone.
    #[inline]
    pub fn occupied(&self) -> Cells {
        self.occupied
    }

    /// The stones that count for `player` on `axis`.
    #[inline]
    pub fn counting_for(&self, player: Player, axis: Axis) -> Cells {
        match player {
            Player::White => self.occupied - self.for_black[axis as usize],
            Player::Black => self.for_black[axis as usize],
        }
    }

    /// The stones of one kind.
    pub fn stones(&self, kind: Stone) -> Cells {
        let [colour, shape] = Axis::ALL.map(|axis| self.counting_for(kind.counts_for(axis), axis));
        colour & shape
    }

    #[inline]
    pub(crate) fn put(&mut self, cell: Cell, stone: Option<Stone>) {
        self.occupied.put(cell, stone.is_some());
        for axis in Axis::ALL {
            let owner = stone.map(|stone| stone.counts_for(axis));
            self.for_black[axis as usize].put(cell, owner == Some(Player::Black));
        }
    }

    /// A chain with which `player` connects on `axis`, and from which no stone can be spared.
    pub(crate) fn chain(&self, player: Player, axis: Axis) -> Option<Cells> {
        let stones = self.counting_for(player, axis);
        let sides = rules::sides(self.size, player);
        if !rules::joins(stones, sides) {
            return None;
        }
        let mut chain = stones;
        for cell in stones {
            let shorter = chain - Cells::only(cell);
            if rules::joins(shorter, sides) {
                chain = shorter;
            }
        }
        Some(chain)
    }

    /// Each stone, as the move that would place it.
    pub(crate) fn placements(&self) -> impl Iterator<Item = Move> {
        self.occupied.iter().filter_map(|cell| Some(Move { stone: self.get(cell)?, cell }))
    }
}
