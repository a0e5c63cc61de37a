//! What a cache of move lists would hold, under a right key and under each key that lacks one field.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Rules;

/// A real table is bounded too.
const MOST_ENTRIES: usize = 1 << 17;

/// For each key, the first game whose moves were listed under it.
pub struct Cache<R> {
    entries: FxHashMap<(Option<usize>, u64), R>,
}

/// What a cache holds for the game whose moves are about to be listed.
pub struct Hits<R> {
    /// Whether a right key finds an entry.
    pub is_known: bool,
    /// For each field, the other game that a key without that field finds.
    pub wrong: [Option<R>; 4],
}

impl<R> Hits<R> {
    pub const NONE: Self = Self { is_known: false, wrong: [None, None, None, None] };
}

impl<R: Rules> Cache<R> {
    pub fn new() -> Self {
        Self { entries: FxHashMap::default() }
    }

    /// Looks a game up under each key, and stores it wherever nothing is found.
    pub fn visit(&mut self, game: &R) -> Hits<R> {
        if self.entries.len() > MOST_ENTRIES {
            self.entries.clear();
        }
        let whole = game.keyed(None);
        let key = (None, FxBuildHasher.hash_one(&whole));
        let is_known = self.entries.insert(key, whole.clone()).is_some();
        let mut wrong = [None, None, None, None];
        for (field, hit) in wrong.iter_mut().enumerate().take(R::FIELDS) {
            let key = (Some(field), FxBuildHasher.hash_one(game.keyed(Some(field))));
            let first = self.entries.entry(key).or_insert_with(|| whole.clone());
            if *first != whole && first.keyed(Some(field)) == game.keyed(Some(field)) {
                *hit = Some(first.keyed(None));
            }
        }
        Hits { is_known, wrong }
    }
}
