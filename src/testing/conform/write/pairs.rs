//! Writes scripts that visit two positions which have the same stones and differ in just one other field.
//!
//! An engine that caches its answers under a key without that field gives one position the other's answers.
//! Random games almost never reach both positions of such a pair, so this module searches for them.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::{
    categories::{Category, category_of},
    nearby::Nearby,
};
use crate::{
    AnyMove, AnyPosition, Cell, Game, GameName, Player,
    annuvin::{self, Setup},
    random::{Dice, mix},
    record::Record,
    testing::{
        conform::{
            options::Options,
            script::{Command, QUESTIONS, Script},
            unit::Unit,
        },
        generate::Plan,
        random::Random,
    },
};

/// How many positions one search may visit.
const SEARCH_LIMIT: usize = 400;

/// After this many stones, the next three moves reach the middle of Black's first turn, the middle of
/// White's second, and the middle of Black's second.
const DUALHEX_STARTS: [usize; 3] = [0, 1, 3];

/// How many games are searched. One DualHex game is enough unless it ends within its first moves.
const DUALHEX_GAMES: u64 = 3;
const ANNUVIN_GAMES: u64 = 68;

/// How many searches start from each kind of Annuvin position.
const SEARCHES_FOR_EACH_KIND: usize = 24;

/// Two games that end with the same stones, in positions that differ in one field.
struct Pair {
    one: Record,
    other: Record,
}

/// The shortest pair that has been found of each category.
type Pairs = BTreeMap<Category, Pair>;

/// The scripts for one board, shortest first.
pub fn scripts(game: GameName, options: &Options) -> Vec<Script> {
    let seed = mix(options.seed.rotate_left(32) ^ game.start().key());
    let mut pairs = Pairs::new();
    match game {
        GameName::DualHex(_) => {
            for index in 0..DUALHEX_GAMES {
                let mut played = Record::new(game);
                Plan::Fill.play_at_most(6, &mut played, seed ^ index);
                for start in DUALHEX_STARTS {
                    search(&played, start, options, seed, &mut pairs);
                }
            }
        }
        GameName::Annuvin(_) => {
            let mut searches: FxHashMap<Category, usize> = FxHashMap::default();
            for index in 0..ANNUVIN_GAMES {
                let played = Plan::nth(game, index).play_seeded(game, seed ^ index);
                for (start, position) in played.positions().enumerate() {
                    let count =
                        searches.entry(kind_of_start(&played, start, &position)).or_default();
                    // A game has dozens of positions of one kind, and must leave some searches to others.
                    if *count < SEARCHES_FOR_EACH_KIND.min(3 * (index as usize + 1)) {
                        *count += 1;
                        search(&played, start, options, mix(seed ^ position.key()), &mut pairs);
                    }
                }
            }
        }
    }
    let mut pairs = Vec::from_iter(pairs.into_values());
    pairs.sort_by_key(Pair::length);
    pairs.iter().flat_map(|pair| pair.scripts(options)).collect()
}

/// The scripts for a few pairs that lie near a random position of `game`.
pub fn scripts_near(game: &Record, options: &Options, seed: u64) -> Vec<Script> {
    const MOST_PAIRS: usize = 3;
    let mut random = Random::new(seed);
    let mut pairs = Pairs::new();
    search(game, random.below(game.moves().len().saturating_sub(2)), options, seed, &mut pairs);
    let mut pairs = Vec::from_iter(pairs.into_values());
    random.shuffle(&mut pairs);
    pairs.iter().take(MOST_PAIRS).flat_map(|pair| pair.scripts(options)).collect()
}

/// Only a pass leaves a budget short, so a position just before one is of a kind of its own.
fn kind_of_start(game: &Record, start: usize, position: &AnyPosition) -> Category {
    let passes_soon = game.moves().get(start + 1) == Some(&annuvin::Move::Pass.into());
    let state = position.annuvin().map(|at| at.state);
    let stage = state.map(|state| (state.mover, state.own.len(), state.moving.is_some()));
    category_of("start", (stage, passes_soon))
}

/// Adds the pairs that lie near the position after the first `start` moves of `game`.
fn search(game: &Record, start: usize, options: &Options, seed: u64, pairs: &mut Pairs) {
    let base = game.prefix(start);
    let later_moves = &game.moves()[base.moves().len()..];
    let cells = cells_to_search(base.position(), later_moves, Dice(seed));
    let nearby = Nearby::search(base, &cells, SEARCH_LIMIT);

    let mut with_same_stones: FxHashMap<Category, Vec<usize>> = FxHashMap::default();
    for (index, position) in nearby.positions.iter().enumerate() {
        if !options.unit().rests_at(position) {
            continue;
        }
        let earlier = with_same_stones.entry(stones_of(position)).or_default();
        for &other in earlier.iter() {
            let Some(difference) = only_difference(&nearby.positions[other], position) else {
                continue;
            };
            // One game passes through both positions if the first is where the search began.
            let category = category_of("pair", (difference, other == 0));
            if pairs.get(&category).is_none_or(|known| known.one.moves().len() > start + 4) {
                let pair = Pair { one: nearby.game_to(other), other: nearby.game_to(index) };
                pairs.insert(category, pair);
            }
        }
        earlier.push(index);
    }
}

/// The cells of the game's next few moves. In Annuvin a few cells near them are added, for other routes.
fn cells_to_search(position: &AnyPosition, later_moves: &[AnyMove], mut dice: Dice) -> Vec<Cell> {
    let mut cells = Vec::new();
    let Some(at) = position.annuvin() else {
        for mv in later_moves.iter().take(3) {
            if let AnyMove::DualHex(mv) = mv {
                cells.push(mv.cell);
            }
        }
        return cells;
    };
    let annuvin::step::State { own, enemy, .. } = at.state;
    let mut legs = later_moves.iter().filter_map(|mv| mv.annuvin()?.leg());
    let Some((from, centre)) = legs.next() else { return cells };
    cells.extend([from, centre]);
    if let Some((from, to)) = legs.find(|&(from, _)| enemy.contains(from)) {
        cells.extend([from, to]);
    }
    let empty = !(own | enemy);
    for group in [own, enemy, empty, empty] {
        let others = group.iter().filter(|cell| !cells.contains(cell));
        let nearest = others.min_by_key(|cell| (cell.distance(centre), cell.distance(from)));
        // With fewer cells, the search goes deeper.
        if dice.below(4) > 0 {
            cells.extend(nearest);
        }
    }
    cells
}

fn stones_of(position: &AnyPosition) -> Category {
    match position {
        AnyPosition::DualHex(at) => category_of("stones", at.board()),
        AnyPosition::Annuvin(at) => {
            category_of("stones", Player::ALL.map(|player| at.stones(player)))
        }
    }
}

/// If two positions with the same stones differ in exactly one field, the category of that difference.
fn only_difference(one: &AnyPosition, other: &AnyPosition) -> Option<Category> {
    let (AnyPosition::Annuvin(one_annuvin), AnyPosition::Annuvin(other_annuvin)) = (one, other)
    else {
        // In DualHex the mover follows from the stones, so only the first stone can differ.
        let mut kinds = [one.dualhex()?.first_stone(), other.dualhex()?.first_stone()];
        kinds.sort();
        return Some(category_of("first stone", (one.mover(), kinds)));
    };
    let first = Setup::from(*one_annuvin);
    let second = Setup::from(*other_annuvin);
    let mut differences = Vec::new();
    if first.mover != second.mover {
        differences.push(category_of("mover", ()));
    }
    if first.moving != second.moving {
        // A key that has only the stone's row, or only its column, fails on some pairs and not on others.
        let cells = first.moving.zip(second.moving);
        let shares_line = cells.map(|(one, other)| (one.x == other.x, one.y == other.y));
        differences.push(category_of("moving stone", shares_line));
    }
    for player in Player::ALL {
        let mut budgets = [one_annuvin.budget(player), other_annuvin.budget(player)];
        budgets.sort();
        if budgets[0] != budgets[1] {
            differences.push(category_of("budget", (player, budgets)));
        }
    }
    let [difference] = differences[..] else { return None };
    let stones = one_annuvin.stones(first.mover).len();
    let have_same_moves = one.legal_moves().eq(other.legal_moves());
    let stage = (first.mover, stones, first.moving.is_some());
    Some(category_of("annuvin", (difference, stage, have_same_moves)))
}

impl Pair {
    fn length(&self) -> usize {
        self.one.moves().len() + self.other.moves().len()
    }

    /// The pair in two games. If it can be done, also within one, for a cache that `new_game` clears.
    fn scripts(&self, options: &Options) -> Vec<Script> {
        let unit = options.unit();
        let at_one = Visit::new(self.one.position(), self.other.position(), unit);
        let at_other = Visit::new(self.other.position(), self.one.position(), unit);
        let to_one = unit.playing(&self.one, &[]);
        let to_other = unit.playing(&self.other, &[]);
        let mut in_two_games = [&to_one[..], &at_one.script, &to_other, &at_other.script].concat();
        if options.set_position {
            for game in [&self.one, &self.other] {
                in_two_games.push(Command::SetPosition(game.position().to_string()));
                in_two_games.extend(QUESTIONS);
            }
        }

        let shared = to_one.iter().zip(&to_other).take_while(|(one, other)| one == other).count();
        let way_back = if options.undo {
            let undoes = vec![Command::Undo; to_one.len() - shared + at_one.moves_played];
            [at_one.script, undoes].concat()
        } else if shared == to_one.len() {
            Vec::from(QUESTIONS)
        } else {
            return vec![in_two_games];
        };
        let in_one_game = [&to_one[..], &way_back, &to_other[shared..], &at_other.script].concat();
        vec![in_two_games, in_one_game]
    }
}

/// What is sent at one position of a pair.
struct Visit {
    script: Script,
    moves_played: usize,
}

impl Visit {
    /// Asks every question. Then it offers a move that is legal only `there`, and plays one that is legal
    /// only `here`, since an engine may check moves against its cached list.
    fn new(here: &AnyPosition, there: &AnyPosition, unit: Unit) -> Self {
        let legal_only_at = |legal: &AnyPosition, illegal: &AnyPosition| {
            unit.legal_texts(legal).into_iter().find(|move_text| move_text.is_illegal_at(illegal))
        };
        let mut script = Vec::from(QUESTIONS);
        script.extend(legal_only_at(there, here).map(Command::Play));
        if let Some(move_text) = legal_only_at(here, there) {
            script.push(Command::Play(move_text));
            return Self { script, moves_played: 1 };
        }
        // The waiting player's budget shows only in their next turn, if the engine caches where moves lead.
        let mut turn = Record::from_position(*here);
        while turn.mover() == here.mover()
            && let Some(mv) = turn.position().legal_moves().next()
        {
            turn.push(mv).expect("a listed move is legal");
        }
        let move_texts = unit.move_texts(&turn);
        let moves_played = move_texts.len();
        script.extend(move_texts.into_iter().map(Command::Play));
        script.extend(QUESTIONS);
        Self { script, moves_played }
    }
}
