//! How commands report: why they stop, and progress.

use std::{
    fmt::Display,
    io::{self, Write},
    path::Path,
    time::Duration,
};

use hexrules::{Game, escape, record::RecordError};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Why a command did not succeed.
#[derive(Debug)]
pub enum Stop {
    /// A rule or law was broken. There is no message if the results already say so.
    Broken(Option<String>),
    /// The command could not do its job.
    Unable(String),
    /// Every fault has been reported, and this is the worst of their statuses.
    Reported(u8),
    /// Whoever was reading the results has seen enough.
    PipeClosed,
    /// Ctrl-C or another signal has stopped the command, which then dies by that signal.
    Interrupted,
}

impl Stop {
    /// Prints the message, and returns the exit status.
    pub fn report(self) -> u8 {
        let (status, message) = match self {
            Self::PipeClosed => (0, None),
            Self::Interrupted => (2, None),
            Self::Broken(message) => (1, message),
            Self::Unable(message) => (2, Some(message)),
            Self::Reported(status) => (status, None),
        };
        if let Some(message) = message {
            note(message);
        }
        status
    }

    pub fn in_file(path: &Path, reason: impl Display) -> Self {
        Self::Unable(format!("{}: {reason}", name_of(path)))
    }

    /// A fault in the moves that came from `source`, with the board on which one was refused.
    pub fn in_record(source: &str, error: &RecordError, advice: &str) -> Self {
        let board = error.position().map(|at| format!("\n\n{}", at.diagram())).unwrap_or_default();
        let message = format!("{source}: {error}{advice}{board}");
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

/// Writes one line of JSON, in which nothing could steer a terminal.
pub fn write_json(out: &mut impl Write, value: &impl serde::Serialize) -> io::Result<()> {
    let mut line = String::new();
    for letter in serde_json::to_string(value).map_err(io::Error::other)?.chars() {
        if matches!(letter, ' '..='~') || !escape(&letter.to_string(), 1).starts_with('\\') {
            line.push(letter);
        } else {
            line += &format!("\\u{:04x}", u32::from(letter));
        }
    }
    writeln!(out, "{line}")
}

/// A value as records and the protocol write it.
pub fn or_none(value: Option<impl Display>) -> String {
    value.map_or("none".into(), |value| value.to_string())
}

/// Tells the user something on standard error. There is nowhere to report a failure to.
pub fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "hexrules: {message}");
}

/// A file's name as messages show it.
pub fn name_of(path: &Path) -> String {
    escape(&path.to_string_lossy(), 160)
}

/// Progress on standard error, which is drawn only on a terminal and leaves nothing behind. It is a bar if the
/// number of `steps` is known, and otherwise a count. `unit` says what a step is.
pub fn progress(steps: Option<u64>, unit: &'static str) -> ProgressBar {
    let (bar, template) = match steps {
        Some(steps) => {
            (ProgressBar::new(steps), "{wide_bar} {human_pos}/{human_len} {msg}, {eta} left")
        }
        None => (ProgressBar::no_length(), "{spinner} {human_pos} {msg} in {elapsed}"),
    };
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    let bar = bar.with_style(style).with_message(unit).with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        // One step may take minutes.
        bar.enable_steady_tick(Duration::from_millis(200));
    }
    bar
}
