//! Smaller boards and positions, for when there is no game to shrink. They are valid, but need not
//! be reachable.

use super::shrink::{closed_up, small_games, spans, spare_first};
use crate::{
    AnyPosition, Game, Player,
    annuvin::{self, Cells, Setup},
    dualhex::{self, Board, Size, Stone},
};

/// Smaller positions of either game.
pub(in crate::testing) fn positions(
    position: AnyPosition,
) -> Box<dyn Iterator<Item = AnyPosition>> {
    match position {
        AnyPosition::DualHex(at) => Box::new(dualhex_positions(at).map(AnyPosition::from)),
        AnyPosition::Annuvin(at) => {
            Box::new(fewer_stones(at).chain(plainer(at)).map(AnyPosition::from))
        }
    }
}

/// The board without one column and one row.
pub(in crate::testing) fn narrower(board: Board) -> impl Iterator<Item = Board> {
    let side = board.size().get();
    let lines = (0..side).rev().flat_map(move |line| [(line, line), (line, 0), (0, line)]);
    lines.filter_map(move |(column, row)| {
        let mut narrow = Board::new(Size::new(side - 1)?);
        for mv in board.placements().filter_map(|mv| closed_up(mv, column, row)) {
            narrow.put(mv.cell, Some(mv.stone));
        }
        Some(narrow)
    })
}

/// The board with some cells changed: many at first, and those that no connection needs first.
fn with_spans(board: Board, stone: Option<Stone>) -> impl Iterator<Item = Board> {
    let (mut cells, spare) = spare_first(&board);
    cells.retain(|&cell| board.get(cell) != stone);
    // Four stones fewer leaves the same player at the same point of their turn.
    let all_spare = 0..spare.min(cells.len()) / 4 * 4;
    let cuts = [all_spare].into_iter().chain(spans(cells.len())).filter(|cut| !cut.is_empty());
    cuts.map(move |cut| {
        let mut changed = board;
        for &cell in &cells[cut] {
            changed.put(cell, stone);
        }
        changed
    })
}

pub(in crate::testing) fn thinner(board: Board) -> impl Iterator<Item = Board> {
    with_spans(board, None)
}

/// The board with more white discs, and as full as it was.
#[cfg(any(feature = "proptest", feature = "quickcheck", feature = "arbitrary"))]
pub(in crate::testing) fn whiter(board: Board) -> impl Iterator<Item = Board> {
    with_spans(board, Some(Stone::WhiteDisc))
}

pub(in crate::testing) fn dualhex_positions(
    position: dualhex::Position,
) -> impl Iterator<Item = dualhex::Position> {
    let measure = |at: &dualhex::Position| (at.placed(), at.size());
    let first_stones = [position.first_stone(), None].into_iter().chain(Stone::ALL.map(Some));
    let set_up = move |board| {
        first_stones.clone().find_map(|first| dualhex::Position::from_board(board, first).ok())
    };
    let small_games = small_games(position.size());
    let small = small_games.flat_map(|game| game.positions().collect::<Vec<_>>());
    let board = position.board();
    // A line takes any number of stones with it, so a few more may have to go to keep the mover.
    let narrow = narrower(board).flat_map(move |narrow| {
        let (cells, _) = spare_first(&narrow);
        let mut trimmed = narrow;
        let excess = (cells.len() + 4 - position.placed() % 4) % 4;
        for &cell in cells.iter().take(excess) {
            trimmed.put(cell, None);
        }
        [trimmed, narrow]
    });
    let cut = thinner(board).chain(narrow).filter_map(set_up);
    let all = small.filter_map(|at| at.dualhex()).chain(cut);
    all.filter(move |other| measure(other) < measure(&position))
}

fn with_stones(
    position: annuvin::Position,
    player: Player,
    cells: Cells,
) -> Option<annuvin::Position> {
    let mut setup = Setup::from(position);
    let before = position.stones(player);
    let (stones, budget) = match player {
        Player::White => (&mut setup.white, &mut setup.white_budget),
        Player::Black => (&mut setup.black, &mut setup.black_budget),
    };
    *stones = cells;
    *budget += (before.len() - cells.len()) as u8;
    setup.try_into().ok()
}

fn each_stone(position: annuvin::Position) -> impl Iterator<Item = (Player, crate::Cell)> {
    Player::ALL.into_iter().flat_map(move |by| position.stones(by).iter().map(move |at| (by, at)))
}

pub(in crate::testing) fn fewer_stones(
    position: annuvin::Position,
) -> impl Iterator<Item = annuvin::Position> {
    each_stone(position).filter_map(move |(player, cell)| {
        with_stones(position, player, position.stones(player) - Cells::only(cell))
    })
}

/// As many stones, and a game that still goes on: at the start of a turn, or with one nearer to a1.
pub(in crate::testing) fn plainer(
    position: annuvin::Position,
) -> impl Iterator<Item = annuvin::Position> {
    let Setup { reading, white, black, mover, .. } = position.into();
    let fresh = Setup::new(reading, white, black, mover).try_into().ok();
    let first_free = (annuvin::rules::board() - white - black).iter().next();
    let moved = each_stone(position).filter_map(move |(player, cell)| {
        let earlier = Cells::only(first_free.filter(|&free| free < cell)?);
        with_stones(position, player, (position.stones(player) - Cells::only(cell)) | earlier)
    });
    let live = position.outcome().is_none();
    let all = fresh.filter(|&fresh| fresh != position).into_iter().chain(moved);
    all.filter(move |other: &annuvin::Position| !live || other.outcome().is_none())
}
