//! Writes the scripts for one input from a fuzzer.
//!
//! A fuzzer finds faults by running many inputs, so each must be quick. Every input plays one game, and asks the costly
//! questions at only a few of its positions. The costly scripts are left to a small share of the inputs.
//!
//! That share is chosen by a hash of the whole input. A fuzzer keeps the inputs that reach new code, and changes them a
//! little. If a few bytes chose the costly work, most of its inputs would soon ask for that work.

use super::{
    pairs, set_ups,
    suite::{VARIED_MOVES, can_show_limits, game_from_set_up},
    vary::{sampled, unwound, varied},
};
use crate::{
    GameName,
    dualhex::Size,
    record::Record,
    testing::{
        conform::{options::Options, script::Script},
        generate::{self, Extreme},
        random::{Random, seed_of},
    },
};

/// A DualHex board is played out from every input if that is at most this many times the work of the smallest board
/// under test.
const MOST_TIMES_THE_WORK: usize = 16;

// One input in this many gets each of the costly scripts.
const INPUTS_FOR_A_PAIR: usize = 16;
const INPUTS_FOR_AN_UNWINDING: usize = 8;
const INPUTS_FOR_A_SET_UP_GAME: usize = 2;
const INPUTS_FOR_EDITED_POSITIONS: usize = 16;
const INPUTS_FOR_A_LONG_GAME: usize = 192;

pub fn scripts(options: &Options, bytes: &[u8]) -> Vec<Script> {
    let mut random = Random::new(seed_of(bytes));
    let (name, moves) = choose_game(options, bytes);
    // On a large board, a whole game and each costly script are rarer by this factor.
    let rarity = rarity(name, options);
    let game = match name {
        GameName::DualHex(size) if !random.one_in(rarity) => {
            generate::short_designed_game(size, random.number())
        }
        _ => generate::read_whole_game(name, moves),
    };
    let rarity = rarity.isqrt();

    let mut scripts = vec![sampled(&game, options, random.number())];
    if random.one_in(INPUTS_FOR_A_PAIR * rarity) {
        scripts.extend(pairs::scripts_near(&game, options, random.number()));
    }
    if options.undo && random.one_in(INPUTS_FOR_AN_UNWINDING * rarity) {
        scripts.push(unwound(&game, options, random.number()));
    }
    if options.set_position && random.one_in(INPUTS_FOR_A_SET_UP_GAME * rarity) {
        let set_up = game_from_set_up(name, options, random.number());
        scripts.push(sampled(&set_up, options, random.number()));
        if random.one_in(INPUTS_FOR_EDITED_POSITIONS / INPUTS_FOR_A_SET_UP_GAME) {
            scripts.push(set_ups::script(&set_up.start(), options, random.number()));
        }
    }
    if random.one_in(INPUTS_FOR_A_LONG_GAME)
        && let Some(long) = long_game(name, options, &mut random)
    {
        scripts.push(varied(&long, VARIED_MOVES, options, random.number()));
    }
    scripts
}

/// If several sizes are under test, the first byte chooses one. The other bytes choose the moves.
fn choose_game<'a>(options: &Options, mut bytes: &'a [u8]) -> (GameName, &'a [u8]) {
    if let [only] = options.covered[..] {
        return (only, bytes);
    }
    let choice = bytes.split_off_first().copied().unwrap_or(0);
    if options.covers_every_size() {
        return (GameName::DualHex(generate::nth_size(choice.into())), bytes);
    }
    (options.covered[usize::from(choice) % options.covered.len()], bytes)
}

/// One input in this many plays a whole game on this board, so that each size takes a similar share of the time.
fn rarity(game: GameName, options: &Options) -> usize {
    let least_work = options.covered.iter().map(|&game| work(game)).min().unwrap_or(1);
    (work(game) / (MOST_TIMES_THE_WORK * least_work)).max(1)
}

/// A rough measure of the work in a game. It has about n² moves, and a plain engine may search n² cells after each.
fn work(game: GameName) -> usize {
    const WORK_OF_ANY_GAME: usize = 150;
    match game {
        GameName::DualHex(size) => WORK_OF_ANY_GAME + size.area().pow(2),
        GameName::Annuvin(_) => WORK_OF_ANY_GAME,
    }
}

/// One of the games that take an engine furthest: to Ludii's limits, or to DualHex's largest group or longest chain.
fn long_game(game: GameName, options: &Options, random: &mut Random) -> Option<Record> {
    match game {
        GameName::DualHex(size) if random.one_in(rarity(game, options).isqrt()) => {
            largest_game(size, random)
        }
        GameName::Annuvin(_) if options.long_games && can_show_limits(options) => {
            let index = random.below(Extreme::all(game).count());
            Extreme::all(game).nth(index).map(Extreme::play)
        }
        _ => None,
    }
}

fn largest_game(size: Size, random: &mut Random) -> Option<Record> {
    let mut games = generate::largest_games(size, false, random.number());
    if games.is_empty() { None } else { Some(games.swap_remove(random.below(games.len()))) }
}
