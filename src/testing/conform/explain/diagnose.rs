//! Turns the first fault into a short one that is certainly the engine's own, and guesses its cause.

use std::collections::VecDeque;

use super::{diagnosis::Diagnosis, mix_up, shrink::Shrinker};
use crate::testing::conform::{
    referee::positions_in,
    run::{
        fault::{Fault, WrongReply},
        guess::{self, Guess, likeliest},
        session::Session,
    },
    script::{Command, QUESTIONS, Script},
    write::pairs,
};
use crate::{Game, GameName, Outcome, Rule, dualhex::Size, testing::generate};

const RESET_HINT: &str = "Something outlives a game. Either new_game does not reset everything, or the \
                          engine has a cache whose key leaves out part of the position.";
const NO_RESTART: &str = "The engine cannot be restarted, so a broken rule is not ruled out. Implement \
                          `Engine::restart` to tell the two apart.";
const CUT_SHORT: &str = "The clock cut shrinking short, so another run may report another game.";
const HISTORY: &str = "The game alone does not show this. It depends on what else the engine is sent, or \
                       is not sent, so no rule is guessed.";

/// The latest scripts that passed, for a fault that needs earlier games.
#[derive(Default)]
pub struct Earlier {
    /// Of older scripts only each `new_game` is kept, since an engine may count those.
    older_games: VecDeque<Command>,
    scripts: VecDeque<Script>,
    commands: usize,
}

impl Earlier {
    const MOST_COMMANDS: usize = 100_000;

    pub fn push(&mut self, script: Script) {
        self.commands += script.len();
        self.scripts.push_back(script);
        while self.commands > Self::MOST_COMMANDS && self.scripts.len() > 1 {
            let oldest = self.scripts.pop_front().unwrap_or_default();
            self.commands -= oldest.len();
            let games = oldest.into_iter().filter(|it| matches!(it, Command::NewGame(_)));
            self.older_games.extend(games);
        }
        self.older_games.drain(..self.older_games.len().saturating_sub(Self::MOST_COMMANDS));
    }

    /// The last `count` of them, and then `script`.
    fn before(&self, script: &[Command], count: usize) -> Script {
        let older = self.older_games.iter().take(count.saturating_sub(self.scripts.len()));
        let latest = self.scripts.iter().skip(self.scripts.len().saturating_sub(count));
        older.chain(latest.flatten()).chain(script).cloned().collect()
    }
}

/// Confirms a fault, shrinks it and guesses its rule. It returns `None` for a fault that has been reported already. A
/// timeout is reported as it was found, because each further try would cost another timeout.
pub fn diagnose(session: &mut Session<'_>, first: Fault, earlier: &Earlier) -> Option<Diagnosis> {
    if first.timed_out() {
        return Some(Diagnosis::as_found(first, ""));
    }
    if follows_from_known_fault(session, &first) {
        return None;
    }
    let confirmed = match confirm(session, first, earlier) {
        Ok(confirmed) => confirmed,
        Err(unconfirmed) => return Some(*unconfirmed),
    };
    // With every question asked, a broken rule shows as early and as plainly as it can.
    let fault = match send_fresh(session, &game_alone(session, &confirmed, &QUESTIONS)) {
        Some(plainer) if plainer.has_no_reply() == confirmed.has_no_reply() => plainer,
        _ => confirmed,
    };
    let mut shrinker = Shrinker::new(&fault, depends_on_history(session, &fault));
    let short = shrinker.shrink(session, fault);
    let mut diagnosis = explain(session, short);
    if shrinker.ran_out_of_time {
        diagnosis.notes.push(CUT_SHORT.into());
    }
    Some(diagnosis)
}

/// A known fault may show under another question, if the usual one is not asked.
fn follows_from_known_fault(session: &mut Session<'_>, fault: &Fault) -> bool {
    let is_known =
        |session: &Session<'_>, it: &Fault| session.is_known(&it.record, it.command(), &it.reply);
    if session.known.is_empty() || is_known(session, fault) {
        return !session.known.is_empty();
    }
    let watched = session.send(&game_alone(session, fault, &QUESTIONS));
    watched.is_err_and(|found| is_known(session, &found))
}

/// Shows the fault again on a fresh engine, after as many earlier games as it needs.
fn confirm(
    session: &mut Session<'_>,
    first: Fault,
    earlier: &Earlier,
) -> Result<Fault, Box<Diagnosis>> {
    let unconfirmed = |fault, note: &str| Err(Box::new(Diagnosis::as_found(fault, note)));
    let is_fresh = match session.restart() {
        Ok(is_fresh) => is_fresh,
        Err(reply) => return unconfirmed(Fault { reply, ..first }, ""),
    };
    let unit = session.options.unit();
    let history = earlier.before(&first.script, usize::MAX);
    if let Some(mixed_up) = show_mix_up(session, &history, &first) {
        let again = shortest_mix_up(session, mixed_up);
        // A cache that cannot be emptied goes on giving the wrong reply, whatever is left out of the script.
        if is_fresh || send_fresh(session, &game_alone(session, &again, &[])).is_none() {
            return Ok(again);
        }
        let notes = mix_up::notes(&again, unit).unwrap_or_default();
        let mut diagnosis = Diagnosis::as_found(again, NO_RESTART);
        diagnosis.notes.splice(0..0, notes);
        return Err(Box::new(diagnosis));
    }
    if !is_fresh {
        for passed in [earlier.scripts.front(), earlier.scripts.back()].into_iter().flatten() {
            if session.send(passed).is_err_and(|found| !found.has_no_reply()) {
                let note = format!(
                    "A game that the engine played correctly before now fails. {RESET_HINT}"
                );
                return unconfirmed(Fault { script: history, idle: Vec::new(), ..first }, &note);
            }
        }
    }
    // The fault may need none of the earlier games, the last, a few, or all of them.
    for count in [0, 1, 8, usize::MAX] {
        match send_fresh(session, &earlier.before(&first.script, count)) {
            Some(again) if again.has_no_reply() && !first.has_no_reply() => {
                return unconfirmed(
                    first,
                    "The engine then stopped answering, so this was not confirmed or shrunk.",
                );
            }
            // Depending on timing, a reply that is sent twice is either noticed or taken for the next reply.
            Some(again) if first.has_no_reply() && !again.has_no_reply() => {
                return unconfirmed(first, "It went wrong in another way when sent this again.");
            }
            Some(again) if again.timed_out() => return unconfirmed(again, ""),
            Some(again) => return Ok(again),
            None if count > earlier.scripts.len() && earlier.older_games.is_empty() => break,
            None => {}
        }
    }
    let who = if is_fresh { "A fresh engine" } else { "Asked again, the engine" };
    unconfirmed(first, &format!("{who} gets this right. {RESET_HINT}"))
}

/// If the engine seems to mistake one position for another, this shows the fault with only the routes to those two.
fn show_mix_up(session: &mut Session<'_>, history: &[Command], fault: &Fault) -> Option<Fault> {
    let unit = session.options.unit();
    let routes = mix_up::two_routes(history, fault, unit)?;
    send_fresh(session, &routes).filter(|again| mix_up::notes(again, unit).is_some())
}

/// Two positions that a long game happened to reach cannot be cut down together, but a pair that was built
/// on purpose often shows the same mix-up sooner.
fn shortest_mix_up(session: &mut Session<'_>, found: Fault) -> Fault {
    for script in pairs::scripts(found.record.game(), &session.options) {
        if script.len() >= found.script.len() {
            continue;
        }
        match session.send(&script) {
            Ok(_) => {}
            Err(fault) if fault.has_no_reply() => break,
            Err(fault) => {
                if let Some(shorter) = show_mix_up(session, &fault.script, &fault) {
                    return shorter;
                }
            }
        }
    }
    found
}

/// The fault that a script shows after a restart, if it shows one.
fn send_fresh(session: &mut Session<'_>, script: &[Command]) -> Option<Fault> {
    session.restart().ok()?;
    session.send(script).err().map(|fault| *fault)
}

/// The fault's game with `between` at each position, and then its last command.
fn game_alone(session: &Session<'_>, fault: &Fault, between: &[Command]) -> Script {
    let mut script = session.options.unit().playing(&fault.record, between);
    // The game's opening holds its `new_game` already.
    if !matches!(fault.command(), Command::NewGame(_)) {
        script.push(fault.command().clone());
    }
    script
}

/// A broken rule shows in its game whether every question is asked on the way, or none.
fn depends_on_history(session: &mut Session<'_>, fault: &Fault) -> bool {
    let shows = |session: &mut Session<'_>, between: &[Command]| {
        send_fresh(session, &game_alone(session, fault, between)).is_some()
    };
    !(shows(session, &[]) && shows(session, &QUESTIONS))
}

/// Names the rule that a shrunk fault most likely breaks, or says in a note why none is named.
fn explain(session: &mut Session<'_>, fault: Fault) -> Diagnosis {
    let mut diagnosis = Diagnosis::as_found(fault, "");
    let fault = &diagnosis.fault;
    let mix_up = mix_up::notes(fault, session.options.unit());
    if fault.spans_games() && fault.command() != &Command::Undo {
        diagnosis.notes.extend(mix_up.unwrap_or(vec![RESET_HINT.into()]));
        return diagnosis;
    }
    diagnosis.to_pass_over = Vec::from([likeliest(fault)]);
    if depends_on_history(session, fault) {
        let refusals = refusals_in(fault);
        diagnosis.notes.push(HISTORY.into());
        diagnosis.notes.extend(mix_up.unwrap_or_default());
        if !refusals.is_empty() {
            diagnosis.to_pass_over = refusals;
        }
        return diagnosis;
    }
    if let Some(notes) = mix_up {
        diagnosis.notes.extend(notes);
        return diagnosis;
    }
    let suspects = guess::suspects(&fault.record, fault.command(), &fault.reply);
    let is_set_up = fault.record.is_set_up();
    diagnosis.game_is_enough = true;
    let best = match (&fault.reply, fault.record.game()) {
        (WrongReply::Outcome(_), GameName::DualHex(size)) if suspects.len() > 1 => {
            // Whatever else is wrong, a connection ends DualHex with a winner.
            let is_draw = matches!(fault.reply, WrongReply::Outcome(Some(Outcome::Draw)));
            let ends_game = Guess { rule: Some(Rule::ImmediateEnd), ..suspects[0] };
            best_fit(session, size, &suspects).or(if is_draw { Some(ends_game) } else { None })
        }
        _ => suspects.last().copied(),
    };
    match best {
        // Games that are played from the start have passed, so the set-up is as likely to be at fault.
        _ if is_set_up => {
            diagnosis.notes.push("The game was set up, so no rule is guessed.".into())
        }
        Some(guess) => {
            diagnosis.rule = guess.rule;
            diagnosis.to_pass_over = Vec::from([guess]);
        }
        None => {}
    }
    diagnosis
}

/// Why each move that the script offers before its end is illegal.
fn refusals_in(fault: &Fault) -> Vec<Guess> {
    let mut guesses = Vec::new();
    for (index, position) in positions_in(&fault.script).enumerate() {
        if let Command::Play(move_text) = &fault.script[index]
            && fault.idle.binary_search(&index).is_ok()
        {
            guesses.push(guess::why_illegal(&position, move_text));
        }
    }
    guesses
}

/// The suspect that best separates the designed games whose outcome the engine gets wrong from those that it gets
/// right. It is `None` if no suspect does so well enough.
fn best_fit(session: &mut Session<'_>, mut size: Size, suspects: &[Guess]) -> Option<Guess> {
    /// A suspect fits if enough games are both wrong and decided by its rule, as a share of the games that are
    /// either.
    const LEAST_PERCENT: usize = 15;
    if let Some(roomy) = Size::new(4)
        && session.options.covered.contains(&GameName::DualHex(roomy))
    {
        size = size.max(roomy);
    }
    let mut wrong = Vec::new();
    let mut right = Vec::new();
    for game in generate::designed_games(size, 0) {
        let mut script = session.options.unit().playing(&game, &[]);
        script.push(Command::Outcome);
        match session.send(&script) {
            Err(found) if found.has_no_reply() => break,
            Err(found) => wrong.push(guess::suspects(&found.record, found.command(), &found.reply)),
            // A game that is correctly unfinished says nothing about the rules for winning.
            Ok(_) if game.position().outcome().is_none() => {}
            Ok(_) => {
                right.push(guess::suspects(&game, &Command::Outcome, &WrongReply::Outcome(None)))
            }
        }
    }
    let percent = |guess: &Guess| {
        let count = |games: &[Vec<Guess>]| games.iter().filter(|it| it.contains(guess)).count();
        100 * count(&wrong) / (wrong.len() + count(&right)).max(1)
    };
    suspects.iter().copied().max_by_key(percent).filter(|guess| percent(guess) >= LEAST_PERCENT)
}
