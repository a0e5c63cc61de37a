//! The laws, which are statements that always hold for this crate's rules. Each [law](crate#glossary) is a constant,
//! such as [`NO_DRAW`]. Its page gives its claim, why it holds and what fault it would catch.
//!
//! A law is one plain function. proptest, quickcheck, the fuzzers, the exhaustive tests and `hexrules verify` only
//! supply its inputs. In a clone, `cargo test --test properties no_draw` runs one law.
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
            return Err(format!($($complaint)+));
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

/// Declares some laws. It makes a constant for each, and a list of them for [`all`].
macro_rules! laws {
    ($($constant:ident {
        name: $name:literal,
        claim: $claim:literal,
        why: $why:literal,
        catches: $catches:literal,
        check: $check:expr,
    })+) => {
        $(
            #[doc = concat!($claim, "\n\n**Name:** `", $name, "`")]
            #[doc = concat!("\n**Why it holds:** ", $why, "\n\n**It would catch** ", $catches)]
            pub const $constant: Law = Law { name: $name, statement: $claim, check: $check };
        )+

        pub(super) const LAWS: &[Law] = &[$($constant),+];
    };
}

mod annuvin;
mod any;
mod boards;
mod dualhex;
mod fields;
mod grid;
mod literal;
mod notation;
mod playouts;
mod round_trips;
mod shared;
mod values;
mod whole_turns;

use std::{error::Error, fmt};

pub use self::{
    annuvin::*, any::*, boards::*, dualhex::*, grid::*, notation::*, playouts::*, round_trips::*,
    shared::*, values::*, whole_turns::*,
};
use super::generate;
use crate::{AnyPosition, Game, dualhex::Board, record::Record, seeded};

/// The number of cases in which a law's premise held, or a description of what went wrong.
///
/// ```
/// use hexrules::testing::laws::{self, Check, Verdict};
///
/// // No stone can connect for both players here, so a law about double connections has nothing to judge.
/// let Check::DualHex(check) = laws::DOUBLE_CONNECTION.check() else { panic!("it takes a position") };
/// let verdict: Verdict = check(&"dualhex 3 WX=b2".parse()?);
/// assert_eq!(verdict, Ok(0));
/// # Ok::<(), hexrules::InvalidPosition>(())
/// ```
pub type Verdict = Result<u64, String>;

/// A law as a function, whose type shows what it takes.
///
/// ```
/// use hexrules::testing::laws::{self, Check};
///
/// let Check::DualHex(check) = laws::NO_DRAW.check() else { panic!("it takes a DualHex position") };
/// assert_eq!(check(&"dualhex 3 WX=b2".parse()?), Ok(1));
/// # Ok::<(), hexrules::InvalidPosition>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub enum Check {
    /// A DualHex board with a stone on every cell. It fails on any other.
    FullBoard(fn(&Board) -> Verdict),
    /// Any DualHex board.
    Board(fn(&Board) -> Verdict),
    /// A DualHex position, reachable or not.
    DualHex(fn(&crate::dualhex::Position) -> Verdict),
    /// An Annuvin position of either reading, reachable or not.
    Annuvin(fn(&crate::annuvin::Position) -> Verdict),
    /// A position of any game, reachable or not.
    Position(fn(&AnyPosition) -> Verdict),
    /// A game, from the standard start or from a set-up position.
    Game(fn(&Record) -> Verdict),
}

/// One statement that always holds, with the function that checks it.
///
/// ```
/// use hexrules::{record::Record, testing::laws};
///
/// // The law is checked at the start of each of the five turns that this game reaches.
/// let game: Record = "game: annuvin g5-f4 c1-d2 f4-e3 d2xe3".parse()?;
/// assert_eq!(laws::BUDGET_IS_SEVEN_MINUS_STONES.check_game(&game)?, 5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Law {
    name: &'static str,
    statement: &'static str,
    check: Check,
}

/// A law that failed, and how. It prints the name of the law, and what was found.
///
/// Only a fault in this crate's rules can cause one, so you will meet it only if you change them.
///
/// ```
/// use hexrules::testing::{generate, laws::{self, Broken}};
///
/// // After a change to the rules: the first law that some game breaks.
/// let mut games = (0..3).flat_map(generate::one_of_each);
/// let broken: Option<Broken> = games.find_map(|game| laws::check_game(&game).err());
/// assert_eq!(broken, None);
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Broken(String);

/// Every law.
///
/// ```
/// use hexrules::{record::Record, testing::laws};
///
/// // Which laws does this game put to the test?
/// let game: Record = "game: dualhex 1 WX@a1".parse()?;
/// let tested = laws::all().filter(|law| law.check_game(&game).unwrap() > 0);
/// let names: Vec<&str> = tested.map(|law| law.name()).collect();
/// assert!(names.contains(&"double-connection") && !names.contains(&"start-position"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn all() -> impl Iterator<Item = &'static Law> {
    [
        boards::LAWS,
        dualhex::LAWS,
        annuvin::LAWS,
        shared::LAWS,
        playouts::LAWS,
        values::LAWS,
        notation::LAWS,
        whole_turns::LAWS,
        round_trips::LAWS,
        grid::LAWS,
        any::LAWS,
    ]
    .into_iter()
    .flatten()
}

/// Checks every law on a game, from the standard start or from a set-up position.
///
/// It judges by the standard rules, whatever played the game. A [`Record`] holds only moves that those rules allow,
/// and its positions are this crate's own, so this cannot test a variant or another engine. For a variant, use
/// [`trace`](super::trace). For an engine, use [`conform`](super::conform).
///
/// Only `start-position` says nothing of a game that was set up.
///
/// ```
/// use hexrules::{record::Record, testing::laws};
///
/// let game: Record = "game: dualhex 3 BD@a1 BD@c1 WD@c3 BD@b2".parse()?;
/// assert_eq!(laws::check_game(&game), Ok(()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// It returns the first law that is broken.
pub fn check_game(record: &Record) -> Result<(), Broken> {
    for law in all() {
        law.check_game(record)?;
    }
    Ok(())
}

/// Checks every law that takes such a position, reachable or not.
///
/// ```
/// use hexrules::testing::laws;
///
/// let position = "annuvin-ludii white=d4 black=a1,g7 mover=white turns=2499 moves=9000".parse()?;
/// assert_eq!(laws::check_position(&position), Ok(()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// It returns the first law that is broken.
pub fn check_position(position: &AnyPosition) -> Result<(), Broken> {
    for law in all() {
        law.at_position(position)?;
    }
    Ok(())
}

/// Checks every law that takes such a board.
///
/// ```
/// use hexrules::testing::laws;
///
/// // No game leads to this board, and the laws hold on it all the same.
/// let board = "dualhex 2 WD=a1,b1,a2,b2".parse()?;
/// assert_eq!(laws::check_board(&board), Ok(()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// It returns the first law that is broken.
pub fn check_board(board: &Board) -> Result<(), Broken> {
    for law in all() {
        law.on_board(board)?;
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

    /// The law itself.
    pub fn check(&self) -> Check {
        self.check
    }

    /// Checks the law on a game, and counts the cases in which its premise held.
    ///
    /// A law about positions sees about 32 of the game's, the last among them. A law about boards
    /// sees the last board, and that board filled up in a way that depends on it alone.
    ///
    /// # Errors
    ///
    /// It fails if the law is broken.
    pub fn check_game(&self, record: &Record) -> Result<u64, Broken> {
        let mut cases = 0;
        match self.check {
            Check::Game(check) => cases = check(record).map_err(|how| self.broken(&how))?,
            Check::DualHex(_) | Check::Annuvin(_) | Check::Position(_) => {
                let length = record.moves().len();
                // An odd stride meets both stones of both players' turns.
                let stride = (length / 32) | 1;
                for position in record.positions().skip(length % stride).step_by(stride) {
                    cases += self.at_position(&position)?;
                }
            }
            Check::FullBoard(_) | Check::Board(_) => {
                if let Some(end) = record.position().dualhex() {
                    cases += self.on_board(&end.board())?;
                    cases += self.on_board(&generate::fill(end.board(), 0, seeded(end.key())))?;
                }
            }
        }
        Ok(cases)
    }

    fn at_position(&self, position: &AnyPosition) -> Result<u64, Broken> {
        let verdict = match (self.check, position) {
            (Check::DualHex(check), AnyPosition::DualHex(position)) => check(position),
            (Check::Annuvin(check), AnyPosition::Annuvin(position)) => check(position),
            (Check::Position(check), _) => check(position),
            _ => Ok(0),
        };
        verdict.map_err(|how| self.broken(&format!("{how}, at {position}")))
    }

    fn on_board(&self, board: &Board) -> Result<u64, Broken> {
        let verdict = match self.check {
            Check::FullBoard(check) if literal::is_full(board) => check(board),
            Check::Board(check) => check(board),
            _ => Ok(0),
        };
        verdict.map_err(|how| self.broken(&format!("{how}, on {board}")))
    }

    fn broken(&self, how: &str) -> Broken {
        Broken(format!("the law `{}` is broken: {how}", self.name))
    }
}

impl fmt::Display for Broken {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

crate::text::debug_as_display!(Broken);

impl Error for Broken {}
