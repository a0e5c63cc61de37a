//! A fast path between moves and their canonical text. A run writes and reads millions of them.
//!
//! The tables are filled from `Display`, so they hold no notation of their own. Other spellings go to the parser.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::{AnyMove, AnyPosition, Game, GameName, annuvin::Reading, dualhex::Size};

struct Spellings {
    texts: FxHashMap<AnyMove, String>,
    /// The keys are [`packed`] texts.
    moves: FxHashMap<u64, AnyMove>,
}

static SPELLINGS: LazyLock<Spellings> = LazyLock::new(|| {
    let mut spellings = Spellings { texts: FxHashMap::default(), moves: FxHashMap::default() };
    let largest = Size::all().last().expect("there are sizes");
    for start in
        [GameName::DualHex(largest), GameName::Annuvin(Reading::Published)].map(GameName::start)
    {
        for mv in (0..start.move_index_count()).filter_map(|index| start.move_at(index)) {
            let text = mv.to_string();
            spellings.moves.insert(packed(&text).expect("a move has at most six characters"), mv);
            spellings.texts.insert(mv, text);
        }
    }
    spellings
});

/// The length and the bytes of a short text, as one number.
fn packed(text: &str) -> Option<u64> {
    if text.len() >= 8 {
        return None;
    }
    let mut number = text.len() as u64;
    for byte in text.bytes() {
        number = (number << 8) | u64::from(byte);
    }
    Some(number)
}

/// The text of a move whose cells are on some board.
pub fn text_of(mv: AnyMove) -> Option<&'static str> {
    SPELLINGS.texts.get(&mv).map(String::as_str)
}

/// Whether `texts` are the canonical texts of the legal moves, each once, in any order.
pub fn are_the_legal_moves(position: &AnyPosition, texts: &[String]) -> bool {
    if texts.len() != position.legal_moves().len() {
        return false;
    }
    let moves = &SPELLINGS.moves;
    let mut is_listed = vec![false; position.move_index_count()];
    for text in texts {
        let Some(&mv) = packed(text).and_then(|key| moves.get(&key)) else { return false };
        let Some(index) = position.move_index(mv) else { return false };
        if is_listed[index] || !position.is_legal(mv) {
            return false;
        }
        is_listed[index] = true;
    }
    true
}
