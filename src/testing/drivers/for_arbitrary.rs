//! `arbitrary::Arbitrary`. Bytes are read from the front, so more of them extend the same game.

use std::iter;

use arbitrary::{Arbitrary, Result, Unstructured};

use super::samples::Sample;
use crate::testing::generate::source::Source;

fn read<T: Sample>(input: &mut Unstructured<'_>, ends_game: fn(&u8) -> bool) -> Result<T> {
    let bytes = &mut iter::from_fn(|| input.bytes(1).ok()?.first().copied());
    Ok(T::make(&mut Source::Bytes { bytes, ends_game }))
}

macro_rules! implement {
    ([$($generics:tt)*] $sample:ty) => {
        impl<$($generics)*> Arbitrary<'_> for $sample {
            /// The byte 0xFF ends a game early, and leaves the rest for the next value. It does not in
            /// `arbitrary_take_rest`, so the two may read the same bytes as different games.
            fn arbitrary(input: &mut Unstructured<'_>) -> Result<Self> {
                read(input, |&byte| byte == u8::MAX)
            }

            fn arbitrary_take_rest(mut input: Unstructured<'_>) -> Result<Self> {
                read(&mut input, |_| false)
            }
        }
    };
}

for_each_sample!(implement);
