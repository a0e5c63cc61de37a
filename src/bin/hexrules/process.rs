//! A child process that is written to and read from with a deadline.

use std::{
    collections::VecDeque,
    ffi::OsString,
    io::{self, BufRead, BufReader, Read, Write},
    process::{ChildStdin, Command, ExitStatus, Stdio},
    sync::{
        Arc, Mutex,
        mpsc::{self, Receiver, RecvTimeoutError},
    },
    thread::{self, JoinHandle},
    time::Duration,
};

use hexrules::escape;

use crate::{
    group::Group,
    patience::{Patience, TICK},
};

const KEPT_ERROR_BYTES: usize = 1024;
const KEPT_ERROR_LINES: usize = 10;

pub struct Process {
    group: Group,
    /// Its standard input, until that is closed.
    input: Option<ChildStdin>,
    /// Its standard output, as a thread reads it.
    chunks: Receiver<Vec<u8>>,
    unread: VecDeque<u8>,
    patience: Patience,
    /// The end of its standard error.
    errors: Arc<Mutex<VecDeque<u8>>>,
    error_reader: JoinHandle<()>,
}

/// Hands over what comes from `pipe`, on a thread of its own, for as long as `take` wants more.
fn drain(
    pipe: impl Read + Send + 'static,
    mut take: impl FnMut(&[u8]) -> bool + Send + 'static,
) -> JoinHandle<()> {
    thread::spawn(move || {
        let mut pipe = BufReader::with_capacity(1 << 16, pipe);
        while pipe.fill_buf().is_ok_and(|chunk| !chunk.is_empty() && take(chunk)) {
            pipe.consume(pipe.buffer().len());
        }
    })
}

impl Process {
    pub fn start(command: &[OsString]) -> io::Result<Self> {
        let mut builder = Command::new(&command[0]);
        builder.args(&command[1..]);
        builder.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut group = Group::spawn(&mut builder)?;
        let child = &mut group.leader;
        let input = child.stdin.take().expect("it was piped");
        // A child that does not read must not block the command.
        #[cfg(unix)]
        rustix::io::ioctl_fionbio(&input, true)?;

        let (sender, chunks) = mpsc::sync_channel(16);
        drain(child.stdout.take().expect("it was piped"), move |chunk| {
            sender.send(chunk.into()).is_ok()
        });
        let errors = Arc::new(Mutex::new(VecDeque::new()));
        let tail = Arc::clone(&errors);
        let error_reader = drain(child.stderr.take().expect("it was piped"), move |chunk| {
            let mut tail = tail.lock().expect("no holder panics");
            tail.extend(chunk);
            let excess = tail.len().saturating_sub(KEPT_ERROR_BYTES);
            tail.drain(..excess);
            true
        });
        Ok(Self {
            group,
            input: Some(input),
            chunks,
            unread: VecDeque::new(),
            patience: Patience::new(Duration::ZERO),
            errors,
            error_reader,
        })
    }

    /// From now on, reading and writing fail with `TimedOut` once this much time has passed, or after an
    /// interrupt.
    pub fn allow(&mut self, time: Duration) {
        self.patience = Patience::new(time);
    }

    pub fn send_line(&mut self, line: &str) -> io::Result<()> {
        let input = self.input.as_mut().ok_or(io::ErrorKind::BrokenPipe)?;
        let text = format!("{line}\n");
        let mut unsent = text.as_bytes();
        while !unsent.is_empty() {
            match input.write(unsent) {
                Ok(length) => unsent = &unsent[length..],
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => self.patience.pause()?,
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// Lets the child see the end of its input.
    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// Whether output has arrived that nobody asked for. Some may still be on its way.
    pub fn has_unread_output(&self) -> bool {
        !self.unread.iter().all(u8::is_ascii_whitespace)
    }

    /// How the child has ended, if it has.
    pub fn status(&mut self) -> Option<ExitStatus> {
        self.group.status()
    }

    /// How the child ends, if it does so before the deadline.
    pub fn await_status(&mut self) -> Option<ExitStatus> {
        self.patience.wait_until(|| self.group.status().is_some());
        self.status()
    }

    /// Kills the child, and gives the end of its standard error, safe to print.
    pub fn stop(self) -> String {
        drop(self.group);
        // An engine that has left the group can only be asked to go, by the end of its input.
        drop(self.input);
        Patience::new(2 * TICK).wait_until(|| self.error_reader.is_finished());
        let mut errors = self.errors.lock().expect("no holder panics");
        let text = String::from_utf8_lossy(errors.make_contiguous());
        let lines = Vec::from_iter(text.trim().lines().map(|line| escape(line, KEPT_ERROR_BYTES)));
        lines[lines.len().saturating_sub(KEPT_ERROR_LINES)..].join("\n")
    }
}

impl BufRead for Process {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        let mut has_crashed = false;
        while self.unread.is_empty() {
            match self.chunks.recv_timeout(self.patience.next_wait()?) {
                Ok(chunk) => self.unread = chunk.into(),
                // A child of its own may keep the pipe open. After a clean exit, that may be the engine.
                Err(RecvTimeoutError::Timeout) if !has_crashed => {
                    has_crashed = self.status().is_some_and(|status| !status.success());
                }
                Err(_) => break,
            }
        }
        self.unread.fill_buf()
    }

    fn consume(&mut self, length: usize) {
        self.unread.consume(length);
    }
}

impl Read for Process {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?;
        self.unread.read(buffer)
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_write_to_a_child_that_does_not_read_times_out() {
        let mut process = Process::start(&["sleep".into(), "60".into()]).unwrap();
        process.allow(TICK);
        let error = process.send_line(&"x".repeat(1 << 21)).unwrap_err();
        assert_eq!(error.kind(), io::ErrorKind::TimedOut);
    }

    #[test]
    fn a_child_that_has_exited_keeps_its_number_until_its_group_is_killed() {
        use rustix::process::{Pid, test_kill_process};

        let mut process = Process::start(&["true".into()]).unwrap();
        process.allow(Duration::from_secs(60));
        assert!(process.await_status().unwrap().success());
        let number = Pid::from_child(&process.group.leader);
        assert!(test_kill_process(number).is_ok());
        process.stop();
        assert!(test_kill_process(number).is_err());
    }
}
