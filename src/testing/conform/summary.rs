//! What a run that passed has shown.

use alloc::{
    collections::{BTreeMap, BTreeSet},
    format,
    string::String,
    vec::Vec,
};
use core::{fmt, iter};

use super::{
    Options,
    cases::{Sort, sort},
};
use crate::{
    Cell, Game, Rule,
    dualhex::{Axis, Size, rules},
    record::Record,
    testing::{
        DualHexStep, Step,
        generate::{self, both_connect, step_between},
        steps,
    },
    text,
};

/// DualHex's endings, each with the number of variants that must all be met.
const CASES: [(&str, usize); 7] = [
    ("a win for each player by each axis", 4),
    ("a chain through each corner", 4 * 4),
    ("a chain with each of the six steps", 4 * 6),
    ("a win for the non-mover", 2 * 2),
    ("a tie for each mover on each stone of a turn", 2 * 2),
    ("the shortest win", 4),
    ("a full board", 2),
];

/// What an engine was found to get right.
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
    /// DualHex only: each way to end, such as "a full board", and the sizes at which it was met.
    pub cases_met: BTreeMap<&'static str, BTreeSet<Size>>,
    /// What the options left unchecked, each in a phrase.
    pub unchecked: Vec<&'static str>,
    variants: BTreeMap<(usize, Size), BTreeSet<Sort>>,
}

impl Summary {
    pub(super) fn new(options: &Options) -> Self {
        let applies = |rule: &Rule| rule.applies_to(options.game);
        let unchecked = [
            (!options.list, "the list of legal moves"),
            (!options.refusals, "whether illegal moves are refused"),
            (
                !options.list && !options.refusals,
                "whether the engine allows more than the rules do",
            ),
        ];
        Self {
            games: 0,
            positions: 0,
            refusals: 0,
            rules_met: BTreeSet::new(),
            rules_not_met: Rule::ALL.iter().copied().filter(applies).collect(),
            cases_met: BTreeMap::new(),
            unchecked: unchecked.into_iter().filter_map(|(is, what)| is.then_some(what)).collect(),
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
        for (case, variant) in ending(&last).unwrap_or_default() {
            let variants = self.variants.entry((case, size)).or_default();
            variants.insert(variant);
            let (name, needed) = CASES[case];
            self.cases_met
                .entry(name)
                .or_default()
                .extend((variants.len() == needed).then_some(size));
        }
    }
}

/// The variants of [`CASES`] that a game's last move meets.
fn ending(Step { before, after, .. }: &DualHexStep) -> Option<Vec<(usize, Sort)>> {
    let (win, board, mover) = (after.win()?, after.board(), before.mover()?);
    let when = sort(&[&[mover as u8, before.first_stone().is_some().into()]]);
    if both_connect(&board) {
        return Some([(4, when)].into());
    }
    let mut met = Vec::new();
    met.extend((win.player != mover).then_some((3, when)));
    met.extend(rules::empty_cells(&board).is_empty().then_some((6, win.player as Sort)));
    if win.by_colour == win.by_shape {
        return Some(met);
    }
    let axis = if win.by_colour { Axis::Colour } else { Axis::Shape };
    let variant = |detail: &[u8]| sort(&[&[win.player as u8, axis as u8], detail]);
    let (chain, side) = (after.winning_chain(axis)?, board.size().get());
    met.push((0, variant(&[])));
    met.extend((after.placed() == usize::from(side)).then(|| (5, variant(&[]))));
    // A win needs a corner or a step only if no other stone offers a way around.
    if chain == board.counting_for(win.player, axis) {
        let is_corner = |cell: &Cell| [cell.x, cell.y].iter().all(|&it| it == 0 || it + 1 == side);
        met.extend(chain.iter().filter(is_corner).map(|cell| (1, variant(&[cell.x, cell.y]))));
        let [first_side, _] = rules::sides(board.size(), win.player);
        let mut rest = chain;
        let path = iter::successors((chain & first_side).iter().next(), |&at| {
            rest.put(at, false);
            rest.iter().find(|next| next.distance(at) == 1)
        });
        let path: Vec<Cell> = path.collect();
        let taken = path.windows(2).map(step_between);
        met.extend(taken.map(|(dx, dy)| (2, variant(&[dx as u8, dy as u8]))));
    }
    Some(met)
}

/// Such as `2, 4 to 26`.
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
        for (case, _) in CASES.iter().filter(|_| !self.cases_met.is_empty()) {
            match self.cases_met.get(case).filter(|sizes| !sizes.is_empty()) {
                Some(sizes) => write!(out, "\nMet at size {}: {case}", ranges(sizes))?,
                None => write!(out, "\nNot met: {case}")?,
            }
        }
        self.unchecked.iter().try_for_each(|what| write!(out, "\nNot checked: {what}"))
    }
}
