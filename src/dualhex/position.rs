//! A valid position: the game of `step.rs`, with what follows from the stones kept for speed.

use core::{fmt, hash};

use super::{
    Axis, Board, Cells, Move, Size, Stone, Symmetry, conditions,
    fast::{
        moves::{Kinds, Moves},
        packed::Packed,
        playout,
    },
    moves, notation, rules,
};
use crate::{
    Cell, Game, GameName, IllegalMove, InvalidPosition, Outcome, Player, Playout, PlayoutEvent,
    Turn, game::sealed::Sealed, text,
};

/// A DualHex position. Play through the [`Game`] trait. The default is the empty 9 × 9 board.
///
/// ```
/// use hexrules::{Game, Player, dualhex::Position};
///
/// let position = Position::default().play("WX@e5".parse()?)?.play("BX@c3".parse()?)?;
/// assert_eq!(position.mover(), Some(Player::Black));
///
/// // A position is stored as one line, and is checked when it is read.
/// let line = position.to_string();
/// assert_eq!(line, "dualhex 9 WX=e5 BX=c3 mover=black first=BX");
/// assert_eq!(line.parse::<Position>()?, position);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
#[must_use = "`play` leaves a position as it is, and returns the next; `play_in_place` changes it"]
#[repr(align(32))] // Aligned copies make `play` about a quarter quicker.
pub struct Position {
    size: Size,
    stones: Packed,
    first_stone: Option<Stone>,
    // The rest follows from the stones, and is kept for speed.
    placed: u16,
    winner: Option<Player>,
}

impl Default for Position {
    fn default() -> Self {
        Self::new(Size::default())
    }
}

/// Who won, and on which [axes](crate#glossary). At least one of the two is `true`.
///
/// ```
/// use hexrules::{Player, dualhex::Position};
///
/// // Three black discs join White's sides.
/// let position: Position = "dualhex 3 BD=a1,b1,c1 WX=a3,b3".parse()?;
/// let win = position.win().unwrap();
/// assert_eq!(win.player, Player::White);
/// assert!(win.by_shape && !win.by_colour);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Win {
    /// The winner.
    pub player: Player,
    /// Whether the winner's colour connects.
    pub by_colour: bool,
    /// Whether the winner's shape connects.
    pub by_shape: bool,
}

impl Position {
    /// The empty board, with White to open.
    pub fn new(size: Size) -> Self {
        Self { size, stones: Packed::new(size), first_stone: None, placed: 0, winner: None }
    }

    /// Makes a [set-up position](crate#glossary). The number of stones tells whose turn it is. In the
    /// middle of a turn (an even number of stones, and no winner) give the kind just placed as
    /// `first_stone`.
    ///
    /// ```
    /// use hexrules::{Game, InvalidPosition, Player, dualhex::{Position, Stone}};
    ///
    /// let board = "dualhex 5 WX=a1 BX=c3".parse()?;
    /// let position = Position::from_board(board, Some(Stone::BlackCross))?;
    /// assert_eq!(position.mover(), Some(Player::Black));
    /// assert_eq!(Position::from_board(board, None), Err(InvalidPosition::FirstStone));
    /// # Ok::<(), InvalidPosition>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If none of the stones could have opened the game, or `first_stone` does not fit the board.
    pub fn from_board(board: Board, first_stone: Option<Stone>) -> Result<Self, InvalidPosition> {
        let position = Self::assemble(board, first_stone);
        if position.placed > 0 && !board.placements().any(|mv| rules::opening(mv.stone)) {
            return Err(InvalidPosition::NoOpeningStone);
        }
        if first_stone.is_some() != position.in_mid_turn()
            || first_stone.is_some_and(|kind| board.stones(kind).is_empty())
        {
            return Err(InvalidPosition::FirstStone);
        }
        Ok(position)
    }

    /// The stones.
    #[inline]
    pub fn board(&self) -> Board {
        self.stones.board(self.size)
    }

    /// In the middle of a turn, the kind that the mover has placed and may not repeat.
    #[inline]
    pub fn first_stone(&self) -> Option<Stone> {
        self.first_stone
    }

    /// Who won and how, once the game is over.
    pub fn win(&self) -> Option<Win> {
        self.winner.map(|player| Win {
            player,
            by_colour: rules::colour_win(&self.board(), player),
            by_shape: rules::shape_win(&self.board(), player),
        })
    }

    /// A chain with which the winner connects on `axis`, and from which no stone can be spared.
    pub fn winning_chain(&self, axis: Axis) -> Option<Cells> {
        self.board().chain(self.winner?, axis)
    }

    /// Works out all that follows from the board, without checking anything.
    fn assemble(board: Board, first_stone: Option<Stone>) -> Self {
        let mut position = Self { first_stone, ..Self::new(board.size()) };
        for mv in board.placements() {
            position.stones.place(position.size, mv);
            position.placed += 1;
        }
        let winner = position.last_mover().and_then(|mover| rules::immediate_end(&board, mover));
        Self { winner, ..position }
    }

    /// A symmetry keeps the count of stones and the winner.
    pub(super) fn image(&self, symmetry: Symmetry) -> Self {
        let first_stone = self.first_stone.map(|stone| symmetry.map_stone(stone));
        Self { stones: self.stones.image(self.size, symmetry), first_stone, ..*self }
    }

    /// The size of the board.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    #[inline]
    pub(crate) fn placed(&self) -> usize {
        self.placed.into()
    }

    /// The kinds that the mover may place.
    #[inline]
    pub(super) fn kinds(&self) -> Kinds {
        match self.first_stone {
            Some(first) => Kinds::AFTER[first as usize],
            None if self.placed == 0 => Kinds::OPENING,
            None => Kinds::ANY,
        }
    }

    #[inline]
    fn allows(&self, stone: Stone) -> bool {
        match self.first_stone {
            Some(first) => rules::turn(first, stone),
            None => self.placed > 0 || rules::opening(stone),
        }
    }

    #[inline]
    fn last_mover(&self) -> Option<Player> {
        self.placed().checked_sub(1).map(rules::turn_owner)
    }

    #[inline]
    fn in_mid_turn(&self) -> bool {
        self.last_mover().is_some_and(|last| self.mover() == Some(last))
    }

    /// The turn's first stone and the winner, after a legal move that leaves these `connected`.
    #[inline(always)]
    fn progress(&self, mv: Move, connected: [bool; 2]) -> (Option<Stone>, Option<Player>) {
        let mover = rules::turn_owner(self.placed());
        if connected != [false; 2] {
            return (None, rules::mover_priority(mover, |player| connected[player as usize]));
        }
        let turn_goes_on = rules::turn_owner(self.placed() + 1) == mover;
        if turn_goes_on { (Some(mv.stone), None) } else { (None, None) }
    }

    /// The position after a legal move, whose stone is already among `stones`.
    #[inline(always)]
    fn after(&self, mv: Move, stones: Packed, connected: [bool; 2]) -> Self {
        let (first_stone, winner) = self.progress(mv, connected);
        Self { size: self.size, stones, first_stone, placed: self.placed + 1, winner }
    }

    /// Plays a move that is known to be legal.
    #[inline(always)]
    fn apply(&mut self, mv: Move) {
        let connected = self.stones.place(self.size, mv);
        (self.first_stone, self.winner) = self.progress(mv, connected);
        self.placed += 1;
    }

    #[inline(never)]
    fn apply_out_of_line(&mut self, mv: Move) {
        self.apply(mv);
    }

    /// Whether a cell of the board is empty.
    #[inline(always)]
    pub(super) fn is_open(&self, cell: Cell) -> bool {
        self.stones.is_open(cell)
    }
}

impl hash::Hash for Position {
    fn hash<H: hash::Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.key());
    }
}

impl Sealed for Position {}

impl Game for Position {
    type Move = Move;

    fn game(&self) -> GameName {
        GameName::DualHex(self.size)
    }

    #[inline]
    fn mover(&self) -> Option<Player> {
        if self.winner.is_none() { Some(rules::turn_owner(self.placed())) } else { None }
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        self.winner.map(Outcome::Win)
    }

    #[inline(always)]
    fn legal_moves(&self) -> impl ExactSizeIterator<Item = Move> + Clone + use<> {
        let open = if self.winner.is_some() { 0 } else { self.size.area() - self.placed() };
        Moves::new(self.stones.open_cells(), open, self.kinds())
    }

    #[inline(always)]
    fn is_legal(&self, mv: Move) -> bool {
        self.winner.is_none()
            && self.size.holds(mv.cell)
            && self.is_open(mv.cell)
            && self.allows(mv.stone)
    }

    #[inline(always)]
    fn check(&self, mv: Move) -> Result<(), IllegalMove<Move>> {
        if self.is_legal(mv) { Ok(()) } else { Err(conditions::objection(self, mv).to(mv)) }
    }

    #[inline(always)]
    fn play(&self, mv: Move) -> Result<Self, IllegalMove<Move>> {
        // Calls out of line get copies: one that borrowed `self` would keep it out of registers.
        if !self.is_legal(mv) {
            return Err(conditions::objection(&{ *self }, mv).to(mv));
        }
        // A smaller board is rebuilt from its few words, rather than copied with room for size 26.
        if let Packed::UpTo10(mut planes) = self.stones {
            let connected = planes.place(self.size, mv);
            return Ok(self.after(mv, Packed::UpTo10(planes), connected));
        }
        if let Packed::UpTo13(mut planes) = self.stones {
            let connected = planes.place(self.size, mv);
            return Ok(self.after(mv, Packed::UpTo13(planes), connected));
        }
        let mut next = *self;
        next.apply_out_of_line(mv);
        Ok(next)
    }

    #[inline]
    fn play_in_place(&mut self, mv: Move) -> Result<(), IllegalMove<Move>> {
        self.check(mv)?;
        self.apply(mv);
        Ok(())
    }

    fn turns(&self) -> impl Iterator<Item = Turn<Self>> + use<> {
        moves::turns(*self)
    }

    #[inline]
    fn key(&self) -> u64 {
        self.stones.least_key(self.size, self.first_stone, [Symmetry::Identity])
    }

    #[inline]
    fn canonical_key(&self) -> u64 {
        self.stones.least_key(self.size, self.first_stone, Symmetry::ALL)
    }

    fn move_index_count(&self) -> usize {
        4 * self.size.area()
    }

    fn move_index(&self, mv: Move) -> Option<usize> {
        mv.index(self.size)
    }

    fn move_at(&self, index: usize) -> Option<Move> {
        Move::at(index, self.size)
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
        playout::one(self, max_moves, random, on_move)
    }

    #[inline]
    fn playouts_with(
        &self,
        count: u64,
        max_moves: u32,
        random: impl FnMut() -> u64,
        on_event: impl FnMut(PlayoutEvent<Move>),
    ) {
        playout::many(self, count, max_moves, random, on_event);
    }
}

#[cfg(hexrules_proofs)]
#[path = "../../proofs/rust/hooks/dualhex_position.rs"]
pub mod hooks;
