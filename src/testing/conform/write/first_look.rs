//! Writes short scripts that try a little of everything, on every board that a run covers.
//!
//! They come early, so that a plain fault on the last of the boards shows in seconds.

use super::{rows, vary::varied};
use crate::{
    Game, GameName,
    dualhex::Size,
    random::mix,
    record::Record,
    testing::{
        conform::{
            options::Options,
            script::{self, Command, QUESTIONS, Script},
        },
        generate::Plan,
    },
};

/// So many DualHex moves lead to each stone of each player's turn.
const FIRST_STONES: usize = 4;

/// Two games for each of Annuvin's plans, which between them have every count of stones.
const ANNUVIN_GAMES: u64 = 34;

/// More than a counter of eight bits can tell apart.
const UNTOUCHED_GAMES: usize = 300;

/// The smallest board on which a game has more than a few stones.
const ROOMY_SIDE: u8 = 3;

pub fn scripts(options: &Options) -> Vec<Script> {
    let seed = mix(!options.seed);
    let mut scripts = Vec::new();
    for &game in &options.covered {
        match game {
            GameName::DualHex(_) => scripts.extend(dualhex(game, options, seed)),
            GameName::Annuvin(_) => {
                let play = |index| Plan::nth(game, index).play_seeded(game, mix(seed ^ index));
                let games = Vec::from_iter((0..ANNUVIN_GAMES).map(play));
                scripts.extend(rows::scripts(&games, options.in_whole_turns()));
            }
        }
    }
    scripts.push(many_new_games(options, seed));
    scripts
}

/// Each of the two opening stones, the rows that a parser may misread, and one whole game.
fn dualhex(game: GameName, options: &Options, seed: u64) -> Vec<Script> {
    let mut scripts = Vec::new();
    // The list begins with the two kinds on one cell.
    for opening in game.start().legal_moves().take(2) {
        let mut opened = Record::new(game);
        opened.push(opening).expect("a listed move is legal");
        scripts.push(script::playing(&opened, false, &QUESTIONS));
    }
    let whole = Plan::Uniform.play_seeded(game, seed);
    scripts.extend(rows::scripts(&[whole.prefix(FIRST_STONES)], false));
    scripts.push(varied(&whole, 1, options, seed));
    scripts
}

/// A game that leaves stones all over the board, and then hundreds of games in which nothing is played.
///
/// An engine may clear its board by counting games, and taking only the cells that bear the current count
/// as occupied. When the count wraps round, the stones that were never overwritten come back.
fn many_new_games(options: &Options, seed: u64) -> Script {
    // A small board is quick to list.
    let roomy = GameName::DualHex(Size::new(ROOMY_SIDE).expect("it is a size"));
    let game = options.covered.iter().copied().find(|&game| game >= roomy);
    let game = game.unwrap_or(options.first_game());
    let plan = match game {
        GameName::DualHex(_) => Plan::Fill,
        GameName::Annuvin(_) => Plan::Crowd,
    };
    let mut script = script::playing(&plan.play_seeded(game, seed), options.in_whole_turns(), &[]);
    for _ in 0..UNTOUCHED_GAMES {
        script.push(Command::NewGame(game));
        script.extend(QUESTIONS);
    }
    script
}
