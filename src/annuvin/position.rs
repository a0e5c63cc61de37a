//! A valid position: a state of `step.rs`, behind the `Game` trait.

use core::fmt;

use super::{
    Cells, Move, Reading, conditions,
    fast::{images, moves::Moves, playout, turns::Turns},
    notation, rules,
    step::State,
};
use crate::{
    Cell, Game, GameName, IllegalMove, Outcome, ParseError, Player, Playout, Turn,
    game::sealed::Sealed, grid::hexagon, random::mix, text,
};

/// An Annuvin position. Play through the [`Game`] trait; make your own from a
/// [`Setup`](super::Setup). The default is the start of the published reading.
///
/// ```
/// use hexrules::{Game, Player, annuvin::Position};
///
/// let start: Position = "annuvin white=c3 black=a1,d4,g7 mover=white".parse()?;
/// let position = start.play("c3xd4".parse()?)?;
/// // White may capture again or stop, so the turn goes on.
/// assert_eq!(position.mover(), Some(Player::White));
/// assert_eq!(position.moving(), Some("d4".parse()?));
/// assert_eq!(position.play("stop".parse()?)?.mover(), Some(Player::Black));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[must_use = "`play` leaves a position as it is, and returns the next; `play_in_place` changes it"]
pub struct Position {
    pub(crate) state: State,
}

/// Who won, and by which of the two rules.
///
/// ```
/// use hexrules::{Game, Player, annuvin::Position};
///
/// let before: Position = "annuvin white=g5,f6,g6,e7,f7,g7 black=a1,e5 mover=white".parse()?;
/// let win = before.play("f6xe5".parse()?)?.win().unwrap();
/// assert_eq!(win.player, Player::White);
/// assert!(win.flawless);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Win {
    /// The winner.
    pub player: Player,
    /// `true` for a [flawless win](rules::flawless_win), of six stones against one. `false` for a
    /// win by [elimination](rules::elimination).
    pub flawless: bool,
}

impl From<Position> for State {
    #[inline]
    fn from(position: Position) -> Self {
        position.state
    }
}

impl Default for Position {
    fn default() -> Self {
        Self::new(Reading::default())
    }
}

impl Position {
    /// The starting position.
    pub fn new(reading: Reading) -> Self {
        Self { state: State::start(reading) }
    }

    /// Which reading is played.
    #[inline]
    pub fn reading(&self) -> Reading {
        self.state.reading
    }

    /// The stones of `player`.
    #[inline]
    pub fn stones(&self, player: Player) -> Cells {
        if player == self.state.mover { self.state.own } else { self.state.enemy }
    }

    /// A player's [budget](crate#glossary). For the mover, it is what is left to spend in this turn.
    /// For the other player, it is what their next turn starts with if they lose no more stones.
    #[inline]
    pub fn budget(&self, player: Player) -> u8 {
        if player == self.state.mover { self.state.left } else { self.state.enemy_budget }
    }

    /// In the middle of a turn, the stone that is on its way. No other may move.
    #[inline]
    pub fn moving(&self) -> Option<Cell> {
        self.state.moving
    }

    /// Who won and how. It is `None` while the game goes on, and after a draw.
    pub fn win(&self) -> Option<Win> {
        let Some(Outcome::Win(player)) = self.state.outcome else { return None };
        let flawless = rules::flawless_win(self.stones(player), self.stones(!player));
        Some(Win { player, flawless })
    }
}

impl Sealed for Position {}

impl Game for Position {
    type Move = Move;

    fn game(&self) -> GameName {
        GameName::Annuvin(self.state.reading)
    }

    #[inline]
    fn mover(&self) -> Option<Player> {
        if self.state.outcome.is_none() { Some(self.state.mover) } else { None }
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        self.state.outcome
    }

    #[inline(always)]
    fn legal_moves(&self) -> impl ExactSizeIterator<Item = Move> + Clone + use<> {
        Moves::new(&self.state)
    }

    #[inline(always)]
    fn is_legal(&self, mv: Move) -> bool {
        self.state.allows(mv)
    }

    #[inline(always)]
    fn check(&self, mv: Move) -> Result<(), IllegalMove<Move>> {
        if self.is_legal(mv) { Ok(()) } else { Err(conditions::objection(self.state, mv).to(mv)) }
    }

    #[inline(always)]
    fn play_in_place(&mut self, mv: Move) -> Result<(), IllegalMove<Move>> {
        self.check(mv)?;
        self.state.apply(mv);
        Ok(())
    }

    fn read_move(&self, text: &str) -> Result<Move, ParseError> {
        text.trim().parse().map(|mv| notation::as_meant(self, mv))
    }

    fn turns(&self) -> impl Iterator<Item = Turn<Self>> + use<> {
        Turns::new(*self)
    }

    #[inline]
    fn key(&self) -> u64 {
        // The first byte sets these keys apart from DualHex's.
        const ANNUVIN: u8 = 3;
        const NO_CELL: usize = 64;
        let State { reading, mover, own, enemy, left, enemy_budget, moving, .. } = self.state;
        let moving = moving.map_or(NO_CELL, hexagon::place_of) as u8;
        let small_fields = [ANNUVIN, reading as u8, mover as u8, left, enemy_budget, moving, 0, 0];
        mix(mix(mix(u64::from_le_bytes(small_fields)) ^ own.bits()) ^ enemy.bits())
    }

    #[inline]
    fn canonical_key(&self) -> u64 {
        Self { state: images::least(&self.state) }.key()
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
        playout::run(self.state, max_moves, random, on_move)
    }
}

#[cfg(hexrules_proofs)]
#[path = "../../proofs/rust/hooks/annuvin_position.rs"]
mod hooks;
