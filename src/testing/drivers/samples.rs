//! How each type is made and shrunk, whichever framework asks.

use crate::{
    AnyPosition, Game, GameName,
    annuvin::{self, Reading},
    dualhex::{self, Board, Size},
    record::Record,
    testing::{
        generate::{
            self,
            games::{GameChoice, Stage},
            smaller,
            source::Source,
        },
        sample::{
            DualHexOfSize, FullBoard, LiveAnnuvin, LiveAnnuvinLudii, SetUpGame, WholeGame, WithMove,
        },
    },
};

pub(in crate::testing) type Smaller<T> = Box<dyn Iterator<Item = T>>;

/// Where a type's values come from.
pub(in crate::testing) enum Origin<T> {
    /// They are read off a legal game. proptest shrinks the game, and so keeps the value reachable.
    /// quickcheck keeps only the value, and shrinks that.
    Game {
        games: GameChoice,
        stage: Stage,
        read: fn(&Record) -> T,
    },
    Direct(fn(&mut Source<'_>) -> T),
}

pub(in crate::testing) trait Sample: Sized {
    const ORIGIN: Origin<Self>;

    /// Strictly smaller values, boldest first, and few enough to try in seconds.
    fn smaller(&self) -> Smaller<Self>;

    fn make(source: &mut Source<'_>) -> Self {
        match Self::ORIGIN {
            Origin::Game { games, stage, read } => read(&source.game(games, stage)),
            Origin::Direct(make) => make(source),
        }
    }
}

impl Sample for Record {
    const ORIGIN: Origin<Self> =
        Origin::Game { games: GameChoice::Any, stage: Stage::Generated, read: Self::clone };

    fn smaller(&self) -> Smaller<Self> {
        Box::new(generate::shrink(self))
    }
}

impl Sample for WholeGame {
    const ORIGIN: Origin<Self> =
        Origin::Direct(|source| Self(source.game(GameChoice::Any, Stage::Finished)));

    fn smaller(&self) -> Smaller<Self> {
        let bound = generate::measure(&self.0);
        let finished = generate::shrink(&self.0).map(generate::finished);
        Box::new(finished.filter(move |game| generate::measure(game) < bound).map(Self))
    }
}

impl Sample for SetUpGame {
    const ORIGIN: Origin<Self> = Origin::Direct(|source| Self(source.set_up_game(GameChoice::Any)));

    fn smaller(&self) -> Smaller<Self> {
        Box::new(generate::shrink(&self.0).filter(Record::is_set_up).map(Self))
    }
}

impl Sample for AnyPosition {
    const ORIGIN: Origin<Self> =
        Origin::Game { games: GameChoice::Any, stage: Stage::Any, read: |game| *game.position() };

    fn smaller(&self) -> Smaller<Self> {
        smaller::positions(*self)
    }
}

pub(in crate::testing) fn dualhex_end(game: &Record) -> dualhex::Position {
    game.position().dualhex().expect("the game is DualHex")
}

impl Sample for dualhex::Position {
    const ORIGIN: Origin<Self> =
        Origin::Game { games: GameChoice::DualHex, stage: Stage::Any, read: dualhex_end };

    fn smaller(&self) -> Smaller<Self> {
        Box::new(smaller::dualhex_positions(*self))
    }
}

fn annuvin_end(game: &Record) -> annuvin::Position {
    game.position().annuvin().expect("the game is Annuvin")
}

impl Sample for annuvin::Position {
    const ORIGIN: Origin<Self> =
        Origin::Game { games: GameChoice::Annuvin, stage: Stage::Any, read: annuvin_end };

    fn smaller(&self) -> Smaller<Self> {
        Box::new(smaller::fewer_stones(*self).chain(smaller::plainer(*self)))
    }
}

impl<const SIDE: u8> Sample for DualHexOfSize<SIDE> {
    const ORIGIN: Origin<Self> = Origin::Game {
        games: GameChoice::Only(GameName::DualHex(
            Size::new(SIDE).expect("a side is from 1 to 26"),
        )),
        stage: Stage::Any,
        read: |game| Self(dualhex_end(game)),
    };

    fn smaller(&self) -> Smaller<Self> {
        Box::new(self.0.smaller().filter(|at| at.size().get() == SIDE).map(Self))
    }
}

/// The last move of a game that has begun, and the position before it.
pub(in crate::testing) fn last_move<G: Game + Sample>(game: &Record) -> WithMove<G> {
    let Origin::Game { read, .. } = G::ORIGIN else { unreachable!("positions come from games") };
    let (&last, earlier) = game.moves().split_last().expect("the game has begun");
    let position = read(&game.prefix(earlier.len()));
    let mv = game.position().move_index(last).and_then(|index| position.move_at(index));
    WithMove(position, mv.expect("the move is this game's"))
}

impl<G: Game + Sample> Sample for WithMove<G> {
    const ORIGIN: Origin<Self> = match G::ORIGIN {
        Origin::Game { games, .. } => Origin::Game { games, stage: Stage::Begun, read: last_move },
        Origin::Direct(_) => panic!("positions come from games"),
    };

    /// The same move, and failing that a few others.
    fn smaller(&self) -> Smaller<Self> {
        let Self(position, mv) = *self;
        let same = position.smaller().filter(move |at| at.is_legal(mv));
        let others = position.smaller().flat_map(|at| {
            let stride = (at.legal_moves().len() / 8) | 1;
            at.legal_moves().step_by(stride).map(move |mv| Self(at, mv))
        });
        Box::new(same.map(move |at| Self(at, mv)).chain(others))
    }
}

impl Sample for Board {
    const ORIGIN: Origin<Self> = Origin::Direct(|source| {
        let size = source.size();
        source.board(size)
    });

    fn smaller(&self) -> Smaller<Self> {
        Box::new(smaller::narrower(*self).chain(smaller::thinner(*self)))
    }
}

impl Sample for FullBoard {
    const ORIGIN: Origin<Self> = Origin::Direct(|source| {
        let size = source.size();
        Self(source.full_board(size))
    });

    fn smaller(&self) -> Smaller<Self> {
        Box::new(smaller::narrower(self.0).chain(smaller::whiter(self.0)).map(Self))
    }
}

/// Whether a game can go on with these numbers of white and black stones.
pub(in crate::testing) const fn can_be_live(white: usize, black: usize) -> bool {
    matches!((white, black), (1..=6, 1..=6)) && !matches!((white, black), (6, 1) | (1, 6))
}

macro_rules! live {
    ($name:ident, $reading:expr) => {
        impl<const W: usize, const B: usize> Sample for $name<W, B> {
            const ORIGIN: Origin<Self> = {
                assert!(can_be_live(W, B), "no game goes on with these stones");
                Origin::Direct(|source| Self(source.live_annuvin($reading, W, B)))
            };

            fn smaller(&self) -> Smaller<Self> {
                Box::new(smaller::plainer(self.0).map(Self))
            }
        }
    };
}

live!(LiveAnnuvin, Reading::Published);
live!(LiveAnnuvinLudii, Reading::Ludii);
