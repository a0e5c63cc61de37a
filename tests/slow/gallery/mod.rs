//! What a report says of a wrong engine: a short game, and a fitting rule or none ("protocol"). Whether
//! faults are found at all is measured by the mutants.

mod annuvin;
mod caches;
mod careless;
mod dualhex;
mod extremes;
mod fuzzed;
mod real_engines;
mod searchers;
mod whole_turns;

use annuvin::Annuvin;
use dualhex::DualHex;
use hexrules::testing::conform::{self, Engine, Options, Referee};
use whole_turns::WholeTurns;

fn options(game: &str) -> Options {
    let mut options = match game.trim_end_matches(" turns") {
        "dualhex" => Options::dualhex(),
        name => Options::new(name.parse().unwrap()),
    };
    options.turns = game.ends_with(" turns");
    options.seed = crate::setting("HEXRULES_SEED");
    options
}

/// Runs a gallery, and reports every engine that is missed or misjudged.
fn assert_caught<B: Copy + std::fmt::Debug, E: Engine>(
    game: &str,
    engine: fn(B) -> E,
    longest: usize,
    gallery: &[(B, &str)],
) {
    let wrong = gallery.iter().filter_map(|&(bug, rule)| {
        let Err(failure) = conform::check(&mut engine(bug), &options(game)) else {
            return Some(format!("{bug:?} was not caught"));
        };
        let named = failure.rule().map_or("protocol", |rule| rule.name());
        let length = failure.record().moves().len();
        println!("{game}, {bug:?}: {named} after {length} moves");
        let report = failure.to_string();
        assert!(report.lines().count() <= 100, "{report}");
        if !report.contains("left out") {
            let game = &report[report.find("\n# ").unwrap()..];
            assert_eq!(game.parse().as_ref(), Ok(failure.record()));
        }
        assert_ne!(failure.expected(), failure.got());
        real_engines::assert_script_shows(&mut engine(bug), &failure);
        if let Some(matches) = failure.matches_other_reading() {
            assert_eq!(matches, format!("{bug:?}") == "OtherReading", "{failure}");
        }
        let short = length <= longest || rule == "draw-limits";
        let rightly_named = rule == named;
        if rightly_named && short {
            None
        } else {
            Some(format!("{bug:?} breaks {rule}, but:\n{failure}"))
        }
    });
    let wrong: Vec<String> = wrong.collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

const DUALHEX: &[(dualhex::Bug, &str)] = {
    use dualhex::Bug::*;
    &[
        (TieToWhite, "mover-priority"),
        (TieByColourFirst, "mover-priority"),
        (WinAtEndOfTurn, "immediate-end"),
        (PlacerWins, "immediate-end"),
        (WrongDiagonal, "board"),
        (MixedChains, "shape-win"),
        (NoShapeWin, "shape-win"),
        (NoColourWin, "colour-win"),
        (ShapesSwapped, "shape-win"),
        (SidesSwapped, "sides"),
        (AnyOpening, "opening"),
        (TwoStoneOpening, "opening"),
        (SameKindTwice, "turn"),
        (MayPass, "turn"),
        (ColoursMustDiffer, "turn"),
        (PreviousTurnRestricts, "turn"),
        (OwnColourOnly, "stones"),
        (Overwrites, "stones"),
        (PlaysOnAfterEnd, "game-over"),
        (ListsTwice, "protocol"),
        (RefusalCounts, "protocol"),
        (Panics, "protocol"),
    ]
};

#[test]
fn wrong_dualhex_engines() {
    use dualhex::Bug::*;
    assert_caught("dualhex", DualHex::with, 10, DUALHEX);
    assert_caught("dualhex", DualHex::with, 10, &[(RowsWrapAround, "board")]);
    assert_caught("dualhex 7", DualHex::with, 30, &[(RowsWrapAround, "protocol")]);
    assert_caught("dualhex", DualHex::with, 0, &[(NoLargeBoards, "protocol")]);
    let on_tiny_boards = [(NeedsTwoStones, "sides"), (FullBoardDraws, "immediate-end")];
    assert_caught("dualhex", DualHex::with, 4, &on_tiny_boards);
}

const ANNUVIN: &[(annuvin::Bug, &str)] = {
    use annuvin::Bug::*;
    &[
        (FixedBudget, "budget"),
        (CaptureRefillsBudget, "budget"),
        (NoChain, "capture-chain"),
        (QuietLegSwapped, "quiet-leg"),
        (NoElimination, "elimination"),
        (NoFlawlessWin, "flawless-win"),
        (LoneStoneLoses, "flawless-win"),
        (CornersSwapped, "setup"),
        (SquareBoard, "board"),
        (LandsOnFriends, "capture"),
        (MustCapture, "quiet-leg"),
    ]
};

const PUBLISHED: &[(annuvin::Bug, &str)] = {
    use annuvin::Bug::*;
    &[
        (ExactDistance, "protocol"),
        (ForcedChain, "capture-chain"),
        (QuietLegAfterCapture, "capture-chain"),
        (FourCapturesAtMost, "capture-chain"),
        (StraightOnly, "leg"),
    ]
};

#[test]
fn wrong_annuvin_engines() {
    use annuvin::Bug::*;
    let more = [
        (OtherReading, "leg"),
        (AlwaysOffersStop, "capture-chain"),
        (AlwaysHasMoveLimit, "draw-limits"),
    ];
    assert_caught("annuvin", Annuvin::with, 30, &[ANNUVIN, PUBLISHED, &more].concat());
}

#[test]
fn wrong_annuvin_ludii_engines() {
    use annuvin::Bug::*;
    let more = [
        (OtherReading, "leg"),
        (JumpsEnemies, "leg"),
        (SingleSteps, "budget"),
        (BlockedByFriends, "leg"),
        (AnyStoneGoesOn, "budget"),
        (WinsAtOnce, "win-timing"),
        (PassRefills, "stale-budget"),
        (MayAlwaysPass, "pass"),
        (TwoPassesDraw, "draw-limits"),
        (NoDrawLimits, "draw-limits"),
    ];
    assert_caught("annuvin-ludii", Annuvin::with, 30, &[ANNUVIN, &more].concat());
}

#[test]
fn wrong_engines_that_play_whole_turns() {
    use annuvin::Bug::*;
    // As whole turns, going on after a quiet leg first shows as a stone that ends where it began.
    // Other faults show only as a few missing turns, which point to no one rule.
    let guess = |(bug, rule)| match bug {
        QuietLegSwapped => (bug, "capture"),
        LoneStoneLoses | ForcedChain | FourCapturesAtMost | OtherReading => (bug, "protocol"),
        _ => (bug, rule),
    };
    let gallery =
        Vec::from_iter([ANNUVIN, PUBLISHED, &[(OtherReading, "")]].concat().into_iter().map(guess));
    assert_caught("annuvin turns", WholeTurns::with, 30, &gallery);
}

#[test]
fn right_engines_pass_and_meet_every_rule() {
    let engines: [(&str, &mut dyn Engine); 5] = [
        ("dualhex", &mut DualHex::default()),
        ("dualhex 9", &mut DualHex::default()),
        ("annuvin", &mut Annuvin::default()),
        ("annuvin-ludii", &mut Annuvin::default()),
        ("annuvin turns", &mut WholeTurns::with(annuvin::Bug::None)),
    ];
    for (game, engine) in engines {
        let summary = conform::check(engine, &options(game)).unwrap();
        let fewest = if game.starts_with("annuvin") { 10_000 } else { 2000 };
        assert!(
            summary.rules_not_met.is_empty() && summary.positions > fewest,
            "{game}: {summary}"
        );
        assert_eq!(summary.cases_met.len(), if game.starts_with("dualhex") { 7 } else { 0 });
        let sizes = if game == "dualhex" { 7..=26 } else { 9..=9 };
        for met in summary.cases_met.values() {
            assert!(
                sizes.clone().all(|side| met.iter().any(|size| size.get() == side)),
                "{summary}"
            );
        }
    }
}

#[test]
fn right_engines_that_play_ludiis_whole_turns_pass() {
    let options = options("annuvin-ludii turns");
    conform::check(&mut Referee::with_whole_turns(), &options).unwrap();
    for header in 0..3 {
        conform::check_bytes(&mut WholeTurns::with(annuvin::Bug::None), &options, &[header])
            .unwrap();
    }
}

#[test]
fn a_fuzzers_bytes_find_a_fault() {
    let inputs = || {
        (0..50).map(|seed| {
            (0..60)
                .scan(hexrules::seeded(seed), |random, _| Some(random() as u8))
                .collect::<Vec<_>>()
        })
    };
    let fails = |bug, bytes: &[u8]| {
        conform::check_bytes(&mut DualHex::with(bug), &Options::dualhex(), bytes).is_err()
    };
    assert!(inputs().any(|bytes| fails(dualhex::Bug::TieToWhite, &bytes)));
    assert!(!inputs().chain([vec![], vec![7]]).any(|bytes| fails(dualhex::Bug::None, &bytes)));
}
