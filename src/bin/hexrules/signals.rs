//! Noticing that the command has been told to stop.

use std::sync::{
    Arc, LazyLock,
    atomic::{AtomicBool, Ordering},
};

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// From now on Ctrl-C, termination and hang-up are only noted. A signal that was being ignored, as under
/// `nohup`, stays ignored.
#[cfg(unix)]
pub fn catch_interrupts() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    // Only Linux says which are ignored. Elsewhere a hang-up is left alone.
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let mask = mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok());
    let ignored = mask.unwrap_or(1 << (SIGHUP - 1));
    for signal in [SIGHUP, SIGINT, SIGTERM] {
        if ignored & (1 << (signal - 1)) == 0 {
            signal_hook::flag::register(signal, Arc::clone(&INTERRUPTED))
                .expect("it can be caught");
        }
    }
}

/// Elsewhere the child shares the console, and hears Ctrl-C for itself.
#[cfg(not(unix))]
pub fn catch_interrupts() {}
