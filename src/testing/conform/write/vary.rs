//! Writes *varied* scripts, which call an engine in irregular ways, as real callers do.
//!
//! An engine may be right only because it was asked a question. For example, it may settle the winner in `outcome`,
//! or keep the list that `legal_moves` made. So between the moves of a game, each [`SideQuestion`] is left out,
//! reordered and repeated at random. These scripts also send `undo`, `set_position` and malformed moves.

use std::collections::BTreeSet;

use super::{
    illegal::{malformed_texts, random_near_miss, unwieldy_texts},
    onward, rows, turns,
};
use crate::testing::conform::{
    options::Options,
    referee::Referee,
    script::{self, Command, MoveText, Script},
    unit::Unit,
};
use crate::{
    Game, GameName,
    random::{Dice, mix},
    record::Record,
    testing::{generate::Plan, random::Random},
};

/// Something to do between two moves, after which the game stands as it did.
#[derive(Clone, Copy, PartialEq)]
enum SideQuestion {
    Outcome,
    ToMove,
    LegalMoves,
    IllegalMove,
    MalformedMove,
    /// Takes moves back, tries others, takes those back, and plays the first again.
    Search,
    /// Sets up the position that the game has anyway, perhaps after another.
    SetUp,
}

/// A script that is being written. Its referee follows it, and so knows the position.
struct Writer {
    script: Script,
    referee: Referee,
    /// The moves that `undo` can take back.
    played: Vec<MoveText>,
    unit: Unit,
    /// Each side question that the options allow, and how many times in eight it is asked.
    side_questions: Vec<(SideQuestion, usize)>,
    random: Random,
}

/// Plays `game`, with side questions among its last `watched` moves and after any earlier move that is rare.
pub fn varied(game: &Record, watched: usize, options: &Options, seed: u64) -> Script {
    let mut writer = Writer::new(game, options, seed);
    let move_texts = writer.unit.move_texts(game);
    let mut was_rare = false;
    for (index, move_text) in move_texts.iter().enumerate() {
        if was_rare || move_texts.len() - index <= watched {
            writer.ask_some_side_questions(true);
        }
        was_rare = writer.play(move_text);
    }
    writer.ask_every_side_question();
    writer.finish(options)
}

/// Plays `game` for a fuzzer. The cheap questions come at most positions, and the costly ones at a few.
pub fn sampled(game: &Record, options: &Options, seed: u64) -> Script {
    /// About this many positions of one game get the side questions.
    const POSITIONS_WITH_SIDE_QUESTIONS: usize = 4;
    /// The lists that one game asks for hold about this many moves in all.
    const LISTED_MOVES: usize = 300;

    let mut writer = Writer::new(game, options, seed);
    let move_texts = writer.unit.move_texts(game);
    let moves_a_list = match game.game() {
        GameName::DualHex(size) => 4 * size.area(),
        GameName::Annuvin(_) if writer.unit == Unit::WholeTurn => 150,
        GameName::Annuvin(_) => 50,
    };
    // A quarter of the games leave out the cheap questions, for an engine that is right only when it is asked.
    let asks_throughout = !writer.random.one_in(4);
    let mut was_rare = true;
    for move_text in &move_texts {
        if asks_throughout {
            writer.script.extend([Command::Outcome, Command::ToMove]);
        }
        // The start of a game counts as rare, and so does the position after a capture, a stop or a pass.
        let positions = if was_rare { move_texts.len().min(8) } else { move_texts.len() };
        if writer.random.below(positions * moves_a_list) < LISTED_MOVES {
            writer.script.push(Command::LegalMoves);
        }
        if options.refusals && writer.random.below(positions) < POSITIONS_WITH_SIDE_QUESTIONS {
            writer.offer_illegal_move();
            writer.offer_illegal_move();
        }
        if writer.random.below(move_texts.len() * moves_a_list.max(LISTED_MOVES))
            < POSITIONS_WITH_SIDE_QUESTIONS * LISTED_MOVES
        {
            writer.ask_some_side_questions(true);
        }
        was_rare = writer.play(move_text);
    }
    writer.ask_every_side_question();
    writer.finish(options)
}

/// For each side question, one script plays `game` without asking anything, and then asks that side question first.
pub fn unasked(game: &Record, options: &Options, seed: u64) -> Vec<Script> {
    let side_questions = Writer::new(game, options, seed).side_questions;
    side_questions
        .into_iter()
        .map(|(question, _)| side_question_first(question, game, options, seed))
        .collect()
}

/// The scripts for a game that no other script plays, so that a cache has none of its answers.
///
/// Each side question comes first at a position of its own near the end, and then the game is played with side questions.
pub fn unseen(game: &Record, watched: usize, options: &Options, seed: u64) -> Vec<Script> {
    let mut side_questions = Writer::new(game, options, seed).side_questions;
    Random::new(seed).shuffle(&mut side_questions);
    let mut scripts = Vec::new();
    for (moves_left, (question, _)) in side_questions.into_iter().enumerate() {
        let length = game.moves().len().saturating_sub(moves_left);
        scripts.push(side_question_first(question, &game.prefix(length), options, seed));
    }
    scripts.push(varied(game, watched, options, seed));
    scripts
}

fn side_question_first(
    question: SideQuestion,
    game: &Record,
    options: &Options,
    seed: u64,
) -> Script {
    let mut writer = Writer::new(game, options, seed);
    for move_text in writer.unit.move_texts(game) {
        writer.play(&move_text);
    }
    // A refused move is not a question, so moves that are illegal in different ways can follow one another.
    let times = if question == SideQuestion::IllegalMove { 12 } else { 1 };
    for _ in 0..times {
        writer.run(question);
    }
    writer.script.extend(script::QUESTIONS);
    writer.finish(options)
}

/// Plays `game`, takes half of it back, plays another way to an end, takes everything back, and plays `game`
/// again. Each move is also undone as it first comes, so that a count which `undo` leaves wrong shows at the end.
pub fn unwound(game: &Record, options: &Options, seed: u64) -> Script {
    const LONGEST_DETOUR: usize = 400;
    let mut writer = Writer::new(game, options, seed);
    let move_texts = writer.unit.move_texts(game);
    let mut seen = BTreeSet::new();
    for move_text in &move_texts {
        if seen.insert(move_text) {
            writer.play(move_text);
            writer.undo();
        }
        writer.play(move_text);
    }
    writer.unwind_to(move_texts.len() / 2);
    for _ in 0..LONGEST_DETOUR {
        let Some(move_text) = writer.legal_text() else { break };
        writer.play(&move_text);
        writer.script.push(Command::Outcome);
    }
    writer.unwind_to(0);
    writer.undo();
    for move_text in &move_texts {
        writer.play(move_text);
    }
    writer.script.extend(script::QUESTIONS);
    writer.script
}

impl Writer {
    fn new(game: &Record, options: &Options, seed: u64) -> Self {
        let mut dice = Dice(mix(!seed));
        let mut side_questions = Vec::new();
        for (question, is_allowed, chances) in [
            (SideQuestion::Outcome, true, [0, 0, 2, 5]),
            (SideQuestion::ToMove, true, [0, 0, 2, 5]),
            (SideQuestion::LegalMoves, options.list, [0, 0, 1, 4]),
            (SideQuestion::IllegalMove, options.refusals, [0, 1, 3, 6]),
            (SideQuestion::MalformedMove, options.malformed, [0, 0, 1, 3]),
            (SideQuestion::Search, options.undo, [0, 1, 2, 4]),
            (SideQuestion::SetUp, options.set_position, [0, 0, 1, 2]),
        ] {
            // Each script draws its own frequencies, so some scripts never ask a question before the end.
            if is_allowed {
                side_questions.push((question, chances[dice.below(chances.len())]));
            }
        }
        let mut referee = Referee::new();
        referee.start_at(game.start());
        Self {
            script: script::opening(game),
            referee,
            played: Vec::new(),
            unit: options.unit(),
            side_questions,
            random: Random::new(seed),
        }
    }

    /// Ends the script at a new position. With `undo`, it then checks that a new game has nothing to take back.
    fn finish(mut self, options: &Options) -> Script {
        let position = *self.referee.position();
        self.script.extend(onward::commands(&position, self.unit, self.random.number()));
        if options.undo {
            self.script.extend([Command::NewGame(position.game()), Command::Undo]);
            self.script.extend(script::QUESTIONS);
            let start = position.game().start();
            self.script.extend(onward::commands(&start, self.unit, self.random.number()));
        }
        self.script
    }

    /// Adds a command that may change the game.
    fn send(&mut self, command: Command) {
        self.referee.follow(&command);
        self.script.push(command);
    }

    /// Plays a legal move, and says whether it is a rare one. In Annuvin, a capture, a `stop` and a `pass` are rare.
    fn play(&mut self, move_text: &MoveText) -> bool {
        let length = self.referee.record().moves().len();
        self.send(Command::Play(move_text.clone()));
        self.played.push(move_text.clone());
        let mut legs = self.referee.record().moves()[length..].iter().filter_map(|mv| mv.annuvin());
        legs.any(|mv| mv.captures() || mv.leg().is_none())
    }

    fn undo(&mut self) -> Option<MoveText> {
        self.send(Command::Undo);
        self.played.pop()
    }

    /// Undoes moves until `length` are left, and asks every question after each seventh. That number is odd, so the
    /// questions fall on each stone of each player's turn.
    fn unwind_to(&mut self, length: usize) {
        self.script.extend(script::QUESTIONS);
        while self.played.len() > length {
            self.undo();
            if (self.played.len() - length).is_multiple_of(7) {
                self.script.extend(script::QUESTIONS);
            }
        }
    }

    /// Gives each side question two chances, in a random order. Unless `may_move` is set, it leaves out those that
    /// change the history of moves.
    fn ask_some_side_questions(&mut self, may_move: bool) {
        let mut chosen = Vec::new();
        for index in 0..2 * self.side_questions.len() {
            let (question, chances) = self.side_questions[index % self.side_questions.len()];
            let moves = matches!(question, SideQuestion::Search | SideQuestion::SetUp);
            if (may_move || !moves) && self.random.below(16) < chances {
                chosen.push(question);
            }
        }
        self.random.shuffle(&mut chosen);
        for question in chosen {
            self.run(question);
        }
    }

    /// Asks each side question in a random order. It then asks the usual questions, so that any harm to the engine's
    /// state shows.
    fn ask_every_side_question(&mut self) {
        let mut side_questions: Vec<SideQuestion> =
            self.side_questions.iter().map(|&(question, _)| question).collect();
        self.random.shuffle(&mut side_questions);
        for question in side_questions {
            self.run(question);
        }
        self.script.extend(script::QUESTIONS);
    }

    fn run(&mut self, question: SideQuestion) {
        match question {
            SideQuestion::Outcome => self.script.push(Command::Outcome),
            SideQuestion::ToMove => self.script.push(Command::ToMove),
            SideQuestion::LegalMoves => self.script.push(Command::LegalMoves),
            SideQuestion::IllegalMove => self.offer_illegal_move(),
            SideQuestion::MalformedMove => self.offer_malformed_moves(),
            SideQuestion::Search => self.search(),
            SideQuestion::SetUp => {
                let position = *self.referee.position();
                if self.random.below(2) == 0 {
                    self.wander();
                }
                self.send(Command::SetPosition(position.to_string()));
                self.played.clear();
            }
        }
    }

    fn offer_illegal_move(&mut self) {
        let position = *self.referee.position();
        let move_text = match &self.unit.turn_from(&position) {
            _ if self.random.one_in(6) => self
                .legal_text()
                .and_then(|legal| rows::misread(&legal, position.game(), &mut self.random)),
            Some(at) if self.random.one_in(2) => {
                let mut move_texts = Vec::new();
                turns::alter(at, &turns::ordered_turns(at), self.random.number(), |turn, _| {
                    move_texts.push(MoveText::Turn(turn.clone()))
                });
                self.random.shuffle(&mut move_texts);
                move_texts.into_iter().find(|move_text| move_text.is_illegal_at(&position))
            }
            _ => None,
        };
        let move_text = move_text.or_else(|| {
            let mv = random_near_miss(&position, &mut self.random)?;
            self.unit.text_to_offer(mv).filter(|move_text| move_text.is_illegal_at(&position))
        });
        self.script.extend(move_text.map(Command::Play));
    }

    fn offer_malformed_moves(&mut self) {
        let Some(like) = self.legal_text().or(self.played.last().cloned()) else { return };
        let mut move_texts = malformed_texts(&like);
        self.random.shuffle(&mut move_texts);
        self.script.extend(move_texts.into_iter().take(3).map(Command::Play));
        let mut unwieldy = unwieldy_texts(&like);
        let chosen = Dice(mix(self.referee.position().key() ^ self.script.len() as u64))
            .below(unwieldy.len());
        self.script.push(Command::Play(unwieldy.swap_remove(chosen)));
    }

    /// Any legal move, or one that captures or wins if there is one.
    fn legal_text(&mut self) -> Option<MoveText> {
        let plan = [Plan::Uniform, Plan::Hunt][self.random.below(2)];
        let start = *self.referee.position();
        let mut position = start;
        let mut moves = Vec::new();
        while moves.is_empty() || !self.unit.rests_at(&position) {
            let mv = plan.choose(&position, self.random.number())?;
            position.play_in_place(mv).ok()?;
            moves.push(mv);
        }
        Some(self.unit.text_for(&start, &moves))
    }

    /// Plays a few moves that are not part of the game.
    fn wander(&mut self) {
        for _ in 0..self.random.below(5) {
            let Some(move_text) = self.legal_text() else { return };
            self.play(&move_text);
            self.ask_some_side_questions(false);
        }
    }

    fn search(&mut self) {
        let mut taken_back = Vec::new();
        for _ in 0..self.random.below(4) {
            taken_back.extend(self.undo());
            self.ask_some_side_questions(false);
        }
        let depth = self.played.len();
        self.wander();
        while self.played.len() > depth {
            self.undo();
            self.ask_some_side_questions(false);
        }
        for move_text in taken_back.iter().rev() {
            self.play(move_text);
        }
    }
}
