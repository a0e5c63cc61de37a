//! Where a generated value's choices come from: a seed, or a fuzzer's bytes.

use alloc::vec::Vec;

use crate::{
    Cell, Game, GameName, Player,
    annuvin::{self, Cells, Reading, Setup},
    dualhex::{Board, Size, Stone, rules},
    random::{Dice, mix},
    record::Record,
    seeded,
    testing::generate::{self, nth_size},
};

/// Which games a value may come from.
#[derive(Clone, Copy)]
pub(in crate::testing) enum Games {
    Any,
    DualHex,
    Annuvin,
    Only(GameName),
}

/// How much of a game is wanted.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::testing) enum Stage {
    Whole,
    Any,
    /// Any with a move in it.
    Begun,
}

/// quickcheck's default size. From here on nothing is held back.
pub(in crate::testing) const FULL_SCALE: usize = 100;

pub(in crate::testing) enum Source<'a> {
    /// Below [`FULL_SCALE`], a game has at most `scale` moves and a side of a quarter of that.
    Seed { seed: u64, scale: usize },
    /// They are read from the front, and zeros follow. A game stops where `ends_game` says.
    Bytes { bytes: &'a mut dyn Iterator<Item = u8>, ends_game: fn(&u8) -> bool },
}

impl Source<'_> {
    fn word(&mut self) -> u64 {
        match self {
            Self::Seed { seed, .. } => {
                *seed = mix(seed.wrapping_add(1));
                *seed
            }
            Self::Bytes { bytes, .. } => bytes.next().unwrap_or(0).into(),
        }
    }

    /// The bound is at most 256.
    pub fn below(&mut self, bound: usize) -> usize {
        (self.word() % bound as u64) as usize
    }

    fn scale(&self) -> usize {
        if let Self::Seed { scale: scale @ ..FULL_SCALE, .. } = self { *scale } else { usize::MAX }
    }

    pub fn size(&mut self) -> Size {
        let largest = u8::try_from(self.scale() / 4 + 1).ok().and_then(Size::new);
        let size = nth_size(self.below(208) as u64);
        largest.map_or(size, |largest| largest.min(size))
    }

    fn name(&mut self, games: Games) -> GameName {
        let choice = match games {
            Games::Only(game) => return game,
            Games::Any => self.below(3),
            Games::DualHex => 2,
            Games::Annuvin => self.below(2),
        };
        let reading = Reading::ALL.get(choice).copied();
        reading.map_or_else(|| GameName::DualHex(self.size()), GameName::Annuvin)
    }

    pub fn game(&mut self, games: Games, stage: Stage) -> Record {
        let (name, least) = (self.name(games), usize::from(stage == Stage::Begun));
        if let Self::Bytes { bytes, ends_game } = self {
            let mut record = generate::read_game(name, &mut bytes.take_while(|it| !ends_game(it)));
            let first = record.position().legal_moves().next();
            first.filter(|_| record.moves().len() < least).map(|mv| record.push(mv));
            return record;
        }
        let record = generate::game(name, self.word());
        // A quarter of the parts are the whole game, since endings are where most rules are met.
        let length = record.moves().len();
        let part = Dice(self.word()).below(length + length / 3 + 1);
        record
            .prefix(if stage == Stage::Whole { length } else { part }.min(self.scale()).max(least))
    }

    pub fn board(&mut self, size: Size, full: bool) -> Board {
        if let Self::Seed { .. } = self {
            let board = if full { Board::new(size) } else { generate::board(size, self.word()) };
            return generate::fill(board, if full { 0 } else { 8 }, seeded(self.word()));
        }
        // A byte's low two bits are the kind, and small values of the rest leave a gap.
        let gaps = if full { 0 } else { self.below(64).saturating_sub(24) };
        let mut board = Board::new(size);
        for cell in rules::board(size).iter() {
            let byte = self.below(256);
            board.put(cell, (byte / 4 >= gaps).then_some(Stone::ALL[byte % 4]));
        }
        board
    }

    /// About half are in the middle of a turn, where the stones allow it.
    pub fn live_annuvin(&mut self, reading: Reading, stones: [usize; 2]) -> annuvin::Position {
        let mut free: Vec<Cell> = annuvin::rules::board().iter().collect();
        let [white, black] = stones
            .map(|count| Cells::from_iter((0..count).map(|_| free.remove(self.below(free.len())))));
        let mover = Player::ALL[self.below(2)];
        let fresh = Setup::new(reading, white, black, mover);
        let own = [white, black][mover as usize];
        let mut varied = Setup { moving: own.iter().nth(self.below(2 * own.len())), ..fresh };
        let budgets = [&mut varied.white_budget, &mut varied.black_budget];
        let left = budgets.into_iter().nth(mover as usize).expect("there are two players");
        if varied.moving.is_some() {
            *left = 1 + self.below(usize::from(*left)) as u8;
        }
        varied.try_into().or(fresh.try_into()).expect("a fresh turn is valid")
    }
}
