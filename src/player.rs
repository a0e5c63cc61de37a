//! The players, and how their games end.

use core::{
    fmt,
    ops::{Index, IndexMut, Not},
    str::FromStr,
};

use crate::{ParseError, text};

/// One of the two players. `!player` is the other.
///
/// ```
/// use hexrules::{Game, Player, annuvin::Position};
///
/// let position = Position::default();
/// let mover = position.mover().unwrap();
/// assert_eq!(mover, Player::White);
/// assert_eq!(position.stones(!mover).to_string(), "a1,b1,c1,a2,b2,a3");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Player {
    /// Moves first.
    White,
    /// Moves second.
    Black,
}

impl Player {
    /// White, then Black.
    pub const ALL: [Self; 2] = [Self::White, Self::Black];

    const fn name(self) -> &'static str {
        match self {
            Self::White => "white",
            Self::Black => "black",
        }
    }
}

impl Not for Player {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }
}

text::by_name!(Player, "white or black");

/// One value for each player, indexed by [`Player`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Default)]
pub(crate) struct PerPlayer<T>([T; 2]);

impl<T> PerPlayer<T> {
    #[inline]
    pub const fn new(white: T, black: T) -> Self {
        Self([white, black])
    }
}

impl<T> Index<Player> for PerPlayer<T> {
    type Output = T;

    #[inline]
    fn index(&self, player: Player) -> &T {
        &self.0[player as usize]
    }
}

impl<T> IndexMut<Player> for PerPlayer<T> {
    #[inline]
    fn index_mut(&mut self, player: Player) -> &mut T {
        &mut self.0[player as usize]
    }
}

/// How a game ended. It prints as `white`, `black` or `draw`.
///
/// ```
/// use hexrules::{Game, Outcome, Player, annuvin::Position};
///
/// let duel: Position = "annuvin white=a1 black=g7 mover=white".parse()?;
/// assert_eq!(duel.outcome(), None);
/// assert_eq!(duel.play("a1xg7".parse()?)?.outcome(), Some(Outcome::Win(Player::White)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Outcome {
    /// This player won. The position's `win` says how, in [DualHex](crate::dualhex::Position::win)
    /// and in [Annuvin](crate::annuvin::Position::win).
    Win(Player),
    /// Nobody won. Of this crate's games, only `annuvin-ludii` has draws.
    Draw,
}

impl Outcome {
    const fn name(self) -> &'static str {
        match self {
            Self::Win(player) => player.name(),
            Self::Draw => "draw",
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}

impl FromStr for Outcome {
    type Err = ParseError;

    fn from_str(name: &str) -> Result<Self, ParseError> {
        let all = [Self::Win(Player::White), Self::Win(Player::Black), Self::Draw];
        text::choose(name, &all, Self::name).ok_or(ParseError("white, black or draw"))
    }
}
