//! An engine in another process. Whatever it does, a reply takes bounded time and memory.

use std::{
    ffi::OsString,
    io::{self, BufRead},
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
    has_restarted: bool,
    start_failure: Option<String>,
    /// The end of what the last stopped process wrote to standard error.
    complaints: String,
}

impl<'a> ChildEngine<'a> {
    pub fn new(command: &'a [OsString], timeout: Duration) -> Self {
        Self {
            command,
            timeout,
            process: None,
            ever_spoke: false,
            has_restarted: false,
            start_failure: None,
            complaints: String::new(),
        }
    }

    /// Set if the program could not be run, or ended without a word.
    pub fn why_it_never_started(&self) -> Option<String> {
        if self.ever_spoke {
            return None;
        }
        let reason = self.start_failure.as_ref()?;
        Some(format!("{reason}\n{}", self.complaints).trim_end().into())
    }

    /// Asks the engine to exit, and waits for it. It need not reply first.
    pub fn quit(&mut self) -> io::Result<()> {
        let Some(process) = &mut self.process else { return Ok(()) };
        let _ = process.send_line("quit");
        let drained = read_reply(process.output_within(self.timeout), &mut String::new());
        let is_late = drained.is_err_and(|error| error.kind() == io::ErrorKind::TimedOut);
        let patience = if is_late { Duration::ZERO } else { self.timeout };
        match process.exit_within(patience) {
            Some(status) if status.success() => Ok(()),
            Some(status) => Err(io::Error::other(format!("it crashed after quit ({status})"))),
            None => {
                let message = format!("it ignored quit, and was stopped after {:?}", self.timeout);
                Err(io::Error::other(message))
            }
        }
    }

    /// Stops the engine, and gives the end of its standard error at its last fault, or else now.
    pub fn finish(self) -> String {
        let latest = self.process.map(Process::stop).unwrap_or_default();
        if self.complaints.is_empty() { latest } else { self.complaints }
    }

    fn start(&mut self) -> io::Result<Process> {
        let started = Process::start(self.command);
        if let Err(error) = &started {
            self.start_failure = Some(error.to_string());
        }
        started
    }

    /// The text after `=`, or else the text after `?`.
    fn exchange(&mut self, command: &str) -> io::Result<Result<String, String>> {
        let mut process = match self.process.take() {
            Some(process) => process,
            None => self.start()?,
        };
        let mut heard = String::new();

        // If the engine has gone, what it said before going tells more than a failed write.
        let _ = process.send_line(command);
        let reply = read_reply(process.output_within(self.timeout), &mut heard);
        self.ever_spoke |= !heard.is_empty();
        let error = match reply {
            Ok(_) if process.has_unread_output() => io::Error::other(REPLIED_TWICE),
            Ok(reply) => {
                self.process = Some(process);
                return Ok(reply);
            }
            Err(error) => error,
        };
        let timeout = self.timeout;
        // A program's output ends a moment before it does.
        let has_ended = error.kind() == io::ErrorKind::UnexpectedEof;
        let status = process.exit_within(if has_ended { timeout } else { Duration::ZERO });
        let message = match (error.kind(), status) {
            (io::ErrorKind::UnexpectedEof | io::ErrorKind::TimedOut, Some(status)) => {
                let ending = format!("it exited before replying ({status})");
                self.start_failure = Some(ending.clone());
                ending
            }
            (io::ErrorKind::TimedOut, None) if heard.trim().is_empty() => {
                format!("it timed out: no reply within {timeout:?}. Does it flush its output?")
            }
            (io::ErrorKind::TimedOut, None) => {
                format!(
                    "it timed out: no empty line ended the reply `{}` within {timeout:?}",
                    start_of(&heard)
                )
            }
            _ if has_ended => "it closed its output before replying".into(),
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
fn read_reply(output: impl BufRead, heard: &mut String) -> io::Result<Result<String, String>> {
    let mut limited = output.take(LONGEST_REPLY);
    let mut began = false;
    loop {
        let mut bytes = Vec::new();
        let read = limited.read_until(b'\n', &mut bytes);
        let mut line = String::from_utf8_lossy(&bytes).into_owned();
        // As GTP says.
        line.retain(|letter| matches!(letter, '\n' | '\t') || !letter.is_control());
        heard.push_str(&line);
        read?;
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

    fn undo(&mut self) -> Answer<bool> {
        Ok(self.exchange("undo")?.is_ok())
    }

    fn set_position(&mut self, position: &str) -> Answer<bool> {
        Ok(self.exchange(&format!("set_position {position}"))?.is_ok())
    }

    /// After a reply sent twice, every answer seems to be the answer to the question before. So the
    /// first restart, which follows the first fault, listens for one more.
    fn restart(&mut self) -> Answer<bool> {
        let Some(mut process) = self.process.take() else { return Ok(true) };
        let mut heard = String::new();
        if !self.has_restarted {
            self.has_restarted = true;
            let _ = read_reply(process.output_within(ECHO), &mut heard);
        }
        if heard.trim().is_empty() {
            return Ok(true);
        }
        self.complaints = process.stop();
        Err(format!("{REPLIED_TWICE}; the last was `{}`", start_of(&heard)).into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(output: &[u8]) -> Result<Result<String, String>, String> {
        read_reply(output, &mut String::new()).map_err(|error| error.to_string())
    }

    #[test]
    fn a_reply_runs_from_its_sign_to_an_empty_line() {
        assert_eq!(read(b"\r\n\x07= a\0\r\nb\r\n\r\n"), Ok(Ok("a\nb".into())));
        assert_eq!(read("\u{FEFF}? no\n\n".as_bytes()), Ok(Err("no".into())));
        assert!(read(b"= a\n").unwrap_err().contains("end of file"));
        assert!(read(b"ready\n= a\n\n").unwrap_err().contains("printed `ready`"));
    }
}
