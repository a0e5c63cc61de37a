//! Which Annuvin legs each plan prefers.

use super::Plan;
use crate::{
    Cell, Game, Player,
    annuvin::{Cells, Move, Position, rules::setup},
    player::PerPlayer,
};

// These are scores. One step nearer to where a plan wants a stone is worth 1.
const CAPTURE: i32 = 100;
const JUMP_IN: i32 = 20;
const LINE_UP: i32 = 10;
/// A `stop` or `pass` beats only a capture that is not wanted.
const STOP_OR_PASS: i32 = -50;
const NEVER: i32 = -1000;

/// How much the plan likes a move. Higher is better.
pub(super) fn score(plan: Plan, position: &Position, mv: Move) -> Option<i32> {
    let Some((from, to)) = mv.leg() else { return Some(STOP_OR_PASS) };
    let mover = position.mover()?;
    let leg = Leg { position, mover, from, to, captures: mv.captures() };
    Some(match plan {
        Plan::Crowd => leg.offer(),
        Plan::Trade([white, black]) => leg.trade(PerPlayer::new(white, black)),
        Plan::Raid(raider) => leg.raid(raider),
        Plan::Stuck(player, others) => leg.get_stuck(player, others),
        _ => leg.hunt(),
    })
}

/// A leg that the mover could make. Each method that scores it serves one plan.
struct Leg<'a> {
    position: &'a Position,
    mover: Player,
    from: Cell,
    to: Cell,
    captures: bool,
}

impl Leg<'_> {
    fn stones(&self, player: Player) -> Cells {
        self.position.stones(player)
    }

    fn length(&self) -> i32 {
        self.from.distance(self.to).into()
    }

    fn capture(&self) -> i32 {
        if self.captures { CAPTURE } else { 0 }
    }

    /// How far the leg's end is from the nearest of `cells`.
    fn distance_to(&self, cells: Cells) -> i32 {
        cells.iter().map(|cell| cell.distance(self.to)).min().unwrap_or(0).into()
    }

    /// Prefers to capture, and otherwise to move closer.
    fn hunt(&self) -> i32 {
        self.capture() - self.distance_to(self.stones(!self.mover))
    }

    /// Prefers to move closer, in order to be captured.
    fn offer(&self) -> i32 {
        -self.capture() - self.distance_to(self.stones(!self.mover))
    }

    /// Offers stones while the mover has more than `wanted`, and captures while the other player has more.
    fn trade(&self, wanted: PerPlayer<usize>) -> i32 {
        let own = self.stones(self.mover).len();
        let enemy = self.stones(!self.mover).len();
        let must_give = own > wanted[self.mover];
        let must_take = enemy > wanted[!self.mover];
        let would_be_flawless = own == 6 && enemy == 2;
        if must_give && (!must_take || would_be_flawless) { self.offer() } else { self.hunt() }
    }

    /// The other player keeps all but one stone at home. The raider gives stones to that one, and with
    /// the budget that this brings captures those at home in short legs.
    fn raid(&self, raider: Player) -> i32 {
        let at_home = self.stones(!raider) & setup(!raider);
        let is_giving_up_stones = self.stones(raider).len() > 2;
        if self.mover != raider {
            if at_home.contains(self.from) && at_home != self.stones(self.mover) {
                return NEVER;
            }
            return if is_giving_up_stones { self.hunt() } else { -self.capture() };
        }
        let is_within_reach = self.position.moving().is_some() || self.length() == 1;
        if is_giving_up_stones {
            self.offer()
        } else if self.captures && is_within_reach && at_home.contains(self.to) {
            // Short legs leave the most budget for the rest.
            CAPTURE - self.length()
        } else {
            -self.capture() - self.distance_to(at_home)
        }
    }

    /// `player` leaves the three stones around their corner where they are, and captures until the other
    /// has `others` stones. They then give up all their spare stones but one. That one jumps into the
    /// corner with a step of budget left, and must pass.
    fn get_stuck(&self, player: Player, others: usize) -> i32 {
        let corner =
            if player == Player::White { Cell { x: 6, y: 6 } } else { Cell { x: 0, y: 0 } };
        let wall = Cells::within(corner, 1);
        let spare = self.stones(player) - wall;
        let has_too_many_others = self.stones(!player).len() > others;
        if self.mover != player {
            return if has_too_many_others {
                -self.capture() - self.distance_to(spare)
            } else if spare.len() > 1 && !wall.contains(self.to) {
                self.capture() - self.distance_to(spare)
            } else {
                self.distance_to(wall) - self.capture()
            };
        }
        if wall.contains(self.from) {
            NEVER
        } else if has_too_many_others {
            self.hunt()
        } else if spare.len() > 1 {
            self.offer()
        } else if self.to == corner {
            let leaves_one_step = i32::from(self.position.budget(player)) == self.length() + 1;
            if leaves_one_step { JUMP_IN } else { STOP_OR_PASS }
        } else {
            let lined_up = Cells::in_sight(corner, self.stones(!player)) & Cells::within(corner, 2);
            let bonus = if lined_up.contains(self.to) { LINE_UP } else { 0 };
            bonus - self.capture() - self.distance_to(wall)
        }
    }
}
