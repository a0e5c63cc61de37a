//! A reply that differs from what the rules give.

use crate::testing::conform::script::{Command, MoveText, Script};
use crate::{Outcome, Player, record::Record};

/// A wrong reply, with all that led to it.
#[derive(Clone)]
pub struct Fault {
    /// Exactly what was sent. The reply to the last command is the wrong one.
    pub script: Script,
    /// The places in `script` of the earlier commands that change nothing: questions, and refusals.
    pub idle: Vec<usize>,
    /// The game as it stood when the last command was sent.
    pub record: Record,
    pub reply: WrongReply,
}

/// What the engine replied.
#[derive(Clone)]
pub enum WrongReply {
    Missing(NoReply),
    /// The reply is not in the notation.
    Garbled {
        expected: &'static str,
        got: String,
    },
    /// It accepted a command that it should have refused.
    Accepted,
    /// It refused a command that it should have accepted.
    Refused,
    Outcome(Option<Outcome>),
    Mover(Option<Player>),
    List(WrongList),
}

/// The engine crashed, hung or broke the framing.
#[derive(Clone)]
pub struct NoReply {
    pub error: String,
    pub timed_out: bool,
}

/// The moves that the engine listed, and how they differ from the legal ones.
#[derive(Clone, Default)]
pub struct WrongList {
    pub listed: Vec<MoveText>,
    pub missing: Vec<MoveText>,
    pub illegal: Vec<MoveText>,
    pub twice: Vec<MoveText>,
}

impl Fault {
    pub fn command(&self) -> &Command {
        self.script.last().expect("a fault is a reply to a command")
    }

    pub fn has_no_reply(&self) -> bool {
        matches!(self.reply, WrongReply::Missing(_))
    }

    /// Whether the engine answered in good form, and its answer is one that the game's rules decide.
    pub fn is_about_rules(&self) -> bool {
        match (self.command(), &self.reply) {
            (_, WrongReply::Missing(_) | WrongReply::Garbled { .. }) => false,
            (_, WrongReply::List(list)) => !list.missing.is_empty() || !list.illegal.is_empty(),
            (
                Command::Play(MoveText::Malformed(_)) | Command::Undo | Command::SetPosition(_),
                _,
            ) => false,
            _ => true,
        }
    }

    pub fn timed_out(&self) -> bool {
        matches!(self.reply, WrongReply::Missing(NoReply { timed_out: true, .. }))
    }

    /// Whether the script begins more than one game.
    pub fn spans_games(&self) -> bool {
        self.script[1..].iter().any(|command| matches!(command, Command::NewGame(_)))
    }
}
