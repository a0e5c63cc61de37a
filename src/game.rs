//! What the games share.

use core::{fmt, hash::Hash, str::FromStr};

use crate::{GameName, IllegalMove, InvalidPosition, Outcome, ParseError, Player, text};

pub(crate) mod sealed {
    pub trait Sealed {}
}

/// A position in one of the games. Only this crate implements it.
///
/// A *move* is one decision: a stone placed, or a leg travelled. A *turn* is one or more moves by
/// one player. Two things surprise people who write players:
///
/// - **Movers do not simply alternate.** Ask [`mover`](Self::mover) after every move, and negate a
///   score only when it changes; or search over [`turns`](Self::turns).
/// - **`annuvin` may never end.** Bound every search and every game.
///
/// `Display` and `FromStr` use the one-line [notation](crate::spec::notation). `Eq` and `Hash` cover
/// all that affects play, and never the last move. Nothing here allocates.
pub trait Game:
    sealed::Sealed
    + Copy
    + Eq
    + Hash
    + fmt::Debug
    + fmt::Display
    + FromStr<Err = InvalidPosition>
    + Send
    + Sync
    + 'static
{
    /// One decision.
    type Move: Copy
        + Ord
        + Hash
        + fmt::Debug
        + fmt::Display
        + FromStr<Err = ParseError>
        + Send
        + Sync
        + 'static;

    /// Which game this is.
    fn game(&self) -> GameName;

    /// Who moves next, or `None` once the game is over.
    fn mover(&self) -> Option<Player>;

    /// How the game ended, or `None` while it goes on.
    fn outcome(&self) -> Option<Outcome>;

    /// Each legal move once, in no promised order. `len` and `nth` are quick, so there is no need
    /// to collect the moves in order to count them or to pick one.
    fn legal_moves(&self) -> impl ExactSizeIterator<Item = Self::Move> + Clone + use<Self>;

    /// Whether `mv` is legal, and if not, which rule it breaks.
    fn check(&self, mv: Self::Move) -> Result<(), IllegalMove<Self::Move>>;

    /// Plays `mv` here. An illegal move changes nothing.
    fn play_in_place(&mut self, mv: Self::Move) -> Result<(), IllegalMove<Self::Move>>;

    /// Whether `mv` is legal.
    #[inline]
    fn is_legal(&self, mv: Self::Move) -> bool {
        self.check(mv).is_ok()
    }

    /// The position after `mv`.
    ///
    /// ```
    /// use hexrules::{Game, Player, dualhex::Position};
    ///
    /// let position = Position::default().play("WX@e5".parse()?)?.play("BX@c3".parse()?)?;
    /// assert_eq!(position.mover(), Some(Player::Black)); // Black has a second stone to place.
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    fn play(&self, mv: Self::Move) -> Result<Self, IllegalMove<Self::Move>> {
        let mut next = *self;
        next.play_in_place(mv)?;
        Ok(next)
    }

    /// Reads one move as a person typed it: like `parse`, but `-` may stand for a capture. The move
    /// may still be illegal.
    fn read_move(&self, text: &str) -> Result<Self::Move, ParseError> {
        text.parse()
    }

    /// Every way to finish the mover's turn, lazily. Orders and routes that lead to the same
    /// [`key`](Self::key) and outcome are listed once.
    ///
    /// ```
    /// use hexrules::{Game, dualhex::Position};
    ///
    /// let position = Position::default().play("WX@e5".parse()?)?;
    /// assert_eq!(position.turns().count(), 80 * 79 / 2 * 12); // Two cells, two different kinds.
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn turns(&self) -> impl Iterator<Item = Turn<Self>> + use<Self>;

    /// A hash for transposition tables, the same on every platform. It covers what `Eq` covers,
    /// except `annuvin-ludii`'s counts of turns and moves, and so the draw that they bring.
    fn key(&self) -> u64;

    /// How many move indexes this game has: the size of a policy vector.
    fn move_index_count(&self) -> usize;

    /// The index of any move on this game's board, legal or not; `None` for other moves. Indexes
    /// are dense, depend on the game alone, and [never change](crate::spec::notation).
    fn move_index(&self, mv: Self::Move) -> Option<usize>;

    /// The move that has this [index](Self::move_index).
    fn move_at(&self, index: usize) -> Option<Self::Move>;

    /// The board as lines of text, then a line that says how the game stands.
    fn diagram(&self) -> impl fmt::Display;

    /// Plays uniformly random legal moves until the game ends or `max_moves` have been played.
    /// `random` supplies random bits: [`seeded`](crate::seeded), or `|| rng.next_u64()`.
    ///
    /// ```
    /// use hexrules::{Game, dualhex::Position, seeded};
    ///
    /// let playout = Position::default().playout(10_000, seeded(1));
    /// assert!(playout.outcome.is_some() && playout.length <= 81);
    /// ```
    #[inline]
    fn playout(&self, max_moves: u32, random: impl FnMut() -> u64) -> Playout {
        self.playout_moves(max_moves, random, |_| {})
    }

    /// The same game as [`playout`](Self::playout), with each move handed to `on_move` in order.
    fn playout_moves(
        &self,
        max_moves: u32,
        random: impl FnMut() -> u64,
        on_move: impl FnMut(Self::Move),
    ) -> Playout;
}

/// How a random game went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Playout {
    /// `None` if the game was unfinished at the cap.
    pub outcome: Option<Outcome>,
    /// How many moves were played.
    pub length: u32,
}

/// One player's moves in a row, and where they lead. It prints as the moves.
#[derive(Clone, Copy, Debug)]
pub struct Turn<G: Game> {
    moves: [G::Move; LONGEST_TURN],
    length: usize,
    position: G,
}

/// Annuvin's largest budget. A `stop` or a `pass` takes the place of a leg.
pub(crate) const LONGEST_TURN: usize = 6;

impl<G: Game> Turn<G> {
    /// The moves, in a legal order.
    pub fn moves(&self) -> &[G::Move] {
        &self.moves[..self.length]
    }

    /// The position after them.
    pub fn position(&self) -> &G {
        &self.position
    }

    pub(crate) fn begin(from: &G, first: G::Move) -> Option<Self> {
        Some(Self { moves: [first; LONGEST_TURN], length: 1, position: from.play(first).ok()? })
    }

    pub(crate) fn then(mut self, mv: G::Move) -> Option<Self> {
        self.position.play_in_place(mv).ok()?;
        self.moves[self.length] = mv;
        self.length += 1;
        Some(self)
    }

    pub(crate) fn widen<H: Game<Move: From<G::Move>> + From<G>>(self) -> Turn<H> {
        let moves = self.moves.map(Into::into);
        Turn { moves, length: self.length, position: self.position.into() }
    }
}

impl<G: Game> fmt::Display for Turn<G> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        text::join(out, self.moves(), " ")
    }
}

/// Counts the sequences of exactly `depth` further moves. A game that ends sooner adds none.
///
/// ```
/// assert_eq!(hexrules::perft(&hexrules::annuvin::Position::default(), 3), 1639);
/// ```
pub fn perft<G: Game>(position: &G, depth: u8) -> u64 {
    match depth {
        0 => 1,
        1 => position.legal_moves().len() as u64,
        _ => position
            .legal_moves()
            .map(|mv| position.play(mv).map_or(0, |next| perft(&next, depth - 1)))
            .sum(),
    }
}
