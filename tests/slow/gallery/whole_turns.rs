//! The Annuvin engine, playing whole turns.

use std::collections::BTreeSet;

use hexrules::testing::conform::{Answer, Engine};

use super::annuvin::{Annuvin, Bug, Cell, cell, name};

/// Lists every order of captures, each written with the captures sorted and not as played.
pub struct WholeTurns {
    game: Annuvin,
    turns: Vec<(String, Annuvin)>,
}

impl WholeTurns {
    pub fn with(bug: Bug) -> Self {
        Self { game: Annuvin::with(bug), turns: Vec::new() }
    }

    fn list(&self) -> Vec<(String, Annuvin)> {
        let mut turns = Vec::new();
        let mut seen = BTreeSet::new();
        let mut open = vec![(self.game.clone(), String::new(), String::new())];
        while let Some((mut game, origin, at)) = open.pop() {
            for mv in game.legal_moves().unwrap() {
                let mut next = game.clone();
                next.play(&mv).unwrap();
                let origin = if origin.is_empty() { mv[..2].into() } else { origin.clone() };
                let at = if mv.len() == 5 { mv[3..].into() } else { at.clone() };
                let enemy = 1 - self.game.mover;
                let taken = self.game.stones[enemy].difference(&next.stones[enemy]);
                let captures: String = taken.map(|&cell| format!("x{}", name(cell))).collect();
                let mut word = format!("{origin}{captures}");
                if !captures.ends_with(&at) {
                    word += &format!("-{at}");
                }
                if next.mover != game.mover || next.result.is_some() {
                    turns.push((word, next));
                } else if seen.insert((word, next.budget)) {
                    open.push((next, origin, at));
                }
            }
        }
        turns
    }
}

impl Engine for WholeTurns {
    fn new_game(&mut self, game: &str) -> Answer<bool> {
        self.game.new_game(game)?;
        self.turns = self.list();
        Ok(true)
    }

    fn legal_moves(&mut self) -> Answer<Vec<String>> {
        Ok(self.turns.iter().map(|(word, _)| word.clone()).collect())
    }

    fn play(&mut self, mv: &str) -> Answer<bool> {
        let meaning = |route: &str| {
            let mut captures: Vec<Cell> = route.split('x').skip(1).map(cell).collect();
            captures.sort();
            (cell(route), cell(&route[route.len() - 2..]), captures)
        };
        // No row of the board has two digits, and `cell` reads only one.
        if mv.split(['-', 'x']).any(|name| name.len() > 2) && mv != "pass" {
            return Ok(false);
        }
        let same = |word: &str| word[..2] == mv[..2] && meaning(word) == meaning(mv);
        let Some((_, next)) = self.turns.iter().find(|(word, _)| same(word)) else {
            return Ok(false);
        };
        self.game = next.clone();
        self.turns = self.list();
        Ok(true)
    }

    fn to_move(&mut self) -> Answer<String> {
        self.game.to_move()
    }

    fn outcome(&mut self) -> Answer<String> {
        self.game.outcome()
    }
}
