//! Taking an engine through one trial, as far as the first disagreement.

use alloc::{
    boxed::Box,
    collections::BTreeSet,
    format,
    string::{String, ToString},
    vec::Vec,
};
use core::str::FromStr;
use std::io;

use super::{
    Answer, Engine, Options,
    blame::{self, Fault},
    dialect::{Dialect, Offer},
    panics,
};
use crate::{
    AnyMove, AnyPosition, Game, GameName, Outcome, Player, record::Record, testing::Step, text,
};

/// One game to take an engine through.
#[derive(Clone)]
pub(super) struct Trial {
    pub record: Record,
    /// How many first moves are only played, with no questions asked.
    pub unwatched: usize,
    /// After those, the moves are listed at one position in so many, and at the last.
    pub stride: usize,
    /// In the order of the game.
    pub offers: Vec<Offer>,
}

impl Trial {
    /// Every position is compared, and nothing is offered.
    pub fn watched(record: Record) -> Self {
        Self { record, unwatched: 0, stride: 1, offers: Vec::new() }
    }

    /// The same, with the illegal moves that `choose` gives for each position.
    pub fn with_offers(
        record: &Record,
        dialect: Dialect,
        mut choose: impl FnMut(&AnyPosition) -> Vec<AnyMove>,
    ) -> Self {
        let (mut trial, mut moves) = (Self::watched(record.prefix(0)), record.moves().iter());
        loop {
            let wording = dialect.wording(&trial.record);
            let chosen = choose(trial.record.position());
            trial.offers.extend(chosen.into_iter().filter_map(|mv| wording.offer(mv)));
            if moves.next().is_none_or(|&mv| trial.record.push(mv).is_err()) {
                return trial;
            }
        }
    }
}

/// How an engine differs. Each inner list of moves is one of the engine's words.
#[derive(Clone)]
pub(super) enum Symptom {
    /// No answer at all. `playing` holds the moves, if it was asked to play some.
    Silent {
        asked: String,
        playing: Vec<AnyMove>,
        error: String,
        timed_out: bool,
    },
    Garbled {
        asked: &'static str,
        expected: &'static str,
        got: String,
    },
    GameRefused,
    Outcome(Option<Outcome>),
    Mover(Option<Player>),
    Legal {
        missing: Vec<Vec<AnyMove>>,
        extra: Vec<Vec<AnyMove>>,
        listed: Vec<Vec<AnyMove>>,
    },
    Duplicate {
        listed: Vec<Vec<AnyMove>>,
        twice: Vec<AnyMove>,
    },
    Accepted(Vec<AnyMove>),
    Refused(Vec<AnyMove>),
}

#[derive(Clone)]
pub(super) struct Mismatch {
    /// The game up to the position at which the engine went wrong.
    pub record: Record,
    pub symptom: Symptom,
}

/// Where a trial has got to.
#[derive(Clone, Copy)]
pub(super) struct Scene {
    pub position: AnyPosition,
    pub last: Option<Step>,
    pub played: usize,
}

impl Scene {
    pub fn at_end_of(record: &Record) -> Self {
        let last = crate::testing::steps(record).last();
        Self { position: *record.position(), last, played: record.moves().len() }
    }
}

pub(super) struct Session<'a> {
    engine: &'a mut dyn Engine,
    pub options: Options,
    /// The game to ask for, if it is not the one whose rules are applied.
    pub announced: Option<GameName>,
    /// Faults that have been reported, and are now passed over.
    pub known: Vec<Fault>,
    pub questions: u64,
    pub positions: u64,
    pub refusals: u64,
}

impl<'a> Session<'a> {
    pub fn new(engine: &'a mut dyn Engine, options: &Options) -> Self {
        let (options, known) = (options.clone(), Vec::new());
        Self { engine, options, announced: None, known, questions: 0, positions: 0, refusals: 0 }
    }

    /// A known fault ends the trial quietly, if the engine cannot go on from it.
    pub fn compare(&mut self, trial: &Trial) -> Result<(), Box<Mismatch>> {
        let mut scene =
            Scene { position: *trial.record.prefix(0).position(), last: None, played: 0 };
        let walked =
            self.walk(trial, &mut scene).or_else(|symptom| self.unless_known(&scene, symptom));
        walked.map_err(|symptom| {
            Box::new(Mismatch { record: trial.record.prefix(scene.played), symptom })
        })
    }

    fn unless_known(&self, scene: &Scene, symptom: Symptom) -> Result<(), Symptom> {
        if self.is_known(scene, &symptom) { Ok(()) } else { Err(symptom) }
    }

    fn is_known(&self, scene: &Scene, symptom: &Symptom) -> bool {
        !self.known.is_empty()
            && blame::suspects(scene, symptom).iter().any(|fault| self.known.contains(fault))
    }

    fn walk(&mut self, trial: &Trial, scene: &mut Scene) -> Result<(), Symptom> {
        self.new_game(trial.record.game())?;
        let (all, mut offers) = (trial.record.moves(), &trial.offers[..]);
        let mut steps = crate::testing::steps(&trial.record).zip(1..);
        let dialect = self.options.dialect();
        loop {
            let here;
            (here, offers) = offers.split_at(offers.partition_point(|o| o.after <= scene.played));
            if let Some(watched) = scene.played.checked_sub(trial.unwatched) {
                self.observe(scene, watched % trial.stride == 0 || scene.played == all.len())?;
                self.positions += 1;
            }
            if self.options.refusals && !here.is_empty() {
                here.iter().try_for_each(|offer| self.offer(scene, &offer.moves))?;
                self.observe(scene, true)?;
            }
            let Some((step, played)) = steps.find(|(step, _)| dialect.rests_at(&step.after)) else {
                return Ok(());
            };
            let moves = &all[scene.played..played];
            if !self.play(moves)? {
                return Err(Symptom::Refused(moves.to_vec()));
            }
            *scene = Scene { position: step.after, last: Some(step), played };
        }
    }

    fn offer(&mut self, scene: &Scene, moves: &[AnyMove]) -> Result<(), Symptom> {
        if self.is_known(scene, &Symptom::Accepted(moves.to_vec())) {
            return Ok(());
        }
        self.refusals += 1;
        if self.play(moves)? { Err(Symptom::Accepted(moves.to_vec())) } else { Ok(()) }
    }

    /// The outcome explains the most, and the legal moves the least, so they are asked in that order.
    fn observe(&mut self, scene: &Scene, with_list: bool) -> Result<(), Symptom> {
        let outcome = self.ask_word("outcome", "none, white, black or draw", |it| it.outcome())?;
        if outcome != scene.position.outcome() {
            return Err(Symptom::Outcome(outcome));
        }
        match (self.mover()?, scene.position.mover()) {
            (got, expected) if got == expected => {}
            (got, None) => self.unless_known(scene, Symptom::Mover(got))?,
            (got, Some(_)) => return Err(Symptom::Mover(got)),
        }
        if with_list && self.options.list { self.compare_lists(scene) } else { Ok(()) }
    }

    fn compare_lists(&mut self, scene: &Scene) -> Result<(), Symptom> {
        let (dialect, words) = (self.options.dialect(), self.words()?);
        if dialect == Dialect::Moves && is_exactly_the_list(&scene.position, &words) {
            return Ok(());
        }
        let (asked, expected) = ("legal_moves", "moves in canonical notation");
        let read =
            |got: String| dialect.read(&got).ok_or(Symptom::Garbled { asked, expected, got });
        let listed = words.into_iter().map(read).collect::<Result<Vec<_>, _>>()?;
        let mut legal = dialect.choices(&scene.position);
        let (mut seen, mut extra, mut twice) = (BTreeSet::new(), Vec::new(), None);
        for moves in &listed {
            let action = dialect.action(moves);
            if seen.contains(&action) {
                twice = (dialect == Dialect::Moves).then(|| moves.clone());
            } else if legal.remove(&action).is_some() {
                seen.insert(action);
            } else if !self.is_known(scene, &Symptom::Accepted(moves.clone())) {
                extra.push(moves.clone());
            }
        }
        if !legal.is_empty() || !extra.is_empty() {
            let (missing, listed) = (legal.into_values().collect(), listed.clone());
            self.unless_known(scene, Symptom::Legal { missing, extra, listed })?;
        }
        twice.map_or(Ok(()), |twice| self.unless_known(scene, Symptom::Duplicate { listed, twice }))
    }

    /// Whether the engine is now as new.
    pub fn restart(&mut self) -> Result<bool, Symptom> {
        self.ask(|| "nothing more".into(), &[], |engine| engine.restart())
    }

    pub fn new_game(&mut self, game: GameName) -> Result<(), Symptom> {
        let name = self.announced.unwrap_or(game).to_string();
        let offered = self.ask(|| format!("new_game {name}"), &[], |it| it.new_game(&name))?;
        offered.then_some(()).ok_or(Symptom::GameRefused)
    }

    fn play(&mut self, moves: &[AnyMove]) -> Result<bool, Symptom> {
        let word = self.options.dialect().word(moves);
        self.ask(|| format!("play {word}"), moves, |engine| engine.play(&word))
    }

    pub fn mover(&mut self) -> Result<Option<Player>, Symptom> {
        self.ask_word("to_move", "white, black or none", |engine| engine.to_move())
    }

    pub fn words(&mut self) -> Result<Vec<String>, Symptom> {
        self.ask(|| "legal_moves".into(), &[], |engine| engine.legal_moves())
    }

    fn ask_word<T: FromStr>(
        &mut self,
        asked: &'static str,
        expected: &'static str,
        question: fn(&mut dyn Engine) -> Answer<String>,
    ) -> Result<Option<T>, Symptom> {
        let got = self.ask(|| asked.into(), &[], question)?;
        let word = Some(got.trim()).filter(|word| !text::spells(word, "none"));
        text::optional(word).map_err(|_| Symptom::Garbled { asked, expected, got: got.clone() })
    }

    fn ask<T>(
        &mut self,
        asked: impl FnOnce() -> String,
        playing: &[AnyMove],
        question: impl FnOnce(&mut dyn Engine) -> Answer<T>,
    ) -> Result<T, Symptom> {
        self.questions += 1;
        let (error, timed_out) = match panics::catch(|| question(self.engine)) {
            Ok(Ok(answer)) => return Ok(answer),
            Ok(Err(error)) => {
                let kind = error.downcast_ref().map(io::Error::kind);
                (error.to_string(), kind == Some(io::ErrorKind::TimedOut))
            }
            Err(panic) => (panic, false),
        };
        Err(Symptom::Silent { asked: asked(), playing: playing.to_vec(), error, timed_out })
    }
}

/// The usual case, checked without building sets: a run reads millions of words.
fn is_exactly_the_list(position: &AnyPosition, words: &[String]) -> bool {
    let mut seen = alloc::vec![false; position.move_index_count()];
    let mut is_fresh = |word: &String| {
        let legal = word.parse().ok().filter(|&mv| position.is_legal(mv));
        let index = legal.and_then(|mv| position.move_index(mv));
        index.is_some_and(|index| !core::mem::replace(&mut seen[index], true))
    };
    words.len() == position.legal_moves().len() && words.iter().all(&mut is_fresh)
}
