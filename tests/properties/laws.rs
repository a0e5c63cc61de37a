//! Every law under each driver. A law whose premise seldom holds is hardly tested, so each must be
//! met in a fair number of cases.

use std::{collections::BTreeMap, sync::Mutex};

use arbitrary::{Arbitrary, Unstructured};
use hexrules::{
    AnyPosition,
    dualhex::Board,
    record::Record,
    seeded,
    testing::laws::{self, Broken},
};
use proptest::{prelude::any, test_runner::TestRunner};

use crate::{config, quickcheck, seed};

const GAMES: u32 = 200;
const FAIR: u64 = 10;

struct Counts(Mutex<BTreeMap<&'static str, u64>>);

impl Counts {
    const fn new() -> Self {
        Self(Mutex::new(BTreeMap::new()))
    }

    /// Laws about positions are the slow ones, so they see the generated position and the game's
    /// last two, and not 32 from each game.
    fn check(&self, (game, position, board): (Record, AnyPosition, Board)) -> Result<(), Broken> {
        let before_last = *game.prefix(game.moves().len().saturating_sub(1)).position();
        for law in laws::all() {
            let mut cases = law.check_board(&board)? + law.check_position(&position)?;
            cases += law.check_position(&before_last)? + law.check_position(game.position())?;
            if !law.is_about_positions() {
                cases += law.check_game(&game)?;
            }
            *self.0.lock().unwrap().entry(law.name()).or_default() += cases;
        }
        Ok(())
    }

    fn assert_fair(&self, driver: &str) {
        let counts = self.0.lock().unwrap();
        println!("{driver}: {counts:?}");
        let rare: Vec<_> = counts.iter().filter(|(_, cases)| **cases < FAIR).collect();
        assert!(rare.is_empty() && counts.len() == laws::all().count(), "{rare:?}");
    }
}

#[test]
fn under_proptest() {
    let counts = Counts::new();
    TestRunner::new(config(GAMES))
        .run(&any::<(Record, AnyPosition, Board)>(), |values| Ok(counts.check(values)?))
        .unwrap();
    counts.assert_fair("proptest");
}

#[test]
fn under_quickcheck() {
    static COUNTS: Counts = Counts::new();
    quickcheck(GAMES.into()).quickcheck((|values| COUNTS.check(values)) as fn(_) -> _);
    COUNTS.assert_fair("quickcheck");
}

#[test]
fn under_arbitrary() {
    fn value<T: for<'a> Arbitrary<'a>>(random: &mut impl FnMut() -> u64) -> T {
        let bytes: Vec<u8> = (0..random() % 200).map(|_| random() as u8).collect();
        T::arbitrary_take_rest(Unstructured::new(&bytes)).unwrap()
    }
    let (counts, random) = (Counts::new(), &mut seeded(seed()));
    for _ in 0..4 * GAMES {
        counts.check((value(random), value(random), value(random))).unwrap();
    }
    counts.assert_fair("arbitrary");
}
