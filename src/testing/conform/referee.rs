//! This crate's rules, as an engine.

use super::{
    engine::{Answer, Engine},
    script::{Command, MoveText, Ruling},
    unit::Unit,
};
use crate::{
    AnyMove, AnyPosition, Game, GameName, annuvin::WholeTurn, dualhex::Size, record::Record,
    shown::or_none,
};

/// `undo` replays fewer moves than this. Keeping every position would take about 500 bytes a move in place of 20.
const MOVES_A_SNAPSHOT: usize = 64;

/// An [`Engine`] that plays by this crate's rules. It starts with DualHex at size 9.
///
/// ```
/// use hexrules::testing::conform::{Engine, Referee};
///
/// // Ask for the right answer to a question that your engine got wrong.
/// let mut referee = Referee::new();
/// referee.new_game("dualhex 2")?;
/// referee.play("WX@b2")?;
/// referee.play("WX@a1")?;
/// assert_eq!(referee.outcome()?, "black");
/// assert_eq!(referee.record().moves_text(), "WX@b2 WX@a1");
/// # Ok::<(), Box<dyn std::error::Error + Send + Sync>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Referee {
    record: Record,
    /// How many moves each `play` made.
    text_lengths: Vec<u8>,
    /// The position after each multiple of [`MOVES_A_SNAPSHOT`] moves.
    snapshots: Vec<AnyPosition>,
    unit: Unit,
}

impl Default for Referee {
    fn default() -> Self {
        Self::new()
    }
}

impl Referee {
    /// A referee that takes one move for each `play`.
    pub fn new() -> Self {
        let record = Record::new(GameName::DualHex(Size::default()));
        let snapshots = Vec::from([record.start()]);
        Self { record, text_lengths: Vec::new(), snapshots, unit: Unit::SingleMove }
    }

    /// A referee whose Annuvin moves are [whole turns](crate::spec::protocol#whole-turns).
    ///
    /// ```
    /// use hexrules::testing::conform::{Engine, Referee};
    ///
    /// let mut referee = Referee::with_whole_turns();
    /// referee.set_position("annuvin white=c3 black=a1,d4 mover=white")?;
    /// assert!(referee.play("c3xd4xa1")?);
    /// assert_eq!(referee.outcome()?, "white");
    /// # Ok::<(), Box<dyn std::error::Error + Send + Sync>>(())
    /// ```
    pub fn with_whole_turns() -> Self {
        Self { unit: Unit::WholeTurn, ..Self::new() }
    }

    /// The game so far.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// Like [`Engine::play`], but a refusal is an error that gives the reason.
    pub(super) fn try_play(&mut self, move_text: &str) -> Answer<()> {
        let position = self.position();
        let moves = match self.unit.turn_from(position) {
            Some(start) => {
                let turn = move_text.parse::<WholeTurn>()?.play(&start)?;
                turn.moves().iter().map(|&mv| mv.into()).collect()
            }
            None => {
                let mv = position.read_move(move_text)?;
                position.check(mv)?;
                Vec::from([mv])
            }
        };
        self.advance(&moves);
        Ok(())
    }

    pub(super) fn position(&self) -> &AnyPosition {
        self.record.position()
    }

    /// Does what the rules do on a script's command, and says whether they accept it.
    pub(super) fn follow(&mut self, command: &Command) -> bool {
        match command {
            Command::NewGame(game) => self.start_at(game.start()),
            Command::SetPosition(line) => return line.parse().map(|at| self.start_at(at)).is_ok(),
            Command::Undo => return self.take_back(),
            Command::Play(move_text) => match move_text.ruling(self.position()) {
                Ruling::Legal(moves) => self.advance(&moves),
                _ => return false,
            },
            Command::Outcome | Command::ToMove | Command::LegalMoves => {}
        }
        true
    }

    pub(super) fn start_at(&mut self, position: AnyPosition) {
        self.record = Record::from_position(position);
        self.text_lengths.clear();
        self.snapshots = Vec::from([position]);
    }

    /// Plays the single moves of one legal move text.
    pub(super) fn advance(&mut self, moves: &[AnyMove]) {
        self.text_lengths.push(moves.len() as u8);
        for &mv in moves {
            self.record.push(mv).expect("the move is legal");
            if self.record.moves().len().is_multiple_of(MOVES_A_SNAPSHOT) {
                self.snapshots.push(*self.position());
            }
        }
    }

    pub(super) fn can_undo(&self) -> bool {
        !self.text_lengths.is_empty()
    }

    /// Takes back the last `play`, if there is one.
    fn take_back(&mut self) -> bool {
        let Some(text_length) = self.text_lengths.pop() else { return false };
        let length = self.record.moves().len() - usize::from(text_length);
        let snapshot = length / MOVES_A_SNAPSHOT;
        self.snapshots.truncate(snapshot + 1);
        let mut position = self.snapshots[snapshot];
        for &mv in &self.record.moves()[snapshot * MOVES_A_SNAPSHOT..length] {
            position.play_in_place(mv).expect("it was played before");
        }
        self.record.rewind(length, position);
        true
    }
}

/// The position in which each command of a script is sent.
pub(super) fn positions_in(script: &[Command]) -> impl Iterator<Item = AnyPosition> {
    let mut referee = Referee::new();
    script.iter().map(move |command| {
        let here = *referee.position();
        referee.follow(command);
        here
    })
}

/// The position at the end of a script.
pub(super) fn position_after(script: &[Command]) -> AnyPosition {
    let mut referee = Referee::new();
    for command in script {
        referee.follow(command);
    }
    *referee.position()
}

impl Engine for Referee {
    fn new_game(&mut self, game: &str) -> Answer<bool> {
        let Ok(game) = game.parse::<GameName>() else { return Ok(false) };
        self.start_at(game.start());
        Ok(true)
    }

    fn legal_moves(&mut self) -> Answer<Vec<String>> {
        Ok(self.unit.legal_texts(self.position()).iter().map(MoveText::to_string).collect())
    }

    fn play(&mut self, mv: &str) -> Answer<bool> {
        Ok(self.try_play(mv).is_ok())
    }

    fn to_move(&mut self) -> Answer<String> {
        Ok(or_none(self.position().mover()))
    }

    fn outcome(&mut self) -> Answer<String> {
        Ok(or_none(self.position().outcome()))
    }

    fn undo(&mut self) -> Answer<bool> {
        Ok(self.take_back())
    }

    fn set_position(&mut self, position: &str) -> Answer<bool> {
        Ok(self.follow(&Command::SetPosition(position.into())))
    }
}
