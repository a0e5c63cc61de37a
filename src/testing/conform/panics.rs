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
use std::{panic, sync::Once, thread, thread_local};

thread_local! {
    static ASKING: Cell<bool> = const { Cell::new(false) };
    static PLACE: Cell<Option<String>> = const { Cell::new(None) };
}

/// The answer, or what the panic said and where.
pub(super) fn catch<T>(ask: impl FnOnce() -> T) -> Result<T, String> {
    static HOOK: Once = Once::new();
    if cfg!(panic = "unwind") && !thread::panicking() {
        HOOK.call_once(|| {
            let others = panic::take_hook();
            panic::set_hook(Box::new(move |panic| match ASKING.get() {
                true => PLACE.set(panic.location().map(ToString::to_string)),
                false => others(panic),
            }));
        });
    }
    let was_asking = ASKING.replace(true);
    let answer = panic::catch_unwind(AssertUnwindSafe(ask));
    ASKING.set(was_asking);
    answer.map_err(|panic| {
        let formatted = panic.downcast_ref::<String>().map(String::as_str);
        let message = formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
        let place = PLACE.take().map(|place| format!(" (at {place})")).unwrap_or_default();
        format!("the engine panicked: {message}{place}")
    })
}
