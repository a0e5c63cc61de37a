//! Which Annuvin legs each plan prefers.

use super::Plan;
use crate::{
    Cell, Game,
    Player::{Black, White},
    annuvin::{
        Cells, Move, Position, Setup,
        rules::{TURN_LIMIT, setup},
    },
};

/// Higher is better. `stop` and `pass` have no score, and so come last.
pub(super) fn score(plan: Plan, position: &Position, mv: Move) -> Option<i32> {
    let (mover, (from, to)) = (position.mover()?, mv.leg()?);
    let (own, enemy) = (position.stones(mover), position.stones(!mover));
    let nearness =
        |cells: Cells| -cells.iter().map(|cell| i32::from(cell.distance(to))).min().unwrap_or(0);
    let length = i32::from(from.distance(to));
    let capture = if mv.captures() { 100 } else { 0 };
    let (hunt, offer) = (capture + nearness(enemy), nearness(enemy) - capture);
    Some(match plan {
        Plan::Sacrifice(player, keep) if mover == player && own.len() > keep => offer,
        Plan::Raid(player) => {
            let at_home = position.stones(!player) & setup(!player);
            let raiding = position.moving().is_some() || length == 1;
            match (mover == player, position.stones(player).len() > 2) {
                (true, true) => offer,
                // Short legs leave the most budget for the rest.
                (true, false) if mv.captures() && raiding && at_home.contains(to) => {
                    capture - length
                }
                (true, false) => nearness(at_home) - capture,
                (false, _) if at_home.contains(from) && at_home != own => -1000,
                (false, true) => hunt,
                (false, false) => -capture,
            }
        }
        Plan::WinAtLimit => {
            let last_turn = Setup::from(*position).turns + 1 == TURN_LIMIT;
            match mover {
                Black if enemy.len() > 2 || last_turn => hunt,
                Black => offer,
                White => 4 * offer + length,
            }
        }
        Plan::Shuffle(keep) if enemy.len() > keep => hunt,
        Plan::Shuffle(keep) if own.len() > keep => offer,
        Plan::Shuffle(_) => -capture - length,
        Plan::Stuck(player) => {
            let corner = if player == White { Cell { x: 6, y: 6 } } else { Cell { x: 0, y: 0 } };
            let wall = Cells::within(corner, 1);
            let spare = position.stones(player) - wall;
            match (mover == player, spare.len() > 1) {
                (true, _) if wall.contains(from) => -1000,
                (true, true) => offer,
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
        _ => hunt,
    })
}
