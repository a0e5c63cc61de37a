//! Whole Annuvin turns as cases: every legal order of captures, and each way to alter a turn.

use std::{collections::BTreeMap, ops::ControlFlow};

use super::sorts::{Sort, between, holder, sort_of};
use crate::testing::conform::script::Word;
use crate::{
    AnyPosition, Cell,
    annuvin::{
        Cells, Move, Position,
        conditions::in_line,
        rules,
        step::State,
        whole_turn::{Link, WholeTurn, search},
    },
    random::Dice,
    reference::square,
};

/// What a listed word does, however it is spelt.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    /// The word can be spelt in only this way.
    Word(Word),
    Turn {
        /// Origin and destination. It is `None` for any of the mover's stones that comes back home.
        route: Option<(Cell, Cell)>,
        /// In order of cells. A capture that is named twice stays twice, and so matches no legal turn.
        captures: Vec<Cell>,
    },
}

impl Effect {
    pub fn of(word: &Word, position: &AnyPosition) -> Self {
        match (word, position) {
            (Word::Turn(turn), AnyPosition::Annuvin(at)) if turn.is_well_formed() => {
                Self::of_turn(turn, at)
            }
            _ => Self::Word(word.clone()),
        }
    }

    fn of_turn(turn: &WholeTurn, position: &Position) -> Self {
        let mut captures: Vec<Cell> = turn.captures().collect();
        captures.sort();
        let comes_home =
            turn.origin == turn.destination() && position.state.own.contains(turn.origin);
        let route = if comes_home { None } else { Some((turn.origin, turn.destination())) };
        Self::Turn { route, captures }
    }
}

/// A legal word, and moves that play it.
pub struct OrderedTurn {
    pub word: WholeTurn,
    pub moves: Vec<Move>,
}

/// Every legal word that a run may send: each turn, with its captures in each order that can be played.
pub fn ordered_turns(start: &Position) -> Vec<OrderedTurn> {
    let mut turns = BTreeMap::new();
    for origin in rules::movable(start.state.own, start.moving()) {
        search::<()>(
            start,
            origin,
            |_, _| true,
            |turn| {
                turns.insert(WholeTurn::of(start, &turn), turn.moves().to_vec());
                ControlFlow::Continue(())
            },
        );
    }
    turns.into_iter().map(|(word, moves)| OrderedTurn { word, moves }).collect()
}

/// The sorts of each turn with several captures. An engine may put captures in an order of its own, so
/// the sorts say how the order sent differs from the likely ones, and how many orders would do.
pub fn sorts_of_orders<'a>(
    position: &Position,
    turns: &'a [OrderedTurn],
) -> Vec<(&'a OrderedTurn, [Sort; 4])> {
    let mut by_effect: BTreeMap<Effect, Vec<&OrderedTurn>> = BTreeMap::new();
    for turn in turns.iter().filter(|turn| turn.word.captures().count() > 1) {
        by_effect.entry(Effect::of_turn(&turn.word, position)).or_default().push(turn);
    }
    let mut all = Vec::new();
    for orders in by_effect.into_values() {
        for &turn in &orders {
            let word = &turn.word;
            let ends_on_capture = word.links.last().is_some_and(|link| link.captures);
            let shape =
                (position.state.mover, position.state.left, orders.len().min(3), ends_on_capture);
            let sorts = [
                sort_of("by distance", (shape, ranks(word, |cell| word.origin.distance(cell)))),
                sort_of("by row", (shape, ranks(word, |cell| (cell.y, cell.x)))),
                sort_of("by column", (shape, ranks(word, |cell| (cell.x, cell.y)))),
                sort_of(
                    "by leg",
                    (shape, Vec::from_iter(legs(word).map(|(from, to)| from.distance(to)))),
                ),
            ];
            all.push((turn, sorts));
        }
    }
    all
}

/// For each capture, how many others have a smaller key.
fn ranks<K: Ord>(word: &WholeTurn, key: impl Fn(Cell) -> K) -> Vec<usize> {
    let rank = |cell| word.captures().filter(|&other| key(other) < key(cell)).count();
    word.captures().map(rank).collect()
}

fn legs(word: &WholeTurn) -> impl Iterator<Item = (Cell, Cell)> {
    let cells = word.links.iter().map(|link| link.to);
    [word.origin].into_iter().chain(cells.clone()).zip(cells)
}

/// One change to a word. Links are counted from 0.
#[derive(Clone, Copy, Hash)]
enum Edit {
    Origin,
    Replace(usize),
    InsertCapture(usize),
    AppendQuiet,
    FlipSign(usize),
    Delete(usize),
}

impl Edit {
    fn all(word: &WholeTurn) -> Vec<Self> {
        let mut edits =
            Vec::from([Self::Origin, Self::AppendQuiet, Self::InsertCapture(word.links.len())]);
        for index in 0..word.links.len() {
            edits.extend([Self::Replace(index), Self::InsertCapture(index)]);
            edits.extend([Self::FlipSign(index), Self::Delete(index)]);
        }
        edits
    }

    /// The cells that the edit may bring in. An edit that brings none is made once.
    fn cells(self, word: &WholeTurn) -> Vec<Cell> {
        match self {
            Self::FlipSign(index) | Self::Delete(index) => Vec::from([word.links[index].to]),
            _ => square(8).collect(),
        }
    }

    fn apply(self, word: &mut WholeTurn, cell: Cell) {
        match self {
            Self::Origin => word.origin = cell,
            Self::Replace(index) => word.links[index].to = cell,
            Self::InsertCapture(index) => {
                word.links.insert(index, Link { to: cell, captures: true })
            }
            Self::AppendQuiet => word.links.push(Link { to: cell, captures: false }),
            Self::FlipSign(index) => word.links[index].captures = !word.links[index].captures,
            Self::Delete(index) => drop(word.links.remove(index)),
        }
    }
}

/// Hands over well-formed words that are one edit from a legal turn, with their sorts. One turn of each
/// shape is edited. Some of the words are legal too.
pub fn alter(
    position: &Position,
    turns: &[OrderedTurn],
    random: u64,
    mut found: impl FnMut(&WholeTurn, [Sort; 3]),
) {
    let state = &position.state;
    let mut by_shape: BTreeMap<_, Vec<&WholeTurn>> = BTreeMap::new();
    for OrderedTurn { word, .. } in turns {
        by_shape.entry((word.links.len(), word.captures().count())).or_default().push(word);
    }
    let mut dice = Dice(random);
    for (shape, words) in by_shape {
        let legal = words[dice.below(words.len())];
        let mut word = legal.clone();
        for edit in Edit::all(legal) {
            for cell in edit.cells(legal) {
                word.origin = legal.origin;
                word.links.clone_from(&legal.links);
                edit.apply(&mut word, cell);
                // A word that is also much too long would be refused for that alone.
                let spare = i32::from(state.left) - word.length() as i32;
                if spare < -1 || !word.is_well_formed() {
                    continue;
                }
                let repeats = (cell == legal.origin, legal.captures().any(|other| other == cell));
                let how = (edit, shape, holder(state, cell), repeats, spare.min(1));
                let sorts = [
                    sort_of("spoilt by", (how, state.mover, state.own.len(), state.left)),
                    sort_of("spoilt route", (how, state.left, route_traits(state, &word))),
                    sort_of(
                        "spoilt at",
                        (holder(state, cell), repeats, spare < 0, shape.0.min(2), cell),
                    ),
                ];
                found(&word, sorts);
            }
        }
    }
}

/// Whether the word's legs are all straight, and whether any passes a friend or an enemy.
fn route_traits(state: &State, word: &WholeTurn) -> (bool, bool, bool) {
    let passed = legs(word).fold(Cells::EMPTY, |all, (from, to)| all | between(from, to));
    let is_straight = legs(word).all(|(from, to)| in_line(from, to));
    (is_straight, passed.meets(state.own), passed.meets(state.enemy))
}
