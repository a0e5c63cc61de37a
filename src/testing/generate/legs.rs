//! Which Annuvin legs each plan prefers.

use super::Plan;
use crate::{
    Cell, Game,
    Player::White,
    annuvin::{Cells, Move, Position, rules::setup},
};

/// Higher is better. `stop` and `pass` beat only a capture that is not wanted.
pub(super) fn score(plan: Plan, position: &Position, mv: Move) -> Option<i32> {
    let Some((from, to)) = mv.leg() else { return Some(-50) };
    let mover = position.mover()?;
    let own = position.stones(mover);
    let enemy = position.stones(!mover);
    let nearness =
        |cells: Cells| -cells.iter().map(|cell| i32::from(cell.distance(to))).min().unwrap_or(0);
    let length = i32::from(from.distance(to));
    let capture = if mv.captures() { 100 } else { 0 };
    let hunt = || capture + nearness(enemy);
    let offer = || nearness(enemy) - capture;
    let trade = |wanted: [usize; 2]| {
        let take = enemy.len() > wanted[!mover as usize];
        let give = own.len() > wanted[mover as usize];
        let would_be_flawless = own.len() == 6 && enemy.len() == 2;
        match (take, give) {
            (true, true) if would_be_flawless => Some(offer()),
            (true, _) => Some(hunt()),
            (false, true) => Some(offer()),
            (false, false) => None,
        }
    };
    Some(match plan {
        Plan::Crowd => offer(),
        Plan::Trade(stones) => trade(stones).unwrap_or_else(hunt),
        Plan::Shuffle { stones, long_legs } => {
            trade(stones).unwrap_or(if long_legs { length } else { -length } - capture)
        }
        Plan::Raid(player) => {
            let at_home = position.stones(!player) & setup(!player);
            let raiding = position.moving().is_some() || length == 1;
            match (mover == player, position.stones(player).len() > 2) {
                (true, true) => offer(),
                // Short legs leave the most budget for the rest.
                (true, false) if mv.captures() && raiding && at_home.contains(to) => {
                    capture - length
                }
                (true, false) => nearness(at_home) - capture,
                (false, _) if at_home.contains(from) && at_home != own => -1000,
                (false, true) => hunt(),
                (false, false) => -capture,
            }
        }
        Plan::Stuck(player, others) => {
            let corner = if player == White { Cell { x: 6, y: 6 } } else { Cell { x: 0, y: 0 } };
            let wall = Cells::within(corner, 1);
            let spare = position.stones(player) - wall;
            let too_many_others = position.stones(!player).len() > others;
            match (mover == player, spare.len() > 1) {
                (true, _) if wall.contains(from) => -1000,
                (true, _) if too_many_others => hunt(),
                (false, _) if too_many_others => nearness(spare) - capture,
                (true, true) => offer(),
                // Jump in with one step to spare; until then, line up for the jump.
                (true, false) if to == corner => {
                    if i32::from(position.budget(mover)) == length + 1 { 20 } else { -50 }
                }
                (true, false) => {
                    let in_line = Cells::in_sight(corner, enemy) & Cells::within(corner, 2);
                    10 * i32::from(in_line.contains(to)) + nearness(wall) - capture
                }
                (false, true) if !wall.contains(to) => capture + nearness(spare),
                (false, _) => -capture - nearness(wall),
            }
        }
        _ => hunt(),
    })
}
