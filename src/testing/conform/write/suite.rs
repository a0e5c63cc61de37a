//! Puts the scripts of a run in order. Those that are cheap and likely to find a fault come first.

use std::mem;

use rustc_hash::FxHashMap;

use super::{
    explore::{Explored, Explorer},
    first_look, pairs, set_ups,
    vary::{unasked, unseen, unwound, varied},
};
use crate::testing::conform::{
    options::{Options, is_one_cell},
    script::Script,
};
use crate::{
    GameName,
    annuvin::Reading,
    dualhex::Size,
    random::mix,
    record::Record,
    testing::{
        generate::{self, Extreme, Plan, Role},
        random::Random,
    },
};

/// How often the explorer plays on from each checkpoint.
const DUALHEX_ROUNDS: usize = 12;
const ANNUVIN_ROUNDS: usize = 24;

/// How many positions are set up, for each DualHex size and for Annuvin.
const DUALHEX_SET_UPS: u64 = 24;
const ANNUVIN_SET_UPS: u64 = 1500;

/// How many seeded games a run of Annuvin has by default, which is four for each plan.
const ANNUVIN_GAMES: u32 = 68;

/// How many seeded games a run of DualHex at every size has, which is twenty for each plan. They take the sizes below
/// in turn, because rare rules come up often on small boards.
const EVERY_SIZE_GAMES: u32 = 140;
const SMALL_SIDES: [u8; 11] = [3, 4, 5, 3, 2, 4, 6, 3, 5, 4, 7];

const DUALHEX_PLANS: u32 = 7;

/// This many seeded games come before the first look at every board. A fault that shows on any board is then found on
/// a small one, where its cause is plainest.
const GAMES_BEFORE_FIRST_LOOK: usize = 14;

/// At most this many seeded games are played only by varied scripts, so that no cache has their answers.
const UNSEEN_GAMES: u32 = 34;

/// In a game that is played for the sake of its end, only this many last moves are watched.
const WATCHED_AT_END: usize = 3;

/// A varied script has side questions among this many last moves of its game.
pub const VARIED_MOVES: usize = 12;

/// A longer game is too slow to play again for each probe, unless it is a [`Phase::LongGame`].
const LONG: usize = 1000;

/// One phase of a run. To bound memory, its scripts are written only when it is reached.
enum Phase {
    /// A little of everything, on every board.
    FirstLook,
    /// Positions that differ in just one field.
    Pairs(GameName),
    /// A game that is played only by varied scripts.
    Unseen(Record),
    /// A game that is watched throughout.
    Game(Record),
    /// DualHex games that end in every way, and others that nearly end.
    Designs(Size),
    /// One round of playing on from each checkpoint.
    Exploration { game: GameName, round: usize },
    /// A few moves from a position that need not be reachable.
    SetUp(GameName),
    /// The first game that reaches each limit or passes both. It is tested as thoroughly as the first game of a run.
    LongGame(Record),
    /// Any other Annuvin game that is watched only at its end.
    Extreme(&'static Extreme),
    /// DualHex's largest group, longest chain and most groups.
    Largest(Size),
}

pub fn scripts(options: &Options) -> impl Iterator<Item = Script> + use<> {
    let count = options.games.unwrap_or(default_games(options));
    let mut seeded_games = seeded_games(options, options.seed, count).map(Phase::Game);
    let mut first = Vec::from_iter(corner_cases(options).into_iter().map(Phase::Game));
    first.extend(seeded_games.by_ref().take(GAMES_BEFORE_FIRST_LOOK));
    first.push(Phase::FirstLook);
    first.extend(options.covered.iter().copied().map(Phase::Pairs));
    let unseen_games = self::seeded_games(options, !options.seed, count.min(UNSEEN_GAMES));
    first.extend(unseen_games.map(Phase::Unseen));

    let mut last = Vec::new();
    for &game in &options.covered {
        last.extend(constructed_phases(options, game));
    }
    for &game in &options.covered {
        if let GameName::DualHex(size) = game {
            last.push(Phase::Largest(size));
        }
    }
    write(options, first.into_iter().chain(seeded_games).chain(last))
}

/// The corner cases and a few seeded games. They are enough to tell whether an engine can be tested with these
/// options.
pub fn first_scripts(options: &Options, games: u32) -> impl Iterator<Item = Script> + use<> {
    let games = corner_cases(options).into_iter().chain(seeded_games(options, options.seed, games));
    write(options, games.map(Phase::Game))
}

/// The phases for one board that cover what seeded games leave out.
fn constructed_phases(options: &Options, game: GameName) -> Vec<Phase> {
    let mut phases = Vec::new();
    let (rounds, set_ups) = match game {
        GameName::DualHex(size) => {
            phases.push(Phase::Designs(size));
            (DUALHEX_ROUNDS, DUALHEX_SET_UPS * if options.covers_every_size() { 1 } else { 10 })
        }
        GameName::Annuvin(_) => (ANNUVIN_ROUNDS, ANNUVIN_SET_UPS),
    };
    phases.extend((0..rounds).map(|round| Phase::Exploration { game, round }));
    if options.set_position {
        phases.extend((0..set_ups).map(|_| Phase::SetUp(game)));
    }
    let plays_to_limits = options.long_games && can_show_limits(options);
    let stops_short = options.long_games && !can_show_limits(options);
    if stops_short {
        let probed = Extreme::all(game).find(|extreme| extreme.role == Role::Probed);
        phases.extend(probed.map(|extreme| Phase::LongGame(extreme.play().prefix(2 * LONG))));
    }
    for extreme in Extreme::all(game) {
        if plays_to_limits && extreme.role == Role::Probed {
            phases.push(Phase::LongGame(extreme.play()));
        } else if plays_to_limits || !extreme.is_long() {
            phases.push(Phase::Extreme(extreme));
        }
    }
    if stops_short {
        // The last of these games has the fewest stones, so undoing it passes through every count of stones.
        phases.extend(Extreme::long_games(game).last().map(Phase::Extreme));
    }
    phases
}

/// A limit can end a game in mid-turn, which an engine of whole turns cannot show.
pub fn can_show_limits(options: &Options) -> bool {
    !options.turns || options.first_game() != GameName::Annuvin(Reading::Ludii)
}

/// Writes each phase's scripts when it is reached.
fn write<P: Iterator<Item = Phase>>(
    options: &Options,
    phases: P,
) -> impl Iterator<Item = Script> + use<P> {
    let mut suite = Suite {
        options: options.clone(),
        explorer: Explorer::new(options),
        random: Random::new(options.seed),
        longest: FxHashMap::default(),
    };
    phases.flat_map(move |phase| suite.scripts_of(phase))
}

/// What the phases of one run share.
struct Suite {
    options: Options,
    explorer: Explorer,
    random: Random,
    /// The length of the longest game so far, on each board.
    longest: FxHashMap<GameName, usize>,
}

/// Which further scripts the games of a phase get.
struct Settings {
    /// How many of a game's last moves have side questions between them in its varied script.
    varied_moves: usize,
    /// Whether even a game of thousands of moves is varied and probed.
    includes_long_games: bool,
    /// Whether each game's last position is set up too.
    sets_up_last_position: bool,
}

const NEAR_THE_END: Settings = Settings {
    varied_moves: VARIED_MOVES,
    includes_long_games: false,
    sets_up_last_position: false,
};
const THROUGHOUT: Settings = Settings { varied_moves: usize::MAX, ..NEAR_THE_END };

impl Suite {
    fn scripts_of(&mut self, phase: Phase) -> Vec<Script> {
        let options = &self.options;
        let explorer = &mut self.explorer;
        let seed = self.random.number();
        let (games, settings) = match phase {
            Phase::FirstLook => return first_look::scripts(options),
            Phase::Pairs(game) => return pairs::scripts(game, options),
            Phase::Unseen(game) => return unseen(&game, VARIED_MOVES, options, seed),
            Phase::Game(game) => (explorer.follow(&game, 0), THROUGHOUT),
            Phase::Designs(size) => (follow_designs(explorer, size, seed), NEAR_THE_END),
            Phase::Exploration { game, round } => (explorer.explore(game, round), NEAR_THE_END),
            Phase::SetUp(game) => {
                (explorer.follow(&game_from_set_up(game, options, seed), 0), NEAR_THE_END)
            }
            Phase::LongGame(game) => {
                // A case that passed in short games may still fail here, for example if the engine counts a refused
                // move towards a limit.
                let mut fresh = Explorer::new(options);
                let games = fresh.follow(&game, 0);
                explorer.to_probe = fresh.to_probe;
                (games, Settings { includes_long_games: true, ..THROUGHOUT })
            }
            Phase::Extreme(extreme) => {
                explorer.forget_categories();
                let most_moves = if can_show_limits(options) { usize::MAX } else { 4 * LONG };
                (follow_end(explorer, &extreme.play().prefix(most_moves)), NEAR_THE_END)
            }
            Phase::Largest(size) => {
                let is_largest = options.covered.iter().max() == Some(&GameName::DualHex(size));
                let games = generate::largest_games(size, is_largest, seed);
                let games = games.iter().flat_map(|game| follow_end(explorer, game)).collect();
                (games, Settings { sets_up_last_position: true, ..NEAR_THE_END })
            }
        };
        self.with_further_scripts(games, &settings)
    }

    /// Each game's own script asks every question. Most games get a varied script too, and each new effect of a move
    /// is probed.
    fn with_further_scripts(&mut self, games: Vec<Explored>, settings: &Settings) -> Vec<Script> {
        let options = &self.options;
        let mut scripts = Vec::new();
        for Explored { game, script } in games {
            scripts.push(script);
            let seed = self.random.number();
            if settings.includes_long_games || is_worth_varying(&game, options, seed) {
                scripts.push(varied(&game, settings.varied_moves, options, seed));
            }
            if settings.sets_up_last_position && options.set_position {
                scripts.push(set_ups::script(game.position(), options, seed));
            }
            let length = game.moves().len();
            let longest = self.longest.entry(game.game()).or_default();
            if options.undo && (length > LONG.min(*longest) || seed.is_multiple_of(8)) {
                scripts.push(unwound(&game, options, seed));
            }
            *longest = length.max(*longest);
        }
        for game in mem::take(&mut self.explorer.to_probe) {
            let is_wanted_though_long = settings.includes_long_games && game.result().is_some();
            if game.moves().len() <= LONG || is_wanted_though_long {
                scripts.extend(unasked(&game, options, self.random.number()));
            }
            if options.set_position {
                scripts.push(set_ups::script(game.position(), options, self.random.number()));
            }
        }
        scripts
    }
}

/// Whether a game gets a varied script too. On large boards one game in three does, because listing moves there is
/// slow.
fn is_worth_varying(game: &Record, options: &Options, random: u64) -> bool {
    match game.game() {
        GameName::DualHex(size) if size.get() > 7 && options.covers_every_size() => {
            random.is_multiple_of(3)
        }
        _ => game.moves().len() <= LONG || options.set_position,
    }
}

fn follow_designs(explorer: &mut Explorer, size: Size, seed: u64) -> Vec<Explored> {
    // A game that delays its end is watched throughout, because any false connection shows in it.
    let mut all = explorer.follow(&Plan::Fill.play_seeded(GameName::DualHex(size), seed), 0);
    let watched = if size.get() <= 7 { usize::MAX } else { 1 };
    for game in generate::designed_games(size, seed) {
        all.extend(explorer.follow(&game, game.moves().len().saturating_sub(watched)));
    }
    all
}

fn follow_end(explorer: &mut Explorer, game: &Record) -> Vec<Explored> {
    explorer.follow(game, game.moves().len().saturating_sub(WATCHED_AT_END))
}

/// A few moves from a valid position at an edge of the rules.
pub fn game_from_set_up(game: GameName, options: &Options, seed: u64) -> Record {
    /// This is enough to finish a turn, and to begin the next.
    const MOST_MOVES: usize = 8;
    let at_edge = generate::set_up_game(game, seed);
    let start = options.unit().playable_start(&at_edge.start());
    if start == at_edge.start() {
        return at_edge.prefix(MOST_MOVES);
    }
    let mut record = Record::from_position(start);
    [Plan::Uniform, Plan::Hunt][seed as usize % 2].play_at_most(MOST_MOVES, &mut record, seed);
    record
}

fn default_games(options: &Options) -> u32 {
    if options.covers_every_size() {
        return EVERY_SIZE_GAMES;
    }
    let for_one = |game: &GameName| match game {
        // The work for one game grows at least as the cube of the side. Each plan is played at least once.
        GameName::DualHex(size) => {
            (50_000 / u32::from(size.get()).pow(3)).clamp(DUALHEX_PLANS, 1000)
        }
        GameName::Annuvin(_) => ANNUVIN_GAMES,
    };
    options.covered.iter().map(for_one).sum()
}

/// The boards of the short games. The board of one cell is among them only if the run has no other board.
fn boards_for_short_games(options: &Options) -> Vec<GameName> {
    let mut games = options.covered.clone();
    games.retain(|&game| game == options.first_game() || !is_one_cell(game));
    games
}

/// The stored games that each show a corner case of the rules.
fn corner_cases(options: &Options) -> Vec<Record> {
    let games = boards_for_short_games(options);
    let mut cases = generate::corners();
    cases.retain(|case| games.contains(&case.game()));
    cases
}

/// Plays `count` games, which take the boards and the plans in turn.
fn seeded_games(options: &Options, seed: u64, count: u32) -> impl Iterator<Item = Record> + use<> {
    let mut games = boards_for_short_games(options);
    if options.covers_every_size() {
        games = SMALL_SIDES.into_iter().filter_map(Size::new).map(GameName::DualHex).collect();
    }
    // With as many sizes as plans, each size would always get the same plan, so one is skipped each time round.
    let skips_a_plan = games.len().is_multiple_of(DUALHEX_PLANS as usize);
    let seed = mix(seed);
    (0..count).map(move |index| {
        let game = games[index as usize % games.len()];
        let skipped = if skips_a_plan { index / DUALHEX_PLANS } else { 0 };
        let plan = Plan::nth(game, (index + skipped).into());
        plan.play_seeded(game, mix(seed ^ u64::from(index)))
    })
}
