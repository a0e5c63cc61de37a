//! From the first disagreement to a short, explained one.

use alloc::{format, string::String, vec::Vec};
use core::{mem::discriminant, time::Duration};
use std::time::Instant;

use super::{
    Failure, Options, blame, mistakes,
    session::{Depth, Mismatch, Session, Symptom},
};
use crate::{
    AnyMove, Game, GameName, Rule,
    annuvin::Reading,
    record::Record,
    testing::{generate, length},
};

/// Shrinking stops after this many questions. Only a slow engine reaches the time limit first.
const SHRINK_QUESTIONS: u64 = 40_000;
const SHRINK_TIME: Duration = Duration::from_secs(10);

pub(super) fn explain(session: &mut Session<'_>, options: &Options, first: Mismatch) -> Failure {
    let mut notes = Vec::new();
    if first.hung() {
        return Failure::new(session.dialect, options, &first, None, None, notes);
    }
    // The least intrusive watching that shows the fault again tells what it depends on.
    let again = [Depth::Every, Depth::Probing].into_iter().find_map(|depth| {
        session.compare(&first.game_to_repeat(), depth).err().map(|mismatch| (depth, *mismatch))
    });
    let (depth, mismatch) = match again {
        Some((depth, again)) => (Some(depth), shrink(session, options, depth, again)),
        None => (None, first),
    };
    let mut rule = blame::rule(&mismatch);
    match (&mismatch.symptom, depth) {
        (Symptom::GameRefused, _) if options.many_sizes => {
            notes.push(
                "The rules cover every size from 1 to 26. One size can be checked alone.".into(),
            );
        }
        (Symptom::Accepted(_), _) => {}
        (_, None) if rule.is_some() => {
            rule = None;
            notes.push(
                "This game passed when it was played again. Does new_game reset everything?".into(),
            );
        }
        (_, Some(Depth::Probing)) if rule.is_some() => {
            rule = None;
            notes.push(damage_note(&mismatch));
        }
        (&Symptom::Outcome { got, .. }, _) => {
            if let Some((likely, habit)) =
                mistakes::likeliest(session, options, &mismatch.record, got)
            {
                rule = Some(likely);
                notes.push(format!("Over many games, the engine plays most as if {habit}."));
            }
        }
        (Symptom::Legal { extra, listed, .. }, _)
            if extra.is_empty() && walks_in_steps(session, &mismatch.record, listed) =>
        {
            rule = Some(Rule::Leg);
        }
        _ => {}
    }
    let other_reading = other_reading(session, options, rule);
    Failure::new(session.dialect, options, &mismatch, rule, other_reading, notes)
}

impl Mismatch {
    fn hung(&self) -> bool {
        matches!(self.symptom, Symptom::Fault { timed_out: true, .. })
    }

    /// The game that shows this mismatch, with the legal move that was refused, if any.
    fn game_to_repeat(&self) -> Record {
        let mut record = self.record.clone();
        if let Symptom::Refused(moves) = &self.symptom {
            moves.iter().all(|&mv| record.push(mv).is_ok());
        }
        record
    }

    /// Whether two mismatches look like one fault. DualHex outcomes are told apart later.
    fn resembles(&self, other: &Self) -> bool {
        let dualhex_outcome = matches!(
            (self.record.game(), &self.symptom),
            (GameName::DualHex(_), Symptom::Outcome { .. })
        );
        discriminant(&self.symptom) == discriminant(&other.symptom)
            && (dualhex_outcome || blame::rule(self) == blame::rule(other))
    }
}

/// Whether an engine that lists no long leg still has the budget for one, and spends it in steps.
fn walks_in_steps(session: &mut Session<'_>, record: &Record, listed: &[Vec<AnyMove>]) -> bool {
    let position = record.position();
    let Some(step) = listed.first() else { return false };
    let short_of_legs = listed.iter().flatten().all(|&mv| length(mv) == 1)
        && position.legal_moves().any(|mv| length(mv) > 1);
    short_of_legs
        && record.game() == GameName::Annuvin(Reading::Ludii)
        && session.compare(record, Depth::End).is_err()
        && session.play(step).is_ok_and(|accepted| accepted)
        && session.mover().is_ok_and(|mover| mover == position.mover())
}

fn damage_note(mismatch: &Mismatch) -> String {
    let latest = mismatch.refused.iter().rev().take(16).rev();
    let offers: Vec<String> =
        latest.map(|(after, word)| format!("{word} after move {after}")).collect();
    format!(
        "The engine is right unless it is first offered illegal moves, so a refused move changes \
         its position. It refused: {}.",
        offers.join(", ")
    )
}

fn shrink(
    session: &mut Session<'_>,
    options: &Options,
    depth: Depth,
    mut best: Mismatch,
) -> Mismatch {
    let (began, last_question) = (Instant::now(), session.questions + SHRINK_QUESTIONS);
    let mut hung = best.hung();
    let mut improves = |candidate: &Record, best: &mut Mismatch| {
        let affordable =
            !hung && session.questions < last_question && began.elapsed() < SHRINK_TIME;
        if !affordable || !options.covers(candidate.game()) {
            return false;
        }
        let mut found =
            session.compare(candidate, if depth == Depth::Every { Depth::End } else { depth });
        if depth == Depth::Every && found.as_ref().is_err_and(|found| !found.hung()) {
            found = session.compare(candidate, depth);
        }
        let Err(found) = found else { return false };
        hung = found.hung();
        let better = !hung
            && found.resembles(best)
            && found.record.moves().len() <= best.record.moves().len();
        if better {
            *best = *found;
        }
        better
    };
    // Shrinking would try these last, when the questions may have run out.
    if let GameName::Annuvin(_) = best.record.game() {
        for fresh in generate::fresh_starts(&best.record) {
            improves(&fresh.prefix(best.record.moves().len().saturating_sub(1)), &mut best);
        }
    }
    generate::minimise(best.game_to_repeat(), |candidate| improves(candidate, &mut best));
    best
}

/// For an Annuvin engine that breaks a rule: the other reading, and whether it plays that instead.
fn other_reading(
    session: &mut Session<'_>,
    options: &Options,
    rule: Option<Rule>,
) -> Option<(GameName, bool)> {
    let (GameName::Annuvin(reading), Some(_)) = (options.game, rule) else { return None };
    let other = GameName::Annuvin(*Reading::ALL.iter().find(|&&other| other != reading)?);
    let trial = Options { game: other, games: Some(26), long_games: false, ..options.clone() };
    session.announced = Some(options.game);
    let matches = trial.suite().all(|game| session.compare(&game, Depth::Every).is_ok());
    Some((other, matches))
}
