//! Writes the script that looks for a count of games that wraps round.
//!
//! An engine may clear its board by counting games, and taking only the cells that bear the current count
//! as occupied. When the count wraps round, the stones that were never overwritten come back.

use super::nearby::Nearby;
use crate::{
    Cell, GameName,
    annuvin::Cells,
    dualhex::Size,
    record::Record,
    reference::square,
    testing::{
        conform::{
            options::Options,
            script::{QUESTIONS, Script},
        },
        generate::Plan,
    },
};

/// This is more than a counter of eight bits can tell apart.
const SHORT_GAMES: usize = 300;

/// The short games are the longest of about this many openings, since earlier games have seldom met those.
const OPENINGS: usize = 3_000;

/// The smallest DualHex board that has cells to spare outside a corner of four cells.
const ROOMY_SIDE: u8 = 3;

/// A game that leaves stones all over the board, and then hundreds of short games that keep to a corner.
///
/// Each short game ends in a position of its own, so an engine cannot answer it from a cache.
pub fn script(options: &Options, seed: u64) -> Script {
    // A small board is quick to list.
    let roomy = GameName::DualHex(Size::new(ROOMY_SIDE).expect("it is a size"));
    let game = options.covered.iter().copied().find(|&game| game >= roomy);
    let game = game.unwrap_or(options.first_game());
    let (plan, corner) = match game {
        GameName::DualHex(size) => (Plan::Fill, Vec::from_iter(square(2.min(size.get() - 1)))),
        GameName::Annuvin(_) => (Plan::Crowd, home_corners()),
    };
    let unit = options.unit();
    let mut script = unit.playing(&plan.play_seeded(game, seed), &[]);
    let openings = Nearby::search(Record::new(game), &corner, OPENINGS);
    for index in (0..openings.positions.len()).rev().cycle().take(SHORT_GAMES) {
        script.extend(unit.playing(&openings.game_to(index), &[]));
        script.extend(QUESTIONS);
    }
    script
}

/// The nine cells around each Annuvin player's corner.
fn home_corners() -> Vec<Cell> {
    let black = Cells::within(Cell { x: 0, y: 0 }, 2);
    let white = Cells::within(Cell { x: 6, y: 6 }, 2);
    Vec::from_iter(black | white)
}
