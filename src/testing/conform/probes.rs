//! Illegal moves to offer: one near miss for each way in which a move can be wrong.

use alloc::{collections::BTreeMap, vec, vec::Vec};

use super::dialect::{Action, Dialect};
use crate::{
    AnyMove, AnyPosition, Cell, Game, Player,
    annuvin::{self, Move, Setup},
    dualhex::{self, Stone},
    random::{Dice, mix},
    seeded,
    testing::{captures, length},
};

/// They depend on the position alone, so a shrunk game is offered the same ones again.
pub(super) fn illegal_offers(
    dialect: Dialect,
    position: &AnyPosition,
    legal: &BTreeMap<Action, Vec<AnyMove>>,
) -> Vec<Vec<AnyMove>> {
    let mut offers: Vec<_> = near_misses(position).map(|mv| vec![mv]).collect();
    if dialect == Dialect::Turns {
        // Also a legal capture, and then a leg that may not follow it.
        let capturing = position.legal_moves().filter(|&mv| captures(mv));
        if let (Some(AnyMove::Annuvin(first)), AnyPosition::Annuvin(at)) =
            (capturing.max_by_key(|&mv| position.play(mv).map_or(0, |next| next.key())), position)
        {
            let (origin, to) = first.leg().unzip();
            let enemy = at.stones(!Setup::from(*at).mover);
            let quiet = annuvin::rules::board() - enemy;
            let onward = [enemy, quiet].into_iter().filter_map(|cells| {
                let ends = cells.iter().filter(|&end| Some(end) != to && Some(end) != origin);
                let turns = ends.filter_map(|end| Some(Move::along(to?, end, enemy.contains(end))));
                let illegal = turns.filter(|&next| {
                    !legal.contains_key(&dialect.action(&[first.into(), next.into()]))
                });
                illegal.min_by_key(|&next| length(next.into()))
            });
            offers.extend(onward.map(|next| vec![first.into(), next.into()]));
        }
        offers.retain(|moves| !matches!(moves[0], AnyMove::Annuvin(Move::Stop | Move::Pass)));
        offers.retain(|moves| !legal.contains_key(&dialect.action(moves)));
    }
    offers
}

/// The shortest illegal candidate for each reason of refusal.
fn near_misses(position: &AnyPosition) -> impl Iterator<Item = AnyMove> {
    let mut candidates: Vec<AnyMove> = match position {
        AnyPosition::DualHex(at) => stones_to_try(at).map(Into::into).collect(),
        AnyPosition::Annuvin(at) => legs_to_try(at).map(Into::into).collect(),
    };
    let mut random = seeded(position.key());
    candidates.sort_by_cached_key(|&mv| (length(mv), random()));
    let mut by_reason = BTreeMap::new();
    for illegal in candidates.into_iter().filter_map(|mv| position.check(mv).err()) {
        by_reason.entry(illegal.reason).or_insert(illegal.refused);
    }
    by_reason.into_values()
}

fn stones_to_try(position: &dualhex::Position) -> impl Iterator<Item = dualhex::Move> {
    let (board, mut dice) = (position.board(), Dice(mix(position.key())));
    let mut pick = |cells: dualhex::Cells| cells.iter().nth(dice.below(cells.len()));
    let (taken, open) = (pick(board.occupied()), pick(dualhex::rules::stones(&board)));
    let (size, along) = (board.size().get(), dice.below(board.size().get().into()) as u8);
    // Once the game is over every move has one reason, so only a plausible one is tried.
    let live = [taken, Cell::new(size, along), Cell::new(along, size)];
    let cells = live.map(|cell| cell.filter(|_| position.outcome().is_none() || open.is_none()));
    let cells = cells.into_iter().chain([open]).flatten();
    cells.flat_map(|cell| Stone::ALL.map(|stone| dualhex::Move { stone, cell }))
}

/// No candidate is a forgivable spelling of a legal move: none has `-` for a capture, and none is
/// the opponent's while a `stop` or `pass` could have been left out.
fn legs_to_try(position: &annuvin::Position) -> impl Iterator<Item = Move> {
    let mover: Player = Setup::from(*position).mover;
    let (own, enemy) = (position.stones(mover), position.stones(!mover));
    let (live, board) = (position.outcome().is_none(), annuvin::rules::board());
    let may_skip = position.is_legal(Move::Stop) || position.is_legal(Move::Pass);
    let origins = if may_skip || (!live && !own.is_empty()) { own } else { own | enemy };
    let legs = origins.iter().flat_map(move |from| {
        let square = (0..64).filter_map(|place| Cell::new(place % 8, place / 8));
        let plausible =
            move |&to: &Cell| (live && own.contains(from)) || (board - own - enemy).contains(to);
        square.filter(plausible).flat_map(move |to| {
            let captures = enemy.contains(to);
            let false_capture = (live && own.contains(from) && (board - own - enemy).contains(to))
                .then_some(Move::Capture { from, to });
            [Some(Move::along(from, to, captures)), false_capture].into_iter().flatten()
        })
    });
    legs.chain([Move::Stop, Move::Pass].into_iter().filter(move |_| live))
}
