//! Statements about the compiled library. Each *harness* takes any inputs, assumes some things of them,
//! and asserts others.
//!
//! `&` and `|` stand for `&&` and `||`, and functions are inlined, where that spares the checker a
//! branch.

#![cfg_attr(target_arch = "wasm32", no_std)]

/// Exports each harness from WebAssembly, and lists it for replay.
macro_rules! harnesses {
    ($($name:ident),* $(,)?) => {
        pub const HARNESSES: &[(&str, fn())] = &[$((stringify!($name), $name)),*];

        mod exported {
            $(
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
        #[cfg(not(target_arch = "wasm32"))]
        println!($($format)*);
    };
}

#[cfg(feature = "annuvin")]
pub mod annuvin {
    mod inputs;
    pub mod move_list;
    pub mod play;
    pub mod rules;
}

#[cfg(feature = "dualhex")]
pub mod dualhex {
    mod inputs;
    pub mod move_list;
    mod oracle;
    pub mod placing;
    pub mod rules;
    pub mod sets;
}

pub mod geometry;
