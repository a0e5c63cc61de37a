//! Sets the trials: which moves to play, and which illegal ones to offer on the way.
//!
//! The examiner keeps a ledger of the [sorts of case](super::cases) met so far. It offers an illegal
//! move when that is of a new sort. It also keeps the shortest way to each situation, and explores
//! from there for legal moves of a new sort. No engine is asked, so every engine gets the same trials.

use alloc::{boxed::Box, collections::BTreeMap, vec::Vec};

use super::{
    Options,
    cases::{Case, Classifier, Ledger, Sort, situation, sort},
    dialect::Dialect,
    offers::{every_illegal_move, near_misses},
    session::Trial,
};
use crate::{
    AnyMove, AnyPosition, Game, GameName, Player, random::mix, record::Record, seeded,
    testing::generate::Plan,
};

/// The DualHex sizes at which every position is listed and every representable move is offered.
const MAIN_SIZES: [u8; 11] = [1, 2, 3, 4, 5, 6, 7, 9, 11, 13, 19];

/// At other sizes, one position in so many is listed. Seven meets each stone of each player's turn.
pub(super) const SPARSE: usize = 7;

pub(super) struct Examiner {
    options: Options,
    ledger: Ledger,
    /// The shortest game yet to each situation.
    ways: BTreeMap<Sort, Record>,
    random: Box<dyn FnMut() -> u64>,
}

impl Examiner {
    pub fn new(options: &Options) -> Self {
        let random = Box::new(seeded(!options.seed));
        Self { options: options.clone(), ledger: Ledger::default(), ways: BTreeMap::new(), random }
    }

    /// A trial of this game, in which the first `unwatched` moves are only played.
    pub fn set(&mut self, record: &Record, unwatched: usize) -> Trial {
        let mut trial = self.begin(record.prefix(unwatched));
        self.arrive(&mut trial);
        for &mv in &record.moves()[trial.unwatched..] {
            self.advance(&mut trial, mv);
        }
        trial
    }

    /// Plays on from each situation once, and gives the trials that met something new.
    pub fn explore(&mut self, game: GameName, round: usize) -> Vec<Trial> {
        let (plan, patience) = match game {
            GameName::DualHex(_) => (Plan::Uniform, 1),
            // A turn or two more shows what the move did to both budgets.
            GameName::Annuvin(_) => ([Plan::Crowd, Plan::Uniform, Plan::Crowd][round % 3], 7),
        };
        let starts: Vec<Record> =
            self.ways.values().filter(|way| way.game() == game).cloned().collect();
        starts.into_iter().filter_map(|start| self.play_on(start, plan, patience)).collect()
    }

    fn play_on(&mut self, start: Record, plan: Plan, patience: usize) -> Option<Trial> {
        let (mut trial, mut idle, mut worthwhile) = (self.begin(start), 0, false);
        while idle < patience || !self.options.dialect().rests_at(trial.record.position()) {
            let (position, word) = (*trial.record.position(), (self.random)());
            let unmet = self.unmet_move(&position, word);
            let Some(mv) = unmet.or_else(|| plan.choose(&position, word)) else { break };
            let new = self.advance(&mut trial, mv);
            (idle, worthwhile) = (if new { 0 } else { idle + 1 }, worthwhile || new);
        }
        worthwhile.then_some(trial)
    }

    fn unmet_move(&self, position: &AnyPosition, word: u64) -> Option<AnyMove> {
        let (classifier, game) = (Classifier::new(position), position.game());
        let is_new = |case: Case| self.sorts(game, &case).any(|sort| !self.ledger.contains(&sort));
        let unmet = position.legal_moves().filter(|&mv| classifier.case(mv).is_some_and(is_new));
        unmet.zip(0..).max_by_key(|&(_, index)| mix(word ^ index)).map(|(mv, _)| mv)
    }

    fn begin(&self, record: Record) -> Trial {
        let stride = if self.is_main(record.game()) { 1 } else { SPARSE };
        Trial { unwatched: record.moves().len(), record, stride, offers: Vec::new() }
    }

    fn is_main(&self, game: GameName) -> bool {
        let GameName::DualHex(size) = game else { return true };
        !self.options.many_sizes || MAIN_SIZES.contains(&size.get())
    }

    /// Without a list, only playing a move shows that it is legal, so each is a sort of its own.
    fn sorts(&self, game: GameName, case: &Case) -> impl Iterator<Item = Sort> + use<> {
        let by_itself = !self.options.list && case.broken == 0 && self.is_main(game);
        case.sorts.into_iter().chain(by_itself.then_some(case.exact))
    }

    /// Enters a case in the ledger, and says whether any of its sorts is new.
    fn note(&mut self, game: GameName, case: &Case) -> bool {
        self.sorts(game, case).filter(|&sort| self.ledger.insert(sort)).count() > 0
    }

    /// Adds a legal move to the trial, and says whether that met anything new.
    fn advance(&mut self, trial: &mut Trial, mv: AnyMove) -> bool {
        let case = Classifier::new(trial.record.position()).case(mv);
        let new_move = case.is_some_and(|case| self.note(trial.record.game(), &case));
        trial.record.push(mv).is_ok() && (self.arrive(trial) | new_move)
    }

    /// Remembers the way to the trial's last position and adds offers there, if any is new.
    fn arrive(&mut self, trial: &mut Trial) -> bool {
        let (record, dialect) = (&trial.record, self.options.dialect());
        let (position, game) = (record.position(), record.game());
        if position.outcome().is_none() && dialect.rests_at(position) {
            let known = self.ways.entry(landmark(position)).or_insert_with(|| record.clone());
            if record.moves().len() <= known.moves().len() {
                known.clone_from(record);
            }
        }
        let sweeps = self.is_main(game) && self.ledger.insert(phase(record));
        let word = (self.random)();
        let (classifier, mut moves) = match sweeps {
            true => (Classifier::new(position), every_illegal_move(position)),
            false => (Classifier::of_near_misses(position), near_misses(position, word)),
        };
        if dialect == Dialect::Turns {
            // A legal leg may still be no whole turn.
            moves.extend(position.legal_moves());
        }
        let (wording, before) = (dialect.wording(record), trial.offers.len());
        for mv in moves {
            let Some(mut case) = classifier.case(mv) else { continue };
            if case.broken == 0 {
                case.sorts = case.sorts.map(|sort| !sort);
            }
            let is_new = || case.sorts.iter().any(|sort| !self.ledger.contains(sort));
            if (sweeps || is_new())
                && let Some(offer) = wording.offer(mv)
            {
                self.ledger.extend(case.sorts);
                trial.offers.push(offer);
            }
        }
        trial.offers.len() > before
    }
}

/// What makes a position worth returning to.
fn landmark(position: &AnyPosition) -> Sort {
    let AnyPosition::Annuvin(at) = position else { return sort(&[&situation(position)]) };
    let sides = Player::ALL.map(|player| [at.stones(player).len() as u8, at.budget(player)]);
    sort(&[&situation(position), sides.as_flattened()])
}

/// At the first position of each phase, every representable move is offered.
fn phase(record: &Record) -> Sort {
    let (position, played) = (record.position(), record.moves().len());
    let traits = match (position, situation(position), position.outcome()) {
        (AnyPosition::DualHex(at), [side, stage, ..], outcome) => {
            let crowded = 4 * played > 3 * at.size().area();
            if outcome.is_some() { [side, 5, 0, 0] } else { [side, stage, crowded.into(), 0] }
        }
        (_, [mover, stones, ..], Some(outcome)) => {
            [mover, stones.min(1), (outcome == crate::Outcome::Draw).into(), 2]
        }
        (_, [mover, stones, _, mid_turn], None) => {
            [mover, (stones <= 2).into(), (played == 0).into(), mid_turn]
        }
    };
    sort(&[&[u8::MAX], &traits])
}
