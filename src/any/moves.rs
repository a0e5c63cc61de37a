//! The moves of a game chosen at run time.

use crate::AnyMove;

/// Either game's move list. Unlike `Iterator::map`, it keeps their quick `nth` and `count`.
#[derive(Clone)]
pub(crate) enum AnyMoves<D, A> {
    DualHex(D),
    Annuvin(A),
}

impl<D, A> Iterator for AnyMoves<D, A>
where
    D: Iterator<Item: Into<AnyMove>>,
    A: Iterator<Item: Into<AnyMove>>,
{
    type Item = AnyMove;

    fn next(&mut self) -> Option<AnyMove> {
        match self {
            Self::DualHex(moves) => moves.next().map(Into::into),
            Self::Annuvin(moves) => moves.next().map(Into::into),
        }
    }

    fn nth(&mut self, skipped: usize) -> Option<AnyMove> {
        match self {
            Self::DualHex(moves) => moves.nth(skipped).map(Into::into),
            Self::Annuvin(moves) => moves.nth(skipped).map(Into::into),
        }
    }

    fn count(self) -> usize {
        match self {
            Self::DualHex(moves) => moves.count(),
            Self::Annuvin(moves) => moves.count(),
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        match self {
            Self::DualHex(moves) => moves.size_hint(),
            Self::Annuvin(moves) => moves.size_hint(),
        }
    }
}

impl<D, A> ExactSizeIterator for AnyMoves<D, A>
where
    D: ExactSizeIterator<Item: Into<AnyMove>>,
    A: ExactSizeIterator<Item: Into<AnyMove>>,
{
}
