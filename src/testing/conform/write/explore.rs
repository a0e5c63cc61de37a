//! Writes the scripts that ask every question. It chooses which moves to play, and which illegal ones to offer.
//!
//! The explorer remembers the [categories of case](super::categories) that it has met, and offers an illegal move
//! when that move belongs to a new category. After a legal move of a new category, it asks every question again,
//! undoes the move and plays it again. It also keeps the shortest game to each checkpoint, and plays on from there to
//! look for legal moves of a new category. It never asks the engine, so every engine gets the same scripts.

use std::{collections::BTreeMap, mem};

use super::{
    categories::{Case, Categories, Category, Classifier, Situation, Slot, category_of, effects},
    illegal::{every_illegal_move, near_misses},
    turns::{self, OrderedTurn},
};
use crate::testing::conform::{
    options::Options,
    script::{Command, MoveText, QUESTIONS, Script},
    unit::Unit,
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

/// At the other sizes, the moves are listed at one position in this many. The number is odd, so the listed positions
/// fall on each stone of each player's turn.
const SPARSE: usize = 7;

/// A game, and the script that plays it.
pub struct Explored {
    pub game: Record,
    pub script: Script,
}

/// A kind of position that is worth returning to.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Checkpoint {
    situation: Situation,
    /// In Annuvin, this is the other player's number of stones and budget.
    enemy: Option<(usize, u8)>,
    /// For whole turns, this is the largest number of captures that the mover can make.
    longest_chain: usize,
}

/// Writes scripts, and remembers what all of them have met.
pub struct Explorer {
    options: Options,
    /// The categories that some script has sent.
    met: Categories,
    /// The stages of a game at which every illegal move has been offered.
    swept: Categories,
    /// The shortest game so far that reaches each checkpoint.
    ways: BTreeMap<Checkpoint, Record>,
    /// Games that branch off the current game with a turn whose order of captures is of a new category.
    branches: Vec<Explored>,
    /// Games whose last move had an [effect](effects) of a new category.
    pub to_probe: Vec<Record>,
    random: Random,
}

/// A script that is being written.
struct Draft {
    game: Record,
    script: Script,
    /// The position at which the current move text began, and the moves that it has so far.
    text_start: AnyPosition,
    text_moves: Vec<AnyMove>,
    /// Whether any of those moves was of a new category.
    text_is_new: bool,
    /// How many positions have been asked about.
    watched: usize,
}

impl Explorer {
    pub fn new(options: &Options) -> Self {
        Self {
            options: options.clone(),
            met: Categories::default(),
            swept: Categories::default(),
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

    /// Makes every category of case count as new again.
    pub fn forget_categories(&mut self) {
        self.met.clear();
    }

    /// Plays on from each checkpoint once, and returns the games that met something new.
    pub fn explore(&mut self, game: GameName, round: usize) -> Vec<Explored> {
        let (plan, patience) = match game {
            GameName::DualHex(_) => (Plan::Uniform, 1),
            // One or two more turns show what the move did to both budgets.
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
        while dull_moves < patience || !draft.text_moves.is_empty() {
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

    /// Any legal move of a new category.
    fn unmet_move(&self, position: &AnyPosition, random: u64) -> Option<AnyMove> {
        let classifier = Classifier::new(position);
        let is_new = |&mv: &AnyMove| {
            let categories = self.categories_of_legal(position.game(), &classifier.case(mv));
            categories.iter().any(|category| !self.met.contains(category))
        };
        let unmet = position.legal_moves().filter(is_new).zip(0..);
        unmet.max_by_key(|&(_, index)| mix(random ^ index)).map(|(mv, _)| mv)
    }

    /// If the engine cannot list moves, only playing a move shows that the engine allows it. Each move is then a
    /// category of its own.
    fn categories_of_legal(&self, game: GameName, case: &Case) -> Vec<Category> {
        let mut categories = Vec::from(case.categories);
        if !self.options.list && self.is_main(game) {
            categories.push(case.exact);
        }
        categories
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
            text_start: *game.position(),
            text_moves: Vec::new(),
            text_is_new: false,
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

    /// Notes some categories as met, and says whether any was new.
    fn meet(&mut self, categories: &[Category]) -> bool {
        let before = self.met.len();
        self.met.extend(categories);
        self.met.len() > before
    }

    /// Adds a legal move, and says whether that met anything new.
    fn advance(&mut self, draft: &mut Draft, mv: AnyMove) -> bool {
        let case = Classifier::new(draft.game.position()).case(mv);
        let is_new_move = self.meet(&self.categories_of_legal(draft.game.game(), &case));
        draft.game.push(mv).expect("the explorer plays legal moves");
        draft.text_moves.push(mv);
        draft.text_is_new |= is_new_move;
        let unit = self.options.unit();
        if !unit.rests_at(draft.game.position()) {
            return is_new_move;
        }
        let play = Command::Play(unit.text_for(&draft.text_start, &draft.text_moves));
        draft.script.push(play.clone());
        let has_new_effect = self.meet(&effects(&draft.text_start, draft.game.position()));
        if has_new_effect {
            self.to_probe.push(draft.game.clone());
        }
        draft.text_start = *draft.game.position();
        draft.text_moves.clear();
        let has_new_offers = self.arrive(draft);
        if mem::take(&mut draft.text_is_new) || has_new_effect {
            self.probe(&mut draft.script, play);
        }
        is_new_move || has_new_effect || has_new_offers
    }

    /// Asks every question a second time, and then takes the move back and plays it again.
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

    /// Asks about the draft's last position, and offers illegal moves there. It returns whether it offered any.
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
                turns.iter().map(|turn| turn.move_text.captures().count()).max().unwrap_or(0);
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

    /// Keeps the game as the route to its checkpoint, unless a shorter route is known.
    fn remember(&mut self, game: &Record, longest_chain: usize) {
        let position = game.position();
        // An engine that cannot set positions up must be able to play the route.
        if position.outcome().is_some() || game.is_set_up() {
            return;
        }
        let enemy = match position {
            AnyPosition::DualHex(_) => None,
            AnyPosition::Annuvin(at) => Some((at.state.enemy.len(), at.state.enemy_budget)),
        };
        let checkpoint = Checkpoint { situation: Situation::of(position), enemy, longest_chain };
        let known = self.ways.entry(checkpoint).or_insert_with(|| game.clone());
        if game.moves().len() <= known.moves().len() {
            known.clone_from(game);
        }
    }

    /// The illegal moves to offer. At the first position of each stage these are all of them. Elsewhere they are the
    /// near misses of a new category.
    fn illegal_moves(&mut self, game: &Record) -> Vec<MoveText> {
        let position = game.position();
        let unit = self.options.unit();
        let sweeps = self.is_main(game.game()) && self.swept.insert(stage(game));
        let moves = if sweeps {
            every_illegal_move(position)
        } else {
            near_misses(position, self.random.number())
        };
        let classifier = Classifier::new(position);
        let mut move_texts = Vec::new();
        for mv in moves {
            let categories = classifier.case(mv).categories;
            if (sweeps || categories.iter().any(|category| !self.met.contains(category)))
                && let Some(move_text) = unit.text_to_offer(mv)
                && move_text.is_illegal_at(position)
            {
                self.meet(&categories);
                move_texts.push(move_text);
            }
        }
        move_texts
    }

    /// The illegal moves of a new category that are one edit away from a legal whole turn.
    fn altered_turns(
        &mut self,
        position: &annuvin::Position,
        turns: &[OrderedTurn],
    ) -> Vec<MoveText> {
        let mut move_texts = Vec::new();
        turns::alter(position, turns, self.random.number(), |turn, categories| {
            if categories.iter().any(|category| !self.met.contains(category))
                && !turns.iter().any(|it| it.move_text == *turn)
            {
                let move_text = MoveText::Turn(turn.clone());
                if move_text.is_illegal_at(&(*position).into()) {
                    self.met.extend(categories);
                    move_texts.push(move_text);
                }
            }
        });
        move_texts
    }

    /// Plays each order of captures that is of a new category, in a game of its own.
    fn branch(&mut self, game: &Record, position: &annuvin::Position, turns: &[OrderedTurn]) {
        for (turn, categories) in turns::categories_of_orders(position, turns) {
            if self.meet(&categories) {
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

/// A broad stage of a game, such as the opening, the middle of a turn, few stones, few empty cells, or after the end.
fn stage(game: &Record) -> Category {
    match game.position() {
        AnyPosition::DualHex(at) if at.outcome().is_some() => category_of("over", at.size()),
        AnyPosition::DualHex(at) => {
            let is_crowded = 4 * at.placed() > 3 * at.size().area();
            category_of("stage", (at.size(), Slot::of(at), is_crowded))
        }
        AnyPosition::Annuvin(at) => {
            let mover = at.state.mover;
            let stones =
                PerPlayer::new(at.stones(Player::White).len(), at.stones(Player::Black).len());
            match at.outcome() {
                Some(outcome) => {
                    category_of("over", (mover, stones[mover] == 0, outcome == Outcome::Draw))
                }
                None => {
                    let is_start = game.moves().is_empty() && !game.is_set_up();
                    category_of(
                        "stage",
                        (mover, stones[mover] <= 2, is_start, at.moving().is_some()),
                    )
                }
            }
        }
    }
}
