//! A test as a list of protocol commands, and what the rules say about each move text in it.

use std::fmt;

use crate::{
    AnyMove, AnyPosition, Game, GameName, Rule,
    annuvin::{self, WholeTurn},
    error::Objection,
    record::Record,
};

/// The commands of one test, with no answers. The first is a [`Command::NewGame`].
pub(crate) type Script = Vec<Command>;

/// One line of the protocol.
#[derive(Clone, PartialEq)]
pub(crate) enum Command {
    NewGame(GameName),
    /// The line may be invalid.
    SetPosition(String),
    Play(MoveText),
    Undo,
    Outcome,
    ToMove,
    LegalMoves,
}

/// The questions in their usual order. A wrong outcome explains the most, and a wrong list of moves the least.
pub(super) const QUESTIONS: [Command; 3] = [Command::Outcome, Command::ToMove, Command::LegalMoves];

/// The text that follows `play`. It may be a move, a whole turn, or neither.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum MoveText {
    Move(AnyMove),
    Turn(WholeTurn),
    /// A move or a turn with a row that the board lacks, such as 0 or 31, which no [`Cell`](crate::Cell) need have.
    OffBoard(String),
    /// Text that is not in the notation.
    Malformed(String),
}

/// What the rules say about a move text at a position.
pub(crate) enum Ruling {
    /// The engine must accept the text, which plays these moves.
    Legal(Vec<AnyMove>),
    Illegal(Objection),
    Malformed,
    /// An engine may accept or refuse it, so it is never sent.
    Forgivable,
}

impl MoveText {
    /// Whether an engine must refuse this move as one that breaks a rule.
    pub fn is_illegal_at(&self, position: &AnyPosition) -> bool {
        matches!(self.ruling(position), Ruling::Illegal(_))
    }

    pub fn ruling(&self, position: &AnyPosition) -> Ruling {
        match (self, position) {
            (Self::Move(mv), _) => move_ruling(position, *mv),
            (Self::Turn(turn), AnyPosition::Annuvin(position)) => turn_ruling(position, turn),
            (Self::OffBoard(_), _) => Ruling::Illegal(Objection::OFF_BOARD),
            _ => Ruling::Malformed,
        }
    }
}

fn move_ruling(position: &AnyPosition, mv: AnyMove) -> Ruling {
    let Err(illegal) = position.check(mv) else { return Ruling::Legal(Vec::from([mv])) };
    match (position, mv) {
        (AnyPosition::Annuvin(at), AnyMove::Annuvin(mv)) if is_forgivable(at, mv) => {
            Ruling::Forgivable
        }
        (AnyPosition::DualHex(_), AnyMove::Annuvin(annuvin::Move::Pass)) => {
            Ruling::Illegal(Objection::new(Rule::Turn, "DualHex has no pass"))
        }
        _ => Ruling::Illegal(Objection::new(illegal.rule, illegal.reason)),
    }
}

/// An engine may read `-` as a capture, or take the opponent's move to imply a `stop` or `pass`.
pub(super) fn is_forgivable(position: &annuvin::Position, mv: annuvin::Move) -> bool {
    let Some((from, to)) = mv.leg() else { return false };
    let Some(mover) = position.mover() else { return false };
    let enemy = position.stones(!mover);
    if enemy.contains(from) {
        return annuvin::notation::legal_stop_or_pass(position).is_some();
    }
    !mv.captures() && position.stones(mover).contains(from) && enemy.contains(to)
}

fn turn_ruling(position: &annuvin::Position, turn: &WholeTurn) -> Ruling {
    match turn.route(position) {
        // The protocol promises to spell a legal turn as it can be played.
        Ok(played) if WholeTurn::of(position, &played) == *turn => {
            Ruling::Legal(played.moves().iter().map(|&mv| mv.into()).collect())
        }
        Ok(_) => Ruling::Forgivable,
        Err(objection) => {
            let end = turn.destination();
            let uncaptured = position.state.enemy - turn.captures().collect();
            let is_live_stone =
                position.outcome().is_none() && position.state.own.contains(turn.origin);
            if is_live_stone && uncaptured.contains(end) {
                Ruling::Forgivable
            } else {
                Ruling::Illegal(objection)
            }
        }
    }
}

/// The commands that lead to a game's first position.
pub(super) fn opening(game: &Record) -> Script {
    let mut script = Vec::from([Command::NewGame(game.game())]);
    if game.is_set_up() {
        script.push(Command::SetPosition(game.start().to_string()));
    }
    script
}

impl fmt::Display for MoveText {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move(mv) => mv.fmt(out),
            Self::Turn(turn) => turn.fmt(out),
            Self::OffBoard(text) | Self::Malformed(text) => text.fmt(out),
        }
    }
}

/// The line of the protocol.
impl fmt::Display for Command {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name())?;
        match self {
            Self::NewGame(game) => write!(out, " {game}"),
            Self::SetPosition(position) => write!(out, " {position}"),
            Self::Play(move_text) => write!(out, " {move_text}"),
            _ => Ok(()),
        }
    }
}

impl Command {
    pub fn name(&self) -> &'static str {
        match self {
            Self::NewGame(_) => "new_game",
            Self::SetPosition(_) => "set_position",
            Self::Play(_) => "play",
            Self::Undo => "undo",
            Self::Outcome => "outcome",
            Self::ToMove => "to_move",
            Self::LegalMoves => "legal_moves",
        }
    }
}
