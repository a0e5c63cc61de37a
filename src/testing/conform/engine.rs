//! The trait that an implementation under test provides.

use std::error::Error;

/// An engine's answer. An error means that the engine could not answer at all, and it ends the run. After an error of
/// kind [`TimedOut`](std::io::ErrorKind::TimedOut), the checker does not try to shrink the script.
pub type Answer<T> = Result<T, Box<dyn Error + Send + Sync>>;

/// An implementation under test. Its methods mirror the [protocol](crate::spec::protocol), and use canonical
/// [notation](crate::spec::notation). The checker catches a panic, and reports it as a fault.
///
/// Here is a whole engine for DualHex on one cell. The example on each method shows what a correct `engine` answers.
///
/// ```
/// use hexrules::testing::conform::{self, Answer, Engine, Options};
///
/// #[derive(Default)]
/// struct OneCell {
///     is_over: bool,
/// }
///
/// impl Engine for OneCell {
///     fn new_game(&mut self, game: &str) -> Answer<bool> {
///         self.is_over = false;
///         Ok(game == "dualhex 1")
///     }
///
///     fn legal_moves(&mut self) -> Answer<Vec<String>> {
///         Ok(if self.is_over { vec![] } else { vec!["WX@a1".into(), "BD@a1".into()] })
///     }
///
///     fn play(&mut self, mv: &str) -> Answer<bool> {
///         let is_legal = self.legal_moves()?.contains(&mv.into());
///         self.is_over |= is_legal;
///         Ok(is_legal)
///     }
///
///     fn to_move(&mut self) -> Answer<String> {
///         Ok(if self.is_over { "none" } else { "white" }.into())
///     }
///
///     fn outcome(&mut self) -> Answer<String> {
///         Ok(if self.is_over { "white" } else { "none" }.into())
///     }
/// }
///
/// let summary = conform::check(&mut OneCell::default(), &Options::new("dualhex 1".parse()?))?;
/// assert!(summary.refusals > 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Any method may fail, for an engine that could not answer. The run then reports that as a fault.
#[expect(clippy::missing_errors_doc, reason = "the trait says it once for all its methods")]
pub trait Engine {
    /// Starts a new game, such as `dualhex 9`, `annuvin` or `annuvin-ludii`. It returns `false` if the engine does
    /// not play that game.
    ///
    /// ```
    /// # use hexrules::testing::conform::{Engine, Referee};
    /// # let mut engine = Referee::new();
    /// assert!(engine.new_game("dualhex 7")?);
    /// assert!(!engine.new_game("chess")?);
    /// # Ok::<(), Box<dyn std::error::Error + Send + Sync>>(())
    /// ```
    fn new_game(&mut self, game: &str) -> Answer<bool>;

    /// Lists each legal move once, in any order. The list is empty once the game is over.
    ///
    /// ```
    /// # use hexrules::testing::conform::{Engine, Referee};
    /// # let mut engine = Referee::new();
    /// engine.new_game("dualhex 1")?;
    /// let mut moves = engine.legal_moves()?;
    /// moves.sort();
    /// assert_eq!(moves, ["BD@a1", "WX@a1"]);
    /// # Ok::<(), Box<dyn std::error::Error + Send + Sync>>(())
    /// ```
    fn legal_moves(&mut self) -> Answer<Vec<String>>;

    /// Plays a move and returns `true`. If the move is illegal, it returns `false` and changes nothing.
    ///
    /// ```
    /// # use hexrules::testing::conform::{Engine, Referee};
    /// # let mut engine = Referee::new();
    /// engine.new_game("dualhex 5")?;
    /// assert!(!engine.play("WX@a10")?); // A refusal is an answer, and no error.
    /// assert!(engine.play("WX@a1")?);
    /// # Ok::<(), Box<dyn std::error::Error + Send + Sync>>(())
    /// ```
    fn play(&mut self, mv: &str) -> Answer<bool>;

    /// Says who moves next: `white` or `black`, or `none` once the game is over.
    ///
    /// ```
    /// # use hexrules::testing::conform::{Engine, Referee};
    /// # let mut engine = Referee::new();
    /// engine.new_game("dualhex 5")?;
    /// engine.play("WX@a1")?;
    /// engine.play("BX@b2")?;
    /// assert_eq!(engine.to_move()?, "black"); // Black has a second stone to place.
    /// # Ok::<(), Box<dyn std::error::Error + Send + Sync>>(())
    /// ```
    fn to_move(&mut self) -> Answer<String>;

    /// Says who has won: `white`, `black` or `draw`, or `none` while the game goes on.
    ///
    /// ```
    /// # use hexrules::testing::conform::{Engine, Referee};
    /// # let mut engine = Referee::new();
    /// engine.new_game("dualhex 1")?;
    /// assert_eq!(engine.outcome()?, "none");
    /// engine.play("BD@a1")?;
    /// assert_eq!(engine.outcome()?, "white");
    /// # Ok::<(), Box<dyn std::error::Error + Send + Sync>>(())
    /// ```
    fn outcome(&mut self) -> Answer<String>;

    /// Resets the engine completely, as with `*self = Self::default()`, and returns `true`.
    ///
    /// The checker confirms a disagreement on a fresh engine, so that it does not blame a rule for state that
    /// outlives [`new_game`](Self::new_game). If you leave this method out, the checker instead replays games that
    /// the engine got right before, which catches most such state.
    ///
    /// ```
    /// # use hexrules::testing::conform::{Answer, Engine};
    /// #[derive(Default)]
    /// struct Mine {
    ///     /// This outlives `new_game`.
    ///     cache: Vec<u64>,
    /// }
    ///
    /// impl Engine for Mine {
    ///     fn restart(&mut self) -> Answer<bool> {
    ///         *self = Self::default();
    ///         Ok(true)
    ///     }
    ///     // The five required methods go here.
    /// #   fn new_game(&mut self, _: &str) -> Answer<bool> { Ok(false) }
    /// #   fn legal_moves(&mut self) -> Answer<Vec<String>> { Ok(Vec::new()) }
    /// #   fn play(&mut self, _: &str) -> Answer<bool> { Ok(false) }
    /// #   fn to_move(&mut self) -> Answer<String> { Ok("none".into()) }
    /// #   fn outcome(&mut self) -> Answer<String> { Ok("none".into()) }
    /// }
    ///
    /// let mut engine = Mine { cache: vec![7] };
    /// assert!(engine.restart()? && engine.cache.is_empty());
    /// # Ok::<(), Box<dyn std::error::Error + Send + Sync>>(())
    /// ```
    fn restart(&mut self) -> Answer<bool> {
        Ok(false)
    }

    /// Takes back the last accepted [`play`](Self::play). It returns `false` if no move has been played since the
    /// game began or was set up. It is called only with [`Options::undo`](super::Options::undo).
    ///
    /// ```
    /// # use hexrules::testing::conform::{Engine, Referee};
    /// # let mut engine = Referee::new();
    /// engine.new_game("annuvin")?;
    /// engine.play("g5-f4")?;
    /// assert!(engine.undo()?);
    /// assert_eq!(engine.to_move()?, "white");
    /// assert!(!engine.undo()?);
    /// # Ok::<(), Box<dyn std::error::Error + Send + Sync>>(())
    /// ```
    fn undo(&mut self) -> Answer<bool> {
        Err("the option `undo` is on, but `Engine::undo` is not implemented".into())
    }

    /// Sets up a valid position of the current game, given in its one-line form, and returns `true`. It is called
    /// only with [`Options::set_position`](super::Options::set_position).
    ///
    /// If [`Options::malformed`](super::Options::malformed) is set too, the line may be in any form that the notation
    /// allows. It may also be invalid, and the engine must then return `false` and change nothing.
    ///
    /// ```
    /// # use hexrules::testing::conform::{Engine, Referee};
    /// # let mut engine = Referee::new();
    /// engine.new_game("annuvin")?;
    /// assert!(engine.set_position("annuvin white=c3 black=a1,d4 mover=black budgets=6,5")?);
    /// assert_eq!(engine.to_move()?, "black");
    /// assert!(!engine.set_position("annuvin white=c3 black=c3 mover=black")?);
    /// # Ok::<(), Box<dyn std::error::Error + Send + Sync>>(())
    /// ```
    fn set_position(&mut self, position: &str) -> Answer<bool> {
        let _ = position;
        Err("the option `set_position` is on, but `Engine::set_position` is not implemented".into())
    }
}
