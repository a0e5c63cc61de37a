//! Variants with switches, and a game of heaps that can be made to misbehave.

use std::{cell::Cell as Shared, rc::Rc};

use hexrules::{
    Cell, Outcome, Playable, Player, Status,
    annuvin::{self, Cells, Reading::Published, rules as a},
    dualhex::{self, Board, Size, Stone, rules as d},
};

#[derive(Clone, Copy, Debug)]
pub struct Annuvin {
    pub total: u8,
    pub has_stop: bool,
    pub has_flawless_win: bool,
    pub mover: Player,
    pub own: Cells,
    pub enemy: Cells,
    pub spent: u8,
    pub moving: Option<Cell>,
}

impl Default for Annuvin {
    fn default() -> Self {
        Self {
            total: 7,
            has_stop: true,
            has_flawless_win: true,
            mover: Player::White,
            own: a::setup(Player::White),
            enemy: a::setup(Player::Black),
            spent: 0,
            moving: None,
        }
    }
}

impl Annuvin {
    fn left(&self) -> u8 {
        self.total - self.own.len() as u8 - self.spent
    }
}

impl Playable for Annuvin {
    type Move = annuvin::Move;

    fn status(&self) -> Status {
        for (player, own, enemy) in
            [(self.mover, self.own, self.enemy), (!self.mover, self.enemy, self.own)]
        {
            if a::elimination(enemy) || (self.has_flawless_win && a::flawless_win(own, enemy)) {
                return Status::Over(Outcome::Win(player));
            }
        }
        Status::ToMove(self.mover)
    }

    fn possible_moves(&self) -> impl Iterator<Item = annuvin::Move> {
        let mut moves = Vec::new();
        for from in a::movable(self.own, self.moving) {
            let ends = a::leg(Published, from, self.left(), self.own, self.enemy);
            for to in a::chain_ends(Published, self.moving, ends, self.enemy) {
                moves.push(match self.enemy.contains(to) {
                    true => annuvin::Move::Capture { from, to },
                    false => annuvin::Move::Quiet { from, to },
                });
            }
        }
        if self.has_stop && self.moving.is_some() {
            moves.push(annuvin::Move::Stop);
        }
        if matches!(self.status(), Status::Over(_)) {
            moves.clear();
        }
        moves.into_iter()
    }

    fn after(&self, mv: annuvin::Move) -> Self {
        let mut next = *self;
        if let Some((from, to)) = mv.leg() {
            (next.own, next.enemy) = a::capture(from, to, self.own, self.enemy);
            next.spent += from.distance(to);
            next.moving = Some(to);
            if mv.captures() && a::capture_chain(Published, to, next.left(), next.enemy) {
                return next;
            }
        }
        Self {
            mover: !self.mover,
            own: next.enemy,
            enemy: next.own,
            spent: 0,
            moving: None,
            ..next
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct DualHex {
    pub stones_a_turn: usize,
    pub ties_go_to_mover: bool,
    pub board: Board,
    pub status: Status,
    pub used: [bool; 4],
}

impl DualHex {
    pub fn new(side: u8) -> Self {
        Self {
            stones_a_turn: 2,
            ties_go_to_mover: true,
            board: Board::new(Size::new(side).unwrap()),
            status: Status::ToMove(Player::White),
            used: [false; 4],
        }
    }
}

impl Playable for DualHex {
    type Move = dualhex::Move;

    fn status(&self) -> Status {
        self.status
    }

    fn possible_moves(&self) -> impl Iterator<Item = dualhex::Move> {
        let is_live = matches!(self.status, Status::ToMove(_));
        let opens = self.board.occupied().is_empty();
        let allowed = move |&stone: &Stone| {
            is_live && !self.used[stone as usize] && (!opens || d::opening(stone))
        };
        let cells = d::empty_cells(&self.board);
        let kinds = Stone::ALL.into_iter().filter(allowed);
        kinds.flat_map(move |stone| cells.iter().map(move |cell| dualhex::Move { stone, cell }))
    }

    fn after(&self, mv: dualhex::Move) -> Self {
        let Status::ToMove(mover) = self.status else { panic!("the game is over") };
        let mut next = *self;
        next.board.set(mv.cell, Some(mv.stone)).unwrap();
        next.used[mv.stone as usize] = true;
        let placed = next.used.iter().filter(|&&is_used| is_used).count();
        let favoured = if self.ties_go_to_mover { mover } else { !mover };
        if let Some(winner) = d::immediate_end(&next.board, favoured) {
            next.status = Status::Over(Outcome::Win(winner));
        } else if self.board.occupied().is_empty() || placed == self.stones_a_turn {
            next.status = Status::ToMove(!mover);
            next.used = [false; 4];
        }
        next
    }
}

/// What goes wrong in a game of heaps once exactly seven stones have been taken.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flaw {
    Nothing,
    NoMove,
    MoveAfterEnd,
    ListsTwice,
    EndlessList,
    StatusPanics,
    ListPanics,
    AfterPanics,
    /// The list depends on how often it has been asked for.
    Drifts,
    /// The list comes in another order each time, which is no fault.
    Reorders,
}

/// The players take one to three stones, and whoever takes the last one wins.
#[derive(Clone, Debug)]
pub struct Heap {
    pub stones: u32,
    pub taken: u32,
    pub mover: Player,
    pub flaw: Flaw,
    pub asked: Rc<Shared<u32>>,
}

impl Heap {
    pub fn new(stones: u32, flaw: Flaw) -> Self {
        Self { stones, taken: 0, mover: Player::White, flaw, asked: Rc::default() }
    }

    fn shows(&self, flaw: Flaw) -> bool {
        self.flaw == flaw && self.taken == 7
    }
}

impl Playable for Heap {
    type Move = u32;

    fn status(&self) -> Status {
        assert!(!self.shows(Flaw::StatusPanics), "no status");
        if self.taken == self.stones || self.shows(Flaw::MoveAfterEnd) {
            return Status::Over(Outcome::Win(!self.mover));
        }
        Status::ToMove(self.mover)
    }

    fn possible_moves(&self) -> impl Iterator<Item = u32> {
        assert!(!self.shows(Flaw::ListPanics), "no list");
        let mut moves = Vec::from_iter(1..=3.min(self.stones - self.taken));
        if self.taken == 7 || self.flaw == Flaw::Reorders {
            self.asked.set(self.asked.get() + 1);
        }
        let is_odd = self.asked.get() % 2 == 1;
        if self.shows(Flaw::NoMove) {
            moves.clear();
        } else if self.shows(Flaw::ListsTwice) {
            moves.push(1);
        } else if self.shows(Flaw::Drifts) && is_odd {
            moves.pop();
        } else if self.flaw == Flaw::Reorders && is_odd {
            moves.reverse();
        }
        let endless = if self.shows(Flaw::EndlessList) { usize::MAX } else { 0 };
        moves.into_iter().chain(std::iter::repeat_n(4, endless))
    }

    fn after(&self, taken: u32) -> Self {
        assert!(!self.shows(Flaw::AfterPanics), "no next state");
        assert!(taken <= self.stones - self.taken, "an illegal move was played");
        Self { taken: self.taken + taken, mover: !self.mover, ..self.clone() }
    }
}
