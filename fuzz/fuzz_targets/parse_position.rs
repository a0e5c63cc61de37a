#![no_main]

use hexrules::{AnyPosition, Game, record::Record, testing::laws};
use libfuzzer_sys::Corpus;

// Whatever passes validation must obey the laws, reachable or not, and lead to valid positions.
libfuzzer_sys::fuzz_target!(|line: &str| -> Corpus {
    // Only valid lines are kept to vary, since the edge of validation is one step from them.
    let Ok(position) = line.parse::<AnyPosition>() else { return Corpus::Reject };
    assert!(!position.diagram().to_string().is_empty());
    laws::check_position(&position).unwrap();
    // Only a position that is set up can be near a limit, and this law tries every move from it.
    laws::GAME_ENDS_ON_TIME.check_game(&Record::from_position(position)).unwrap();
    if let Some(next) = position.legal_moves().last().map(|mv| position.play(mv).unwrap()) {
        assert_eq!(next.to_string().parse(), Ok(next));
    }
    Corpus::Keep
});
