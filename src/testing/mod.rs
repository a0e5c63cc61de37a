//! Tools for testing these rules, and your own code. Needs the feature `testing`.
//!
//! - [`laws`] states what always holds for this crate's rules.
//! - [`generate`] makes legal games that reach the rare rules, and shrinks them.
//! - [`trace`] tests rules of your own.
//! - [`conform`] checks another implementation.
//!
//! The features `proptest`, `quickcheck` and `arbitrary` each implement that crate's `Arbitrary`
//! for [`Record`], the three position types and
//! [`Board`](crate::dualhex::Board). The module `sample` has narrower types, and
//! `strategies` has proptest strategies with parameters.
//!
//! ```
//! use hexrules::{Game, testing::generate};
//!
//! // A claim that is false, and a short game that shows it.
//! let never_won = |game: &hexrules::record::Record| game.position().outcome().is_none();
//! let game = generate::game("dualhex 9".parse()?, 1);
//! assert!(!never_won(&game));
//! assert!(generate::minimise(game, |game| !never_won(game)).moves().len() < 9);
//! # Ok::<(), hexrules::ParseError>(())
//! ```

pub mod conform;
#[cfg(any(feature = "proptest", feature = "quickcheck", feature = "arbitrary"))]
mod drivers;
pub mod generate;
pub mod laws;
mod panics;
mod random;
#[cfg(any(feature = "proptest", feature = "quickcheck", feature = "arbitrary"))]
pub mod sample;
#[cfg(feature = "proptest")]
pub mod strategies;
pub mod trace;

use crate::{AnyMove, AnyPosition, record::Record};

/// One move of a game, with the positions around it.
#[derive(Clone, Copy)]
struct Step<P = AnyPosition, M = AnyMove> {
    before: P,
    mv: M,
    after: P,
}

type DualHexStep = Step<crate::dualhex::Position, crate::dualhex::Move>;
type AnnuvinStep = Step<crate::annuvin::Position, crate::annuvin::Move>;

impl Step {
    fn dualhex(self) -> Option<DualHexStep> {
        let AnyMove::DualHex(mv) = self.mv else { return None };
        Some(Step { before: self.before.dualhex()?, mv, after: self.after.dualhex()? })
    }

    fn annuvin(self) -> Option<AnnuvinStep> {
        let mv = self.mv.annuvin()?;
        Some(Step { before: self.before.annuvin()?, mv, after: self.after.annuvin()? })
    }
}

fn steps(record: &Record) -> impl Iterator<Item = Step> {
    let mut before = record.start();
    (record.positions().skip(1).zip(record.moves())).map(move |(after, &mv)| Step {
        before: std::mem::replace(&mut before, after),
        mv,
        after,
    })
}
