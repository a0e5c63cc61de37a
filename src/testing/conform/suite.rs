//! The trials of a run, in order: cheap and telling ones first.

use alloc::{boxed::Box, vec, vec::Vec};

use super::{
    Options,
    cases::Classifier,
    examiner::{Examiner, SPARSE},
    offers::near_misses,
    session::Trial,
};
use crate::{
    GameName,
    annuvin::Reading,
    dualhex::Size,
    random::{Dice, mix},
    record::Record,
    seeded,
    testing::generate::{self, Marathon, Plan},
};

/// How often the examiner explores from each situation.
const DUALHEX_ROUNDS: usize = 12;
const ANNUVIN_ROUNDS: usize = 24;

/// Of a game that is played for its ending, only so many last moves are watched.
const ENDING: usize = 3;

/// One part of a run. Its trials are worked out only when the engine gets that far.
type Stage = Box<dyn FnOnce(&mut Examiner) -> Vec<Trial>>;

pub(super) fn trials(options: &Options) -> impl Iterator<Item = Trial> + use<> {
    let mut random = seeded(options.seed);
    let mut stages: Vec<Stage> = Vec::new();
    for game in short_games(options, options.games.unwrap_or(default_games(options))) {
        stages.push(Box::new(move |examiner| vec![examiner.set(&game, 0)]));
    }
    for game in options.games_covered() {
        let seed = random();
        let rounds = match game {
            GameName::DualHex(size) => {
                stages.push(Box::new(move |examiner| designed(examiner, size, seed)));
                DUALHEX_ROUNDS
            }
            GameName::Annuvin(_) => ANNUVIN_ROUNDS,
        };
        for round in 0..rounds {
            stages.push(Box::new(move |examiner| examiner.explore(game, round)));
        }
    }
    // A limit can end a game in mid-turn, which an engine of whole turns cannot show.
    let possible = !options.turns || options.game != GameName::Annuvin(Reading::Ludii);
    let marathons = if options.long_games && possible { Marathon::all(options.game) } else { &[] };
    for (index, marathon) in marathons.iter().enumerate() {
        let (game, seed) = (options.game, random());
        stages.push(Box::new(move |examiner| {
            let record = marathon.play(game, seed);
            let trial = examiner.set(&record, record.moves().len().saturating_sub(ENDING));
            // The first is watched throughout, for a draw that comes early and does not last.
            vec![if index == 0 { Trial { unwatched: 0, stride: SPARSE, ..trial } } else { trial }]
        }));
    }
    let mut examiner = Examiner::new(options);
    stages.into_iter().flat_map(move |stage| stage(&mut examiner))
}

fn default_games(options: &Options) -> u32 {
    match options.game {
        GameName::DualHex(_) if options.many_sizes => 140,
        GameName::DualHex(size) => (50_000 / u32::from(size.get()).pow(3)).clamp(7, 140),
        GameName::Annuvin(_) => 68,
    }
}

/// The named corners, then so many seeded games. On one cell every win is a tie, which hides the
/// cause of a fault, so a run of many sizes leaves that board to the end.
pub(super) fn short_games(options: &Options, count: u32) -> impl Iterator<Item = Record> + use<> {
    const SIDES: [u8; 11] = [3, 4, 5, 3, 2, 4, 6, 3, 5, 4, 7];
    let (options, mut random) = (options.clone(), seeded(mix(options.seed)));
    let mut corners = generate::corners();
    corners.retain(|corner| options.covers(corner.game()));
    corners.retain(|corner| !options.many_sizes || !is_one_cell(corner.game()));
    corners.into_iter().chain((0..count).map(move |index| {
        let size = Size::new(SIDES[index as usize % SIDES.len()]).filter(|_| options.many_sizes);
        let game = size.map_or(options.game, GameName::DualHex);
        Plan::nth(game, index.into()).play_seeded(game, random())
    }))
}

pub(super) fn is_one_cell(game: GameName) -> bool {
    matches!(game, GameName::DualHex(size) if size.get() == 1)
}

/// A game that puts off its end is watched throughout: any false connection shows in it.
fn designed(examiner: &mut Examiner, size: Size, seed: u64) -> Vec<Trial> {
    let crowded = examiner.set(&Plan::Fill.play_seeded(GameName::DualHex(size), seed), 0);
    let games = generate::designed_games(size, seed);
    let endings = games.iter().map(|game| {
        examiner.set(game, game.moves().len().saturating_sub(if size.get() <= 7 { 49 } else { 1 }))
    });
    [crowded].into_iter().chain(endings).collect()
}

/// The one trial that a fuzzer's bytes choose, with a few offers at one position in four.
pub(super) fn fuzzed(options: &Options, bytes: &[u8]) -> Trial {
    const OFFERS: usize = 4;
    let (game, bytes) = match bytes.split_first() {
        Some((&size, rest)) if options.many_sizes => {
            (GameName::DualHex(generate::nth_size(size.into())), rest)
        }
        _ => (options.game, bytes),
    };
    let record = generate::read_whole_game(game, &mut bytes.iter().copied());
    let mut random = seeded(crate::Game::key(record.position()));
    Trial::with_offers(&record, options.dialect(), |position| {
        if !random().is_multiple_of(4) {
            return Vec::new();
        }
        let (classifier, mut moves) =
            (Classifier::of_near_misses(position), near_misses(position, random()));
        let broken = |mv| classifier.case(mv).map_or(0, |case| case.broken);
        let start = Dice(random()).below(moves.len());
        moves.rotate_left(start);
        // Neighbours in the list tend to break the same condition, so one is enough of each.
        let single = moves.into_iter().map(|mv| (broken(mv), mv));
        let mut single: Vec<_> = single.filter(|(broken, _)| broken.count_ones() == 1).collect();
        let salt = random();
        single.sort_by_key(|&(broken, _)| mix(salt ^ u64::from(broken)));
        single.dedup_by_key(|&mut (broken, _)| broken);
        single.into_iter().take(OFFERS).map(|(_, mv)| mv).collect()
    })
}
