//! Taking an engine through one game, as far as the first disagreement.

use alloc::{
    borrow::ToOwned,
    boxed::Box,
    collections::{BTreeMap, BTreeSet},
    format,
    string::{String, ToString},
    vec::Vec,
};
use core::{panic::AssertUnwindSafe, str::FromStr};
use std::{io, panic::catch_unwind};

use super::{
    Answer, Engine, Options,
    dialect::{Action, Dialect},
    probes::illegal_offers,
};
use crate::{AnyMove, AnyPosition, Game, GameName, Outcome, Player, record::Record, text};

/// How closely a game is watched.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Depth {
    /// Only the last position is compared.
    End,
    /// Every position is compared.
    Every,
    /// Illegal moves are offered too.
    Probing,
}

/// A game longer than this, as only those to Ludii's limits are, is probed only near its end.
const PROBED_MOVES: usize = 700;

/// How an engine differs. Each inner list of moves is one of the engine's words.
#[derive(Clone)]
pub(super) enum Symptom {
    Fault { asked: String, error: String, timed_out: bool },
    Garbled { asked: &'static str, expected: &'static str, got: String },
    GameRefused,
    Outcome { got: Option<Outcome>, mover: Option<Player> },
    Mover { got: Option<Player>, listed: Vec<Vec<AnyMove>> },
    Legal { missing: Vec<Vec<AnyMove>>, extra: Vec<Vec<AnyMove>>, listed: Vec<Vec<AnyMove>> },
    Duplicate { listed: Vec<Vec<AnyMove>>, twice: Vec<AnyMove> },
    Accepted(Vec<AnyMove>),
    Refused(Vec<AnyMove>),
}

#[derive(Clone)]
pub(super) struct Mismatch {
    /// The game up to the position at which the engine went wrong.
    pub record: Record,
    pub symptom: Symptom,
    /// The illegal moves that it had refused by then, each after so many moves.
    pub refused: Vec<(usize, String)>,
}

pub(super) struct Session<'a> {
    engine: &'a mut dyn Engine,
    pub dialect: Dialect,
    /// The game to ask for, if it is not the one whose rules are applied.
    pub announced: Option<GameName>,
    /// How many questions have been asked.
    pub questions: u64,
}

impl<'a> Session<'a> {
    pub fn new(engine: &'a mut dyn Engine, options: &Options) -> Self {
        let turns = options.turns && matches!(options.game, GameName::Annuvin(_));
        let dialect = if turns { Dialect::Turns } else { Dialect::Moves };
        Self { engine, dialect, announced: None, questions: 0 }
    }

    /// Plays `record` on the engine, and counts the positions compared.
    pub fn compare(&mut self, record: &Record, depth: Depth) -> Result<u64, Box<Mismatch>> {
        let (mut played, mut refused) = (0, Vec::new());
        let compared = self.walk(record, depth, &mut played, &mut refused);
        compared.map_err(|symptom| {
            Box::new(Mismatch { record: record.prefix(played), symptom, refused })
        })
    }

    fn walk(
        &mut self,
        record: &Record,
        depth: Depth,
        played: &mut usize,
        refused: &mut Vec<(usize, String)>,
    ) -> Result<u64, Symptom> {
        self.new_game(record.game())?;
        let (length, mut compared) = (record.moves().len(), 0);
        let mut stops = self.dialect.stops(record).peekable();
        while let Some((reached, position)) = stops.next() {
            let moves = &record.moves()[*played..reached];
            if !moves.is_empty() && !self.play(moves)? {
                return Err(Symptom::Refused(moves.to_vec()));
            }
            *played = reached;
            if depth == Depth::End && stops.peek().is_some() {
                continue;
            }
            let legal = self.dialect.choices(&position);
            self.observe(&position, &legal)?;
            compared += 1;
            if depth == Depth::Probing && (length <= PROBED_MOVES || length - reached < 10) {
                for offer in illegal_offers(self.dialect, &position, &legal) {
                    if self.play(&offer)? {
                        return Err(Symptom::Accepted(offer));
                    }
                    refused.push((reached, self.dialect.word(&offer)));
                }
                self.observe(&position, &legal)?;
            }
        }
        Ok(compared)
    }

    pub fn new_game(&mut self, game: GameName) -> Result<(), Symptom> {
        let name = self.announced.unwrap_or(game).to_string();
        let offered = self.ask(&format!("new_game {name}"), |engine| engine.new_game(&name))?;
        offered.then_some(()).ok_or(Symptom::GameRefused)
    }

    pub fn play(&mut self, moves: &[AnyMove]) -> Result<bool, Symptom> {
        let word = self.dialect.word(moves);
        self.ask(&format!("play {word}"), |engine| engine.play(&word))
    }

    pub fn outcome(&mut self) -> Result<Option<Outcome>, Symptom> {
        self.ask_word("outcome", "none, white, black or draw", |engine| engine.outcome())
    }

    pub fn mover(&mut self) -> Result<Option<Player>, Symptom> {
        self.ask_word("to_move", "white, black or none", |engine| engine.to_move())
    }

    /// The outcome explains the most, and the legal moves the least, so faults rank in that order.
    fn observe(
        &mut self,
        position: &AnyPosition,
        legal: &BTreeMap<Action, Vec<AnyMove>>,
    ) -> Result<(), Symptom> {
        let outcome = self.outcome()?;
        let mover = self.mover()?;
        if outcome != position.outcome() {
            return Err(Symptom::Outcome { got: outcome, mover });
        }
        let listed = self.listed()?;
        if mover != position.mover() {
            return Err(Symptom::Mover { got: mover, listed });
        }
        let (mut seen, mut extra, mut twice) = (BTreeSet::new(), Vec::new(), None);
        for moves in &listed {
            let action = self.dialect.action(moves);
            if !legal.contains_key(&action) {
                extra.push(moves.clone());
            } else if !seen.insert(action) && self.dialect == Dialect::Moves {
                twice = Some(moves.clone());
            }
        }
        if seen.len() < legal.len() || !extra.is_empty() {
            let missing = legal.iter().filter(|(action, _)| !seen.contains(action));
            let missing = missing.map(|(_, moves)| moves.clone()).collect();
            return Err(Symptom::Legal { missing, extra, listed });
        }
        twice.map_or(Ok(()), |twice| Err(Symptom::Duplicate { listed, twice }))
    }

    fn listed(&mut self) -> Result<Vec<Vec<AnyMove>>, Symptom> {
        let (asked, expected) = ("legal_moves", "moves in canonical notation");
        let words = self.ask(asked, |engine| engine.legal_moves())?;
        let read =
            |got: String| self.dialect.read(&got).ok_or(Symptom::Garbled { asked, expected, got });
        words.into_iter().map(read).collect()
    }

    fn ask_word<T: FromStr>(
        &mut self,
        asked: &'static str,
        expected: &'static str,
        question: fn(&mut dyn Engine) -> Answer<String>,
    ) -> Result<Option<T>, Symptom> {
        let got = self.ask(asked, question)?;
        let word = Some(got.trim()).filter(|word| !text::spells(word, "none"));
        text::optional(word).map_err(|_| Symptom::Garbled { asked, expected, got: got.clone() })
    }

    fn ask<T>(
        &mut self,
        asked: &str,
        question: impl FnOnce(&mut dyn Engine) -> Answer<T>,
    ) -> Result<T, Symptom> {
        self.questions += 1;
        let (error, timed_out) = match catch_unwind(AssertUnwindSafe(|| question(self.engine))) {
            Ok(Ok(answer)) => return Ok(answer),
            Ok(Err(error)) => {
                let kind = error.downcast_ref().map(io::Error::kind);
                (error.to_string(), kind == Some(io::ErrorKind::TimedOut))
            }
            Err(panic) => {
                let formatted = panic.downcast_ref::<String>().map(String::as_str);
                let message = formatted.or(panic.downcast_ref::<&str>().copied());
                (format!("the engine panicked: {}", message.unwrap_or("no message")), false)
            }
        };
        Err(Symptom::Fault { asked: asked.to_owned(), error, timed_out })
    }
}
