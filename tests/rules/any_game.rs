//! A game chosen at run time, serde, and what the core promises about memory.

use hexrules::{
    AnyMove, AnyPosition, Game, GameName, Outcome, Player, Rule, annuvin, dualhex, perft, seeded,
};

use crate::{after, assert_refused, read};

#[test]
fn names_round_trip() {
    for name in ["dualhex 1", "dualhex 26", "annuvin", "annuvin-ludii"] {
        assert_eq!(read::<GameName>(name).start().game().to_string(), name);
    }
    assert_eq!(read::<GameName>("DualHex"), read("dualhex 9"));
    for bad in ["", "hex", "dualhex 0", "dualhex 9 9", "annuvin 4", "annuvin-"] {
        assert!(bad.parse::<GameName>().is_err(), "{bad}");
    }
    assert!(Rule::ALL.iter().all(|&rule| read::<Rule>(rule.name()) == rule));
    assert_eq!(read::<Outcome>("black"), Outcome::Win(Player::Black));
}

#[test]
fn a_move_of_another_game_is_refused() {
    for (name, word) in [("annuvin", "WX@a1"), ("dualhex", "g5-f4")] {
        let start = read::<GameName>(name).start();
        assert_refused(start, word, "board", "another game");
        assert_eq!(start.move_index(read(word)), None);
    }
}

#[test]
fn white_space_may_surround_a_typed_move() {
    for (name, word) in [("annuvin", "g5-f4"), ("dualhex", "WX@a1")] {
        assert_eq!(
            read::<GameName>(name).start().read_move(&format!(" {word}\r\n")),
            Ok(read(word))
        );
    }
}

#[test]
fn serde_uses_strings_and_validates() {
    let position = after(dualhex::Position::default(), "WX@e5");
    let json = serde_json::to_string(&(position, read::<AnyMove>("f6xe5"))).unwrap();
    assert_eq!(json, r#"["dualhex 9 WX=e5 mover=black","f6xe5"]"#);
    let overlapping = r#""annuvin white=a1 black=a1 mover=white""#;
    let error = serde_json::from_str::<annuvin::Position>(overlapping).unwrap_err();
    assert!(error.to_string().contains("two stones stand on a1"));
    assert!(serde_json::from_str::<AnyPosition>("7").is_err());
}

#[test]
fn listing_playing_and_playouts_allocate_nothing() {
    let starts = ["dualhex 9", "dualhex 26", "annuvin", "annuvin-ludii"]
        .map(|name| read::<GameName>(name).start());
    let counted = allocation_counter::measure(|| {
        for start in starts {
            assert!(perft(&start, 2) > 0 && start.turns().count() > 0);
            assert!(start.playout(10_000, seeded(1)).length > 0);
            assert_eq!(start.playouts(20, 10_000, seeded(1)).games(), 20);
        }
    });
    assert_eq!(counted.count_total, 0);
    assert_eq!(allocation_counter::measure(|| drop(std::hint::black_box(vec![1]))).count_total, 1);
}

#[test]
fn readings_and_sizes_are_text() {
    let values = (annuvin::Reading::Ludii, read::<dualhex::Size>("7"));
    let json = serde_json::to_string(&values).unwrap();
    assert_eq!(json, r#"["annuvin-ludii","7"]"#);
    assert_eq!(serde_json::from_str(&json).ok(), Some(values));
    assert!("dualhex".parse::<annuvin::Reading>().is_err());
}

#[test]
fn display_honours_widths() {
    let start = read::<GameName>("dualhex 2").start();
    let turn = start.turns().next().unwrap();
    let values: [&dyn std::fmt::Display; 11] = [
        &start,
        &start.game(),
        &turn,
        &read::<AnyMove>("WX@a1"),
        &read::<AnyMove>("f6xe5"),
        &read::<hexrules::Cell>("a1"),
        &read::<annuvin::Cells>("a1,b2"),
        &read::<dualhex::Cells>("a1,b2"),
        &read::<dualhex::Board>("dualhex 2 WX=a1"),
        &annuvin::Position::default(),
        &annuvin::Reading::Ludii,
    ];
    for value in values {
        let text = value.to_string();
        assert_eq!(
            format!("{value:99}|{value:>99}|{value:·^98}|{value:1}"),
            format!("{text:99}|{text:>99}|{text:·^98}|{text}")
        );
    }
}

#[test]
fn canonical_keys_count_the_classes_of_symmetric_positions() {
    // Of the 18 openings on 3 × 3, the centre's two are one class, and the rest come in fours.
    for (name, classes) in [("dualhex 3", 5), ("annuvin", 6)] {
        let start = read::<GameName>(name).start();
        let keys = start.legal_moves().map(|mv| start.play(mv).unwrap().canonical_key());
        assert_eq!(keys.collect::<std::collections::BTreeSet<_>>().len(), classes, "{name}");
    }
}
