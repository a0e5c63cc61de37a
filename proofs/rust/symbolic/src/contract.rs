//! Proving a loop by its invariant, so that one round stands for all of them.

use crate::assume;

/// What is claimed of a loop, whose variables are the fields of `Self`.
pub trait Contract: Copy {
    /// The loop that began at `start`, with any values in the fields that a round may change.
    fn any_since(start: &Self) -> Self;

    /// The invariant. It includes that the other fields are as they were at `start`.
    fn holds_since(&self, start: &Self) -> bool;

    /// Whether the loop is nearer its end than it was, by a measure that cannot fall for ever.
    fn is_past(&self, earlier: &Self) -> bool;
}

/// Shows that a round keeps the invariant, and that the loop ends. Some harness must call this for each
/// loop, with any start at all.
#[inline(always)]
pub fn prove_round<L: Contract>(start: L, goes_on: fn(&L) -> bool, round: fn(&mut L)) {
    let state = L::any_since(&start);
    assume(state.holds_since(&start) & goes_on(&state));
    let mut next = state;
    round(&mut next);
    assert!(next.holds_since(&start));
    assert!(next.is_past(&state));
}

/// Shows that the invariant holds at the start, and gives any state in which the loop might end.
#[inline(always)]
pub fn by_contract<L: Contract>(start: L, goes_on: fn(&L) -> bool) -> L {
    assert!(start.holds_since(&start));
    let end = L::any_since(&start);
    assume(end.holds_since(&start) & !goes_on(&end));
    end
}
