//! Whole turns, by a depth-first search that visits each state of a turn once. The law
//! `turns-are-complete` holds it to single moves.

use super::moves::Moves;
use crate::{
    Cell, Game, Turn,
    annuvin::{Position, rules},
    game::LONGEST_TURN,
    grid::hexagon::place_of,
};

pub struct Turns {
    start: Position,
    first_moves: Moves,
    /// The unfinished turns on the way to the current one, each with its moves still to try.
    stack: [Option<(Turn<Position>, Moves)>; LONGEST_TURN],
    depth: usize,
    /// The stone whose turns are being listed.
    origin: Option<Cell>,
    /// A bit for each cell where that stone has been: by game over, budget left and captures.
    visited: [[[u64; 1 << rules::STONES]; LONGEST_TURN]; 2],
    /// A bit for each set of captures with which *any* stone came home: by game over.
    came_home: [u64; 2],
}

impl Turns {
    pub fn new(start: Position) -> Self {
        Self {
            start,
            first_moves: Moves::new(&start.state),
            stack: Default::default(),
            depth: 0,
            origin: None,
            visited: [[[0; 1 << rules::STONES]; LONGEST_TURN]; 2],
            came_home: Default::default(),
        }
    }

    /// The next sequence of moves, in depth-first order.
    fn extend(&mut self) -> Option<Turn<Position>> {
        while let Some(Some((turn, moves))) = self.stack[..self.depth].last_mut() {
            match moves.next() {
                Some(mv) => return turn.followed_by(mv),
                None => self.depth -= 1,
            }
        }
        let first = self.first_moves.next()?;
        let origin = first.leg().map(|(from, _)| from);
        if origin != self.origin {
            self.origin = origin;
            self.visited.as_flattened_mut().as_flattened_mut().fill(0);
        }
        Turn::begin(&self.start, first)
    }

    /// Notes the state that `turn` leads to, and says whether it is new.
    fn visit(&mut self, turn: &Turn<Position>) -> bool {
        let position = turn.position();
        let Some((_, at)) = turn.moves().iter().rev().find_map(|mv| mv.leg()) else { return true };
        let survivors = position.stones(!self.start.state.mover);
        // A bit for each enemy stone that the turn began with.
        let mut captures = 0;
        for cell in self.start.state.enemy {
            captures = (captures << 1) | usize::from(survivors.contains(cell));
        }
        // A finished turn counts as 0, even after a pass: a stone is stuck only in a corner, by
        // jumping in from two cells away, and no route from there spends all three to get in.
        let left = if position.moving().is_some() { usize::from(position.state.left) } else { 0 };
        let over = usize::from(position.outcome().is_some());
        let (seen, bit) = if position.moving().is_none() && Some(at) == self.origin {
            (&mut self.came_home[over], 1 << captures)
        } else {
            (&mut self.visited[over][left][captures], 1 << place_of(at))
        };
        let new = *seen & bit == 0;
        *seen |= bit;
        new
    }
}

impl Iterator for Turns {
    type Item = Turn<Position>;

    fn next(&mut self) -> Option<Turn<Position>> {
        // Just before Ludii's move limit, the number of legs matters too, so every route is tried.
        let near_limit = usize::from(rules::MOVE_LIMIT - self.start.state.moves) <= LONGEST_TURN;
        loop {
            let turn = self.extend()?;
            let new = self.visit(&turn);
            if turn.position().mover() != self.start.mover() {
                if new {
                    return Some(turn);
                }
            } else if new || near_limit {
                self.stack[self.depth] = Some((turn, Moves::new(&turn.position().state)));
                self.depth += 1;
            }
        }
    }
}
