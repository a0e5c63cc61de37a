//! What proptest, quickcheck and arbitrary share: how to make each type, and how to shrink it.

// Each of the three uses only a part of this.
#![cfg_attr(
    not(all(feature = "proptest", feature = "quickcheck", feature = "arbitrary")),
    allow(dead_code, unused_imports)
)]

/// Invokes `$implement!([generics] Type)` for each type that is a [`Sample`](samples::Sample).
macro_rules! for_each_sample {
    ($implement:ident) => {
        $implement!([] $crate::record::Record);
        $implement!([] $crate::AnyPosition);
        $implement!([] $crate::dualhex::Position);
        $implement!([] $crate::annuvin::Position);
        $implement!([] $crate::dualhex::Board);
        $implement!([] $crate::testing::sample::WholeGame);
        $implement!([] $crate::testing::sample::SetUpGame);
        $implement!([] $crate::testing::sample::FullBoard);
        $implement!([const SIDE: u8] $crate::testing::sample::DualHexOfSize<SIDE>);
        $implement!([const W: usize, const B: usize] $crate::testing::sample::LiveAnnuvin<W, B>);
        $implement!([const W: usize, const B: usize] $crate::testing::sample::LiveAnnuvinLudii<W, B>);
        $implement!([] $crate::testing::sample::WithMove<$crate::AnyPosition>);
        $implement!([] $crate::testing::sample::WithMove<$crate::dualhex::Position>);
        $implement!([] $crate::testing::sample::WithMove<$crate::annuvin::Position>);
    };
}

#[cfg(feature = "arbitrary")]
mod for_arbitrary;
#[cfg(feature = "proptest")]
pub(super) mod for_proptest;
#[cfg(feature = "quickcheck")]
mod for_quickcheck;
pub(super) mod samples;
