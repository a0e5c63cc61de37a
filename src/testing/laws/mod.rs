//! What always holds. Each law has a page below, with its claim, why it holds and what it would catch.
//!
//! A law is one plain function. proptest, quickcheck, the fuzzers, the exhaustive tests and
//! `hexrules verify` only feed it. In a clone, `cargo test --test properties no_draw` runs one.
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
        let found = &$found;
        let expected = &$expected;
        ensure!(found == expected, "{}: found {found:?}, expected {expected:?}", format_args!($($what)+));
    };
}

/// States some laws, each once. This makes both their entries in [`all`] and their pages in rustdoc.
macro_rules! laws {
    ($($page:ident {
        name: $name:literal,
        claim: $claim:literal,
        why: $why:literal,
        catches: $catches:literal,
        check: $check:expr,
    })+) => {
        pub(super) const LAWS: &[Law] = &[$(Law { name: $name, statement: $claim, check: $check }),+];

        #[cfg(doc)]
        pub mod pages {$(
            #[doc = concat!($claim, "\n\n**Name:** `", $name, "`")]
            #[doc = concat!("\n**Why it holds:** ", $why, "\n\n**It would catch** ", $catches)]
            pub mod $page {}
        )+}
    };
}

mod annuvin;
mod boards;
mod dualhex;
mod shared;
mod stored;

use alloc::{format, string::String};
use core::{error::Error, fmt};

#[cfg(doc)]
pub use self::{
    annuvin::pages::*, boards::pages::*, dualhex::pages::*, shared::pages::*, stored::pages::*,
};
use super::{dualhex_in, generate};
use crate::{AnyPosition, Game, dualhex::Board, record::Record, seeded};

/// In how many cases a law's premise held, or what went wrong.
type Verdict = Result<u64, String>;

#[derive(Clone, Copy, Debug)]
enum Check {
    Board(fn(&Board) -> Verdict),
    Position(fn(&AnyPosition) -> Verdict),
    Game(fn(&Record) -> Verdict),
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

/// Checks every law on a game, from the usual start or from a set-up position.
///
/// Only `start-position` says nothing of a game that was set up.
///
/// # Errors
///
/// With the first law that is broken.
pub fn check_game(record: &Record) -> Result<(), Broken> {
    for law in all() {
        law.check_game(record)?;
    }
    Ok(())
}

/// Checks every law about positions on a position, reachable or not.
///
/// # Errors
///
/// With the first law that is broken.
pub fn check_position(position: &AnyPosition) -> Result<(), Broken> {
    for law in all() {
        law.check_position(position)?;
    }
    Ok(())
}

/// Checks every law about DualHex boards on a board.
///
/// # Errors
///
/// With the first law that is broken.
pub fn check_board(board: &Board) -> Result<(), Broken> {
    for law in all() {
        law.check_board(board)?;
    }
    Ok(())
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

    /// For authors of test drivers: whether this is a law about single positions, and so one for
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
        let mut cases = 0;
        match self.check {
            Check::Game(check) => cases = check(record).map_err(|detail| self.broken(detail))?,
            Check::Position(_) => {
                let length = record.moves().len();
                // An odd stride meets both stones of both players' turns.
                let stride = (length / 32) | 1;
                for position in record.positions().skip(length % stride).step_by(stride) {
                    cases += self.check_position(&position)?;
                }
            }
            Check::Board(_) => {
                if let Some(end) = dualhex_in(record.position()) {
                    cases += self.check_board(&end.board())?;
                    cases +=
                        self.check_board(&generate::fill(end.board(), 0, seeded(end.key())))?;
                }
            }
        }
        Ok(cases)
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
