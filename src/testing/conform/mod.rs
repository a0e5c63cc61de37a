//! The conformance kit: is another implementation right, and if not, where does it go wrong?
//!
//! Implement [`Engine`], then call [`check`] from a test or [`check_bytes`] from a fuzz target.
//! `hexrules conform` runs the same checker on a program in any language. See
//! `examples/conformance/` for a whole engine.
//!
//! ```
//! use hexrules::testing::conform::{self, Options, Referee};
//!
//! let mut options = Options::new("dualhex 3".parse()?);
//! options.games = Some(10);
//! let summary = conform::check(&mut Referee::new(), &options)?;
//! assert!(summary.positions > 100);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # How it works
//!
//! A test is a *script*: a flat list of protocol commands, with no answers in it. `suite` writes the
//! scripts of a run without asking the engine anything. For each game `explore` writes one that asks
//! everything and offers illegal moves of each new sort, and `vary` writes one that leaves questions
//! out, reorders and repeats them. A `session` sends a script line by line to the engine and to the
//! [`Referee`], and the first reply that differs is a *fault*. Since the rules judge as it is sent, any
//! part of a script is a script. So `diagnose` can confirm the fault on a fresh engine, `shrink` can cut
//! the script down, and `guess` can name a rule if the game alone shows the fault. `advice` tries other
//! options, and `report` makes a [`Failure`] of it all.

mod advice;
mod diagnose;
mod engine;
mod explore;
mod fault;
mod guess;
mod illegal;
mod options;
mod panics;
mod protocol;
mod referee;
mod report;
mod script;
mod session;
mod shrink;
mod sorts;
mod suite;
mod summary;
mod turns;
mod vary;

use alloc::vec::Vec;

use diagnose::{Earlier, diagnose};
pub use engine::{Answer, Engine};
pub use options::Options;
pub use referee::Referee;
pub use report::Failure;
use script::Script;
use session::Session;
pub use summary::Summary;

/// An engine with more faults than this plays another game.
const MOST_FAULTS: usize = 24;

/// Takes the engine through every sort of case: named corners, seeded games, and games constructed
/// for what those leave out. It compares the legal moves, mover and outcome, and offers illegal moves.
///
/// A run asks some hundreds of thousands of questions, so build with optimisation.
///
/// # Errors
///
/// The first disagreement, confirmed, shrunk and explained.
pub fn check(engine: &mut dyn Engine, options: &Options) -> Result<Summary, Failure> {
    run(engine, options, suite::scripts(options))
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
    run(engine, options, suite::fuzzed(options, bytes))
}

fn run(
    engine: &mut dyn Engine,
    options: &Options,
    scripts: impl IntoIterator<Item = Script>,
) -> Result<Summary, Failure> {
    let mut session = Session::new(engine, options);
    let mut summary = Summary::new(options);
    let mut earlier = Earlier::default();
    let mut failures = Vec::new();
    'run: for script in scripts {
        // A fault that has been reported is passed over, so the same script may then show another.
        loop {
            let fault = match session.send(&script) {
                Ok(game) => {
                    summary.add(&game);
                    earlier.push(script);
                    break;
                }
                Err(fault) => *fault,
            };
            let Some(mut diagnosis) = diagnose(&mut session, fault, &earlier) else { break };
            let can_go_on = !diagnosis.to_pass_over.is_empty();
            if can_go_on && !session.pass_over(&diagnosis.to_pass_over) {
                break;
            }
            if can_go_on && failures.is_empty() {
                advice::add(&mut session, &mut diagnosis);
            } else if !can_go_on && options.keep_going {
                diagnosis.notes.push("The run cannot go on past this.".into());
            }
            failures.push(Failure::new(options, diagnosis));
            if !options.keep_going || !can_go_on || failures.len() == MOST_FAULTS {
                break 'run;
            }
        }
    }
    if !failures.is_empty() {
        let first = failures.remove(0);
        return Err(first.followed_by(failures));
    }
    summary.positions = session.positions;
    summary.refusals = session.refusals;
    Ok(summary)
}
