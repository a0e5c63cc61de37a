//! proptest strategies for a game or size that you choose. Needs the feature `proptest`.
//!
//! `any::<T>()` works for records, positions, boards and the types in [`sample`](super::sample).
//! Every shrunk value keeps to its strategy's constraint, and every shrunk game is legal. A saved
//! regression holds only a seed, which gives another game after an upgrade, so keep the printed record.
//!
//! `prop_flat_map` over these strategies shrinks badly. proptest draws the inner value again many times for each
//! smaller game, and that uses up its shrinking steps. Instead, draw a `proptest::sample::Index` beside the game in a
//! tuple, and pick the move or position with that.
//!
//! ```
//! use hexrules::{Game, annuvin::Reading, testing::strategies};
//! use proptest::prelude::*;
//!
//! proptest!(|(position in strategies::live_annuvin(Reading::Published, 1..=2, 3..=3))| {
//!     prop_assert!(position.legal_moves().len() > 0);
//! });
//! ```

use std::{fmt::Debug, ops::RangeInclusive};

use proptest::strategy::Strategy;

use super::{
    drivers::{
        for_proptest::{self, shrinking},
        samples::{can_be_live, dualhex_end, last_move},
    },
    generate::{
        games::{GameChoice, Stage},
        smaller,
        source::Source,
    },
    sample::WithMove,
    trace::{Trace, strategy::Traces},
};
use crate::{
    AnyMove, AnyPosition, Game, GameName, Playable, Player,
    annuvin::{self, Reading},
    dualhex::{self, Board, Size},
    record::Record,
};

/// Games of `game`, as [`generate::game`](super::generate::game) makes them. In `annuvin`, about a quarter of the
/// games stop unfinished at 160 moves. A [`WholeGame`](super::sample::WholeGame) always ends.
///
/// ```
/// use hexrules::{GameName, dualhex::Size, testing::strategies};
/// use proptest::prelude::*;
///
/// let game = GameName::DualHex(Size::new(4).unwrap());
/// proptest!(|(record in strategies::games(game))| {
///     prop_assert!(record.result().is_some() && record.moves().len() <= 16);
/// });
/// ```
pub fn games(game: GameName) -> impl Strategy<Value = Record> {
    for_proptest::games(GameChoice::Only(game), Stage::Generated)
}

/// Reachable positions of `game`, from every stage of it.
///
/// ```
/// use hexrules::{AnyPosition, GameName, testing::strategies};
/// use proptest::prelude::*;
///
/// let game: GameName = "dualhex 3".parse().unwrap();
/// proptest!(|(position in strategies::positions(game))| {
///     prop_assert_eq!(position.to_string().parse::<AnyPosition>(), Ok(position));
/// });
/// ```
pub fn positions(game: GameName) -> impl Strategy<Value = AnyPosition> {
    for_proptest::games(GameChoice::Only(game), Stage::Any).prop_map(|game| *game.position())
}

/// Reachable DualHex positions of this size, from every stage of a game.
///
/// ```
/// use hexrules::{Game, dualhex::{Size, Symmetry}, testing::strategies};
/// use proptest::prelude::*;
///
/// proptest!(|(position in strategies::dualhex_positions(Size::new(4).unwrap()))| {
///     let turned = Symmetry::HalfTurn.map_position(&position);
///     prop_assert_eq!(turned.canonical_key(), position.canonical_key());
/// });
/// ```
pub fn dualhex_positions(size: Size) -> impl Strategy<Value = dualhex::Position> {
    let games = GameChoice::Only(GameName::DualHex(size));
    for_proptest::games(games, Stage::Any).prop_map(|game| dualhex_end(&game))
}

/// Reachable positions of `game`, each with a move that is legal in it.
///
/// ```
/// use hexrules::{Game, GameName, testing::strategies};
/// use proptest::prelude::*;
///
/// let game: GameName = "dualhex 3".parse().unwrap();
/// proptest!(|((position, mv) in strategies::positions_with_move(game))| {
///     prop_assert_ne!(position.play(mv).unwrap().key(), position.key());
/// });
/// ```
pub fn positions_with_move(game: GameName) -> impl Strategy<Value = (AnyPosition, AnyMove)> {
    for_proptest::games(GameChoice::Only(game), Stage::Begun).prop_map(|game| {
        let WithMove(position, mv) = last_move::<AnyPosition>(&game);
        (position, mv)
    })
}

/// Any arrangements of stones on a board of this size, as
/// [`generate::board`](super::generate::board) makes them.
///
/// ```
/// use hexrules::{Player, dualhex::{Size, rules::colour_win}, testing::strategies};
/// use proptest::prelude::*;
///
/// proptest!(|(board in strategies::boards(Size::default()))| {
///     prop_assert!(!(colour_win(&board, Player::White) && colour_win(&board, Player::Black)));
/// });
/// ```
pub fn boards(size: Size) -> impl Strategy<Value = Board> {
    shrinking(move |source| source.board(size), |&board| Box::new(smaller::thinner(board)))
}

/// Boards of this size with a stone on every cell.
///
/// ```
/// use hexrules::{Player, dualhex::{Size, rules}, testing::strategies};
/// use proptest::prelude::*;
///
/// proptest!(|(board in strategies::full_boards(Size::default()))| {
///     prop_assert!(rules::immediate_end(&board, Player::White).is_some());
/// });
/// ```
pub fn full_boards(size: Size) -> impl Strategy<Value = Board> {
    shrinking(move |source| source.full_board(size), |&board| Box::new(smaller::whiter(board)))
}

/// Unfinished DualHex positions of this size, from empty to nearly full. They are valid, but need not
/// be reachable.
///
/// ```
/// use hexrules::{Game, dualhex::Size, seeded, testing::strategies};
/// use proptest::prelude::*;
///
/// // From any position at all, a random game ends with a winner.
/// proptest!(|(position in strategies::live_dualhex(Size::new(5).unwrap()))| {
///     prop_assert!(position.playout(25, seeded(1)).outcome.is_some());
/// });
/// ```
pub fn live_dualhex(size: Size) -> impl Strategy<Value = dualhex::Position> {
    let fits = move |at: &dualhex::Position| at.size() == size && at.outcome().is_none();
    shrinking(
        move |source| source.live_dualhex(size),
        move |&position| Box::new(smaller::dualhex_positions(position).filter(fits)),
    )
}

/// Unfinished Annuvin positions with the given numbers of white and black stones. They are valid, but need not be
/// reachable.
///
/// ```
/// use hexrules::{Game, annuvin::Reading, testing::strategies};
/// use proptest::prelude::*;
///
/// // With five stones or more on each side, no turn has more than two moves.
/// proptest!(|(position in strategies::live_annuvin(Reading::Published, 5..=6, 5..=6))| {
///     prop_assert!(position.turns().all(|turn| turn.moves().len() <= 2));
/// });
/// ```
///
/// # Panics
///
/// It panics if no unfinished game has these numbers of stones. Each player needs one to six, and six against one is
/// already a win.
pub fn live_annuvin(
    reading: Reading,
    white: RangeInclusive<usize>,
    black: RangeInclusive<usize>,
) -> impl Strategy<Value = annuvin::Position> {
    let mut counts = Vec::new();
    for whites in (1..=6).filter(|count| white.contains(count)) {
        for blacks in (1..=6).filter(|count| black.contains(count)) {
            if can_be_live(whites, blacks) {
                counts.push((whites, blacks));
            }
        }
    }
    assert!(!counts.is_empty(), "no game goes on with {white:?} white and {black:?} black stones");
    let make = move |source: &mut Source<'_>| {
        let (whites, blacks) = counts[source.below(counts.len())];
        source.live_annuvin(reading, whites, blacks)
    };
    let fits = move |at: &annuvin::Position| {
        at.outcome().is_none()
            && white.contains(&at.stones(Player::White).len())
            && black.contains(&at.stones(Player::Black).len())
    };
    shrinking(make, move |&position| {
        let fewer = smaller::fewer_stones(position).filter(fits.clone());
        Box::new(fewer.chain(smaller::plainer(position)))
    })
}

/// Games of any rules, from the starts that `starts` makes. Use `Just(start)` for a single start.
///
/// Each game is played to its end, or to 1,000 moves. A failing game shrinks as in
/// [`trace::check`](super::trace::check), and then its start shrinks. Shrinking cuts games short, so a property must
/// be true of unfinished games. proptest allows only a few hundred shrinking steps by default, so `check` often finds
/// a shorter game. Raise `max_shrink_iters` for more.
///
/// If the rules fail to do [what every game must](super::trace::check#what-every-game-must-do), the test is aborted
/// with a shrunk game that shows it.
///
/// ```
/// use hexrules::{Player, annuvin::Position, testing::strategies};
/// use proptest::prelude::*;
///
/// // Nobody ever gains a stone.
/// proptest!(|(game in strategies::traces(Just(Position::default())))| {
///     for pair in game.states().windows(2) {
///         prop_assert!(pair[1].stones(Player::White).len() <= pair[0].stones(Player::White).len());
///     }
/// });
/// ```
pub fn traces<P: Playable + Debug + 'static>(
    starts: impl Strategy<Value = P>,
) -> impl Strategy<Value = Trace<P>> {
    Traces(starts)
}
