//! Makes games from a [`Source`] of choices.

// The conformance kit and each of the three frameworks use only a part of this.
#![cfg_attr(not(all(feature = "proptest", feature = "arbitrary")), allow(dead_code))]

use super::{bytes, nth_size, plan::finished, source::Source};
use crate::{
    Game, GameName, annuvin::Reading, dualhex::Size, random::Dice, record::Record,
    testing::generate,
};

/// Which games a value may come from.
#[derive(Clone, Copy)]
pub(in crate::testing) enum GameChoice {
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

impl Source<'_> {
    pub fn size(&mut self) -> Size {
        let largest = u8::try_from(self.scale() / 4 + 1).ok().and_then(Size::new);
        let size = nth_size(self.below(208) as u64);
        largest.map_or(size, |largest| largest.min(size))
    }

    pub fn name(&mut self, games: GameChoice) -> GameName {
        let choice = match games {
            GameChoice::Only(game) => return game,
            GameChoice::Any => self.below(3),
            GameChoice::DualHex => 2,
            GameChoice::Annuvin => self.below(2),
        };
        let reading = Reading::ALL.get(choice).copied();
        reading.map_or_else(|| GameName::DualHex(self.size()), GameName::Annuvin)
    }

    pub fn game(&mut self, games: GameChoice, stage: Stage) -> Record {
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
}
