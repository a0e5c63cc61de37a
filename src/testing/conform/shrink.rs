//! Cuts a fault's script down, for as long as the engine shows the same fault.
//!
//! One loop tries candidates from each [`Pass`] in turn. Its effort is bounded by a count of commands,
//! so the same seed gives the same report.

use alloc::{boxed::Box, vec::Vec};
use core::{iter, mem, ops::Range, time::Duration};
use std::time::Instant;

use super::{
    fault::{Fault, WrongReply},
    guess::{self, Guess, likeliest},
    illegal::{as_word, near_misses},
    options::is_one_cell,
    referee::Referee,
    script::{self, Command, Ruling, Script, Word},
    session::Session,
    turns,
};
use crate::{
    AnyPosition, Game, GameName,
    record::Record,
    testing::generate::{self, smaller},
};

/// What one pass may send, beside ten times the script that it starts from.
const COMMANDS_A_PASS: u64 = 30_000;
/// Starting an engine counts as so many commands.
const COMMANDS_A_START: u64 = 300;
const ROUNDS: usize = 3;
/// Only a slow engine gets this far. The report then says so.
const LONGEST: Duration = Duration::from_secs(60);

type Candidates = Box<dyn Iterator<Item = Script>>;

/// A way to make a script smaller.
#[derive(Clone, Copy)]
enum Pass {
    /// Leaves out questions and refused moves.
    Idle,
    /// Leaves out any commands.
    Any,
    /// Asks the same of a shorter game, or of one on a smaller board.
    Game,
    /// Sets up fewer stones.
    SetUp,
}

pub(super) struct Shrinker {
    original: Fault,
    /// A fault that depends on history may show in any way, so any wrong reply will do for it.
    any_reply_will_do: bool,
    /// Whether each candidate gets a fresh engine, which is slow.
    restarts: bool,
    began: Instant,
    ran_out_of_time: bool,
    hung: bool,
}

impl Shrinker {
    pub fn new(fault: &Fault, depends_on_history: bool) -> Self {
        Self {
            original: fault.clone(),
            any_reply_will_do: depends_on_history,
            restarts: fault.spans_games(),
            began: Instant::now(),
            ran_out_of_time: false,
            hung: false,
        }
    }

    pub fn ran_out_of_time(&self) -> bool {
        self.ran_out_of_time
    }

    /// The result shows on a fresh engine, if `fault` does.
    pub fn shrink(&mut self, session: &mut Session<'_>, fault: Fault) -> Fault {
        let short = self.run_rounds(session, fault.clone());
        if mem::replace(&mut self.restarts, true) {
            return short;
        }
        // One engine tried all those candidates, so the last may have owed its fault to the others.
        match self.try_script(session, &short.script) {
            Some(confirmed) => confirmed,
            None => self.run_rounds(session, fault),
        }
    }

    fn run_rounds(&mut self, session: &mut Session<'_>, mut best: Fault) -> Fault {
        best = self.run_pass(session, Pass::Idle, best);
        for _ in 0..ROUNDS {
            let before = best.script.clone();
            for pass in [Pass::Game, Pass::SetUp, Pass::Idle, Pass::Any] {
                best = self.run_pass(session, pass, best);
            }
            if best.script == before {
                break;
            }
        }
        best
    }

    fn run_pass(&mut self, session: &mut Session<'_>, pass: Pass, mut best: Fault) -> Fault {
        let last_command = session.commands + COMMANDS_A_PASS + 10 * best.script.len() as u64;
        'improved: loop {
            for script in candidates(session, pass, &best) {
                self.ran_out_of_time |= self.began.elapsed() > LONGEST;
                if session.commands > last_command || self.ran_out_of_time || self.hung {
                    break;
                }
                if let Some(smaller) = self.try_script(session, &script) {
                    best = smaller;
                    continue 'improved;
                }
            }
            return best;
        }
    }

    fn try_script(&mut self, session: &mut Session<'_>, script: &[Command]) -> Option<Fault> {
        if self.restarts && session.restart().ok()? {
            session.commands += COMMANDS_A_START;
        }
        let found = *session.send(script).err()?;
        self.hung = found.timed_out();
        if found.has_no_reply() && !self.restarts {
            // A program that has crashed is started again.
            session.commands += COMMANDS_A_START / 3;
        }
        let is_known = session.is_known(&found.record, found.command(), &found.reply);
        if self.is_same_fault(&found) && !is_known { Some(found) } else { None }
    }

    fn is_same_fault(&self, found: &Fault) -> bool {
        let original = &self.original;
        if found.timed_out() || found.has_no_reply() != original.has_no_reply() {
            return false;
        }
        if self.any_reply_will_do {
            return true;
        }
        match (&original.reply, &found.reply, found.record.game()) {
            // A shorter game has fewer suspects, so only the direction of the error must stay.
            (WrongReply::Outcome(one), WrongReply::Outcome(other), game @ GameName::DualHex(_)) => {
                let is_over = |fault: &Fault| fault.record.position().outcome().is_some();
                let hides_cause = is_one_cell(game) && !is_one_cell(original.record.game());
                is_over(original) == is_over(found)
                    && one.is_some() == other.is_some()
                    && !hides_cause
            }
            (one, other, _) => {
                mem::discriminant(one) == mem::discriminant(other)
                    && likeliest(original) == likeliest(found)
            }
        }
    }
}

fn candidates(session: &Session<'_>, pass: Pass, fault: &Fault) -> Candidates {
    match pass {
        Pass::Idle => without_some(fault.script.clone(), fault.idle.clone()),
        Pass::Any => without_some(fault.script.clone(), (1..fault.script.len() - 1).collect()),
        Pass::Game if fault.spans_games() => from_later_games(&fault.script),
        Pass::Game => other_games(session, fault),
        Pass::SetUp => smaller_set_ups(&fault.script),
    }
}

/// The script without all of the commands at `places`, then without half of them, and so on.
fn without_some(script: Script, places: Vec<usize>) -> Candidates {
    let count = places.len();
    let halvings = iter::successors(Some(count), |width| Some(width.div_ceil(2)))
        .take_while(|&width| width > 4);
    let tiles = halvings
        .flat_map(move |width| (0..count).step_by(width).map(move |start| start..start + width));
    let slides = [4, 3, 2, 1].into_iter().flat_map(move |width| {
        (0..(count + 1).saturating_sub(width)).map(move |start| start..start + width)
    });
    Box::new(tiles.chain(slides).map(move |cut: Range<usize>| {
        let cut = &places[cut.start..cut.end.min(count)];
        let kept = script.iter().enumerate().filter(|(place, _)| cut.binary_search(place).is_err());
        kept.map(|(_, command)| command.clone()).collect()
    }))
}

/// The script from each later `new_game` on, the shortest first.
fn from_later_games(script: &Script) -> Candidates {
    let script = script.clone();
    let starts: Vec<usize> =
        (1..script.len()).rev().filter(|&at| matches!(script[at], Command::NewGame(_))).collect();
    Box::new(starts.into_iter().map(move |start| script[start..].to_vec()))
}

fn smaller_set_ups(script: &Script) -> Candidates {
    let mut all = Vec::new();
    for (place, command) in script.iter().enumerate() {
        let Command::SetPosition(position) = command else { continue };
        let game = position.game();
        for smaller in smaller::positions(**position).filter(|at| at.game() == game).take(200) {
            let mut script = script.clone();
            script[place] = Command::SetPosition(Box::new(smaller));
            all.push(script);
        }
    }
    Box::new(all.into_iter())
}

/// Smaller games, each with the fault's own kinds of command at every position.
fn other_games(session: &Session<'_>, fault: &Fault) -> Candidates {
    let whole_turns = session.options.in_whole_turns();
    let covered = session.options.covered.clone();
    let probes = Probes::of(fault);
    let mut game = fault.record.clone();
    if let Command::Play(word) = fault.command()
        && let Ruling::Legal(moves) = word.verdict(game.position())
    {
        for mv in moves {
            game.push(mv).expect("the word is legal");
        }
    }
    let games = generate::shrink(&game).filter(move |other| covered.contains(&other.game()));
    Box::new(games.map(move |other| probes.along(&other, whole_turns)))
}

/// What a script does beside playing its game.
struct Probes {
    /// Each kind of question once, and each kind of illegal word with why it is illegal.
    commands: Vec<(Command, Option<Guess>)>,
    undoes: bool,
}

impl Probes {
    fn of(fault: &Fault) -> Self {
        const MOST: usize = 6;
        let positions = script::positions(&fault.script);
        let mut commands: Vec<(Command, Option<Guess>)> = Vec::new();
        // The latest come first here, since they matter most.
        for place in fault.idle.iter().copied().chain([fault.script.len() - 1]).rev() {
            let command = &fault.script[place];
            let guess = match command {
                Command::Outcome | Command::ToMove | Command::LegalMoves => None,
                Command::Play(word)
                    if !matches!(word.verdict(&positions[place]), Ruling::Legal(_)) =>
                {
                    Some(guess::why_illegal(&positions[place], word))
                }
                _ => continue,
            };
            let is_new = !commands
                .iter()
                .any(|(other, why)| other.name() == command.name() && *why == guess);
            if is_new && commands.len() < MOST {
                commands.push((command.clone(), guess));
            }
        }
        commands.reverse();
        Self { commands, undoes: fault.script.contains(&Command::Undo) }
    }

    fn along(&self, game: &Record, whole_turns: bool) -> Script {
        let mut script = script::opening(game);
        let mut referee = Referee::new();
        referee.start_at(game.start());
        self.add(&mut script, referee.position(), whole_turns);
        for word in script::words(game, whole_turns) {
            let Ruling::Legal(moves) = word.verdict(referee.position()) else { break };
            if self.undoes {
                script.extend([Command::Play(word.clone()), Command::Undo]);
                self.add(&mut script, referee.position(), whole_turns);
            }
            script.push(Command::Play(word));
            referee.advance(&moves);
            self.add(&mut script, referee.position(), whole_turns);
        }
        script
    }

    fn add(&self, script: &mut Script, position: &AnyPosition, whole_turns: bool) {
        for (command, guess) in &self.commands {
            match (command, guess) {
                (Command::Play(word), Some(guess)) => {
                    script.extend(
                        alike(position, word, *guess, whole_turns).into_iter().map(Command::Play),
                    );
                }
                _ => script.push(command.clone()),
            }
        }
    }
}

/// The same word and the few most like it, as far as they are illegal here for the same reason.
fn alike(position: &AnyPosition, word: &Word, why: Guess, whole_turns: bool) -> Vec<Word> {
    let random = position.key();
    let mut words = Vec::new();
    match (word, position) {
        (Word::Malformed(_), _) => return Vec::from([word.clone()]),
        (Word::Turn(turn), AnyPosition::Annuvin(at)) if turn.links.len() > 1 => {
            turns::spoil(at, &turns::ordered_turns(at), random, |turn, _| {
                words.push(Word::Turn(turn.clone()))
            });
        }
        _ => words.extend(
            near_misses(position, random).into_iter().filter_map(|mv| as_word(mv, whole_turns)),
        ),
    }
    words.sort_by_key(|other| unlikeness(word, other));
    words.insert(0, word.clone());
    let is_illegal_alike =
        |other: &Word| matches!(other.verdict(position), Ruling::Illegal(it) if why == it.into());
    words.into_iter().take(200).filter(is_illegal_alike).take(3).collect()
}

/// How far two words differ: in kind of stone, or in captures and length.
fn unlikeness(one: &Word, other: &Word) -> (usize, usize) {
    let traits = |word: &Word| match word {
        Word::Move(crate::AnyMove::DualHex(mv)) => (mv.stone as usize, 0),
        Word::Move(crate::AnyMove::Annuvin(mv)) => (mv.captures().into(), mv.length().into()),
        Word::Turn(turn) => (turn.captures().count() + turn.links.len(), turn.length()),
        Word::Malformed(_) => (0, 0),
    };
    let (one_kind, one_length) = traits(one);
    let (other_kind, other_length) = traits(other);
    (one_kind.abs_diff(other_kind), one_length.abs_diff(other_length))
}
