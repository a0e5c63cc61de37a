//! Catches a panic in the code under test, so that it is reported with its game.
//!
//! `catch_unwind` is not enough, because the panic hook runs first. The default hook would print at every step of
//! shrinking, and the hook of libfuzzer-sys aborts the process. This module therefore puts its own hook in front.
//! That hook takes the panics of the code that this thread is testing, and passes all others on.

use std::{
    backtrace::{Backtrace, BacktraceStatus},
    cell::{Cell, RefCell},
    panic::{self, AssertUnwindSafe},
    sync::Once,
    thread,
};

thread_local! {
    static ASKING: Cell<bool> = const { Cell::new(false) };
    /// Where the code under test last panicked, as a report says it.
    static PLACE: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Returns the answer. After a panic, it returns `panicked: ` followed by the panic's message and place.
pub fn catch<T>(ask: impl FnOnce() -> T) -> Result<T, String> {
    static HOOK: Once = Once::new();
    if cfg!(panic = "unwind") && !thread::panicking() {
        HOOK.call_once(install_hook);
    }
    let was_asking = ASKING.replace(true);
    let answer = panic::catch_unwind(AssertUnwindSafe(ask));
    ASKING.set(was_asking);
    answer.map_err(|panic| {
        let formatted = panic.downcast_ref::<String>().map(String::as_str);
        let message = formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
        PLACE.with_borrow(|place| format!("panicked: {message}{place}"))
    })
}

fn install_hook() {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if !ASKING.get() {
            return usual_hook(panic);
        }
        let place = panic.location().map(|place| format!(" (at {place})")).unwrap_or_default();
        // A panic that cannot unwind gets no report, so the first panic at each place is printed immediately.
        if PLACE.replace(place.clone()) != place {
            eprintln!("the code under test {panic}");
            let backtrace = Backtrace::capture();
            if backtrace.status() == BacktraceStatus::Captured {
                eprintln!("stack backtrace:\n{backtrace}");
            }
        }
    }));
}
