//! What the harnesses use of Kani. In WebAssembly the checker supplies the inputs; natively they are the
//! command's arguments.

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

from_low_bits!(u8, u16, u32, u64, usize);

impl Arbitrary for bool {
    fn from_word(word: u64) -> Self {
        word & 1 == 1
    }
}

#[inline(always)]
pub fn any<T: Arbitrary>() -> T {
    T::from_word(host::any())
}

#[inline(always)]
pub fn assume(holds: bool) {
    if !holds {
        host::reject()
    }
}

/// `any`, with each answer proved apart. Kani has no such function.
#[inline(always)]
pub fn case() -> bool {
    bool::from_word(host::case())
}

#[cfg(target_arch = "wasm32")]
mod host {
    #[link(wasm_import_module = "env")]
    unsafe extern "C" {
        pub safe fn any() -> u64;
        pub safe fn case() -> u64;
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

    pub fn reject() -> ! {
        panic!("these inputs break an assumption")
    }
}
