//! Annuvin games that no plan would find: marathons to Ludii's limits, and the longest lists of moves.
//! spec/vectors/README.md describes their file.

use alloc::vec::Vec;
use std::sync::LazyLock;

use crate::{GameName, record::Record};

/// A game that is its opening, its cycle many times over, and its ending.
#[derive(serde::Deserialize)]
pub(in crate::testing) struct Extreme {
    game: GameName,
    opening: &'static str,
    cycle: &'static str,
    repeats: usize,
    ending: &'static str,
}

impl Extreme {
    pub fn all(game: GameName) -> impl Iterator<Item = &'static Self> {
        static ALL: LazyLock<Vec<Extreme>> = LazyLock::new(|| {
            let lines = include_str!("../../../spec/vectors/designed/games.jsonl").lines();
            lines.map(|line| serde_json::from_str(line).expect("the games are JSON")).collect()
        });
        ALL.iter().filter(move |extreme| extreme.game == game)
    }

    /// Those that go to Ludii's limits, or past them.
    pub fn marathons(game: GameName) -> impl Iterator<Item = &'static Self> {
        Self::all(game).filter(|extreme| extreme.is_marathon())
    }

    pub fn is_marathon(&self) -> bool {
        self.repeats > 0
    }

    pub fn play(&self) -> Record {
        let cycles = [self.cycle, " "].concat().repeat(self.repeats);
        let moves = [self.opening, &cycles, self.ending].join(" ");
        Record::from_moves(self.game, &moves).expect("the games are legal")
    }
}
