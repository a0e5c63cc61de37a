//! What the targets for the three games share.

use std::sync::OnceLock;

use hexrules::{
    Game, GameName,
    record::Record,
    testing::{
        generate,
        laws::{self, Check, Law},
    },
};

/// The laws about whole games that are too slow to check on every input.
const SLOW: [Law; 6] = [
    laws::PLAYOUTS_ARE_UNIFORM,
    laws::LEGAL_PLACEMENTS,
    laws::RECORDS_ROUND_TRIP,
    laws::CONNECTIONS_MATCH_REFERENCE,
    laws::CONNECTIONS_SURVIVE,
    laws::SYMMETRIC_CONNECTIONS,
];

/// The laws whose premise some game of this kind meets. A target plays only one kind.
fn laws_of(game: GameName) -> &'static [&'static Law] {
    static LAWS: OnceLock<Vec<&Law>> = OnceLock::new();
    LAWS.get_or_init(|| {
        let is_dualhex = |game| matches!(game, GameName::DualHex(_));
        let mut games = generate::corners();
        games.retain(|it| it.game() == game || (is_dualhex(it.game()) && is_dualhex(game)));
        // A law that fails speaks of the game too.
        let speaks = |law: &&Law| games.iter().any(|it| law.check_game(it) != Ok(0));
        laws::all().filter(speaks).collect()
    })
}

fn takes_positions(law: &Law) -> bool {
    matches!(law.check(), Check::DualHex(_) | Check::Annuvin(_) | Check::Position(_))
}

/// Plays the game that `bytes` choose, with an illegal move or two, and checks laws on it.
///
/// Checking every law would run a hundred games a second. So each game gets the quick laws about
/// whole games, and one of the others, which the first byte picks.
pub fn play_and_check(game: GameName, bytes: &[u8]) {
    let Some((&choice, bytes)) = bytes.split_first() else { return };
    let mut record = generate::game_from_bytes(game, bytes);
    let (slow, quick): (Vec<&Law>, Vec<&Law>) = laws_of(game)
        .iter()
        .partition(|law| takes_positions(law) || SLOW.iter().any(|slow| slow.name() == law.name()));

    for law in quick.iter().chain([&slow[usize::from(choice) % slow.len()]]) {
        if takes_positions(law) {
            // The fuzzer varies the end of the game, and the last position is often dead.
            let last_live = record.prefix(record.moves().len().saturating_sub(1));
            law.check_game(&Record::from_position(*last_live.position())).unwrap();
            law.check_game(&Record::from_position(*record.position())).unwrap();
        } else {
            law.check_game(&record).unwrap();
        }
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
