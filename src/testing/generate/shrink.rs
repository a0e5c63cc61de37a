//! Smaller legal games that resemble a given one.

use std::{
    array,
    collections::{BTreeMap, HashSet},
    iter,
    ops::{
        ControlFlow::{self, Break, Continue},
        Range,
    },
    sync::{LazyLock, OnceLock},
};

use super::{Plan, both_connect, designed_games};
use crate::{
    Cell, Game, GameName, Player,
    annuvin::{
        self, Reading,
        notation::{as_meant, legal_stop_or_pass},
    },
    dualhex::{self, Axis, Board, Size, Stone},
    random::Dice,
    record::Record,
    seeded,
    testing::{Step, steps},
};

/// How many times a DualHex game is tried without four moves that are chosen at random.
const SCATTERED_CUTS: usize = 200;

/// How many other Annuvin games are tried, which is three for each plan.
const FRESH_STARTS: u64 = 51;

/// Room for the beginnings of even the longest game, among its candidates.
const MOST_PREFIXES: usize = 20;

/// About how many moves all the candidates for one game may hold. A game that runs to Ludii's limits
/// has millions of candidates, and usually none will do.
const MOST_MOVES: usize = 400_000;

/// Legal games that are strictly smaller than `record`, boldest first: with fewer moves, or as
/// many on a smaller board. Some are its beginnings, some are other short games, and some are it
/// with a part cut out and the rest repaired. A game that was set up may also be set up later. The
/// longer the game, the fewer there are.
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
    let prefixes = iter::once(0).chain(halvings(length / 2).map(move |cut| length - cut));
    let cuts: Box<dyn Iterator<Item = Record>> = match record.game() {
        GameName::DualHex(size) => Box::new(small_games(size).chain(without_stones(record, size))),
        GameName::Annuvin(_) => Box::new(fresh_starts(record).chain(without_legs(record))),
    };
    let beginnings = prefixes.map(move |kept| whole.prefix(kept));
    let candidates = beginnings.chain(later_starts(record)).chain(cuts);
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

/// Tries the candidates of the best value so far, until `attempt` breaks with a better one, and then tries
/// those of that. It ends when they run out, or `attempt` breaks with none.
pub(in crate::testing) fn descend<T, C>(
    mut best: T,
    candidates: impl Fn(&T) -> Box<dyn Iterator<Item = C> + '_>,
    mut attempt: impl FnMut(C) -> ControlFlow<Option<T>>,
) -> T {
    loop {
        let Break(Some(better)) = candidates(&best).try_for_each(&mut attempt) else { return best };
        best = better;
    }
}

/// If the game was set up, the same game set up at later positions.
fn later_starts(record: &Record) -> impl Iterator<Item = Record> + use<> {
    let is_set_up = record.is_set_up();
    let most_skipped = if is_set_up { record.moves().len() } else { 0 };
    let whole = record.clone();
    halvings(most_skipped).filter_map(move |skipped| {
        let mut later = Record::from_position(whole.positions().nth(skipped)?);
        for &mv in &whole.moves()[skipped..] {
            later.push(mv).ok()?;
        }
        Some(later)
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

/// Games on the 2 × 2 and 3 × 3 boards, if those are `below` this size, that end in every way. Most
/// faults show in one of them, and no cutting would get there.
pub(in crate::testing) fn small_games(below: Size) -> impl Iterator<Item = Record> {
    static GAMES: LazyLock<Vec<Record>> = LazyLock::new(|| {
        let sizes = [2, 3].into_iter().filter_map(Size::new);
        let mut games: Vec<Record> = sizes.flat_map(|size| designed_games(size, 0)).collect();
        games.sort_by_key(measure);
        let mut ways_to_end = HashSet::new();
        games.retain(|game| {
            let end = game.position().dualhex().unwrap_or_default();
            let tie = both_connect(&end.board());
            end.win().is_some() && ways_to_end.insert((end.win(), tie, end.placed() % 4))
        });
        games
    });
    GAMES.iter().filter(move |game| game.game() < GameName::DualHex(below)).cloned()
}

/// A board's stones, first those that no connection needs, and how many of those there are.
pub(in crate::testing) fn spare_first(board: &Board) -> (Vec<Cell>, usize) {
    let chains = Player::ALL.into_iter().flat_map(|by| Axis::ALL.map(|axis| board.chain(by, axis)));
    let needed = chains.flatten().fold(dualhex::Cells::EMPTY, |all, chain| all | chain);
    let spare = board.occupied() - needed;
    (spare.iter().chain(needed.iter()).collect(), spare.len())
}

/// Where a stone stands once this column and row have been taken out; `None` if it was on one.
pub(in crate::testing) fn closed_up(
    mv: dualhex::Move,
    column: u8,
    row: u8,
) -> Option<dualhex::Move> {
    let close_up =
        |line: u8, cut: u8| if line != cut { Some(line - u8::from(line > cut)) } else { None };
    let cell = Cell::new(close_up(mv.cell.x(), column)?, close_up(mv.cell.y(), row)?)?;
    Some(dualhex::Move { cell, ..mv })
}

/// What shrinking makes smaller.
pub(in crate::testing) fn measure(record: &Record) -> (usize, GameName) {
    (record.moves().len(), record.game())
}

/// `from`, half of that, and so on down to 1.
pub(in crate::testing) fn halvings(from: usize) -> impl Iterator<Item = usize> + Clone {
    iter::successors(Some(from), |size| Some(size / 2)).take_while(|&size| size > 0)
}

/// Ranges to cut from a list: long ones first, in fours, and then every pair and single item.
pub(in crate::testing) fn spans(length: usize) -> impl Iterator<Item = Range<usize>> + Clone {
    let widths =
        halvings(length / 2).map(|width| width / 4 * 4).filter(|&width| width > 4).chain([4, 2, 1]);
    widths.flat_map(move |width| {
        let starts =
            (0..(length + 1).saturating_sub(width)).step_by(if width > 4 { width } else { 1 });
        starts.map(move |start| start..start + width)
    })
}

fn except<T: Copy>(items: &[T], cut: Range<usize>) -> impl Iterator<Item = T> {
    items[..cut.start].iter().chain(&items[cut.end..]).copied()
}

/// The game without its spare stones, then without a row and a column, then without a run of moves, and
/// last without four moves from anywhere.
fn without_stones(record: &Record, size: Size) -> impl Iterator<Item = Record> + use<> {
    let moves: Vec<dualhex::Move> =
        steps(record).filter_map(Step::dualhex).map(|step| step.mv).collect();
    let end = record.position().dualhex().unwrap_or_default();
    without_spare_stones(&moves, &end.board())
        .into_iter()
        .chain(without_lines(moves.clone(), size))
        .chain(without_spans(moves.clone(), size))
        .chain(without_any_four(moves, size, end.key()))
}

/// Stones go in fours, which leaves the last one with the same mover.
fn without_spare_stones(moves: &[dualhex::Move], board: &Board) -> [Record; 2] {
    let (cells, spare) = spare_first(board);
    let dropped = &cells[..spare / 4 * 4];
    Axis::ALL.map(|axis| {
        let kept = moves.iter().copied().filter(|mv| !dropped.contains(&mv.cell));
        replay_stones(board.size(), kept, axis)
    })
}

fn without_lines(moves: Vec<dualhex::Move>, size: Size) -> impl Iterator<Item = Record> {
    let side = size.get();
    let lines = (0..side).rev().flat_map(move |x| (0..side).rev().map(move |y| (x, y)));
    lines.take(2 * usize::from(side) + 12).filter_map(move |(column, row)| {
        let kept = moves.iter().filter_map(|&mv| closed_up(mv, column, row));
        Some(replay_stones(Size::new(side - 1)?, kept, Axis::ALL[usize::from(row % 2)]))
    })
}

fn without_spans(moves: Vec<dualhex::Move>, size: Size) -> impl Iterator<Item = Record> {
    spans(moves.len()).flat_map(move |cut| {
        Axis::ALL.map(|axis| replay_stones(size, except(&moves, cut.clone()), axis))
    })
}

fn without_any_four(
    moves: Vec<dualhex::Move>,
    size: Size,
    seed: u64,
) -> impl Iterator<Item = Record> {
    let mut random = seeded(seed);
    (0..SCATTERED_CUTS).map(move |round| {
        let mut dice = Dice(random());
        let cut: [usize; 4] = array::from_fn(|_| dice.below(moves.len().saturating_sub(1)));
        let kept = moves.iter().enumerate().filter(|(index, _)| !cut.contains(index));
        replay_stones(size, kept.map(|(_, &mv)| mv), Axis::ALL[round % 2])
    })
}

/// Plays `moves`. A stone whose kind is refused is changed, keeping what it counts for on `axis`.
fn replay_stones(size: Size, moves: impl Iterator<Item = dualhex::Move>, axis: Axis) -> Record {
    let mut record = Record::new(GameName::DualHex(size));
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

fn without_legs(record: &Record) -> impl Iterator<Item = Record> + use<> {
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
    let game = record.game();
    let [white, black] = intents.each_ref().map(Vec::len);
    let alone = spans(white).map(|cut| [cut, 0..0]).chain(spans(black).map(|cut| [0..0, cut]));
    let together = spans(white).flat_map(move |cut| {
        let width = cut.len();
        let alike = spans(black).filter(move |other| other.len().abs_diff(width) <= 1);
        alike.map(move |other| [cut.clone(), other])
    });
    alone.chain(together).map(move |[white, black]| {
        replay_legs(game, [except(&intents[0], white), except(&intents[1], black)])
    })
}

/// Lets each mover try their intents in order, skipping those that are no longer legal.
fn replay_legs(game: GameName, mut intents: [impl Iterator<Item = Intent>; 2]) -> Record {
    let mut record = Record::new(game);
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
