//! Part of `dualhex::fast::packed` under `cfg(hexrules_proofs)`: its planes, and the contract of its fill.

use symbolic::{Contract, Set, prove_round};

use super::{Loop, Packed, Planes, Spread};

#[inline(always)]
pub fn prove_round_of_spread<const WORDS: usize, const STRIDE: usize>() {
    let any = || Set::<WORDS, STRIDE>::any().0;
    let start = Spread::<WORDS, STRIDE> { anchored: any(), fresh: any(), friends: any() };
    prove_round(start, Spread::goes_on, Spread::round);
}

impl Packed {
    /// No stones, in the layout with this many words.
    #[inline(always)]
    pub(crate) fn with_words(words: usize) -> Self {
        match words {
            2 => Self::UpTo10(Planes::BLANK),
            3 => Self::UpTo13(Planes::BLANK),
            _ => Self::UpTo26(Planes::BLANK),
        }
    }

    /// The open cells, Black's stones on each axis, and the anchored stones on each axis.
    #[inline(always)]
    pub(crate) fn sets(&mut self) -> (&mut [u64], [&mut [u64]; 2], [&mut [u64]; 2]) {
        with_planes!(self, planes => {
            let Planes { open, for_black, anchored } = planes;
            (open, for_black.each_mut().map(|set| &mut set[..]), anchored.each_mut().map(|set| &mut set[..]))
        })
    }
}

impl<const WORDS: usize, const STRIDE: usize> Planes<WORDS, STRIDE> {
    const BLANK: Self =
        Self { open: [0; WORDS], for_black: [[0; WORDS]; 2], anchored: [[0; WORDS]; 2] };
}

impl<const WORDS: usize, const STRIDE: usize> Contract for Spread<WORDS, STRIDE> {
    #[inline(always)]
    fn any_since(start: &Self) -> Self {
        let any = || Set::<WORDS, STRIDE>::any().0;
        Self { anchored: any(), fresh: any(), friends: start.friends }
    }

    #[inline(always)]
    fn holds_since(&self, start: &Self) -> bool {
        let Self { anchored, fresh, friends } = *self;
        let anchored = Set::<WORDS, STRIDE>(anchored);
        let fresh = Set(fresh);
        let friends = Set(friends);
        let old = Set(start.anchored);
        let seeds = Set(start.fresh);
        let added = anchored - old;
        let found = added | fresh;
        let rival = Set::rival();

        let keeps_old = friends.is(Set(start.friends)) & old.is_within(anchored);
        let is_in_range = found.is_within(friends) & !fresh.meets(anchored);
        let has_enough = (seeds | (friends & added.around())).is_within(anchored | fresh);
        let has_no_more = found.is_within(rival) | !rival.is_closed(friends, seeds);
        keeps_old & is_in_range & has_enough & has_no_more
    }

    #[inline(always)]
    fn is_past(&self, earlier: &Self) -> bool {
        let before = Set::<WORDS, STRIDE>(earlier.anchored);
        let after = Set(self.anchored);
        before.is_within(after) & !after.is_within(before)
    }
}
