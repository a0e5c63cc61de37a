//! Setting a position up, and checking it.

use super::{
    Cells, Position, Reading, rules,
    step::{State, has_won},
};
use crate::{Cell, InvalidPosition, Outcome, Player, player::PerPlayer};

/// The parts of a [set-up position](crate#glossary), not yet checked. `Setup::from(position)` takes a
/// position apart.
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

    /// Puts the parts together without checking them, and works out the outcome.
    fn assemble(self) -> State {
        let Self { reading, mover, moving, turns, moves, .. } = self;
        let stones = PerPlayer::new(self.white, self.black);
        let budgets = PerPlayer::new(self.white_budget, self.black_budget);
        // A winning move leaves nothing to capture or no budget. So in both readings its turn has
        // ended by the time that the win counts, and the loser is the one who would move next.
        let outcome = if moving.is_none() && has_won(stones[!mover], stones[mover]) {
            Some(Outcome::Win(!mover))
        } else if rules::draw_limits(reading, turns, moves) {
            Some(Outcome::Draw)
        } else {
            None
        };
        State {
            reading,
            mover,
            own: stones[mover],
            enemy: stones[!mover],
            left: budgets[mover],
            enemy_budget: budgets[!mover],
            moving,
            turns,
            moves,
            outcome,
        }
    }
}

impl From<Position> for Setup {
    #[inline]
    fn from(position: Position) -> Self {
        let State { reading, mover, moving, turns, moves, .. } = position.state;
        Self {
            reading,
            white: position.stones(Player::White),
            black: position.stones(Player::Black),
            mover,
            white_budget: position.budget(Player::White),
            black_budget: position.budget(Player::Black),
            moving,
            turns,
            moves,
        }
    }
}

/// Fails, with the reason, on parts that no game could have: see [`InvalidPosition`].
impl TryFrom<Setup> for Position {
    type Error = InvalidPosition;

    fn try_from(setup: Setup) -> Result<Self, InvalidPosition> {
        if let Some(cell) = (setup.white & setup.black).iter().next() {
            return Err(InvalidPosition::Overlap(cell));
        }
        let most_stones = setup.white.len().max(setup.black.len());
        if !(1..=rules::STONES).contains(&most_stones) {
            return Err(InvalidPosition::StoneCount);
        }

        let position = Self { state: setup.assemble() };
        let State { reading, mover, own, enemy, left, moving, turns, moves, .. } = position.state;
        let ludii = reading == Reading::Ludii;
        for player in Player::ALL {
            let full = rules::budget(position.stones(player));
            let budgets = if player == mover && moving.is_some() {
                1..=full - 1
            } else if ludii {
                1..=full
            } else {
                full..=full
            };
            if !budgets.contains(&position.budget(player)) {
                return Err(InvalidPosition::Budget(player));
            }
        }
        if let Some(at) = moving
            && !(own.contains(at) && rules::capture_chain(reading, at, left, enemy))
        {
            return Err(InvalidPosition::MovingStone);
        }
        // Whoever won did so in their own turn, and the game did not go on after it.
        let won_too_early =
            if moving.is_some() { has_won(enemy, own) } else { has_won(own, enemy) };
        if won_too_early {
            return Err(InvalidPosition::Mover);
        }
        let most_moves = if ludii { rules::MOVE_LIMIT } else { 0 };
        if turns > moves.min(rules::TURN_LIMIT) || moves > most_moves {
            return Err(InvalidPosition::Counters);
        }
        Ok(position)
    }
}
