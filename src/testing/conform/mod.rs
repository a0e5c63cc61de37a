//! The conformance kit: is another implementation right, and if not, where does it go wrong?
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
mod cases;
mod dialect;
mod examiner;
mod hints;
mod investigate;
mod offers;
mod panics;
mod protocol;
mod referee;
mod report;
mod session;
mod suite;
mod summary;

use alloc::{boxed::Box, string::String, vec::Vec};
use core::error::Error;

use crate::{GameName, dualhex::Size};
use dialect::Dialect;
pub use referee::Referee;
pub use report::Failure;
use session::{Session, Trial};
pub use summary::Summary;

/// An engine's answer. An error means that it could not answer at all, and ends the run. One of
/// kind [`TimedOut`](std::io::ErrorKind::TimedOut) is not tried again while shrinking.
pub type Answer<T> = Result<T, Box<dyn Error + Send + Sync>>;

/// An implementation under test. It mirrors the [protocol](crate::spec::protocol), and speaks
/// canonical [notation](crate::spec::notation). A panic is caught, and reported as a fault.
///
/// # Errors
///
/// Any method may fail, for an engine that could not answer. The run then reports that as a fault.
#[expect(clippy::missing_errors_doc, reason = "the trait says it once for all its methods")]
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

    /// Becomes a brand-new engine, as with `*self = Self::default()`, and returns `true`.
    ///
    /// A disagreement is confirmed on a fresh engine, so that state which outlives
    /// [`new_game`](Self::new_game) is not blamed on a rule. If you leave this out, the kit instead
    /// replays games that the engine got right before, which catches most such state.
    fn restart(&mut self) -> Answer<bool> {
        Ok(false)
    }
}

/// What to check. Make one with [`new`](Self::new) or [`dualhex`](Self::dualhex), then set fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Chooses the games. It repeats within a release only.
    pub seed: u64,
    /// How many seeded games to play, beside the constructed ones; `None` for the usual number.
    pub games: Option<u32>,
    /// Annuvin only: the engine's moves are [whole turns](crate::spec::protocol#whole-turns).
    pub turns: bool,
    /// Annuvin only: whether to end with games of thousands of moves, which show whether Ludii's
    /// limits draw a game. On by default.
    pub long_games: bool,
    /// Whether to go on after a disagreement, and report [each](Failure::each) distinct fault once.
    /// The command's `--keep-going`.
    pub keep_going: bool,
    /// Whether the engine can list its moves. If not, many more legal moves are played instead.
    /// On by default; the command's `--no-list` turns it off.
    pub list: bool,
    /// Whether the engine refuses illegal moves. If not, none is offered. On by default; the
    /// command's `--no-refusals` turns it off.
    pub refusals: bool,
    game: GameName,
    many_sizes: bool,
}

impl Options {
    /// Checks exactly this game.
    pub fn new(game: GameName) -> Self {
        Self {
            seed: 0,
            games: None,
            turns: false,
            long_games: true,
            keep_going: false,
            list: true,
            refusals: true,
            game,
            many_sizes: false,
        }
    }

    /// Checks DualHex at sizes from 1 to 26.
    pub fn dualhex() -> Self {
        Self { many_sizes: true, ..Self::new(GameName::DualHex(Size::default())) }
    }

    fn covers(&self, game: GameName) -> bool {
        game == self.game || (self.many_sizes && matches!(game, GameName::DualHex(_)))
    }

    /// Small boards come first, since their games are the easiest to read, but for the smallest.
    fn games_covered(&self) -> Vec<GameName> {
        let sizes = Size::all().skip(1).chain(Size::new(1)).map(GameName::DualHex);
        if self.many_sizes { sizes.collect() } else { [self.game].into() }
    }

    fn dialect(&self) -> Dialect {
        let turns = self.turns && matches!(self.game, GameName::Annuvin(_));
        if turns { Dialect::Turns } else { Dialect::Moves }
    }
}

/// Takes the engine through every sort of case: named corners, seeded games, and games constructed
/// for what those leave out. It compares the legal moves, mover and outcome, and offers illegal moves.
///
/// A run asks some hundreds of thousands of questions, so build with optimisation.
///
/// # Errors
///
/// The first disagreement, confirmed, shrunk and explained.
pub fn check(engine: &mut dyn Engine, options: &Options) -> Result<Summary, Failure> {
    run(engine, options, suite::trials(options))
}

/// Like [`check`], but on the one game that a fuzzer's `bytes` choose. When they run out the game is
/// played on to its end, so that even the shortest input tests a whole game.
///
/// # Errors
///
/// As for [`check`]. A panic in the engine is one too, even under libFuzzer.
pub fn check_bytes(
    engine: &mut dyn Engine,
    options: &Options,
    bytes: &[u8],
) -> Result<Summary, Failure> {
    run(engine, options, [suite::fuzzed(options, bytes)])
}

fn run(
    engine: &mut dyn Engine,
    options: &Options,
    trials: impl IntoIterator<Item = Trial>,
) -> Result<Summary, Failure> {
    /// An engine with more faults than this plays another game.
    const MOST_FAULTS: usize = 24;
    let (mut session, mut summary) = (Session::new(engine, options), Summary::new(options));
    let mut failures = Vec::new();
    // The first trial that passed, and the latest.
    let mut passed: Vec<Trial> = Vec::new();
    'run: for trial in trials {
        while let Err(mismatch) = session.compare(&trial) {
            let mut finding = investigate::investigate(&mut session, &trial, *mismatch, &passed);
            let (usable, known) = (!finding.faults.is_empty(), session.known.len());
            finding.faults.retain(|fault| !session.known.contains(fault));
            let mut other_reading = None;
            if usable && failures.is_empty() {
                other_reading = finding.rule.and_then(|_| hints::other_reading(&mut session));
                let hints = hints::hints(&mut session, &finding);
                finding.notes.extend(hints);
            } else if !usable && options.keep_going {
                finding.notes.push("The run cannot go on past this.".into());
            }
            session.known.append(&mut finding.faults);
            if usable && session.known.len() == known {
                continue 'run;
            }
            failures.push(Failure::new(options, finding, other_reading));
            if !options.keep_going || !usable || failures.len() == MOST_FAULTS {
                break 'run;
            }
        }
        summary.add(&trial.record);
        passed.truncate(1);
        passed.push(trial);
    }
    (summary.positions, summary.refusals) = (session.positions, session.refusals);
    let mut failures = failures.into_iter();
    failures.next().map_or(Ok(summary), |first| Err(first.followed_by(failures.collect())))
}
