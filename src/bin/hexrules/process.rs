//! A child process whose output can be read with a deadline, and that is never left running.

use std::{
    collections::VecDeque,
    ffi::OsString,
    io::{self, BufRead, BufReader, Read, Write},
    process::{Child, ChildStdin, Command, ExitStatus, Stdio},
    sync::{
        Arc, Mutex,
        mpsc::{self, Receiver, RecvTimeoutError},
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use hexrules::escape;

use crate::signals;

/// How often a wait looks up, and how long output may still be on its way after an exit.
const TICK: Duration = Duration::from_millis(100);
const KEPT_ERROR_BYTES: usize = 1024;
const KEPT_ERROR_LINES: usize = 10;

pub struct Process {
    child: Running,
    input: ChildStdin,
    /// Its standard output, as a thread reads it.
    chunks: Receiver<Vec<u8>>,
    unread: VecDeque<u8>,
    deadline: Instant,
    /// The end of its standard error.
    errors: Arc<Mutex<VecDeque<u8>>>,
    error_reader: JoinHandle<()>,
}

/// A child that is killed when this is dropped; and on Unix, its process group.
struct Running(Child);

impl Drop for Running {
    /// Errors here only mean that it has gone already.
    fn drop(&mut self) {
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            let _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
        }
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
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
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut builder, 0);
        let mut child = builder.spawn()?;
        let input = child.stdin.take().expect("it was piped");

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
        let child = Running(child);
        let deadline = Instant::now();
        Ok(Self { child, input, chunks, unread: VecDeque::new(), deadline, errors, error_reader })
    }

    /// It does not block: to fill the pipe, a child would have to answer commands without reading them.
    pub fn send_line(&mut self, line: &str) -> io::Result<()> {
        self.input.write_all(format!("{line}\n").as_bytes())
    }

    /// The child's output. After so long, or an interrupt, reading it fails with `TimedOut`.
    pub fn output_within(&mut self, time: Duration) -> &mut impl BufRead {
        self.deadline = Instant::now() + time;
        self
    }

    /// Whether output has arrived that nobody asked for. Some may still be on its way.
    pub fn has_unread_output(&self) -> bool {
        !self.unread.iter().all(u8::is_ascii_whitespace)
    }

    /// How the child ended, if it does so in time.
    pub fn exit_within(&mut self, time: Duration) -> Option<ExitStatus> {
        wait_until(time, || !matches!(self.child.0.try_wait(), Ok(None)));
        self.child.0.try_wait().ok()?
    }

    /// Kills the child, and gives the end of its standard error, safe to print.
    pub fn stop(self) -> String {
        drop(self.child);
        wait_until(2 * TICK, || self.error_reader.is_finished());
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
            let left = self.deadline.saturating_duration_since(Instant::now());
            if left.is_zero() || signals::is_interrupted() {
                return Err(io::ErrorKind::TimedOut.into());
            }
            match self.chunks.recv_timeout(left.min(TICK)) {
                Ok(chunk) => self.unread = chunk.into(),
                // A child of its own may keep the pipe open. After a clean exit, that may be the engine.
                Err(RecvTimeoutError::Timeout) if !has_crashed => {
                    has_crashed = self.child.0.try_wait()?.is_some_and(|status| !status.success());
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

fn wait_until(time: Duration, mut is_done: impl FnMut() -> bool) {
    let began = Instant::now();
    while !is_done() && began.elapsed() < time && !signals::is_interrupted() {
        thread::sleep(Duration::from_millis(1));
    }
}
