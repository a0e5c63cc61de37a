//! What can go wrong in the core.

use core::{error::Error, fmt};

use crate::{Cell, Player, Rule};

/// A move that was refused, with the rule that it breaks.
///
/// ```
/// use hexrules::{Game, Rule, dualhex::Position};
///
/// let error = Position::default().play("WD@e5".parse()?).unwrap_err();
/// assert_eq!(error.rule(), Rule::Opening);
/// assert_eq!(error.refused().to_string(), "WD@e5");
/// # Ok::<(), hexrules::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IllegalMove<M> {
    pub(crate) refused: M,
    pub(crate) rule: Rule,
    pub(crate) reason: &'static str,
}

impl<M: Clone> IllegalMove<M> {
    /// The move.
    pub fn refused(&self) -> M {
        self.refused.clone()
    }

    /// The rule that it breaks.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Why, in a sentence for a player. It names neither the move nor the rule.
    pub fn reason(&self) -> &str {
        self.reason
    }

    pub(crate) fn widen<N: From<M>>(self) -> IllegalMove<N> {
        IllegalMove { refused: self.refused.into(), rule: self.rule, reason: self.reason }
    }
}

impl<M: fmt::Display> fmt::Display for IllegalMove<M> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} breaks the rule `{}`: {}", self.refused, self.rule, self.reason)
    }
}

impl<M: fmt::Display + fmt::Debug> Error for IllegalMove<M> {}

/// A rule that something breaks, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Objection {
    pub rule: Rule,
    pub reason: &'static str,
}

impl Objection {
    pub const GAME_OVER: Self = Self::new(Rule::GameOver, "the game is over");
    pub const OFF_BOARD: Self = Self::new(Rule::Board, "that cell is off the board");

    #[inline]
    pub const fn new(rule: Rule, reason: &'static str) -> Self {
        Self { rule, reason }
    }

    pub fn to<M>(self, refused: M) -> IllegalMove<M> {
        IllegalMove { refused, rule: self.rule, reason: self.reason }
    }

    #[inline]
    pub fn when(self, is_broken: bool) -> Condition {
        Condition { is_broken, objection: self }
    }

    /// The objection of the first broken condition.
    pub fn first(conditions: &[Condition]) -> Option<Self> {
        conditions.iter().find(|condition| condition.is_broken).map(|broken| broken.objection)
    }
}

/// One way for a move to be illegal, and whether a move is illegal in that way.
#[derive(Clone, Copy)]
pub(crate) struct Condition {
    pub is_broken: bool,
    pub objection: Objection,
}

/// Text that is not in the [notation](crate::spec::notation). It says what was expected.
///
/// ```
/// let error = "WX-e5".parse::<hexrules::dualhex::Move>().unwrap_err();
/// assert_eq!(error.to_string(), "expected a DualHex move such as WX@e5");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParseError(pub(crate) &'static str);

impl fmt::Display for ParseError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "expected {}", self.0)
    }
}

impl Error for ParseError {}

/// Why a board or position was refused. The [notation](crate::spec::notation) lists the checks.
///
/// ```
/// use hexrules::{InvalidPosition, annuvin::Position};
///
/// let error = "annuvin white=a1,d4 black=d4 mover=white".parse::<Position>().unwrap_err();
/// assert_eq!(error, InvalidPosition::Overlap("d4".parse()?));
/// assert_eq!(error.to_string(), "two stones stand on d4");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InvalidPosition {
    /// The text could not be read.
    Syntax(ParseError),
    /// A stone is off the board.
    OffBoard(Cell),
    /// Two stones share a cell.
    Overlap(Cell),
    /// The stated mover does not fit the stones.
    Mover,
    /// DualHex: there are stones, but none that could have opened the game.
    NoOpeningStone,
    /// DualHex: the turn's first stone is missing, or is given between turns, or is not on the board.
    FirstStone,
    /// Annuvin: a player has more than six stones, or there are none at all.
    StoneCount,
    /// Annuvin: this player's budget does not fit their stones.
    Budget(Player),
    /// Annuvin: the moving stone is not the mover's, or its turn would have ended.
    MovingStone,
    /// Annuvin: the counts of turns and moves are impossible.
    Counters,
    /// It is a position of another game than the one asked for.
    OtherGame,
}

impl From<ParseError> for InvalidPosition {
    fn from(error: ParseError) -> Self {
        Self::Syntax(error)
    }
}

impl fmt::Display for InvalidPosition {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Syntax(error) => return error.fmt(out),
            Self::OffBoard(cell) => return write!(out, "{cell} is off the board"),
            Self::Overlap(cell) => return write!(out, "two stones stand on {cell}"),
            Self::Budget(player) => {
                return write!(out, "{player}'s budget does not fit seven minus their stones");
            }
            Self::Mover => "with these stones, that player cannot be the mover",
            Self::NoOpeningStone => "no white cross or black disc opened the game",
            Self::FirstStone => {
                "`first` must name a kind on the board in the middle of a turn, and only then"
            }
            Self::StoneCount => "each player has at most six stones, and somebody has one",
            Self::MovingStone => "`moving` must be a stone of the mover whose turn can go on",
            Self::Counters => "`turns` and `moves` must be counts that annuvin-ludii can reach",
            Self::OtherGame => "it is a position of another game",
        })
    }
}

impl Error for InvalidPosition {}
