//! Generates the move texts that an engine must refuse, apart from whole turns.

use super::categories::broken_conditions;
use crate::testing::conform::script::{MoveText, is_forgivable};
use crate::{
    AnyMove, AnyPosition, Cell, Game,
    annuvin::{self, Cells, Move, WholeTurn, step::State},
    dualhex::{self, Stone},
    random::{Dice, mix},
    reference::square,
    testing::random::Random,
};

/// Every illegal move on the board, and those just off it.
pub fn every_illegal_move(position: &AnyPosition) -> Vec<AnyMove> {
    match position {
        AnyPosition::DualHex(at) => {
            let far_corner = Cell::new(Cell::LIMIT - 1, Cell::LIMIT - 1);
            illegal_stones(at, square(at.size().get() + 1).chain(far_corner))
        }
        AnyPosition::Annuvin(at) => {
            let board = annuvin::rules::board();
            illegal_legs(at, square(8), |from, to| {
                match (board.contains(from), board.contains(to)) {
                    (true, true) => true,
                    (false, false) => false,
                    _ => from.distance(to) <= 2,
                }
            })
        }
    }
}

/// The near misses, which are moves that break exactly one condition. Each condition is broken wherever it can be.
pub fn near_misses(position: &AnyPosition, random: u64) -> Vec<AnyMove> {
    let mut dice = Dice(random);
    let mut moves = match position {
        AnyPosition::DualHex(at) => {
            let side = at.size().get();
            // These are the first line, a random line, the last line, and the first line beyond the board.
            let columns = [0, dice.below(side.into()) as u8, side - 1, side];
            let rows = [0, dice.below(side.into()) as u8, side - 1, side];
            let grid = columns.into_iter().flat_map(|x| rows.map(|y| Cell::new(x, y))).flatten();
            let taken = at.board().occupied();
            illegal_stones(at, grid.chain(taken.iter().nth(dice.below(taken.len()))))
        }
        AnyPosition::Annuvin(at) => {
            let State { own, enemy, left, .. } = at.state;
            let mut origins = Vec::from_iter(own | enemy);
            for _ in 0..4 {
                origins.extend(square(8).nth(dice.below(64)));
            }
            // Most legs break two of these three conditions, and leaving them out saves half of the work.
            let movable = annuvin::rules::movable(own, at.moving());
            let board = annuvin::rules::board();
            illegal_legs(at, origins, |from, to| {
                let broken =
                    [!movable.contains(from), !board.contains(to), from.distance(to) > left];
                broken.into_iter().filter(|&is_broken| is_broken).count() <= 1
            })
        }
    };
    moves.retain(|&mv| broken_conditions(position, mv).count_ones() == 1);
    moves
}

/// One move that breaks exactly one condition, if a few random tries find one. Among the conditions that they break,
/// each is as likely as any other, however few moves break it.
pub fn random_near_miss(position: &AnyPosition, random: &mut Random) -> Option<AnyMove> {
    const TRIES: usize = 12;
    let salt = random.number();
    let mut best = None;
    for _ in 0..TRIES {
        let dice = Dice(random.number());
        let mv: AnyMove = match position {
            AnyPosition::DualHex(at) => random_stone(at, dice).into(),
            AnyPosition::Annuvin(at) => random_leg(&at.state, dice).into(),
        };
        let broken = broken_conditions(position, mv);
        let rank = mix(salt ^ u64::from(broken));
        if broken.count_ones() == 1 && best.is_none_or(|(best_rank, _)| rank < best_rank) {
            best = Some((rank, mv));
        }
    }
    best.map(|(_, mv)| mv)
}

/// Any stone, on a cell that is often on an edge of the board or just beyond it.
fn random_stone(position: &dualhex::Position, mut dice: Dice) -> dualhex::Move {
    let side = position.size().get();
    let mut line = || match dice.below(8) {
        0 => 0,
        1 => side - 1,
        2 => side.min(Cell::LIMIT - 1),
        _ => dice.below(side.into()) as u8,
    };
    let mut cell = Cell { x: line(), y: line() };
    // On a large board, chance seldom finds a taken cell.
    if dice.below(8) == 0 {
        let taken = position.board().occupied();
        cell = taken.iter().nth(dice.below(position.placed())).unwrap_or(cell);
    }
    dualhex::Move { stone: Stone::ALL[dice.below(4)], cell }
}

/// A move that is usually a leg of one of the mover's stones, to a cell that is about as far as the budget goes.
fn random_leg(state: &State, mut dice: Dice) -> Move {
    let State { own, enemy, left, moving, .. } = *state;
    let any_cell = Cell { x: dice.below(8) as u8, y: dice.below(8) as u8 };
    let mut one_of = |cells: Cells| cells.iter().nth(dice.below(cells.len())).unwrap_or(any_cell);
    let own_stone = one_of(own);
    let enemy_stone = one_of(enemy);
    let friend = one_of(own);
    let from = match dice.below(12) {
        0 => return [Move::Stop, Move::Pass][dice.below(2)],
        1 => any_cell,
        2 => enemy_stone,
        3..=5 => own_stone,
        _ => moving.unwrap_or(own_stone),
    };
    let reach = usize::from(left) + 1;
    let mut shift = |line: u8| {
        (usize::from(line) + dice.below(2 * reach + 1)).saturating_sub(reach).min(7) as u8
    };
    let near = Cell { x: shift(from.x), y: shift(from.y) };
    let to = match dice.below(8) {
        0 => friend,
        1 | 2 => enemy_stone,
        _ => near,
    };
    Move::along(from, to, enemy.contains(to) != (dice.below(8) == 0))
}

/// The illegal moves that put any kind of stone on these cells.
fn illegal_stones(position: &dualhex::Position, cells: impl Iterator<Item = Cell>) -> Vec<AnyMove> {
    let moves = cells.flat_map(|cell| Stone::ALL.map(|stone| dualhex::Move { stone, cell }));
    moves.filter(|&mv| !position.is_legal(mv)).map(AnyMove::from).collect()
}

/// The illegal legs from these cells, and an illegal `stop` or `pass`. Those that an engine may forgive
/// are left out.
fn illegal_legs(
    position: &annuvin::Position,
    origins: impl IntoIterator<Item = Cell>,
    is_wanted: impl Fn(Cell, Cell) -> bool,
) -> Vec<AnyMove> {
    let mut moves = Vec::from([Move::Stop, Move::Pass]);
    for from in origins {
        for to in square(8).filter(|&to| is_wanted(from, to)) {
            moves.extend([Move::Quiet { from, to }, Move::Capture { from, to }]);
        }
    }
    moves.retain(|&mv| !position.is_legal(mv) && !is_forgivable(position, mv));
    moves.into_iter().map(AnyMove::from).collect()
}

/// Texts that are not a move in the engine's notation. Most of them are close to the legal move `like`.
pub fn malformed_texts(like: &MoveText) -> Vec<MoveText> {
    let text = format!("{like}");
    let without_row = text.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let mut move_texts: Vec<String> =
        ["swap", "resign", "x", "@", "-", "0"].map(String::from).into();
    move_texts.extend((1..text.len()).map(|length| text[..length].into()));
    move_texts.extend(["0", "-1", "27", "1.5"].map(|row| format!("{without_row}{row}")));
    move_texts.extend(["x", "-", "@", "a", "00"].map(|tail| format!("{text}{tail}")));
    move_texts.extend([format!("z{text}"), text.replacen(['@', '-', 'x'], "+", 1)]);
    match like {
        MoveText::Move(AnyMove::DualHex(mv)) => {
            move_texts.extend(["pass", "stop", "a1-a2"].map(String::from));
            move_texts
                .extend(["", "W@", "WW@", "DW@", "RX@"].map(|kind| format!("{kind}{}", mv.cell)));
        }
        MoveText::Turn(turn) => {
            move_texts.extend(["pass", "stop", "WX@a1"].map(String::from));
            // A turn does not name a cell that the stone only passes through.
            for beside in turn.origin.neighbours() {
                move_texts.push(format!("{}-{beside}-{text}", turn.origin));
                move_texts.push(format!("{}-{beside}{}", turn.origin, &text[2..]));
            }
        }
        _ => move_texts.extend(["WX@a1".into(), format!("{text}-a1"), format!("{text}xa1")]),
    }
    // A cut-off move may be another move, as `WX@a1` is of `WX@a10`.
    move_texts.retain(|move_text| match like {
        MoveText::Move(AnyMove::DualHex(_)) => move_text.parse::<dualhex::Move>().is_err(),
        MoveText::Turn(_) => {
            !move_text.parse::<WholeTurn>().is_ok_and(|turn| turn.is_well_formed())
        }
        _ => move_text.parse::<Move>().is_err(),
    });
    // These two rows are well formed, and merely off the board.
    let off_board = ["0", "27"].map(|row| format!("{without_row}{row}"));
    let names_cell = without_row != text;
    let classify = |move_text: String| {
        if names_cell && off_board.contains(&move_text) {
            MoveText::OffBoard(move_text)
        } else {
            MoveText::Malformed(move_text)
        }
    };
    move_texts.into_iter().map(classify).collect()
}

/// Texts close to `like` that may crash a parser. They have wide characters where it counts bytes, digits that are
/// not ASCII, or more than a buffer or an integer can hold.
pub fn unwieldy_texts(like: &MoveText) -> Vec<MoveText> {
    let text = format!("{like}");
    let mut move_texts = Vec::from([format!("{text}{}", "9".repeat(20)), "9".repeat(1100)]);
    move_texts.extend(["é-a1", "a1-é", "é@a1"].map(String::from));
    for place in 0..text.len() {
        for wide in ["é", "٣", "対", "🙂"] {
            move_texts.push(format!("{}{wide}{}", &text[..place], &text[place + 1..]));
        }
    }
    move_texts.into_iter().map(MoveText::Malformed).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_malformed_text_is_never_a_move() {
        let texts = |like| Vec::from_iter(malformed_texts(&like).iter().map(MoveText::to_string));
        let stones = texts(MoveText::Move("WX@a10".parse().unwrap()));
        assert!(
            ["WX@a0", "WX@", "swap", "pass"]
                .iter()
                .all(|move_text| stones.contains(&move_text.to_string()))
        );
        assert!(!stones.contains(&"WX@a1".into()));
        let turns = texts(MoveText::Turn("a1xb2xc3".parse().unwrap()));
        assert!(turns.contains(&"pass".into()) && !turns.contains(&"a1xb2".into()));
    }
}
