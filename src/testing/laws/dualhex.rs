//! Laws about DualHex in play.

use super::{
    Check, Law, Verdict,
    literal::{self, board_exchanged, players_exchanged},
};
use crate::{
    Game, Outcome,
    dualhex::{Axis, Move, Position, Stone, Symmetry},
    record::Record,
    reference::{self, Graph},
    seeded,
    testing::{DualHexStep, Step, steps},
};

laws! {
    NO_DRAW {
        name: "no-draw",
        claim: "No game is drawn or lasts more than n² stones.",
        why: "A full board has a winner by colour, and the first connection ends the game.",
        catches: "a connection that `play` fails to notice.",
        check: Check::DualHex(no_draw),
    }
    LEGAL_PLACEMENTS {
        name: "legal-placements",
        claim: "The legal moves are each allowed kind on each empty cell.",
        why: "Stones never move, and only the opening and a turn's first stone restrict the kind.",
        catches: "a restriction that leaks from one turn into the next.",
        check: Check::Game(legal_placements),
    }
    STONES_ARE_PLACED {
        name: "stones-are-placed",
        claim: "A move adds its stone to an empty cell, and changes no other.",
        why: "DualHex has no captures.",
        catches: "a packed board that puts a bit in the wrong word.",
        check: Check::Game(|record| each_step(record, stone_is_placed)),
    }
    TURN_PATTERN {
        name: "turn-pattern",
        claim: "Turns are one stone, then two of different kinds, unless the first ends the game.",
        why: "The mover follows from the count of stones.",
        catches: "movers that simply alternate.",
        check: Check::Game(turn_pattern),
    }
    FIRST_CONNECTION_ENDS_GAME {
        name: "first-connection-ends-game",
        claim: "The first connection ends the game, and its chain joins the winner's sides.",
        why: "Connections are judged after every stone, whoever placed it.",
        catches: "a check that waits for the end of the turn, or looks only at the mover.",
        check: Check::Game(first_connection_ends_game),
    }
    DOUBLE_CONNECTION {
        name: "double-connection",
        claim: "Only a white cross or a black disc connects for both players, and then the mover \
            wins.",
        why: "Nobody was connected before, so each new chain passes through the new stone, which \
            must count for both.",
        catches: "a tie that always goes to White.",
        check: Check::DualHex(double_connection),
    }
    SYMMETRIC_GAMES {
        name: "symmetric-games",
        claim: "The half turn and swapping the axes map games to games with the same outcome; \
            exchanging the players changes the winner, except by mover priority.",
        why: "Symmetries keep connections, keep different kinds different, and keep the two \
            opening kinds.",
        catches: "a rule that depends on where a stone lies, or an image whose stored chains are \
            stale.",
        check: Check::Game(symmetric_games),
    }
}

/// The kinds that count for one player by colour and for the other by shape.
const MIXED: [Stone; 2] = [Stone::WhiteCross, Stone::BlackDisc];

fn each_step(record: &Record, check: fn(DualHexStep) -> Verdict) -> Verdict {
    steps(record).filter_map(Step::dualhex).map(check).sum()
}

fn no_draw(start: &Position) -> Verdict {
    let mut position = *start;
    let was_live = position.outcome().is_none();
    let mut random = seeded(position.key());
    for _ in 0..literal::empty_cells(&position.board()).len() {
        let mut moves = position.legal_moves();
        let Some(mv) = moves.nth(random() as usize % moves.len().max(1)) else { break };
        position.play_in_place(mv).map_err(|illegal| illegal.to_string())?;
    }
    ensure!(matches!(position.outcome(), Some(Outcome::Win(_))), "nobody wins at {position}");
    Ok(was_live.into())
}

fn legal_placements(record: &Record) -> Verdict {
    let Some(start) = record.start().dualhex() else { return Ok(0) };
    let mut empty = literal::empty_cells(&start.board());
    let placed_at_start = literal::stones_on(&start.board());
    let mut previous = start.first_stone();
    let mut cases = 0;
    // An odd stride meets both stones of both players' turns.
    let stride = (record.moves().len() / 32) | 1;
    for (index, step) in steps(record).filter_map(Step::dualhex).enumerate() {
        let placed = placed_at_start + index;
        let allowed = |stone: &Stone| match placed {
            0 => MIXED.contains(stone),
            _ => placed % 2 == 1 || previous != Some(*stone),
        };
        if index % stride == 0 {
            let mut expected = Vec::new();
            for &cell in &empty {
                for stone in Stone::ALL.into_iter().filter(allowed) {
                    expected.push(Move { stone, cell });
                }
            }
            let mut listed: Vec<Move> = step.before.legal_moves().collect();
            listed.sort_by_key(|mv| (mv.cell, mv.stone));
            ensure_eq!(listed, expected, "the legal moves after {placed} stones");
            cases += 1;
        }
        empty.retain(|&cell| cell != step.mv.cell);
        previous = Some(step.mv.stone);
    }
    Ok(cases)
}

fn stone_is_placed(Step { before, mv, after }: DualHexStep) -> Verdict {
    let mut expected = before.board();
    ensure!(expected.get(mv.cell).is_none(), "{mv} is not on an empty cell");
    expected.set(mv.cell, Some(mv.stone)).map_err(|error| error.to_string())?;
    ensure_eq!(after.board(), expected, "the board after {mv}");
    ensure_eq!(expected.get(mv.cell), Some(mv.stone), "the stone on {}", mv.cell);
    Ok(1)
}

fn turn_pattern(record: &Record) -> Verdict {
    let Some(start) = record.start().dualhex() else { return Ok(0) };
    let mut previous = start.first_stone();
    let placed_at_start = literal::stones_on(&start.board());
    let mut turns = 0;
    for (index, Step { before, mv, .. }) in steps(record).filter_map(Step::dualhex).enumerate() {
        let stone = placed_at_start + index;
        ensure_eq!(before.mover(), Some(literal::placer(stone)), "the mover of {mv}");
        if stone == 0 {
            ensure!(MIXED.contains(&mv.stone), "{mv} opens the game");
        }
        if stone > 0 && stone.is_multiple_of(2) {
            ensure_eq!(before.first_stone(), previous, "the turn's first stone");
            ensure!(previous != Some(mv.stone), "{mv} repeats a kind");
        }
        if index == 0 || stone % 2 == 1 {
            turns += 1;
        }
        previous = Some(mv.stone);
    }
    Ok(turns)
}

/// Stones stay where they are, so if nobody is connected before the last move, nobody was earlier.
fn first_connection_ends_game(record: &Record) -> Verdict {
    let Some(end) = record.position().dualhex() else { return Ok(0) };
    if let Some(last) = steps(record).filter_map(Step::dualhex).last() {
        ends_if_connected(&last.before)?;
    }
    ends_if_connected(&end)?;
    chains_join_the_sides(&end)?;
    Ok(record.moves().len() as u64)
}

fn ends_if_connected(position: &Position) -> Result<(), String> {
    let board = position.board();
    let last_mover = literal::placer(literal::stones_on(&board).saturating_sub(1));
    let winner = literal::winner(&board, last_mover);
    ensure_eq!(position.outcome(), winner.map(Outcome::Win), "the outcome at {position}");
    ensure_eq!(position.win().map(|win| win.player), winner, "the winner at {position}");
    Ok(())
}

fn chains_join_the_sides(end: &Position) -> Result<(), String> {
    let Some(win) = end.win() else { return Ok(()) };
    let board = end.board();
    let axes = [win.by_colour, win.by_shape];
    let expected = Axis::ALL.map(|axis| reference::connects(&board, win.player, axis));
    ensure_eq!(axes, expected, "the winning axes");
    for (axis, connects) in Axis::ALL.into_iter().zip(axes) {
        ensure_eq!(end.winning_chain(axis).is_some(), connects, "a chain by {axis:?}");
        let Some(chain) = end.winning_chain(axis) else { continue };
        let crosses_without = |spared| {
            let graph = Graph::new(chain.iter().filter(|&cell| Some(cell) != spared));
            graph.crosses(win.player, 0, board.size().get() - 1)
        };
        let army = reference::army(&board, win.player, axis);
        ensure!(chain.iter().all(|cell| army.contains(&cell)), "{chain} mixes stones");
        ensure!(crosses_without(None), "{chain} does not join the sides");
        ensure!(!chain.iter().map(Some).any(crosses_without), "{chain} has a stone to spare");
    }
    Ok(())
}

fn double_connection(before: &Position) -> Verdict {
    let mut cases = 0;
    for mv in before.legal_moves() {
        let after = before.play(mv).map_err(|illegal| illegal.to_string())?;
        if after.outcome().is_some() && literal::both_connect(&after.board()) {
            ensure!(MIXED.contains(&mv.stone), "{mv} connects for both");
            ensure_eq!(after.outcome(), before.mover().map(Outcome::Win), "the outcome after {mv}");
            cases += 1;
        }
    }
    Ok(cases)
}

fn symmetric_games(record: &Record) -> Verdict {
    let Some(start) = record.start().dualhex() else { return Ok(0) };
    let Some(end) = record.position().dualhex() else { return Ok(0) };
    let moves: Vec<Move> = steps(record).filter_map(Step::dualhex).map(|step| step.mv).collect();
    for symmetry in Symmetry::ALL {
        let images = moves.iter().filter_map(|&mv| symmetry.map_move(start.size(), mv));
        let image = replay(symmetry.map_position(&start), images)?;
        ensure_eq!(image, symmetry.map_position(&end), "the game after {symmetry:?}");
        ensure_eq!(image.outcome(), end.outcome(), "{symmetry:?}'s outcome");
    }

    let first_stone = start.first_stone().map(literal::opposite);
    let other_start = Position::from_board(board_exchanged(&start.board()), first_stone);
    let other_start = other_start.map_err(|error| error.to_string())?;
    let image = replay(other_start, moves.iter().copied().map(players_exchanged))?;
    let is_tie = literal::both_connect(&end.board());
    let winner = end.win().map(|win| if is_tie { win.player } else { !win.player });
    ensure_eq!(image.board(), board_exchanged(&end.board()), "the board, players exchanged");
    ensure_eq!(image.win().map(|win| win.player), winner, "the winner, players exchanged");
    Ok((!moves.is_empty()).into())
}

fn replay(mut position: Position, moves: impl Iterator<Item = Move>) -> Result<Position, String> {
    for mv in moves {
        position.play_in_place(mv).map_err(|illegal| illegal.to_string())?;
    }
    Ok(position)
}
