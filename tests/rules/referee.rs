//! The referee behind `hexrules engine`.

use hexrules::testing::conform::{Engine, Referee};

#[test]
fn a_long_game_takes_little_memory_and_can_be_undone_to_its_start() {
    let words = ["g5-f4", "a3-a4", "f4-g5", "a4-a3"].repeat(5_000);
    let mut referee = Referee::new();
    referee.new_game("annuvin").unwrap();
    let memory = allocation_counter::measure(|| {
        assert!(words.iter().all(|word| referee.play(word).unwrap()));
    });
    assert!(memory.bytes_max <= 40 * words.len() as u64, "{memory:?}");

    let positions = Vec::from_iter(referee.record().positions());
    for before in positions.iter().rev().skip(1) {
        assert!(referee.undo().unwrap());
        assert_eq!(referee.record().position(), before);
    }
    assert!(!referee.undo().unwrap());
}
