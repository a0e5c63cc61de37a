//! An engine in another process. Whatever it does, a reply takes bounded time and memory.

use std::{
    ffi::OsString,
    io::{self, BufRead, Read},
    time::Duration,
};

use hexrules::testing::conform::{Answer, Engine};

use crate::process::Process;

/// Far more than the longest list of legal moves.
const LONGEST_REPLY: u64 = 1 << 20;

/// How long to listen for a reply that is one too many.
const ECHO: Duration = Duration::from_millis(150);

const REPLIED_TWICE: &str = "it sent more replies than it was sent commands";

pub struct ChildEngine<'a> {
    command: &'a [OsString],
    timeout: Duration,
    /// Absent after a fault. `new_game` starts another, so that a crash can be shrunk too.
    process: Option<Process>,
    ever_spoke: bool,
    start_failure: Option<String>,
    /// The end of what the last stopped process wrote to standard error.
    complaints: String,
}

impl<'a> ChildEngine<'a> {
    pub fn new(command: &'a [OsString], timeout: Duration) -> Self {
        let complaints = String::new();
        Self { command, timeout, process: None, ever_spoke: false, start_failure: None, complaints }
    }

    /// Set if the program could not be run, or ended without a word.
    pub fn why_it_never_started(&self) -> Option<String> {
        let reason = self.start_failure.as_ref().filter(|_| !self.ever_spoke)?;
        Some(format!("{reason}\n{}", self.complaints).trim_end().into())
    }

    /// Asks the engine to exit, and waits for it. It need not reply first.
    pub fn quit(&mut self) -> io::Result<()> {
        let Some(process) = &mut self.process else { return Ok(()) };
        let drained = process.within(self.timeout, |input, output| {
            input.write_all(b"quit\n")?;
            read_reply(output, &mut String::new())
        });
        let hung = drained.is_err_and(|error| error.kind() == io::ErrorKind::TimedOut);
        if hung || process.exit_within(self.timeout).is_none() {
            let message = format!("it ignored quit, and was stopped after {:?}", self.timeout);
            return Err(io::Error::other(message));
        }
        Ok(())
    }

    /// Stops the engine, and gives the end of its standard error at its last fault, or else now.
    pub fn finish(self) -> String {
        let latest = self.process.map(Process::stop).unwrap_or_default();
        if self.complaints.is_empty() { latest } else { self.complaints }
    }

    /// The text after `=`, or else the text after `?`.
    fn exchange(&mut self, command: &str) -> io::Result<Result<String, String>> {
        let mut process = match self.process.take() {
            Some(process) => process,
            None => Process::start(self.command)
                .inspect_err(|error| self.start_failure = Some(error.to_string()))?,
        };
        let mut heard = String::new();
        let reply = process.within(self.timeout, |input, output| {
            // If the engine has gone, what it said before going tells more than a failed write.
            let _ = input.write_all(format!("{command}\n").as_bytes());
            read_reply(output, &mut heard)
        });
        self.ever_spoke |= !heard.is_empty();
        let error = match reply {
            Ok(_) if process.has_unread_output() => io::Error::other(REPLIED_TWICE),
            Ok(reply) => {
                self.process = Some(process);
                return Ok(reply);
            }
            Err(error) => error,
        };
        let message = match error.kind() {
            io::ErrorKind::TimedOut if heard.trim().is_empty() => {
                format!(
                    "it timed out: no reply within {:?}. Does it flush its output?",
                    self.timeout
                )
            }
            io::ErrorKind::TimedOut => {
                format!(
                    "it timed out: no empty line ended the reply `{}` within {:?}",
                    start_of(&heard),
                    self.timeout
                )
            }
            io::ErrorKind::UnexpectedEof => {
                let ending = match process.exit_within(Duration::from_millis(500)) {
                    Some(status) => format!("it exited before replying ({status})"),
                    None => "it closed its output before replying".into(),
                };
                self.start_failure.insert(ending).clone()
            }
            _ => error.to_string(),
        };
        self.complaints = process.stop();
        Err(io::Error::new(error.kind(), message))
    }

    fn query(&mut self, command: &str) -> Answer<String> {
        Ok(self.exchange(command)?.map_err(|reason| format!("it refused: ? {reason}"))?)
    }
}

fn start_of(text: &str) -> String {
    text.trim().chars().take(80).collect()
}

/// Reads one reply, keeping its text in `heard` in case it never ends.
fn read_reply(output: &mut dyn BufRead, heard: &mut String) -> io::Result<Result<String, String>> {
    let mut limited = output.take(LONGEST_REPLY);
    let mut began = false;
    loop {
        let mut bytes = Vec::new();
        limited.read_until(b'\n', &mut bytes)?;
        let line = String::from_utf8_lossy(&bytes);
        heard.push_str(&line);
        let text = line.trim_start_matches('\u{FEFF}').trim();
        if limited.limit() == 0 {
            return Err(io::Error::other(format!(
                "it flooded its output with over {LONGEST_REPLY} bytes"
            )));
        } else if str::from_utf8(&bytes).is_err() {
            return Err(io::Error::other(format!(
                "it printed invalid UTF-8: `{}`",
                start_of(text)
            )));
        } else if !began && !text.is_empty() && !text.starts_with(['=', '?']) {
            let advice = "A reply begins with = or ?, and anything else belongs on standard error";
            return Err(io::Error::other(format!("it printed `{}`. {advice}", start_of(text))));
        } else if !bytes.ends_with(b"\n") {
            return Err(io::ErrorKind::UnexpectedEof.into());
        } else if began && text.is_empty() {
            let (sign, reply) =
                heard.trim_start_matches('\u{FEFF}').trim().split_at_checked(1).unwrap_or_default();
            return Ok(if sign == "=" {
                Ok(reply.trim().into())
            } else {
                Err(reply.trim().into())
            });
        }
        began |= !text.is_empty();
    }
}

impl Engine for ChildEngine<'_> {
    fn new_game(&mut self, game: &str) -> Answer<bool> {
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

    /// After a reply sent twice, every answer seems to be the answer to the question before.
    fn restart(&mut self) -> Answer<bool> {
        let Some(mut process) = self.process.take() else { return Ok(true) };
        let mut heard = String::new();
        let _ = process.within(ECHO, |_, output| read_reply(output, &mut heard));
        if heard.trim().is_empty() {
            return Ok(true);
        }
        self.complaints = process.stop();
        Err(format!("{REPLIED_TWICE}; the last was `{}`", start_of(&heard)).into())
    }
}
