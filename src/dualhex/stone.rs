//! The four kinds of stone.

use super::rules;
use crate::{Player, text};

/// One of the two ways to connect: an [axis](crate#glossary).
///
/// ```
/// use hexrules::{Player, dualhex::{Axis, Board}};
///
/// let board: Board = "dualhex 3 WX=a1 BD=b2".parse()?;
/// assert_eq!(board.counting_for(Player::White, Axis::Colour).to_string(), "a1");
/// assert_eq!(board.counting_for(Player::White, Axis::Shape).to_string(), "b2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Axis {
    /// White stones count for White, black stones for Black.
    Colour,
    /// Discs count for White, crosses for Black.
    Shape,
}

impl Axis {
    /// Colour, then shape.
    pub const ALL: [Self; 2] = [Self::Colour, Self::Shape];

    fn name(self) -> &'static str {
        match self {
            Self::Colour => "colour",
            Self::Shape => "shape",
        }
    }
}

text::by_name!(Axis, "colour or shape");

/// A kind of stone: a colour with a shape.
///
/// ```
/// use hexrules::{Player, dualhex::{Axis, Stone}};
///
/// // A black disc helps each player, on one axis.
/// let stone: Stone = "BD".parse()?;
/// assert_eq!(stone.counts_for(Axis::Colour), Player::Black);
/// assert_eq!(stone.counts_for(Axis::Shape), Player::White);
/// assert_eq!(Stone::counting_for(Player::Black, Player::White), stone);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Stone {
    /// `WD`, which counts for White on both axes.
    WhiteDisc,
    /// `WX`, which counts for White by colour and for Black by shape.
    WhiteCross,
    /// `BD`, which counts for Black by colour and for White by shape.
    BlackDisc,
    /// `BX`, which counts for Black on both axes.
    BlackCross,
}

impl Stone {
    /// The four kinds.
    pub const ALL: [Self; 4] =
        [Self::WhiteDisc, Self::WhiteCross, Self::BlackDisc, Self::BlackCross];

    /// The kind that counts for the first player by colour and for the second by shape.
    #[inline]
    pub const fn counting_for(by_colour: Player, by_shape: Player) -> Self {
        match (by_colour, by_shape) {
            (Player::White, Player::White) => Self::WhiteDisc,
            (Player::White, Player::Black) => Self::WhiteCross,
            (Player::Black, Player::White) => Self::BlackDisc,
            (Player::Black, Player::Black) => Self::BlackCross,
        }
    }

    /// The player for whom this stone counts on `axis`, whoever placed it. This is the rule
    /// [`rules::counts_for`].
    #[inline]
    pub const fn counts_for(self, axis: Axis) -> Player {
        rules::counts_for(self, axis)
    }
}
