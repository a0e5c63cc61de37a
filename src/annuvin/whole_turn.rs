//! A whole turn as one word, such as `a1xc3xe5`. spec/protocol.md gives the form.
//!
//! The engine, `replay`, `perft` and the conformance kit all read such a word with
//! [`WholeTurn::moves`].

use alloc::{
    collections::{BTreeSet, VecDeque},
    vec::Vec,
};
use core::{fmt, str::FromStr};

use super::{Cells, Move, Position, Reading, conditions, notation, rules, step::State};
use crate::{Cell, Game, ParseError, Rule, Turn, cursor::Cursor, error::Objection};

/// A word as it is spelt, legal or not.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct WholeTurn {
    pub origin: Cell,
    /// There is at least one.
    pub links: Vec<Link>,
}

/// `x` or `-`, and a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Link {
    pub to: Cell,
    pub captures: bool,
}

impl WholeTurn {
    pub const EXPECTED: ParseError = ParseError("a whole turn such as f6-e5 or a1xc3xe5");

    /// The word for the moves of a turn from `start`, with its captures in the order of play.
    pub fn of(start: &Position, moves: &[Move]) -> Self {
        let first_cell = moves.iter().find_map(|mv| mv.leg()).map(|(from, _)| from);
        let origin = first_cell.or(start.moving()).expect("a turn begins with a leg");
        let mut links = Vec::new();
        let mut last = Link { to: origin, captures: false };
        for mv in moves {
            if let Some((_, to)) = mv.leg() {
                last = Link { to, captures: mv.captures() };
                if last.captures {
                    links.push(last);
                }
            }
        }
        if !last.captures {
            links.push(last);
        }
        Self { origin, links }
    }

    /// The word that a chain of legs spells; `None` for no legs, `stop` or `pass`.
    pub fn from_legs(legs: &[Move]) -> Option<Self> {
        let (origin, _) = legs.first()?.leg()?;
        let mut links = Vec::new();
        for mv in legs {
            links.push(Link { to: mv.leg()?.1, captures: mv.captures() });
        }
        Some(Self { origin, links })
    }

    /// Whether it names only captures and a destination, and no cell that it merely passes.
    pub fn is_well_formed(&self) -> bool {
        self.links.split_last().is_some_and(|(_, earlier)| earlier.iter().all(|link| link.captures))
    }

    pub fn destination(&self) -> Cell {
        self.links.last().map_or(self.origin, |link| link.to)
    }

    pub fn captures(&self) -> impl Iterator<Item = Cell> {
        self.links.iter().filter(|link| link.captures).map(|link| link.to)
    }

    /// The fewest steps that visit the word's cells in order.
    pub fn length(&self) -> usize {
        let mut at = self.origin;
        let mut length = 0;
        for link in &self.links {
            length += usize::from(at.distance(link.to));
            at = link.to;
        }
        length
    }

    /// The fewest moves that make this turn. They capture in the word's order if that can be done.
    pub fn moves(&self, position: &Position) -> Result<Vec<Move>, Objection> {
        self.check_cells(&position.state)?;
        let mut routes = Vec::from([(self.origin, self.destination())]);
        if self.origin == self.destination() {
            // A turn that ends where it began is the same whichever stone makes it.
            let others = position.state.movable() - Cells::only(self.origin);
            routes.extend(others.iter().map(|stone| (stone, stone)));
        }
        for (from, to) in routes {
            for in_order in [true, false] {
                if let Some(turn) = self.search(position, from, to, in_order) {
                    return Ok(turn.moves().to_vec());
                }
            }
        }
        Err(self.why_no_route(&position.state))
    }

    /// Checks all that does not depend on the route.
    fn check_cells(&self, state: &State) -> Result<(), Objection> {
        const ON_THE_WAY: Objection =
            Objection::new(Rule::QuietLeg, "a turn names only its captures and its destination");
        const TWICE: Objection = Objection::new(Rule::Capture, "a stone is captured only once");
        let board = rules::board();
        let end = self.destination();
        let captures: Cells = self.captures().collect();
        let published = state.reading == Reading::Published;

        let conditions = [
            Objection::GAME_OVER.when(state.outcome.is_some()),
            Objection::OFF_BOARD.when(!board.contains(self.origin)),
            Objection::OFF_BOARD.when(self.links.iter().any(|link| !board.contains(link.to))),
            conditions::NO_STONE.when(!state.own.contains(self.origin)),
            conditions::SECOND_STONE.when(!state.movable().contains(self.origin)),
            ON_THE_WAY.when(!self.is_well_formed()),
            TWICE.when(captures.len() != self.captures().count()),
            conditions::ONTO_FRIEND.when(end != self.origin && state.own.contains(end)),
            conditions::NO_ENEMY.when(!(captures - state.enemy).is_empty()),
            conditions::UNMARKED.when((state.enemy - captures).contains(end)),
            conditions::LEAVES_CHAIN
                .when(published && !captures.is_empty() && !captures.contains(end)),
            conditions::STAYS.when(published && end == self.origin && state.moving.is_none()),
        ];
        Objection::first(&conditions).map_or(Ok(()), Err)
    }

    /// Searches breadth first for a turn of one stone that makes exactly the word's captures.
    fn search(
        &self,
        start: &Position,
        from: Cell,
        to: Cell,
        in_order: bool,
    ) -> Option<Turn<Position>> {
        let wanted: Vec<Cell> = self.captures().collect();
        let mut seen = BTreeSet::new();
        let mut queue = VecDeque::from([(Turn::empty(start, Move::Stop), from)]);
        while let Some((turn, at)) = queue.pop_front() {
            let state = turn.position().state;
            let taken = start.state.enemy.len() - state.enemy.len();
            let still_wanted =
                if in_order { &wanted[taken..wanted.len().min(taken + 1)] } else { &wanted };
            let legs = state
                .leg_ends(at)
                .iter()
                .map(|end| Move::along(at, end, state.enemy.contains(end)));
            for mv in legs.chain([Move::Stop, Move::Pass]) {
                let end = mv.leg().map_or(at, |(_, end)| end);
                let is_unwanted = mv.captures() && !still_wanted.contains(&end);
                if is_unwanted || at.distance(end) + end.distance(to) > state.left {
                    continue;
                }
                let Some(next) = turn.followed_by(mv) else { continue };
                if next.position().mover() == start.mover() {
                    if seen.insert(next.position().key()) {
                        queue.push_back((next, end));
                    }
                } else if end == to && taken + usize::from(mv.captures()) == wanted.len() {
                    return Some(next);
                }
            }
        }
        None
    }

    fn why_no_route(&self, state: &State) -> Objection {
        if self.length() <= state.left.into() {
            Objection::new(Rule::Leg, "no straight legs do that and spend the whole budget")
        } else if state.moving.is_none() && self.length() <= rules::budget(state.own).into() {
            conditions::STALE
        } else {
            Objection::new(Rule::Budget, "the turn is longer than the budget")
        }
    }
}

impl Position {
    /// For `perft --turns`: the word for the moves of a turn from here. It is no part of the API.
    #[doc(hidden)]
    pub fn word_for_turn(&self, turn: &Turn<Self>) -> impl fmt::Display + use<> {
        WholeTurn::of(self, turn.moves())
    }
}

impl fmt::Display for WholeTurn {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.origin)?;
        for link in &self.links {
            write!(out, "{}{}", if link.captures { 'x' } else { '-' }, link.to)?;
        }
        Ok(())
    }
}

impl FromStr for WholeTurn {
    type Err = ParseError;

    fn from_str(word: &str) -> Result<Self, ParseError> {
        let mut cursor = Cursor::new(word);
        let origin = cursor.take_cell().ok_or(Self::EXPECTED)?;
        let mut links = Vec::new();
        while links.is_empty() || !cursor.rest.is_empty() {
            let link = notation::take_link(&mut cursor)
                .filter(|link| !link.is_loose)
                .ok_or(Self::EXPECTED)?;
            links.push(Link { to: link.to, captures: link.captures });
        }
        Ok(Self { origin, links })
    }
}
