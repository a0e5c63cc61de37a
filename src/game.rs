//! What the games share.

use core::{fmt, hash::Hash, str::FromStr};

use crate::{
    GameName, IllegalMove, InvalidPosition, Outcome, ParseError, Player, Playout, PlayoutEvent,
    Tally, text,
};

pub(crate) mod sealed {
    pub trait Sealed {}
}

/// A position in one of the games. Only this crate implements it. For rules of your own, implement
/// [`Playable`](crate::Playable).
///
/// A [move](crate#glossary) is one decision: a stone placed, or a [leg](crate#glossary) travelled. A
/// [turn](crate#glossary) is one or more moves by one player. Two things surprise people who write
/// players:
///
/// - **Movers do not simply alternate.** Ask [`mover`](Self::mover) after every move, and negate a
///   score only when it changes; or search over [`turns`](Self::turns).
/// - **`annuvin` may never end.** Bound every search and every game.
///
/// `Display` and `FromStr` use the one-line [notation](crate::spec::notation). `Eq` and `Hash` cover
/// all that affects play, and never the last move. Nothing here allocates.
///
/// ```
/// use hexrules::{Game, Outcome, annuvin, dualhex};
///
/// /// A move with which the mover wins immediately, in any game.
/// fn winning_move<G: Game>(position: &G) -> Option<G::Move> {
///     let win = Outcome::Win(position.mover()?);
///     position.legal_moves().find(|&mv| position.play(mv).unwrap().outcome() == Some(win))
/// }
///
/// let duel: annuvin::Position = "annuvin white=a1 black=g7 mover=white".parse()?;
/// assert_eq!(winning_move(&duel), Some("a1xg7".parse()?));
/// assert_eq!(winning_move(&dualhex::Position::default()), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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

    /// Lists each legal move once, in no promised order. `len` and `nth` are quick, so there is no need
    /// to collect the moves in order to count them or to pick one.
    fn legal_moves(&self) -> impl ExactSizeIterator<Item = Self::Move> + Clone + use<Self>;

    /// Whether `mv` is legal.
    ///
    /// ```
    /// use hexrules::{Game, Rule, annuvin::Position};
    ///
    /// let refusal = Position::default().check("g5-e3".parse()?).unwrap_err();
    /// assert_eq!(refusal.rule(), Rule::Budget);
    /// assert_eq!(refusal.reason(), "the leg is longer than what is left of the budget");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If it is not, with the rule that it breaks.
    fn check(&self, mv: Self::Move) -> Result<(), IllegalMove<Self::Move>>;

    /// Plays `mv` here, which saves the copy that [`play`](Self::play) makes.
    ///
    /// # Errors
    ///
    /// If `mv` is illegal. The position is then unchanged.
    fn play_in_place(&mut self, mv: Self::Move) -> Result<(), IllegalMove<Self::Move>>;

    /// Whether `mv` is legal.
    #[inline]
    fn is_legal(&self, mv: Self::Move) -> bool {
        self.check(mv).is_ok()
    }

    /// The position after `mv`. This one stays as it is.
    ///
    /// ```
    /// use hexrules::{Game, Player, dualhex::Position};
    ///
    /// let position = Position::default().play("WX@e5".parse()?)?.play("BX@c3".parse()?)?;
    /// assert_eq!(position.mover(), Some(Player::Black)); // Black has a second stone to place.
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// To drop the result is a mistake, and the compiler warns of it:
    ///
    /// ```compile_fail
    /// # #![deny(unused_must_use)]
    /// # use hexrules::Game;
    /// # let position = hexrules::dualhex::Position::default();
    /// position.play("WX@e5".parse()?)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `mv` is illegal, with the rule that it breaks.
    #[inline]
    fn play(&self, mv: Self::Move) -> Result<Self, IllegalMove<Self::Move>> {
        let mut next = *self;
        next.play_in_place(mv)?;
        Ok(next)
    }

    /// Reads one move as a person typed it: like `parse`, but `-` may stand for a capture, and white
    /// space may surround it. The move may still be illegal.
    ///
    /// ```
    /// use hexrules::{Game, annuvin::Position};
    ///
    /// let position: Position = "annuvin white=a1 black=b2,g7 mover=white".parse()?;
    /// assert_eq!(position.read_move(" A1-B2\n")?.to_string(), "a1xb2");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `text` is not one move of this game.
    fn read_move(&self, text: &str) -> Result<Self::Move, ParseError> {
        text.trim().parse()
    }

    /// Lists every way to finish the mover's turn, and finds each only when it is asked for. Orders and routes that lead to the same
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

    /// A [`key`](Self::key) that is the same for all the positions that the game's symmetries map to each other.
    /// Apart from hash collisions, no other position has it. Such positions have the same value, so a search can
    /// share one entry among them, but their best moves differ.
    ///
    /// ```
    /// use hexrules::{Game, dualhex::Position};
    ///
    /// let after = |text: &str| Position::default().play(text.parse().unwrap()).unwrap();
    /// assert_eq!(after("WX@a1").canonical_key(), after("BD@i9").canonical_key());
    /// assert_ne!(after("WX@a1").canonical_key(), after("WX@a9").canonical_key());
    /// ```
    ///
    /// The canonical key is the plain key of one of the position's images. To keep a best move in a table, store the
    /// move as it is in that image, and map it back with the inverse symmetry:
    ///
    /// ```
    /// use std::collections::HashMap;
    ///
    /// use hexrules::{Game, annuvin::{Position, Symmetry}};
    ///
    /// /// The symmetry that maps a position to its canonical image.
    /// fn to_canonical(position: &Position) -> Symmetry {
    ///     let fits = |symmetry: &Symmetry| symmetry.map_position(position).key() == position.canonical_key();
    ///     Symmetry::ALL.into_iter().find(fits).unwrap()
    /// }
    ///
    /// let mut best_moves = HashMap::new();
    /// let searched: Position = "annuvin white=a1 black=b1,b3 mover=white".parse()?;
    /// let stored = to_canonical(&searched).map_move("a1xb1".parse()?).unwrap();
    /// best_moves.insert(searched.canonical_key(), stored);
    ///
    /// // This is the same position, turned by a sixth of a turn.
    /// let turned: Position = "annuvin white=d1 black=e2,c2 mover=white".parse()?;
    /// let stored = best_moves[&turned.canonical_key()];
    /// assert_eq!(to_canonical(&turned).inverse().map_move(stored), Some("d1xe2".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn canonical_key(&self) -> u64;

    /// How many move indexes this game has: the size of a policy vector.
    fn move_index_count(&self) -> usize;

    /// The index of any move on this game's board, legal or not; `None` for other moves. Indexes
    /// are dense, depend on the game alone, and [never change](crate::spec::notation).
    ///
    /// ```
    /// use hexrules::{Game, annuvin::Position};
    ///
    /// // The mask of legal moves for a policy vector.
    /// let position = Position::default();
    /// let mut is_legal = vec![false; position.move_index_count()];
    /// for mv in position.legal_moves() {
    ///     is_legal[position.move_index(mv).unwrap()] = true;
    /// }
    /// assert_eq!(is_legal.iter().filter(|&&legal| legal).count(), 11);
    /// ```
    fn move_index(&self, mv: Self::Move) -> Option<usize>;

    /// The move that has this [index](Self::move_index).
    fn move_at(&self, index: usize) -> Option<Self::Move>;

    /// The board as lines of text, then a line that says how the game stands.
    fn diagram(&self) -> impl fmt::Display;

    /// Plays uniformly random legal moves until the game ends or `max_moves` have been played.
    ///
    /// `random` seeds the game: pass [`seeded`](crate::seeded), or `|| rng.next_u64()`. Its
    /// numbers are mixed, so 32 random bits in each are enough.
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

    /// Plays the same game as [`playout`](Self::playout), and hands each move to `on_move` in order.
    ///
    /// ```
    /// use hexrules::{Game, dualhex::Position, seeded};
    ///
    /// let mut position = Position::default();
    /// let playout = Position::default().playout_moves(10_000, seeded(1), |mv| {
    ///     position.play_in_place(mv).unwrap();
    /// });
    /// assert_eq!(position.outcome(), playout.outcome);
    /// ```
    fn playout_moves(
        &self,
        max_moves: u32,
        random: impl FnMut() -> u64,
        on_move: impl FnMut(Self::Move),
    ) -> Playout;

    /// Plays `count` independent [playouts](Self::playout), and adds up how they went.
    ///
    /// DualHex plays up to 16 games side by side, which is several times as fast as one by one.
    /// A `count` that is a multiple of 16 wastes no work.
    ///
    /// ```
    /// use hexrules::{Game, dualhex::Position, seeded};
    ///
    /// let tally = Position::default().playouts(1000, 10_000, seeded(1));
    /// assert_eq!(tally.white + tally.black, 1000);
    /// ```
    #[inline]
    fn playouts(&self, count: u64, max_moves: u32, random: impl FnMut() -> u64) -> Tally {
        let mut tally = Tally::default();
        self.playouts_with(count, max_moves, random, |event| {
            if let PlayoutEvent::End(playout) = event {
                tally += playout.into();
            }
        });
        tally
    }

    /// Plays the same games as [`playouts`](Self::playouts), and reports them to `on_event` one after another. Each
    /// game gives its moves in order, and then its end.
    ///
    /// ```
    /// use hexrules::{Game, PlayoutEvent, dualhex::Position, seeded};
    ///
    /// let start = Position::default();
    /// let mut replayed = start;
    /// start.playouts_with(20, 10_000, seeded(1), |event| match event {
    ///     PlayoutEvent::Move(mv) => replayed.play_in_place(mv).unwrap(),
    ///     PlayoutEvent::End(playout) => {
    ///         assert_eq!(playout.outcome, replayed.outcome());
    ///         replayed = start;
    ///     }
    /// });
    /// ```
    #[inline]
    fn playouts_with(
        &self,
        count: u64,
        max_moves: u32,
        mut random: impl FnMut() -> u64,
        mut on_event: impl FnMut(PlayoutEvent<Self::Move>),
    ) {
        for _ in 0..count {
            let on_move = |mv| on_event(PlayoutEvent::Move(mv));
            let playout = self.playout_moves(max_moves, &mut random, on_move);
            on_event(PlayoutEvent::End(playout));
        }
    }
}

/// One player's moves in a row, and where they lead. [`Game::turns`] lists them. It prints as the
/// moves.
///
/// ```
/// use hexrules::{Game, Player, annuvin::Position};
///
/// // The turn that captures the most stones.
/// let start: Position = "annuvin white=c3 black=a1,d4,g7 mover=white".parse()?;
/// let best = start.turns().min_by_key(|turn| turn.position().stones(Player::Black).len()).unwrap();
/// assert_eq!(best.moves().iter().filter(|mv| mv.captures()).count(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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

    /// No moves yet. The `filler` is never shown.
    pub(crate) fn empty(from: &G, filler: G::Move) -> Self {
        Self { moves: [filler; LONGEST_TURN], length: 0, position: *from }
    }

    pub(crate) fn begin(from: &G, first: G::Move) -> Option<Self> {
        Self::empty(from, first).followed_by(first)
    }

    pub(crate) fn followed_by(mut self, mv: G::Move) -> Option<Self> {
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

/// Turns are equal if they have the same moves, in the same order, and lead to the same position.
impl<G: Game> PartialEq for Turn<G> {
    fn eq(&self, other: &Self) -> bool {
        self.moves() == other.moves() && self.position == other.position
    }
}

impl<G: Game> Eq for Turn<G> {}

impl<G: Game> fmt::Display for Turn<G> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        text::pad(out, |out| text::join(out, self.moves(), " "))
    }
}
