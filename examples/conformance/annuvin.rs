//! An implementation of `annuvin` that owes nothing to hexrules. Yours goes in its place.

use hexrules::testing::conform::{Answer, Engine};

type Cell = (i32, i32);

const PLAYERS: [&str; 2] = ["white", "black"];

#[derive(Default)]
pub struct MyAnnuvin {
    stones: [Vec<Cell>; 2],
    mover: usize,
    /// In a chain of captures: where the stone stands, and what is left of the budget.
    chain: Option<(Cell, i32)>,
    winner: Option<usize>,
}

fn distance((x, y): Cell, (u, v): Cell) -> i32 {
    (x - u).abs().max((y - v).abs()).max((x - u - y + v).abs())
}

fn name((x, y): Cell) -> String {
    format!("{}{}", char::from(b'a' + x as u8), y + 1)
}

fn cell(word: &[u8]) -> Cell {
    (i32::from(word[0]) - i32::from(b'a'), i32::from(word[1]) - i32::from(b'1'))
}

impl MyAnnuvin {
    fn budget(&self) -> i32 {
        self.chain.map_or(7 - self.stones[self.mover].len() as i32, |(_, left)| left)
    }

    fn allows(&self, from: Cell, to: Cell) -> bool {
        let own = &self.stones[self.mover];
        let enemy = &self.stones[1 - self.mover];
        self.winner.is_none()
            && own.contains(&from)
            && !own.contains(&to)
            && distance((3, 3), to) <= 3
            && distance(from, to) <= self.budget()
            && self.chain.is_none_or(|(at, _)| at == from && enemy.contains(&to))
    }

    fn end_turn(&mut self) {
        let own = self.stones[self.mover].len();
        let enemy = self.stones[1 - self.mover].len();
        if enemy == 0 || (own == 6 && enemy == 1) {
            self.winner = Some(self.mover);
        }
        self.mover = 1 - self.mover;
        self.chain = None;
    }
}

impl Engine for MyAnnuvin {
    fn new_game(&mut self, game: &str) -> Answer<bool> {
        let stones = ["g5 f6 g6 e7 f7 g7", "a1 b1 c1 a2 b2 a3"]
            .map(|list| list.as_bytes().chunks(3).map(cell).collect());
        *self = Self { stones, ..Self::default() };
        Ok(game == "annuvin")
    }

    fn legal_moves(&mut self) -> Answer<Vec<String>> {
        let mut moves = Vec::new();
        if self.chain.is_some() {
            moves.push("stop".into());
        }
        for &from in &self.stones[self.mover] {
            for to in (0..49).map(|it| (it % 7, it / 7)).filter(|&to| self.allows(from, to)) {
                let sign = if self.stones[1 - self.mover].contains(&to) { "x" } else { "-" };
                moves.push(name(from) + sign + &name(to));
            }
        }
        Ok(moves)
    }

    fn play(&mut self, mv: &str) -> Answer<bool> {
        let &[x, y, sign, u, v] = mv.as_bytes() else {
            let stops = mv == "stop" && self.chain.is_some();
            if stops {
                self.end_turn();
            }
            return Ok(stops);
        };
        let from = cell(&[x, y]);
        let to = cell(&[u, v]);
        let other = 1 - self.mover;
        let captures = self.stones[other].contains(&to);
        if !self.allows(from, to) || captures != (sign == b'x') {
            return Ok(false);
        }
        let left = self.budget() - distance(from, to);
        self.stones[self.mover].retain(|&at| at != from);
        self.stones[other].retain(|&at| at != to);
        self.stones[self.mover].push(to);
        if captures && self.stones[other].iter().any(|&next| distance(to, next) <= left) {
            self.chain = Some((to, left));
        } else {
            self.end_turn();
        }
        Ok(true)
    }

    fn to_move(&mut self) -> Answer<String> {
        Ok(if self.winner.is_some() { "none" } else { PLAYERS[self.mover] }.into())
    }

    fn outcome(&mut self) -> Answer<String> {
        Ok(self.winner.map_or("none", |winner| PLAYERS[winner]).into())
    }

    fn restart(&mut self) -> Answer<bool> {
        *self = Self::default();
        Ok(true)
    }
}
