//! Cleaning up when the command is told to stop.

/// Runs `stop` on Ctrl-C, termination or hang-up. A signal that was being ignored, as under `nohup`,
/// stays ignored.
#[cfg(unix)]
pub fn on_interrupt(stop: fn() -> !) {
    use signal_hook::{
        consts::{SIGHUP, SIGINT, SIGTERM},
        iterator::Signals,
    };
    use std::process::Command;

    // Safe Rust cannot ask how a signal is handled. But a child inherits "ignore", so it survives.
    let is_ignored = |signal: &i32| {
        let probe = Command::new("/bin/sh").args(["-c", &format!("kill -{signal} $$")]).output();
        probe.is_ok_and(|probe| probe.status.success())
    };
    let heeded = [SIGHUP, SIGINT, SIGTERM].into_iter().filter(|signal| !is_ignored(signal));
    if let Ok(mut signals) = Signals::new(heeded) {
        std::thread::spawn(move || signals.forever().next().map(|_| stop()));
    }
}

/// Elsewhere the child shares the console, and hears Ctrl-C for itself.
#[cfg(not(unix))]
pub fn on_interrupt(_: fn() -> !) {}
