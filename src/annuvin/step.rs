//! The whole of Annuvin, in both readings, from the [rule functions](rules) alone.
//!
//! This is the specification to check by eye: open the source of [`State`]. It takes no short cut.
//! The law `play-follows-rules` holds [`Position`] to the same moves and results.
//!
//! ```
//! use hexrules::{Player, annuvin::{Reading, step::State}};
//!
//! let start = State::start(Reading::Published);
//! assert_eq!(start.legal_moves().count(), 11);
//! assert_eq!(start.after("g5-f4".parse()?).unwrap().mover, Player::Black);
//! assert_eq!(start.after("g5-e3".parse()?), None); // Two steps, on a budget of one.
//! # Ok::<(), hexrules::ParseError>(())
//! ```

use super::{Cells, Move, Position, Reading, rules};
use crate::{Cell, Outcome, Player};

/// All that the rules know of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct State {
    /// Which reading is played.
    pub reading: Reading,
    /// Whose turn it is, or would be if the game went on.
    pub mover: Player,
    /// The mover's stones.
    pub own: Cells,
    /// The other player's stones.
    pub enemy: Cells,
    /// What is left of the mover's budget.
    pub left: u8,
    /// What the other player's next turn starts with.
    pub enemy_budget: u8,
    /// In the middle of a turn, the stone that is on its way.
    pub moving: Option<Cell>,
    /// How many turns have begun, if the reading counts them.
    pub turns: u16,
    /// How many moves have been played, if the reading counts them.
    pub moves: u16,
    /// How the game ended, if it has.
    pub outcome: Option<Outcome>,
}

impl State {
    /// The state before the first move.
    pub fn start(reading: Reading) -> Self {
        let mover = Player::White;
        let (own, enemy) = (rules::setup(mover), rules::setup(!mover));
        let (left, enemy_budget) = (rules::budget(own), rules::budget(enemy));
        let (moving, turns, moves, outcome) = (None, 0, 0, None);
        Self { reading, mover, own, enemy, left, enemy_budget, moving, turns, moves, outcome }
    }

    /// Each leg of each stone that may move, then `stop` or `pass` if the rules offer it.
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> + use<> {
        let Self { reading, own, enemy, left, moving, outcome, .. } = *self;
        let ends = move |from| {
            rules::chain_ends(reading, moving, rules::leg(reading, from, left, own, enemy), enemy)
        };
        let legs = rules::movable(own, moving).iter().flat_map(move |from| {
            ends(from).iter().map(move |to| Move::along(from, to, enemy.contains(to)))
        });
        let all_ends = rules::movable(own, moving).iter().flat_map(ends).collect();
        let stop = rules::stop(reading, moving).then_some(Move::Stop);
        let pass = rules::pass(reading, all_ends).then_some(Move::Pass);
        legs.chain(stop).chain(pass).filter(move |_| outcome.is_none())
    }

    /// The state after `mv`, if that is legal.
    #[must_use]
    pub fn after(&self, mv: Move) -> Option<Self> {
        self.legal_moves().find(|&legal| legal == mv)?;
        let (reading, mut next) = (self.reading, Self { moving: None, ..*self });
        (next.turns, next.moves) =
            rules::count_move(reading, self.turns, self.moves, self.moving.is_none());

        if let Some((from, to)) = mv.leg() {
            (next.own, next.enemy) = rules::capture(from, to, self.own, self.enemy);
            next.left = rules::spend(self.left, from, to);
            next.enemy_budget = rules::victim_budget(self.enemy_budget, mv.captures());
            let goes_on = match mv.captures() {
                true => rules::capture_chain(reading, to, next.left, next.enemy),
                false => rules::quiet_leg(reading, next.left),
            };
            next.moving = goes_on.then_some(to);
        }
        let turn_ended = next.moving.is_none();

        let has_won = rules::elimination(next.enemy) || rules::flawless_win(next.own, next.enemy);
        if has_won && rules::win_timing(reading, turn_ended) {
            next.outcome = Some(Outcome::Win(self.mover));
        } else if rules::draw_limits(reading, next.turns, next.moves) {
            next.outcome = Some(Outcome::Draw);
        }

        if turn_ended {
            let kept = rules::stale_budget(mv == Move::Pass, next.left, next.own);
            (next.left, next.enemy_budget) = (next.enemy_budget, kept);
            (next.mover, next.own, next.enemy) = (!self.mover, next.enemy, next.own);
        }
        Some(next)
    }
}

impl From<Position> for State {
    fn from(position: Position) -> Self {
        let Position { reading, next: mover, own, enemy, left, enemy_budget, .. } = position;
        let Position { moving, turns, moves, outcome, .. } = position;
        Self { reading, mover, own, enemy, left, enemy_budget, moving, turns, moves, outcome }
    }
}
