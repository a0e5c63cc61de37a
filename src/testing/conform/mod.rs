//! The conformance kit. It checks whether another implementation follows the rules, and shows where it goes wrong.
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
//! A test is a *script*, which is a flat list of protocol commands with no answers in it. The source has a folder for
//! each of three jobs. `write` generates scripts, and `run` sends them to the engine and to the [`Referee`]. If a
//! reply differs, `explain` turns it into a [`Failure`].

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

/// A run stops after this many faults, since the engine is probably implementing different rules.
const MOST_FAULTS: usize = 24;

/// Tests the engine on stored corner cases, on seeded games, and on games that are constructed for what those leave
/// out. It compares the legal moves, the mover and the outcome, and it offers illegal moves.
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
/// It returns the first disagreement, after confirming, shrinking and explaining it.
pub fn check(engine: &mut dyn Engine, options: &Options) -> Result<Summary, Failure> {
    run_scripts(engine, options, suite::scripts(options))
}

/// Like [`check`], but on the one game that a fuzzer's `bytes` choose. When the bytes run out, the game is played on
/// to its end, so even the shortest input tests a whole game.
///
/// Each input is kept quick. It asks for the list of moves at only a few positions, and on a large DualHex board it
/// often plays a short game. A small share of inputs get the costly tests, such as pairs of positions that expose a
/// wrong cache key, or a game that reaches Ludii's limits.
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
/// It fails as [`check`] does. A panic in the engine is returned as an error too, even under libFuzzer.
pub fn check_bytes(
    engine: &mut dyn Engine,
    options: &Options,
    bytes: &[u8],
) -> Result<Summary, Failure> {
    run_scripts(engine, options, fuzzed::scripts(options, bytes))
}

/// Sends each script, and diagnoses the first fault. With `keep_going`, it diagnoses each distinct fault.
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
