//! What every shrinker shares: which parts to cut out, and the loop that tries them.

use std::{
    iter,
    ops::{
        ControlFlow::{self, Break},
        Range,
    },
};

/// Passes each candidate of the best value so far to `attempt`. When `attempt` breaks with a better value, the search
/// goes on from that one. It ends when the candidates run out, or when `attempt` breaks with `None`.
pub(in crate::testing) fn descend<T, C>(
    mut best: T,
    candidates: impl Fn(&T) -> Box<dyn Iterator<Item = C> + '_>,
    mut attempt: impl FnMut(C) -> ControlFlow<Option<T>>,
) -> T {
    loop {
        let Break(Some(better)) = candidates(&best).try_for_each(&mut attempt) else { return best };
        best = better;
    }
}

/// `from`, half of that, and so on down to 1.
pub(in crate::testing) fn halvings(from: usize) -> impl Iterator<Item = usize> + Clone {
    iter::successors(Some(from), |size| Some(size / 2)).take_while(|&size| size > 0)
}

/// How many moves to keep when a game is cut short: none, half of them, and so on up to all but one.
pub(in crate::testing) fn prefix_lengths(length: usize) -> impl Iterator<Item = usize> {
    let kept = iter::once(0).chain(halvings(length / 2).map(move |cut| length - cut));
    kept.filter(move |&kept| kept < length)
}

/// Ranges to cut from a list: long ones first, in fours, and then every pair and single item.
pub(in crate::testing) fn spans(length: usize) -> impl Iterator<Item = Range<usize>> + Clone {
    let widths =
        halvings(length / 2).map(|width| width / 4 * 4).filter(|&width| width > 4).chain([4, 2, 1]);
    widths.flat_map(move |width| {
        let starts =
            (0..(length + 1).saturating_sub(width)).step_by(if width > 4 { width } else { 1 });
        starts.map(move |start| start..start + width)
    })
}
