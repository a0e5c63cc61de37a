//! Generates test cases from whole Annuvin turns: every legal order of captures, and each way to alter a turn.

use std::{collections::BTreeMap, ops::ControlFlow};

use super::categories::{Category, between, category_of, holder};
use crate::testing::conform::script::MoveText;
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

/// What a listed move does, however it is spelt.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    /// This move has only one spelling.
    Text(MoveText),
    Turn {
        /// The origin and the destination. It is `None` for any of the mover's stones that returns to its own cell.
        route: Option<(Cell, Cell)>,
        /// The captures in order of their cells. One that is named twice is kept twice, and so matches no legal turn.
        captures: Vec<Cell>,
    },
}

impl Effect {
    pub fn of(move_text: &MoveText, position: &AnyPosition) -> Self {
        match (move_text, position) {
            (MoveText::Turn(turn), AnyPosition::Annuvin(at)) if turn.is_well_formed() => {
                Self::of_turn(turn, at)
            }
            _ => Self::Text(move_text.clone()),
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

/// The text of a legal turn, and the single moves that play it.
pub struct OrderedTurn {
    pub move_text: WholeTurn,
    pub moves: Vec<Move>,
}

/// Every legal turn that a run may send, with its captures in each order that can be played.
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
    turns.into_iter().map(|(move_text, moves)| OrderedTurn { move_text, moves }).collect()
}

/// The categories of each turn with several captures. An engine may put captures in an order of its own. The
/// categories therefore say how the order that is sent differs from the likely orders, and how many orders are
/// playable.
pub fn categories_of_orders<'a>(
    position: &Position,
    turns: &'a [OrderedTurn],
) -> Vec<(&'a OrderedTurn, [Category; 4])> {
    let mut by_effect: BTreeMap<Effect, Vec<&OrderedTurn>> = BTreeMap::new();
    for turn in turns.iter().filter(|turn| turn.move_text.captures().count() > 1) {
        by_effect.entry(Effect::of_turn(&turn.move_text, position)).or_default().push(turn);
    }
    let mut all = Vec::new();
    for orders in by_effect.into_values() {
        for &turn in &orders {
            let move_text = &turn.move_text;
            let ends_on_capture = move_text.links.last().is_some_and(|link| link.captures);
            let shape =
                (position.state.mover, position.state.left, orders.len().min(3), ends_on_capture);
            let categories = [
                category_of(
                    "by distance",
                    (shape, ranks(move_text, |cell| move_text.origin.distance(cell))),
                ),
                category_of("by row", (shape, ranks(move_text, |cell| (cell.y, cell.x)))),
                category_of("by column", (shape, ranks(move_text, |cell| (cell.x, cell.y)))),
                category_of(
                    "by leg",
                    (shape, Vec::from_iter(legs(move_text).map(|(from, to)| from.distance(to)))),
                ),
            ];
            all.push((turn, categories));
        }
    }
    all
}

/// For each capture, how many others have a smaller key.
fn ranks<K: Ord>(move_text: &WholeTurn, key: impl Fn(Cell) -> K) -> Vec<usize> {
    let rank = |cell| move_text.captures().filter(|&other| key(other) < key(cell)).count();
    move_text.captures().map(rank).collect()
}

fn legs(move_text: &WholeTurn) -> impl Iterator<Item = (Cell, Cell)> {
    let cells = move_text.links.iter().map(|link| link.to);
    [move_text.origin].into_iter().chain(cells.clone()).zip(cells)
}

/// One change to a turn. Its links are counted from 0.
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
    fn all(move_text: &WholeTurn) -> Vec<Self> {
        let mut edits = Vec::from([
            Self::Origin,
            Self::AppendQuiet,
            Self::InsertCapture(move_text.links.len()),
        ]);
        for index in 0..move_text.links.len() {
            edits.extend([Self::Replace(index), Self::InsertCapture(index)]);
            edits.extend([Self::FlipSign(index), Self::Delete(index)]);
        }
        edits
    }

    /// The cells that the edit may add. An edit that adds no cell is made once.
    fn cells(self, move_text: &WholeTurn) -> Vec<Cell> {
        match self {
            Self::FlipSign(index) | Self::Delete(index) => Vec::from([move_text.links[index].to]),
            _ => square(8).collect(),
        }
    }

    fn apply(self, move_text: &mut WholeTurn, cell: Cell) {
        match self {
            Self::Origin => move_text.origin = cell,
            Self::Replace(index) => move_text.links[index].to = cell,
            Self::InsertCapture(index) => {
                move_text.links.insert(index, Link { to: cell, captures: true })
            }
            Self::AppendQuiet => move_text.links.push(Link { to: cell, captures: false }),
            Self::FlipSign(index) => {
                move_text.links[index].captures = !move_text.links[index].captures
            }
            Self::Delete(index) => drop(move_text.links.remove(index)),
        }
    }
}

/// Passes on well-formed turns that are one edit away from a legal turn, with their categories. It edits one turn of
/// each shape. Some of the results are legal too.
pub fn alter(
    position: &Position,
    turns: &[OrderedTurn],
    random: u64,
    mut found: impl FnMut(&WholeTurn, [Category; 3]),
) {
    let state = &position.state;
    let mut by_shape: BTreeMap<_, Vec<&WholeTurn>> = BTreeMap::new();
    for OrderedTurn { move_text, .. } in turns {
        by_shape
            .entry((move_text.links.len(), move_text.captures().count()))
            .or_default()
            .push(move_text);
    }
    let mut dice = Dice(random);
    for (shape, move_texts) in by_shape {
        let legal = move_texts[dice.below(move_texts.len())];
        let mut move_text = legal.clone();
        for edit in Edit::all(legal) {
            for cell in edit.cells(legal) {
                move_text.origin = legal.origin;
                move_text.links.clone_from(&legal.links);
                edit.apply(&mut move_text, cell);
                // A move that is also much too long would be refused for that alone.
                let spare = i32::from(state.left) - move_text.length() as i32;
                if spare < -1 || !move_text.is_well_formed() {
                    continue;
                }
                let repeats = (cell == legal.origin, legal.captures().any(|other| other == cell));
                let how = (edit, shape, holder(state, cell), repeats, spare.min(1));
                let categories = [
                    category_of("spoilt by", (how, state.mover, state.own.len(), state.left)),
                    category_of("spoilt route", (how, state.left, route_traits(state, &move_text))),
                    category_of(
                        "spoilt at",
                        (holder(state, cell), repeats, spare < 0, shape.0.min(2), cell),
                    ),
                ];
                found(&move_text, categories);
            }
        }
    }
}

/// Whether the move's legs are all straight, and whether any passes a friend or an enemy.
fn route_traits(state: &State, move_text: &WholeTurn) -> (bool, bool, bool) {
    let passed = legs(move_text).fold(Cells::EMPTY, |all, (from, to)| all | between(from, to));
    let is_straight = legs(move_text).all(|(from, to)| in_line(from, to));
    (is_straight, passed.meets(state.own), passed.meets(state.enemy))
}
