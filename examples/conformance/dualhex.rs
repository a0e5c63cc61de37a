//! A DualHex implementation that owes nothing to hexrules. Yours goes in its place.

use std::collections::{BTreeMap, BTreeSet};

use hexrules::testing::conform::{Answer, Engine};

const KINDS: [&str; 4] = ["WD", "WX", "BD", "BX"];
const STEPS: [[i32; 2]; 6] = [[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [-1, -1]];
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

    fn allows(&self, kind: &str, cell: [i32; 2]) -> bool {
        let kind_fits = match self.stones.len() {
            0 => ["WX", "BD"].contains(&kind),
            placed => placed % 2 == 1 || kind != self.last_kind,
        };
        let on_board = cell.iter().all(|line| (0..self.size).contains(line));
        self.winner.is_none() && kind_fits && on_board && !self.stones.contains_key(&cell)
    }

    /// Whether the group around `start`, of stones whose kind has `letter`, joins `player`'s sides.
    fn joins(&self, start: [i32; 2], player: usize, letter: char) -> bool {
        let mut group = BTreeSet::new();
        let mut frontier = vec![start];
        while let Some(cell @ [x, y]) = frontier.pop() {
            if self.stones.get(&cell).is_some_and(|it| it.contains(letter)) && group.insert(cell) {
                frontier.extend(STEPS.map(|[dx, dy]| [x + dx, y + dy]));
            }
        }
        [0, self.size - 1].iter().all(|&side| group.iter().any(|cell| cell[player] == side))
    }
}

impl Engine for MyDualHex {
    fn new_game(&mut self, game: &str) -> Answer<bool> {
        let Some(size) = game.strip_prefix("dualhex ") else { return Ok(false) };
        *self = Self { size: size.parse()?, ..Self::default() };
        Ok(true)
    }

    fn legal_moves(&mut self) -> Answer<Vec<String>> {
        let mut moves = Vec::new();
        for cell @ [x, y] in (0..self.size * self.size).map(|it| [it % self.size, it / self.size]) {
            let name = format!("@{}{}", char::from(b'a' + x as u8), y + 1);
            let kinds = KINDS.into_iter().filter(|kind| self.allows(kind, cell));
            moves.extend(kinds.map(|kind| [kind, &name].concat()));
        }
        Ok(moves)
    }

    fn play(&mut self, mv: &str) -> Answer<bool> {
        let cell = [i32::from(mv.as_bytes()[3] - b'a'), mv[4..].parse::<i32>()? - 1];
        let Some(kind) =
            KINDS.into_iter().find(|kind| mv.starts_with(kind) && self.allows(kind, cell))
        else {
            return Ok(false);
        };
        let mover = self.mover();
        self.stones.insert(cell, kind);
        self.last_kind = kind;
        let connected = |&player: &usize| {
            ["WD", "BX"][player].chars().any(|letter| self.joins(cell, player, letter))
        };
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
