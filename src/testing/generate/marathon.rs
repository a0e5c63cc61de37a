//! Annuvin games of thousands of moves, which end on Ludii's limits or go past them.

use crate::{GameName, annuvin::Reading, record::Record};

/// A game that is its opening, its cycle many times over, and its ending.
pub(in crate::testing) struct Marathon {
    opening: &'static str,
    cycle: &'static str,
    repeats: usize,
    ending: &'static str,
}

impl Marathon {
    pub fn all(game: GameName) -> &'static [Self] {
        match game {
            GameName::Annuvin(Reading::Ludii) => ON_A_LIMIT,
            GameName::Annuvin(Reading::Published) => &[PAST_THE_LIMITS],
            GameName::DualHex(_) => &[],
        }
    }

    pub fn play(&self, game: GameName) -> Record {
        let cycles = [self.cycle, " "].concat().repeat(self.repeats);
        let moves = [self.opening, &cycles, self.ending].join(" ");
        Record::from_moves(game, &moves).expect("the marathons are legal")
    }
}

const PAST_THE_LIMITS: Marathon =
    Marathon { opening: "", cycle: "g5-f4 c1-d2 f4-g5 d2-c1", repeats: 2500, ending: "g5-f4" };

/// Each thing that a last move can do is done by each player, with each count of stones, and both at and
/// after the start of a turn. The first three are the most different.
const ON_A_LIMIT: &[Marathon] = &[
    // Turn limit, 4 stones against 6, after a pass. Black ends a turn.
    Marathon {
        opening: "g5-f4 c1-d2 f4-e3 d2xe3 g7-e5 e3-e4 e5-c3 b2xc3 e7-g7 pass e4-e3 g6-g5",
        cycle: "a2-b2 f6-f3 b2-a2 f3-f6",
        repeats: 622,
        ending: "e3-e2",
    },
    // Turn limit, 2 stones against 6. Black wins.
    Marathon {
        opening: "g5-f4 c1-d2 f4-e3 d2xe3 f6-f4 e3xf4 e7-b4 a3xb4 g6-c2 b1xc2",
        cycle: "g7-c3 c3-c4 a2-b3 c4-c3 c3-g7 b3-a2",
        repeats: 622,
        ending: "f7-b3 b3-a3 b4xa3",
    },
    // Move limit, 2 stones against 2, after a pass. Black is in mid-turn.
    Marathon {
        opening: "g5-f4 c1-d2 f4-e3 d2-d3 e3xd3 a1-c3 d3xc3 a3-a1 pass c3xb2 a2xb2 b2-c3 f6-d4 \
            c3xd4 d4xg7 e7xg7 g7-e5 b1xg6",
        cycle: "e5-f6 f6-e6 e6-e5 e5-e6 e6-e7 a1-b2 b2-a1 a1-b1 b1-b2 b2-b3 e7-e6 e6-e5 \
            e5-e6 e6-f6 f6-e5 b3-b2 b2-b1 b1-a1 a1-b2 b2-a1",
        repeats: 498,
        ending: "f7-d5 d5-d2 g6-f5 f5-f6 f6-f3 d2-g5 g5-f4 f4-e4 a1-c1 c1-d1 d1-d2 d2-e2 \
            e5-g5 g5-f4 f4-d4 f3-e3 e3-d2 d2-a2 e4-b1 b1-d3 e2-e4 e4-e3",
    },
    // Turn limit, 5 stones against 5. Black has just begun a turn.
    Marathon {
        opening: "f6-e5 b2-c3 e5-d4 c3xd4 f7-d5 d4-e5 g7xe5",
        cycle: "a2-c4 d5-f7 c4-a2 f7-d5",
        repeats: 623,
        ending: "c1-c2",
    },
    // Turn limit, 6 stones against 5. Black ends a turn.
    Marathon {
        opening: "e7-d6 a3-b4 d6-c5 b4-b5 c5xb5",
        cycle: "a2-c4 g5-f5 c4-a2 f5-g5",
        repeats: 623,
        ending: "a2-c2 f6-e6 a1-c3",
    },
    // Turn limit, 1 stones against 5. Black wins.
    Marathon {
        opening: "f6-e5 b2-c3 e5-d4 c3xd4 f7-d5 d4xd5 g5xd5 a2-c4 e7-c5 c5-b4 c4xb4 b4-c4 \
            d5-d2 d2-c2 c4xc2 g6-d3 d3-d1 b1xd1 g7-b2 b2-c3",
        cycle: "c2-e2 c3-g7 g7-e7 e2-c2 e7-g7 g7-c3",
        repeats: 621,
        ending: "a1xc3",
    },
    // Turn limit, 6 stones against 4, after a pass. Black ends a turn.
    Marathon {
        opening: "g5-f4 c1-d2 f4-e3 d2-d3 e3xd3 a1-c3 d3xc3 a3-a1 pass f7-e6 b1-c1",
        cycle: "e6-f7 a1-a4 f7-e6 a4-a1",
        repeats: 622,
        ending: "c3-b3 a1-d1",
    },
    // Turn limit, 1 stones against 4. Black wins.
    Marathon {
        opening: "e7-d6 a3-b4 d6-c5 b4xc5 f6-d6 c5xd6 g6xd6 b2-b4 d6xb4 b4-b3 b1xb3 b3-c4 \
            g5-d2 d2-d1 a1xd1 g7-b2 c4xf7",
        cycle: "b2-g7 g7-g6 c1-c4 g6-g7 g7-b2 c4-c1",
        repeats: 621,
        ending: "b2-e2 e2-g4 g4-f4 c1xf4",
    },
    // Turn limit, 6 stones against 3. Black has just begun a turn.
    Marathon {
        opening: "e7-d6 a3-b4 d6-c5 b4-b5 c5xb5 a2-a4 b5xa4 b2-e5 f6xe5",
        cycle: "b1-b5 f7-e7 b5-b1 e7-f7",
        repeats: 622,
        ending: "c1xg5 a4-c4 b1-b3",
    },
    // Turn limit, 1 stones against 3. Black wins.
    Marathon {
        opening: "g5-f4 c1-d2 f4-e3 d2xe3 g6-e4 e3xe4 e7xe4 b2-d4 e4xd4 d4-b4 b1xb4 f6-b2 \
            a2xb2 b2-d4 g7xd4 d4-b2 a1xb2 b2-b5",
        cycle: "f7-a2 a2-a1 b5-f5 a1-a2 a2-f7 f5-b5",
        repeats: 621,
        ending: "f7-f3 f3-f5 b5xf5",
    },
    // Turn limit, 6 stones against 2. Black ends a turn.
    Marathon {
        opening: "g5-f4 c1-d2 f4-e3 d2-e2 e3xe2 b1-d1 e2xd1 b2-e2 d1xe2 a1-e5 f6xe5",
        cycle: "a3-f3 g6-f6 f3-a3 f6-g6",
        repeats: 622,
        ending: "a2xf7",
    },
    // Turn limit, 1 stones against 2. Black wins.
    Marathon {
        opening: "e7-d6 a3-b4 d6-c5 b4xc5 f6-d6 c5xd6 g6xd6 c1-e3 g5xe3 e3-d2 a2xd2 d6xd2 \
            b2xd2 d2-d4 g7xd4 d4-b2 a1xb2 b2-f6",
        cycle: "f7-a2 a2-a1 b1-g6 a1-a2 a2-f7 g6-b1",
        repeats: 621,
        ending: "f7-a2 a2-a1 f6xa1",
    },
    // Turn limit, 5 stones against 1. Black ends a turn.
    Marathon {
        opening: "f6-e5 b2-c3 e5-d4 c3xd4 e7-e5 d4-e4 e5xe4 e4-d3 a2-c2 d3xc2 c2xc1 b1-c2 \
            c2-f5 f7xf5 a1-b1 b1-e4 e4-e5 f5xe5 e5-e6",
        cycle: "a3-f3 f3-e2 g6-g4 e2-f3 f3-a3 g4-g6",
        repeats: 621,
        ending: "a3-f3 f3-g4 g7-e5 g4-a4",
    },
    // Move limit, 1 stones against 4, after a pass. Black has just begun a turn.
    Marathon {
        opening: "e7-d6 a3-b4 d6-c5 b4-c4 c5xc4 a1-c3 c4xc3 c1-a1 pass c3-c2 b2xc2 g6-e4 c2xe4 \
            e4-e5 f7-d5 d5-d4 e5xg5 g5-g6 f6-b2 a2xb2 b2xd4",
        cycle: "g7-f6 f6-f5 f5-f6 f6-f7 f7-f6 f6-f5 g6-g5 g5-g4 g4-g5 f5-f6 f6-f7 f7-f6 \
            f6-f5 f5-f6 f6-g7 g5-g4 g4-g5 g5-g6",
        repeats: 554,
        ending: "g7-d7 d7-f7 f7-g7 d4-d1 g7-b2 b2-c3 a1-a2",
    },
    // Move limit, 3 stones against 1, after a pass. White ends a turn.
    Marathon {
        opening: "g5-f4 c1-d2 f4-e3 d2xe3 g7-g5 e3-f4 g5-f5 f5-g5 f4xg5 e7-g7 pass g5xg6 g7xg6 \
            g6-f5 b1-d3 f5xd3 d3-b3 a3-b4 b4-c4 c4-b4 f6xb2 a2-a3 a3-a2 a2-a3 a3-a2 \
            b2xa1 a1xa2 a2-a3 a3-a4 b4-c4 c4-d4 d4-d3 d3-e3 e3-e2 e2-e3",
        cycle: "b3-b2 b2-b1 b1-c1 c1-d1 e3-e4 e4-e3 e3-d2 d2-d3 d3-d4 d4-c3 d1-c1 c1-b1 \
            b1-b2 b2-b3 c3-d4 d4-d3 d3-d2 d2-e3 e3-e4 e4-e3",
        repeats: 498,
        ending: "a4-e4 e3-c1 c1-g5 f7-f4 f4-f5",
    },
    // Move limit, 1 stones against 3, after a pass. White has just begun a turn.
    Marathon {
        opening: "g5-f4 c1-d2 f4-e3 d2xe3 g7-g5 e3-f4 g5-f5 f5-g5 f4xg5 e7-g7 pass g5xg6 g7xg6 \
            g6-f5 b1-d3 f5xd3 d3-b3 a3xb3 b3-d5 f7xd5 d5-b3 b3-c3 b2xc3 c3-b3 b3-b4 \
            b4-a3",
        cycle: "f6-e5 e5-f6 f6-e6 e6-f7 f7-f6 f6-g6 a3-b4 b4-b3 b3-c4 c4-d5 g6-f6 f6-f7 \
            f7-e6 e6-f6 f6-e5 e5-f6 d5-c4 c4-b3 b3-b4 b4-a3",
        repeats: 498,
        ending: "f6-d4 d4-e5 e5-e6 e6-e4 a1-c1 c1-b1 b1-c1 e4-d4 d4-g4 g4-g5 g5-f5 a3-c5 \
            c5-e5 f5-f6",
    },
    // Move limit, 1 stones against 1, after a pass. White wins.
    Marathon {
        opening: "g5-f4 c1-d2 f4-e3 d2xe3 g7-g5 e3-f4 g5-f5 f5-g5 f4xg5 e7-g7 pass g5xg6 g7xg6 \
            g6-f5 b1-d3 f5xd3 d3-b3 a3xb3 b3-d5 f7xd5 d5xa2 a1xf6 a2xb2 b2-c3 c3-b3 \
            b3-b4 b4-a4 a4-b5",
        cycle: "f6-g7 g7-g6 g6-f6 f6-f7 f7-e7 e7-f7 b5-c5 c5-c4 c4-d4 d4-e5 e5-e6 e6-d6 \
            f7-e7 e7-f7 f7-f6 f6-g6 g6-g7 g7-f6 d6-e6 e6-e5 e5-d4 d4-c4 c4-c5 c5-b5",
        repeats: 415,
        ending: "f6-g6 g6-e4 e4-c2 c2-b1 b5-f5 f5-g5 g5-g4 b1-b5 b5-d7 g4-g5 g5-g7 g7xd7",
    },
];

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::{
        Game, Outcome,
        annuvin::rules::{MOVE_LIMIT, TURN_LIMIT},
        testing::annuvin_in,
    };

    #[test]
    fn each_limit_is_met_in_mid_turn_at_a_turns_end_and_by_a_win() {
        let mut endings = HashSet::new();
        for marathon in ON_A_LIMIT {
            let game = marathon.play(GameName::Annuvin(Reading::Ludii));
            let end = annuvin_in(game.position()).unwrap().state;
            assert!(end.turns == TURN_LIMIT || end.moves == MOVE_LIMIT, "{}", marathon.opening);
            let is_draw = end.outcome.unwrap() == Outcome::Draw;
            endings.insert((end.turns == TURN_LIMIT, is_draw, end.moving.is_some()));
        }
        assert_eq!(endings.len(), 6);
    }

    #[test]
    fn the_published_game_goes_on_past_both() {
        let game = PAST_THE_LIMITS.play(GameName::Annuvin(Reading::Published));
        assert!(game.moves().len() > MOVE_LIMIT.into());
        assert_eq!(game.position().outcome(), None);
    }
}
