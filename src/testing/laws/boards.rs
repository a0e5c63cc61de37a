//! Laws about any arrangement of DualHex stones.

use alloc::collections::BTreeSet;

use super::{Check, Law, Verdict};
use crate::{
    Cell,
    Player::{self, Black, White},
    dualhex::{Axis, Board, Move, Stone, Symmetry, rules},
    reference::{self, Graph},
};

laws! {
    one_winner_by_colour {
        name: "one-winner-by-colour",
        claim: "On a full board exactly one player connects by colour.",
        why: "Each cell counts for one of two players there, so this is the Hex theorem.",
        catches: "a wrong diagonal, or a side that lacks a corner.",
        check: Check::FullBoard(|board| one_winner(board, rules::colour_win)),
    }
    one_winner_by_shape {
        name: "one-winner-by-shape",
        claim: "On a full board exactly one player connects by shape.",
        why: "Each cell counts for one of two players there, so this is the Hex theorem.",
        catches: "a wrong diagonal, or a side that lacks a corner.",
        check: Check::FullBoard(|board| one_winner(board, rules::shape_win)),
    }
    never_both_on_one_axis {
        name: "never-both-on-one-axis",
        claim: "The two players never both connect by colour, nor both by shape.",
        why: "Filling the board would keep both chains, and a full board has one winner.",
        catches: "a chain that slips between two enemy stones, as on a square grid with both \
            diagonals.",
        check: Check::Board(never_both_on_one_axis),
    }
    connections_survive {
        name: "connections-survive",
        claim: "A connection survives any added stone.",
        why: "A chain is made of stones that stay where they are.",
        catches: "a set whose new bit spills into its neighbours.",
        check: Check::Board(connections_survive),
    }
    connections_match_reference {
        name: "connections-match-reference",
        claim: "Groups and connections are those that petgraph finds.",
        why: "Both follow the same six steps, though they share no code.",
        catches: "a row that wraps round, or a fill that stops early on a winding chain.",
        check: Check::Board(connections_match_reference),
    }
    symmetric_connections {
        name: "symmetric-connections",
        claim: "The half turn keeps connections, swapping the axes swaps them, and transposing with \
            both flipped gives them to the other player.",
        why: "The half turn keeps neighbours and exchanges each player's two sides, and \
            transposing exchanges columns with rows.",
        catches: "a rule that treats one axis, player or side differently from the other.",
        check: Check::Board(symmetric_connections),
    }
}

/// For White and then Black: whether they connect by colour, and by shape.
fn connections(board: &Board) -> [[bool; 2]; 2] {
    Player::ALL.map(|player| [rules::colour_win(board, player), rules::shape_win(board, player)])
}

fn somebody_connects(board: &Board) -> bool {
    connections(board) != [[false; 2]; 2]
}

fn one_winner(board: &Board, wins: fn(&Board, Player) -> bool) -> Verdict {
    ensure!(rules::empty_cells(board).is_empty(), "the board is not full");
    ensure!(wins(board, White) != wins(board, Black), "both players connect, or neither does");
    Ok(1)
}

fn never_both_on_one_axis(board: &Board) -> Verdict {
    let [white, black] = connections(board);
    ensure!(!(white[0] && black[0]), "both players connect by colour");
    ensure!(!(white[1] && black[1]), "both players connect by shape");
    Ok(somebody_connects(board).into())
}

fn connections_survive(board: &Board) -> Verdict {
    if !somebody_connects(board) {
        return Ok(0);
    }
    let before = connections(board);
    let open = rules::empty_cells(board);
    let mut cases = 0;
    for cell in open.iter().step_by(open.len() / 16 + 1) {
        for stone in Stone::ALL {
            let mut larger = *board;
            larger.put(cell, Some(stone));
            let after = connections(&larger);
            let kept = before.as_flattened().iter().zip(after.as_flattened()).all(|(a, b)| a <= b);
            ensure!(kept, "{stone}@{cell} breaks a connection");
            cases += 1;
        }
    }
    Ok(cases)
}

fn connections_match_reference(board: &Board) -> Verdict {
    let expected = Player::ALL.map(|by| Axis::ALL.map(|axis| reference::connects(board, by, axis)));
    ensure_eq!(connections(board), expected, "connections");
    for (player, axis) in [(White, Axis::Colour), (Black, Axis::Shape)] {
        let stones = board.counting_for(player, axis);
        let [side, _] = rules::sides(board.size(), player);
        let found: BTreeSet<_> = stones.reachable_from(side).iter().collect();
        let expected = Graph::new(stones.iter()).reachable_from(side.iter());
        ensure_eq!(found, expected, "the stones joined to {player}'s first side");
    }
    Ok((!board.occupied().is_empty()).into())
}

fn symmetric_connections(board: &Board) -> Verdict {
    let kept @ [white, black] = connections(board);
    let swapped = kept.map(|[colour, shape]| [shape, colour]);
    for (symmetry, expected) in Symmetry::ALL.into_iter().zip([kept, kept, swapped, swapped]) {
        let map = |mv| symmetry.map_move(board.size(), mv);
        let image = mapped(board, map);
        ensure_eq!(connections(&image), expected, "connections after {symmetry:?}");
        ensure_eq!(mapped(&image, map), *board, "{symmetry:?} twice");
    }
    let exchanged = board_exchanged(board);
    ensure_eq!(connections(&exchanged), [black, white], "connections with the players exchanged");
    ensure_eq!(board_exchanged(&exchanged), *board, "the players exchanged twice");
    Ok(somebody_connects(board).into())
}

/// The move transposed, with its colour and its shape flipped.
pub(super) fn players_exchanged(Move { stone, cell }: Move) -> Move {
    let [colour, shape] = Axis::ALL.map(|axis| !stone.counts_for(axis));
    Move { stone: Stone::counting_for(colour, shape), cell: Cell { x: cell.y, y: cell.x } }
}

pub(super) fn board_exchanged(board: &Board) -> Board {
    mapped(board, |mv| Some(players_exchanged(mv)))
}

fn mapped(board: &Board, map: impl Fn(Move) -> Option<Move>) -> Board {
    let mut image = Board::new(board.size());
    for mv in board.placements().filter_map(map) {
        image.put(mv.cell, Some(mv.stone));
    }
    image
}
