//! From the first disagreement to a short one that is certainly the engine's own.

use alloc::{format, string::String, vec, vec::Vec};
use core::{iter, mem::discriminant, time::Duration};
use std::time::Instant;

use super::{
    blame::{self, Fault},
    cases::Classifier,
    dialect::Offer,
    offers::{is_forgivable, near_misses},
    session::{Mismatch, Scene, Session, Symptom, Trial},
    suite::is_one_cell,
};
use crate::{
    AnyMove, AnyPosition, Game, GameName, Rule,
    dualhex::Size,
    record::Record,
    testing::{generate, length},
};

/// Shrinking stops after this many questions. Only a slow engine reaches the time limit first.
const SHRINK_QUESTIONS: u64 = 30_000;
const SHRINK_TIME: Duration = Duration::from_secs(10);

const RESET_HINT: &str = "Something outlives a game: does new_game reset everything, caches too?";

pub(super) struct Finding {
    pub mismatch: Mismatch,
    pub rule: Option<Rule>,
    /// What to pass over from now on. It is empty if the engine cannot be tested any further.
    pub faults: Vec<Fault>,
    pub notes: Vec<String>,
}

impl Finding {
    fn unreliable(mismatch: Mismatch, note: Option<String>) -> Self {
        Self { mismatch, rule: None, faults: Vec::new(), notes: note.into_iter().collect() }
    }
}

/// `passed` holds trials that the engine got right earlier in the run.
pub(super) fn investigate(
    session: &mut Session<'_>,
    trial: &Trial,
    first: Mismatch,
    passed: &[Trial],
) -> Finding {
    if first.hung() {
        return Finding::unreliable(first, None);
    }
    let fresh = match session.restart() {
        Ok(fresh) => fresh,
        Err(symptom) => return Finding::unreliable(Mismatch { symptom, ..first }, None),
    };
    let fails_now = |trial| session.compare(trial).is_err_and(|found| !found.is_silent());
    if !fresh && passed.iter().any(fails_now) {
        let note =
            format!("A game that the engine played correctly before now fails. {RESET_HINT}");
        return Finding::unreliable(first, Some(note));
    }
    let Some((again, offers)) = repeat(session, trial, &first) else {
        let who = if fresh { "A fresh engine" } else { "Asked again, the engine" };
        return Finding::unreliable(first, Some(format!("{who} gets this right. {RESET_HINT}")));
    };
    if again.is_silent() && !first.is_silent() {
        let note = "The engine then stopped answering, so this was not confirmed or shrunk.".into();
        return Finding { faults: Vec::new(), ..explain(session, first, &[], vec![note]) };
    }
    if let Err(symptom) = session.restart() {
        return Finding::unreliable(Mismatch { symptom, ..again }, None);
    }
    let (short, short_offers) = shrink(session, again.clone(), &offers);
    // The engine has played many games since it was fresh, so the short game must be confirmed too.
    let short_trial =
        Trial { offers: short_offers.clone(), ..Trial::watched(short.game_to_repeat()) };
    let confirmed = session.restart().ok().and_then(|_| session.compare(&short_trial).err());
    let (mismatch, offers) = match confirmed.filter(|found| found.resembles(&short)) {
        Some(confirmed) => (*confirmed, short_offers),
        None => (again, offers),
    };
    explain(session, mismatch, &offers, Vec::new())
}

/// Shows the fault again on a fresh engine, with as few offers as it needs.
fn repeat(
    session: &mut Session<'_>,
    trial: &Trial,
    first: &Mismatch,
) -> Option<(Mismatch, Vec<Offer>)> {
    let (record, reached) = (first.game_to_repeat(), first.record.moves().len());
    let mut with = |offers: &[Offer], restart: bool| {
        if restart {
            session.restart().ok()?;
        }
        let trial = Trial { offers: offers.to_vec(), ..Trial::watched(record.clone()) };
        session.compare(&trial).err().map(|found| *found)
    };
    let last_offer: Vec<Offer> = first.illegal_word().into_iter().collect();
    if let Some(again) = with(&last_offer, false) {
        let offers = again.illegal_word().into_iter().collect();
        return Some((again, offers));
    }
    let mut offers = &trial.offers[..trial.offers.partition_point(|offer| offer.after <= reached)];
    let mut again = (!offers.is_empty()).then(|| with(offers, true)).flatten()?;
    while offers.len() > 1
        && let halves = offers.split_at(offers.len() / 2)
        && let Some(smaller) =
            [halves.0, halves.1].into_iter().find_map(|half| Some((with(half, false)?, half)))
    {
        (again, offers) = smaller;
    }
    Some((again, offers.to_vec()))
}

fn explain(
    session: &mut Session<'_>,
    mismatch: Mismatch,
    offers: &[Offer],
    mut notes: Vec<String>,
) -> Finding {
    let objection = |offer: &Offer| {
        blame::objection(mismatch.record.prefix(offer.after).position(), &offer.moves)
    };
    let mut faults: Vec<Fault> = offers.iter().map(objection).collect();
    let mut suspects = mismatch.suspects();
    if mismatch.illegal_word().is_none() && !offers.is_empty() {
        let dialect = session.options.dialect();
        let words = offers
            .iter()
            .take(8)
            .map(|offer| format!("{} after move {}", dialect.word(&offer.moves), offer.after));
        notes.push(format!(
            "The engine is right unless it is first offered illegal moves, so a refused move \
             changes its position. It refused: {}.",
            words.collect::<Vec<_>>().join(", ")
        ));
        suspects.clear();
    }
    let likeliest = match (&mismatch.symptom, mismatch.record.game()) {
        (Symptom::Outcome(_), GameName::DualHex(size)) if suspects.len() > 1 => {
            best_fit(session, size, &suspects)
        }
        _ => suspects.last().copied(),
    };
    if faults.is_empty() {
        faults.extend(likeliest);
    }
    Finding { mismatch, rule: likeliest.and_then(|fault| fault.rule), faults, notes }
}

/// The suspect that best tells the endings that the engine gets wrong from those that it gets right.
fn best_fit(session: &mut Session<'_>, size: Size, suspects: &[Fault]) -> Option<Fault> {
    let roomy = Size::new(4).filter(|_| session.options.many_sizes && size.get() < 4);
    let (mut wrong, mut right) = (Vec::new(), Vec::new());
    for record in generate::designed_games(roomy.unwrap_or(size), 0) {
        let trial = Trial { unwatched: record.moves().len(), ..Trial::watched(record) };
        match session.compare(&trial) {
            Err(found) if found.is_silent() => break,
            Err(found) => wrong.push(found.suspects()),
            // A game that is rightly not over clears no rule about winning.
            Ok(()) if trial.record.result().is_none() => {}
            Ok(()) => right
                .push(blame::suspects(&Scene::at_end_of(&trial.record), &Symptom::Outcome(None))),
        }
    }
    let fit = |fault: &Fault| {
        let count = |endings: &[Vec<Fault>]| endings.iter().filter(|it| it.contains(fault)).count();
        1000 * count(&wrong) / (wrong.len() + count(&right) + 1)
    };
    suspects.iter().copied().max_by_key(fit)
}

impl Mismatch {
    pub fn suspects(&self) -> Vec<Fault> {
        blame::suspects(&Scene::at_end_of(&self.record), &self.symptom)
    }

    fn is_silent(&self) -> bool {
        matches!(self.symptom, Symptom::Silent { .. })
    }

    fn hung(&self) -> bool {
        matches!(self.symptom, Symptom::Silent { timed_out: true, .. })
    }

    /// The word that the engine was asked to play, if that is what went wrong.
    fn word(&self) -> &[AnyMove] {
        match &self.symptom {
            Symptom::Refused(moves) | Symptom::Accepted(moves) => moves,
            Symptom::Silent { playing, .. } => playing,
            _ => &[],
        }
    }

    /// The game with that word played, if it is legal.
    fn with_word(&self) -> Option<Record> {
        let mut record = self.record.clone();
        let accepted = matches!(self.symptom, Symptom::Accepted(_));
        self.word().iter().try_for_each(|&mv| record.push(mv)).ok().filter(|()| !accepted)?;
        Some(record)
    }

    fn illegal_word(&self) -> Option<Offer> {
        let offer = || Offer { after: self.record.moves().len(), moves: self.word().to_vec() };
        self.with_word().is_none().then(offer)
    }

    fn game_to_repeat(&self) -> Record {
        self.with_word().unwrap_or_else(|| self.record.clone())
    }

    /// Whether two mismatches look like one fault.
    fn resembles(&self, other: &Self) -> bool {
        let ends =
            |it: &Self, got: &Option<_>| (it.record.position().outcome().is_some(), got.is_some());
        match (&self.symptom, &other.symptom, self.record.game()) {
            (Symptom::Outcome(one), Symptom::Outcome(two), GameName::DualHex(_)) => {
                ends(self, one) == ends(other, two)
            }
            (one, two, _) => {
                discriminant(one) == discriminant(two)
                    && self.hung() == other.hung()
                    && self.suspects().last() == other.suspects().last()
            }
        }
    }
}

/// A shorter game with a like mismatch, and the offers that it needs.
fn shrink(session: &mut Session<'_>, first: Mismatch, offers: &[Offer]) -> (Mismatch, Vec<Offer>) {
    let (began, last_question) = (Instant::now(), session.questions + SHRINK_QUESTIONS);
    let culprits: Vec<Culprit> =
        offers.iter().take(4).filter_map(|offer| Culprit::new(&first.record, offer)).collect();
    let (mut best, mut hung) = ((first.clone(), offers.to_vec()), false);
    let mut improves = |candidate: &Record, only_if_at_end: bool| {
        let affordable = session.questions < last_question && began.elapsed() < SHRINK_TIME;
        let hides_cause = is_one_cell(candidate.game())
            && !is_one_cell(first.record.game())
            && matches!(first.symptom, Symptom::Outcome(_));
        if hung || !affordable || hides_cause || !session.options.covers(candidate.game()) {
            return false;
        }
        let trial = Trial::with_offers(candidate, session.options.dialect(), |position| {
            culprits.iter().flat_map(|culprit| culprit.likenesses(position)).collect()
        });
        if only_if_at_end && offers.is_empty() {
            let glance =
                session.compare(&Trial { unwatched: candidate.moves().len(), ..trial.clone() });
            hung = glance.as_ref().is_err_and(|found| found.hung());
            if glance.is_ok() || hung {
                return false;
            }
        }
        let Err(found) = session.compare(&trial) else { return false };
        hung = found.hung();
        let reached = found.record.moves().len();
        let better = found.resembles(&first) && reached <= best.0.record.moves().len();
        if better {
            let needed = match first.illegal_word() {
                Some(_) => found.illegal_word().into_iter().collect(),
                None => trial.offers.into_iter().filter(|offer| offer.after <= reached).collect(),
            };
            best = (*found, needed);
        }
        better
    };
    let mut start = first.game_to_repeat();
    // An Annuvin game is hard to cut, and another may get to the same point much sooner.
    if let GameName::Annuvin(_) = start.game() {
        let shorter =
            generate::fresh_starts(&start.prefix(60)).filter(|it| improves(it, false)).last();
        start = shorter.unwrap_or(start);
    }
    generate::minimise(start, |it| improves(it, true));
    best
}

/// An illegal move that a fault needs.
struct Culprit {
    mv: AnyMove,
    broken: u16,
}

impl Culprit {
    fn new(record: &Record, offer: &Offer) -> Option<Self> {
        let (&mv, earlier) = offer.moves.split_last()?;
        let start = *record.prefix(offer.after).position();
        let position = earlier.iter().try_fold(start, |at, &mv| at.play(mv)).ok()?;
        Some(Self { mv, broken: Classifier::new(&position).case(mv)?.broken })
    }

    /// The same move here, and the two most like it, if they are illegal in the same way.
    fn likenesses(&self, position: &AnyPosition) -> Vec<AnyMove> {
        let classifier = Classifier::new(position);
        let alike = |&mv: &AnyMove| {
            let forgivable = matches!((position, mv), (AnyPosition::Annuvin(at), AnyMove::Annuvin(mv)) if is_forgivable(at, mv));
            !forgivable && classifier.case(mv).is_some_and(|case| case.broken == self.broken)
        };
        let unlikeness = |&mv: &AnyMove| match (mv, self.mv) {
            (AnyMove::DualHex(one), AnyMove::DualHex(two)) => (one.stone != two.stone, 0),
            _ => (
                crate::testing::captures(mv) != crate::testing::captures(self.mv),
                length(mv).abs_diff(length(self.mv)),
            ),
        };
        let mut others = near_misses(position, position.key());
        others.retain(alike);
        others.sort_by_key(unlikeness);
        iter::once(self.mv).filter(alike).chain(others.into_iter().take(2)).collect()
    }
}
