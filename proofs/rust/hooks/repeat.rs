//! Part of `grid::repeat` under `cfg(hexrules_proofs)`: a contract in place of the loop.

use symbolic::{Contract, by_contract};

use super::{Loop, run};

/// More rounds than either fill takes. A round anchors a cell, or visits a row that began with a seed or has
/// gained a cell since, and there are 26 rows of 26 cells.
const MOST_ROUNDS: u32 = 1_000;

struct Counter {
    rounds: u32,
}

impl Loop for Counter {
    fn goes_on(&self) -> bool {
        self.rounds < MOST_ROUNDS
    }

    fn round(&mut self) {
        self.rounds += 1;
    }
}

#[inline(always)]
pub(crate) fn repeat<L: Loop + Contract>(start: L) -> L {
    // `run` cannot see into a state, so this shows that it keeps no count of its own that stops a fill.
    assert!(run(Counter { rounds: 0 }).rounds == MOST_ROUNDS);
    by_contract(start, L::goes_on)
}
