//! The rules of Annuvin, one pure function each, named as in the
//! [specification](crate::spec::annuvin). [`step`](super::step) makes the whole game of them.
//!
//! Throughout, `own` and `enemy` are the stones of the mover and of the other player, and `left` is
//! what is left of the mover's budget. `moving` is the stone that is on its way, in the middle of a
//! turn.
//!
//! ```
//! use hexrules::annuvin::{Reading, rules};
//!
//! // A lone stone in the centre reaches every other cell.
//! let own = "d4".parse()?;
//! let enemy = "a1".parse()?;
//! let ends = rules::leg(Reading::Published, "d4".parse()?, rules::budget(own), own, enemy);
//! assert_eq!(ends, rules::board() - own);
//! # Ok::<(), hexrules::InvalidPosition>(())
//! ```

use super::{Cells, Reading};
use crate::{Cell, Player};

pub(crate) const STONES: usize = 6;
pub(crate) const TURN_LIMIT: u16 = 2_500;
pub(crate) const MOVE_LIMIT: u16 = 10_000;

/// [`board`](crate::spec::annuvin#board): the hexagon with four cells on a side.
///
/// ```
/// assert_eq!(hexrules::annuvin::rules::board().len(), 37);
/// ```
#[inline]
#[must_use]
pub fn board() -> Cells {
    Cells::BOARD
}

/// [`setup`](crate::spec::annuvin#setup): a player starts on the six cells of their corner.
///
/// ```
/// # use hexrules::{Player, annuvin::rules};
/// assert_eq!(rules::setup(Player::White).to_string(), "g5,f6,g6,e7,f7,g7");
/// assert_eq!(rules::setup(Player::Black).to_string(), "a1,b1,c1,a2,b2,a3");
/// ```
#[must_use]
pub fn setup(player: Player) -> Cells {
    let corner = match player {
        Player::White => [(6, 4), (5, 5), (6, 5), (4, 6), (5, 6), (6, 6)],
        Player::Black => [(0, 0), (1, 0), (2, 0), (0, 1), (1, 1), (0, 2)],
    };
    corner.into_iter().map(|(x, y)| Cell { x, y }).collect()
}

/// [`budget`](crate::spec::annuvin#budget): a turn may cover seven minus the mover's stones.
///
/// It stops at 0, so in a variant a player with seven stones or more cannot move at all.
///
/// ```
/// # use hexrules::annuvin::rules;
/// assert_eq!(rules::budget("a1,b2".parse()?), 5);
/// assert_eq!(rules::budget("a1,b1,c1,d1,a2,b2,c2,d2".parse()?), 0);
/// # Ok::<(), hexrules::InvalidPosition>(())
/// ```
#[inline]
#[must_use]
pub fn budget(own: Cells) -> u8 {
    7_u8.saturating_sub(own.len() as u8)
}

/// [`budget`](crate::spec::annuvin#budget): the stones that may make the next leg. Only one stone
/// moves in a turn.
///
/// ```
/// # use hexrules::annuvin::rules;
/// let own = "a1,b2".parse()?;
/// assert_eq!(rules::movable(own, None), own);
/// assert_eq!(rules::movable(own, Some("b2".parse()?)), "b2".parse()?);
/// # Ok::<(), hexrules::InvalidPosition>(())
/// ```
#[inline]
#[must_use]
pub fn movable(own: Cells, moving: Option<Cell>) -> Cells {
    moving.map_or(own, Cells::from)
}

/// [`budget`](crate::spec::annuvin#budget): what is left after a leg, which costs its distance.
///
/// ```
/// # use hexrules::annuvin::rules;
/// assert_eq!(rules::spend(5, "a1".parse()?, "c3".parse()?), 3);
/// # Ok::<(), hexrules::ParseError>(())
/// ```
#[inline]
#[must_use]
pub fn spend(left: u8, from: Cell, to: Cell) -> u8 {
    left.saturating_sub(from.distance(to))
}

/// [`budget`](crate::spec::annuvin#budget): the other player's budget after a leg. A stone lost adds
/// one to it.
///
/// ```
/// # use hexrules::annuvin::rules;
/// let captured = true;
/// assert_eq!(rules::victim_budget(1, captured), 2);
/// ```
#[inline]
#[must_use]
pub fn victim_budget(budget: u8, captured: bool) -> u8 {
    budget.saturating_add(captured.into())
}

/// [`leg`](crate::spec::annuvin#leg): the cells where a leg from `from` may end.
///
/// ```
/// # use hexrules::annuvin::{Reading::*, rules};
/// let from = "a1".parse()?;
/// let own = "a1,b1".parse()?;
/// let enemy = "b2".parse()?;
/// assert_eq!(rules::leg(Published, from, 2, own, enemy).to_string(), "c1,a2,b2,c2,a3,b3,c3");
/// assert_eq!(rules::leg(Ludii, from, 2, own, enemy).to_string(), "c1,a2,b2,a3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[inline]
#[must_use]
pub fn leg(reading: Reading, from: Cell, left: u8, own: Cells, enemy: Cells) -> Cells {
    let in_range = Cells::within(from, left) - own;
    match reading {
        Reading::Published => in_range,
        Reading::Ludii => in_range & Cells::in_sight(from, enemy),
    }
}

/// [`capture`](crate::spec::annuvin#capture): `(own, enemy)` after a leg, which removes any enemy
/// that it ends on.
///
/// ```
/// # use hexrules::annuvin::rules;
/// let (own, enemy) = rules::capture("a1".parse()?, "b2".parse()?, "a1".parse()?, "b2,c3".parse()?);
/// assert_eq!(format!("{own} against {enemy}"), "b2 against c3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[inline]
#[must_use]
pub fn capture(from: Cell, to: Cell, own: Cells, enemy: Cells) -> (Cells, Cells) {
    ((own - Cells::only(from)) | Cells::only(to), enemy - Cells::only(to))
}

/// [`quiet-leg`](crate::spec::annuvin#quiet-leg): `true` if the turn goes on after a leg to an
/// empty cell, with `left` still to spend. `false` means that the leg ended the turn.
///
/// ```
/// # use hexrules::annuvin::{Reading::*, rules};
/// assert!(!rules::quiet_leg(Published, 1));
/// assert!(rules::quiet_leg(Ludii, 1));
/// ```
#[inline]
#[must_use]
pub fn quiet_leg(reading: Reading, left: u8) -> bool {
    match reading {
        Reading::Published => false,
        Reading::Ludii => left > 0,
    }
}

/// [`capture-chain`](crate::spec::annuvin#capture-chain): `true` if the turn goes on after a
/// capture on `at`. In the published reading it then offers only another capture, or `stop`.
///
/// ```
/// # use hexrules::annuvin::{Reading::*, rules};
/// let at = "a1".parse()?;
/// let enemy = "c3".parse()?;
/// assert!(rules::capture_chain(Published, at, 2, enemy));
/// assert!(!rules::capture_chain(Published, at, 1, enemy));
/// assert!(rules::capture_chain(Ludii, at, 1, enemy));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[inline]
#[must_use]
pub fn capture_chain(reading: Reading, at: Cell, left: u8, enemy: Cells) -> bool {
    match reading {
        Reading::Published => Cells::within(at, left).meets(enemy),
        Reading::Ludii => quiet_leg(reading, left),
    }
}

/// [`capture-chain`](crate::spec::annuvin#capture-chain): which of a leg's `ends` are open. In the
/// middle of a published turn, only captures are.
///
/// ```
/// # use hexrules::annuvin::{Reading::*, rules};
/// let moving = Some("a1".parse()?);
/// let ends = "b1,b2".parse()?;
/// let enemy = "b2,g7".parse()?;
/// assert_eq!(rules::chain_ends(Published, moving, ends, enemy).to_string(), "b2");
/// assert_eq!(rules::chain_ends(Ludii, moving, ends, enemy), ends);
/// # Ok::<(), hexrules::InvalidPosition>(())
/// ```
#[inline]
#[must_use]
pub fn chain_ends(reading: Reading, moving: Option<Cell>, ends: Cells, enemy: Cells) -> Cells {
    if reading == Reading::Published && moving.is_some() { ends & enemy } else { ends }
}

/// [`capture-chain`](crate::spec::annuvin#capture-chain): `true` if `stop` is legal, by which the
/// mover declines a further capture.
///
/// ```
/// # use hexrules::annuvin::{Reading::*, rules};
/// let moving = Some("a1".parse()?);
/// assert!(rules::stop(Published, moving));
/// assert!(!rules::stop(Published, None) && !rules::stop(Ludii, moving));
/// # Ok::<(), hexrules::ParseError>(())
/// ```
#[inline]
#[must_use]
pub fn stop(reading: Reading, moving: Option<Cell>) -> bool {
    reading == Reading::Published && moving.is_some()
}

/// [`elimination`](crate::spec::annuvin#elimination): `true` if the mover has won by capturing
/// every enemy stone.
///
/// ```
/// # use hexrules::annuvin::{Cells, rules};
/// assert!(rules::elimination(Cells::EMPTY));
/// ```
#[inline]
#[must_use]
pub fn elimination(enemy: Cells) -> bool {
    enemy.is_empty()
}

/// [`flawless-win`](crate::spec::annuvin#flawless-win): `true` if the mover has won with exactly
/// six stones against exactly one.
///
/// It does not mean that no stone was lost. In a variant with more stones, seven against one is no
/// flawless win, and six against one is one even after losses.
///
/// ```
/// # use hexrules::{Player, annuvin::rules};
/// assert!(rules::flawless_win(rules::setup(Player::White), "a1".parse()?));
/// assert!(!rules::flawless_win("g5,f6,g6,e7,f7".parse()?, "a1".parse()?));
/// assert!(!rules::flawless_win("d4,g5,f6,g6,e7,f7,g7".parse()?, "a1".parse()?));
/// # Ok::<(), hexrules::InvalidPosition>(())
/// ```
#[inline]
#[must_use]
pub fn flawless_win(own: Cells, enemy: Cells) -> bool {
    enemy.len() == 1 && own.len() == STONES
}

/// [`win-timing`](crate::spec::annuvin#win-timing): `true` if a win would count after this move.
/// `false` means that it must wait for the end of the turn.
///
/// ```
/// # use hexrules::annuvin::{Reading::*, rules};
/// let turn_ended = false;
/// assert!(rules::win_timing(Published, turn_ended));
/// assert!(!rules::win_timing(Ludii, turn_ended));
/// ```
#[inline]
#[must_use]
pub fn win_timing(reading: Reading, turn_ended: bool) -> bool {
    reading == Reading::Published || turn_ended
}

/// [`pass`](crate::spec::annuvin#pass): `true` if `pass` is legal, and so is the only move. `legs`
/// are the cells where any leg of the mover's may end.
///
/// ```
/// # use hexrules::annuvin::{Reading::*, rules};
/// let own = "f6,g6,f7,g7".parse()?;
/// let enemy = "a1".parse()?;
/// assert!(rules::pass(Ludii, rules::leg(Ludii, "g7".parse()?, 1, own, enemy)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[inline]
#[must_use]
pub fn pass(reading: Reading, legs: Cells) -> bool {
    reading == Reading::Ludii && legs.is_empty()
}

/// [`stale-budget`](crate::spec::annuvin#stale-budget): the budget that a player keeps when their
/// turn ends. A pass does not refill it. Each stone that they then lose adds one.
///
/// ```
/// # use hexrules::annuvin::rules;
/// let own = "f6,g6,f7,g7".parse()?;
/// let left = 1;
/// assert_eq!(rules::stale_budget(true, left, own), 1);
/// assert_eq!(rules::stale_budget(false, left, own), 3);
/// # Ok::<(), hexrules::InvalidPosition>(())
/// ```
#[inline]
#[must_use]
pub fn stale_budget(passed: bool, left: u8, own: Cells) -> u8 {
    if passed { left } else { budget(own) }
}

/// [`draw-limits`](crate::spec::annuvin#draw-limits): the counts of turns begun and of moves played,
/// after one more move. Only Ludii's reading counts.
///
/// ```
/// # use hexrules::annuvin::{Reading::*, rules};
/// let begins_turn = false;
/// assert_eq!(rules::count_move(Ludii, 7, 9, begins_turn), (7, 10));
/// assert_eq!(rules::count_move(Published, 0, 0, begins_turn), (0, 0));
/// ```
#[inline]
#[must_use]
pub fn count_move(reading: Reading, turns: u16, moves: u16, begins_turn: bool) -> (u16, u16) {
    match reading {
        Reading::Published => (0, 0),
        Reading::Ludii => (turns.saturating_add(begins_turn.into()), moves.saturating_add(1)),
    }
}

/// [`draw-limits`](crate::spec::annuvin#draw-limits): `true` if a game that nobody has won is
/// drawn, once `turns` turns have begun and `moves` moves have been played.
///
/// ```
/// # use hexrules::annuvin::{Reading::*, rules};
/// assert!(rules::draw_limits(Ludii, 2_500, 2_500));
/// assert!(!rules::draw_limits(Ludii, 2_499, 9_999));
/// assert!(!rules::draw_limits(Published, 2_500, 10_000));
/// ```
#[inline]
#[must_use]
pub fn draw_limits(reading: Reading, turns: u16, moves: u16) -> bool {
    reading == Reading::Ludii && (turns >= TURN_LIMIT || moves >= MOVE_LIMIT)
}
