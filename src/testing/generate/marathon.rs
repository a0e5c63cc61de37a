//! Annuvin games of thousands of moves, which end on Ludii's limits or go past them.

use alloc::vec::Vec;

use super::{Plan, plan::PASS};
use crate::{
    AnyMove, AnyPosition, Game, GameName, Outcome,
    Player::{self, Black, White},
    annuvin::{
        Reading, Setup,
        rules::{MOVE_LIMIT, TURN_LIMIT},
    },
    record::Record,
    seeded,
    testing::annuvin_in,
};

/// How many of a game's last moves are played again and again, until it ends as it should.
const TAIL: usize = 24;
const TAILS: usize = 20_000;

/// How often a game may be started again, if it goes astray.
const ATTEMPTS: usize = 32;

#[derive(Clone, Copy, PartialEq)]
enum Limit {
    Turns,
    Moves,
}

/// What the last move does.
#[derive(Clone, Copy, PartialEq)]
enum Last {
    GoesOn,
    EndsTurn,
    Wins,
}

#[derive(Clone, Copy)]
pub(in crate::testing) struct Marathon {
    limit: Limit,
    /// White's and Black's stones, for most of the game.
    stones: [usize; 2],
    /// Who passes early on, since the limits count a pass too.
    passer: Option<Player>,
    last_mover: Player,
    last_begins_turn: bool,
    last: Last,
}

const fn to_turn_limit(stones: [usize; 2], passer: Option<Player>, last: Last) -> Marathon {
    // White has the odd turns.
    Marathon {
        limit: Limit::Turns,
        stones,
        passer,
        last_mover: Black,
        last_begins_turn: true,
        last,
    }
}

const fn to_move_limit(
    stones: [usize; 2],
    last_mover: Player,
    last_begins_turn: bool,
    last: Last,
) -> Marathon {
    Marathon {
        limit: Limit::Moves,
        stones,
        passer: Some(last_mover),
        last_mover,
        last_begins_turn,
        last,
    }
}

impl Marathon {
    /// Each thing that a last move can do is done by each player, by each count of stones, and both
    /// at and after the start of a turn. The first three are the most different.
    pub fn all(game: GameName) -> &'static [Self] {
        use Last::*;
        match game {
            GameName::Annuvin(Reading::Ludii) => {
                &const {
                    [
                        to_turn_limit([4, 6], Some(White), EndsTurn),
                        to_turn_limit([2, 6], None, Wins),
                        to_move_limit([2, 2], Black, false, GoesOn),
                        to_turn_limit([5, 5], None, GoesOn),
                        to_turn_limit([6, 5], None, EndsTurn),
                        to_turn_limit([1, 5], None, Wins),
                        to_turn_limit([6, 4], Some(Black), EndsTurn),
                        to_turn_limit([1, 4], None, Wins),
                        to_turn_limit([6, 3], None, GoesOn),
                        to_turn_limit([1, 3], None, Wins),
                        to_turn_limit([6, 2], None, EndsTurn),
                        to_turn_limit([1, 2], None, Wins),
                        to_turn_limit([5, 1], None, EndsTurn),
                        to_move_limit([1, 4], Black, true, GoesOn),
                        to_move_limit([3, 1], White, false, EndsTurn),
                        to_move_limit([1, 3], White, true, GoesOn),
                        to_move_limit([1, 1], White, false, Wins),
                    ]
                }
            }
            GameName::Annuvin(Reading::Published) => {
                &const { [to_turn_limit([6, 6], None, EndsTurn)] }
            }
            GameName::DualHex(_) => &[],
        }
    }

    pub fn play(self, game: GameName, seed: u64) -> Record {
        let mut random = seeded(seed);
        for _ in 0..ATTEMPTS {
            let record = self.shuffle(game, &mut random);
            if record.moves().len() > usize::from(MOVE_LIMIT) {
                return record;
            }
            if let Some(record) = self.with_right_ending(&record, &mut random) {
                return record;
            }
        }
        self.shuffle(game, &mut random)
    }

    fn shuffle(self, game: GameName, random: &mut impl FnMut() -> u64) -> Record {
        let shuffle = Plan::Shuffle { stones: self.stones, long_legs: self.limit == Limit::Turns };
        let mut plan = self.passer.map_or(shuffle, |player| Plan::Stuck(player, 6));
        let mut record = Record::new(game);
        while record.moves().len() <= usize::from(MOVE_LIMIT)
            && let Some(mv) = plan.choose(record.position(), random())
            && record.push(mv).is_ok()
        {
            plan = if mv == PASS { shuffle } else { plan };
        }
        record
    }

    fn with_right_ending(
        self,
        record: &Record,
        random: &mut impl FnMut() -> u64,
    ) -> Option<Record> {
        let passed = self.passer.is_none() || record.moves().contains(&PASS);
        if !passed || record.position().outcome() != Some(Outcome::Draw) {
            return None;
        }
        let mut record = record.prefix(record.moves().len() - TAIL);
        let start = *record.position();
        let mut tails = (0..TAILS).map(|_| {
            let mut tail = Vec::new();
            start.playout_moves(2 * TAIL as u32, &mut *random, |mv| tail.push(mv));
            tail
        });
        let tail = tails.find(|tail| self.ends_well(start, tail) == Some(true))?;
        tail.into_iter().try_for_each(|mv| record.push(mv)).ok()?;
        Some(record)
    }

    fn ends_well(self, start: AnyPosition, tail: &[AnyMove]) -> Option<bool> {
        let (&last_move, earlier) = tail.split_last()?;
        let before = earlier.iter().try_fold(start, |at, &mv| at.play(mv)).ok()?;
        let after = annuvin_in(&before.play(last_move).ok()?)?;
        let before = annuvin_in(&before)?;
        let Setup { turns, moves, .. } = after.into();
        let on_limit = match self.limit {
            Limit::Turns => turns == TURN_LIMIT,
            Limit::Moves => moves == MOVE_LIMIT,
        };
        let last = match (after.outcome()?, after.moving()) {
            (Outcome::Win(_), _) => Last::Wins,
            (Outcome::Draw, None) => Last::EndsTurn,
            (Outcome::Draw, Some(_)) => Last::GoesOn,
        };
        let mover = before.mover()?;
        let kept_stones = before.stones(mover).len() == self.stones[mover as usize];
        let wanted = (self.last_mover, self.last_begins_turn, self.last);
        Some(on_limit && kept_stones && (mover, before.moving().is_none(), last) == wanted)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `play` falls back on any long game, which would hide a marathon that cannot be run.
    #[test]
    fn each_marathon_ends_as_it_should() {
        let game = GameName::Annuvin(Reading::Ludii);
        for (seed, marathon) in (0..).zip(Marathon::all(game)) {
            let record = marathon.play(game, seed);
            assert_eq!(marathon.ends_well(game.start(), record.moves()), Some(true), "seed {seed}");
        }
    }
}
