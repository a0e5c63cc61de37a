//! Part of `grid::repeat` under `cfg(hexrules_proofs)`: a contract in place of the loop.

use symbolic::{Contract, by_contract};

use super::Loop;

#[inline(always)]
pub(crate) fn repeat<L: Loop + Contract>(start: L) -> L {
    by_contract(start, L::goes_on)
}
