//! Writes the scripts that ask everything: which moves to play, and which illegal ones to offer.
//!
//! The explorer keeps the [sorts of case](super::sorts) met so far, and offers an illegal word when
//! that is of a new sort. After a legal word of a new sort it asks again, and undoes the word and plays
//! it again. It also keeps the shortest way to each landmark, and plays on from there in
//! search of legal moves of a new sort. No engine is asked, so every engine gets the same scripts.

use std::{collections::BTreeMap, mem};

use super::{
    illegal::{every_illegal_move, near_misses},
    sorts::{Case, Classifier, Situation, Slot, Sort, Sorts, effects, sort_of},
    turns::{self, OrderedTurn},
};
use crate::testing::conform::unit::Unit;
use crate::testing::conform::{
    options::Options,
    script::{Command, QUESTIONS, Script, Word},
};
use crate::{
    AnyMove, AnyPosition, Game, GameName, Outcome, Player, annuvin,
    player::PerPlayer,
    random::mix,
    record::Record,
    testing::{generate::Plan, random::Random},
};

/// The DualHex sizes at which every position is listed, and every representable move offered.
const MAIN_SIZES: [u8; 11] = [1, 2, 3, 4, 5, 6, 7, 9, 11, 13, 19];

/// At the other sizes, one position in so many is listed. The number is odd, so the listed positions fall
/// on each stone of each player's turn.
const SPARSE: usize = 7;

/// A game, and the script that plays it.
pub struct Explored {
    pub game: Record,
    pub script: Script,
}

/// What makes a position worth returning to.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Landmark {
    situation: Situation,
    /// Annuvin: the other player's stones and budget.
    enemy: Option<(usize, u8)>,
    /// In whole turns: the most captures that the mover can make.
    longest_chain: usize,
}

/// Writes scripts, and remembers what all of them have met.
pub struct Explorer {
    options: Options,
    /// The sorts that some script has sent.
    met: Sorts,
    /// The stages of a game at which every illegal move has been offered.
    swept: Sorts,
    /// The shortest game yet to each landmark.
    ways: BTreeMap<Landmark, Record>,
    /// Games that leave the one in hand by a turn whose order of captures is of a new sort.
    branches: Vec<Explored>,
    /// Games whose last word had an [effect](effects) of a new sort.
    pub to_probe: Vec<Record>,
    random: Random,
}

/// A script that is being written.
struct Draft {
    game: Record,
    script: Script,
    /// The position at which the current word began, and its moves so far.
    word_start: AnyPosition,
    word_moves: Vec<AnyMove>,
    /// Whether any of those moves was of a new sort.
    word_is_new: bool,
    /// How many positions have been asked about.
    watched: usize,
}

impl Explorer {
    pub fn new(options: &Options) -> Self {
        Self {
            options: options.clone(),
            met: Sorts::default(),
            swept: Sorts::default(),
            ways: BTreeMap::new(),
            branches: Vec::new(),
            to_probe: Vec::new(),
            random: Random::new(!options.seed),
        }
    }

    /// Plays this game, and asks nothing during its first `unwatched` moves.
    pub fn follow(&mut self, game: &Record, mut unwatched: usize) -> Vec<Explored> {
        while !self.options.unit().rests_at(game.prefix(unwatched).position()) {
            unwatched -= 1;
        }
        let mut draft = self.begin(game.prefix(unwatched));
        self.arrive(&mut draft);
        for &mv in game.moves().iter().skip(unwatched) {
            self.advance(&mut draft, mv);
        }
        self.finish(draft)
    }

    /// From here on, each sort of case is new again.
    pub fn forget_sorts(&mut self) {
        self.met.clear();
    }

    /// Plays on from each landmark once, and gives the games that met something new.
    pub fn explore(&mut self, game: GameName, round: usize) -> Vec<Explored> {
        let (plan, patience) = match game {
            GameName::DualHex(_) => (Plan::Uniform, 1),
            // A turn or two more shows what the move did to both budgets.
            GameName::Annuvin(_) => ([Plan::Crowd, Plan::Uniform, Plan::Crowd][round % 3], 7),
        };
        let starts: Vec<Record> =
            self.ways.values().filter(|way| way.game() == game).cloned().collect();
        starts.into_iter().flat_map(|start| self.play_on(start, plan, patience)).collect()
    }

    /// Plays until `patience` moves in a row have met nothing new.
    fn play_on(&mut self, start: Record, plan: Plan, patience: usize) -> Vec<Explored> {
        let mut draft = self.begin(start);
        let mut dull_moves = 0;
        let mut met_something = false;
        while dull_moves < patience || !draft.word_moves.is_empty() {
            let position = *draft.game.position();
            let random = self.random.number();
            let chosen =
                self.unmet_move(&position, random).or_else(|| plan.choose(&position, random));
            let Some(mv) = chosen else { break };
            if self.advance(&mut draft, mv) {
                dull_moves = 0;
                met_something = true;
            } else {
                dull_moves += 1;
            }
        }
        if met_something { self.finish(draft) } else { mem::take(&mut self.branches) }
    }

    /// Any legal move of a new sort.
    fn unmet_move(&self, position: &AnyPosition, random: u64) -> Option<AnyMove> {
        let classifier = Classifier::new(position);
        let is_new = |&mv: &AnyMove| {
            let sorts = self.sorts_of_legal(position.game(), &classifier.case(mv));
            sorts.iter().any(|sort| !self.met.contains(sort))
        };
        let unmet = position.legal_moves().filter(is_new).zip(0..);
        unmet.max_by_key(|&(_, index)| mix(random ^ index)).map(|(mv, _)| mv)
    }

    /// Without a list, only playing a move shows that it is legal, so each is a sort of its own.
    fn sorts_of_legal(&self, game: GameName, case: &Case) -> Vec<Sort> {
        let mut sorts = Vec::from(case.sorts);
        if !self.options.list && self.is_main(game) {
            sorts.push(case.exact);
        }
        sorts
    }

    /// Whether this board gets the most thorough scripts.
    fn is_main(&self, game: GameName) -> bool {
        let GameName::DualHex(size) = game else { return true };
        !self.options.covers_every_size() || MAIN_SIZES.contains(&size.get())
    }

    /// A draft that plays this game, and has asked nothing yet.
    fn begin(&self, game: Record) -> Draft {
        let script = self.options.unit().playing(&game, &[]);
        Draft {
            word_start: *game.position(),
            word_moves: Vec::new(),
            word_is_new: false,
            watched: 0,
            game,
            script,
        }
    }

    /// The finished script, and those of the games that branch off it.
    fn finish(&mut self, Draft { game, mut script, .. }: Draft) -> Vec<Explored> {
        if script.last() != Some(&Command::LegalMoves) {
            script.push(Command::LegalMoves);
        }
        let mut all = Vec::from([Explored { game, script }]);
        all.append(&mut self.branches);
        all
    }

    /// Notes some sorts as met, and says whether any was new.
    fn meet(&mut self, sorts: &[Sort]) -> bool {
        let before = self.met.len();
        self.met.extend(sorts);
        self.met.len() > before
    }

    /// Adds a legal move, and says whether that met anything new.
    fn advance(&mut self, draft: &mut Draft, mv: AnyMove) -> bool {
        let case = Classifier::new(draft.game.position()).case(mv);
        let is_new_move = self.meet(&self.sorts_of_legal(draft.game.game(), &case));
        draft.game.push(mv).expect("the explorer plays legal moves");
        draft.word_moves.push(mv);
        draft.word_is_new |= is_new_move;
        let unit = self.options.unit();
        if !unit.rests_at(draft.game.position()) {
            return is_new_move;
        }
        let play = Command::Play(unit.word_for(&draft.word_start, &draft.word_moves));
        draft.script.push(play.clone());
        let has_new_effect = self.meet(&effects(&draft.word_start, draft.game.position()));
        if has_new_effect {
            self.to_probe.push(draft.game.clone());
        }
        draft.word_start = *draft.game.position();
        draft.word_moves.clear();
        let has_new_offers = self.arrive(draft);
        if mem::take(&mut draft.word_is_new) || has_new_effect {
            self.probe(&mut draft.script, play);
        }
        is_new_move || has_new_effect || has_new_offers
    }

    /// Asks everything a second time. Then takes the word back, and plays it again.
    fn probe(&self, script: &mut Script, play: Command) {
        if script.last() != Some(&Command::LegalMoves) {
            script.push(Command::LegalMoves);
        }
        script.extend(QUESTIONS);
        if self.options.undo {
            for command in [Command::Undo, play] {
                script.push(command);
                script.extend(QUESTIONS);
            }
        }
    }

    /// Asks about the draft's last position, and offers illegal words there. Says whether there were any.
    fn arrive(&mut self, draft: &mut Draft) -> bool {
        let position = *draft.game.position();
        draft.script.extend([Command::Outcome, Command::ToMove]);
        if self.is_main(position.game()) || draft.watched.is_multiple_of(SPARSE) {
            draft.script.push(Command::LegalMoves);
        }
        draft.watched += 1;

        let mut offers = self.illegal_moves(&draft.game);
        let mut longest_chain = 0;
        if let Some(at) = &self.options.unit().turn_from(&position) {
            let turns = turns::ordered_turns(at);
            longest_chain =
                turns.iter().map(|turn| turn.word.captures().count()).max().unwrap_or(0);
            offers.extend(self.altered_turns(at, &turns));
            self.branch(&draft.game, at, &turns);
        }
        self.remember(&draft.game, longest_chain);
        if offers.is_empty() {
            return false;
        }
        draft.script.extend(offers.into_iter().map(Command::Play));
        draft.script.extend(QUESTIONS);
        true
    }

    /// Keeps the game as the way to its landmark, unless a shorter way is known.
    fn remember(&mut self, game: &Record, longest_chain: usize) {
        let position = game.position();
        // A way must stay playable by an engine that cannot set positions up.
        if position.outcome().is_some() || game.is_set_up() {
            return;
        }
        let enemy = match position {
            AnyPosition::DualHex(_) => None,
            AnyPosition::Annuvin(at) => Some((at.state.enemy.len(), at.state.enemy_budget)),
        };
        let landmark = Landmark { situation: Situation::of(position), enemy, longest_chain };
        let known = self.ways.entry(landmark).or_insert_with(|| game.clone());
        if game.moves().len() <= known.moves().len() {
            known.clone_from(game);
        }
    }

    /// The near misses of a new sort; or, at the first position of each stage, every illegal move.
    fn illegal_moves(&mut self, game: &Record) -> Vec<Word> {
        let position = game.position();
        let unit = self.options.unit();
        let sweeps = self.is_main(game.game()) && self.swept.insert(stage(game));
        let moves = if sweeps {
            every_illegal_move(position)
        } else {
            near_misses(position, self.random.number())
        };
        let classifier = Classifier::new(position);
        let mut words = Vec::new();
        for mv in moves {
            let sorts = classifier.case(mv).sorts;
            if (sweeps || sorts.iter().any(|sort| !self.met.contains(sort)))
                && let Some(word) = unit.word_to_offer(mv)
                && word.is_illegal_at(position)
            {
                self.meet(&sorts);
                words.push(word);
            }
        }
        words
    }

    /// The illegal words of a new sort that are one edit away from a legal whole turn.
    fn altered_turns(&mut self, position: &annuvin::Position, turns: &[OrderedTurn]) -> Vec<Word> {
        let mut words = Vec::new();
        turns::alter(position, turns, self.random.number(), |turn, sorts| {
            if sorts.iter().any(|sort| !self.met.contains(sort))
                && !turns.iter().any(|it| it.word == *turn)
            {
                let word = Word::Turn(turn.clone());
                if word.is_illegal_at(&(*position).into()) {
                    self.met.extend(sorts);
                    words.push(word);
                }
            }
        });
        words
    }

    /// Plays each order of captures that is of a new sort, in a game of its own.
    fn branch(&mut self, game: &Record, position: &annuvin::Position, turns: &[OrderedTurn]) {
        for (turn, sorts) in turns::sorts_of_orders(position, turns) {
            if self.meet(&sorts) {
                let mut game = game.clone();
                for &mv in &turn.moves {
                    game.push(mv.into()).expect("the turn is legal");
                }
                let mut script = Unit::WholeTurn.playing(&game, &[]);
                script.extend(QUESTIONS);
                self.branches.push(Explored { game, script });
            }
        }
    }
}

/// A broad stage of a game: the opening, mid-turn, with few stones or few cells, after the end.
fn stage(game: &Record) -> Sort {
    match game.position() {
        AnyPosition::DualHex(at) if at.outcome().is_some() => sort_of("over", at.size()),
        AnyPosition::DualHex(at) => {
            let is_crowded = 4 * at.placed() > 3 * at.size().area();
            sort_of("stage", (at.size(), Slot::of(at), is_crowded))
        }
        AnyPosition::Annuvin(at) => {
            let mover = at.state.mover;
            let stones =
                PerPlayer::new(at.stones(Player::White).len(), at.stones(Player::Black).len());
            match at.outcome() {
                Some(outcome) => {
                    sort_of("over", (mover, stones[mover] == 0, outcome == Outcome::Draw))
                }
                None => {
                    let is_start = game.moves().is_empty() && !game.is_set_up();
                    sort_of("stage", (mover, stones[mover] <= 2, is_start, at.moving().is_some()))
                }
            }
        }
    }
}
