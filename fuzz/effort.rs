//! Keeps a fuzzer from spending nearly all of its time on the costliest inputs.

use std::hash::{DefaultHasher, Hash, Hasher};

use hexrules::dualhex::Size;

/// This is `true` of one input in `times`. It goes by a hash of the whole input, so the small changes that a fuzzer
/// makes to a costly input mostly give cheap ones.
pub fn one_input_in(times: u64, input: impl Hash) -> bool {
    let mut hasher = DefaultHasher::new();
    input.hash(&mut hasher);
    hasher.finish().is_multiple_of(times.max(1))
}

/// Whether this input may use a board of this size. The laws do more work on a larger board, so it is allowed for fewer
/// inputs, and each size above 7 gets a similar share of the time.
pub fn is_affordable(size: Size, input: impl Hash) -> bool {
    one_input_in(u64::from(size.get()).pow(3) / 7_u64.pow(3), input)
}
