//! A benchmark: how many mutants `check_bytes` finds in a given time. `benches/fuzzing/faults` runs it.
//!
//! The inputs are random bytes. They are first timed on the right engine, to see how many of them fit the time. Those
//! inputs then go to the panel, which says what they would have found.

use std::collections::BTreeMap;

use hexrules::{
    seeded,
    testing::conform::{self, Options},
};

use super::{Rules, Scope, annuvin::Annuvin, dualhex::DualHex, panel::Panel, with_extras};

/// Short inputs are as likely as long ones, as they are under a fuzzer.
fn inputs(seed: u64) -> impl Iterator<Item = Vec<u8>> {
    let mut random = seeded(seed);
    std::iter::repeat_with(move || {
        let length = random() % (4 << (random() % 7));
        (0..length).map(|_| random() as u8).collect()
    })
}

/// The processor time of this thread, which only Linux gives this way.
fn milliseconds_used() -> u64 {
    let figures = std::fs::read_to_string("/proc/thread-self/schedstat").unwrap();
    figures.split(' ').next().unwrap().parse::<u64>().unwrap() / 1_000_000
}

fn measure<R: Rules>(game: &str, label: &str, options: &Options) {
    let seed = crate::setting("HEXRULES_SEED");
    let deadline = milliseconds_used() + crate::setting("HEXRULES_MILLISECONDS");
    let mut count = 0;
    for bytes in inputs(seed) {
        conform::check_bytes(&mut Panel::<R>::unchanged(game), options, &bytes).unwrap();
        if count % 8 == 0 && milliseconds_used() > deadline {
            break;
        }
        count += 1;
    }
    let mut panel = Panel::<R>::new(game, None);
    for bytes in inputs(seed).take(count) {
        panel.start_afresh(game);
        conform::check_bytes(&mut panel, options, &bytes).unwrap();
    }
    let mut found = BTreeMap::new();
    for mutant in &panel.struck_off {
        let scope = match mutant.scope {
            Scope::Everywhere => "everywhere",
            Scope::Size(..=9) => "at one size up to 9",
            Scope::Size(_) => "at one larger size",
            _ => "in one state",
        };
        *found.entry(scope).or_insert(0) += 1;
    }
    println!("{label}: {count} inputs find {} mutants: {found:?}", panel.struck_off.len());
}

#[test]
#[ignore = "a benchmark"]
fn faults_found_by_fuzzing() {
    println!();
    for (game, options) in [
        ("dualhex 9", Options::dualhex()),
        ("annuvin", Options::annuvin()),
        ("annuvin-ludii", Options::annuvin_ludii()),
    ] {
        let name = game.trim_end_matches(" 9");
        let measure = if name == "dualhex" { measure::<DualHex> } else { measure::<Annuvin> };
        measure(game, name, &options);
        measure(game, &format!("{name} with every extra"), &with_extras(options));
    }
}
