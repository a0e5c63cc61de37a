//! Placing a DualHex stone keeps the chains and the winner right.
//!
//! A position stores, for each axis, the stones that are chained to their player's first side. That is the
//! least set which is *closed*: it has every stone on that side, and every friend that touches one of its
//! own. Each harness is the step of an induction from the empty board.

use hexrules::{
    Game, Outcome, Player,
    dualhex::{Axis, Move, Size, SmallPosition, Stone},
};

use crate::inputs::any_cell;
#[cfg(not(kani))]
use crate::kani;

harnesses!(
    dualhex_placing_1,
    dualhex_placing_2,
    dualhex_placing_3,
    dualhex_placing_4,
    dualhex_placing_5
);

/// The bits from one row to the next.
const STRIDE: u8 = 11;

#[inline(always)]
fn bit(x: u8, y: u8) -> u128 {
    1 << (y * STRIDE + x)
}

/// `dualhex_packed_to_10` shows that these shifts give the six neighbours.
#[inline(always)]
fn around(set: u128) -> u128 {
    let mut touched = 0;
    for shift in [1, STRIDE, STRIDE + 1] {
        touched |= (set << shift) | (set >> shift);
    }
    touched
}

/// A board of this size.
struct Board<const SIZE: u8>;

impl<const SIZE: u8> Board<SIZE> {
    /// A column for White, and a row for Black.
    #[inline(always)]
    fn line(player: Player, at: u8) -> u128 {
        let mut set = 0;
        for along in 0..SIZE {
            set |= if player == Player::White { bit(at, along) } else { bit(along, at) };
        }
        set
    }

    #[inline(always)]
    fn cells() -> u128 {
        (0..SIZE).fold(0, |set, y| set | Self::line(Player::Black, y))
    }

    #[inline(always)]
    fn any_set() -> u128 {
        // The last cell of a board of five is bit 48.
        const { assert!(SIZE <= 5) };
        u128::from(kani::any::<u64>()) & Self::cells()
    }

    #[inline(always)]
    fn stones(position: &SmallPosition, axis: usize, player: Player) -> u128 {
        let black = position.for_black[axis];
        if player == Player::Black { black } else { Self::cells() & !position.open & !black }
    }

    #[inline(always)]
    fn is_closed(position: &SmallPosition, axis: usize, set: u128) -> bool {
        let mut missing = 0;
        for player in Player::ALL {
            let own = Self::stones(position, axis, player);
            missing |= own & (Self::line(player, 0) | around(set & own)) & !set;
        }
        missing == 0
    }

    #[inline(always)]
    fn connects(position: &SmallPosition, player: Player) -> bool {
        let mut chained = 0;
        for axis in 0..2 {
            chained |= position.anchored[axis] & Self::stones(position, axis, player);
        }
        chained & Self::line(player, SIZE - 1) != 0
    }

    #[inline(always)]
    fn any_unfinished_position() -> SmallPosition {
        let open = Self::any_set();
        let any_stones = || Self::any_set() & !open;
        let kind = any_stone();
        let position = SmallPosition {
            size: Size::new(SIZE).unwrap(),
            open,
            for_black: [any_stones(), any_stones()],
            anchored: [any_stones(), any_stones()],
            first_stone: if kani::any() { Some(kind) } else { None },
            placed: (Self::cells() & !open).count_ones() as u16,
        };
        for axis in 0..2 {
            kani::assume(Self::is_closed(&position, axis, position.anchored[axis]));
        }
        for player in Player::ALL {
            kani::assume(!Self::connects(&position, player));
        }
        position
    }

    #[inline(always)]
    fn place_any_stone() {
        let before = Self::any_unfinished_position();
        let mut position = before.position();
        let mv = Move { stone: any_stone(), cell: any_cell() };
        show!("position: {position}\nmove: {mv}");
        kani::assume(position.is_legal(mv));
        let mover = position.mover().unwrap();
        assert!(position.play_in_place(mv).is_ok());
        let after = SmallPosition::of(&position);

        let new = bit(mv.cell.x(), mv.cell.y());
        assert!(before.open & new != 0 && after.open == before.open & !new);
        assert!(after.placed == before.placed + 1);
        for axis in 0..2 {
            let is_black = mv.stone.counts_for(Axis::ALL[axis]) == Player::Black;
            assert!(
                after.for_black[axis] == before.for_black[axis] | if is_black { new } else { 0 }
            );
            let anchored = after.anchored[axis];
            assert!(anchored & !(Self::cells() & !after.open) == 0);
            assert!(Self::is_closed(&after, axis, anchored));
            // Any closed set was closed before too, so by induction it has the old chains.
            let rival = Self::any_set();
            if Self::is_closed(&after, axis, rival) & (before.anchored[axis] & !rival == 0) {
                assert!(anchored & !rival == 0);
            }
        }
        let winner = [mover, !mover].into_iter().find(|&player| Self::connects(&after, player));
        assert!(position.outcome() == winner.map(Outcome::Win));
    }
}

#[inline(always)]
fn any_stone() -> Stone {
    match kani::any::<u8>() {
        0 => Stone::WhiteDisc,
        1 => Stone::WhiteCross,
        2 => Stone::BlackDisc,
        _ => Stone::BlackCross,
    }
}

fn dualhex_placing_1() {
    Board::<1>::place_any_stone();
}

fn dualhex_placing_2() {
    Board::<2>::place_any_stone();
}

fn dualhex_placing_3() {
    Board::<3>::place_any_stone();
}

fn dualhex_placing_4() {
    Board::<4>::place_any_stone();
}

fn dualhex_placing_5() {
    Board::<5>::place_any_stone();
}
