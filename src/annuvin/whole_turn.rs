//! A whole turn as one word.

use alloc::{
    collections::{BTreeSet, VecDeque},
    vec::Vec,
};
use core::{fmt, ops::ControlFlow, str::FromStr};

use super::{Cells, Move, Position, Reading, conditions, notation, rules, step::State};
use crate::{
    Cell, Game, IllegalMove, ParseError, Rule, Turn, cursor::Cursor, error::Objection,
    grid::hexagon::place_of, text,
};

/// A [whole turn](crate::spec::protocol#whole-turns) as one word, such as `a1xc3xe5`: the origin, each capture,
/// and the destination. Like a [`Move`], it need not be legal. Needs the feature `alloc`.
///
/// ```
/// use hexrules::{Game, annuvin::{Position, WholeTurn}};
///
/// let start: Position = "annuvin white=c3 black=a1,d4,g7 mover=white".parse()?;
/// let word: WholeTurn = "c3xd4xa1".parse()?;
/// assert_eq!(word.origin(), "c3".parse()?);
/// assert_eq!(word.captures().count(), 2);
/// assert_eq!(word.destination(), "a1".parse()?);
/// assert_eq!(word.play(&start)?.to_string(), "c3xd4 d4xa1");
/// assert!(start.turns().any(|turn| WholeTurn::of(&start, &turn) == word));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct WholeTurn {
    pub(crate) origin: Cell,
    /// There is at least one.
    pub(crate) links: Vec<Link>,
}

/// `x` or `-`, and a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Link {
    pub to: Cell,
    pub captures: bool,
}

impl WholeTurn {
    pub(crate) const EXPECTED: ParseError = ParseError("a whole turn such as f6-e5 or a1xc3xe5");

    /// The word for one of the [turns](Game::turns) of `start`, with its captures in the order of play.
    ///
    /// # Panics
    ///
    /// It may, if `turn` is a turn of another position.
    pub fn of(start: &Position, turn: &Turn<Position>) -> Self {
        Self::of_moves(start, turn.moves())
    }

    /// The cell on which the stone begins.
    pub fn origin(&self) -> Cell {
        self.origin
    }

    /// The cells on which it captures, in the order that the word gives.
    pub fn captures(&self) -> impl Iterator<Item = Cell> {
        self.links.iter().filter(|link| link.captures).map(|link| link.to)
    }

    /// The cell on which it ends, which may be that of its last capture.
    pub fn destination(&self) -> Cell {
        self.links.last().map_or(self.origin, |link| link.to)
    }

    /// Plays the turn in the fewest moves. They capture in the word's order if that can be done.
    ///
    /// # Errors
    ///
    /// If no legal turn does what the word says.
    pub fn play(&self, start: &Position) -> Result<Turn<Position>, IllegalMove<Self>> {
        self.route(start).map_err(|objection| objection.to(self.clone()))
    }

    pub(crate) fn of_moves(start: &Position, moves: &[Move]) -> Self {
        let first_cell = moves.iter().find_map(|mv| mv.leg()).map(|(from, _)| from);
        let origin = first_cell.or(start.moving()).expect("a turn begins with a leg");
        let mut links = Vec::new();
        let mut destination = origin;
        for mv in moves {
            if let Some((_, to)) = mv.leg() {
                destination = to;
                if mv.captures() {
                    links.push(Link { to, captures: true });
                }
            }
        }
        if links.last().is_none_or(|last| last.to != destination) {
            links.push(Link { to: destination, captures: false });
        }
        Self { origin, links }
    }

    /// The word that a chain of legs spells; `None` for no legs, `stop` or `pass`.
    pub(crate) fn from_legs(legs: &[Move]) -> Option<Self> {
        let (origin, _) = legs.first()?.leg()?;
        let mut links = Vec::new();
        for mv in legs {
            links.push(Link { to: mv.leg()?.1, captures: mv.captures() });
        }
        Some(Self { origin, links })
    }

    /// Whether it names only captures and a destination, and no cell that it merely passes.
    pub(crate) fn is_well_formed(&self) -> bool {
        self.links.split_last().is_some_and(|(_, earlier)| earlier.iter().all(|link| link.captures))
    }

    /// The fewest steps that visit the word's cells in order.
    pub(crate) fn length(&self) -> usize {
        let mut at = self.origin;
        let mut length = 0;
        for link in &self.links {
            length += usize::from(at.distance(link.to));
            at = link.to;
        }
        length
    }

    pub(crate) fn route(&self, position: &Position) -> Result<Turn<Position>, Objection> {
        self.check_cells(&position.state)?;
        let mut routes = Vec::from([(self.origin, self.destination())]);
        if self.origin == self.destination() {
            // A turn that ends where it began is the same whichever stone makes it.
            let others = position.state.movable() - Cells::only(self.origin);
            routes.extend(others.iter().map(|stone| (stone, stone)));
        }
        for (from, to) in routes {
            for in_order in [true, false] {
                if let Some(turn) = self.find(position, from, to, in_order) {
                    return Ok(turn);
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

    /// A turn of the stone on `from` that makes exactly the word's captures, and ends on `to`.
    fn find(
        &self,
        start: &Position,
        from: Cell,
        to: Cell,
        in_order: bool,
    ) -> Option<Turn<Position>> {
        let wanted: Vec<Cell> = self.captures().collect();
        let taken = |at: &Position| start.state.enemy.len() - at.stones(!start.state.mover).len();
        let may_lead_there = |at: &Position, mv: Move| {
            let Some((here, end)) = mv.leg() else { return true };
            let is_wanted =
                if in_order { wanted.get(taken(at)) == Some(&end) } else { wanted.contains(&end) };
            (is_wanted || !mv.captures()) && here.distance(end) + end.distance(to) <= at.state.left
        };
        search(start, from, may_lead_there, |turn| {
            let end =
                turn.moves().iter().rev().find_map(|mv| mv.leg()).map_or(from, |(_, end)| end);
            let is_found = end == to && taken(turn.position()) == wanted.len();
            if is_found { ControlFlow::Break(turn) } else { ControlFlow::Continue(()) }
        })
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

/// Visits the turns of the stone on `origin` whose moves are all allowed, shortest first, until `visit` breaks.
/// Routes to one position count as different only if they capture in different orders.
pub(crate) fn search<T>(
    start: &Position,
    origin: Cell,
    allows: impl Fn(&Position, Move) -> bool,
    mut visit: impl FnMut(Turn<Position>) -> ControlFlow<T>,
) -> Option<T> {
    let mut seen = BTreeSet::new();
    // Beside each turn are its stone's cell, and a byte for each of its captures.
    let mut queue = VecDeque::from([(Turn::empty(start, Move::Stop), origin, 0)]);
    while let Some((turn, at, order)) = queue.pop_front() {
        let state = turn.position().state;
        let legs =
            state.leg_ends(at).iter().map(|to| Move::along(at, to, state.enemy.contains(to)));
        for mv in legs.chain([Move::Stop, Move::Pass]).filter(|&mv| allows(turn.position(), mv)) {
            let Some(next) = turn.followed_by(mv) else { continue };
            let end = mv.leg().map_or(at, |(_, end)| end);
            let order =
                if mv.captures() { (order << 8) | (place_of(end) as u64 + 1) } else { order };
            if !seen.insert((next.position().key(), next.position().outcome(), order)) {
                continue;
            } else if next.position().mover() == start.mover() {
                queue.push_back((next, end, order));
            } else if let ControlFlow::Break(found) = visit(next) {
                return Some(found);
            }
        }
    }
    None
}

impl fmt::Display for WholeTurn {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        text::pad(out, |out| {
            write!(out, "{}", self.origin)?;
            for link in &self.links {
                write!(out, "{}{}", if link.captures { 'x' } else { '-' }, link.to)?;
            }
            Ok(())
        })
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
