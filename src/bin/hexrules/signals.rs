//! Stopping the command when it is told to, whatever it is doing.

use std::sync::atomic::{AtomicBool, Ordering};

/// The exit status after an interrupt.
pub const INTERRUPTED_STATUS: u8 = 130;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// From now on Ctrl-C, Ctrl-\, termination and hang-up stop the engine before they stop the command. A signal
/// that was being ignored, as under `nohup`, stays ignored.
///
/// The command gets a moment to notice, and to say that it was interrupted. If it is blocked in a write it
/// cannot, and it is then ended from here.
#[cfg(unix)]
pub fn catch_interrupts() {
    use std::{thread, time::Duration};

    use signal_hook::{
        consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM},
        iterator::Signals,
    };

    const TIME_TO_NOTICE: Duration = Duration::from_millis(500);

    // Only Linux says which are ignored. Elsewhere a hang-up is left alone.
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let mask = mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok());
    let ignored = mask.unwrap_or(1 << (SIGHUP - 1));
    let mut wanted = vec![SIGHUP, SIGINT, SIGQUIT, SIGTERM];
    wanted.retain(|signal| ignored & (1 << (signal - 1)) == 0);
    let mut signals = Signals::new(wanted).expect("they can be caught");
    thread::spawn(move || {
        signals.forever().next();
        INTERRUPTED.store(true, Ordering::Relaxed);
        thread::sleep(TIME_TO_NOTICE);
        crate::group::kill_and_exit(INTERRUPTED_STATUS);
    });
}

/// Elsewhere the child shares the console, and hears Ctrl-C for itself.
#[cfg(not(unix))]
pub fn catch_interrupts() {}
