//! What the targets for the three games share.

use hexrules::{
    Game, GameName,
    record::Record,
    testing::{generate, laws},
};

/// Plays the moves that `bytes` choose, legal and illegal, and then checks every law on the game.
///
/// The first half steers a legal game. In the second, each pair of bytes is an index: among all
/// representable moves if it is odd, and among the legal ones if it is even.
pub fn play_and_check(game: GameName, bytes: &[u8]) {
    let (steering, raw) = bytes.split_at(bytes.len() / 2);
    let mut record: Record = generate::game_from_bytes(game, steering);
    for &pair in raw.as_chunks().0 {
        let (choice, before) = (usize::from(u16::from_le_bytes(pair)), *record.position());
        let mut legal = before.legal_moves();
        let chosen = match choice % 2 {
            0 => legal.nth(choice / 2 % legal.len().max(1)),
            _ => before.move_at(choice / 2 % before.move_index_count()),
        };
        let Some(mv) = chosen else { continue };
        match record.push(mv) {
            Ok(()) => assert!(before.legal_moves().any(|listed| listed == mv)),
            Err(illegal) => assert!(illegal.refused() == mv && *record.position() == before),
        }
    }
    // Laws about positions are slow, and the fuzzer varies the last one anyway.
    for law in laws::all() {
        if law.check_position(record.position()).unwrap() == 0 {
            law.check_game(&record).unwrap();
        }
    }
}
