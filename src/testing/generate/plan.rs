//! Ways to play a game so that it reaches a rare rule.

use core::iter;

use crate::{
    AnyMove, AnyPosition, Cell, Game, GameName, Outcome,
    Player::{self, Black, White},
    annuvin::{self, Cells, Reading, Setup, rules::TURN_LIMIT},
    dualhex,
    random::{Dice, mix},
    record::Record,
    seeded,
    testing::{annuvin_in, generate::coverage::both_connect},
};

/// Where an ordinary Annuvin game is cut short.
const ANNUVIN_MOVES: usize = 160;

/// How often a game to a limit may be started again, if it ends some other way.
const ATTEMPTS: usize = 32;

/// How many moves are weighed at a position that has more.
const CANDIDATES: usize = 64;

#[derive(Clone, Copy, PartialEq)]
pub(in crate::testing) enum Plan {
    Uniform,
    /// DualHex: put off the end, so that the board fills.
    Fill,
    /// DualHex: put off the end until one stone can connect for both players.
    Double,
    /// Annuvin: both sides close in and capture.
    Hunt,
    /// Annuvin: this player gives up stones until so many are left, and then both hunt. Down to one
    /// is a flawless win; down to two or three leads to long chains.
    Sacrifice(Player, usize),
    /// Annuvin: this player walls in their corner, gives up two stones, and walks into it.
    Stuck(Player),
    /// Annuvin: trade down to so many stones each, then shuffle about until a limit draws the game.
    Shuffle(usize),
    /// Annuvin: Black holds back a flawless win until the last turn allowed.
    WinAtLimit,
}

impl Plan {
    /// The ordinary plans, in rotation.
    pub fn nth(game: GameName, index: u64) -> Self {
        use Plan::*;
        let plans: &[Self] = match game {
            GameName::DualHex(_) => &[Uniform, Double, Fill, Double, Uniform],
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
            ],
        };
        plans[(index % plans.len() as u64) as usize]
    }

    /// The plans that reach the turn limit, a win on it, and the move limit.
    pub fn marathons(game: GameName) -> &'static [Self] {
        match game {
            GameName::Annuvin(Reading::Ludii) => {
                &[Self::Shuffle(5), Self::WinAtLimit, Self::Shuffle(2)]
            }
            _ => &[],
        }
    }

    pub fn play_seeded(self, game: GameName, seed: u64) -> Record {
        let most_moves = match (self, game) {
            (Self::Shuffle(_) | Self::WinAtLimit, _) | (_, GameName::DualHex(_)) => usize::MAX,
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
            Self::Shuffle(keep) => {
                end.outcome() == Some(Outcome::Draw) && on_last_turn == (keep > 2)
            }
            _ => true,
        }
    }

    /// Plays one move for each random word, until the game ends.
    pub fn play(mut self, game: GameName, words: impl Iterator<Item = u64>) -> Record {
        let mut record = Record::new(game);
        for word in words {
            let chosen = self.choose(record.position(), word);
            let Some(mv) = chosen.filter(|&mv| record.push(mv).is_ok()) else { break };
            if mv == annuvin::Move::Pass.into() && matches!(self, Self::Stuck(_)) {
                self = Self::Hunt;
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
            (AnyPosition::Annuvin(at), AnyMove::Annuvin(mv)) => self.score_leg(at, mv),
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

    fn score_leg(self, position: &annuvin::Position, mv: annuvin::Move) -> Option<i32> {
        let (mover, (from, to)) = (position.mover()?, mv.leg()?);
        let (own, enemy) = (position.stones(mover), position.stones(!mover));
        let nearness = |cells: Cells| {
            -cells.iter().map(|cell| i32::from(cell.distance(to))).min().unwrap_or(0)
        };
        let capture = if mv.captures() { 100 } else { 0 };
        let (hunt, offer) = (capture + nearness(enemy), nearness(enemy) - capture);
        Some(match self {
            Self::Sacrifice(player, keep) if mover == player && own.len() > keep => offer,
            Self::WinAtLimit => {
                let last_turn = Setup::from(*position).turns + 1 == TURN_LIMIT;
                match mover {
                    Black if enemy.len() > 2 || last_turn => hunt,
                    Black => offer,
                    White => 4 * offer + i32::from(from.distance(to)),
                }
            }
            Self::Shuffle(keep) if enemy.len() > keep => hunt,
            Self::Shuffle(keep) if own.len() > keep => offer,
            Self::Shuffle(_) => -capture - i32::from(from.distance(to)),
            Self::Stuck(player) => {
                let corner =
                    if player == White { Cell { x: 6, y: 6 } } else { Cell { x: 0, y: 0 } };
                let wall = Cells::within(corner, 1);
                let spare = position.stones(player) - wall;
                match (mover == player, spare.len() > 1) {
                    (true, _) if wall.contains(from) => -1000,
                    (true, true) => offer,
                    // Jump in with one step to spare; until then, line up for the jump.
                    (true, false) if to == corner => {
                        if position.budget(mover) == from.distance(to) + 1 { 20 } else { -50 }
                    }
                    (true, false) => {
                        let in_line = Cells::in_sight(corner, enemy) & Cells::within(corner, 2);
                        10 * i32::from(in_line.contains(to)) + nearness(wall) - capture
                    }
                    (false, true) if !wall.contains(to) => capture + nearness(spare),
                    (false, _) => -capture - nearness(wall),
                }
            }
            _ => hunt,
        })
    }
}
