//! What sort of case a move is, legal or not.
//!
//! A fault lives in some *sort* of case: Black's long captures with two stones, say, or a taken corner
//! at size 11. Each move belongs to a few [`Sort`]s, each of which fixes some of its traits. A run
//! goes on until it meets no new sort.

use core::hash::{BuildHasherDefault, Hasher};
use std::collections::HashSet;

use crate::{
    AnyMove, AnyPosition, Cell, Game,
    annuvin::{self, Cells, Reading, Setup},
    dualhex,
    random::mix,
    testing::generate::step_between,
};

/// Some traits, a byte each.
pub(super) type Sort = u128;

#[inline(always)]
pub(super) fn sort(parts: &[&[u8]]) -> Sort {
    let append = |sort: Sort, &part: &u8| sort << 8 | Sort::from(part);
    parts.iter().fold(1, |sort, part| part.iter().fold(sort, append))
}

/// The sorts that a run has met.
pub(super) type Ledger = HashSet<Sort, BuildHasherDefault<Mixer>>;

/// A run looks up millions of sorts, and nobody chooses them to collide.
#[derive(Default)]
pub(super) struct Mixer(u64);

impl Hasher for Mixer {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u128(byte.into()));
    }

    fn write_u128(&mut self, sort: u128) {
        self.0 = mix(mix(self.0 ^ sort as u64) ^ (sort >> 64) as u64);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

pub(super) struct Case {
    /// A bit for each condition of legality that the move breaks.
    pub broken: u16,
    pub sorts: [Sort; 5],
    /// The sort of this very move, whatever the position.
    pub exact: Sort,
}

fn bits<const N: usize>(flags: [bool; N]) -> u16 {
    flags.into_iter().fold(0, |bits, flag| bits << 1 | u16::from(flag))
}

/// Who moves, and the state of their turn: all that a rule may ask without looking at the cells.
pub(super) fn situation(position: &AnyPosition) -> [u8; 4] {
    match position {
        AnyPosition::DualHex(at) => {
            let stage = if at.placed() == 0 { 4 } else { at.placed() % 4 };
            let first = at.first_stone().map_or(4, |stone| stone as u8);
            [at.size().get(), stage as u8, first, at.outcome().is_some().into()]
        }
        AnyPosition::Annuvin(at) => {
            let Setup { mover, moving, .. } = (*at).into();
            [mover as u8, at.stones(mover).len() as u8, at.budget(mover), moving.is_some().into()]
        }
    }
}

/// Tells the case of any move at one position.
pub(super) struct Classifier<'a> {
    position: &'a AnyPosition,
    situation: [u8; 4],
    board: Option<dualhex::Board>,
    /// A move that breaks more conditions than this has no case, which saves working out its sorts.
    most_broken: u32,
}

impl<'a> Classifier<'a> {
    pub fn new(position: &'a AnyPosition) -> Self {
        let board = if let AnyPosition::DualHex(at) = position { Some(at.board()) } else { None };
        Self { position, situation: situation(position), board, most_broken: u32::MAX }
    }

    /// Knows only the legal moves, and those that break exactly one condition.
    pub fn of_near_misses(position: &'a AnyPosition) -> Self {
        Self { most_broken: 1, ..Self::new(position) }
    }

    pub fn case(&self, mv: AnyMove) -> Option<Case> {
        match (self.position, mv, &self.board) {
            (AnyPosition::DualHex(at), AnyMove::DualHex(mv), Some(board)) => {
                self.placement(at, board, mv)
            }
            (AnyPosition::Annuvin(at), AnyMove::Annuvin(mv), _) => self.leg(at, mv),
            _ => None,
        }
    }

    fn placement(
        &self,
        position: &dualhex::Position,
        board: &dualhex::Board,
        dualhex::Move { stone, cell }: dualhex::Move,
    ) -> Option<Case> {
        let [side, stage, first, _] = self.situation;
        let under = board.get(cell);
        let broken = bits([
            position.outcome().is_some(),
            cell.x >= side,
            cell.y >= side,
            under.is_some(),
            position.placed() == 0 && !dualhex::rules::opening(stone),
            position.first_stone() == Some(stone),
        ]);
        if broken.count_ones() > self.most_broken {
            return None;
        }
        let region = [cell.x, cell.y].map(|line| bits([line == 0, line + 1 == side]) as u8);
        let how = &broken.to_le_bytes();
        let kind = &[stone as u8];
        let under = &[under.map_or(4, |stone| stone as u8)];
        let sorts = [
            sort(&[&[0], how, &self.situation, kind]),
            sort(&[&[1], how, &[side, stage], &region]),
            sort(&[&[2], how, &[side], kind, &region]),
            sort(&[&[3], how, &[side], kind, under]),
            sort(&[&[4], how, &[stage, first], kind, under, &region]),
        ];
        let exact = sort(&[&[5, side, (stage == 4).into(), cell.x, cell.y], kind]);
        Some(Case { broken, sorts, exact })
    }

    fn leg(&self, position: &annuvin::Position, mv: annuvin::Move) -> Option<Case> {
        let [player, _, left, mid_turn] = self.situation;
        let Setup { mover, moving, reading, .. } = (*position).into();
        let own = position.stones(mover);
        let enemy = position.stones(!mover);
        let over = position.outcome().is_some();
        let Some((from, to)) = mv.leg() else {
            let ending = [6, (mv == annuvin::Move::Pass).into(), over.into()];
            let broken = u16::from(!position.is_legal(mv));
            let whole = sort(&[&ending, &[broken as u8, enemy.len() as u8], &self.situation]);
            return Some(Case { broken, sorts: [whole; 5], exact: whole });
        };
        let board = annuvin::rules::board();
        let length = from.distance(to);
        let ludii = reading == Reading::Ludii;
        let (dx, dy) = step_between(&[from, to]);
        let bent = dx != 0 && dy != 0 && dx != dy;
        let passed = between(from, to);
        let out_of_turn = enemy.contains(from);
        let broken = bits([
            over,
            !board.contains(from),
            !board.contains(to),
            (board - own - enemy).contains(from),
            // Engines differ on whose turn it is once the game is over.
            out_of_turn && !over,
            own.contains(from) && moving.is_some_and(|at| at != from),
            from == to,
            from != to && own.contains(to) && !(out_of_turn && mv.captures()),
            mv.captures() && from != to && !(own | enemy).contains(to),
            length > left,
            ludii && bent,
            ludii && !bent && passed.meets(enemy),
            !ludii && moving.is_some() && !mv.captures(),
        ]);
        if broken.count_ones() > self.most_broken {
            return None;
        }
        let holder = |cell| bits([own.contains(cell), enemy.contains(cell)]) as u8;
        let [low, high] = broken.to_le_bytes();
        let how = &[low, high, mv.captures().into(), holder(from), holder(to)];
        let route = &[length, bits([bent, passed.meets(own), passed.meets(enemy)]) as u8];
        let after = position
            .play(mv)
            .map_or([0; 2], |after| [after.moving().is_some().into(), after.budget(!mover)]);
        let sorts = [
            sort(&[&[0], how, &self.situation, route]),
            sort(&[&[1], how, &self.situation, &[enemy.len() as u8], &after]),
            sort(&[&[2], how, &[player, mid_turn, dx as u8, dy as u8]]),
            sort(&[&[3], how, &[player, from.x, from.y]]),
            sort(&[&[4], how, &[player, to.x, to.y]]),
        ];
        Some(Case { broken, sorts, exact: sort(&[&[5], how, &[from.x, from.y, to.x, to.y]]) })
    }
}

/// The cells on the shortest ways from one cell to another.
pub(super) fn between(from: Cell, to: Cell) -> Cells {
    let length = from.distance(to);
    let at_each_step = (1..length).map(|k| Cells::within(from, k) & Cells::within(to, length - k));
    at_each_step.fold(Cells::EMPTY, |all, cells| all | cells)
}
