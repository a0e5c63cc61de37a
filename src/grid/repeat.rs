//! The one loop of both flood fills. The proofs replace it by a contract, so a loop's variables are
//! the fields of one value, and a field that the contract lacks does not compile.

/// All that a loop reads and changes.
pub(crate) trait Loop {
    fn goes_on(&self) -> bool;
    fn round(&mut self);
}

/// The state in which the loop ends. No proof sees these lines, so `tests/claims.rs` pins them.
#[cfg(not(hexrules_proofs))]
#[inline(always)]
pub(crate) fn repeat<L: Loop>(mut state: L) -> L {
    while state.goes_on() {
        state.round();
    }
    state
}

#[cfg(hexrules_proofs)]
#[path = "../../proofs/rust/hooks/repeat.rs"]
mod hooks;
#[cfg(hexrules_proofs)]
pub(crate) use hooks::repeat;
