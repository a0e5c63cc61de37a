//! The games that are stored in spec/vectors, since no plan would find them. Its README describes the files.
//!
//! If a change to the rules makes one of them illegal, it is cut short there, and
//! [`stored_games_that_differ`] names it.

use std::sync::{LazyLock, OnceLock};

use serde::Deserialize;

use crate::{
    Game, GameName,
    record::{Record, RecordError},
    shown::or_none,
};

const CASES: &str = include_str!("../../../spec/vectors/cases.jsonl");
const EXTREMES: &str = include_str!("../../../spec/vectors/designed/games.jsonl");

/// A game that was written to show one corner case of the rules.
#[derive(Deserialize)]
struct CornerCase {
    name: &'static str,
    game: GameName,
    moves: &'static str,
    end: End,
}

#[derive(Deserialize)]
struct End {
    outcome: &'static str,
}

/// An Annuvin game that is very long, or that ends at a very long list of moves.
#[derive(Deserialize)]
pub(in crate::testing) struct Extreme {
    game: GameName,
    pub role: Role,
    note: &'static str,
    opening: &'static str,
    /// These moves follow the opening, `repeats` times over.
    cycle: &'static str,
    repeats: usize,
    #[serde(rename = "ending")]
    last_moves: &'static str,
    /// A fuzzer asks for the same game many times, and reading thousands of moves is slow.
    #[serde(skip)]
    played: OnceLock<Record>,
}

/// What an extreme game is used for. Each role has the uses of those below it too.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(in crate::testing) enum Role {
    /// The conformance kit watches all of it, and probes it as it does a short game.
    Probed,
    /// Some seeds of [`game`](super::game) give it.
    Seeded,
    /// The conformance kit watches its end.
    Watched,
}

fn read_lines<T: Deserialize<'static>>(file: &'static str) -> Vec<T> {
    file.lines().map(|line| serde_json::from_str(line).expect("the file is JSON")).collect()
}

/// A stored game as far as the rules allow it.
struct Replay {
    record: Record,
    refusal: Option<RecordError>,
}

fn replay(game: GameName, moves: &str) -> Replay {
    let mut record = Record::new(game);
    let refusal = record.push_text(moves).err();
    Replay { record, refusal }
}

/// The games of `spec/vectors/cases.jsonl`, each of which shows one corner case of the rules.
///
/// ```
/// use hexrules::{Rule, testing::generate};
///
/// // Ready-made tests of the tie, which random games seldom reach.
/// let mut ties = generate::corners();
/// ties.retain(|game| generate::rules_met(game).contains(&Rule::MoverPriority));
/// assert!(ties.len() >= 2);
/// ```
pub fn corners() -> Vec<Record> {
    let cases: Vec<CornerCase> = read_lines(CASES);
    cases.iter().map(|case| replay(case.game, case.moves).record).collect()
}

/// A sentence for each stored game that no longer replays, with its name and what goes wrong.
///
/// [`corners`], and the longest games of [`game`](super::game), are stored as text. A change to the
/// rules can make one of their moves illegal, or change how one ends. The list is empty otherwise.
///
/// ```
/// let differences = hexrules::testing::generate::stored_games_that_differ();
/// assert!(differences.is_empty(), "{differences:#?}");
/// ```
pub fn stored_games_that_differ() -> Vec<String> {
    let mut differences = Vec::new();
    for case in read_lines::<CornerCase>(CASES) {
        let Replay { record, refusal } = replay(case.game, case.moves);
        let outcome = or_none(record.position().outcome());
        let how = match refusal {
            Some(refusal) => refusal.to_string(),
            None if outcome == case.end.outcome => continue,
            None => format!("its outcome is {outcome}, and should be {}", case.end.outcome),
        };
        differences
            .push(format!("the game `{}` of cases.jsonl no longer replays: {how}", case.name));
    }
    for extreme in read_lines::<Extreme>(EXTREMES) {
        if let Some(how) = extreme.replay().refusal {
            let note = extreme.note;
            differences.push(format!("the designed game \"{note}\" no longer replays: {how}"));
        }
    }
    differences
}

impl Extreme {
    pub fn all(game: GameName) -> impl Iterator<Item = &'static Self> {
        static ALL: LazyLock<Vec<Extreme>> = LazyLock::new(|| read_lines(EXTREMES));
        ALL.iter().filter(move |extreme| extreme.game == game)
    }

    /// The games that go to Ludii's limits, or past them.
    pub fn long_games(game: GameName) -> impl Iterator<Item = &'static Self> {
        Self::all(game).filter(|extreme| extreme.is_long())
    }

    pub fn is_long(&self) -> bool {
        self.repeats > 0
    }

    pub fn play(&self) -> Record {
        self.played.get_or_init(|| self.replay().record).clone()
    }

    fn replay(&self) -> Replay {
        let cycles = [self.cycle, " "].concat().repeat(self.repeats);
        replay(self.game, &[self.opening, &cycles, self.last_moves].join(" "))
    }
}
