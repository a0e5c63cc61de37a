//! What a run that passed has shown.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
};

use super::{
    options::Options,
    write::categories::{Category, category_of},
};
use crate::{
    Cell, Game, Rule,
    dualhex::{Axis, Cells, Size, rules},
    record::Record,
    testing::{
        DualHexStep, Step,
        generate::{self, both_connect, step_between},
        steps,
    },
    text,
};

/// A way for DualHex to end. It counts as met at a size once all its variants are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Finish {
    name: &'static str,
    variants: usize,
}

const BY_AXIS: Finish = Finish { name: "a win for each player by each axis", variants: 4 };
const CORNER: Finish = Finish { name: "a chain through each corner", variants: 4 * 4 };
const STEP: Finish = Finish { name: "a chain with each of the six steps", variants: 4 * 6 };
const GIFT: Finish = Finish { name: "a win for the non-mover", variants: 2 * 2 };
const TIE: Finish =
    Finish { name: "a tie for each mover on each stone of a turn", variants: 2 * 2 };
const SHORTEST: Finish = Finish { name: "the shortest win", variants: 4 };
const FULL: Finish = Finish { name: "a full board", variants: 2 };
const FINISHES: [Finish; 7] = [BY_AXIS, CORNER, STEP, GIFT, TIE, SHORTEST, FULL];

/// What a run that passed has checked.
///
/// ```
/// use hexrules::testing::conform::{self, Options, Referee};
///
/// // A pass says what it did not look at.
/// let summary = conform::check_bytes(&mut Referee::new(), &Options::dualhex(), b"")?;
/// assert!(summary.unchecked.contains(&"undo"));
/// assert!(summary.to_string().contains("Not checked: undo"));
/// # Ok::<(), conform::Failure>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Summary {
    /// How many games were played.
    pub games: u64,
    /// How many positions were compared.
    pub positions: u64,
    /// How many illegal moves were offered and refused.
    pub refusals: u64,
    /// The rules that decided something in those games.
    pub rules_met: BTreeSet<Rule>,
    /// The game's other rules, about which the run says nothing.
    pub rules_not_met: BTreeSet<Rule>,
    /// For DualHex, each way to end, such as "a full board", and the sizes at which the run met it.
    pub cases_met: BTreeMap<&'static str, BTreeSet<Size>>,
    /// What the run left unchecked, each in a phrase.
    pub unchecked: Vec<&'static str>,
    variants: BTreeMap<(Finish, Size), BTreeSet<Category>>,
}

impl Summary {
    pub(super) fn new(options: &Options) -> Self {
        let mut unchecked = Vec::new();
        for (is_checked, what) in [
            (options.list, "the list of legal moves"),
            (options.refusals, "whether illegal moves are refused"),
            (options.list || options.refusals, "whether the engine allows more than the rules do"),
            (options.undo, "undo"),
            (options.set_position, "set_position"),
            (options.malformed, "whether malformed moves are refused"),
        ] {
            if !is_checked {
                unchecked.push(what);
            }
        }
        unchecked.push("any other game or reading, and changing to one");
        let applies = |rule: &Rule| rule.applies_to(options.first_game());
        Self {
            games: 0,
            positions: 0,
            refusals: 0,
            rules_met: BTreeSet::new(),
            rules_not_met: Rule::ALL.iter().copied().filter(applies).collect(),
            cases_met: BTreeMap::new(),
            unchecked,
            variants: BTreeMap::new(),
        }
    }

    pub(super) fn add(&mut self, game: &Record) {
        self.games += 1;
        if !self.rules_not_met.is_empty() {
            self.rules_met.extend(generate::rules_met(game));
            self.rules_not_met.retain(|rule| !self.rules_met.contains(rule));
        }
        let Some(last) = steps(game).last().and_then(Step::dualhex) else { return };
        let size = last.after.size();
        for (finish, variant) in finishes_met(&last) {
            let variants = self.variants.entry((finish, size)).or_default();
            variants.insert(variant);
            let sizes = self.cases_met.entry(finish.name).or_default();
            if variants.len() == finish.variants {
                sizes.insert(size);
            }
        }
    }
}

/// The finishes that a game's last move meets, each with its variant.
fn finishes_met(Step { before, after, .. }: &DualHexStep) -> Vec<(Finish, Category)> {
    let mut met = Vec::new();
    let Some(win) = after.win() else { return met };
    let board = after.board();
    let when = category_of("when", (before.mover(), before.first_stone().is_some()));
    if both_connect(&board) {
        return Vec::from([(TIE, when)]);
    }
    if before.mover() != Some(win.player) {
        met.push((GIFT, when));
    }
    if rules::empty_cells(&board).is_empty() {
        met.push((FULL, category_of("winner", win.player)));
    }
    if win.by_colour == win.by_shape {
        return met;
    }
    let axis = if win.by_colour { Axis::Colour } else { Axis::Shape };
    let side = board.size().get();
    met.push((BY_AXIS, category_of("win", win)));
    if after.placed() == usize::from(side) {
        met.push((SHORTEST, category_of("win", win)));
    }
    // A win needs a corner or a step only if no other stone offers a way around.
    let stones = board.counting_for(win.player, axis);
    if after.winning_chain(axis) == Some(stones) {
        let is_on_edge = |line: u8| line == 0 || line + 1 == side;
        for corner in stones.iter().filter(|cell| is_on_edge(cell.x) && is_on_edge(cell.y)) {
            met.push((CORNER, category_of("corner", (win, corner))));
        }
        let [first_side, _] = rules::sides(board.size(), win.player);
        for pair in in_order(stones, first_side).windows(2) {
            met.push((STEP, category_of("step", (win, step_between(pair[0], pair[1])))));
        }
    }
    met
}

/// The cells of a chain that has no spare cell, in order from its first side.
fn in_order(mut chain: Cells, first_side: Cells) -> Vec<Cell> {
    let mut path = Vec::new();
    let mut next = (chain & first_side).iter().next();
    while let Some(cell) = next {
        path.push(cell);
        chain.put(cell, false);
        next = cell.neighbours().find(|&neighbour| chain.contains(neighbour));
    }
    path
}

/// Writes sizes in a form such as `2, 4 to 26`.
fn ranges(sizes: &BTreeSet<Size>) -> String {
    let sides: Vec<u8> = sizes.iter().map(|size| size.get()).collect();
    let runs = sides.chunk_by(|side, next| side + 1 == *next).map(|run| match run {
        [first, .., last] => format!("{first} to {last}"),
        _ => format!("{}", run[0]),
    });
    runs.collect::<Vec<_>>().join(", ")
}

impl fmt::Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "The engine agrees at {} positions in {} games", self.positions, self.games)?;
        if self.refusals > 0 {
            write!(out, ", and refused {} illegal moves", self.refusals)?;
        }
        out.write_str(".")?;
        for (title, rules) in [("met", &self.rules_met), ("not met", &self.rules_not_met)] {
            if !rules.is_empty() {
                write!(out, "\nRules {title}: ")?;
                text::join(out, rules, ", ")?;
            }
        }
        if !self.cases_met.is_empty() {
            for Finish { name, .. } in FINISHES {
                match self.cases_met.get(name).filter(|sizes| !sizes.is_empty()) {
                    Some(sizes) => write!(out, "\nMet at size {}: {name}", ranges(sizes))?,
                    None => write!(out, "\nNot met: {name}")?,
                }
            }
        }
        for what in &self.unchecked {
            write!(out, "\nNot checked: {what}")?;
        }
        Ok(())
    }
}
