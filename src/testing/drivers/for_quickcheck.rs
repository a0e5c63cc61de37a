//! quickcheck's `Arbitrary`. A shrunk record is a legal game; a shrunk position is valid, but
//! need not be reachable.

use quickcheck::{Arbitrary, Gen};

use super::samples::Sample;
use crate::testing::generate::source::Source;

fn source(source: &mut Gen) -> Source<'static> {
    // quickcheck favours 0 and the largest integers, so one of its numbers would repeat games.
    let seed = (0..4).fold(0, |seed, _| crate::random::mix(seed) ^ u64::arbitrary(source));
    Source::Seed { seed, scale: source.size() }
}

macro_rules! implement {
    ([$($generics:tt)*] $sample:ty) => {
        impl<$($generics)*> Arbitrary for $sample {
            fn arbitrary(generator: &mut Gen) -> Self {
                Self::make(&mut source(generator))
            }

            fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
                self.smaller()
            }
        }
    };
}

for_each_sample!(implement);
