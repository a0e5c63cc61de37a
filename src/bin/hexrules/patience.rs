//! The time that an engine is allowed. It does not run while the command is suspended.

use std::{
    io,
    time::{Duration, Instant},
};

use crate::signals;

/// No single wait is longer than this, so that an interrupt is noticed soon.
pub const TICK: Duration = Duration::from_millis(100);

/// A time-out that is spent in short waits. However long a wait really takes, it costs only the time that was
/// asked for, so a suspension costs the engine one wait.
pub struct Patience {
    left: Duration,
    longest_wait: Duration,
    last_look: Instant,
}

impl Patience {
    pub fn new(time: Duration) -> Self {
        Self { left: time, longest_wait: TICK.min(time / 10), last_look: Instant::now() }
    }

    /// How long the next wait may be. It fails with `TimedOut` once the time is spent, or after an interrupt.
    pub fn next_wait(&mut self) -> io::Result<Duration> {
        let now = Instant::now();
        self.left = self.left.saturating_sub(self.longest_wait.min(now - self.last_look));
        self.last_look = now;
        if self.left.is_zero() || signals::caught().is_some() {
            return Err(io::ErrorKind::TimedOut.into());
        }
        Ok(self.left.min(self.longest_wait))
    }

    /// Waits until `is_done`, which gives no notice of a change, or until the time is spent.
    pub fn wait_until(&mut self, mut is_done: impl FnMut() -> bool) {
        while !is_done() && self.pause().is_ok() {}
    }

    /// Sleeps for a moment, unless the time is spent.
    pub fn pause(&mut self) -> io::Result<()> {
        std::thread::sleep(self.next_wait()?.min(Duration::from_millis(1)));
        Ok(())
    }
}
