//! The whole of Annuvin, in both readings, from the [rule functions](rules) alone.
//!
//! This is the specification to check by eye: open the source of [`State`]. It is also what runs: a
//! [`Position`](super::Position) is a valid state, and plays by this code.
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

use core::mem;

use super::{Cells, Move, Reading, rules};
use crate::{Cell, Outcome, Playable, Player, Status};

/// All that the rules know of a game.
///
/// ```
/// use hexrules::annuvin::{Position, step::State};
///
/// // After one capture another is in reach, so the same stone goes on with what is left.
/// let position: Position = "annuvin white=c3 black=a1,d4,g7 mover=white".parse()?;
/// let state = State::from(position).after("c3xd4".parse()?).unwrap();
/// assert_eq!(state.moving, Some("d4".parse()?));
/// assert_eq!(state.left, 5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
        let own = rules::setup(Player::White);
        let enemy = rules::setup(Player::Black);
        Self {
            reading,
            mover: Player::White,
            own,
            enemy,
            left: rules::budget(own),
            enemy_budget: rules::budget(enemy),
            moving: None,
            turns: 0,
            moves: 0,
            outcome: None,
        }
    }

    /// Each leg of each stone that may move, then `stop` or `pass` if the rules offer it.
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> + use<> {
        let state = *self;
        let legs = self.movable().iter().flat_map(move |from| {
            let ends = state.leg_ends(from).iter();
            ends.map(move |to| Move::along(from, to, state.enemy.contains(to)))
        });
        legs.chain([Move::Stop, Move::Pass]).filter(move |&mv| state.allows(mv))
    }

    /// The state after `mv`, if that is legal.
    #[must_use]
    pub fn after(&self, mv: Move) -> Option<Self> {
        if !self.allows(mv) {
            return None;
        }
        let mut next = *self;
        next.apply(mv);
        Some(next)
    }

    /// Whether `mv` is legal.
    #[inline(always)]
    pub(super) fn allows(&self, mv: Move) -> bool {
        if self.outcome.is_some() {
            return false;
        }
        match mv {
            Move::Quiet { from, to } | Move::Capture { from, to } => {
                self.movable().contains(from)
                    && self.leg_ends(from).contains(to)
                    && self.enemy.contains(to) == mv.captures()
            }
            Move::Stop => rules::stop(self.reading, self.moving),
            Move::Pass => rules::pass(self.reading, self.all_leg_ends()),
        }
    }

    /// Plays a move that is legal.
    #[inline(always)]
    pub(super) fn apply(&mut self, mv: Move) {
        let reading = self.reading;
        let begins_turn = self.moving.is_none();
        (self.turns, self.moves) = rules::count_move(reading, self.turns, self.moves, begins_turn);

        self.moving = None;
        if let Some((from, to)) = mv.leg() {
            (self.own, self.enemy) = rules::capture(from, to, self.own, self.enemy);
            self.left = rules::spend(self.left, from, to);
            self.enemy_budget = rules::victim_budget(self.enemy_budget, mv.captures());
            let goes_on = if mv.captures() {
                rules::capture_chain(reading, to, self.left, self.enemy)
            } else {
                rules::quiet_leg(reading, self.left)
            };
            if goes_on {
                self.moving = Some(to);
            }
        }
        let turn_ended = self.moving.is_none();

        if rules::win_timing(reading, turn_ended) && has_won(self.own, self.enemy) {
            self.outcome = Some(Outcome::Win(self.mover));
        } else if rules::draw_limits(reading, self.turns, self.moves) {
            self.outcome = Some(Outcome::Draw);
        }

        if turn_ended {
            self.end_turn(rules::stale_budget(mv == Move::Pass, self.left, self.own));
        }
    }

    /// Hands the move over. The player who moved keeps this budget for their next turn.
    #[inline(always)]
    pub(super) fn end_turn(&mut self, kept: u8) {
        self.left = self.enemy_budget;
        self.enemy_budget = kept;
        mem::swap(&mut self.own, &mut self.enemy);
        self.mover = !self.mover;
        self.moving = None;
    }

    /// The stones that may make the next leg.
    #[inline(always)]
    pub(super) fn movable(&self) -> Cells {
        rules::movable(self.own, self.moving)
    }

    /// Where the next leg of the stone on `from` may end.
    #[inline(always)]
    pub(super) fn leg_ends(&self, from: Cell) -> Cells {
        let ends = rules::leg(self.reading, from, self.left, self.own, self.enemy);
        rules::chain_ends(self.reading, self.moving, ends, self.enemy)
    }

    /// Where the next leg of any stone may end.
    fn all_leg_ends(self) -> Cells {
        let mut ends = Cells::EMPTY;
        for from in self.movable() {
            ends |= self.leg_ends(from);
        }
        ends
    }
}

/// Whether the player with the stones `own` has won.
#[inline(always)]
pub(super) fn has_won(own: Cells, enemy: Cells) -> bool {
    rules::elimination(enemy) || rules::flawless_win(own, enemy)
}

impl Playable for State {
    type Move = Move;

    fn status(&self) -> Status {
        match self.outcome {
            Some(outcome) => Status::Over(outcome),
            None => Status::ToMove(self.mover),
        }
    }

    fn possible_moves(&self) -> impl Iterator<Item = Move> {
        self.legal_moves()
    }

    fn after(&self, mv: Move) -> Self {
        State::after(self, mv).expect("the move is one of `possible_moves`")
    }
}
