//! Statements about the compiled crate, as harnesses in Kani's convention.
//!
//! `&` and `|` stand for `&&` and `||`, and functions are inlined, where that spares the checker a
//! branch.

#![cfg_attr(target_arch = "wasm32", no_std)]

/// Exports each harness from WebAssembly, lists it for replay, and marks it for Kani.
macro_rules! harnesses {
    ($($name:ident),* $(,)?) => {
        pub const HARNESSES: &[(&str, fn())] = &[$((stringify!($name), $name)),*];

        mod exported {
            $(
                #[cfg_attr(kani, kani::proof)]
                #[unsafe(no_mangle)]
                fn $name() {
                    super::$name()
                }
            )*
        }
    };
}

/// Prints in a native replay, and does nothing in a proof.
macro_rules! show {
    ($($format:tt)*) => {
        #[cfg(not(any(kani, target_arch = "wasm32")))]
        println!($($format)*);
    };
}

#[cfg(feature = "annuvin")]
pub mod annuvin;
#[cfg(feature = "dualhex")]
pub mod flood;
pub mod geometry;
pub mod inputs;
#[cfg(not(kani))]
pub mod kani;
#[cfg(feature = "annuvin")]
pub mod move_list;
#[cfg(feature = "dualhex")]
pub mod placing;
