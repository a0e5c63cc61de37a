//! What always holds. The [specification](crate::spec::laws) lists the laws.
//!
//! Each law is one plain function. proptest, quickcheck, the fuzzers, the exhaustive tests and
//! `hexrules verify` only feed it. In the source, each says why it holds and what it would catch.
//!
//! ```
//! use hexrules::testing::{generate, laws};
//!
//! for game in generate::one_of_each(1) {
//!     laws::check_game(&game)?;
//! }
//! # Ok::<(), laws::Broken>(())
//! ```

/// Ends a law with a failure unless the condition holds.
macro_rules! ensure {
    ($holds:expr, $($complaint:tt)+) => {
        let holds: bool = $holds;
        if !holds {
            return Err(alloc::format!($($complaint)+));
        }
    };
}

/// Ends a law with a failure unless two values are equal.
macro_rules! ensure_eq {
    ($found:expr, $expected:expr, $($what:tt)+) => {
        let (found, expected) = (&$found, &$expected);
        ensure!(found == expected, "{}: found {found:?}, expected {expected:?}", format_args!($($what)+));
    };
}

mod annuvin;
mod boards;
mod dualhex;
mod shared;
mod stored;

use alloc::{format, string::String};
use core::{error::Error, fmt};

use super::{dualhex_in, generate};
use crate::{AnyPosition, Game, dualhex::Board, record::Record, seeded};

/// In how many cases a law's premise held, or what went wrong.
type Verdict = Result<u64, String>;

#[derive(Clone, Copy, Debug)]
enum Check {
    Board(fn(&Board) -> Verdict),
    Position(fn(&AnyPosition) -> Verdict),
    Game(fn(&Record) -> Verdict),
    /// A law that counts from the usual start, and so says nothing of a game that was set up.
    History(fn(&Record) -> Verdict),
}

/// One invariant.
#[derive(Clone, Copy, Debug)]
pub struct Law {
    name: &'static str,
    statement: &'static str,
    check: Check,
}

/// A law that failed, and how.
#[derive(Clone, PartialEq, Eq)]
pub struct Broken {
    law: &'static str,
    detail: String,
}

/// Every law.
pub fn all() -> impl Iterator<Item = &'static Law> {
    [boards::LAWS, dualhex::LAWS, annuvin::LAWS, shared::LAWS, stored::LAWS].into_iter().flatten()
}

/// Checks every law on a game.
///
/// # Errors
///
/// With the first law that is broken.
pub fn check_game(record: &Record) -> Result<(), Broken> {
    all().try_for_each(|law| law.check_game(record).map(drop))
}

/// Checks every law about positions on a position, reachable or not.
///
/// # Errors
///
/// With the first law that is broken.
pub fn check_position(position: &AnyPosition) -> Result<(), Broken> {
    all().try_for_each(|law| law.check_position(position).map(drop))
}

/// Checks every law about DualHex boards on a board.
///
/// # Errors
///
/// With the first law that is broken.
pub fn check_board(board: &Board) -> Result<(), Broken> {
    all().try_for_each(|law| law.check_board(board).map(drop))
}

impl Law {
    /// The name, such as `no-draw`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The law in a sentence.
    pub fn statement(&self) -> &'static str {
        self.statement
    }

    /// Whether this is a law about single positions, and so one for
    /// [`check_position`](Self::check_position).
    pub fn is_about_positions(&self) -> bool {
        matches!(self.check, Check::Position(_))
    }

    /// Checks the law on a game, and counts the cases in which its premise held.
    ///
    /// A law about positions sees about 32 of the game's, the last among them. A law about boards
    /// sees the last board, and that board filled up in a way that depends on it alone.
    ///
    /// # Errors
    ///
    /// If the law is broken.
    pub fn check_game(&self, record: &Record) -> Result<u64, Broken> {
        let last = record.position();
        match self.check {
            Check::History(_) if record.start() != record.game().start() => Ok(0),
            Check::Game(check) | Check::History(check) => {
                check(record).map_err(|detail| self.broken(detail))
            }
            Check::Position(_) => {
                let length = record.moves().len();
                let stride = (length / 32) | 1;
                let sample = record.positions().skip(length % stride).step_by(stride);
                sample.map(|position| self.check_position(&position)).sum()
            }
            Check::Board(_) => (dualhex_in(last).iter())
                .flat_map(|end| [end.board(), generate::fill(end.board(), 0, seeded(end.key()))])
                .map(|board| self.check_board(&board))
                .sum(),
        }
    }

    /// Checks the law on one position. It counts 0 cases unless it is a law about such positions.
    ///
    /// # Errors
    ///
    /// If the law is broken.
    pub fn check_position(&self, position: &AnyPosition) -> Result<u64, Broken> {
        let Check::Position(check) = self.check else { return Ok(0) };
        check(position).map_err(|detail| self.broken(format!("{detail}, at {position}")))
    }

    /// Checks the law on one board. It counts 0 cases unless it is a law about such boards.
    ///
    /// # Errors
    ///
    /// If the law is broken.
    pub fn check_board(&self, board: &Board) -> Result<u64, Broken> {
        let Check::Board(check) = self.check else { return Ok(0) };
        check(board).map_err(|detail| self.broken(format!("{detail}, on {board}")))
    }

    fn broken(&self, detail: String) -> Broken {
        Broken { law: self.name, detail }
    }
}

impl Broken {
    /// The name of the law.
    pub fn law(&self) -> &'static str {
        self.law
    }
}

impl fmt::Display for Broken {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "the law `{}` is broken: {}", self.law, self.detail)
    }
}

crate::text::debug_as_display!(Broken);

impl Error for Broken {}
