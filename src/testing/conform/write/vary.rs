//! Writes scripts that treat an engine as its callers will, and not as a questionnaire does.
//!
//! An engine may be right only because it was asked: it settles the winner in `outcome`, say, or keeps
//! the list that `legal_moves` made. So between the moves of a game, each [`Errand`] is left out,
//! reordered and repeated at random. This is also where `undo`, `set_position` and malformed words come.

use std::collections::BTreeSet;

use super::{
    illegal::{malformed_words, random_near_miss, unwieldy_words},
    onward, rows, turns,
};
use crate::testing::conform::unit::Unit;
use crate::testing::conform::{
    options::Options,
    referee::Referee,
    script::{self, Command, Script, Word},
};
use crate::{
    Game, GameName,
    random::{Dice, mix},
    record::Record,
    testing::generate::Plan,
    testing::random::Random,
};

/// Something to do between two moves, after which the game stands as it did.
#[derive(Clone, Copy, PartialEq)]
enum Errand {
    Outcome,
    ToMove,
    LegalMoves,
    IllegalWord,
    MalformedWord,
    /// Takes moves back, tries others, takes those back, and plays the first again.
    Search,
    /// Sets up the position that the game has anyway, perhaps after another.
    SetUp,
}

/// A script that is being written. Its referee follows it, and so knows the position.
struct Writer {
    script: Script,
    referee: Referee,
    /// The words that `undo` can take back.
    played: Vec<Word>,
    unit: Unit,
    /// Each errand that the options allow, and how many chances in eight it has.
    errands: Vec<(Errand, usize)>,
    random: Random,
}

/// Plays `game`, with errands from its last `watched` words on, and after earlier ones that are rare.
pub fn varied(game: &Record, watched: usize, options: &Options, seed: u64) -> Script {
    let mut writer = Writer::new(game, options, seed);
    let words = writer.unit.words(game);
    let mut was_rare = false;
    for (index, word) in words.iter().enumerate() {
        if was_rare || words.len() - index <= watched {
            writer.run_some_errands(true);
        }
        was_rare = writer.play(word);
    }
    writer.run_every_errand();
    writer.finish(options)
}

/// Plays `game` for a fuzzer. The cheap questions come at most positions, and the costly ones at a few.
pub fn sampled(game: &Record, options: &Options, seed: u64) -> Script {
    /// About this many positions of one game get the errands.
    const POSITIONS_WITH_ERRANDS: usize = 4;
    /// The lists that one game asks for hold about this many moves in all.
    const LISTED_MOVES: usize = 300;

    let mut writer = Writer::new(game, options, seed);
    let words = writer.unit.words(game);
    let moves_a_list = match game.game() {
        GameName::DualHex(size) => 4 * size.area(),
        GameName::Annuvin(_) if writer.unit == Unit::WholeTurn => 150,
        GameName::Annuvin(_) => 50,
    };
    // A quarter of the games leave out the cheap questions, for an engine that is right only when it is asked.
    let asks_throughout = !writer.random.one_in(4);
    let mut was_rare = true;
    for word in &words {
        if asks_throughout {
            writer.script.extend([Command::Outcome, Command::ToMove]);
        }
        // The start of a game counts as rare, and so does the position after a capture, a stop or a pass.
        let positions = if was_rare { words.len().min(8) } else { words.len() };
        if writer.random.below(positions * moves_a_list) < LISTED_MOVES {
            writer.script.push(Command::LegalMoves);
        }
        if options.refusals && writer.random.below(positions) < POSITIONS_WITH_ERRANDS {
            writer.offer_illegal_word();
            writer.offer_illegal_word();
        }
        if writer.random.below(words.len() * moves_a_list.max(LISTED_MOVES))
            < POSITIONS_WITH_ERRANDS * LISTED_MOVES
        {
            writer.run_some_errands(true);
        }
        was_rare = writer.play(word);
    }
    writer.run_every_errand();
    writer.finish(options)
}

/// For each errand, a script that plays `game` with no question asked, and then runs that errand first.
pub fn unasked(game: &Record, options: &Options, seed: u64) -> Vec<Script> {
    let errands = Writer::new(game, options, seed).errands;
    errands.into_iter().map(|(errand, _)| errand_first(errand, game, options, seed)).collect()
}

/// The scripts for a game that no other script plays, so that a cache has none of its answers.
///
/// Each errand comes first at a position of its own near the end, and then the game is played with errands.
pub fn unseen(game: &Record, watched: usize, options: &Options, seed: u64) -> Vec<Script> {
    let mut errands = Writer::new(game, options, seed).errands;
    Random::new(seed).shuffle(&mut errands);
    let mut scripts = Vec::new();
    for (moves_left, (errand, _)) in errands.into_iter().enumerate() {
        let length = game.moves().len().saturating_sub(moves_left);
        scripts.push(errand_first(errand, &game.prefix(length), options, seed));
    }
    scripts.push(varied(game, watched, options, seed));
    scripts
}

fn errand_first(errand: Errand, game: &Record, options: &Options, seed: u64) -> Script {
    let mut writer = Writer::new(game, options, seed);
    for word in writer.unit.words(game) {
        writer.play(&word);
    }
    // A refusal asks nothing, so words that are illegal in several ways can follow one another.
    let times = if errand == Errand::IllegalWord { 12 } else { 1 };
    for _ in 0..times {
        writer.run(errand);
    }
    writer.script.extend(script::QUESTIONS);
    writer.finish(options)
}

/// Plays `game`, takes half of it back, plays another way to an end, takes everything back, and plays `game`
/// again. Each word is also undone as it first comes, so that a count which `undo` leaves wrong shows at the end.
pub fn unwound(game: &Record, options: &Options, seed: u64) -> Script {
    const LONGEST_DETOUR: usize = 400;
    let mut writer = Writer::new(game, options, seed);
    let words = writer.unit.words(game);
    let mut seen = BTreeSet::new();
    for word in &words {
        if seen.insert(word) {
            writer.play(word);
            writer.undo();
        }
        writer.play(word);
    }
    writer.unwind_to(words.len() / 2);
    for _ in 0..LONGEST_DETOUR {
        let Some(word) = writer.legal_word() else { break };
        writer.play(&word);
        writer.script.push(Command::Outcome);
    }
    writer.unwind_to(0);
    writer.undo();
    for word in &words {
        writer.play(word);
    }
    writer.script.extend(script::QUESTIONS);
    writer.script
}

impl Writer {
    fn new(game: &Record, options: &Options, seed: u64) -> Self {
        let mut dice = Dice(mix(!seed));
        let mut errands = Vec::new();
        for (errand, is_allowed, chances) in [
            (Errand::Outcome, true, [0, 0, 2, 5]),
            (Errand::ToMove, true, [0, 0, 2, 5]),
            (Errand::LegalMoves, options.list, [0, 0, 1, 4]),
            (Errand::IllegalWord, options.refusals, [0, 1, 3, 6]),
            (Errand::MalformedWord, options.malformed, [0, 0, 1, 3]),
            (Errand::Search, options.undo, [0, 1, 2, 4]),
            (Errand::SetUp, options.set_position, [0, 0, 1, 2]),
        ] {
            // Each script has habits of its own, so some never ask a question before the end.
            if is_allowed {
                errands.push((errand, chances[dice.below(chances.len())]));
            }
        }
        let mut referee = Referee::new();
        referee.start_at(game.start());
        Self {
            script: script::opening(game),
            referee,
            played: Vec::new(),
            unit: options.unit(),
            errands,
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

    /// Plays a legal word, and says whether it is a rare one: in Annuvin, more than quiet legs.
    fn play(&mut self, word: &Word) -> bool {
        let length = self.referee.record().moves().len();
        self.send(Command::Play(word.clone()));
        self.played.push(word.clone());
        let mut legs = self.referee.record().moves()[length..].iter().filter_map(|mv| mv.annuvin());
        legs.any(|mv| mv.captures() || mv.leg().is_none())
    }

    fn undo(&mut self) -> Option<Word> {
        self.send(Command::Undo);
        self.played.pop()
    }

    /// Undoes words until so many are left, and asks after every seventh. That number is odd, so the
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

    /// Gives each errand two chances, in any order. Unless it `may_move`, the errands that change the
    /// history of moves are left out.
    fn run_some_errands(&mut self, may_move: bool) {
        let mut chosen = Vec::new();
        for index in 0..2 * self.errands.len() {
            let (errand, chances) = self.errands[index % self.errands.len()];
            let moves = matches!(errand, Errand::Search | Errand::SetUp);
            if (may_move || !moves) && self.random.below(16) < chances {
                chosen.push(errand);
            }
        }
        self.random.shuffle(&mut chosen);
        for errand in chosen {
            self.run(errand);
        }
    }

    /// Runs each errand in any order, and then asks again, so that any harm that they did shows.
    fn run_every_errand(&mut self) {
        let mut errands: Vec<Errand> = self.errands.iter().map(|&(errand, _)| errand).collect();
        self.random.shuffle(&mut errands);
        for errand in errands {
            self.run(errand);
        }
        self.script.extend(script::QUESTIONS);
    }

    fn run(&mut self, errand: Errand) {
        match errand {
            Errand::Outcome => self.script.push(Command::Outcome),
            Errand::ToMove => self.script.push(Command::ToMove),
            Errand::LegalMoves => self.script.push(Command::LegalMoves),
            Errand::IllegalWord => self.offer_illegal_word(),
            Errand::MalformedWord => self.offer_malformed_words(),
            Errand::Search => self.search(),
            Errand::SetUp => {
                let position = *self.referee.position();
                if self.random.below(2) == 0 {
                    self.wander();
                }
                self.send(Command::SetPosition(position.to_string()));
                self.played.clear();
            }
        }
    }

    fn offer_illegal_word(&mut self) {
        let position = *self.referee.position();
        let word = match &self.unit.turn_from(&position) {
            _ if self.random.one_in(6) => self
                .legal_word()
                .and_then(|legal| rows::misread(&legal, position.game(), &mut self.random)),
            Some(at) if self.random.one_in(2) => {
                let mut words = Vec::new();
                turns::alter(at, &turns::ordered_turns(at), self.random.number(), |turn, _| {
                    words.push(Word::Turn(turn.clone()))
                });
                self.random.shuffle(&mut words);
                words.into_iter().find(|word| word.is_illegal_at(&position))
            }
            _ => None,
        };
        let word = word.or_else(|| {
            let mv = random_near_miss(&position, &mut self.random)?;
            self.unit.word_to_offer(mv).filter(|word| word.is_illegal_at(&position))
        });
        self.script.extend(word.map(Command::Play));
    }

    fn offer_malformed_words(&mut self) {
        let Some(like) = self.legal_word().or(self.played.last().cloned()) else { return };
        let mut words = malformed_words(&like);
        self.random.shuffle(&mut words);
        self.script.extend(words.into_iter().take(3).map(Command::Play));
        let mut unwieldy = unwieldy_words(&like);
        let chosen = Dice(mix(self.referee.position().key() ^ self.script.len() as u64))
            .below(unwieldy.len());
        self.script.push(Command::Play(unwieldy.swap_remove(chosen)));
    }

    /// Any legal word, or one that captures or wins if there is one.
    fn legal_word(&mut self) -> Option<Word> {
        let plan = [Plan::Uniform, Plan::Hunt][self.random.below(2)];
        let start = *self.referee.position();
        let mut position = start;
        let mut moves = Vec::new();
        while moves.is_empty() || !self.unit.rests_at(&position) {
            let mv = plan.choose(&position, self.random.number())?;
            position.play_in_place(mv).ok()?;
            moves.push(mv);
        }
        Some(self.unit.word_for(&start, &moves))
    }

    /// Plays a few moves that are no part of the game.
    fn wander(&mut self) {
        for _ in 0..self.random.below(5) {
            let Some(word) = self.legal_word() else { return };
            self.play(&word);
            self.run_some_errands(false);
        }
    }

    fn search(&mut self) {
        let mut taken_back = Vec::new();
        for _ in 0..self.random.below(4) {
            taken_back.extend(self.undo());
            self.run_some_errands(false);
        }
        let depth = self.played.len();
        self.wander();
        while self.played.len() > depth {
            self.undo();
            self.run_some_errands(false);
        }
        for word in taken_back.iter().rev() {
            self.play(word);
        }
    }
}
