//! The error that a failing run returns.

use std::{error::Error, fmt};

use super::{
    diagnosis::Diagnosis,
    report::{Reader, Report},
};
use crate::{Rule, record::Record, testing::conform::options::Options, text};

/// The hidden start of each example below. It leaves the `failure` of the example on [`Failure`].
macro_rules! with_failure {
    () => {
        r#"```
# use hexrules::testing::conform::{self, Answer, Engine, Options, Referee};
# struct TiesToWhite(Referee);
# impl Engine for TiesToWhite {
#     fn new_game(&mut self, game: &str) -> Answer<bool> { self.0.new_game(game) }
#     fn legal_moves(&mut self) -> Answer<Vec<String>> { self.0.legal_moves() }
#     fn play(&mut self, mv: &str) -> Answer<bool> { self.0.play(mv) }
#     fn to_move(&mut self) -> Answer<String> { self.0.to_move() }
#     fn outcome(&mut self) -> Answer<String> {
#         let position = hexrules::dualhex::Position::try_from(*self.0.record().position())?;
#         let winner = hexrules::dualhex::rules::immediate_end(&position.board(), hexrules::Player::White);
#         Ok(winner.map_or("none".into(), |winner| winner.to_string()))
#     }
# }
# let failure = conform::check(&mut TiesToWhite(Referee::new()), &Options::dualhex()).unwrap_err();"#
    };
}

/// A disagreement, shrunk and explained.
///
/// `Display` and `Debug` both print a report, so `unwrap` in a test shows it. A report of more than 100 lines
/// leaves out the middle of its script or game.
///
/// The engine here is wrong in one way: if a stone connects for both players, it gives the win to White. The
/// examples on the methods use the same `failure`.
///
/// ```
/// use hexrules::{
///     Player,
///     dualhex::{Position, rules},
///     testing::conform::{self, Answer, Engine, Options, Referee},
/// };
///
/// struct TiesToWhite(Referee);
///
/// impl Engine for TiesToWhite {
///     fn new_game(&mut self, game: &str) -> Answer<bool> { self.0.new_game(game) }
///     fn legal_moves(&mut self) -> Answer<Vec<String>> { self.0.legal_moves() }
///     fn play(&mut self, mv: &str) -> Answer<bool> { self.0.play(mv) }
///     fn to_move(&mut self) -> Answer<String> { self.0.to_move() }
///
///     fn outcome(&mut self) -> Answer<String> {
///         let board = Position::try_from(*self.0.record().position())?.board();
///         let winner = rules::immediate_end(&board, Player::White);
///         Ok(winner.map_or("none".into(), |winner| winner.to_string()))
///     }
/// }
///
/// let failure = conform::check(&mut TiesToWhite(Referee::new()), &Options::dualhex()).unwrap_err();
/// assert!(failure.to_string().contains("Most likely it breaks the rule `mover-priority`"));
/// ```
#[derive(Clone)]
pub struct Failure {
    /// One for each distinct fault. There is at least one.
    reports: Vec<Report>,
}

impl Failure {
    /// The failure of a run that found these faults, if it found any.
    pub(crate) fn of(options: &Options, diagnoses: Vec<Diagnosis>) -> Option<Self> {
        let reports = Vec::from_iter(diagnoses.into_iter().map(|it| Report::new(options, it)));
        if reports.is_empty() { None } else { Some(Self { reports }) }
    }

    fn first(&self) -> &Report {
        &self.reports[0]
    }

    /// One failure for each distinct fault of the run, in the order in which they were found. There are
    /// several only with [`Options::keep_going`]. The other methods speak of the first.
    ///
    #[doc = with_failure!()]
    /// // Let a known difference pass, and no other.
    /// let mut others = failure.faults().filter(|it| it.rule() != Some(hexrules::Rule::MoverPriority));
    /// assert!(others.next().is_none());
    /// ```
    pub fn faults(&self) -> impl Iterator<Item = Self> {
        self.reports.iter().map(|report| Self { reports: vec![report.clone()] })
    }

    /// The game up to the position at which the engine went wrong.
    ///
    #[doc = with_failure!()]
    /// // The game is short enough to become a unit test, and its picture can go into a bug report.
    /// assert_eq!(failure.record().moves().len(), 2);
    /// assert!(failure.record().svg().to_string().contains("black wins"));
    /// ```
    pub fn record(&self) -> &Record {
        &self.first().record
    }

    /// The lines of the protocol that show the fault, from `new_game` on. The reply to the last line was wrong.
    ///
    /// Usually a fresh engine that is sent just these lines gives that reply again. If the checker could not make the
    /// fault happen again, the report says so, and these are the lines as they were first sent.
    ///
    #[doc = with_failure!()]
    /// // The referee gives the right replies to them.
    /// let mut replies = Vec::new();
    /// Referee::new().serve(failure.script().join("\n").as_bytes(), &mut replies).unwrap();
    /// assert!(replies.ends_with(b"= black\n\n"));
    /// ```
    pub fn script(&self) -> &[String] {
        &self.first().script
    }

    /// A guess at the rule that the engine breaks. It is `None` for a fault of protocol, such as a crash
    /// or a move listed twice, and wherever the evidence points to no one rule.
    ///
    #[doc = with_failure!()]
    /// let hint = failure.rule().map(|rule| rule.statement());
    /// assert_eq!(hint, Some("If one stone connects for both players, the mover wins."));
    /// ```
    pub fn rule(&self) -> Option<Rule> {
        self.first().rule
    }

    /// What the engine was asked, as a protocol command.
    ///
    #[doc = with_failure!()]
    /// let line = format!("{}: {}, not {}", failure.question(), failure.expected(), failure.got());
    /// assert_eq!(line, "outcome: black, not white");
    /// ```
    pub fn question(&self) -> &str {
        self.first().question()
    }

    /// The right answer to the [`question`](Self::question).
    pub fn expected(&self) -> &str {
        &self.first().expected
    }

    /// The engine's answer to the [`question`](Self::question).
    pub fn got(&self) -> &str {
        &self.first().got
    }

    /// For an Annuvin engine that breaks a rule, whether it plays the other [reading](crate#glossary)
    /// instead. It is `None` for DualHex, and for a fault that the game alone does not show.
    ///
    #[doc = with_failure!()]
    /// let hint = match failure.matches_other_reading() {
    ///     Some(true) => "test it as the other reading",
    ///     Some(false) | None => "fix the engine",
    /// };
    /// assert_eq!(hint, "fix the engine");
    /// ```
    pub fn matches_other_reading(&self) -> Option<bool> {
        self.first().other_reading.map(|(_, matches)| matches)
    }

    /// The first fault's report as `hexrules conform` prints it. Its advice names the command's flags, where `Display`
    /// names the fields of [`Options`].
    ///
    #[doc = with_failure!()]
    /// assert!(failure.command_line_report().contains("expected: black"));
    /// ```
    pub fn command_line_report(&self) -> String {
        self.first().text(Reader::CommandLine)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        text::join(out, self.reports.iter().map(|report| report.text(Reader::Library)), "\n\n")
    }
}

text::debug_as_display!(Failure);

impl Error for Failure {}
