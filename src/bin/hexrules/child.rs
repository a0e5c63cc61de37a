//! An engine in another process. Whatever it does, a reply takes bounded time and memory.

use std::{
    ffi::OsString,
    io::{self, ErrorKind},
    time::Duration,
};

use hexrules::testing::conform::{Answer, Engine};
use indicatif::ProgressBar;

use crate::{
    process::Process,
    reply::{read_reply, start_of},
};

/// How long to listen for a reply that is one too many.
const ECHO: Duration = Duration::from_millis(150);

const REPLIED_TWICE: &str = "it sent more replies than it was sent commands";

pub struct ChildEngine<'a> {
    command: &'a [OsString],
    timeout: Duration,
    /// It counts the games that have begun.
    progress: ProgressBar,
    /// Absent after a fault. The next command starts another, so that a crash can be shrunk too.
    process: Option<Process>,
    /// The lines that this process has been sent since its last game began.
    last_game: String,
    /// The earlier processes, oldest first.
    stopped: Vec<Stopped>,
    ever_spoke: bool,
    has_restarted: bool,
    start_failure: Option<String>,
}

/// The last game that a process was sent, and the end of what it wrote to standard error.
struct Stopped {
    last_game: String,
    errors: String,
}

/// What is known of an engine that has left properly after `quit`.
#[derive(PartialEq)]
pub enum Exit {
    WithStatusZero,
    /// The program that was run had exited before, so it was only a launcher.
    StatusUnknown,
}

impl<'a> ChildEngine<'a> {
    pub fn new(command: &'a [OsString], timeout: Duration, progress: ProgressBar) -> Self {
        Self {
            command,
            timeout,
            progress,
            process: None,
            last_game: String::new(),
            stopped: Vec::new(),
            ever_spoke: false,
            has_restarted: false,
            start_failure: None,
        }
    }

    /// Set if the program could not be run, or ended without printing anything.
    pub fn why_it_never_started(&self) -> Option<String> {
        if self.ever_spoke {
            return None;
        }
        let reason = self.start_failure.as_ref()?;
        let errors = self.stopped.first().map_or("", |process| &process.errors);
        Some(format!("{reason}\n{errors}").trim_end().into())
    }

    /// Asks the engine to exit. It may reply once or not at all, and must then close its output.
    pub fn quit(&mut self) -> Result<Exit, String> {
        let timeout = self.timeout;
        let Some(process) = &mut self.process else { return Ok(Exit::StatusUnknown) };
        let had_exited = process.status().is_some();
        process.allow(timeout);
        self.last_game.push_str("quit\n");
        // An engine that has gone cannot be written to, and is judged by how it went.
        let _ = process.send_line("quit");
        // A filter in front of the engine, or a reader of lines within it, ends only when its input does.
        process.close_input();
        let mut has_replied = false;
        loop {
            let mut heard = String::new();
            let reply = read_reply(&mut *process, &mut heard);
            let heard = heard.trim_start_matches('\u{FEFF}').trim();
            if has_replied && heard.starts_with(['=', '?']) {
                return Err(format!("{REPLIED_TWICE}; the last was `{}`", start_of(heard)));
            } else if heard.starts_with('?') {
                return Err(format!("it refused quit: {}", start_of(heard)));
            } else if heard.lines().count() > 1 {
                return Err(format!("it printed `{}` in reply to quit", start_of(heard)));
            }
            match reply {
                Ok(_) => has_replied = true,
                Err(error) if error.kind() == ErrorKind::UnexpectedEof => break,
                Err(error) if error.kind() == ErrorKind::TimedOut => {
                    return Err(format!(
                        "it ignored quit: its output was still open after {timeout:?}"
                    ));
                }
                Err(error) => return Err(error.to_string()),
            }
        }
        match process.await_status() {
            Some(status) if !status.success() => Err(format!("it crashed after quit ({status})")),
            Some(_) if had_exited => Ok(Exit::StatusUnknown),
            Some(_) => Ok(Exit::WithStatusZero),
            None => Err(format!("it ignored quit, and was stopped after {timeout:?}")),
        }
    }

    /// Kills the process, if one is running.
    pub fn stop(&mut self) {
        if let Some(process) = self.process.take() {
            self.stopped.push(Stopped {
                last_game: std::mem::take(&mut self.last_game),
                errors: process.stop(),
            });
        }
    }

    /// The end of the standard error of the process that showed a fault. That is the first one that was stopped just
    /// after it had been sent the script's last game.
    pub fn errors_after(&self, script: &[String]) -> String {
        let start = script.iter().rposition(|line| line.starts_with("new_game")).unwrap_or(0);
        let lines = script[start..].join("\n") + "\n";
        let process = self.stopped.iter().find(|process| process.last_game.ends_with(&lines));
        process.map(|process| process.errors.clone()).unwrap_or_default()
    }

    /// Sends one command, and gives the text after `=`, or else the text after `?`.
    fn exchange(&mut self, command: &str) -> io::Result<Result<String, String>> {
        let process = match &mut self.process {
            Some(process) => process,
            None => {
                let started = Process::start(self.command);
                self.start_failure = started.as_ref().err().map(io::Error::to_string);
                self.process.insert(started?)
            }
        };
        process.allow(self.timeout);
        self.last_game.extend([command, "\n"]);
        let mut heard = String::new();
        let error = match process.send_line(command) {
            Err(error) if error.kind() == ErrorKind::TimedOut => {
                let message = format!("it timed out: it read no input for {:?}", self.timeout);
                io::Error::new(ErrorKind::TimedOut, message)
            }
            // If the engine has gone, what it said before going tells more than a failed write.
            _ => match read_reply(&mut *process, &mut heard) {
                Ok(_) if process.has_unread_output() => io::Error::other(REPLIED_TWICE),
                Ok(reply) => {
                    self.ever_spoke = true;
                    return Ok(reply);
                }
                Err(error) if error.kind() == ErrorKind::TimedOut => self.no_reply_in_time(&heard),
                Err(error) if error.kind() == ErrorKind::UnexpectedEof => self.output_closed(),
                Err(error) => error,
            },
        };
        self.ever_spoke |= !heard.is_empty();
        self.stop();
        Err(error)
    }

    fn no_reply_in_time(&self, heard: &str) -> io::Error {
        let timeout = self.timeout;
        let message = if heard.trim().is_empty() {
            format!(
                "it timed out: no reply within {timeout:?}. Does it flush its output? If it is only slow \
                 to start or to answer, raise --timeout."
            )
        } else {
            let start = start_of(heard);
            format!("it timed out: no empty line ended the reply `{start}` within {timeout:?}")
        };
        io::Error::new(ErrorKind::TimedOut, message)
    }

    /// A program's output closes a moment before it exits, so this waits for its status.
    fn output_closed(&mut self) -> io::Error {
        let Some(status) = self.process.as_mut().and_then(Process::await_status) else {
            // That wait has cost a time-out, and the kit does not repeat what times out.
            return io::Error::new(ErrorKind::TimedOut, "it closed its output before replying");
        };
        let mut message = format!("it exited before replying ({status})");
        if status.success() {
            message += "; if that was only a launcher, the engine's own status is unknown";
        }
        self.start_failure = Some(message.clone());
        io::Error::other(message)
    }

    fn query(&mut self, command: &str) -> Answer<String> {
        Ok(self.exchange(command)?.map_err(|reason| format!("it refused: ? {reason}"))?)
    }
}

impl Engine for ChildEngine<'_> {
    fn new_game(&mut self, game: &str) -> Answer<bool> {
        self.progress.inc(1);
        self.last_game.clear();
        Ok(self.exchange(&format!("new_game {game}"))?.is_ok())
    }

    fn legal_moves(&mut self) -> Answer<Vec<String>> {
        Ok(self.query("legal_moves")?.split_whitespace().map(Into::into).collect())
    }

    fn play(&mut self, mv: &str) -> Answer<bool> {
        Ok(self.exchange(&format!("play {mv}"))?.is_ok())
    }

    fn to_move(&mut self) -> Answer<String> {
        self.query("to_move")
    }

    fn outcome(&mut self) -> Answer<String> {
        self.query("outcome")
    }

    fn undo(&mut self) -> Answer<bool> {
        Ok(self.exchange("undo")?.is_ok())
    }

    fn set_position(&mut self, position: &str) -> Answer<bool> {
        Ok(self.exchange(&format!("set_position {position}"))?.is_ok())
    }

    /// After a reply sent twice, every answer seems to be the answer to the question before. So the
    /// first restart, which follows the first fault, listens for one more.
    fn restart(&mut self) -> Answer<bool> {
        let mut heard = String::new();
        if let Some(process) = &mut self.process
            && !self.has_restarted
        {
            self.has_restarted = true;
            process.allow(ECHO);
            let _ = read_reply(process, &mut heard);
        }
        self.stop();
        if heard.trim().is_empty() {
            return Ok(true);
        }
        Err(format!("{REPLIED_TWICE}; the last was `{}`", start_of(&heard)).into())
    }
}
