//! Smaller boards and positions, for when there is no game to shrink. They are valid, but need not
//! be reachable.

use std::{collections::HashSet, sync::LazyLock};

use super::{both_connect, designed_games, spans};
use crate::{
    AnyPosition, Cell, Game, GameName, Player,
    annuvin::{self, Cells, Setup},
    dualhex::{self, Axis, Board, Size, Stone},
    record::Record,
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
    lines.filter_map(move |(column, row)| without_lines(board, column, row))
}

fn without_lines(board: Board, column: u8, row: u8) -> Option<Board> {
    let mut narrow = Board::new(Size::new(board.size().get() - 1)?);
    for mv in board.placements().filter_map(|mv| closed_up(mv, column, row)) {
        narrow.put(mv.cell, Some(mv.stone));
    }
    Some(narrow)
}

/// The position without this column and this row, and with the same mover if that can be had.
pub(super) fn position_without_lines(
    position: &dualhex::Position,
    column: u8,
    row: u8,
) -> Option<dualhex::Position> {
    let narrow = without_lines(position.board(), column, row)?;
    with_board(position, trimmed(narrow, position.placed()))
        .or_else(|| with_board(position, narrow))
}

/// Removing a line removes any number of stones. This removes a few more if needed, so that the mover is the same as
/// with `placed` stones.
fn trimmed(mut board: Board, placed: usize) -> Board {
    let (cells, _) = spare_first(&board);
    let excess = (cells.len() + 4 - placed % 4) % 4;
    for &cell in cells.iter().take(excess) {
        board.put(cell, None);
    }
    board
}

/// A valid position with these stones, and with the same first stone if that fits.
fn with_board(position: &dualhex::Position, board: Board) -> Option<dualhex::Position> {
    let mut first_stones = [position.first_stone(), None].into_iter().chain(Stone::ALL.map(Some));
    first_stones.find_map(|first| dualhex::Position::from_board(board, first).ok())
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
    let small_games = small_games(position.size());
    let small = small_games.flat_map(|game| game.positions().collect::<Vec<_>>());
    let board = position.board();
    let narrow =
        narrower(board).flat_map(move |narrow| [trimmed(narrow, position.placed()), narrow]);
    let cut = thinner(board).chain(narrow).filter_map(move |board| with_board(&position, board));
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

fn each_stone(position: annuvin::Position) -> impl Iterator<Item = (Player, Cell)> {
    Player::ALL.into_iter().flat_map(move |by| position.stones(by).iter().map(move |at| (by, at)))
}

pub(in crate::testing) fn fewer_stones(
    position: annuvin::Position,
) -> impl Iterator<Item = annuvin::Position> {
    each_stone(position).filter_map(move |(player, cell)| {
        with_stones(position, player, position.stones(player) - Cells::only(cell))
    })
}

/// Simpler positions that have as many stones and are still unfinished. They are at the start of a turn, or have a
/// stone nearer to a1.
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

/// Games on the 2 × 2 and 3 × 3 boards, if those are `below` this size, that end in every way. Most
/// faults show in one of them, and no cutting would get there.
pub(super) fn small_games(below: Size) -> impl Iterator<Item = Record> {
    static GAMES: LazyLock<Vec<Record>> = LazyLock::new(|| {
        let sizes = [2, 3].into_iter().filter_map(Size::new);
        let mut games: Vec<Record> = sizes.flat_map(|size| designed_games(size, 0)).collect();
        games.sort_by_key(|game| (game.moves().len(), game.game()));
        let mut ways_to_end = HashSet::new();
        games.retain(|game| {
            let end = game.position().dualhex().unwrap_or_default();
            let tie = both_connect(&end.board());
            end.win().is_some() && ways_to_end.insert((end.win(), tie, end.placed() % 4))
        });
        games
    });
    GAMES.iter().filter(move |game| game.game() < GameName::DualHex(below)).cloned()
}

/// A board's stones, first those that no connection needs, and how many of those there are.
pub(super) fn spare_first(board: &Board) -> (Vec<Cell>, usize) {
    let chains = Player::ALL.into_iter().flat_map(|by| Axis::ALL.map(|axis| board.chain(by, axis)));
    let needed = chains.flatten().fold(dualhex::Cells::EMPTY, |all, chain| all | chain);
    let spare = board.occupied() - needed;
    (spare.iter().chain(needed.iter()).collect(), spare.len())
}

/// Where a stone stands once this column and row have been taken out; `None` if it was on one.
pub(super) fn closed_up(mv: dualhex::Move, column: u8, row: u8) -> Option<dualhex::Move> {
    let close_up =
        |line: u8, cut: u8| if line != cut { Some(line - u8::from(line > cut)) } else { None };
    let cell = Cell::new(close_up(mv.cell.x(), column)?, close_up(mv.cell.y(), row)?)?;
    Some(dualhex::Move { cell, ..mv })
}
