//! The conformance kit: is another implementation right, and if not, which rule does it break?
//!
//! Implement [`Engine`], then call [`check`] from a test or [`check_bytes`] from a fuzz target.
//! `hexrules conform` runs the same checker on a program in any language. See
//! `examples/conformance/` for a whole engine.
//!
//! ```
//! use hexrules::testing::conform::{self, Options, Referee};
//!
//! let mut options = Options::new("dualhex 4".parse()?);
//! options.games = Some(10);
//! let summary = conform::check(&mut Referee::new(), &options)?;
//! assert!(summary.positions > 100);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod blame;
mod dialect;
mod investigate;
mod mistakes;
mod probes;
mod referee;
mod report;
mod session;

use alloc::{boxed::Box, string::String, vec::Vec};
use core::error::Error;

use super::generate::{self, Plan};
use crate::{GameName, annuvin::Reading, dualhex::Size, record::Record, seeded};
pub use referee::Referee;
pub use report::{Failure, Summary};
use session::{Depth, Session};

/// An engine's answer. An error means that it could not answer at all, and ends the run. One of
/// kind [`TimedOut`](std::io::ErrorKind::TimedOut) is not tried again while shrinking.
pub type Answer<T> = Result<T, Box<dyn Error + Send + Sync>>;

/// An implementation under test. It mirrors the [protocol](crate::spec::protocol), and speaks
/// canonical [notation](crate::spec::notation). A panic is caught, and reported as a fault.
pub trait Engine {
    /// Starts `dualhex 9`, `annuvin` or `annuvin-ludii` afresh; `false` if that is not offered.
    fn new_game(&mut self, game: &str) -> Answer<bool>;

    /// Each legal move once, in any order; none once the game is over.
    fn legal_moves(&mut self) -> Answer<Vec<String>>;

    /// Plays a move; or refuses it with `false`, and changes nothing.
    fn play(&mut self, mv: &str) -> Answer<bool>;

    /// `white`, `black`, or `none` once the game is over.
    fn to_move(&mut self) -> Answer<String>;

    /// `none`, `white`, `black` or `draw`.
    fn outcome(&mut self) -> Answer<String>;
}

/// What to check. Make one with [`new`](Self::new) or [`dualhex`](Self::dualhex), then set fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Chooses the games. It repeats within a release only.
    pub seed: u64,
    /// How many seeded games to play; `None` for a number that takes a few seconds.
    pub games: Option<u32>,
    /// Annuvin only: the engine's moves are [whole turns](crate::spec::protocol#whole-turns).
    pub turns: bool,
    /// Annuvin only: whether to end with games of thousands of moves, which show whether Ludii's
    /// limits draw a game. On by default.
    pub long_games: bool,
    game: GameName,
    many_sizes: bool,
}

impl Options {
    /// Checks exactly this game.
    pub fn new(game: GameName) -> Self {
        Self { seed: 0, games: None, turns: false, long_games: true, game, many_sizes: false }
    }

    /// Checks DualHex at sizes from 1 to 26.
    pub fn dualhex() -> Self {
        Self { many_sizes: true, ..Self::new(GameName::DualHex(Size::default())) }
    }

    fn covers(&self, game: GameName) -> bool {
        game == self.game || (self.many_sizes && matches!(game, GameName::DualHex(_)))
    }

    /// The named corners, then the seeded games, then the long ones.
    fn suite(&self) -> impl Iterator<Item = Record> {
        let count = self.games.unwrap_or(match self.game {
            GameName::DualHex(_) if self.many_sizes => 200,
            GameName::DualHex(size) => (50_000 / u32::from(size.get()).pow(3)).clamp(5, 200),
            GameName::Annuvin(_) => 78,
        });
        let mut random = seeded(self.seed);
        // A limit can end a game in mid-turn, which an engine of whole turns cannot show.
        let possible = !self.turns || self.game != GameName::Annuvin(Reading::Ludii);
        let marathons = if self.long_games && possible { Plan::marathons(self.game) } else { &[] };
        let ordinary = (0..count).map(move |index| {
            let game = if self.many_sizes { sized_game(index, count) } else { self.game };
            (game, Plan::nth(game, index.into()))
        });
        let plans = ordinary.chain(marathons.iter().map(|&plan| (self.game, plan)));
        let corners = generate::corners().into_iter().filter(|game| self.covers(game.game()));
        corners.chain(plans.map(move |(game, plan)| plan.play_seeded(game, random())))
    }
}

/// Small boards first, since they meet rare rules soonest. The large ones lie on both sides of
/// where 64, 128 and 256 bits run out.
fn sized_game(index: u32, count: u32) -> GameName {
    const SMALL: [u8; 12] = [3, 4, 5, 3, 2, 4, 6, 3, 5, 4, 1, 7];
    const LARGE: [u8; 12] = [26, 19, 16, 13, 12, 11, 10, 9, 9, 9, 8, 8];
    let side = match LARGE.get((count - 1 - index) as usize) {
        Some(&side) if index >= count / 2 => side,
        _ => SMALL[index as usize % SMALL.len()],
    };
    GameName::DualHex(Size::new(side).unwrap_or_default())
}

/// Plays the named corner vectors and then seeded games. At every position it compares the legal
/// moves, mover and outcome, and offers illegal moves. A disagreement is shrunk and explained.
pub fn check(engine: &mut dyn Engine, options: &Options) -> Result<Summary, Failure> {
    check_games(engine, options, options.suite())
}

/// Like [`check`], but on the one game that a fuzzer's `bytes` choose.
pub fn check_bytes(
    engine: &mut dyn Engine,
    options: &Options,
    bytes: &[u8],
) -> Result<Summary, Failure> {
    let (game, bytes) = match bytes.split_first() {
        Some((&size, rest)) if options.many_sizes => {
            (GameName::DualHex(generate::nth_size(size.into())), rest)
        }
        _ => (options.game, bytes),
    };
    check_games(engine, options, [generate::game_from_bytes(game, bytes)])
}

fn check_games(
    engine: &mut dyn Engine,
    options: &Options,
    games: impl IntoIterator<Item = Record>,
) -> Result<Summary, Failure> {
    let mut session = Session::new(engine, options);
    let mut summary = Summary::new(options.game);
    for game in games {
        match session.compare(&game, Depth::Probing) {
            Ok(positions) => summary.add(&game, positions),
            Err(mismatch) => return Err(investigate::explain(&mut session, options, *mismatch)),
        }
    }
    Ok(summary)
}
