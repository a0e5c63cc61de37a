//! A child process that can be given a deadline, and is never left running.
//!
//! Reads block on the calling thread, which halves the cost of each exchange. A watchdog ends a
//! late one by killing the child. On Unix the child leads a process group, so its own children go too.

use std::{
    collections::VecDeque,
    ffi::OsString,
    io::{self, BufRead, BufReader, Read, Write},
    process::{self, Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio},
    sync::{Arc, Mutex, MutexGuard, Once, PoisonError},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use crate::{conform, signals};

const TICK: Duration = Duration::from_millis(10);
const KEPT_ERROR_BYTES: usize = 1024;

/// The one running child, where the watchdog and the handler of Ctrl-C can reach it.
static WATCHED: Mutex<Watched> = Mutex::new(Watched { child: None, deadline: None, late: false });

struct Watched {
    child: Option<Child>,
    deadline: Option<Instant>,
    late: bool,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Watched {
    /// Errors here only mean that the child has gone already.
    fn kill(&mut self) {
        let Some(mut child) = self.child.take() else { return };
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            let _ = kill_process_group(Pid::from_child(&child), Signal::KILL);
        }
        let _ = child.kill();
        let _ = child.wait();
    }
}

fn start_watching() {
    // In a group of its own, the child no longer hears the terminal's Ctrl-C.
    signals::on_interrupt(|| {
        let mut watched = lock(&WATCHED);
        watched.kill();
        conform::give_up("interrupted");
        process::exit(130)
    });
    thread::spawn(|| {
        loop {
            thread::sleep(TICK);
            let mut watched = lock(&WATCHED);
            if watched.deadline.is_some_and(|due| Instant::now() > due) {
                watched.late = true;
                watched.kill();
            }
        }
    });
}

/// The child's standard output.
struct Output(ChildStdout);

impl Read for Output {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // A descendant that has left the process group survives the kill, and holds the pipe open.
        #[cfg(unix)]
        {
            use rustix::event::{PollFd, PollFlags, Timespec, poll};
            let patience = Timespec { tv_sec: 0, tv_nsec: 100_000_000 };
            while poll(&mut [PollFd::new(&self.0, PollFlags::IN)], Some(&patience))? == 0 {
                if lock(&WATCHED).late {
                    return Ok(0);
                }
            }
        }
        self.0.read(buffer)
    }
}

/// Only one may exist at a time.
pub struct Process {
    input: ChildStdin,
    output: BufReader<Output>,
    errors: Arc<Mutex<VecDeque<u8>>>,
    error_reader: JoinHandle<()>,
}

impl Process {
    pub fn start(command: &[OsString]) -> io::Result<Self> {
        static WATCHING: Once = Once::new();
        WATCHING.call_once(start_watching);
        let mut builder = Command::new(&command[0]);
        builder
            .args(&command[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut builder, 0);
        let mut watched = lock(&WATCHED);
        let child = watched.child.insert(builder.spawn()?);
        let (Some(input), Some(output), Some(mut stderr)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            unreachable!("all three were piped")
        };
        let errors = Arc::new(Mutex::new(VecDeque::new()));
        let tail = Arc::clone(&errors);
        let error_reader = thread::spawn(move || {
            let mut buffer = [0; 1 << 16];
            while let Ok(length @ 1..) = stderr.read(&mut buffer) {
                let mut tail = lock(&tail);
                tail.extend(&buffer[length.saturating_sub(KEPT_ERROR_BYTES)..length]);
                let excess = tail.len().saturating_sub(KEPT_ERROR_BYTES);
                tail.drain(..excess);
            }
        });
        Ok(Self { input, output: BufReader::new(Output(output)), errors, error_reader })
    }

    /// Runs `exchange` on the child's input and output. If it is late, the child is killed.
    pub fn within<T>(
        &mut self,
        timeout: Duration,
        exchange: impl FnOnce(&mut dyn Write, &mut dyn BufRead) -> io::Result<T>,
    ) -> io::Result<T> {
        lock(&WATCHED).deadline = Some(Instant::now() + timeout);
        let result = exchange(&mut self.input, &mut self.output);
        let mut watched = lock(&WATCHED);
        watched.deadline = None;
        if std::mem::take(&mut watched.late) { Err(io::ErrorKind::TimedOut.into()) } else { result }
    }

    /// Whether output has arrived that nobody asked for. Some may still be on its way.
    pub fn has_unread_output(&self) -> bool {
        !self.output.buffer().trim_ascii().is_empty()
    }

    /// How the child ended, if it does so in time.
    pub fn exit_within(&mut self, timeout: Duration) -> Option<ExitStatus> {
        wait_for(timeout, || lock(&WATCHED).child.as_mut()?.try_wait().ok()?)
    }

    /// Kills the child, and gives the end of its standard error, safe to print.
    pub fn stop(self) -> String {
        lock(&WATCHED).kill();
        wait_for(20 * TICK, || self.error_reader.is_finished().then_some(()));
        let text = String::from_utf8_lossy(lock(&self.errors).make_contiguous()).into_owned();
        text.trim().chars().filter(|&letter| letter == '\n' || !letter.is_control()).collect()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        lock(&WATCHED).kill();
    }
}

fn wait_for<T>(timeout: Duration, mut poll: impl FnMut() -> Option<T>) -> Option<T> {
    let began = Instant::now();
    loop {
        match poll() {
            None if began.elapsed() < timeout => thread::sleep(Duration::from_millis(1)),
            result => return result,
        }
    }
}
