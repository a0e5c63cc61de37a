//! Short games from set-up positions, at the edges of the rules.
//!
//! From the standard start, a limit of `annuvin-ludii` is thousands of moves away, so few games reach one
//! and each meets it with a single kind of move. These games start just before it.

use super::{Plan, games::GameChoice, source::Source};
use crate::{
    AnyPosition, Cell, GameName, Player,
    annuvin::{self, Cells, Reading, Setup},
    record::Record,
};

/// Three of Annuvin's longest turns, and one move more.
const MOST_MOVES: usize = 19;

/// Most attempts at a position are valid, so only wrong rules can use these up.
const ATTEMPTS: usize = 1_000;

// The limits and the corners are written out again, so that a wrong rule cannot steer the games away.
const TURN_LIMIT: u16 = 2_500;
const MOVE_LIMIT: u16 = 10_000;
const CORNERS: [(u8, u8); 6] = [(0, 0), (3, 0), (6, 3), (6, 6), (3, 6), (0, 3)];

/// How many stones the mover and the other player have. Wins come from the last stones, and the
/// longest turns from a lone stone.
#[rustfmt::skip]
const STONE_COUNTS: [(usize, usize); 20] = [
    (1, 1), (1, 1), (1, 2), (1, 3), (1, 5), (2, 1), (2, 2), (2, 6), (3, 1), (3, 4),
    (4, 1), (4, 3), (5, 1), (5, 1), (5, 2), (5, 5), (6, 2), (6, 3), (6, 4), (6, 6),
];

/// With these the budget is so small that a winning capture often spends all of it.
const ONE_CAPTURE_FROM_A_WIN: [(usize, usize); 2] = [(6, 2), (5, 1)];

/// A game of a few moves, from a valid position that is not the standard start.
///
/// In Annuvin the position is often a few moves or turns before a limit, in the middle of a turn, short
/// of budget or down to a few stones. Captures, wins and passes are all common. In DualHex the stones lie
/// at any density. A few of the positions are finished already.
///
/// ```
/// use hexrules::{Outcome, testing::generate};
///
/// // From the standard start, a draw takes at least 2,500 moves.
/// let game = "annuvin-ludii".parse()?;
/// let mut games = (0..10).map(|seed| generate::set_up_game(game, seed));
/// let drawn = games.find(|game| game.result() == Some(Outcome::Draw)).unwrap();
/// assert!(drawn.moves().len() < 20);
/// # Ok::<(), hexrules::ParseError>(())
/// ```
pub fn set_up_game(game: GameName, seed: u64) -> Record {
    Source::seeded(seed).set_up_game(GameChoice::Only(game))
}

impl Source<'_> {
    /// A game as [`set_up_game`] makes it.
    pub fn set_up_game(&mut self, games: GameChoice) -> Record {
        // A fuzzer's bytes run out, and an invalid position must be followed by a different one.
        let mut source = self.endless();
        // Only `annuvin-ludii` has limits, so it has the most edges and gets the most games.
        let is_ludii = matches!(games, GameChoice::Any) && source.below(2) == 0;
        let game = if is_ludii { GameName::Annuvin(Reading::Ludii) } else { source.name(games) };
        let mut starts = (0..ATTEMPTS).filter_map(|_| source.start_at_an_edge(game));
        let mut record = Record::from_position(starts.next().expect("some position is valid"));
        let plan = source.pick(&[Plan::Uniform, Plan::Hunt]);
        plan.play_at_most(MOST_MOVES, &mut record, source.number());
        record
    }

    fn start_at_an_edge(&mut self, game: GameName) -> Option<AnyPosition> {
        let start = match game {
            GameName::DualHex(size) => self.any_dualhex(size).into(),
            GameName::Annuvin(reading) => {
                annuvin::Position::try_from(self.setup_at_an_edge(reading)).ok()?.into()
            }
        };
        if start == game.start() { None } else { Some(start) }
    }

    /// The result may be invalid.
    fn setup_at_an_edge(&mut self, reading: Reading) -> Setup {
        let is_ludii = reading == Reading::Ludii;
        let counts = self.pick(&STONE_COUNTS);
        let spare_cells = self.pick(&[0, 2, 8, 37]);
        let mut setup = match self.below(10) {
            0 | 1 if is_ludii => self.walled_in(),
            2 if is_ludii => self.after_the_last_capture(),
            3 | 4 => {
                let counts = self.pick(&ONE_CAPTURE_FROM_A_WIN);
                self.close_together(reading, counts, 1)
            }
            5 | 6 => {
                let setup = self.close_together(reading, counts, spare_cells);
                self.in_mid_turn(setup)
            }
            7 if is_ludii => return self.one_budget_before_the_move_limit(spare_cells),
            _ => self.close_together(reading, counts, spare_cells),
        };
        if is_ludii {
            self.shorten_a_budget(&mut setup);
            self.count_up_to_a_limit(&mut setup);
        }
        setup
    }

    /// The start of a turn, with the stones in an area that has only a few cells to spare.
    fn close_together(
        &mut self,
        reading: Reading,
        (own_count, enemy_count): (usize, usize),
        spare_cells: usize,
    ) -> Setup {
        let centre = self.pick(&Vec::from_iter(annuvin::rules::board()));
        let mut free = nearest_first(centre);
        free.truncate(own_count + enemy_count + spare_cells);
        let own = self.take_cells(own_count, &mut free);
        let enemy = self.take_cells(enemy_count, &mut free);
        self.for_either_mover(reading, own, enemy)
    }

    /// The moving stone has one step left and is in a corner behind its friends, so it must pass.
    fn walled_in(&mut self) -> Setup {
        let (x, y) = self.pick(&CORNERS);
        let corner = Cell { x, y };
        let mut free = nearest_first(corner);
        let own = free.drain(..self.pick(&[4, 4, 5])).collect();
        let enemy_count = self.pick(&[0, 0, 1, 2, 4, 6]);
        let enemy = self.take_cells(enemy_count, &mut free);
        let mut setup = self.for_either_mover(Reading::Ludii, own, enemy);
        setup.moving = Some(corner);
        match setup.mover {
            Player::White => setup.white_budget = 1,
            Player::Black => setup.black_budget = 1,
        }
        setup
    }

    /// Only a turn that spends its whole budget in single steps reaches the limit, so two routes to one
    /// cell can end differently.
    fn one_budget_before_the_move_limit(&mut self, spare_cells: usize) -> Setup {
        let own_count = self.pick(&[1, 1, 1, 2, 3, 4]);
        let enemy_count = 2 + self.below(4);
        let mut setup = self.close_together(Reading::Ludii, (own_count, enemy_count), spare_cells);
        setup.moves = MOVE_LIMIT - (7 - own_count as u16);
        setup
    }

    /// The mover has taken the last enemy stone, and wins only if the turn ends before a limit.
    fn after_the_last_capture(&mut self) -> Setup {
        let own_count = 1 + self.below(5);
        let own = self.take_cells(own_count, &mut Vec::from_iter(annuvin::rules::board()));
        let setup = self.for_either_mover(Reading::Ludii, own, Cells::EMPTY);
        self.in_mid_turn(setup)
    }

    fn for_either_mover(&mut self, reading: Reading, own: Cells, enemy: Cells) -> Setup {
        match self.pick(&Player::ALL) {
            Player::White => Setup::new(reading, own, enemy, Player::White),
            Player::Black => Setup::new(reading, enemy, own, Player::Black),
        }
    }

    /// In one position of four, a player's budget is as a pass might have left it.
    fn shorten_a_budget(&mut self, setup: &mut Setup) {
        let budget = match self.below(8) {
            0 => &mut setup.white_budget,
            1 => &mut setup.black_budget,
            _ => return,
        };
        *budget = 1 + self.below(usize::from(*budget).max(1)) as u8;
    }

    fn count_up_to_a_limit(&mut self, setup: &mut Setup) {
        let near_turn_limit = TURN_LIMIT - self.pick(&[0, 1, 1, 1, 1, 1, 2, 2, 3]);
        // The limit can fall on any of a turn's six legs, or just after them.
        let near_move_limit =
            MOVE_LIMIT - self.pick(&[0, 1, 1, 1, 1, 1, 1, 2, 2, 3, 3, 4, 5, 6, 7]);
        let turns_far_from_limit = 10 * self.below(240) as u16;
        let moves_far_from_limit = TURN_LIMIT + 25 * self.below(256) as u16;
        (setup.turns, setup.moves) = match self.below(9) {
            0 => (turns_far_from_limit, moves_far_from_limit),
            1 => (near_turn_limit, near_move_limit),
            2..=4 => (near_turn_limit, moves_far_from_limit),
            _ => (turns_far_from_limit, near_move_limit),
        };
    }
}

/// The cells of Annuvin's board, in order of their distance from `centre`.
fn nearest_first(centre: Cell) -> Vec<Cell> {
    let mut cells = Vec::from_iter(annuvin::rules::board());
    cells.sort_by_key(|cell| cell.distance(centre));
    cells
}
