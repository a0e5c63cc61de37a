//! Smaller legal games that resemble a given one.

use std::{
    array,
    collections::BTreeMap,
    iter,
    ops::{
        ControlFlow::{Break, Continue},
        Range,
    },
    sync::OnceLock,
};

use super::{
    Plan, descend, halvings, prefix_lengths,
    smaller::{self, closed_up, small_games, spare_first},
    spans,
};
use crate::{
    AnyPosition, Cell, Game, GameName, Player,
    annuvin::{
        self, Reading, Setup,
        notation::{as_meant, legal_stop_or_pass},
    },
    dualhex::{self, Axis, Stone},
    random::Dice,
    record::Record,
    seeded,
    testing::{Step, steps},
};

/// How many times a DualHex game is tried without four moves that are chosen at random.
const SCATTERED_CUTS: usize = 200;

/// How many other Annuvin games are tried, which is three for each plan.
const FRESH_STARTS: u64 = 51;

/// This leaves room among the candidates for the prefixes of even the longest game.
const MOST_PREFIXES: usize = 20;

/// About how many moves all the candidates for one game may hold. A game that runs to Ludii's limits
/// has millions of candidates, and usually none will do.
const MOST_MOVES: usize = 400_000;

type Candidates = Box<dyn Iterator<Item = Record>>;

/// Legal games that are strictly smaller than `record`, with the largest changes first. A smaller game has fewer
/// moves, or as many on a smaller board.
///
/// Some candidates are prefixes of the game, and some are other short games. The rest are the game with a part cut
/// out and the remaining moves repaired. A game that was set up is replayed from its own start, and that start is
/// made smaller too. A longer game gets fewer candidates.
///
/// ```
/// use hexrules::testing::generate;
///
/// // The candidates that a framework of your own would try, after this game has failed.
/// let game = generate::game("dualhex 5".parse()?, 0);
/// let candidates: Vec<_> = generate::shrink(&game).take(20).collect();
/// assert!(candidates[0].moves().is_empty());
/// assert!(candidates.iter().all(|smaller| smaller.moves().len() <= game.moves().len()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn shrink(record: &Record) -> impl Iterator<Item = Record> + use<> {
    let whole = record.clone();
    let bound = measure(record);
    let length = record.moves().len();
    let beginnings = prefix_lengths(length).map(move |kept| whole.prefix(kept));
    let (other_games, cuts): (Candidates, Candidates) = match record.start() {
        AnyPosition::DualHex(start) => {
            (Box::new(small_games(start.size())), Box::new(without_stones(record, start)))
        }
        AnyPosition::Annuvin(_) => (Box::new(fresh_starts(record)), Box::new(without_legs(record))),
    };
    let later_starts = record.is_set_up().then(|| later_starts(record));
    let smaller_starts = record.is_set_up().then(|| smaller_starts(record));
    let candidates = beginnings
        .chain(later_starts.into_iter().flatten())
        .chain(other_games)
        .chain(smaller_starts.into_iter().flatten())
        .chain(cuts);
    let affordable =
        candidates.take(FRESH_STARTS as usize + MOST_PREFIXES + MOST_MOVES / (length + 1));
    affordable.filter(move |candidate| measure(candidate) < bound)
}

/// The smallest game that repeated [shrinking](shrink) finds for which `still_fails` holds.
///
/// ```
/// use hexrules::{Game, testing::generate};
///
/// let long = generate::game("dualhex 7".parse()?, 0);
/// let short = generate::minimise(long, |game| game.position().outcome().is_some());
/// assert!(short.moves().len() <= 7);
/// # Ok::<(), hexrules::ParseError>(())
/// ```
#[must_use]
pub fn minimise(record: Record, mut still_fails: impl FnMut(&Record) -> bool) -> Record {
    let mut moves_tried = 0;
    descend(
        record,
        |best| Box::new(shrink(best)),
        |candidate: Record| {
            moves_tried += candidate.moves().len();
            if moves_tried >= 5 * MOST_MOVES {
                return Break(None);
            }
            if still_fails(&candidate) { Break(Some(candidate)) } else { Continue(()) }
        },
    )
}

/// The same game, set up at later positions.
fn later_starts(record: &Record) -> impl Iterator<Item = Record> + use<> {
    let whole = record.clone();
    halvings(record.moves().len()).filter_map(move |skipped| {
        let mut later = Record::from_position(whole.positions().nth(skipped)?);
        for &mv in &whole.moves()[skipped..] {
            later.push(mv).ok()?;
        }
        Some(later)
    })
}

/// As much of the game as can be played from each smaller start.
fn smaller_starts(record: &Record) -> impl Iterator<Item = Record> + use<> {
    let stones = stones_of(record);
    let intents = intents_of(record);
    smaller::positions(record.start()).map(move |start| match start {
        AnyPosition::DualHex(start) => replay_stones(start, stones.iter().copied(), Axis::Colour),
        AnyPosition::Annuvin(_) => {
            replay_legs(start, intents.each_ref().map(|own| own.iter().copied()))
        }
    })
}

/// Other games, each shorter than `record`. An Annuvin game is hard to cut, since every leg needs
/// the last, and one of these may get to the same point sooner.
fn fresh_starts(record: &Record) -> impl Iterator<Item = Record> + use<> {
    let game = record.game();
    let length = record.moves().len().saturating_sub(1);
    static PLAYED: [OnceLock<Vec<Record>>; 2] = [const { OnceLock::new() }; 2];
    let play = || (0..FRESH_STARTS).map(|seed| Plan::nth(game, seed).play_seeded(game, seed));
    let games = &PLAYED[usize::from(game == GameName::Annuvin(Reading::Ludii))];
    games.get_or_init(|| play().collect()).iter().map(move |game| game.prefix(length))
}

/// What shrinking makes smaller, with the most important first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(in crate::testing) struct Measure {
    moves: usize,
    game: GameName,
    /// The rest describe a start that was set up, and are zero for the standard start.
    stones: usize,
    /// Whether an Annuvin start is in mid-turn, or has a short budget or a count of moves.
    has_history: bool,
    /// The sum of the indexes of an Annuvin start's cells.
    distance_from_a1: usize,
}

pub(in crate::testing) fn measure(record: &Record) -> Measure {
    let mut measure = Measure {
        moves: record.moves().len(),
        game: record.game(),
        stones: 0,
        has_history: false,
        distance_from_a1: 0,
    };
    match record.start() {
        AnyPosition::DualHex(start) => measure.stones = start.placed(),
        AnyPosition::Annuvin(start) if record.is_set_up() => {
            let setup = Setup::from(start);
            let stones = setup.white | setup.black;
            measure.stones = stones.len();
            measure.has_history =
                setup != Setup::new(setup.reading, setup.white, setup.black, setup.mover);
            measure.distance_from_a1 = stones.iter().filter_map(annuvin::cell_index).sum();
        }
        AnyPosition::Annuvin(_) => {}
    }
    measure
}

fn except<T: Copy>(items: &[T], cut: Range<usize>) -> impl Iterator<Item = T> {
    items[..cut.start].iter().chain(&items[cut.end..]).copied()
}

/// The game without its spare stones, then without a row and a column, then without a run of moves, and
/// last without four moves from anywhere.
fn without_stones(
    record: &Record,
    start: dualhex::Position,
) -> impl Iterator<Item = Record> + use<> {
    let moves = stones_of(record);
    let end = record.position().dualhex().unwrap_or_default();
    without_spare_stones(start, &moves, &end)
        .into_iter()
        .chain(without_lines(start, moves.clone()))
        .chain(without_spans(start, moves.clone()))
        .chain(without_any_four(start, moves, end.key()))
}

fn stones_of(record: &Record) -> Vec<dualhex::Move> {
    steps(record).filter_map(Step::dualhex).map(|step| step.mv).collect()
}

/// Stones go in fours, which leaves the last one with the same mover.
fn without_spare_stones(
    start: dualhex::Position,
    moves: &[dualhex::Move],
    end: &dualhex::Position,
) -> [Record; 2] {
    let (mut spare, count) = spare_first(&end.board());
    spare.truncate(count);
    spare.retain(|&cell| moves.iter().any(|mv| mv.cell == cell));
    let dropped = &spare[..spare.len() / 4 * 4];
    Axis::ALL.map(|axis| {
        let kept = moves.iter().copied().filter(|mv| !dropped.contains(&mv.cell));
        replay_stones(start, kept, axis)
    })
}

fn without_lines(
    start: dualhex::Position,
    moves: Vec<dualhex::Move>,
) -> impl Iterator<Item = Record> {
    let side = start.size().get();
    let lines = (0..side).rev().flat_map(move |x| (0..side).rev().map(move |y| (x, y)));
    lines.take(2 * usize::from(side) + 12).filter_map(move |(column, row)| {
        let kept = moves.iter().filter_map(|&mv| closed_up(mv, column, row));
        let narrow = smaller::position_without_lines(&start, column, row)?;
        Some(replay_stones(narrow, kept, Axis::ALL[usize::from(row % 2)]))
    })
}

fn without_spans(
    start: dualhex::Position,
    moves: Vec<dualhex::Move>,
) -> impl Iterator<Item = Record> {
    spans(moves.len()).flat_map(move |cut| {
        Axis::ALL.map(|axis| replay_stones(start, except(&moves, cut.clone()), axis))
    })
}

fn without_any_four(
    start: dualhex::Position,
    moves: Vec<dualhex::Move>,
    seed: u64,
) -> impl Iterator<Item = Record> {
    let mut random = seeded(seed);
    (0..SCATTERED_CUTS).map(move |round| {
        let mut dice = Dice(random());
        let cut: [usize; 4] = array::from_fn(|_| dice.below(moves.len().saturating_sub(1)));
        let kept = moves.iter().enumerate().filter(|(index, _)| !cut.contains(index));
        replay_stones(start, kept.map(|(_, &mv)| mv), Axis::ALL[round % 2])
    })
}

/// Plays `moves`. A stone whose kind is refused is changed, keeping what it counts for on `axis`.
fn replay_stones(
    start: dualhex::Position,
    moves: impl Iterator<Item = dualhex::Move>,
    axis: Axis,
) -> Record {
    let mut record = Record::from_position(start.into());
    for mv in moves {
        let alike = |kind: &Stone| kind.counts_for(axis) == mv.stone.counts_for(axis);
        for stone in iter::once(mv.stone).chain(Stone::ALL.into_iter().filter(alike)) {
            if record.push(dualhex::Move { stone, ..mv }.into()).is_ok() {
                break;
            }
        }
    }
    record
}

/// A leg as a player meant it: the stone that started the game on one cell goes to another.
/// `None` is a `stop` or a `pass`.
type Intent = Option<(Cell, Cell)>;

/// White's intents, and then Black's.
fn intents_of(record: &Record) -> [Vec<Intent>; 2] {
    let mut origins: BTreeMap<Cell, Cell> = BTreeMap::new();
    let mut intents: [Vec<Intent>; 2] = Default::default();
    for Step { before, mv, .. } in steps(record).filter_map(Step::annuvin) {
        let intent = mv.leg().map(|(from, to)| {
            let origin = origins.remove(&from).unwrap_or(from);
            origins.insert(to, origin);
            (origin, to)
        });
        intents[usize::from(before.mover() == Some(Player::Black))].push(intent);
    }
    intents
}

fn without_legs(record: &Record) -> impl Iterator<Item = Record> + use<> {
    let intents = intents_of(record);
    let start = record.start();
    let [white, black] = intents.each_ref().map(Vec::len);
    let alone = spans(white).map(|cut| [cut, 0..0]).chain(spans(black).map(|cut| [0..0, cut]));
    let together = spans(white).flat_map(move |cut| {
        let width = cut.len();
        let alike = spans(black).filter(move |other| other.len().abs_diff(width) <= 1);
        alike.map(move |other| [cut.clone(), other])
    });
    alone.chain(together).map(move |[white, black]| {
        replay_legs(start, [except(&intents[0], white), except(&intents[1], black)])
    })
}

/// Lets each mover try their intents in order, skipping those that are no longer legal.
fn replay_legs(start: AnyPosition, mut intents: [impl Iterator<Item = Intent>; 2]) -> Record {
    let mut record = Record::from_position(start);
    let mut places: BTreeMap<Cell, Cell> = BTreeMap::new();
    while let Some(position) = record.position().annuvin()
        && let Some(intent) = position.mover().and_then(|mover| intents[mover as usize].next())
    {
        let leg = intent.map(|(origin, to)| {
            let from = places.get(&origin).copied().unwrap_or(origin);
            as_meant(&position, annuvin::Move::Quiet { from, to })
        });
        if let Some(leg) = leg
            && position.is_legal(leg)
        {
            record.push(leg.into()).expect("it is legal");
            places.extend(intent);
        } else if let Some(stop_or_pass) = legal_stop_or_pass(&position) {
            record.push(stop_or_pass.into()).expect("it is legal");
        }
    }
    record
}
