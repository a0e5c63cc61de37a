//! Smaller legal games that resemble a given one.

use alloc::{boxed::Box, collections::BTreeMap, vec::Vec};
use core::{iter, ops::Range};

use super::Plan;
use crate::{
    AnyMove, Cell, Game, GameName, Player,
    annuvin::{self, notation::as_meant},
    dualhex::{self, Axis, Size, Stone},
    random::Dice,
    record::Record,
    seeded,
    testing::{Step, annuvin_in, steps},
};

const SCATTERED_CUTS: usize = 200;
const FRESH_STARTS: u64 = 65;

/// Legal games that are strictly smaller than `record`, boldest first: with fewer moves, or as
/// many on a smaller board. The rest of the game is repaired around what is cut. Other,
/// shorter games come last.
pub fn shrink(record: &Record) -> impl Iterator<Item = Record> + use<> {
    let (whole, bound) = (record.clone(), measure(record));
    let length = record.moves().len();
    let prefixes = iter::once(0).chain(halvings(length / 2).map(move |cut| length - cut));
    let cuts: Box<dyn Iterator<Item = Record>> = match record.game() {
        GameName::DualHex(size) => Box::new(without_stones(record, size)),
        GameName::Annuvin(_) => Box::new(without_legs(record).chain(fresh_starts(record))),
    };
    let candidates = prefixes.map(move |kept| whole.prefix(kept)).chain(cuts);
    candidates.filter(move |candidate| measure(candidate) < bound)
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
pub fn minimise(mut record: Record, mut still_fails: impl FnMut(&Record) -> bool) -> Record {
    // A game that runs to Ludii's limits has millions of candidates, and none will do.
    const MOST_MOVES_TRIED: usize = 2_000_000;
    let mut moves_tried = 0;
    loop {
        let mut affordable = shrink(&record).take_while(|candidate| {
            moves_tried += candidate.moves().len();
            moves_tried < MOST_MOVES_TRIED
        });
        match affordable.find(&mut still_fails) {
            Some(smaller) => record = smaller,
            None => return record,
        }
    }
}

/// Other games, each shorter than `record`. An Annuvin game is hard to cut, since every leg needs
/// the last, and one of these may get to the same point sooner.
pub(in crate::testing) fn fresh_starts(record: &Record) -> impl Iterator<Item = Record> + use<> {
    let (game, length) = (record.game(), record.moves().len().saturating_sub(1));
    (0..FRESH_STARTS).map(move |seed| Plan::nth(game, seed).play_seeded(game, seed).prefix(length))
}

fn measure(record: &Record) -> (usize, GameName) {
    (record.moves().len(), record.game())
}

fn halvings(from: usize) -> impl Iterator<Item = usize> + Clone {
    iter::successors(Some(from), |size| Some(size / 2)).take_while(|&size| size > 0)
}

/// Ranges to cut from a list: long ones first, and then every pair and single item.
fn spans(length: usize) -> impl Iterator<Item = Range<usize>> + Clone {
    let widths = halvings(length / 2).filter(|&width| width > 4).chain([4, 2, 1]);
    widths.flat_map(move |width| {
        let starts =
            (0..(length + 1).saturating_sub(width)).step_by(if width > 4 { width } else { 1 });
        starts.map(move |start| start..start + width)
    })
}

fn except<T: Copy>(items: &[T], cut: Range<usize>) -> impl Iterator<Item = T> {
    items[..cut.start].iter().chain(&items[cut.end..]).copied()
}

fn without_stones(record: &Record, size: Size) -> impl Iterator<Item = Record> + use<> {
    let moves: Vec<dualhex::Move> = steps(record).filter_map(Step::dualhex).map(|s| s.mv).collect();
    let all = moves.clone();
    let lines = (0..size.get()).rev().flat_map(move |x| (0..size.get()).rev().map(move |y| (x, y)));
    let smaller_boards = lines.filter_map(move |(column, row)| {
        let close_up = |line: u8, cut: u8| (line != cut).then(|| line - u8::from(line > cut));
        let kept = all.iter().filter_map(|&dualhex::Move { stone, cell }| {
            let cell = Cell::new(close_up(cell.x(), column)?, close_up(cell.y(), row)?)?;
            Some(dualhex::Move { stone, cell })
        });
        Some(replay_stones(Size::new(size.get() - 1)?, kept, Axis::ALL[usize::from(row % 2)]))
    });
    let cuts = spans(moves.len()).flat_map(|cut| Axis::ALL.map(|axis| (cut.clone(), axis)));
    let most_boards = 2 * usize::from(size.get()) + 12;
    let mut random = seeded(record.position().key());
    let spread = moves.clone();
    // Four stones fewer leaves the last one with the same mover, but spare ones are seldom in a row.
    let scattered = (0..SCATTERED_CUTS).map(move |round| {
        let mut dice = Dice(random());
        let cut = [(); 4].map(|()| dice.below(spread.len().saturating_sub(1)));
        let kept = spread.iter().enumerate().filter(|(index, _)| !cut.contains(index));
        replay_stones(size, kept.map(|(_, &mv)| mv), Axis::ALL[round % 2])
    });
    (smaller_boards.take(most_boards))
        .chain(cuts.map(move |(cut, axis)| replay_stones(size, except(&moves, cut), axis)))
        .chain(scattered)
}

/// Plays `moves`. A stone whose kind is refused is changed, keeping what it counts for on `axis`.
fn replay_stones(size: Size, moves: impl Iterator<Item = dualhex::Move>, axis: Axis) -> Record {
    let mut record = Record::new(GameName::DualHex(size));
    for mv in moves {
        let alike = |kind: &Stone| kind.counts_for(axis) == mv.stone.counts_for(axis);
        let mut kinds = iter::once(mv.stone).chain(Stone::ALL.into_iter().filter(alike));
        kinds.any(|stone| record.push(dualhex::Move { stone, ..mv }.into()).is_ok());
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
    let (game, [white, black]) = (record.game(), intents.each_ref().map(Vec::len));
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
    while let Some(position) = annuvin_in(record.position())
        && let Some(intent) = position.mover().and_then(|mover| intents[mover as usize].next())
    {
        let leg = intent.map(|(origin, to)| {
            let from = places.get(&origin).copied().unwrap_or(origin);
            as_meant(&position, annuvin::Move::Quiet { from, to })
        });
        let mut tries = leg.into_iter().chain([annuvin::Move::Stop, annuvin::Move::Pass]);
        let played = tries.find(|&mv| record.push(AnyMove::Annuvin(mv)).is_ok());
        if played == leg {
            places.extend(intent);
        }
    }
    record
}
