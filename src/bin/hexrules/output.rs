//! How commands report: why they stop, and progress.

use std::{fmt::Display, io, path::Path};

use hexrules::{Game, record::RecordError};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Why a command did not succeed.
#[derive(Debug)]
pub enum Stop {
    /// A rule or law was broken. There is no message if the results already say so.
    Broken(Option<String>),
    /// The command could not do its job.
    Unable(String),
    /// Whoever was reading the results has seen enough.
    PipeClosed,
}

impl Stop {
    pub fn in_file(path: &Path, reason: impl Display) -> Self {
        Self::Unable(format!("{}: {reason}", path.display()))
    }

    /// A fault in the moves that came from `source`, with the board on which one was refused.
    pub fn in_record(source: &str, error: &RecordError) -> Self {
        let board = error.position().map(|at| format!("\n\n{}", at.diagram())).unwrap_or_default();
        let message = format!("{source}: {error}{board}");
        if error.breaks_rules() { Self::Broken(Some(message)) } else { Self::Unable(message) }
    }
}

/// Only for errors in writing the results; other files say which they are.
impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::PipeClosed,
            _ => Self::Unable(format!("input or output failed: {error}")),
        }
    }
}

/// Ends a check. A failed one stays failed even if its report could not be written.
pub fn verdict(ok: bool, reported: io::Result<()>) -> Result<(), Stop> {
    if ok { Ok(reported?) } else { Err(Stop::Broken(None)) }
}

/// A player or an outcome, with `none` for its absence.
pub fn or_none(value: Option<impl Display>) -> String {
    value.map_or_else(|| "none".into(), |value| value.to_string())
}

/// A bar on standard error, which is drawn only on a terminal and leaves nothing behind.
pub fn progress(steps: u64) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} games, {eta} left");
    let bar = ProgressBar::new(steps).with_finish(ProgressFinish::AndClear);
    bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}
