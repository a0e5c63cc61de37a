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
//! A test is a *script*: a flat list of protocol commands, with no answers in it. The source has a folder
//! for each of three jobs: to `write` scripts, to `run` them against the engine and the [`Referee`], and
//! to `explain` a reply that differs, as a [`Failure`].

mod engine;
mod explain;
mod options;
mod protocol;
mod referee;
mod run;
mod script;
mod summary;
mod unit;
mod write;

pub use engine::{Answer, Engine};
pub use explain::failure::Failure;
use explain::{
    advice,
    diagnose::{Earlier, diagnose},
};
pub use options::Options;
pub use referee::Referee;
use run::session::Session;
use script::Script;
pub use summary::Summary;
use write::{fuzzed, suite};

/// An engine with more faults than this plays another game.
const MOST_FAULTS: usize = 24;

/// Takes the engine through every sort of case: stored corner cases, seeded games, and games constructed
/// for what those leave out. It compares the legal moves, mover and outcome, and offers illegal moves.
///
/// A run asks some hundreds of thousands of questions, so build this crate with optimisation:
/// put `opt-level = 3` under `[profile.dev.package.hexrules]` in your Cargo.toml.
///
/// ```
/// use hexrules::testing::conform::{self, Options, Referee};
///
/// let mut engine = Referee::new(); // Yours goes here.
/// let mut options = Options::new("dualhex 2".parse()?);
/// options.games = Some(5);
/// let summary = conform::check(&mut engine, &options)?;
/// assert!(summary.rules_not_met.is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// The first disagreement, confirmed, shrunk and explained.
pub fn check(engine: &mut dyn Engine, options: &Options) -> Result<Summary, Failure> {
    run_scripts(engine, options, suite::scripts(options))
}

/// Like [`check`], but on the one game that a fuzzer's `bytes` choose. When they run out the game is
/// played on to its end, so that even the shortest input tests a whole game. In Annuvin one input in 64 also
/// plays to Ludii's limits, or past them.
///
/// ```
/// use hexrules::testing::conform::{self, Options, Referee};
///
/// // The body of a fuzz target.
/// let bytes = b"from the fuzzer";
/// let summary = conform::check_bytes(&mut Referee::new(), &Options::annuvin(), bytes)?;
/// assert!(summary.positions > 10);
/// # Ok::<(), conform::Failure>(())
/// ```
///
/// # Errors
///
/// As for [`check`]. A panic in the engine is one too, even under libFuzzer.
pub fn check_bytes(
    engine: &mut dyn Engine,
    options: &Options,
    bytes: &[u8],
) -> Result<Summary, Failure> {
    run_scripts(engine, options, fuzzed::scripts(options, bytes))
}

/// Sends each script, and diagnoses the first fault; with `keep_going`, each distinct one.
fn run_scripts(
    engine: &mut dyn Engine,
    options: &Options,
    scripts: impl IntoIterator<Item = Script>,
) -> Result<Summary, Failure> {
    let mut session = Session::new(engine, options);
    let mut summary = Summary::new(options);
    let mut earlier = Earlier::default();
    let mut diagnoses = Vec::new();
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
            if can_go_on && diagnoses.is_empty() {
                advice::add(&mut session, &mut diagnosis);
            } else if !can_go_on && options.keep_going {
                diagnosis.notes.push("The run cannot go on past this.".into());
            }
            diagnoses.push(diagnosis);
            if !options.keep_going || !can_go_on || diagnoses.len() == MOST_FAULTS {
                break 'run;
            }
        }
    }
    if let Some(failure) = Failure::of(options, diagnoses) {
        return Err(failure);
    }
    summary.positions = session.positions;
    summary.refusals = session.refusals;
    Ok(summary)
}
