//! Stopping the command when it is told to, whatever it is doing.

use std::sync::OnceLock;

static CAUGHT: OnceLock<i32> = OnceLock::new();

/// The signal that has asked the command to stop, if one has.
pub fn caught() -> Option<i32> {
    CAUGHT.get().copied()
}

/// If a signal has asked the command to stop, kills every engine and then dies by that signal. A shell goes on
/// with its loop after a command that merely exits.
pub fn obey() {
    #[cfg(unix)]
    if let Some(signal) = caught() {
        crate::group::kill_all();
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    }
}

/// From now on Ctrl-C, Ctrl-\, termination and hang-up stop the engine before they stop the command. A signal
/// that was being ignored, as under `nohup`, stays ignored.
///
/// The command gets a moment to notice, and to say that it was interrupted. If it is blocked in a write it
/// cannot, and it is then ended from here.
#[cfg(unix)]
pub fn catch_interrupts() {
    use std::{
        sync::{Arc, atomic::AtomicBool},
        thread,
        time::Duration,
    };

    use signal_hook::{
        consts::{SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM},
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
    // While SIGCHLD is ignored, the system discards the exit status of every child. Any handler ends that.
    signal_hook::flag::register(SIGCHLD, Arc::new(AtomicBool::new(false)))
        .expect("it can be caught");
    let mut signals = Signals::new(wanted).expect("they can be caught");
    thread::spawn(move || {
        if let Some(signal) = signals.forever().next() {
            CAUGHT.get_or_init(|| signal);
            thread::sleep(TIME_TO_NOTICE);
            obey();
        }
    });
}

/// Elsewhere the child shares the console, and hears Ctrl-C for itself.
#[cfg(not(unix))]
pub fn catch_interrupts() {}
