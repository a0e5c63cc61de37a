//! The options of a run.

use super::unit::Unit;
use crate::{GameName, annuvin::Reading, dualhex::Size};

/// What a run checks. Make the options for your game, for example with [`annuvin`](Self::annuvin), and then set their
/// fields.
///
/// ```
/// use hexrules::testing::conform::{self, Options, Referee};
///
/// // For an engine that plays whole turns, and can take them back.
/// let mut options = Options::annuvin();
/// options.turns = true;
/// options.undo = true;
/// let summary = conform::check_bytes(&mut Referee::with_whole_turns(), &options, b"any bytes")?;
/// assert!(!summary.unchecked.contains(&"undo"));
/// # Ok::<(), conform::Failure>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The seed that chooses the games. A seed gives the same games only within one release.
    pub seed: u64,
    /// How many seeded games to play, besides the constructed ones. `None` means the default number.
    pub games: Option<u32>,
    /// Whether the engine's moves are [whole turns](crate::spec::protocol#whole-turns). This applies only to Annuvin.
    pub turns: bool,
    /// Whether to end with games of thousands of moves, which show whether Ludii's limits draw a game. This applies
    /// only to Annuvin, and is on by default.
    pub long_games: bool,
    /// Whether to go on after a disagreement, and report [each](super::Failure::faults) distinct fault once.
    pub keep_going: bool,
    /// Whether the engine can list its moves. If it cannot, many more legal moves are played instead. This is on by
    /// default.
    pub list: bool,
    /// Whether the engine refuses illegal moves. If it does not, none is offered. This is on by default.
    pub refusals: bool,
    /// Whether to check [`Engine::undo`](super::Engine::undo).
    pub undo: bool,
    /// Whether to check [`Engine::set_position`](super::Engine::set_position), on valid positions,
    /// reachable or not.
    pub set_position: bool,
    /// Whether to offer text that is not a move in the engine's notation, such as `swap` or `WX@a`. With
    /// `set_position`, the run also offers invalid positions, and valid ones that are not spelt canonically.
    pub malformed: bool,
    /// One reading of Annuvin, or some sizes of DualHex. There is at least one.
    pub(super) covered: Vec<GameName>,
}

impl Options {
    /// Checks exactly this game.
    ///
    /// ```
    /// use hexrules::testing::conform::{self, Options, Referee};
    ///
    /// // The game may come from a setting of your own.
    /// let options = Options::new("dualhex 5".parse()?);
    /// let mut engine = Referee::new();
    /// conform::check_bytes(&mut engine, &options, b"any bytes")?;
    /// assert_eq!(engine.record().game().to_string(), "dualhex 5");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(game: GameName) -> Self {
        Self {
            seed: 0,
            games: None,
            turns: false,
            long_games: true,
            keep_going: false,
            list: true,
            refusals: true,
            undo: false,
            set_position: false,
            malformed: false,
            covered: Vec::from([game]),
        }
    }

    /// Checks `annuvin`, the published [reading](crate#glossary).
    ///
    /// ```
    /// use hexrules::{Rule, testing::conform::{self, Options, Referee}};
    ///
    /// let summary = conform::check_bytes(&mut Referee::new(), &Options::annuvin(), b"any bytes")?;
    /// assert!(summary.rules_met.contains(&Rule::Capture));
    /// # Ok::<(), conform::Failure>(())
    /// ```
    pub fn annuvin() -> Self {
        Self::new(GameName::Annuvin(Reading::Published))
    }

    /// Checks `annuvin-ludii`, Ludii's [reading](crate#glossary).
    ///
    /// ```
    /// use hexrules::{Rule, testing::conform::{self, Options, Referee}};
    ///
    /// // Only this reading has a pass, and one game seldom meets it.
    /// let summary = conform::check_bytes(&mut Referee::new(), &Options::annuvin_ludii(), b"")?;
    /// assert!(summary.rules_not_met.contains(&Rule::Pass));
    /// # Ok::<(), conform::Failure>(())
    /// ```
    pub fn annuvin_ludii() -> Self {
        Self::new(GameName::Annuvin(Reading::Ludii))
    }

    /// Checks DualHex at sizes from 1 to 26.
    ///
    /// ```
    /// use hexrules::testing::conform::{self, Options, Referee};
    ///
    /// // The first of a fuzzer's bytes chooses the size.
    /// let mut engine = Referee::new();
    /// conform::check_bytes(&mut engine, &Options::dualhex(), &[6])?;
    /// assert_eq!(engine.record().game().to_string(), "dualhex 7");
    /// # Ok::<(), conform::Failure>(())
    /// ```
    pub fn dualhex() -> Self {
        Self::dualhex_at(&[])
    }

    /// Checks DualHex at these sizes. If no size is given, it checks all of them.
    ///
    /// ```
    /// use hexrules::{dualhex::Size, testing::conform::{self, Options, Referee}};
    ///
    /// // For an engine that has only two sizes.
    /// let options = Options::dualhex_at(&[Size::try_from(7)?, Size::try_from(9)?]);
    /// let mut engine = Referee::new();
    /// conform::check_bytes(&mut engine, &options, &[1])?;
    /// assert_eq!(engine.record().game().to_string(), "dualhex 9");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn dualhex_at(sizes: &[Size]) -> Self {
        let wanted = Size::all().filter(|size| sizes.is_empty() || sizes.contains(size));
        let mut covered: Vec<GameName> = wanted.map(GameName::DualHex).collect();
        // Small boards come first, since their games are the easiest to read. But on one cell every
        // win is a tie, which hides the cause of a fault.
        covered.sort_by_key(|&game| is_one_cell(game));
        Self { covered, ..Self::new(GameName::DualHex(Size::default())) }
    }

    pub(super) fn first_game(&self) -> GameName {
        self.covered[0]
    }

    pub(super) fn covers_every_size(&self) -> bool {
        self.covered.len() == Size::all().count()
    }

    pub(super) fn unit(&self) -> Unit {
        if self.turns { Unit::WholeTurn } else { Unit::SingleMove }
    }
}

pub(super) fn is_one_cell(game: GameName) -> bool {
    matches!(game, GameName::DualHex(size) if size.get() == 1)
}
