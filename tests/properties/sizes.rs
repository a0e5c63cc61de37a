//! Shows a law a DualHex board of every size. The frameworks' inputs are mostly small, and a byte or a word overflows
//! only on the largest boards.

use std::sync::LazyLock;

use hexrules::{
    GameName,
    dualhex::Size,
    record::Record,
    testing::{
        generate,
        laws::{Check, Law},
        sample::{FullBoard, WholeGame},
    },
};

use crate::inputs::Input;

static GAMES: LazyLock<Vec<Record>> = LazyLock::new(|| {
    Size::all().map(|size| generate::game(GameName::DualHex(size), size.get().into())).collect()
});

pub fn check(law: &Law) -> Result<(), String> {
    for (size, game) in Size::all().zip(GAMES.iter()) {
        let mut boards = (0..).map(|seed| generate::board(size, seed));
        match law.check() {
            Check::FullBoard(_) => {
                let area = usize::from(size.get()).pow(2);
                let full = boards.take(99).find(|board| board.occupied().len() == area);
                holds(FullBoard(full.ok_or("# no full board was made")?), law)?;
            }
            Check::Board(_) => holds(boards.nth(size.get().into()).expect("they never end"), law)?,
            _ => {
                // The second game ends early, while the lists of moves are at their longest.
                holds(WholeGame(game.clone()), law)?;
                holds(WholeGame(game.prefix(usize::from(size.get() % 2))), law)?;
            }
        }
    }
    Ok(())
}

fn holds(input: impl Input, law: &Law) -> Result<(), String> {
    if input.check(law).is_ok() { Ok(()) } else { Err(input.report(law)) }
}
