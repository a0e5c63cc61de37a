//! The law about cells and sets of them.

use std::collections::BTreeSet;

use super::{
    Check, Law, Verdict,
    fields::{cell_list, cell_name},
    literal,
};
use crate::{
    AnyPosition, Cell, Game, InvalidPosition, Player, annuvin,
    dualhex::{self, Axis, Stone},
    reference::{self, square},
    testing::random::Random,
};

laws! {
    CELLS_FORM_SETS {
        name: "cells-form-sets",
        claim: "Cells have the neighbours and distances of the grid, and a set of cells does what a plain set does, \
            up to the edges of its board and beyond.",
        why: "Each operation is done again on a `BTreeSet`, with cells from all of the 26 × 26 grid.",
        catches: "a cell just off the board that shares a bit with one on it.",
        check: Check::Position(cells_form_sets),
    }
}

/// A line of the grid. The edges of the board and of the whole grid are common.
fn random_line(side: u8, random: &mut Random) -> u8 {
    let lines = [0, side - 1, side.min(25), 25, random.below(26) as u8];
    lines.get(random.below(10)).copied().unwrap_or_else(|| random.below(side.into()) as u8)
}

fn random_cells(side: u8, random: &mut Random) -> Vec<Cell> {
    (0..random.below(16))
        .map(|_| Cell { x: random_line(side, random), y: random_line(side, random) })
        .collect()
}

/// The two types of set have the same methods, and share no trait.
macro_rules! acts_as_a_set {
    ($cells:ty, $side:expr, $is_on_board:expr, $random:expr) => {{
        let given = random_cells($side, $random);
        let others = random_cells($side, $random);
        let plain =
            |cells: &[Cell]| BTreeSet::from_iter(cells.iter().copied().filter($is_on_board));
        let members = |set: $cells| BTreeSet::from_iter(set);
        let one = plain(&given);
        let other = plain(&others);
        let set = <$cells>::from_iter(given.iter().copied());
        let mut other_set = <$cells>::default();
        other_set.extend(others.iter().copied());

        let in_order = Vec::from_iter(one.iter().copied());
        ensure_eq!(Vec::from_iter(&set), in_order, "the cells of {given:?}");
        ensure_eq!((set.len(), set.is_empty()), (one.len(), one.is_empty()), "the length of {set}");
        ensure_eq!(
            set.meets(other_set),
            !one.is_disjoint(&other),
            "whether {set} meets {other_set}"
        );
        ensure_eq!(set == other_set, one == other, "whether {set} is {other_set}");
        let results = [set & other_set, set | other_set, set ^ other_set, set - other_set];
        let expected = [&one & &other, &one | &other, &one ^ &other, &one - &other];
        ensure_eq!(results.map(members), expected, "the operators on {set} and {other_set}");
        let mut assigned = [set; 4];
        assigned[0] &= other_set;
        assigned[1] |= other_set;
        assigned[2] ^= other_set;
        assigned[3] -= other_set;
        ensure_eq!(assigned, results, "the assigning operators");

        let skipped = $random.below(one.len() + 2);
        let mut rest = set.iter();
        ensure_eq!(rest.nth(skipped), in_order.get(skipped).copied(), "cell {skipped} of {set}");
        ensure_eq!(rest.len(), one.len().saturating_sub(skipped + 1), "the cells after it");
        ensure_eq!(rest.next(), in_order.get(skipped + 1).copied(), "the next cell");
        for cell in others.iter().chain(&given) {
            let is_member = one.contains(cell);
            let mut changed = set;
            ensure_eq!(set.contains(*cell), is_member, "whether {set} has {cell}");
            ensure_eq!(members((*cell).into()), plain(&[*cell]), "the set of {cell}");
            ensure_eq!(
                changed.insert(*cell),
                !is_member && $is_on_board(cell),
                "adding {cell} to {set}"
            );
            ensure_eq!(members(changed), &one | &plain(&[*cell]), "{set} with {cell}");
            changed = set;
            ensure_eq!(changed.remove(*cell), is_member, "taking {cell} from {set}");
            ensure_eq!(members(changed), &one - &plain(&[*cell]), "{set} without {cell}");
        }

        let mut checked = Ok(set);
        for (index, cell) in given.iter().enumerate().rev() {
            if !$is_on_board(cell) {
                checked = Err(InvalidPosition::OffBoard(*cell));
            } else if given[..index].contains(cell) {
                checked = Err(InvalidPosition::Overlap(*cell));
            }
        }
        let text = Vec::from_iter(given.iter().copied().map(cell_name)).join(",");
        ensure_eq!(<$cells>::new(given.iter().copied()), checked, "the checked set of {text}");
        ensure_eq!(text.parse(), checked, "the set `{text}`");
        ensure_eq!(set.to_string(), cell_list(&in_order), "the text of a set");
        set
    }};
}

fn cells_form_sets(position: &AnyPosition) -> Verdict {
    let random = &mut Random::new(position.key());
    cells_lie_on_the_grid(random)?;
    match position {
        AnyPosition::DualHex(at) => {
            let _ = acts_as_a_set!(dualhex::Cells, at.size().get(), |_: &Cell| true, random);
            board_holds_its_stones(at.board(), random)?;
        }
        AnyPosition::Annuvin(_) => {
            let is_on_board = |cell: &Cell| literal::distance(*cell, Cell { x: 3, y: 3 }) <= 3;
            let set = acts_as_a_set!(annuvin::Cells, 7, is_on_board, random);
            let board = Vec::from_iter(square(7).filter(is_on_board));
            let rest = Vec::from_iter(board.iter().copied().filter(|&cell| !set.contains(cell)));
            ensure_eq!(Vec::from_iter(!set), rest, "the cells that are not in {set}");
            let index = random.below(40);
            ensure_eq!(
                annuvin::cell_at(index),
                board.get(index).copied(),
                "the cell with index {index}"
            );
            for cell in random_cells(7, random) {
                ensure_eq!(
                    annuvin::cell_index(cell),
                    board.iter().position(|&it| it == cell),
                    "the index of {cell}"
                );
            }
        }
    }
    Ok(1)
}

fn cells_lie_on_the_grid(random: &mut Random) -> Result<(), String> {
    let x = random.below(28) as u8;
    let y = random.below(28) as u8;
    let made = Cell::new(x, y).map(|cell| (cell.x(), cell.y()));
    ensure_eq!(
        made,
        Some((x, y)).filter(|_| x < 26 && y < 26),
        "the cell in column {x} and row {y}"
    );
    for pair in random_cells(26, random).windows(2) {
        let cell = pair[0];
        let other = pair[1];
        let mut neighbours =
            Vec::from_iter(reference::STEPS.into_iter().filter_map(|by| reference::step(cell, by)));
        neighbours.sort_by_key(|cell| (cell.y(), cell.x()));
        ensure_eq!(Vec::from_iter(cell.neighbours()), neighbours, "the neighbours of {cell}");
        ensure_eq!(
            cell.distance(other),
            literal::distance(cell, other),
            "the distance from {cell} to {other}"
        );
        ensure_eq!(
            cell.cmp(&other),
            (cell.y(), cell.x()).cmp(&(other.y(), other.x())),
            "the order of {cell} and {other}"
        );
        ensure_eq!(cell.to_string(), cell_name(cell), "the name of a cell");
        ensure_eq!(cell_name(cell).parse(), Ok(cell), "the cell of that name");
        ensure!(format!("{cell}x").parse::<Cell>().is_err(), "`{cell}x` is read as a cell");
    }
    Ok(())
}

fn board_holds_its_stones(mut board: dualhex::Board, random: &mut Random) -> Result<(), String> {
    use Player::{Black, White};
    const OWNERS: [(Stone, [Player; 2]); 4] = [
        (Stone::WhiteDisc, [White, White]),
        (Stone::WhiteCross, [White, Black]),
        (Stone::BlackDisc, [Black, White]),
        (Stone::BlackCross, [Black, Black]),
    ];
    let side = board.size().get();
    for cell in random_cells(side, random) {
        let stone = OWNERS.get(random.below(5)).map(|&(stone, _)| stone);
        let before = board;
        if cell.x() < side && cell.y() < side {
            ensure_eq!(board.set(cell, stone), Ok(()), "setting {cell}");
            ensure_eq!(board.get(cell), stone, "the stone on {cell}");
            ensure_eq!(
                board == before,
                before.get(cell) == stone,
                "whether setting {cell} changes nothing"
            );
        } else {
            ensure_eq!(
                board.set(cell, stone),
                Err(InvalidPosition::OffBoard(cell)),
                "setting {cell}"
            );
            ensure_eq!((board, board.get(cell)), (before, None), "the board after that refusal");
        }
    }
    let (kind, [by_colour, by_shape]) = OWNERS[random.below(4)];
    let expected = Vec::from_iter(square(side).filter(|&cell| board.get(cell) == Some(kind)));
    ensure_eq!(Vec::from_iter(board.stones(kind)), expected, "the stones of the kind {kind}");
    ensure_eq!(
        [Axis::Colour, Axis::Shape].map(|axis| kind.counts_for(axis)),
        [by_colour, by_shape],
        "{kind}'s owners"
    );
    ensure_eq!(Stone::counting_for(by_colour, by_shape), kind, "the kind with those owners");
    Ok(())
}
