//! What the harnesses and the hooks ask of the checker. In a native replay, the inputs are the command's
//! arguments.

#![cfg_attr(target_arch = "wasm32", no_std)]

/// `core::assert!`, which also tells the checker that its line was reached.
#[macro_export]
macro_rules! assert {
    ($holds:expr) => {{
        #[cfg(target_arch = "wasm32")]
        {
            #[link(wasm_import_module = "reached")]
            unsafe extern "C" {
                #[link_name = concat!(file!(), ":", line!())]
                safe fn reached();
            }
            reached();
        }
        core::assert!($holds);
    }};
}

mod contract;
mod set;

pub use contract::{Contract, by_contract, prove_round};
pub use set::{Rows, Set};

pub trait Arbitrary {
    fn from_word(word: u64) -> Self;
}

macro_rules! from_low_bits {
    ($($integer:ty),*) => {$(
        impl Arbitrary for $integer {
            fn from_word(word: u64) -> Self {
                word as Self
            }
        }
    )*};
}

from_low_bits!(u8, u16, u32, u64);

impl Arbitrary for bool {
    fn from_word(word: u64) -> Self {
        word & 1 == 1
    }
}

#[inline(always)]
pub fn any<T: Arbitrary>() -> T {
    T::from_word(host::any())
}

/// `any`, with each answer proved apart.
#[inline(always)]
pub fn case() -> bool {
    bool::from_word(host::case())
}

/// Any word, but the same whenever the name and the key are the same. The name is a constant.
#[inline(always)]
pub fn function_of(name: usize, key: &[u64]) -> u64 {
    host::function_of(name, key.as_ptr(), key.len())
}

#[inline(always)]
pub fn assume(holds: bool) {
    if !holds {
        host::reject()
    }
}

/// Assumes that there is a value.
#[inline(always)]
pub fn given<T>(value: Option<T>) -> T {
    assume(value.is_some());
    value.unwrap()
}

#[cfg(target_arch = "wasm32")]
mod host {
    #[link(wasm_import_module = "env")]
    unsafe extern "C" {
        pub safe fn any() -> u64;
        pub safe fn case() -> u64;
        pub safe fn function_of(name: usize, key: *const u64, words: usize) -> u64;
        pub safe fn reject() -> !;
    }

    #[panic_handler]
    fn panic(_: &core::panic::PanicInfo) -> ! {
        core::arch::wasm32::unreachable()
    }
}

#[cfg(not(target_arch = "wasm32"))]
mod host {
    use std::sync::atomic::{AtomicUsize, Ordering};

    pub use any as case;

    pub fn any() -> u64 {
        static NEXT_ARGUMENT: AtomicUsize = AtomicUsize::new(2);
        let argument = std::env::args().nth(NEXT_ARGUMENT.fetch_add(1, Ordering::Relaxed));
        argument.expect("one more input").parse().expect("a number")
    }

    pub fn function_of(_: usize, _: *const u64, _: usize) -> u64 {
        any()
    }

    pub fn reject() -> ! {
        panic!("these inputs break an assumption")
    }
}
