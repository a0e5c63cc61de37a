//! The four kinds of stone.

use crate::{Player, text};

/// One of the two ways to connect.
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
        Self::ALL[2 * by_colour as usize + by_shape as usize]
    }

    /// The player for whom this stone counts on `axis`, whoever placed it.
    #[inline]
    pub const fn counts_for(self, axis: Axis) -> Player {
        // The kinds are declared in order, so colour is the high bit and shape the low.
        let bit = match axis {
            Axis::Colour => self as u8 / 2,
            Axis::Shape => self as u8 % 2,
        };
        if bit == 0 { Player::White } else { Player::Black }
    }
}
