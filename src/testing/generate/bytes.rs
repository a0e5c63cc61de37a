//! Games that a fuzzer's bytes choose.
//!
//! A byte is not an index into the list of moves, because every earlier move would renumber that list. It stands for
//! an order of preference among *all* moves, and the first legal move in that order is played. Inserting or deleting
//! a byte therefore leaves most of the later moves as they were.

use super::plan::{Plan, finished};
use crate::{
    AnyMove, AnyPosition, Cell, Game, GameName, random::mix, record::Record,
    testing::random::seed_of,
};

/// A byte of this value or more plays nothing, and changes the order that the next byte stands for. That way a few
/// bytes can name any of a large board's thousands of moves.
const FIRST_PREFIX: u8 = 0xF0;

/// Bytes below this value choose a move themselves, and the others play the plan's move. The top two bits of the
/// first byte select the entry.
const FREE_BELOW: [u8; 4] = [FIRST_PREFIX, 0xA0, 0x20, 0x02];

/// A legal game that a fuzzer's bytes choose. Any bytes will do, and more bytes extend the same game.
///
/// The first byte picks a plan that steers towards a rare rule, and how closely that plan is followed. After it, most
/// bytes play one move each. The move is either the byte's own choice or the plan's.
///
/// ```
/// use hexrules::testing::generate;
///
/// let game = "dualhex 7".parse()?;
/// let short = generate::game_from_bytes(game, b"fuzz");
/// let long = generate::game_from_bytes(game, b"fuzzing");
/// assert_eq!(short.moves().len(), 3);
/// assert!(long.moves().starts_with(short.moves()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn game_from_bytes(game: GameName, bytes: &[u8]) -> Record {
    read_game(game, &mut bytes.iter().copied())
}

/// The same game, played on to its end once the bytes have run out. A fuzzer starts with short
/// inputs, which would otherwise never see the end of a game.
pub(in crate::testing) fn read_whole_game(game: GameName, bytes: &[u8]) -> Record {
    let mut record = game_from_bytes(game, bytes);
    plan_of(game, bytes.first().copied().unwrap_or(0)).play_on(&mut record, seed_of(bytes));
    finished(record)
}

fn plan_of(game: GameName, header: u8) -> Plan {
    Plan::nth(game, (header % 64).into())
}

/// Plays the moves that the bytes choose. It takes no more bytes once the game is over.
pub(in crate::testing) fn read_game(game: GameName, bytes: &mut dyn Iterator<Item = u8>) -> Record {
    let mut record = Record::new(game);
    let Some(header) = bytes.next() else { return record };
    let mut planner = plan_of(game, header).player(game, header.into());
    let mut order = 0;
    while record.position().outcome().is_none()
        && let Some(byte) = bytes.next()
    {
        order = mix(order + 1) / 2 + u64::from(byte);
        let chosen = match byte {
            FIRST_PREFIX.. => continue,
            _ if byte < FREE_BELOW[usize::from(header / 64)] => preferred(record.position(), order),
            _ => planner(record.position(), mix(order)),
        };
        order = 0;
        if chosen.is_none_or(|mv| record.push(mv).is_err()) {
            break;
        }
    }
    record
}

/// The legal move that comes first in the order of preference that this number stands for.
fn preferred(position: &AnyPosition, order: u64) -> Option<AnyMove> {
    let salt = mix(order);
    position.legal_moves().max_by_key(|&mv| mix(salt ^ identity(mv)))
}

/// A number for a move that is the same at every size and in every position.
fn identity(mv: AnyMove) -> u64 {
    let number = |cell: Cell| u64::from(cell.x) | (u64::from(cell.y) << 8);
    if let AnyMove::DualHex(mv) = mv {
        number(mv.cell) | ((mv.stone as u64) << 16)
    } else if let Some((from, to)) = mv.annuvin().and_then(|mv| mv.leg()) {
        number(from) | (number(to) << 16)
    } else {
        u32::MAX.into()
    }
}
