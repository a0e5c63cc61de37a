//! A valid position: the game of `step.rs`, with short cuts and with reasons for refusals.

use core::fmt;

use super::{
    Cells, Move, Reading, Setup,
    fast::{images, moves::Moves, playout, turns::Turns},
    notation, rules,
};
use crate::{
    Cell, Game, GameName, IllegalMove, Outcome, ParseError, Player, Playout, Rule, Turn,
    game::sealed::Sealed, grid::hexagon, random::mix, text,
};

/// An Annuvin position. Play through the [`Game`] trait; make your own from a [`Setup`]. The
/// default is the start of the published reading.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[must_use = "`play` leaves a position as it is, and returns the next; `play_in_place` changes it"]
pub struct Position {
    pub(super) reading: Reading,
    /// Whose turn it is, or would be if the game went on.
    pub(super) next: Player,
    /// The stones and budget of `next`, then of the other player.
    pub(super) own: Cells,
    pub(super) enemy: Cells,
    pub(super) left: u8,
    pub(super) enemy_budget: u8,
    pub(super) moving: Option<Cell>,
    pub(super) turns: u16,
    pub(super) moves: u16,
    pub(super) outcome: Option<Outcome>,
}

impl Default for Position {
    fn default() -> Self {
        Self::new(Reading::default())
    }
}

impl Position {
    /// The starting position.
    pub fn new(reading: Reading) -> Self {
        let [white, black] = Player::ALL.map(rules::setup);
        Setup::new(reading, white, black, Player::White).assemble()
    }

    /// Which reading is played.
    #[inline]
    pub fn reading(&self) -> Reading {
        self.reading
    }

    /// The stones of `player`.
    #[inline]
    pub fn stones(&self, player: Player) -> Cells {
        if player == self.next { self.own } else { self.enemy }
    }

    /// For the mover, what is left to spend in this turn. For the other player, what their next
    /// turn starts with if they lose no more stones.
    #[inline]
    pub fn budget(&self, player: Player) -> u8 {
        if player == self.next { self.left } else { self.enemy_budget }
    }

    /// In the middle of a turn, the stone that is on its way. No other may move.
    #[inline]
    pub fn moving(&self) -> Option<Cell> {
        self.moving
    }

    /// The stones that may make the next leg.
    #[inline]
    pub(super) fn movable(&self) -> Cells {
        match self.outcome {
            Some(_) => Cells::EMPTY,
            None => rules::movable(self.own, self.moving),
        }
    }

    /// Where the next leg of the stone on `from` may end.
    #[inline(always)]
    pub(super) fn leg_ends(&self, from: Cell) -> Cells {
        let ends = rules::leg(self.reading, from, self.left, self.own, self.enemy);
        rules::chain_ends(self.reading, self.moving, ends, self.enemy)
    }

    /// The legal move that is no leg, if there is one. At the start of a turn some stone always has
    /// a leg (the theorem `can_begin_turn`), so only a moving stone can be stuck.
    #[inline(always)]
    pub(super) fn ending(&self) -> Option<Move> {
        let at = self.moving.filter(|_| self.outcome.is_none())?;
        if rules::stop(self.reading, self.moving) {
            return Some(Move::Stop);
        }
        rules::pass(self.reading, self.leg_ends(at)).then_some(Move::Pass)
    }

    /// Plays a move that is known to be legal.
    #[inline(always)]
    pub(super) fn apply(&mut self, mv: Move) {
        (self.turns, self.moves) = self.counts_after_move();
        self.moving = None;
        if let Some((from, to)) = mv.leg() {
            (self.own, self.enemy) = rules::capture(from, to, self.own, self.enemy);
            self.left = rules::spend(self.left, from, to);
            self.enemy_budget = rules::victim_budget(self.enemy_budget, mv.captures());
            let goes_on = match mv.captures() {
                true => rules::capture_chain(self.reading, to, self.left, self.enemy),
                false => rules::quiet_leg(self.reading, self.left),
            };
            self.moving = goes_on.then_some(to);
        }
        if self.moving.is_none() {
            self.end_turn(rules::stale_budget(mv == Move::Pass, self.left, self.own));
        }
        self.outcome = self.judge();
    }

    /// Ludii's counts of turns begun and of moves, after one more move.
    #[inline]
    pub(super) fn counts_after_move(&self) -> (u16, u16) {
        rules::count_move(self.reading, self.turns, self.moves, self.moving.is_none())
    }

    /// Hands the move over. The player who moved keeps `budget` for their next turn.
    #[inline]
    pub(super) fn end_turn(&mut self, budget: u8) {
        (self.left, self.enemy_budget) = (self.enemy_budget, budget);
        (self.own, self.enemy) = (self.enemy, self.own);
        (self.next, self.moving) = (!self.next, None);
    }

    /// How the game stands. A winning move leaves nothing to capture or no budget, so in both
    /// readings it has ended its turn by the time it counts, and the loser is `next`.
    #[inline(always)]
    pub(super) fn judge(&self) -> Option<Outcome> {
        if rules::win_timing(self.reading, self.moving.is_none()) && self.has_won(!self.next) {
            return Some(Outcome::Win(!self.next));
        }
        rules::draw_limits(self.reading, self.turns, self.moves).then_some(Outcome::Draw)
    }

    #[inline]
    pub(super) fn has_won(&self, player: Player) -> bool {
        let (own, enemy) = (self.stones(player), self.stones(!player));
        rules::elimination(enemy) || rules::flawless_win(own, enemy)
    }

    /// The rule that an illegal move breaks, and how.
    #[cold]
    fn objection(&self, mv: Move) -> (Rule, &'static str) {
        if self.outcome.is_some() {
            return (Rule::GameOver, "the game is over");
        }
        let Some((from, to)) = mv.leg() else {
            return match (mv, self.reading) {
                (Move::Pass, Reading::Published) => (Rule::Pass, "annuvin has no pass"),
                (Move::Pass, _) => (Rule::Pass, "a leg is possible"),
                (_, Reading::Published) => (Rule::CaptureChain, "there is no capture to decline"),
                _ => (Rule::CaptureChain, "annuvin-ludii has no stop"),
            };
        };
        let in_line = Cells::in_sight(from, Cells::EMPTY).contains(to);
        if !rules::board().contains(from) || !rules::board().contains(to) {
            (Rule::Board, "that cell is off the board")
        } else if !self.own.contains(from) {
            (Rule::Budget, "the mover has no stone on the first cell")
        } else if !self.movable().contains(from) {
            (Rule::Budget, "only one stone moves in a turn")
        } else if from == to {
            (Rule::Capture, "a leg cannot end where it began")
        } else if self.own.contains(to) {
            (Rule::Capture, "a leg cannot end on one of the mover's stones")
        } else if mv.captures() && !self.enemy.contains(to) {
            (Rule::Capture, "there is no enemy stone to capture")
        } else if !mv.captures() && self.enemy.contains(to) {
            (Rule::Capture, "a leg onto an enemy stone is a capture, written with x")
        } else if rules::stop(self.reading, self.moving) && !mv.captures() {
            (Rule::CaptureChain, "after a capture the stone captures again or stops")
        } else if self.reading == Reading::Ludii && !in_line {
            (Rule::Leg, "a leg follows a straight line")
        } else if from.distance(to) <= self.left {
            (Rule::Leg, "a leg cannot pass an enemy stone")
        } else if self.moving.is_none() && from.distance(to) <= rules::budget(self.own) {
            (Rule::StaleBudget, "the mover passed last turn, so this turn is short")
        } else {
            (Rule::Budget, "the leg is longer than what is left of the budget")
        }
    }
}

impl Sealed for Position {}

impl Game for Position {
    type Move = Move;

    fn game(&self) -> GameName {
        GameName::Annuvin(self.reading)
    }

    #[inline]
    fn mover(&self) -> Option<Player> {
        self.outcome.is_none().then_some(self.next)
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    #[inline(always)]
    fn legal_moves(&self) -> impl ExactSizeIterator<Item = Move> + Clone + use<> {
        Moves::new(self)
    }

    #[inline(always)]
    fn is_legal(&self, mv: Move) -> bool {
        let Some((from, to)) = mv.leg() else { return self.ending() == Some(mv) };
        self.movable().contains(from)
            && self.leg_ends(from).contains(to)
            && self.enemy.contains(to) == mv.captures()
    }

    #[inline(always)]
    fn check(&self, mv: Move) -> Result<(), IllegalMove<Move>> {
        if self.is_legal(mv) {
            return Ok(());
        }
        let (rule, reason) = self.objection(mv);
        Err(IllegalMove { refused: mv, rule, reason })
    }

    #[inline(always)]
    fn play_in_place(&mut self, mv: Move) -> Result<(), IllegalMove<Move>> {
        self.check(mv).map(|()| self.apply(mv))
    }

    fn read_move(&self, text: &str) -> Result<Move, ParseError> {
        text.parse().map(|mv| notation::as_meant(self, mv))
    }

    fn turns(&self) -> impl Iterator<Item = Turn<Self>> + use<> {
        Turns::new(*self)
    }

    #[inline]
    fn key(&self) -> u64 {
        let moving = self.moving.map_or(64, hexagon::place_of) as u8;
        let (reading, next) = (self.reading as u8, self.next as u8);
        let state =
            u64::from_le_bytes([3, reading, next, self.left, self.enemy_budget, moving, 0, 0]);
        mix(mix(mix(state) ^ self.own.bits()) ^ self.enemy.bits())
    }

    #[inline]
    fn canonical_key(&self) -> u64 {
        images::least(self).key()
    }

    fn move_index_count(&self) -> usize {
        Move::INDEX_COUNT
    }

    fn move_index(&self, mv: Move) -> Option<usize> {
        mv.index()
    }

    fn move_at(&self, index: usize) -> Option<Move> {
        Move::at(index)
    }

    fn diagram(&self) -> impl fmt::Display {
        text::Shown(|out| notation::draw(self, out))
    }

    #[inline]
    fn playout_moves(
        &self,
        max_moves: u32,
        random: impl FnMut() -> u64,
        on_move: impl FnMut(Move),
    ) -> Playout {
        playout::run(*self, max_moves, random, on_move)
    }
}
