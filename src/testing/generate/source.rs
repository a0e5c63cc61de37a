//! Where a generated value's choices come from: a seed, or a fuzzer's bytes.

// The conformance kit and each of the three frameworks use only a part of this.
#![cfg_attr(not(all(feature = "proptest", feature = "arbitrary")), allow(dead_code))]

use crate::{
    AnyPosition, Cell, Game, GameName, Player,
    annuvin::{
        self, Cells, Reading, Setup,
        rules::{MOVE_LIMIT, TURN_LIMIT},
    },
    dualhex::{self, Board, Size, Stone, rules},
    random::{Dice, mix},
    record::Record,
    testing::generate::{self, bytes, nth_size, plan::finished},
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
    /// As far as the generator or the bytes take it.
    Generated,
    /// Played on from there to its end.
    Finished,
    /// Cut off after any number of moves.
    Any,
    /// Cut off after any number of moves but none.
    Begun,
}

/// quickcheck's default size. From here on nothing is held back.
pub(in crate::testing) const FULL_SCALE: usize = 100;

/// Makes the choices for one generated value.
pub(in crate::testing) enum Source<'a> {
    /// Below [`FULL_SCALE`], a game has at most `scale` moves and a side of a quarter of that.
    Seed { seed: u64, scale: usize },
    /// They are read from the front, and zeros follow. A game stops where `ends_game` says.
    Bytes { bytes: &'a mut dyn Iterator<Item = u8>, ends_game: fn(&u8) -> bool },
}

impl Source<'_> {
    pub fn seeded(seed: u64) -> Self {
        Self::Seed { seed, scale: FULL_SCALE }
    }

    /// The next random number. From bytes it is below 256.
    pub fn number(&mut self) -> u64 {
        match self {
            Self::Seed { seed, .. } => {
                *seed = mix(seed.wrapping_add(1));
                *seed
            }
            Self::Bytes { bytes, .. } => bytes.next().unwrap_or(0).into(),
        }
    }

    /// A source that never runs out, seeded by the next few numbers of this one.
    pub fn endless(&mut self) -> Source<'static> {
        let mut seed = 0;
        for _ in 0..8 {
            seed = mix(seed) ^ self.number();
        }
        Source::Seed { seed, scale: self.scale() }
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// A number below `bound`, which is at most 256.
    pub fn below(&mut self, bound: usize) -> usize {
        (self.number() % bound as u64) as usize
    }

    /// The most moves that a game may have.
    fn scale(&self) -> usize {
        if let Self::Seed { scale: scale @ ..FULL_SCALE, .. } = self { *scale } else { usize::MAX }
    }

    pub fn size(&mut self) -> Size {
        let largest = u8::try_from(self.scale() / 4 + 1).ok().and_then(Size::new);
        let size = nth_size(self.below(208) as u64);
        largest.map_or(size, |largest| largest.min(size))
    }

    pub fn name(&mut self, games: Games) -> GameName {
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
        let name = self.name(games);
        let mut record = match self {
            Self::Bytes { bytes, ends_game } => {
                let bytes = &mut bytes.take_while(|byte| !ends_game(byte));
                if stage == Stage::Finished {
                    bytes::read_whole_game(name, &Vec::from_iter(bytes))
                } else {
                    bytes::read_game(name, bytes)
                }
            }
            Self::Seed { .. } => self.seeded_game(name, stage),
        };
        if stage == Stage::Begun && record.moves().is_empty() {
            let first = record.position().legal_moves().next().expect("a game has a first move");
            record.push(first).expect("a listed move is legal");
        }
        record
    }

    fn seeded_game(&mut self, name: GameName, stage: Stage) -> Record {
        let record = generate::game(name, self.number());
        let length = record.moves().len();
        // A quarter of the cuts keep the whole game, since most rules are met at its end.
        let cut = Dice(self.number()).below(length + length / 3 + 1);
        match stage {
            Stage::Finished => finished(record),
            Stage::Generated => record.prefix(self.scale()),
            Stage::Any => record.prefix(cut.min(self.scale())),
            Stage::Begun => record.prefix(cut.min(self.scale()).max(1)),
        }
    }

    pub fn board(&mut self, size: Size) -> Board {
        let gaps = self.below(64).saturating_sub(24);
        generate::fill(Board::new(size), gaps, || self.number())
    }

    pub fn full_board(&mut self, size: Size) -> Board {
        generate::fill(Board::new(size), 0, || self.number())
    }

    /// Any valid position of `game`: live or finished, reachable or not.
    pub fn any_position(&mut self, game: GameName) -> AnyPosition {
        match game {
            GameName::DualHex(size) if self.below(3) > 0 => self.live_dualhex(size).into(),
            GameName::DualHex(size) => {
                let board = self.board(size);
                self.dualhex_with(board).into()
            }
            GameName::Annuvin(reading) => loop {
                if let Ok(position) = annuvin::Position::try_from(self.any_setup(reading)) {
                    return position.into();
                }
            },
        }
    }

    /// Any stones, mover, budgets and counters. The result may be invalid.
    fn any_setup(&mut self, reading: Reading) -> Setup {
        let white = self.below(7);
        let black = self.below(7);
        let mut setup = self.scattered(reading, white, black);
        if self.below(3) == 0 {
            setup = self.in_mid_turn(setup);
        }
        if reading == Reading::Ludii {
            let turns = [0, 40, TURN_LIMIT - 2, TURN_LIMIT - 1, TURN_LIMIT];
            let moves = [5_000, 5_000, MOVE_LIMIT - 3, MOVE_LIMIT - 1, MOVE_LIMIT];
            // Most are far from both limits.
            setup.turns = turns[self.below(15).saturating_sub(10)];
            setup.moves = moves[self.below(15).saturating_sub(10)];
            setup.white_budget = setup.white_budget.min(1 + self.below(18) as u8);
            setup.black_budget = setup.black_budget.min(1 + self.below(18) as u8);
        }
        setup
    }

    /// Scatters stones at any density, and leaves out each one that would connect.
    pub fn live_dualhex(&mut self, size: Size) -> dualhex::Position {
        let gaps = self.below(64);
        let mut board = Board::new(size);
        for mv in generate::fill(board, gaps, || self.number()).placements() {
            board.put(mv.cell, Some(mv.stone));
            if rules::immediate_end(&board, Player::White).is_some() {
                board.put(mv.cell, None);
            }
        }
        self.dualhex_with(board)
    }

    /// A position with these stones; or the empty board, if none of them could have opened the game.
    fn dualhex_with(&mut self, board: Board) -> dualhex::Position {
        let mut first_stones = Stone::ALL.map(Some);
        first_stones.rotate_left(self.below(4));
        let mut choices = [None].into_iter().chain(first_stones);
        let position = choices.find_map(|first| dualhex::Position::from_board(board, first).ok());
        position.unwrap_or(dualhex::Position::new(board.size()))
    }

    /// About half are in the middle of a turn, where the stones allow it.
    pub fn live_annuvin(
        &mut self,
        reading: Reading,
        white: usize,
        black: usize,
    ) -> annuvin::Position {
        let fresh = self.scattered(reading, white, black);
        let varied = if self.below(2) == 0 { self.in_mid_turn(fresh) } else { fresh };
        varied.try_into().or(fresh.try_into()).expect("a fresh turn is valid")
    }

    /// So many stones on any cells, at the start of either player's turn.
    fn scattered(&mut self, reading: Reading, white: usize, black: usize) -> Setup {
        let mut free: Vec<Cell> = annuvin::rules::board().iter().collect();
        let white = self.take_cells(white, &mut free);
        let black = self.take_cells(black, &mut free);
        Setup::new(reading, white, black, self.pick(&Player::ALL))
    }

    /// Takes so many cells at random out of those that are `free`.
    pub fn take_cells(&mut self, count: usize, free: &mut Vec<Cell>) -> Cells {
        let mut taken = Cells::EMPTY;
        for _ in 0..count {
            taken.insert(free.remove(self.below(free.len())));
        }
        taken
    }

    /// The same stones, with one on its way and some of the budget spent. That may be invalid.
    pub fn in_mid_turn(&mut self, mut setup: Setup) -> Setup {
        let (own, left) = match setup.mover {
            Player::White => (setup.white, &mut setup.white_budget),
            Player::Black => (setup.black, &mut setup.black_budget),
        };
        *left = 1 + self.below(usize::from(*left - 1).max(1)) as u8;
        setup.moving = own.iter().nth(self.below(own.len().max(1)));
        setup
    }
}
