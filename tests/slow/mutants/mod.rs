//! The conformance kit, judged by faults that nobody chose. docs/maintaining.md has the figures.
//!
//! Each fault of [`switches`] is tried everywhere, and confined to each [`Scope`]. A seed misses a mutant
//! if its run passes it, and another seed's run or a far longer comparison tells it from the original.

mod annuvin;
mod cache;
mod dualhex;
mod fuzzing;
mod misread;
mod panel;
mod server;
mod switches;
mod turns;

use std::{collections::BTreeSet, hash::Hash};

use hexrules::{
    Game, GameName,
    dualhex::Size,
    record::Record,
    testing::{
        conform::{self, Engine, Options},
        generate,
    },
};
use panel::{Mutant, Panel};
use switches::Switches;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Scope {
    Everywhere,
    Player(usize),
    MidTurn(bool),
    Stones(i32),
    Size(i32),
}

/// A game's state, in an engine that owes nothing to hexrules.
trait Rules: Clone + Eq + Hash {
    type Move: Ord;

    fn start(game: &str) -> Self;
    fn set_up(line: &str) -> Self;
    /// Whether one of the state's parts, counted from 0, is different in `other`.
    fn differs(&self, part: usize, other: &Self) -> bool;
    /// The state with that part taken from `other`.
    fn with_part(&self, part: usize, other: &Self) -> Self;
    /// How many fields there are beside the stones. A cache's key may lack one of them.
    const FIELDS: usize;
    /// What a key is made from, if it lacks the field with this index, or lacks nothing.
    fn keyed(&self, lacking: Option<usize>) -> Self;
    /// Whether every stone is in the corner where short games are played.
    fn keeps_to_corner(&self) -> bool;
    fn scopes(&self) -> Vec<Scope>;
    fn read(word: &str) -> Option<Self::Move>;
    fn write(mv: &Self::Move) -> String;
    fn every_move(&self) -> Vec<Self::Move>;
    fn list(&self, m: &Switches) -> Vec<Self::Move>;
    fn play(&self, m: &Switches, mv: &Self::Move) -> Option<Self>;
    /// The state after a refusal. Only a fault changes it.
    fn after_refusal(&self, _: &Switches) -> Option<Self> {
        None
    }
    fn last_row(&self) -> u32 {
        7
    }
    /// The outcome and the mover.
    fn standing(&self, m: &Switches) -> [Option<usize>; 2];
}

/// The value of `key=` in a position's line.
fn field<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    line.split(' ').find_map(|word| word.strip_prefix(key)?.strip_prefix('='))
}

fn with_extras(mut options: Options) -> Options {
    options.seed = crate::setting("HEXRULES_SEED");
    options.undo = true;
    options.set_position = true;
    options.malformed = true;
    options
}

/// The engine's words for a game, each with how many moves have been played after it.
fn words(game: &Record, whole_turns: bool) -> Vec<(String, usize)> {
    let mut words = Vec::new();
    let mut captures = String::new();
    let mut end = String::new();
    let movers: Vec<_> = game.positions().map(|position| position.mover()).collect();
    for (index, mv) in game.moves().iter().map(ToString::to_string).enumerate() {
        if !whole_turns {
            words.push((mv, index + 1));
            continue;
        }
        if captures.is_empty() {
            captures += &mv[..2];
        }
        if mv.contains('x') {
            captures += &mv[2..];
            end.clear();
        } else if mv.contains('-') {
            let is_on_last_capture = captures.ends_with(&format!("x{}", &mv[3..]));
            end = if is_on_last_capture { String::new() } else { mv[2..].into() };
        }
        if movers[index + 1] != movers[index] {
            words.push((std::mem::take(&mut captures) + &std::mem::take(&mut end), index + 1));
        }
    }
    words
}

/// Sends everything at some positions of a game and at its last few, and counts those.
fn compare<R: Rules>(panel: &mut Panel<R>, game: &Record, whole_turns: bool) -> usize {
    let is_annuvin = matches!(game.game(), GameName::Annuvin(_));
    // A large board has thousands of moves.
    let is_large = matches!(game.game(), GameName::DualHex(size) if size.get() > 7);
    let some = if is_large { 4 } else { 50 };
    let few = if is_large { 3 } else { 10 };
    let positions: Vec<_> = game.positions().collect();
    let words = words(game, whole_turns);
    let stride = (words.len() / some) | 1;
    panel.new_game(&game.game().to_string()).unwrap();
    panel.send_everything(&game.start().to_string(), is_annuvin);
    let mut count = 1;
    for (number, (word, played)) in (1..).zip(&words) {
        assert!(panel.play(word).unwrap(), "{word}");
        if number % stride == 0 || number + few > words.len() {
            panel.send_everything(&positions[*played].to_string(), is_annuvin && !whole_turns);
            count += 1;
        }
    }
    count
}

struct Measure {
    /// The mutants that some seed misses.
    missed: Vec<Mutant>,
    /// The figures, as the manual's table has them.
    row: String,
}

/// The comparison sends everything in `games`.
fn measure<R: Rules>(options: &Options, seeds: u64, games: &[Record]) -> Measure {
    let name = games[0].game().to_string();
    let mut known = BTreeSet::new();
    let mut exposed = BTreeSet::new();
    let mut caught_by_seed = Vec::new();
    let mut positions = 0;
    for seed in 0..seeds {
        let mut options = options.clone();
        options.seed += seed;
        let mut panel = Panel::<R>::new(&name, None);
        conform::check(&mut panel, &options).unwrap();
        caught_by_seed.push(BTreeSet::from_iter(panel.struck_off.iter().copied()));
        // What the first seed catches is exposed already, so one comparison serves for all.
        if seed == 0 {
            positions = games.iter().map(|game| compare(&mut panel, game, options.turns)).sum();
        }
        known.extend(panel.known);
        exposed.extend(panel.struck_off);
    }
    let misses = caught_by_seed.iter().map(|caught| (exposed.len() - caught.len()).to_string());
    let misses = Vec::from_iter(misses).join(", ");
    let same = known.len() - exposed.len();
    let row =
        format!("| {} | {} | {misses} | {same}, at {positions} |", known.len(), exposed.len());
    // The panel's verdict is that of a run on the mutant by itself.
    let everywhere = caught_by_seed[0].iter().filter(|it| it.scope == Scope::Everywhere);
    for &mutant in everywhere.step_by(60) {
        let alone = conform::check(&mut Panel::<R>::new(&name, Some(mutant)), options);
        assert!(alone.is_err(), "{mutant:?}");
    }
    exposed.retain(|mutant| caught_by_seed.iter().any(|caught| !caught.contains(mutant)));
    Measure { missed: exposed.into_iter().collect(), row }
}

/// The games of the comparison.
fn games(game: GameName, count: u64) -> Vec<Record> {
    (0..count).map(|seed| generate::game(game, 1000 + seed)).collect()
}

/// Only a confined fault may be missed, and the manual must give the figures as they are.
fn check_row<R: Rules>(label: &str, options: &Options, games: &[Record]) {
    const SEEDS: u64 = 5;
    let Measure { missed, row } = measure::<R>(options, SEEDS, games);
    let row = format!("| `{label}` {row}");
    println!("{row}\n{missed:?}");
    assert!(missed.iter().all(|mutant| mutant.scope != Scope::Everywhere));
    let manual = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/maintaining.md");
    assert!(options.seed != 0 || std::fs::read_to_string(manual).unwrap().contains(&row));
}

fn check_row_of_legs(name: &str, count: u64) {
    let game = name.parse().unwrap();
    check_row::<annuvin::Annuvin>(name, &with_extras(Options::new(game)), &games(game, count));
}

fn check_row_of_whole_turns(name: &str, count: u64) {
    let game = name.parse().unwrap();
    let mut options = with_extras(Options::new(game));
    options.turns = true;
    let mut games = games(game, count);
    games.retain(|game| game.moves().len() < 1000);
    check_row::<turns::Turns>(&format!("{name} --turns"), &options, &games);
}

fn missed_in_dualhex(options: &Options, game: GameName) -> Vec<Mutant> {
    measure::<dualhex::DualHex>(options, 1, &games(game, 7)).missed
}

#[test]
fn dualhex_at_one_size() {
    let game = "dualhex 7".parse().unwrap();
    assert_eq!(missed_in_dualhex(&with_extras(Options::new(game)), game), []);
}

#[test]
fn the_comparison_finds_what_a_weaker_run_misses() {
    let game = "dualhex 3".parse().unwrap();
    let mut options = with_extras(Options::new(game));
    options.refusals = false;
    assert!(missed_in_dualhex(&options, game).len() > 20);
    let without_extras = missed_in_dualhex(&Options::new(game), game);
    assert!(without_extras.len() > 20);
    // A default run misses only what `undo` or `set_position` alone can show.
    let others: Vec<_> =
        without_extras.iter().filter(|it| !it.fault.place.is_in_server()).collect();
    assert!(others.is_empty(), "{others:?}");
}

#[test]
#[ignore = "takes minutes"]
fn in_full_dualhex() {
    let count = |size: Size| (4000 / u64::from(size.get()).pow(2)).clamp(7, 200);
    let all: Vec<Record> =
        Size::all().flat_map(|size| games(GameName::DualHex(size), count(size))).collect();
    check_row::<dualhex::DualHex>("dualhex", &with_extras(Options::dualhex()), &all);
}

#[test]
#[ignore = "takes minutes"]
fn in_full_annuvin() {
    check_row_of_legs("annuvin", 400);
}

#[test]
#[ignore = "takes minutes"]
fn in_full_ludii() {
    check_row_of_legs("annuvin-ludii", 400);
}

#[test]
#[ignore = "takes minutes"]
fn in_full_turns_of_annuvin() {
    check_row_of_whole_turns("annuvin", 200);
}

#[test]
#[ignore = "takes minutes"]
fn in_full_turns_of_ludii() {
    check_row_of_whole_turns("annuvin-ludii", 100);
}
