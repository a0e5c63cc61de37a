//! A DualHex implementation that owes nothing to hexrules. Yours goes in its place.

use std::collections::BTreeMap;

use hexrules::testing::conform::{Answer, Engine};

const KINDS: [&str; 4] = ["WD", "WX", "BD", "BX"];
const PLAYERS: [&str; 2] = ["white", "black"];

#[derive(Default)]
pub struct MyDualHex {
    size: i32,
    stones: BTreeMap<[i32; 2], &'static str>,
    last_kind: &'static str,
    winner: Option<usize>,
}

impl MyDualHex {
    fn mover(&self) -> usize {
        self.stones.len().div_ceil(2) % 2
    }

    fn moves(&self) -> impl Iterator<Item = (String, &'static str, [i32; 2])> {
        let allowed = |kind: &&str| match self.stones.len() {
            _ if self.winner.is_some() => false,
            0 => ["WX", "BD"].contains(kind),
            placed => placed % 2 == 1 || *kind != self.last_kind,
        };
        let cells = (0..self.size * self.size).map(|index| [index % self.size, index / self.size]);
        cells.filter(|cell| !self.stones.contains_key(cell)).flat_map(move |cell @ [x, y]| {
            let word = move |kind| format!("{kind}@{}{}", char::from(b'a' + x as u8), y + 1);
            KINDS.into_iter().filter(allowed).map(move |kind| (word(kind), kind, cell))
        })
    }

    /// Whether stones whose kind has `letter` join the sides of `player`.
    fn joins(&self, player: usize, letter: char) -> bool {
        let mut unseen = self.stones.clone();
        unseen.retain(|_, kind| kind.contains(letter));
        let mut frontier: Vec<_> =
            unseen.keys().copied().filter(|cell| cell[player] == 0).collect();
        while let Some(cell @ [x, y]) = frontier.pop() {
            if unseen.remove(&cell).is_some() {
                if cell[player] == self.size - 1 {
                    return true;
                }
                frontier.extend([
                    [x + 1, y],
                    [x - 1, y],
                    [x, y + 1],
                    [x, y - 1],
                    [x + 1, y + 1],
                    [x - 1, y - 1],
                ]);
            }
        }
        false
    }
}

impl Engine for MyDualHex {
    fn new_game(&mut self, game: &str) -> Answer<bool> {
        let Some(size) = game.strip_prefix("dualhex ") else { return Ok(false) };
        *self = Self { size: size.parse()?, ..Self::default() };
        Ok(true)
    }

    fn legal_moves(&mut self) -> Answer<Vec<String>> {
        Ok(self.moves().map(|(word, ..)| word).collect())
    }

    fn play(&mut self, mv: &str) -> Answer<bool> {
        let Some((_, kind, cell)) = self.moves().find(|(word, ..)| word == mv) else {
            return Ok(false);
        };
        let mover = self.mover();
        self.stones.insert(cell, kind);
        self.last_kind = kind;
        let connected =
            |&player: &usize| ["WD", "BX"][player].chars().any(|letter| self.joins(player, letter));
        self.winner = [mover, 1 - mover].into_iter().find(connected);
        Ok(true)
    }

    fn to_move(&mut self) -> Answer<String> {
        Ok(if self.winner.is_some() { "none" } else { PLAYERS[self.mover()] }.into())
    }

    fn outcome(&mut self) -> Answer<String> {
        Ok(self.winner.map_or("none", |winner| PLAYERS[winner]).into())
    }
}
