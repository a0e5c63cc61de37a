//! The one loop of both flood fills. The proofs replace it by a contract, so a loop's variables are
//! the fields of one value, and a field that the contract lacks does not compile.

/// All that a loop reads and changes.
pub(crate) trait Loop {
    fn goes_on(&self) -> bool;
    fn round(&mut self);
}

/// The state in which the loop ends.
#[inline(always)]
pub(crate) fn run<L: Loop>(mut state: L) -> L {
    while state.goes_on() {
        state.round();
    }
    state
}

#[cfg(hexrules_proofs)]
pub(crate) use hooks::repeat;
#[cfg(not(hexrules_proofs))]
pub(crate) use run as repeat;

#[cfg(hexrules_proofs)]
#[path = "../../proofs/rust/hooks/repeat.rs"]
mod hooks;
