//! A child process whose output can be read with a deadline, and that is never left running.
//!
//! Reads block on the calling thread, which halves the cost of each exchange. A watchdog ends a late one
//! by writing into the same pipe. That works on every system, and even if the program is a wrapper whose
//! own child keeps the pipe open.

use std::{
    collections::VecDeque,
    ffi::OsString,
    io::{self, BufRead, BufReader, PipeReader, PipeWriter, Read, Write},
    process::{Child, ChildStdin, Command, ExitStatus, Stdio},
    sync::{Arc, Mutex, MutexGuard, PoisonError, Weak},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use hexrules::escape;

const TICK: Duration = Duration::from_millis(10);
/// How long a read goes on after the child has exited, for output that is still on its way.
const LAST_WORDS: Duration = Duration::from_millis(100);
const KEPT_ERROR_BYTES: usize = 1024;

/// The one running child, where the watchdog and the handler of Ctrl-C can reach it.
static RUNNING: Mutex<Option<Child>> = Mutex::new(None);

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Kills the child and, on Unix, its process group. Errors here only mean that it has gone already.
fn kill(running: &mut Option<Child>) {
    let Some(mut child) = running.take() else { return };
    #[cfg(unix)]
    {
        use rustix::process::{Pid, Signal, kill_process_group};
        let _ = kill_process_group(Pid::from_child(&child), Signal::KILL);
    }
    let _ = child.kill();
    let _ = child.wait();
}

/// Kills any child, and lets no other start while `exit` runs.
pub fn kill_and(exit: fn() -> !) -> ! {
    let mut running = lock(&RUNNING);
    kill(&mut running);
    exit()
}

fn exit_status() -> Option<ExitStatus> {
    lock(&RUNNING).as_mut()?.try_wait().ok()?
}

/// What the reader and the watchdog tell each other.
#[derive(Default)]
struct Watch {
    /// When the current wait began, and when it must end.
    wait: Option<(Instant, Instant)>,
    has_output: bool,
    /// Why the watchdog ended the wait.
    alarm: Option<io::ErrorKind>,
}

/// Runs until the process is dropped, or a wait has to be ended.
fn watchdog(watch: &Weak<Mutex<Watch>>, mut pipe: PipeWriter) {
    let mut exited_at = None;
    let mut is_launcher = false;
    while let Some(watch) = watch.upgrade() {
        let mut watch = lock(&watch);
        let now = Instant::now();
        if exited_at.is_none()
            && let Some(status) = exit_status()
        {
            exited_at = Some(now);
            // A program that ends well without a word may have left the engine running.
            is_launcher = status.success() && !watch.has_output;
        }
        if let Some((began, deadline)) = watch.wait {
            if !is_launcher && exited_at.is_some_and(|at| now > began.max(at) + LAST_WORDS) {
                watch.alarm = Some(io::ErrorKind::UnexpectedEof);
            } else if now > deadline {
                watch.alarm = Some(io::ErrorKind::TimedOut);
            }
        }
        let must_wake = watch.alarm.is_some();
        drop(watch);
        if must_wake {
            let _ = pipe.write_all(b" ");
            return;
        }
        thread::sleep(TICK);
    }
}

/// The child's standard output. It fails once the watchdog has ended the wait.
struct Output {
    pipe: PipeReader,
    watch: Arc<Mutex<Watch>>,
}

impl Read for Output {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.pipe.read(buffer)?;
        let mut watch = lock(&self.watch);
        watch.has_output = true;
        watch.alarm.map_or(Ok(length), |kind| Err(kind.into()))
    }
}

/// Only one may exist at a time.
pub struct Process {
    input: ChildStdin,
    output: BufReader<Output>,
    /// The end of its standard error.
    errors: Arc<Mutex<VecDeque<u8>>>,
    error_reader: JoinHandle<()>,
}

impl Process {
    pub fn start(command: &[OsString]) -> io::Result<Self> {
        let (pipe, writer) = io::pipe()?;
        let mut builder = Command::new(&command[0]);
        builder.args(&command[1..]);
        builder.stdin(Stdio::piped()).stdout(writer.try_clone()?).stderr(Stdio::piped());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut builder, 0);
        let mut running = lock(&RUNNING);
        let child = running.insert(builder.spawn()?);
        let input = child.stdin.take().expect("it was piped");
        let mut error_output = child.stderr.take().expect("it was piped");

        let watch = Arc::new(Mutex::new(Watch::default()));
        let watched = Arc::downgrade(&watch);
        thread::spawn(move || watchdog(&watched, writer));
        let errors = Arc::new(Mutex::new(VecDeque::new()));
        let tail = Arc::clone(&errors);
        let error_reader = thread::spawn(move || {
            let mut buffer = [0; 1 << 16];
            while let Ok(length @ 1..) = error_output.read(&mut buffer) {
                let mut tail = lock(&tail);
                tail.extend(&buffer[length.saturating_sub(KEPT_ERROR_BYTES)..length]);
                let excess = tail.len().saturating_sub(KEPT_ERROR_BYTES);
                tail.drain(..excess);
            }
        });
        Ok(Self { input, output: BufReader::new(Output { pipe, watch }), errors, error_reader })
    }

    /// It does not block: to fill the pipe, a child would have to answer commands without reading them.
    pub fn send_line(&mut self, line: &str) -> io::Result<()> {
        self.input.write_all(format!("{line}\n").as_bytes())
    }

    /// Lets `read` read the child's output. It fails with `TimedOut` if that takes too long, and with
    /// `UnexpectedEof` if the child exits. After either, the process is of no further use.
    pub fn read_within<T>(
        &mut self,
        time: Duration,
        read: impl FnOnce(&mut dyn BufRead) -> io::Result<T>,
    ) -> io::Result<T> {
        let now = Instant::now();
        lock(&self.output.get_ref().watch).wait = Some((now, now + time));
        let result = read(&mut self.output);
        let mut watch = lock(&self.output.get_ref().watch);
        watch.wait = None;
        watch.alarm.map_or(result, |kind| Err(kind.into()))
    }

    /// Whether output has arrived that nobody asked for. Some may still be on its way.
    pub fn has_unread_output(&self) -> bool {
        !self.output.buffer().trim_ascii().is_empty()
    }

    /// How the child ended, if it does so in time.
    pub fn exit_within(&self, time: Duration) -> Option<ExitStatus> {
        wait_for(time, exit_status)
    }

    /// Kills the child, and gives the end of its standard error, safe to print.
    pub fn stop(self) -> String {
        kill(&mut lock(&RUNNING));
        wait_for(20 * TICK, || if self.error_reader.is_finished() { Some(()) } else { None });
        let text = String::from_utf8_lossy(lock(&self.errors).make_contiguous()).into_owned();
        let lines: Vec<String> =
            text.trim().lines().map(|line| escape(line, KEPT_ERROR_BYTES)).collect();
        lines.join("\n")
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        kill(&mut lock(&RUNNING));
    }
}

fn wait_for<T>(time: Duration, mut poll: impl FnMut() -> Option<T>) -> Option<T> {
    let began = Instant::now();
    loop {
        match poll() {
            None if began.elapsed() < time => thread::sleep(Duration::from_millis(1)),
            result => return result,
        }
    }
}
