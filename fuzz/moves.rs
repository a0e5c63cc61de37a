//! What the targets for the three games share.

use hexrules::{
    Game, GameName,
    testing::{generate, laws},
};

/// Plays the game that `bytes` choose, with an illegal move or two, and checks one law on it.
///
/// The first byte picks the law. Checking all of them would run a hundred games a second, and the
/// fuzzer spends its time best when it can vary one law's input by itself.
pub fn play_and_check(game: GameName, bytes: &[u8]) {
    let Some((&choice, bytes)) = bytes.split_first() else { return };
    let mut record = generate::game_from_bytes(game, bytes);
    let law = laws::all().nth(usize::from(choice) % laws::all().count()).unwrap();

    // The fuzzer varies the end of the game, and the last position is often dead.
    if law.is_about_positions() {
        let last_live = record.prefix(record.moves().len().saturating_sub(1));
        law.check_position(last_live.position()).unwrap();
        law.check_position(record.position()).unwrap();
    } else {
        law.check_game(&record).unwrap();
    }

    for &pair in bytes.as_rchunks().1.iter().rev().take(2) {
        let before = *record.position();
        let index = usize::from(u16::from_le_bytes(pair)) % before.move_index_count();
        let mv = before.move_at(index).unwrap();
        match record.push(mv) {
            Ok(()) => assert!(before.legal_moves().any(|listed| listed == mv)),
            Err(illegal) => assert!(illegal.refused() == mv && *record.position() == before),
        }
    }
}
