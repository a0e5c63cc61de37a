//! Setting a position up, and checking it.

use super::{Cells, Position, Reading, rules};
use crate::{Cell, InvalidPosition, Player};

/// The parts of a position, not yet checked. `Setup::from(position)` takes one apart.
///
/// ```
/// use hexrules::{Player, annuvin::{Position, Reading, Setup}};
///
/// let setup = Setup::new(Reading::Published, "d4".parse()?, "a1,g7".parse()?, Player::White);
/// assert_eq!(Position::try_from(setup)?.budget(Player::White), 6);
/// # Ok::<(), hexrules::InvalidPosition>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Setup {
    /// Which reading is played.
    pub reading: Reading,
    /// White's stones.
    pub white: Cells,
    /// Black's stones.
    pub black: Cells,
    /// Whose turn it is, or would be if the game went on.
    pub mover: Player,
    /// White's [budget](Position::budget).
    pub white_budget: u8,
    /// Black's [budget](Position::budget).
    pub black_budget: u8,
    /// In the middle of a turn, the stone that is on its way.
    pub moving: Option<Cell>,
    /// How many turns have begun. Only `annuvin-ludii` counts them; otherwise 0.
    pub turns: u16,
    /// How many moves have been played. Only `annuvin-ludii` counts them; otherwise 0.
    pub moves: u16,
}

impl Setup {
    /// These stones at the start of `mover`'s turn, with full budgets and nothing counted.
    pub fn new(reading: Reading, white: Cells, black: Cells, mover: Player) -> Self {
        Self {
            reading,
            white,
            black,
            mover,
            white_budget: rules::budget(white),
            black_budget: rules::budget(black),
            moving: None,
            turns: 0,
            moves: 0,
        }
    }

    /// Puts the parts together without checking them.
    pub(super) fn assemble(self) -> Position {
        let Self { reading, mover: next, moving, turns, moves, .. } = self;
        let sides = [(self.white, self.white_budget), (self.black, self.black_budget)];
        let ((own, left), (enemy, enemy_budget)) = (sides[next as usize], sides[!next as usize]);
        let outcome = None;
        let unjudged = Position {
            reading,
            next,
            own,
            enemy,
            left,
            enemy_budget,
            moving,
            turns,
            moves,
            outcome,
        };
        Position { outcome: unjudged.judge(), ..unjudged }
    }
}

impl From<Position> for Setup {
    fn from(position: Position) -> Self {
        let Position { reading, next: mover, moving, turns, moves, .. } = position;
        let [white, black] = Player::ALL.map(|player| position.stones(player));
        let [white_budget, black_budget] = Player::ALL.map(|player| position.budget(player));
        Self { reading, white, black, mover, white_budget, black_budget, moving, turns, moves }
    }
}

/// Fails, with the reason, on parts that no game could have: see [`InvalidPosition`].
impl TryFrom<Setup> for Position {
    type Error = InvalidPosition;

    fn try_from(setup: Setup) -> Result<Self, InvalidPosition> {
        let require = |holds: bool, error| holds.then_some(()).ok_or(error);
        if let Some(cell) = (setup.white & setup.black).iter().next() {
            return Err(InvalidPosition::Overlap(cell));
        }
        let most_stones = setup.white.len().max(setup.black.len());
        require((1..=rules::STONES).contains(&most_stones), InvalidPosition::StoneCount)?;

        let position = setup.assemble();
        let Self { reading, next, own, enemy, left, moving, turns, moves, .. } = position;
        let ludii = reading == Reading::Ludii;
        for player in Player::ALL {
            let full = rules::budget(position.stones(player));
            let budgets = match (player == next && moving.is_some(), ludii) {
                (true, _) => 1..=full - 1,
                (false, true) => 1..=full,
                (false, false) => full..=full,
            };
            require(budgets.contains(&position.budget(player)), InvalidPosition::Budget(player))?;
        }
        if let Some(at) = moving {
            let goes_on = own.contains(at) && rules::capture_chain(reading, at, left, enemy);
            require(goes_on, InvalidPosition::MovingStone)?;
        }
        // Whoever won did so in their own turn, and the game did not go on after it.
        let impossible_winner = if moving.is_some() { !next } else { next };
        require(!position.has_won(impossible_winner), InvalidPosition::Mover)?;
        let most_moves = if ludii { rules::MOVE_LIMIT } else { 0 };
        let counted = turns <= moves.min(rules::TURN_LIMIT) && moves <= most_moves;
        require(counted, InvalidPosition::Counters)?;
        Ok(position)
    }
}
