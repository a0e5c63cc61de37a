//! Ways to play a game so that it reaches a rare rule.

use core::iter;

use super::{coverage::both_connect, legs, winding::Chain};
use crate::{
    AnyMove, AnyPosition, Game, GameName, Outcome,
    Player::{self, Black, White},
    annuvin::{
        self, Reading, Setup,
        rules::{MOVE_LIMIT, TURN_LIMIT},
    },
    dualhex,
    random::{Dice, mix},
    record::Record,
    seeded,
    testing::annuvin_in,
};

/// Where an ordinary Annuvin game is cut short.
const ANNUVIN_MOVES: usize = 160;

/// How often a game to a limit may be started again, if it ends some other way.
const ATTEMPTS: usize = 32;

/// How many moves are weighed at a position that has more.
const CANDIDATES: usize = 64;

const PASS: AnyMove = AnyMove::Annuvin(annuvin::Move::Pass);

#[derive(Clone, Copy, PartialEq)]
pub(in crate::testing) enum Plan {
    Uniform,
    /// DualHex: put off the end, so that the board fills.
    Fill,
    /// DualHex: put off the end until one stone can connect for both players.
    Double,
    /// DualHex: lay one long chain that doubles back on itself.
    Wind,
    /// Annuvin: both sides close in and capture.
    Hunt,
    /// Annuvin: this player gives up stones until so many are left, and then both hunt. Down to one
    /// is a flawless win; down to two or three leads to long chains.
    Sacrifice(Player, usize),
    /// Annuvin: this player gives up all but two stones to a lone enemy, and then takes those that
    /// stayed at home in one chain.
    Raid(Player),
    /// Annuvin: this player walls in their corner, gives up two stones, and walks into it.
    Stuck(Player),
    /// Annuvin: trade down to so many stones each, then shuffle about as far as Ludii's limits.
    Shuffle(usize),
    /// Annuvin: Black holds back a flawless win until the last turn allowed.
    WinAtLimit,
}

impl Plan {
    /// The ordinary plans, in rotation.
    pub fn nth(game: GameName, index: u64) -> Self {
        use Plan::*;
        let plans: &[Self] = match game {
            GameName::DualHex(_) => &[Uniform, Double, Fill, Wind, Double, Uniform, Wind],
            GameName::Annuvin(_) => &[
                Uniform,
                Hunt,
                Sacrifice(White, 1),
                Sacrifice(Black, 2),
                Stuck(White),
                Sacrifice(White, 3),
                Hunt,
                Sacrifice(Black, 1),
                Sacrifice(White, 2),
                Stuck(Black),
                Sacrifice(Black, 3),
                Raid(White),
                Raid(Black),
            ],
        };
        plans[(index % plans.len() as u64) as usize]
    }

    /// The plans that reach the turn limit, a win on it, and the move limit; or, in the reading
    /// that has no limits, that go past both.
    pub fn marathons(game: GameName) -> &'static [Self] {
        match game {
            GameName::Annuvin(Reading::Ludii) => {
                &[Self::Shuffle(5), Self::WinAtLimit, Self::Shuffle(2)]
            }
            GameName::Annuvin(Reading::Published) => &[Self::Shuffle(6)],
            GameName::DualHex(_) => &[],
        }
    }

    pub fn play_seeded(self, game: GameName, seed: u64) -> Record {
        let most_moves = match (self, game) {
            (_, GameName::DualHex(_)) => usize::MAX,
            (Self::Shuffle(_) | Self::WinAtLimit, _) => usize::from(MOVE_LIMIT) + 1,
            _ => ANNUVIN_MOVES,
        };
        let mut random = seeded(seed);
        let mut attempt = || self.play(game, iter::repeat_with(&mut random).take(most_moves));
        let good = (1..ATTEMPTS).map(|_| attempt()).find(|record| self.reached_its_limit(record));
        good.unwrap_or_else(attempt)
    }

    /// A run has only one game for each limit, so that game must get there.
    fn reached_its_limit(self, record: &Record) -> bool {
        let Some(end) = annuvin_in(record.position()) else { return true };
        let on_last_turn = Setup::from(end).turns == TURN_LIMIT;
        match self {
            Self::WinAtLimit => on_last_turn && end.outcome() == Some(Outcome::Win(Black)),
            Self::Shuffle(_) if end.reading() == Reading::Published => end.outcome().is_none(),
            Self::Shuffle(keep) => {
                end.outcome() == Some(Outcome::Draw)
                    && on_last_turn == (keep > 2)
                    && record.moves().contains(&PASS)
            }
            _ => true,
        }
    }

    /// Plays one move for each random word, until the game ends.
    pub fn play(self, game: GameName, words: impl Iterator<Item = u64>) -> Record {
        let (mut words, mut record) = (words.peekable(), Record::new(game));
        let chain = match (self, game, words.peek()) {
            (Self::Wind, GameName::DualHex(size), Some(&seed)) => Some(Chain::new(size, seed)),
            _ => None,
        };
        // Ludii's limits count a pass too, so the games to them begin with one.
        let (mut plan, after_a_pass) = match (self, game) {
            (Self::Stuck(_), _) => (self, Self::Hunt),
            (Self::Shuffle(_), GameName::Annuvin(Reading::Ludii)) => (Self::Stuck(White), self),
            _ => (self, self),
        };
        for word in words {
            let laid = chain.and_then(|chain| chain.next_stone(record.position(), word));
            let chosen = laid.or_else(|| plan.choose(record.position(), word));
            let Some(mv) = chosen.filter(|&mv| record.push(mv).is_ok()) else { break };
            if mv == PASS {
                plan = after_a_pass;
            }
        }
        record
    }

    fn choose(self, position: &AnyPosition, word: u64) -> Option<AnyMove> {
        let mut moves = position.legal_moves();
        let count = moves.len();
        let first = Dice(word).below(count);
        let strays = matches!(self, Self::Hunt | Self::Sacrifice(_, 2..)) && word % 8 == 7;
        if self == Self::Uniform || strays {
            return moves.nth(first);
        }
        let stride = count.div_ceil(CANDIDATES).max(1) | 1;
        let candidates = moves.skip(first % stride).step_by(stride).zip(0..);
        let best =
            candidates.max_by_key(|&(mv, index)| (self.score(position, mv), mix(word ^ index)));
        best.map(|(mv, _)| mv)
    }

    fn score(self, position: &AnyPosition, mv: AnyMove) -> Option<i32> {
        match (position, mv) {
            (AnyPosition::DualHex(at), AnyMove::DualHex(mv)) => self.score_stone(at, mv),
            (AnyPosition::Annuvin(at), AnyMove::Annuvin(mv)) => legs::score(self, at, mv),
            _ => None,
        }
    }

    fn score_stone(self, position: &dualhex::Position, mv: dualhex::Move) -> Option<i32> {
        let after = position.play(mv).ok()?;
        Some(match after.outcome() {
            None => 0,
            Some(_) if self == Self::Double && both_connect(&after.board()) => 1,
            Some(_) => -1,
        })
    }
}
