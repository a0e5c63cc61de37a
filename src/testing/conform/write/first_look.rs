//! Writes short scripts that try a little of everything, on every board that a run covers.
//!
//! They come early, so that a plain fault on the last of the boards shows in seconds.

use super::{new_games, rows, vary::varied};
use crate::{
    Game, GameName,
    random::mix,
    record::Record,
    testing::{
        conform::{
            options::Options,
            script::{QUESTIONS, Script},
        },
        generate::Plan,
    },
};

/// This many DualHex moves lead through each stone of each player's turn.
const FIRST_STONES: usize = 4;

/// This is two games for each of Annuvin's plans. Together they reach every count of stones.
const ANNUVIN_GAMES: u64 = 34;

pub fn scripts(options: &Options) -> Vec<Script> {
    let seed = mix(!options.seed);
    let mut scripts = Vec::new();
    for &game in &options.covered {
        match game {
            GameName::DualHex(_) => scripts.extend(dualhex(game, options, seed)),
            GameName::Annuvin(_) => {
                let play = |index| Plan::nth(game, index).play_seeded(game, mix(seed ^ index));
                let games = Vec::from_iter((0..ANNUVIN_GAMES).map(play));
                scripts.extend(rows::scripts(&games, options.unit()));
            }
        }
    }
    scripts.push(new_games::script(options, seed));
    scripts
}

/// The scripts play each of the two opening stones, offer the rows that a parser may misread, and play one whole
/// game.
fn dualhex(game: GameName, options: &Options, seed: u64) -> Vec<Script> {
    let mut scripts = Vec::new();
    // The list begins with the two kinds on one cell.
    for opening in game.start().legal_moves().take(2) {
        let mut opened = Record::new(game);
        opened.push(opening).expect("a listed move is legal");
        scripts.push(options.unit().playing(&opened, &QUESTIONS));
    }
    let whole = Plan::Uniform.play_seeded(game, seed);
    scripts.extend(rows::scripts(&[whole.prefix(FIRST_STONES)], options.unit()));
    scripts.push(varied(&whole, 1, options, seed));
    scripts
}
