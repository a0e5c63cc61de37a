//! Sends a script to an engine and to the referee, as far as the first reply that differs.

use std::{collections::BTreeMap, io, str::FromStr};

use super::{
    fault::{Fault, NoReply, WrongList, WrongReply},
    guess::{self, Guess},
    spellings,
};
use crate::testing::conform::{
    engine::{Answer, Engine},
    options::Options,
    referee::Referee,
    script::{Command, MoveText, Ruling},
    write::turns::Effect,
};
use crate::{Game, GameName, record::Record, testing::panics, text};

/// An engine and the referee, which are sent the same commands.
pub struct Session<'a> {
    engine: &'a mut dyn Engine,
    referee: Referee,
    pub options: Options,
    /// The game to ask for, if it is not the one whose rules are applied.
    pub announced: Option<GameName>,
    /// The faults that have been reported, and are now passed over.
    pub known: Vec<Guess>,
    /// How many commands have been sent. Shrinking measures its effort by this.
    pub commands: u64,
    /// How many positions have been asked about.
    pub positions: u64,
    /// How many moves have been sent that had to be refused.
    pub refusals: u64,
}

/// What happened to a command that showed no fault.
#[derive(PartialEq)]
enum Sent {
    /// The options rule it out, or the rules leave its reply open.
    No,
    ChangingNothing,
    ChangingTheGame,
}

impl<'a> Session<'a> {
    pub fn new(engine: &'a mut dyn Engine, options: &Options) -> Self {
        Self {
            engine,
            referee: Referee::new(),
            options: options.clone(),
            announced: None,
            known: Vec::new(),
            commands: 0,
            positions: 0,
            refusals: 0,
        }
    }

    /// Sends a script. It returns the game at the script's end, or the first fault.
    pub fn send(&mut self, script: &[Command]) -> Result<Record, Box<Fault>> {
        let mut sent = Vec::new();
        let mut idle = Vec::new();
        let mut is_counted = false;
        for command in script {
            match self.send_one(command) {
                Ok(Sent::No) => continue,
                Ok(Sent::ChangingTheGame) => is_counted = false,
                Ok(Sent::ChangingNothing) => {
                    idle.push(sent.len());
                    self.positions += u64::from(!is_counted);
                    is_counted = true;
                }
                Err(reply) => {
                    let script = sent.into_iter().chain([command]).cloned().collect();
                    let record = self.referee.record().clone();
                    return Err(Box::new(Fault { script, idle, record, reply }));
                }
            }
            sent.push(command);
        }
        Ok(self.referee.record().clone())
    }

    /// Restarts the engine, and says whether that worked.
    pub fn restart(&mut self) -> Result<bool, WrongReply> {
        self.ask(|engine| engine.restart())
    }

    /// Passes over these faults from now on, and says whether any of them is new.
    pub fn pass_over(&mut self, guesses: &[Guess]) -> bool {
        let is_new = guesses.iter().any(|guess| !self.known.contains(guess));
        self.known.extend(guesses);
        is_new
    }

    /// Whether a wrong reply could come from a fault that has been reported already.
    pub fn is_known(&self, record: &Record, command: &Command, reply: &WrongReply) -> bool {
        !self.known.is_empty()
            && guess::suspects(record, command, reply).iter().any(|it| self.known.contains(it))
    }

    fn send_one(&mut self, command: &Command) -> Result<Sent, WrongReply> {
        match command {
            Command::NewGame(game) => {
                self.referee.follow(command);
                let name = self.announced.unwrap_or(*game).to_string();
                self.expect(true, |engine| engine.new_game(&name))
            }
            Command::SetPosition(line) => {
                let is_valid = self.referee.follow(command);
                self.expect(is_valid, |engine| engine.set_position(line))
            }
            Command::Undo => {
                let sent = self.expect(self.referee.can_undo(), |engine| engine.undo())?;
                self.referee.follow(command);
                Ok(sent)
            }
            Command::Play(move_text) => self.play(move_text),
            Command::Outcome => {
                let got =
                    self.ask_value("none, white, black or draw", |engine| engine.outcome())?;
                if got != self.referee.position().outcome() {
                    return Err(WrongReply::Outcome(got));
                }
                Ok(Sent::ChangingNothing)
            }
            Command::ToMove => {
                let got = self.ask_value("white, black or none", |engine| engine.to_move())?;
                match self.referee.position().mover() {
                    mover if mover == got => Ok(Sent::ChangingNothing),
                    Some(_) => Err(WrongReply::Mover(got)),
                    None => self.unless_known(command, WrongReply::Mover(got)),
                }
            }
            Command::LegalMoves if self.options.list => self.compare_lists(),
            Command::LegalMoves => Ok(Sent::No),
        }
    }

    /// Skips a wrong reply that comes from a known fault. It is only for replies that leave the engine in step with
    /// the game.
    fn unless_known(&self, command: &Command, reply: WrongReply) -> Result<Sent, WrongReply> {
        if self.is_known(self.referee.record(), command, &reply) {
            return Ok(Sent::ChangingNothing);
        }
        Err(reply)
    }

    /// Sends a move, unless the options say that the engine need not refuse it.
    fn play(&mut self, move_text: &MoveText) -> Result<Sent, WrongReply> {
        let known_text =
            if let MoveText::Move(mv) = move_text { spellings::text_of(*mv) } else { None };
        let play = |engine: &mut dyn Engine| match known_text {
            Some(text) => engine.play(text),
            None => engine.play(&move_text.to_string()),
        };
        let (is_wanted, guess) = match move_text.ruling(self.referee.position()) {
            Ruling::Legal(moves) => {
                let sent = self.expect(true, play)?;
                self.referee.advance(&moves);
                return Ok(sent);
            }
            Ruling::Illegal(objection) => (self.options.refusals, objection.into()),
            Ruling::Malformed => (self.options.malformed, Guess::MALFORMED),
            Ruling::Forgivable => return Ok(Sent::No),
        };
        if !is_wanted || self.known.contains(&guess) {
            return Ok(Sent::No);
        }
        self.refusals += 1;
        self.expect(false, play)
    }

    /// Asks for the legal moves, and finds those that are missing, illegal or repeated.
    fn compare_lists(&mut self) -> Result<Sent, WrongReply> {
        let texts = self.ask(|engine| engine.legal_moves())?;
        let position = self.referee.position();
        let unit = self.options.unit();
        if unit.turn_from(position).is_none() && spellings::are_the_legal_moves(position, &texts) {
            return Ok(Sent::ChangingNothing);
        }
        // Each legal move, and whether it has been listed.
        let mut legal = BTreeMap::new();
        for move_text in unit.legal_texts(position) {
            legal.insert(Effect::of(&move_text, position), (move_text, false));
        }
        let mut list = WrongList::default();
        for text in texts {
            let Ok(move_text) = unit.read(position, &text) else {
                return Err(WrongReply::Garbled {
                    expected: "moves in canonical notation",
                    got: text,
                });
            };
            match legal.get_mut(&Effect::of(&move_text, position)) {
                // A whole turn has several spellings, so it may be listed more than once.
                Some((MoveText::Move(_), true)) => list.twice.push(move_text.clone()),
                Some((_, is_listed)) => *is_listed = true,
                None if self.known.contains(&guess::why_illegal(position, &move_text)) => {}
                None => list.illegal.push(move_text.clone()),
            }
            list.listed.push(move_text);
        }
        for (move_text, is_listed) in legal.into_values() {
            if !is_listed {
                list.missing.push(move_text);
            }
        }
        if list.missing.is_empty() && list.illegal.is_empty() && list.twice.is_empty() {
            return Ok(Sent::ChangingNothing);
        }
        self.unless_known(&Command::LegalMoves, WrongReply::List(list))
    }

    /// Sends a command that the engine must accept, or must refuse.
    fn expect(
        &mut self,
        accepted: bool,
        command: impl FnOnce(&mut dyn Engine) -> Answer<bool>,
    ) -> Result<Sent, WrongReply> {
        match (accepted, self.ask(command)?) {
            (true, true) => Ok(Sent::ChangingTheGame),
            (false, false) => Ok(Sent::ChangingNothing),
            (true, false) => Err(WrongReply::Refused),
            (false, true) => Err(WrongReply::Accepted),
        }
    }

    /// Asks for a player or an outcome. The answer `none` is `None`.
    pub fn ask_value<T: FromStr>(
        &mut self,
        expected: &'static str,
        question: fn(&mut dyn Engine) -> Answer<String>,
    ) -> Result<Option<T>, WrongReply> {
        let got = self.ask(question)?;
        if text::spells(got.trim(), "none") {
            return Ok(None);
        }
        match got.trim().parse() {
            Ok(value) => Ok(Some(value)),
            Err(_) => Err(WrongReply::Garbled { expected, got }),
        }
    }

    /// Calls the engine. An error or a panic is a missing reply.
    pub fn ask<T>(
        &mut self,
        command: impl FnOnce(&mut dyn Engine) -> Answer<T>,
    ) -> Result<T, WrongReply> {
        self.commands += 1;
        match panics::catch(|| command(self.engine)) {
            Ok(Ok(answer)) => Ok(answer),
            Ok(Err(error)) => {
                let timed_out =
                    error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::TimedOut);
                Err(WrongReply::Missing(NoReply { error: error.to_string(), timed_out }))
            }
            Err(panic) => {
                let error = format!("the engine {panic}");
                Err(WrongReply::Missing(NoReply { error, timed_out: false }))
            }
        }
    }
}
