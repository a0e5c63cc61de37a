//! A DualHex engine that can be given one bug.

use std::collections::{BTreeMap, VecDeque};

use hexrules::testing::conform::{Answer, Engine};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Bug {
    #[default]
    None,
    TieToWhite,
    TieByColourFirst,
    WinAtEndOfTurn,
    PlacerWins,
    WrongDiagonal,
    RowsWrapAround,
    NeedsTwoStones,
    FullBoardDraws,
    MayPass,
    MixedChains,
    NoShapeWin,
    NoColourWin,
    ShapesSwapped,
    SidesSwapped,
    AnyOpening,
    TwoStoneOpening,
    SameKindTwice,
    ColoursMustDiffer,
    PreviousTurnRestricts,
    OwnColourOnly,
    Overwrites,
    PlaysOnAfterEnd,
    NoLargeBoards,
    ListsTwice,
    RefusalCounts,
    Panics,
}

#[derive(Default)]
pub struct DualHex {
    bug: Bug,
    size: i32,
    stones: BTreeMap<[i32; 2], &'static str>,
    placed: usize,
    last: &'static str,
    winner: Option<usize>,
}

const KINDS: [&str; 4] = ["WD", "WX", "BD", "BX"];
const PLAYERS: [&str; 2] = ["white", "black"];

impl DualHex {
    pub fn with(bug: Bug) -> Self {
        Self { bug, ..Self::default() }
    }

    /// Counts stones so that even numbers begin a turn.
    fn clock(&self) -> usize {
        self.placed + usize::from(self.bug != Bug::TwoStoneOpening)
    }

    fn mover(&self) -> usize {
        self.clock() / 2 % 2
    }

    fn allows(&self, kind: &str) -> bool {
        match (self.bug, self.placed, self.clock() % 2 == 1) {
            (Bug::AnyOpening, 0, _) | (Bug::SameKindTwice, 1.., _) => true,
            (_, 0, _) => ["WX", "BD"].contains(&kind),
            (Bug::OwnColourOnly, ..) if !kind.starts_with(["W", "B"][self.mover()]) => false,
            (Bug::ColoursMustDiffer, _, true) => kind[..1] != self.last[..1],
            (Bug::PreviousTurnRestricts, ..) | (_, _, true) => kind != self.last,
            _ => true,
        }
    }

    fn joins(&self, player: usize, axis: usize) -> bool {
        let letter = |axis| {
            let swapped = self.bug == Bug::ShapesSwapped && axis == 1;
            ["WD", "BX"][player ^ usize::from(swapped)].as_bytes()[axis]
        };
        let counts = |kind: &str, axis: usize| kind.as_bytes()[axis] == letter(axis);
        let mut unseen = self.stones.clone();
        unseen.retain(|_, kind| match (self.bug, axis) {
            (Bug::MixedChains, ..) => counts(kind, 0) || counts(kind, 1),
            (Bug::NoColourWin, 0) | (Bug::NoShapeWin, 1) => false,
            _ => counts(kind, axis),
        });
        let across = player ^ usize::from(self.bug == Bug::SidesSwapped);
        let slant = if self.bug == Bug::WrongDiagonal { -1 } else { 1 };
        let mut frontier: VecDeque<_> =
            unseen.keys().filter(|cell| cell[across] == 0).copied().collect();
        while let Some(cell @ [x, y]) = frontier.pop_front() {
            if unseen.remove(&cell).is_none() {
                continue;
            } else if cell[across] == self.size - 1 {
                return true;
            }
            for (dx, dy) in [(1, 0), (-1, 0), (0, 1), (0, -1), (1, slant), (-1, -slant)] {
                let index = (y + dy) * self.size + x + dx;
                let wrapped = [index.rem_euclid(self.size), index.div_euclid(self.size)];
                let next = if self.bug == Bug::RowsWrapAround { wrapped } else { [x + dx, y + dy] };
                frontier.push_back(next);
            }
        }
        false
    }

    fn judge(&self, mover: usize) -> Option<usize> {
        let connected = |&player: &usize| self.joins(player, 0) || self.joins(player, 1);
        let fair = [mover, 1 - mover].into_iter().find(connected);
        let full = self.stones.len() as i32 == self.size * self.size;
        match self.bug {
            Bug::TieToWhite => (0..2).find(connected),
            Bug::TieByColourFirst => (0..2).find(|&player| self.joins(player, 0)).or(fair),
            Bug::WinAtEndOfTurn if self.mover() == mover && !full => None,
            Bug::NeedsTwoStones if self.placed < 2 => None,
            Bug::PlacerWins => fair.and(Some(mover)),
            _ => fair,
        }
    }
}

impl Engine for DualHex {
    fn new_game(&mut self, game: &str) -> Answer<bool> {
        *self = Self { size: game["dualhex ".len()..].parse()?, ..Self::with(self.bug) };
        Ok(self.bug != Bug::NoLargeBoards || self.size <= 13)
    }

    fn legal_moves(&mut self) -> Answer<Vec<String>> {
        assert!(self.bug != Bug::Panics || self.placed < 3, "index out of bounds");
        let mut moves = Vec::new();
        for kind in KINDS.into_iter().filter(|kind| self.winner.is_none() && self.allows(kind)) {
            let cells = (0..self.size.pow(2)).map(|index| [index % self.size, index / self.size]);
            let open = cells.filter(|cell| !self.stones.contains_key(cell));
            moves.extend(
                open.map(|[x, y]| format!("{kind}@{}{}", char::from(b'a' + x as u8), y + 1)),
            );
        }
        if self.bug == Bug::ListsTwice {
            moves.extend(moves.first().cloned());
        }
        if self.bug == Bug::MayPass && self.placed > 0 {
            moves.push("pass".into());
        }
        Ok(moves)
    }

    fn play(&mut self, mv: &str) -> Answer<bool> {
        let kind = KINDS.into_iter().find(|kind| mv.starts_with(kind)).unwrap();
        let cell = [i32::from(mv.as_bytes()[3] - b'a'), mv[4..].parse::<i32>()? - 1];
        let taken = self.stones.contains_key(&cell) && self.bug != Bug::Overwrites;
        let over = self.winner.is_some() && self.bug != Bug::PlaysOnAfterEnd;
        let on_board = cell.iter().all(|at| (0..self.size).contains(at));
        if over || taken || !on_board || !self.allows(kind) {
            self.placed += usize::from(self.bug == Bug::RefusalCounts && taken);
            return Ok(false);
        }
        let mover = self.mover();
        self.stones.insert(cell, kind);
        self.last = kind;
        self.placed = self.placed + 1;
        self.winner = self.judge(mover);
        Ok(true)
    }

    fn to_move(&mut self) -> Answer<String> {
        Ok(self.winner.map_or(PLAYERS[self.mover()], |_| "none").into())
    }

    fn outcome(&mut self) -> Answer<String> {
        if self.bug == Bug::FullBoardDraws && self.stones.len() as i32 == self.size.pow(2) {
            return Ok("draw".into());
        }
        Ok(self.winner.map_or("none", |winner| PLAYERS[winner]).into())
    }
}
