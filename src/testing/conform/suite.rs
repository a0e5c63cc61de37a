//! The scripts of a run, in order: cheap and telling ones first.

use alloc::{boxed::Box, vec::Vec};

use super::{
    explore::{Explored, Explorer},
    options::{Options, is_one_cell},
    script::{self, Command, Script},
    vary::{unasked, varied},
};
use crate::{
    AnyPosition, Game, GameName,
    annuvin::{Reading, Setup},
    dualhex::Size,
    random::mix,
    record::Record,
    seeded,
    testing::generate::{self, Marathon, Plan, source::Source},
};

/// How often the explorer plays on from each landmark.
const DUALHEX_ROUNDS: usize = 12;
const ANNUVIN_ROUNDS: usize = 24;

/// How many positions are set up, for each DualHex size and for Annuvin.
const DUALHEX_SET_UPS: u64 = 24;
const ANNUVIN_SET_UPS: u64 = 1500;

/// Of a game that is played for its ending, only so many last moves are watched.
const ENDING: usize = 3;

/// The last words of a game among which its varied script runs errands.
const VARIED_WORDS: usize = 12;

/// One part of a run. Its scripts are written only when the engine gets that far, so memory stays
/// bounded.
#[expect(clippy::large_enum_variant, reason = "few exist at a time")]
enum Phase {
    /// A game that is watched throughout.
    Game(Record),
    /// DualHex games that end in every way, and others that nearly end.
    Endings(Size),
    Exploration {
        game: GameName,
        round: usize,
    },
    /// A few moves from a position that need not be reachable.
    SetUp(GameName),
    Marathon {
        marathon: &'static Marathon,
        is_first: bool,
    },
}

pub(super) fn scripts(options: &Options) -> impl Iterator<Item = Script> + use<> {
    let count = options.games.unwrap_or(default_games(options));
    let mut parts: Box<dyn Iterator<Item = Phase>> =
        Box::new(short_games(options, count).map(Phase::Game));
    for &game in &options.covered {
        parts = Box::new(parts.chain(constructed_parts(options, game)));
    }
    write(options, parts)
}

/// The first scripts of a run: enough to tell whether an engine can be tested with these options.
pub(super) fn first_scripts(options: &Options, games: u32) -> impl Iterator<Item = Script> + use<> {
    write(options, short_games(options, games).map(Phase::Game))
}

fn constructed_parts(options: &Options, game: GameName) -> Vec<Phase> {
    let mut parts = Vec::new();
    let (rounds, set_ups) = match game {
        GameName::DualHex(size) => {
            parts.push(Phase::Endings(size));
            (DUALHEX_ROUNDS, DUALHEX_SET_UPS * if options.covers_every_size() { 1 } else { 10 })
        }
        GameName::Annuvin(_) => (ANNUVIN_ROUNDS, ANNUVIN_SET_UPS),
    };
    parts.extend((0..rounds).map(|round| Phase::Exploration { game, round }));
    if options.set_position {
        parts.extend((0..set_ups).map(|_| Phase::SetUp(game)));
    }
    // A limit can end a game in mid-turn, which an engine of whole turns cannot show.
    let can_show_limits = !options.turns || game != GameName::Annuvin(Reading::Ludii);
    if options.long_games && can_show_limits {
        for (index, marathon) in Marathon::all(game).iter().enumerate() {
            parts.push(Phase::Marathon { marathon, is_first: index == 0 });
        }
    }
    parts
}

/// Gives each game a script that asks everything, and most a varied one too.
fn write<P: Iterator<Item = Phase>>(
    options: &Options,
    parts: P,
) -> impl Iterator<Item = Script> + use<P> {
    let options = options.clone();
    let mut explorer = Explorer::new(&options);
    let mut random = seeded(options.seed);
    parts.flat_map(move |part| {
        let watched = if matches!(part, Phase::Game(_)) { usize::MAX } else { VARIED_WORDS };
        let mut scripts = Vec::new();
        if let Phase::Endings(size) = part {
            let games = generate::designed_games(size, options.seed).into_iter();
            let finished = games.filter(|game| game.result().is_some());
            if let Some(shortest) = finished.min_by_key(|game| game.moves().len()) {
                scripts = unasked(&shortest, &options, random());
            }
        }
        for Explored { game, script } in explore(&mut explorer, &options, part, random()) {
            scripts.push(script);
            let seed = random();
            if is_worth_varying(&game, &options, seed) {
                scripts.push(varied(&game, watched, &options, seed));
            }
        }
        scripts
    })
}

/// A long game is played again only now and then, unless `undo` or `set_position` is to meet its end.
fn is_worth_varying(game: &Record, options: &Options, random: u64) -> bool {
    let length = game.moves().len() as u64;
    let is_marathon = length > 1000;
    if is_marathon && (options.undo || options.set_position) {
        return true;
    }
    match game.game() {
        GameName::DualHex(size) if size.get() > 7 && options.covers_every_size() => {
            random.is_multiple_of(3)
        }
        _ => !is_marathon,
    }
}

fn explore(explorer: &mut Explorer, options: &Options, part: Phase, seed: u64) -> Vec<Explored> {
    match part {
        Phase::Game(game) => explorer.follow(&game, 0),
        Phase::Endings(size) => {
            // A game that puts off its end is watched throughout: any false connection shows in it.
            let mut all =
                explorer.follow(&Plan::Fill.play_seeded(GameName::DualHex(size), seed), 0);
            let watched = if size.get() <= 7 { usize::MAX } else { 1 };
            for game in generate::designed_games(size, seed) {
                all.extend(explorer.follow(&game, game.moves().len().saturating_sub(watched)));
            }
            all
        }
        Phase::Exploration { game, round } => explorer.explore(game, round),
        Phase::SetUp(game) => explorer.follow(&game_from_set_up(game, options, seed), 0),
        Phase::Marathon { marathon, is_first } => {
            let game = marathon.play(options.first_game());
            let mut all = explorer.follow(&game, game.moves().len().saturating_sub(ENDING));
            // One is watched throughout, for a draw that comes early and does not last.
            if is_first {
                let between = [Command::Outcome, Command::ToMove];
                let script = script::playing(&game, options.in_whole_turns(), &between);
                all.push(Explored { game: game.prefix(0), script });
            }
            all
        }
    }
}

/// A few moves from any valid position. In whole turns it is one between turns, and far from Ludii's
/// limits.
fn game_from_set_up(game: GameName, options: &Options, seed: u64) -> Record {
    let mut position = Source::seeded(seed).any_position(game);
    if let AnyPosition::Annuvin(at) = position
        && options.in_whole_turns()
    {
        let setup = Setup { moving: None, turns: 0, moves: 0, ..at.into() };
        let Setup { reading, white, black, mover, .. } = setup;
        let fresh = Setup::new(reading, white, black, mover);
        position = setup.try_into().or(fresh.try_into()).map_or(game.start(), AnyPosition::Annuvin);
    }
    let mut record = Record::from_position(position);
    [Plan::Uniform, Plan::Hunt][seed as usize % 2].play_on(&mut record, seed);
    record.prefix(8)
}

fn default_games(options: &Options) -> u32 {
    let for_one = |game: &GameName| match game {
        GameName::DualHex(size) => (50_000 / u32::from(size.get()).pow(3)).clamp(7, 1000),
        GameName::Annuvin(_) => 68,
    };
    if options.covers_every_size() { 140 } else { options.covered.iter().map(for_one).sum() }
}

/// The named corners, then so many seeded games. A run of several sizes leaves one cell to the end.
fn short_games(options: &Options, count: u32) -> impl Iterator<Item = Record> + use<> {
    let mut games = options.covered.clone();
    games.retain(|&game| game == options.first_game() || !is_one_cell(game));
    let mut corners = generate::corners();
    corners.retain(|corner| games.contains(&corner.game()));
    if options.covers_every_size() {
        let sizes = [3, 4, 5, 3, 2, 4, 6, 3, 5, 4, 7].into_iter().filter_map(Size::new);
        games = sizes.map(GameName::DualHex).collect();
    }
    let seed = mix(options.seed);
    let seeded_games = (0..count).map(move |index| {
        let game = games[index as usize % games.len()];
        // With seven sizes, each would otherwise always get the same one of the seven plans.
        let plan =
            Plan::nth(game, (index + index / 7 * u32::from(games.len().is_multiple_of(7))).into());
        plan.play_seeded(game, mix(seed ^ u64::from(index)))
    });
    corners.into_iter().chain(seeded_games)
}

/// The scripts that a fuzzer's bytes choose: one game with every question, and the same game varied.
pub(super) fn fuzzed(options: &Options, mut bytes: &[u8]) -> Vec<Script> {
    let mut name = options.first_game();
    if options.covered.len() > 1 {
        let choice = bytes.split_off_first().copied().unwrap_or(0);
        name = if options.covers_every_size() {
            GameName::DualHex(generate::nth_size(choice.into()))
        } else {
            options.covered[usize::from(choice) % options.covered.len()]
        };
    }
    let game = generate::read_whole_game(name, &mut bytes.iter().copied());
    let seed = bytes.iter().fold(game.position().key(), |seed, &byte| mix(seed) ^ u64::from(byte));
    let mut scripts = Vec::from([
        script::playing(&game, options.in_whole_turns(), &script::QUESTIONS),
        varied(&game, usize::MAX, options, seed),
    ]);
    if options.set_position {
        scripts.push(varied(&game_from_set_up(name, options, seed), usize::MAX, options, seed));
    }
    scripts
}
