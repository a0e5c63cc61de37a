#![no_main]

use hexrules::{AnyMove, Game, GameName};

libfuzzer_sys::fuzz_target!(|word: &str| {
    if let Ok(mv) = word.parse::<AnyMove>() {
        assert_eq!(mv.to_string().parse(), Ok(mv));
        for name in ["dualhex 3", "dualhex 26", "annuvin", "annuvin-ludii"] {
            let start = name.parse::<GameName>().unwrap().start();
            assert_eq!(start.play(mv).is_ok(), start.legal_moves().any(|legal| legal == mv));
            assert!(start.move_index(mv).is_none_or(|index| start.move_at(index) == Some(mv)));
        }
    }
});
