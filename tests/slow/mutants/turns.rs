//! Annuvin in whole turns. The legs are right, and the faults are in reading and listing turns.

use std::{cell::OnceCell, collections::BTreeMap, collections::HashSet, rc::Rc};

use super::{
    Rules, Scope,
    annuvin::{Annuvin, Cell, Move, bit, cells, distance, name, on_board, read_cell},
    switches::Switches,
};

/// A word as it is spelt.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Word {
    origin: Cell,
    captures: Vec<Cell>,
    /// The cell after `-`.
    quiet_end: Option<Cell>,
}

impl Word {
    fn end(&self) -> Cell {
        self.quiet_end.or(self.captures.last().copied()).unwrap_or(self.origin)
    }

    /// The same for every order of the same captures.
    fn sorted(&self) -> Self {
        let mut captures = self.captures.clone();
        captures.sort();
        Self { origin: self.origin, captures, quiet_end: Some(self.end()) }
    }

    /// The word, with each link changed and with a link added, in every way.
    fn neighbours(&self) -> Vec<Self> {
        let mut all = Vec::new();
        for cell in cells(u64::MAX) {
            all.push(Self { origin: cell, ..self.clone() });
            all.push(Self { quiet_end: Some(cell), ..self.clone() });
            for index in 0..=self.captures.len() {
                let mut word = self.clone();
                word.captures.insert(index, cell);
                all.push(word.clone());
                if index < self.captures.len() {
                    word.captures.remove(index + 1);
                    all.push(word);
                }
            }
        }
        all
    }
}

/// Each legal word, in each order that can be played, and the game after it.
type Choices = BTreeMap<Word, Annuvin>;

#[derive(Clone)]
pub struct Turns {
    game: Annuvin,
    choices: Rc<OnceCell<Choices>>,
}

impl PartialEq for Turns {
    fn eq(&self, other: &Self) -> bool {
        self.game == other.game
    }
}

impl Eq for Turns {}

impl std::hash::Hash for Turns {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.game.hash(hasher);
    }
}

fn choices(start: &Annuvin) -> Choices {
    let right = Switches::Off;
    let mut all = Choices::new();
    let mut seen = HashSet::new();
    let mut open = vec![(start.clone(), None)];
    while let Some((game, begun)) = open.pop() {
        for mv in game.list(&right) {
            let Some(next) = game.play(&right, &mv) else { continue };
            let mut word: Option<Word> = Option::clone(&begun);
            if let Move::Leg(from, to, captures) = mv {
                let word = word.get_or_insert(Word {
                    origin: from,
                    captures: Vec::new(),
                    quiet_end: None,
                });
                if captures {
                    word.captures.push(to);
                }
                word.quiet_end = if word.captures.last() == Some(&to) { None } else { Some(to) };
            }
            let Some(word) = word else { continue };
            if next.moving.is_none() || next.result.is_some() {
                // Only the limits see the count of moves, and no run in whole turns comes near them.
                all.insert(word, Annuvin { moves: 0, ..next });
            } else if seen.insert((word.origin, word.captures.clone(), word.end(), next.budget)) {
                open.push((next, Some(word)));
            }
        }
    }
    all
}

impl Turns {
    fn new(game: Annuvin) -> Self {
        Self { game, choices: Rc::default() }
    }

    fn choices(&self) -> &Choices {
        self.choices.get_or_init(|| choices(&self.game))
    }

    /// The order in which a faulty engine makes the captures before the last.
    fn reordered(m: &Switches, word: &Word) -> Word {
        let mut word = word.clone();
        let origin = word.origin;
        let fixed = usize::from(word.quiet_end.is_none());
        let free = word.captures.len().saturating_sub(fixed);
        if free > 1 {
            let on_the_way = &mut word.captures[..free];
            match m.vary([0, 1, 2, 3, 4, 5]) {
                1 => on_the_way.sort_by_key(|&cell| distance(origin, cell)),
                2 => on_the_way.sort_by_key(|&cell| -distance(origin, cell)),
                3 => on_the_way.sort(),
                4 => on_the_way.sort_by_key(|&(x, y)| (y, x)),
                5 => on_the_way.reverse(),
                _ => {}
            }
        }
        word
    }
}

/// Whether a fault lets a wrong link of some kind through, in this place of the word.
#[track_caller]
fn overlooks(m: &Switches, is_wrong: bool, index: usize, count: usize) -> bool {
    let is_last = index + 1 == count;
    let places = [
        false,
        true,
        index == 0 && !is_last,
        index == 1 && !is_last,
        index == 2 && !is_last,
        is_last && index > 0,
        !is_last && count == 3,
        !is_last && count > 3,
    ];
    m.vary(places.map(|place| place && is_wrong))
}

impl Rules for Turns {
    type Move = Word;

    fn start(game: &str) -> Self {
        Self::new(Annuvin::start(game))
    }

    fn set_up(line: &str) -> Self {
        Self::new(Annuvin::set_up(line))
    }

    fn differs(&self, part: usize, other: &Self) -> bool {
        self.game.differs(part, &other.game)
    }

    fn with_part(&self, part: usize, other: &Self) -> Self {
        Self::new(self.game.with_part(part, &other.game))
    }

    const FIELDS: usize = Annuvin::FIELDS;

    fn keyed(&self, lacking: Option<usize>) -> Self {
        Self::new(self.game.keyed(lacking))
    }

    fn keeps_to_corner(&self) -> bool {
        self.game.keeps_to_corner()
    }

    fn scopes(&self) -> Vec<Scope> {
        self.game.scopes()
    }

    fn read(text: &str) -> Option<Word> {
        let (head, quiet_end) = match text.split_once('-') {
            Some((head, end)) => (head, Some(read_cell(end)?)),
            None => (text, None),
        };
        let mut captures: Vec<Cell> = head.split('x').map(read_cell).collect::<Option<_>>()?;
        let origin = captures.remove(0);
        if quiet_end.is_none() && captures.is_empty() {
            return None;
        }
        Some(Word { origin, captures, quiet_end })
    }

    fn write(word: &Word) -> String {
        let captures: String =
            word.captures.iter().map(|&cell| format!("x{}", name(cell))).collect();
        let end = word.quiet_end.map_or(String::new(), |cell| format!("-{}", name(cell)));
        format!("{}{captures}{end}", name(word.origin))
    }

    /// Every order of every legal turn, and every word one change from some of them. Forgivable words
    /// are left out: a dash onto an enemy, and a legal turn in an order that cannot be played.
    fn every_move(&self) -> Vec<Word> {
        let legal = self.choices();
        let sorted: Vec<Word> = legal.keys().map(Word::sorted).collect();
        let mut all: Vec<Word> =
            legal.keys().filter(|word| word.captures.len() > 1).cloned().collect();
        for count in 0..=5 {
            let of_this_length = legal.keys().filter(|word| word.captures.len() == count);
            for word in of_this_length.clone().step_by(of_this_length.count() / 2 + 1) {
                all.extend(word.neighbours());
            }
        }
        let enemy = self.game.stones[1 - self.game.mover];
        all.retain(|word| {
            let dashes_onto_enemy =
                enemy & bit(word.end()) != 0 && !word.captures.contains(&word.end());
            let comes_home = word.origin == word.end() && self.game.ludii;
            legal.contains_key(word)
                || !(dashes_onto_enemy || comes_home || sorted.contains(&word.sorted()))
        });
        all
    }

    fn list(&self, m: &Switches) -> Vec<Word> {
        let most = m.vary([6, 1, 2, 3, 4]);
        let words = self.choices().keys().filter(|word| word.captures.len() <= most);
        let mut sorted: Vec<Word> = words.map(Word::sorted).collect();
        sorted.sort();
        sorted.dedup();
        sorted
    }

    fn play(&self, m: &Switches, word: &Word) -> Option<Self> {
        let mut word = Self::reordered(m, word);
        let mut game = self.game.clone();
        let own = game.mover;
        let enemy = 1 - game.mover;
        let count = word.captures.len() + usize::from(word.quiet_end.is_some());
        let mut kept = Vec::new();
        for (index, &cell) in word.captures.iter().enumerate() {
            let is_own = self.game.stones[own] & bit(cell) != 0 && cell != word.origin;
            let is_empty = on_board(cell)
                && (self.game.stones[own] | self.game.stones[enemy]) & bit(cell) == 0;
            if overlooks(m, kept.last() == Some(&cell), index, count)
                || overlooks(m, kept.contains(&cell) && kept.last() != Some(&cell), index, count)
                || overlooks(m, !on_board(cell), index, count)
                || overlooks(m, cell == word.origin, index, count)
            {
                continue;
            }
            if overlooks(m, is_empty, index, count) || overlooks(m, is_own, index, count) {
                // The engine takes the cell for an enemy's, and charges for the leg.
                game.stones[own] &= !bit(cell);
                game.stones[enemy] |= bit(cell);
            }
            kept.push(cell);
        }
        word.captures = kept;
        let is_long = !self.choices().contains_key(&word);
        if m.vary([false, is_long && count == 1, is_long && count == 2, is_long && count > 2]) {
            game.budget[own] += 1;
        }
        let next = if game == self.game {
            self.choices().get(&word).cloned()
        } else {
            choices(&game).remove(&word)
        };
        next.map(Self::new)
    }

    fn standing(&self, _: &Switches) -> [Option<usize>; 2] {
        self.game.standing(&Switches::Off)
    }
}
