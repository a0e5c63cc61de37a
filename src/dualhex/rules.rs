//! The rules of DualHex, one pure function each, named as in the
//! [specification](crate::spec::dualhex). [`step`](super::step) makes the whole game of them.
//!
//! They take any [`Board`], even one that no game reaches:
//!
//! ```
//! use hexrules::{Player::*, dualhex::rules};
//!
//! let board = "dualhex 2 WX=a1,b2".parse()?;
//! assert!(rules::colour_win(&board, White) && rules::shape_win(&board, Black));
//! assert_eq!(rules::immediate_end(&board, Black), Some(Black));
//! # Ok::<(), hexrules::InvalidPosition>(())
//! ```

use super::{Axis, Board, Cells, Size, Stone};
use crate::Player;

/// [`board`](crate::spec::dualhex#board): the cells of the `n × n` rhombus.
///
/// ```
/// # use hexrules::dualhex::{Size, rules};
/// assert_eq!(rules::board(Size::default()).len(), 81);
/// ```
#[inline]
#[must_use]
pub fn board(size: Size) -> Cells {
    Cells::rhombus(size)
}

/// [`sides`](crate::spec::dualhex#sides): White owns the first and last column, Black the first
/// and last row. A corner lies on both its sides.
///
/// ```
/// # use hexrules::{Player, dualhex::{Size, rules}};
/// let [first, last] = rules::sides(Size::new(2).unwrap(), Player::White);
/// assert_eq!(format!("{first} and {last}"), "a1,a2 and b1,b2");
/// ```
#[must_use]
pub fn sides(size: Size, player: Player) -> [Cells; 2] {
    [0, size.get() - 1].map(|line| match player {
        Player::White => Cells::column(size, line),
        Player::Black => Cells::row(size, line),
    })
}

/// [`stones`](crate::spec::dualhex#stones): the cells open to a stone. Either player may place any
/// kind on any empty cell.
///
/// ```
/// # use hexrules::dualhex::rules;
/// assert_eq!(rules::empty_cells(&"dualhex 2 WX=a1".parse()?).to_string(), "b1,a2,b2");
/// # Ok::<(), hexrules::InvalidPosition>(())
/// ```
#[inline]
#[must_use]
pub fn empty_cells(on: &Board) -> Cells {
    board(on.size()) - on.occupied()
}

/// [`stones`](crate::spec::dualhex#stones): the player for whom `stone` counts on `axis`, whoever
/// placed it.
///
/// ```
/// # use hexrules::{Player, dualhex::{Axis, Stone, rules}};
/// assert_eq!(rules::counts_for(Stone::WhiteCross, Axis::Colour), Player::White);
/// assert_eq!(rules::counts_for(Stone::WhiteCross, Axis::Shape), Player::Black);
/// ```
#[inline]
#[must_use]
pub const fn counts_for(stone: Stone, axis: Axis) -> Player {
    match (axis, stone) {
        (Axis::Colour, Stone::WhiteDisc | Stone::WhiteCross) => Player::White,
        (Axis::Colour, Stone::BlackDisc | Stone::BlackCross) => Player::Black,
        (Axis::Shape, Stone::WhiteDisc | Stone::BlackDisc) => Player::White,
        (Axis::Shape, Stone::WhiteCross | Stone::BlackCross) => Player::Black,
    }
}

/// [`opening`](crate::spec::dualhex#opening): `true` if `stone` may be the first of the game.
///
/// ```
/// # use hexrules::dualhex::{Stone, rules};
/// assert!(rules::opening(Stone::BlackDisc));
/// assert!(!rules::opening(Stone::WhiteDisc));
/// ```
#[inline]
#[must_use]
pub const fn opening(stone: Stone) -> bool {
    matches!(stone, Stone::WhiteCross | Stone::BlackDisc)
}

/// [`turn`](crate::spec::dualhex#turn): `true` if these two stones may make one turn, which is
/// when they are of different kinds.
///
/// ```
/// # use hexrules::dualhex::{Stone, rules};
/// assert!(rules::turn(Stone::WhiteDisc, Stone::WhiteCross));
/// assert!(!rules::turn(Stone::WhiteDisc, Stone::WhiteDisc));
/// ```
#[inline]
#[must_use]
pub const fn turn(first: Stone, second: Stone) -> bool {
    first as u8 != second as u8
}

/// [`turn`](crate::spec::dualhex#turn): who places the next stone when `placed` are on the board.
/// White opens with one, and then each player places two.
///
/// ```
/// # use hexrules::{Player::*, dualhex::rules};
/// assert_eq!([0, 1, 2, 3, 4, 5].map(rules::turn_owner), [White, Black, Black, White, White, Black]);
/// ```
#[inline]
#[must_use]
pub fn turn_owner(placed: usize) -> Player {
    match placed % 4 {
        1 | 2 => Player::Black,
        _ => Player::White,
    }
}

/// [`colour-win`](crate::spec::dualhex#colour-win): `true` if stones of `player`'s colour join
/// that player's sides.
///
/// ```
/// # use hexrules::{Player, dualhex::rules};
/// assert!(rules::colour_win(&"dualhex 2 WX=a1 WD=b2".parse()?, Player::White));
/// # Ok::<(), hexrules::InvalidPosition>(())
/// ```
#[must_use]
pub fn colour_win(board: &Board, player: Player) -> bool {
    joins(board.counting_for(player, Axis::Colour), sides(board.size(), player))
}

/// [`shape-win`](crate::spec::dualhex#shape-win): `true` if stones of `player`'s shape join that
/// player's sides, whatever their colour. White's shape is the disc, and Black's is the cross.
///
/// ```
/// # use hexrules::{Player, dualhex::rules};
/// assert!(rules::shape_win(&"dualhex 2 BD=a1 WD=b1".parse()?, Player::White));
/// // A white cross beside a black disc is no chain: colour and shape never mix.
/// assert!(!rules::shape_win(&"dualhex 2 BD=a1 WX=b1".parse()?, Player::White));
/// # Ok::<(), hexrules::InvalidPosition>(())
/// ```
#[must_use]
pub fn shape_win(board: &Board, player: Player) -> bool {
    joins(board.counting_for(player, Axis::Shape), sides(board.size(), player))
}

/// [`immediate-end`](crate::spec::dualhex#immediate-end): the winner, just after `mover` placed a
/// stone. A connected player wins, whoever placed it.
///
/// ```
/// # use hexrules::{Player::*, dualhex::rules};
/// assert_eq!(rules::immediate_end(&"dualhex 2 WX=a1 WD=b2".parse()?, Black), Some(White));
/// # Ok::<(), hexrules::InvalidPosition>(())
/// ```
#[must_use]
pub fn immediate_end(board: &Board, mover: Player) -> Option<Player> {
    mover_priority(mover, |player| colour_win(board, player) || shape_win(board, player))
}

/// [`mover-priority`](crate::spec::dualhex#mover-priority): the winner among the connected
/// players. If both are connected, it is the mover. `connected` gives `true` for a player who has
/// a chain between their sides.
///
/// ```
/// # use hexrules::{Player::*, dualhex::rules};
/// assert_eq!(rules::mover_priority(Black, |_| true), Some(Black));
/// assert_eq!(rules::mover_priority(Black, |player| player == White), Some(White));
/// ```
#[must_use]
pub fn mover_priority(mover: Player, connected: impl Fn(Player) -> bool) -> Option<Player> {
    [mover, !mover].into_iter().find(|&player| connected(player))
}

/// Whether a chain of neighbouring `stones` leads from one side to the other.
pub(crate) fn joins(stones: Cells, [first, last]: [Cells; 2]) -> bool {
    stones.reachable_from(first).meets(last)
}
