//! Cuts a fault's script down, for as long as the engine shows the same fault.
//!
//! Each [`Pass`] in turn gives candidates. The effort is bounded by a count of commands,
//! so the same seed gives the same report. A script may be long, so each candidate is made only when
//! it is tried.

use std::{
    iter, mem,
    ops::{
        ControlFlow::{Break, Continue},
        Range,
    },
    time::{Duration, Instant},
};

use crate::testing::conform::{
    options::{Options, is_one_cell},
    referee::{Referee, positions_in},
    run::{
        fault::{Fault, WrongReply},
        guess::{self, Guess, likeliest},
        session::Session,
    },
    script::{Command, MoveText, Ruling, Script},
    unit::Unit,
    write::{illegal::near_misses, turns},
};
use crate::{
    AnyPosition, Game, GameName,
    record::Record,
    testing::generate::{self, smaller},
};

/// How many commands one pass may send, on top of ten times the length of the script that it starts from.
const COMMANDS_A_PASS: u64 = 30_000;
/// Starting an engine counts as this many commands.
const COMMANDS_A_START: u64 = 300;
/// How often the passes are repeated, unless a round changes nothing.
const ROUNDS: usize = 3;
/// Only a slow engine gets this far. The report then says so.
const LONGEST: Duration = Duration::from_secs(60);

type Candidates<'a> = Box<dyn Iterator<Item = Script> + 'a>;

/// A way to make a script smaller.
#[derive(Clone, Copy)]
enum Pass {
    /// Leaves only the `new_game` of earlier games.
    EmptyGames,
    /// Leaves earlier games out.
    WholeGames,
    /// Leaves out questions and refused moves.
    Idle,
    /// Leaves out any commands but `new_game`.
    Any,
    /// Asks the same of a shorter game, or of one on a smaller board.
    Game,
    /// Sets up fewer stones.
    SetUp,
}

/// Shrinks one fault.
pub struct Shrinker {
    /// The fault that each candidate must show again.
    original: Fault,
    /// A fault that depends on history may show in any way, so any wrong reply will do for it.
    any_reply_will_do: bool,
    /// Whether each candidate gets a fresh engine, which is slow.
    restarts: bool,
    began: Instant,
    pub ran_out_of_time: bool,
    /// Whether the last candidate timed out, after which no other is tried.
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
        for pass in [Pass::EmptyGames, Pass::WholeGames, Pass::Idle] {
            best = self.run_pass(session, pass, best);
        }
        for _ in 0..ROUNDS {
            let before = best.script.clone();
            for pass in [Pass::Game, Pass::Idle, Pass::Any, Pass::SetUp, Pass::WholeGames] {
                best = self.run_pass(session, pass, best);
            }
            if best.script == before {
                break;
            }
        }
        best
    }

    /// Takes each candidate of one pass that still shows the fault, until none does or the effort is spent.
    fn run_pass(&mut self, session: &mut Session<'_>, pass: Pass, fault: Fault) -> Fault {
        let allowance = if self.restarts { 4 * COMMANDS_A_PASS } else { COMMANDS_A_PASS };
        let last_command = session.commands + allowance + 10 * fault.script.len() as u64;
        let options = session.options.clone();
        generate::descend(
            fault,
            |best| candidates(&options, pass, best),
            |script: Script| {
                self.ran_out_of_time |= self.began.elapsed() > LONGEST;
                if session.commands > last_command || self.ran_out_of_time || self.hung {
                    return Break(None);
                }
                self.try_script(session, &script).map_or(Continue(()), |found| Break(Some(found)))
            },
        )
    }

    /// The fault that a candidate shows, if it is the same fault.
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

fn candidates<'a>(options: &Options, pass: Pass, fault: &'a Fault) -> Candidates<'a> {
    let script = &fault.script;
    let starts_game = |&place: &usize| matches!(script[place], Command::NewGame(_));
    let starts: Vec<usize> = (0..script.len()).filter(starts_game).collect();
    let earlier_games = starts.windows(2).map(|pair| pair[0]..pair[1]);
    let one = |place: usize| place..place + 1;
    match pass {
        Pass::EmptyGames => {
            without_some(script, earlier_games.map(|game| game.start + 1..game.end))
        }
        Pass::WholeGames => without_some(script, earlier_games),
        Pass::Idle => without_some(script, fault.idle.iter().copied().map(one)),
        Pass::Any => {
            without_some(script, (0..script.len() - 1).filter(|at| !starts_game(at)).map(one))
        }
        Pass::Game if fault.spans_games() => Box::new(iter::empty()),
        Pass::Game => other_games(options, fault),
        Pass::SetUp => smaller_set_ups(script),
    }
}

/// The script without all of these parts, then without half of them, and so on.
fn without_some(script: &[Command], parts: impl Iterator<Item = Range<usize>>) -> Candidates<'_> {
    let parts: Vec<Range<usize>> = parts.filter(|part| !part.is_empty()).collect();
    let cuts = iter::once(0..parts.len()).chain(generate::spans(parts.len()));
    Box::new(cuts.filter(|cut| !cut.is_empty()).map(move |cut| {
        let mut kept = Vec::new();
        let mut from = 0;
        for part in &parts[cut] {
            kept.extend_from_slice(&script[from..part.start]);
            from = part.end;
        }
        kept.extend_from_slice(&script[from..]);
        kept
    }))
}

/// The script with one of its set-up positions made smaller.
fn smaller_set_ups(script: &[Command]) -> Candidates<'_> {
    let set_ups = script.iter().enumerate().filter_map(|(place, command)| match command {
        Command::SetPosition(line) => Some((place, line.parse::<AnyPosition>().ok()?)),
        _ => None,
    });
    Box::new(set_ups.flat_map(move |(place, position)| {
        let smaller = smaller::positions(position).filter(move |at| at.game() == position.game());
        smaller.take(200).map(move |smaller| {
            let mut script = script.to_vec();
            script[place] = Command::SetPosition(smaller.to_string());
            script
        })
    }))
}

/// Smaller games, each with the fault's own kinds of command at every position.
fn other_games(options: &Options, fault: &Fault) -> Candidates<'static> {
    let unit = options.unit();
    let covered = options.covered.clone();
    let probes = Probes::of(fault);
    let mut game = fault.record.clone();
    if let Command::Play(move_text) = fault.command()
        && let Ruling::Legal(moves) = move_text.ruling(game.position())
    {
        for mv in moves {
            game.push(mv).expect("the move is legal");
        }
    }
    let games = generate::shrink(&game).filter(move |other| covered.contains(&other.game()));
    Box::new(games.map(move |other| probes.along(&other, unit)))
}

/// What a script does besides playing its game.
struct Probes {
    /// Each kind of question once, and each kind of illegal move with why it is illegal.
    commands: Vec<(Command, Option<Guess>)>,
    undoes: bool,
}

impl Probes {
    fn of(fault: &Fault) -> Self {
        const MOST: usize = 6;
        let mut commands: Vec<(Command, Option<Guess>)> = Vec::new();
        for (command, position) in fault.script.iter().zip(positions_in(&fault.script)) {
            let guess = match command {
                Command::Outcome | Command::ToMove | Command::LegalMoves => None,
                Command::Play(move_text)
                    if !matches!(move_text.ruling(&position), Ruling::Legal(_)) =>
                {
                    Some(guess::why_illegal(&position, move_text))
                }
                _ => continue,
            };
            commands.retain(|(other, why)| other.name() != command.name() || *why != guess);
            commands.push((command.clone(), guess));
        }
        // The latest commands matter most.
        commands.drain(..commands.len().saturating_sub(MOST));
        Self { commands, undoes: fault.script.contains(&Command::Undo) }
    }

    /// A script that plays `game`, with these probes at each of its positions.
    fn along(&self, game: &Record, unit: Unit) -> Script {
        let mut script = Vec::new();
        let mut referee = Referee::new();
        for command in unit.playing(game, &[]) {
            if self.undoes && matches!(command, Command::Play(_)) {
                script.extend([command.clone(), Command::Undo]);
                self.add(&mut script, referee.position(), unit);
            }
            referee.follow(&command);
            script.push(command);
            self.add(&mut script, referee.position(), unit);
        }
        script
    }

    fn add(&self, script: &mut Script, position: &AnyPosition, unit: Unit) {
        for (command, guess) in &self.commands {
            match (command, guess) {
                (Command::Play(move_text), Some(guess)) => {
                    script.extend(
                        alike(position, move_text, *guess, unit).into_iter().map(Command::Play),
                    );
                }
                _ => script.push(command.clone()),
            }
        }
    }
}

/// The same move and a few others, if they are illegal here for the same reason.
fn alike(position: &AnyPosition, move_text: &MoveText, why: Guess, unit: Unit) -> Vec<MoveText> {
    let random = position.key();
    let mut move_texts = Vec::new();
    match (move_text, position) {
        (MoveText::Malformed(_), _) => return Vec::from([move_text.clone()]),
        (MoveText::Turn(turn), AnyPosition::Annuvin(at)) if turn.links.len() > 1 => {
            turns::alter(at, &turns::ordered_turns(at), random, |turn, _| {
                move_texts.push(MoveText::Turn(turn.clone()))
            });
        }
        _ => move_texts.extend(
            near_misses(position, random).into_iter().filter_map(|mv| unit.text_to_offer(mv)),
        ),
    }
    move_texts.insert(0, move_text.clone());
    let is_illegal_alike = |other: &MoveText| matches!(other.ruling(position), Ruling::Illegal(it) if why == it.into());
    move_texts.into_iter().filter(is_illegal_alike).take(8).collect()
}
