//! Catching an engine's panic, so that it is reported once and with its game.
//!
//! `catch_unwind` is not enough. The panic hook runs first: the default one would print at every step
//! of shrinking, and libfuzzer-sys's aborts the process. So a hook in front of it keeps the panics of
//! an engine that is being asked on this thread, and passes all others on.

use alloc::{
    boxed::Box,
    format,
    string::{String, ToString},
};
use core::{cell::Cell, panic::AssertUnwindSafe};
use std::{
    backtrace::{Backtrace, BacktraceStatus},
    eprintln,
    panic::{self, PanicHookInfo},
    sync::Once,
    thread, thread_local,
};

use super::fault::NoReply;

thread_local! {
    static ASKING: Cell<bool> = const { Cell::new(false) };
    static KEPT: Cell<Option<KeptPanic>> = const { Cell::new(None) };
}

/// A panic that the hook did not pass on.
struct KeptPanic {
    /// Its place and message, as the default hook words them.
    text: String,
    place: Option<String>,
    /// It is empty unless `RUST_BACKTRACE` asks for it.
    backtrace: Backtrace,
}

/// The answer, or what the panic said and where.
pub fn catch<T>(ask: impl FnOnce() -> T) -> Result<T, NoReply> {
    static HOOK: Once = Once::new();
    if cfg!(panic = "unwind") && !thread::panicking() {
        HOOK.call_once(install_hook);
    }
    let was_asking = ASKING.replace(true);
    let answer = panic::catch_unwind(AssertUnwindSafe(ask));
    ASKING.set(was_asking);
    let kept = KEPT.take();
    answer.map_err(|panic| {
        let formatted = panic.downcast_ref::<String>().map(String::as_str);
        let message = formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
        let mut no_reply =
            NoReply { error: format!("the engine panicked: {message}"), ..NoReply::default() };
        if let Some(KeptPanic { place, backtrace, .. }) = kept {
            no_reply.error += &place.map(|place| format!(" (at {place})")).unwrap_or_default();
            if backtrace.status() == BacktraceStatus::Captured {
                no_reply.backtrace = Some(backtrace.to_string());
            }
        }
        no_reply
    })
}

fn install_hook() {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if ASKING.get() && can_unwind(panic) {
            let place = panic.location().map(ToString::to_string);
            KEPT.set(Some(KeptPanic {
                text: panic.to_string(),
                place,
                backtrace: Backtrace::capture(),
            }));
            return;
        }
        // The process is about to abort, perhaps because the kept panic met an `extern "C"` function.
        if let Some(KeptPanic { text, backtrace, .. }) = KEPT.take() {
            eprintln!("the engine {text}");
            if backtrace.status() == BacktraceStatus::Captured {
                eprintln!("stack backtrace:\n{backtrace}");
            }
        }
        usual_hook(panic);
    }));
}

/// `PanicHookInfo::can_unwind` is unstable, but `Debug` shows the field. Should that change, every panic
/// is passed on, which is only noisy.
fn can_unwind(panic: &PanicHookInfo<'_>) -> bool {
    format!("{panic:?}").contains("can_unwind: true")
}
