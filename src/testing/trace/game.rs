//! One game of any rules.

use std::fmt;

use crate::{Playable, Player};

/// One game from a start: its moves, and the states that they lead through. It need not be finished.
///
/// It prints as its moves, with a numbered line for each turn.
///
/// ```
/// use hexrules::{Game, dualhex::{Position, Size}, testing::trace::Trace};
///
/// let game = Trace::from_bytes(&Position::new(Size::new(3).unwrap()), b"fuzz");
/// assert_eq!(game.states().len(), game.moves().len() + 1);
/// assert!(game.end().outcome().is_some());
/// assert!(game.to_string().starts_with(&format!("1. {}\n2. ", game.moves()[0])));
/// ```
#[derive(Clone)]
pub struct Trace<P: Playable> {
    pub(super) moves: Vec<P::Move>,
    pub(super) states: Vec<P>,
    /// Who made each move. Printing a game must not call the rules, which may be what panics.
    pub(super) movers: Vec<Player>,
    /// How `Debug` shows the start, for a game whose start was generated too.
    pub(super) show_start: Option<fn(&P, &mut fmt::Formatter<'_>) -> fmt::Result>,
}

impl<P: Playable> Trace<P> {
    /// The moves, in order.
    pub fn moves(&self) -> &[P::Move] {
        &self.moves
    }

    /// The start, and then the state after each move. So `moves()[i]` leads from `states()[i]` to `states()[i + 1]`.
    pub fn states(&self) -> &[P] {
        &self.states
    }

    /// The state after the last move.
    pub fn end(&self) -> &P {
        self.states.last().expect("a game has a start")
    }
}

impl<P: Playable> fmt::Display for Trace<P> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.moves.is_empty() {
            return out.write_str("(no moves)");
        }
        let mut turn = 0;
        for (index, mv) in self.moves.iter().enumerate() {
            if index == 0 || self.movers[index] != self.movers[index - 1] {
                turn += 1;
                write!(out, "{}{turn}.", if index == 0 { "" } else { "\n" })?;
            }
            write!(out, " {mv}")?;
        }
        Ok(())
    }
}

/// This is the text of `Display`, so that a test framework shows a failing game readably.
impl<P: Playable> fmt::Debug for Trace<P> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(show_start) = self.show_start {
            out.write_str("start: ")?;
            show_start(&self.states[0], out)?;
            out.write_str("\n")?;
        }
        write!(out, "{self}")
    }
}
