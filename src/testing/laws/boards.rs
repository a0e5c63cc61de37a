//! Laws about any arrangement of DualHex stones.

use std::collections::BTreeSet;

use super::{
    Check, Law, Verdict,
    literal::{self, board_exchanged, mapped},
};
use crate::{
    Player::{self, Black, White},
    dualhex::{Axis, Board, Stone, Symmetry, rules},
    reference::{self, Graph},
};

laws! {
    ONE_WINNER_BY_COLOUR {
        name: "one-winner-by-colour",
        claim: "On a full board exactly one player connects by colour.",
        why: "Each cell counts for one of two players there, so this is the Hex theorem.",
        catches: "a wrong diagonal, or a side that lacks a corner.",
        check: Check::FullBoard(|board| one_winner(board, rules::colour_win)),
    }
    ONE_WINNER_BY_SHAPE {
        name: "one-winner-by-shape",
        claim: "On a full board exactly one player connects by shape.",
        why: "Each cell counts for one of two players there, so this is the Hex theorem.",
        catches: "a wrong diagonal, or a side that lacks a corner.",
        check: Check::FullBoard(|board| one_winner(board, rules::shape_win)),
    }
    NEVER_BOTH_ON_ONE_AXIS {
        name: "never-both-on-one-axis",
        claim: "The two players never both connect by colour, nor both by shape.",
        why: "Filling the board would keep both chains, and a full board has one winner.",
        catches: "a chain that slips between two enemy stones, as on a square grid with both \
            diagonals.",
        check: Check::Board(never_both_on_one_axis),
    }
    CONNECTIONS_SURVIVE {
        name: "connections-survive",
        claim: "A connection survives any added stone.",
        why: "A chain is made of stones that stay where they are.",
        catches: "a set whose new bit spills into its neighbours.",
        check: Check::Board(connections_survive),
    }
    CONNECTIONS_MATCH_REFERENCE {
        name: "connections-match-reference",
        claim: "Groups and connections are those that petgraph finds.",
        why: "Both follow the same six steps, though they share no code.",
        catches: "a stone that counts for the wrong player, a row that wraps round, or a fill that \
            stops early on a winding chain.",
        check: Check::Board(connections_match_reference),
    }
    SYMMETRIC_CONNECTIONS {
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
    ensure!(literal::is_full(board), "the board is not full");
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
    let open = literal::empty_cells(board);
    let mut cases = 0;
    for &cell in open.iter().step_by(open.len() / 16 + 1) {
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
    ensure_eq!(
        Vec::from_iter(rules::empty_cells(board)),
        literal::empty_cells(board),
        "empty cells"
    );
    for (player, axis) in [(White, Axis::Colour), (Black, Axis::Shape)] {
        let winner = rules::immediate_end(board, player);
        ensure_eq!(winner, literal::winner(board, player), "the winner after {player}'s stone");

        let sides = rules::sides(board.size(), player);
        let first = literal::line(board, player, 0);
        let last = literal::line(board, player, board.size().get() - 1);
        ensure_eq!(sides.map(Vec::from_iter), [first.clone(), last], "{player}'s sides");

        let stones = board.counting_for(player, axis);
        let army = reference::army(board, player, axis);
        ensure_eq!(Vec::from_iter(stones), army, "the stones that count for {player} by {axis}");

        let found = BTreeSet::from_iter(stones.reachable_from(sides[0]));
        let expected = Graph::new(army).reachable_from(first);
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
