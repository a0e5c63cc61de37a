//! Laws about DualHex in play.

use alloc::{string::ToString, vec::Vec};

use super::{Check, Law, Verdict};
use crate::{
    AnyPosition, Cell, Game, GameName, Outcome, Player,
    dualhex::{Axis, Move, Position, Stone, Symmetry, rules},
    record::Record,
    reference::{self, Graph},
    seeded,
    testing::{DualHexStep, Step, dualhex_in, generate::both_connect, steps},
};

pub(super) const LAWS: &[Law] = &[
    Law {
        name: "no-draw",
        statement: "No game is drawn or lasts more than n² stones.",
        check: Check::Position(no_draw),
    },
    Law {
        name: "legal-placements",
        statement: "The legal moves are each allowed kind on each empty cell.",
        check: Check::History(legal_placements),
    },
    Law {
        name: "stones-are-placed",
        statement: "A move adds its stone to an empty cell, and changes no other.",
        check: Check::Game(|record| each_step(record, stone_is_placed)),
    },
    Law {
        name: "turn-pattern",
        statement: "Turns are one stone, then two of different kinds, unless the first ends the game.",
        check: Check::History(turn_pattern),
    },
    Law {
        name: "first-connection-ends-game",
        statement: "The first connection ends the game, and its chain joins the winner's sides.",
        check: Check::Game(|record| each_step(record, first_connection_ends_game)),
    },
    Law {
        name: "double-connection",
        statement: "Only a white cross or a black disc connects for both players, and then the mover wins.",
        check: Check::Position(double_connection),
    },
    Law {
        name: "symmetric-games",
        statement: "The half turn and swapping the axes map games to games with the same outcome; \
                    exchanging the players changes the winner, except by mover priority.",
        check: Check::History(symmetric_games),
    },
];

/// The kinds that count for one player by colour and for the other by shape.
const MIXED: [Stone; 2] = [Stone::WhiteCross, Stone::BlackDisc];

fn each_step(record: &Record, check: fn(DualHexStep) -> Verdict) -> Verdict {
    steps(record).filter_map(Step::dualhex).map(check).sum()
}

/// Any game, played on, is won by the time that the board is full.
///
/// Why: A full board has a winner by colour, and the first connection ends the game.
/// It would catch a connection that `play` fails to notice.
fn no_draw(position: &AnyPosition) -> Verdict {
    let Some(mut position) = dualhex_in(position) else { return Ok(0) };
    let was_live = position.outcome().is_none();
    let mut random = seeded(position.key());
    for _ in 0..rules::empty_cells(&position.board()).len() {
        let mut moves = position.legal_moves();
        let Some(mv) = moves.nth(random() as usize % moves.len().max(1)) else { break };
        position.play_in_place(mv).map_err(|illegal| illegal.to_string())?;
    }
    ensure!(matches!(position.outcome(), Some(Outcome::Win(_))), "nobody wins at {position}");
    Ok(was_live.into())
}

/// The legal moves are the allowed kinds on the empty cells, as the history alone gives them.
///
/// Why: Stones never move, and only the opening and a turn's first stone restrict the kind.
/// It would catch a restriction that leaks from one turn into the next.
fn legal_placements(record: &Record) -> Verdict {
    let GameName::DualHex(size) = record.game() else { return Ok(0) };
    let mut empty: Vec<Cell> = Graph::dualhex(size).cells().collect();
    let (mut previous, mut cases) = (None, 0);
    // An odd stride meets both stones of both players' turns.
    let stride = (record.moves().len() / 32) | 1;
    for (placed, step) in steps(record).filter_map(Step::dualhex).enumerate() {
        let allowed = |stone: &Stone| match placed {
            0 => MIXED.contains(stone),
            _ => placed % 2 == 1 || previous != Some(*stone),
        };
        if placed % stride == 0 {
            let kinds = Stone::ALL.into_iter().filter(allowed);
            let moves =
                empty.iter().flat_map(|&cell| kinds.clone().map(move |stone| Move { stone, cell }));
            let mut listed: Vec<Move> = step.before.legal_moves().collect();
            listed.sort_by_key(|mv| (mv.cell, mv.stone));
            ensure_eq!(listed, moves.collect::<Vec<_>>(), "the legal moves after {placed} stones");
            cases += 1;
        }
        empty.retain(|&cell| cell != step.mv.cell);
        previous = Some(step.mv.stone);
    }
    Ok(cases)
}

/// A move adds one stone and changes nothing else.
///
/// Why: DualHex has no captures.
/// It would catch a packed board that puts a bit in the wrong word.
fn stone_is_placed(Step { before, mv, after }: DualHexStep) -> Verdict {
    let mut expected = before.board();
    ensure!(rules::empty_cells(&expected).contains(mv.cell), "{mv} is not on an empty cell");
    expected.set(mv.cell, Some(mv.stone)).map_err(|error| error.to_string())?;
    ensure_eq!(after.board(), expected, "the board after {mv}");
    ensure_eq!(expected.get(mv.cell), Some(mv.stone), "the stone on {}", mv.cell);
    Ok(1)
}

/// White places one stone, then each player places two different ones.
///
/// Why: The mover follows from the count of stones.
/// It would catch movers that simply alternate.
fn turn_pattern(record: &Record) -> Verdict {
    let all: Vec<DualHexStep> = steps(record).filter_map(Step::dualhex).collect();
    let Some((opening, rest)) = all.split_first() else { return Ok(0) };
    ensure_eq!(opening.before.mover(), Some(Player::White), "the first mover");
    ensure!(MIXED.contains(&opening.mv.stone), "{} opens the game", opening.mv);
    for (turn, player) in rest.chunks(2).zip([Player::Black, Player::White].into_iter().cycle()) {
        for step in turn {
            ensure_eq!(step.before.mover(), Some(player), "the mover of {}", step.mv);
        }
        if let [first, second] = turn {
            ensure!(first.mv.stone != second.mv.stone, "{} repeats a kind", second.mv);
            ensure_eq!(second.before.first_stone(), Some(first.mv.stone), "the turn's first stone");
        }
    }
    Ok(1 + rest.len().div_ceil(2) as u64)
}

/// A game ends with the stone that first connects, and the chain shown is a real one.
///
/// Why: Connections are judged after every stone, whoever placed it.
/// It would catch a check that waits for the end of the turn, or looks only at the mover.
fn first_connection_ends_game(Step { before, mv, after }: DualHexStep) -> Verdict {
    let board = after.board();
    let winner = before.mover().and_then(|mover| rules::immediate_end(&board, mover));
    ensure_eq!(after.outcome(), winner.map(Outcome::Win), "the outcome after {mv}");
    ensure_eq!(after.win().map(|win| win.player), winner, "the winner after {mv}");
    let Some(win) = after.win() else { return Ok(1) };
    let axes = [win.by_colour, win.by_shape];
    let expected = Axis::ALL.map(|axis| reference::connects(&board, win.player, axis));
    ensure_eq!(axes, expected, "the winning axes");
    for (axis, connects) in Axis::ALL.into_iter().zip(axes) {
        ensure_eq!(after.winning_chain(axis).is_some(), connects, "a chain by {axis:?}");
        let Some(chain) = after.winning_chain(axis) else { continue };
        let crosses_without = |spared| {
            let graph = Graph::new(chain.iter().filter(|&cell| Some(cell) != spared));
            graph.crosses(win.player, 0, board.size().get() - 1)
        };
        ensure!((chain - board.counting_for(win.player, axis)).is_empty(), "{chain} mixes stones");
        ensure!(crosses_without(None), "{chain} does not join the sides");
        ensure!(!chain.iter().map(Some).any(crosses_without), "{chain} has a stone to spare");
    }
    Ok(1)
}

/// Only a white cross or a black disc wins for both players, and the mover then wins.
///
/// Why: Nobody was connected before, so each new chain passes through the new stone, which must count
/// for both.
/// It would catch a tie that always goes to White.
fn double_connection(position: &AnyPosition) -> Verdict {
    let Some(before) = dualhex_in(position) else { return Ok(0) };
    let mut cases = 0;
    for mv in before.legal_moves() {
        let after = before.play(mv).map_err(|illegal| illegal.to_string())?;
        if after.outcome().is_some() && both_connect(&after.board()) {
            ensure!(MIXED.contains(&mv.stone), "{mv} connects for both");
            ensure_eq!(after.outcome(), before.mover().map(Outcome::Win), "the outcome after {mv}");
            cases += 1;
        }
    }
    Ok(cases)
}

/// The image of a game is a game, with the outcome that the symmetry predicts.
///
/// Why: Symmetries keep connections, keep different kinds different, and keep the two opening kinds.
/// It would catch a rule that depends on where a stone lies, or an image whose stored chains are
/// stale.
fn symmetric_games(record: &Record) -> Verdict {
    let Some(end) = dualhex_in(record.position()) else { return Ok(0) };
    let size = end.board().size();
    let replay = |map: &dyn Fn(Move) -> Option<Move>| {
        let mut moves = steps(record).filter_map(Step::dualhex).map(|step| step.mv);
        moves.try_fold(Position::new(size), |position, mv| position.play(map(mv)?).ok())
    };
    for symmetry in Symmetry::ALL {
        let image = replay(&|mv| symmetry.map_move(size, mv));
        ensure_eq!(image, Some(symmetry.map_position(&end)), "the game after {symmetry:?}");
        ensure_eq!(image.map(|at| at.outcome()), Some(end.outcome()), "{symmetry:?}'s outcome");
    }
    let exchanged = replay(&|mv| Some(mv.players_exchanged()));
    let both = both_connect(&end.board());
    let winner = end.win().map(|win| if both { win.player } else { !win.player });
    let found = exchanged.map(|at| (at.board(), at.win().map(|win| win.player)));
    ensure_eq!(found, Some((end.board().players_exchanged(), winner)), "the players exchanged");
    Ok((!record.moves().is_empty()).into())
}
