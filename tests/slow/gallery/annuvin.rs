//! An Annuvin engine that can be given one bug.

use std::{cell::OnceCell, collections::BTreeSet};

use hexrules::testing::conform::{Answer, Engine};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Bug {
    #[default]
    None,
    OtherReading,
    FixedBudget,
    ExactDistance,
    CaptureRefillsBudget,
    ForcedChain,
    NoChain,
    FourCapturesAtMost,
    MustCapture,
    QuietLegAfterCapture,
    AlwaysOffersStop,
    QuietLegSwapped,
    StraightOnly,
    SingleSteps,
    JumpsEnemies,
    BlockedByFriends,
    AnyStoneGoesOn,
    NoElimination,
    NoFlawlessWin,
    LoneStoneLoses,
    WinsAtOnce,
    PassRefills,
    MayAlwaysPass,
    TwoPassesDraw,
    NoDrawLimits,
    AlwaysHasMoveLimit,
    CornersSwapped,
    SquareBoard,
    LandsOnFriends,
}

pub type Cell = (i32, i32);

#[derive(Clone, Default)]
pub struct Annuvin {
    bug: Bug,
    ludii: bool,
    pub stones: [BTreeSet<Cell>; 2],
    pub budget: [i32; 2],
    pub mover: usize,
    moving: Option<Cell>,
    turn: u32,
    moves: u32,
    legs_this_turn: u32,
    passes: [bool; 2],
    pub result: Option<&'static str>,
    legal: OnceCell<Vec<String>>,
}

const PLAYERS: [&str; 2] = ["white", "black"];

pub fn name((x, y): Cell) -> String {
    format!("{}{}", char::from(b'a' + x as u8), y + 1)
}

pub fn cell(text: &str) -> Cell {
    (i32::from(text.as_bytes()[0] - b'a'), i32::from(text.as_bytes()[1]) - i32::from(b'1'))
}

fn distance(a: Cell, b: Cell) -> i32 {
    let dx = a.0 - b.0;
    let dy = a.1 - b.1;
    dx.abs().max(dy.abs()).max((dx - dy).abs())
}

impl Annuvin {
    pub fn with(bug: Bug) -> Self {
        Self { bug, ..Self::default() }
    }

    fn full_budget(&self, player: usize) -> i32 {
        match self.bug {
            Bug::FixedBudget => 1,
            _ => 7 - self.stones[player].len() as i32,
        }
    }

    fn reaches(&self, from: Cell, to: Cell) -> bool {
        let own = &self.stones[self.mover];
        let enemy = &self.stones[1 - self.mover];
        let length = distance(from, to);
        let left = self.budget[self.mover];
        let dx = to.0 - from.0;
        let dy = to.1 - from.1;
        let straight = dx == 0 || dy == 0 || dx == dy;
        let mut between = (1..length).map(|k| (from.0 + k * dx.signum(), from.1 + k * dy.signum()));
        let blocks = |cell| match self.bug {
            Bug::JumpsEnemies => false,
            Bug::BlockedByFriends => enemy.contains(&cell) || own.contains(&cell),
            _ => enemy.contains(&cell),
        };
        let path = if self.ludii {
            straight && !between.any(blocks)
        } else {
            straight || self.bug != Bug::StraightOnly
        };
        let chaining = !self.ludii && self.moving.is_some();
        let may_be_quiet = match self.bug {
            Bug::ExactDistance => length == left && !chaining,
            Bug::QuietLegAfterCapture | Bug::QuietLegSwapped => true,
            _ => !chaining,
        };
        (1..=left).contains(&length)
            && path
            && (length == 1 || self.bug != Bug::SingleSteps)
            && ((to.0 - to.1).abs() <= 3 || self.bug == Bug::SquareBoard)
            && (!own.contains(&to) || self.bug == Bug::LandsOnFriends)
            && (enemy.contains(&to) || may_be_quiet)
    }

    fn legs(&self) -> Vec<String> {
        let may_move = |from: &&Cell| {
            self.moving.is_none_or(|at| at == **from) || self.bug == Bug::AnyStoneGoesOn
        };
        let legs = self.stones[self.mover].iter().filter(may_move).flat_map(|&from| {
            let ends = (0..49)
                .map(|index| (index % 7, index / 7))
                .filter(move |&to| self.reaches(from, to));
            ends.map(move |to| {
                let sign = if self.stones[1 - self.mover].contains(&to) { 'x' } else { '-' };
                format!("{}{sign}{}", name(from), name(to))
            })
        });
        legs.collect()
    }

    fn list(&self) -> Vec<String> {
        let mut moves = self.legs();
        if self.bug == Bug::MustCapture && moves.iter().any(|mv| mv.contains('x')) {
            moves.retain(|mv| mv.contains('x'));
        }
        if self.ludii
            && (moves.is_empty() || (self.bug == Bug::MayAlwaysPass && self.moving.is_some()))
        {
            moves.push("pass".into());
        } else if !self.ludii && self.moving.is_some() && self.bug != Bug::ForcedChain {
            moves.push("stop".into());
        }
        moves.retain(|_| self.result.is_none());
        moves
    }

    /// Moves a stone, and says whether the turn goes on.
    fn travel(&mut self, from: Cell, to: Cell) -> bool {
        let mover = self.mover;
        let other = 1 - self.mover;
        self.stones[mover].remove(&from);
        self.stones[mover].insert(to);
        self.budget[mover] -= distance(from, to);
        self.legs_this_turn = if self.moving.is_some() { self.legs_this_turn + 1 } else { 1 };
        self.moving = Some(to);
        let captured = self.stones[other].remove(&to);
        if captured && self.bug != Bug::FixedBudget {
            self.budget[other] += 1;
        }
        if captured && self.bug == Bug::CaptureRefillsBudget {
            self.budget[mover] = self.full_budget(mover);
        }
        let left = self.budget[mover] > 0;
        match (self.bug, captured) {
            (Bug::NoChain, true) => false,
            (Bug::FourCapturesAtMost, true) if self.legs_this_turn == 4 => false,
            (Bug::QuietLegSwapped, false) => left && !self.ludii,
            (Bug::AlwaysOffersStop, true) => left,
            _ if self.ludii => left,
            _ => captured && !self.legs().is_empty(),
        }
    }

    fn judge(&self, goes_on: bool) -> Option<&'static str> {
        let won = match (self.bug, self.stones[self.mover].len(), self.stones[1 - self.mover].len())
        {
            (Bug::NoFlawlessWin, _, 1) | (Bug::NoElimination, _, 0) => false,
            (_, _, 0) | (_, 6, 1) | (Bug::LoneStoneLoses, _, 1) => true,
            _ => false,
        };
        let drawn = match self.bug {
            Bug::NoDrawLimits => false,
            Bug::AlwaysHasMoveLimit => self.moves == 10_000,
            Bug::TwoPassesDraw if self.passes == [true; 2] => true,
            _ => self.ludii && (self.turn == 2500 || self.moves == 10_000),
        };
        let noticed = !self.ludii || !goes_on || self.bug == Bug::WinsAtOnce;
        if won && noticed {
            Some(PLAYERS[self.mover])
        } else if drawn {
            Some("draw")
        } else {
            None
        }
    }
}

impl Engine for Annuvin {
    fn new_game(&mut self, game: &str) -> Answer<bool> {
        let mut stones = ["g5 f6 g6 e7 f7 g7", "a1 b1 c1 a2 b2 a3"]
            .map(|list| list.split(' ').map(cell).collect());
        stones.rotate_left(usize::from(self.bug == Bug::CornersSwapped));
        let ludii = (game == "annuvin-ludii") != (self.bug == Bug::OtherReading);
        *self = Self { ludii, stones, turn: 1, ..Self::with(self.bug) };
        self.budget = [self.full_budget(0); 2];
        Ok(true)
    }

    fn legal_moves(&mut self) -> Answer<Vec<String>> {
        Ok(self.legal.get_or_init(|| self.list()).clone())
    }

    fn play(&mut self, mv: &str) -> Answer<bool> {
        if !self.legal.get_or_init(|| self.list()).iter().any(|legal| legal == mv) {
            return Ok(false);
        }
        self.legal.take();
        let goes_on = mv.len() == 5 && self.travel(cell(&mv[..2]), cell(&mv[3..]));
        self.moves += 1;
        self.passes[self.mover] = mv == "pass";
        self.result = self.judge(goes_on);
        if !goes_on {
            if mv != "pass" || self.bug == Bug::PassRefills {
                self.budget[self.mover] = self.full_budget(self.mover);
            }
            self.mover = 1 - self.mover;
            self.moving = None;
            self.turn = self.turn + 1;
        }
        Ok(true)
    }

    fn to_move(&mut self) -> Answer<String> {
        Ok(self.result.map_or(PLAYERS[self.mover], |_| "none").into())
    }

    fn outcome(&mut self) -> Answer<String> {
        Ok(self.result.unwrap_or("none").into())
    }
}
