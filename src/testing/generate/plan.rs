//! Ways to play a game so that it reaches a rare rule.

use super::{coverage::both_connect, legs, winding::Chain};
use crate::{
    AnyMove, AnyPosition, Game, GameName,
    Player::{self, Black, White},
    annuvin, dualhex,
    random::{Dice, mix},
    record::Record,
    seeded,
};

/// Where an ordinary Annuvin game is cut short.
const ANNUVIN_MOVES: usize = 160;

/// How many moves are weighed at a position that has more.
const CANDIDATES: usize = 64;

const PASS: AnyMove = AnyMove::Annuvin(annuvin::Move::Pass);

/// How both players choose their moves.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::testing) enum Plan {
    /// Every legal move is as likely as any other.
    Uniform,
    /// In DualHex, the players delay the end, so that the board fills.
    Fill,
    /// In DualHex, the players delay the end until one stone can connect for both of them.
    Double,
    /// In DualHex, the players lay one long chain that doubles back on itself.
    Wind,
    /// The players try to end the game soon. In Annuvin both sides close in and capture.
    Hunt,
    /// In Annuvin, both sides close in, and do not capture.
    Crowd,
    /// In Annuvin, the players trade down to these numbers of white and black stones, and then hunt. Six against one
    /// is a flawless win, and many against two or three leads to long chains.
    Trade([usize; 2]),
    /// In Annuvin, this player gives up all but two stones to a lone enemy. They then capture the enemies that stayed
    /// at home, in one chain.
    Raid(Player),
    /// In Annuvin, this player walls in their own corner, leaves the other player this many stones, gives up two, and
    /// walks into the corner. After the pass, both players hunt.
    Stuck(Player, usize),
}

/// Plays the game on to its end. A hunt soon ends even a game of `annuvin`.
pub(in crate::testing) fn finished(mut record: Record) -> Record {
    let mut random = seeded(record.position().key());
    // With a bound, broken rules fail a law rather than hang it.
    for _ in 0..100 {
        if record.position().legal_moves().len() == 0 {
            break;
        }
        Plan::Hunt.play_on(&mut record, random());
    }
    record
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
                Trade([1, 6]),
                Trade([6, 2]),
                Stuck(White, 6),
                Trade([3, 6]),
                Trade([5, 1]),
                Trade([6, 1]),
                Trade([2, 6]),
                Stuck(Black, 6),
                Trade([6, 3]),
                Raid(White),
                Raid(Black),
                Trade([1, 5]),
                Stuck(White, 2),
                Stuck(Black, 2),
                Hunt,
            ],
        };
        plans[(index % plans.len() as u64) as usize]
    }

    pub fn play_seeded(self, game: GameName, seed: u64) -> Record {
        let mut record = Record::new(game);
        self.play_on(&mut record, seed);
        record
    }

    /// Plays on to the end, or for as long as an ordinary Annuvin game may last.
    pub fn play_on(self, record: &mut Record, seed: u64) {
        let most_moves = match record.game() {
            GameName::DualHex(_) => usize::MAX,
            GameName::Annuvin(_) => ANNUVIN_MOVES,
        };
        self.play_at_most(most_moves, record, seed);
    }

    /// Adds moves until the game ends, or until `most_moves` have been added.
    pub fn play_at_most(self, most_moves: usize, record: &mut Record, seed: u64) {
        let mut player = self.player(record.game(), seed);
        let mut random = seeded(seed);
        for _ in 0..most_moves {
            let Some(mv) = player(record.position(), random()) else { break };
            if record.push(mv).is_err() {
                break;
            }
        }
    }

    /// A function that follows this plan for both sides. It takes a position and a random number, and
    /// gives the move to play.
    pub fn player(
        mut self,
        game: GameName,
        seed: u64,
    ) -> impl FnMut(&AnyPosition, u64) -> Option<AnyMove> {
        let chain = match (self, game) {
            (Self::Wind, GameName::DualHex(size)) => Some(Chain::any(size, mix(seed))),
            _ => None,
        };
        move |position, roll| {
            let laid = chain.as_ref().and_then(|chain| chain.next_stone(position, roll));
            let mv = laid.or_else(|| self.choose(position, roll))?;
            if mv == PASS && matches!(self, Self::Stuck(..)) {
                self = Self::Hunt;
            }
            Some(mv)
        }
    }

    /// The move that this plan scores highest. `roll` is a random number, which breaks ties. Some plans
    /// stray in one move of eight, so that their games differ.
    pub fn choose(self, position: &AnyPosition, roll: u64) -> Option<AnyMove> {
        let mut moves = position.legal_moves();
        let count = moves.len();
        let first = Dice(roll).below(count);
        let strays = matches!(self, Self::Hunt | Self::Trade([2..=6, 2..=6])) && roll % 8 == 7;
        if self == Self::Uniform || strays {
            return moves.nth(first);
        }
        // An odd stride meets every kind of stone.
        let stride = count.div_ceil(CANDIDATES).max(1) | 1;
        let mut best = None;
        let mut candidate = moves.nth(first % stride);
        let mut index = 0;
        while let Some(mv) = candidate {
            let rank = (self.score(position, mv), mix(roll ^ index));
            if best.is_none_or(|(best_rank, _)| rank >= best_rank) {
                best = Some((rank, mv));
            }
            // `next` is several times as fast as `nth(0)`.
            candidate = if stride == 1 { moves.next() } else { moves.nth(stride - 1) };
            index += 1;
        }
        best.map(|(_, mv)| mv)
    }

    /// How much the plan likes a move. Higher is better.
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
            Some(_) if self == Self::Hunt => 1,
            Some(_) if self == Self::Double && both_connect(&after.board()) => 1,
            Some(_) => -1,
        })
    }
}
