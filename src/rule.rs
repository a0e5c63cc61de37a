//! The names of the rules.

use crate::{GameName, name::Reading, text};

macro_rules! rules {
    ($($variant:ident $name:literal $statement:literal,)+) => {
        /// A rule, under the one name that it has in the [specification](crate::spec), in errors,
        /// in laws and in proofs.
        ///
        /// ```
        /// use hexrules::{Game, Rule, dualhex::Position};
        ///
        /// // Show a player the rule that their move breaks.
        /// let rule = Position::default().check("WD@e5".parse()?).unwrap_err().rule();
        /// assert_eq!(rule, Rule::Opening);
        /// assert_eq!(rule.statement(), "White opens with one stone: a white cross or a black disc.");
        /// # Ok::<(), Box<dyn std::error::Error>>(())
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum Rule {
            $(#[doc = concat!("`", $name, "`: ", $statement)] $variant,)+
        }

        impl Rule {
            /// Every rule of every game.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// The name, such as `mover-priority`.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)+ }
            }

            /// The rule in a sentence.
            pub const fn statement(self) -> &'static str {
                match self { $(Self::$variant => $statement,)+ }
            }
        }
    };
}

rules! {
    Board "board" "Play stays on the board, where a1 touches b2 and a2 does not touch b1.",
    GameOver "game-over" "A finished game has no legal moves and nobody to move.",
    Sides "sides" "White owns the first and last column, Black the first and last row.",
    Stones "stones" "Either player may place any of the four kinds of stone on any empty cell.",
    Opening "opening" "White opens with one stone: a white cross or a black disc.",
    Turn "turn" "Every turn after the opening is two stones of different kinds.",
    ColourWin "colour-win" "A chain of a player's colour between their sides connects for them.",
    ShapeWin "shape-win" "Discs connect for White and crosses for Black; a chain never mixes colour with shape.",
    ImmediateEnd "immediate-end" "After every stone, a connected player wins, whoever placed it.",
    MoverPriority "mover-priority" "If one stone connects for both players, the mover wins.",
    Setup "setup" "White starts on g5 f6 g6 e7 f7 g7 and moves first; Black starts on a1 b1 c1 a2 b2 a3.",
    Budget "budget" "A turn moves one of the mover's stones, on a budget of seven minus their stones; a leg costs its distance.",
    Leg "leg" "A leg bends and jumps freely; in annuvin-ludii it is straight and never passes an enemy.",
    Capture "capture" "A leg removes the enemy it ends on, and never ends on a friend or where it began.",
    QuietLeg "quiet-leg" "A leg to an empty cell ends the turn; in annuvin-ludii the stone goes on until the budget is spent.",
    CaptureChain "capture-chain" "After a capture with another in reach, the stone captures again or stops; in annuvin-ludii it goes on as after any leg.",
    Elimination "elimination" "A player who has captured every enemy stone wins.",
    FlawlessWin "flawless-win" "A player with all six stones who leaves the opponent exactly one wins.",
    WinTiming "win-timing" "A win counts at once; in annuvin-ludii, only when the turn ends.",
    Pass "pass" "Only in annuvin-ludii, and only with no leg possible, the mover passes and the turn ends.",
    StaleBudget "stale-budget" "In annuvin-ludii a pass does not refill the budget, so that player's next turn is short.",
    DrawLimits "draw-limits" "Only annuvin-ludii has draws: after the first move of turn 2,500 or after move 10,000, unless it wins.",
}

impl Rule {
    /// Whether this is one of the rules of `game`.
    pub const fn applies_to(self, game: GameName) -> bool {
        use Rule::*;
        match self {
            Board | GameOver => true,
            Sides | Stones | Opening | Turn | ColourWin | ShapeWin | ImmediateEnd
            | MoverPriority => matches!(game, GameName::DualHex(_)),
            Setup | Budget | Leg | Capture | QuietLeg | CaptureChain | Elimination
            | FlawlessWin | WinTiming => matches!(game, GameName::Annuvin(_)),
            Pass | StaleBudget | DrawLimits => matches!(game, GameName::Annuvin(Reading::Ludii)),
        }
    }
}

text::by_name!(Rule, "the name of a rule");
