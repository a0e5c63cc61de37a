//! A game chosen at run time.

mod moves;

use core::{fmt, str::FromStr};

use crate::{
    Game, GameName, IllegalMove, InvalidPosition, Outcome, ParseError, Player, Playout,
    PlayoutEvent, Rule, Turn, annuvin, dualhex, game::sealed::Sealed, text,
};
use moves::AnyMoves;

/// A position in any of the games. `From` and `TryFrom` lead to and from each game's own type.
///
/// ```
/// use hexrules::{Game, GameName, annuvin, dualhex};
///
/// let position = "annuvin".parse::<GameName>()?.start();
/// assert_eq!(position.legal_moves().len(), 11);
/// assert!(annuvin::Position::try_from(position).is_ok());
/// assert!(dualhex::Position::try_from(position).is_err());
/// # Ok::<(), hexrules::ParseError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[must_use = "`play` leaves a position as it is, and returns the next; `play_in_place` changes it"]
#[expect(clippy::large_enum_variant, reason = "the core does not allocate")]
pub enum AnyPosition {
    /// DualHex, at any size.
    DualHex(dualhex::Position),
    /// Annuvin, in either reading.
    Annuvin(annuvin::Position),
}

/// A move in any of the games.
///
/// ```
/// use hexrules::{AnyMove, Game, GameName};
///
/// // A server can take a move as text without knowing which game it is for.
/// let position = "annuvin".parse::<GameName>()?.start();
/// assert!(position.is_legal("g5-f4".parse::<AnyMove>()?));
/// assert!(!position.is_legal("WX@e5".parse::<AnyMove>()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum AnyMove {
    /// A stone placed.
    DualHex(dualhex::Move),
    /// A leg, `stop` or `pass`.
    Annuvin(annuvin::Move),
}

/// Evaluates `$body` with whichever game's value `$any` holds.
macro_rules! either {
    ($any:expr, $inner:ident => $body:expr) => {
        match $any {
            Self::DualHex($inner) => $body,
            Self::Annuvin($inner) => $body,
        }
    };
}

macro_rules! wraps {
    ($any:ty: $dualhex:ty, $annuvin:ty) => {
        impl From<$dualhex> for $any {
            fn from(inner: $dualhex) -> Self {
                Self::DualHex(inner)
            }
        }

        impl From<$annuvin> for $any {
            fn from(inner: $annuvin) -> Self {
                Self::Annuvin(inner)
            }
        }

        impl fmt::Display for $any {
            fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                either!(self, inner => inner.fmt(out))
            }
        }

        text::debug_as_display!($any);
    };
}

wraps!(AnyPosition: dualhex::Position, annuvin::Position);
wraps!(AnyMove: dualhex::Move, annuvin::Move);

#[cfg(feature = "alloc")]
impl AnyPosition {
    #[cfg(feature = "testing")]
    pub(crate) fn dualhex(&self) -> Option<dualhex::Position> {
        (*self).try_into().ok()
    }

    pub(crate) fn annuvin(&self) -> Option<annuvin::Position> {
        (*self).try_into().ok()
    }
}

#[cfg(feature = "alloc")]
impl AnyMove {
    pub(crate) fn annuvin(self) -> Option<annuvin::Move> {
        if let Self::Annuvin(mv) = self { Some(mv) } else { None }
    }
}

impl GameName {
    /// The position before the first move.
    pub fn start(self) -> AnyPosition {
        match self {
            Self::DualHex(size) => dualhex::Position::new(size).into(),
            Self::Annuvin(reading) => annuvin::Position::new(reading).into(),
        }
    }
}

impl TryFrom<AnyPosition> for dualhex::Position {
    type Error = InvalidPosition;

    fn try_from(any: AnyPosition) -> Result<Self, InvalidPosition> {
        let AnyPosition::DualHex(position) = any else { return Err(InvalidPosition::OtherGame) };
        Ok(position)
    }
}

impl TryFrom<AnyPosition> for annuvin::Position {
    type Error = InvalidPosition;

    fn try_from(any: AnyPosition) -> Result<Self, InvalidPosition> {
        let AnyPosition::Annuvin(position) = any else { return Err(InvalidPosition::OtherGame) };
        Ok(position)
    }
}

fn of_another_game(refused: AnyMove) -> IllegalMove<AnyMove> {
    IllegalMove { refused, rule: Rule::Board, reason: "it is a move of another game" }
}

impl Sealed for AnyPosition {}

impl Game for AnyPosition {
    type Move = AnyMove;

    fn game(&self) -> GameName {
        either!(self, position => position.game())
    }

    fn mover(&self) -> Option<Player> {
        either!(self, position => position.mover())
    }

    fn outcome(&self) -> Option<Outcome> {
        either!(self, position => position.outcome())
    }

    fn legal_moves(&self) -> impl ExactSizeIterator<Item = AnyMove> + Clone + use<> {
        match self {
            Self::DualHex(position) => AnyMoves::DualHex(position.legal_moves()),
            Self::Annuvin(position) => AnyMoves::Annuvin(position.legal_moves()),
        }
    }

    fn check(&self, mv: AnyMove) -> Result<(), IllegalMove<AnyMove>> {
        match (self, mv) {
            (Self::DualHex(at), AnyMove::DualHex(mv)) => at.check(mv).map_err(IllegalMove::widen),
            (Self::Annuvin(at), AnyMove::Annuvin(mv)) => at.check(mv).map_err(IllegalMove::widen),
            _ => Err(of_another_game(mv)),
        }
    }

    fn is_legal(&self, mv: Self::Move) -> bool {
        match (self, mv) {
            (Self::DualHex(position), AnyMove::DualHex(mv)) => position.is_legal(mv),
            (Self::Annuvin(position), AnyMove::Annuvin(mv)) => position.is_legal(mv),
            _ => false,
        }
    }

    fn play(&self, mv: Self::Move) -> Result<Self, IllegalMove<Self::Move>> {
        match (self, mv) {
            (Self::DualHex(position), AnyMove::DualHex(mv)) => {
                position.play(mv).map(Self::DualHex).map_err(IllegalMove::widen)
            }
            (Self::Annuvin(position), AnyMove::Annuvin(mv)) => {
                position.play(mv).map(Self::Annuvin).map_err(IllegalMove::widen)
            }
            _ => Err(of_another_game(mv)),
        }
    }

    fn play_in_place(&mut self, mv: AnyMove) -> Result<(), IllegalMove<AnyMove>> {
        match (self, mv) {
            (Self::DualHex(position), AnyMove::DualHex(mv)) => {
                position.play_in_place(mv).map_err(IllegalMove::widen)
            }
            (Self::Annuvin(position), AnyMove::Annuvin(mv)) => {
                position.play_in_place(mv).map_err(IllegalMove::widen)
            }
            _ => Err(of_another_game(mv)),
        }
    }

    fn read_move(&self, text: &str) -> Result<AnyMove, ParseError> {
        either!(self, position => position.read_move(text).map(Into::into))
    }

    fn turns(&self) -> impl Iterator<Item = Turn<Self>> + use<> {
        let (dualhex, annuvin) = match self {
            Self::DualHex(position) => (Some(position.turns().map(Turn::widen)), None),
            Self::Annuvin(position) => (None, Some(position.turns().map(Turn::widen))),
        };
        dualhex.into_iter().flatten().chain(annuvin.into_iter().flatten())
    }

    fn key(&self) -> u64 {
        either!(self, position => position.key())
    }

    fn canonical_key(&self) -> u64 {
        either!(self, position => position.canonical_key())
    }

    fn move_index_count(&self) -> usize {
        either!(self, position => position.move_index_count())
    }

    fn move_index(&self, mv: AnyMove) -> Option<usize> {
        match (self, mv) {
            (Self::DualHex(position), AnyMove::DualHex(mv)) => position.move_index(mv),
            (Self::Annuvin(position), AnyMove::Annuvin(mv)) => position.move_index(mv),
            _ => None,
        }
    }

    fn move_at(&self, index: usize) -> Option<AnyMove> {
        either!(self, position => position.move_at(index).map(Into::into))
    }

    fn diagram(&self) -> impl fmt::Display {
        text::Shown(move |out| either!(self, position => write!(out, "{}", position.diagram())))
    }

    fn playout_moves(
        &self,
        max_moves: u32,
        random: impl FnMut() -> u64,
        mut on_move: impl FnMut(AnyMove),
    ) -> Playout {
        either!(self, at => at.playout_moves(max_moves, random, |mv| on_move(mv.into())))
    }

    fn playouts_with(
        &self,
        count: u64,
        max_moves: u32,
        random: impl FnMut() -> u64,
        mut on_event: impl FnMut(PlayoutEvent<AnyMove>),
    ) {
        either!(self, at => at.playouts_with(count, max_moves, random, |event| {
            on_event(match event {
                PlayoutEvent::Move(mv) => PlayoutEvent::Move(mv.into()),
                PlayoutEvent::End(playout) => PlayoutEvent::End(playout),
            });
        }));
    }
}

impl FromStr for AnyPosition {
    type Err = InvalidPosition;

    fn from_str(line: &str) -> Result<Self, InvalidPosition> {
        match text::split_name(line).0.parse()? {
            GameName::DualHex(_) => line.parse().map(Self::DualHex),
            GameName::Annuvin(_) => line.parse().map(Self::Annuvin),
        }
    }
}

impl FromStr for AnyMove {
    type Err = ParseError;

    fn from_str(typed: &str) -> Result<Self, ParseError> {
        let either = typed.parse().map(Self::DualHex).or_else(|_| typed.parse().map(Self::Annuvin));
        either.map_err(|_| ParseError("a move such as WX@e5, f6-e5, f6xe5, stop or pass"))
    }
}
