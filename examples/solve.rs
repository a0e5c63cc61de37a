//! Exact values with best play: small DualHex boards, and `annuvin` endings. `spec/solved.md` has the
//! results.
//!
//! `cargo run --release --example solve` gives those that take seconds. `-- dualhex 5` or
//! `-- annuvin 3 2` solves one thing more.

use std::{collections::HashMap, env, process::ExitCode};

use hexrules::{
    Game, Outcome, Player,
    annuvin::{self, Cells, Reading, Setup},
    dualhex::{self, Size},
    seeded,
};

/// Who wins a game that has no draws and no cycles, as DualHex has none.
///
/// The mover wins if any move leads to a position that they win. A turn may be several moves, so the
/// value is a player and nothing is negated. Symmetric positions share one entry of `known`.
fn winner<G: Game>(position: &G, known: &mut HashMap<u64, Player>) -> Player {
    let mover = match (position.outcome(), position.mover()) {
        (Some(Outcome::Win(player)), _) => return player,
        (_, mover) => mover.expect("the game has no draws"),
    };
    let key = position.canonical_key();
    if let Some(&player) = known.get(&key) {
        return player;
    }
    let mut next: Vec<G> = position.legal_moves().filter_map(|mv| position.play(mv).ok()).collect();
    if next.iter().any(|after| after.outcome() == Some(Outcome::Win(mover))) {
        return mover;
    }
    // The order changes no value, but a good move tried first saves trying the rest.
    next.sort_by_cached_key(|after| after.playouts(32, 10_000, seeded(key)).wins(!mover));
    let wins = next.iter().any(|after| winner(after, known) == mover);
    *known.entry(key).or_insert(if wins { mover } else { !mover })
}

/// The winners of the `annuvin` positions that are decided, at the start of White's turn.
type Endings = HashMap<u64, Player>;

/// Every set of this many cells, drawn from `free`.
fn sets(mut free: Cells, count: usize) -> Vec<Cells> {
    if count == 0 {
        return vec![Cells::EMPTY];
    }
    let mut all = Vec::new();
    for first in free {
        free -= first.into();
        all.extend(sets(free, count - 1).into_iter().map(|rest| rest | first.into()));
    }
    all
}

fn white_to_move(white: Cells, black: Cells) -> annuvin::Position {
    Setup::new(Reading::Published, white, black, Player::White)
        .try_into()
        .expect("a valid position")
}

/// Each position with these counts of stones, at the start of White's turn.
fn positions([white, black]: [usize; 2]) -> impl Iterator<Item = annuvin::Position> {
    sets(annuvin::rules::board(), white).into_iter().flat_map(move |white| {
        sets(!white, black).into_iter().map(move |black| white_to_move(white, black))
    })
}

/// Who wins from a position on the way through White's turn, if `known` decides it.
fn value(position: &annuvin::Position, known: &Endings) -> Option<Player> {
    match (position.outcome(), position.mover()) {
        (Some(Outcome::Win(player)), _) => Some(player),
        // The rules are the same for both players, so Black's turn is looked up with colours swapped.
        (_, Some(Player::Black)) => {
            let swapped =
                white_to_move(position.stones(Player::Black), position.stones(Player::White));
            known.get(&swapped.canonical_key()).map(|&player| !player)
        }
        _ => {
            let mut best = Some(Player::Black);
            for after in position.legal_moves().filter_map(|mv| position.play(mv).ok()) {
                match value(&after, known) {
                    Some(Player::White) => return Some(Player::White),
                    Some(Player::Black) => {}
                    None => best = None,
                }
            }
            best
        }
    }
}

/// Decides positions until no more can be, given all those with fewer stones. `annuvin` has cycles,
/// so a search forwards would never return. From what stays undecided, neither side can force a win.
fn solve_endings([more, fewer]: [usize; 2], known: &mut Endings) {
    let all = positions([more, fewer]).chain(positions([fewer, more]));
    let mut open: HashMap<u64, annuvin::Position> =
        all.map(|at| (at.canonical_key(), at)).collect();
    loop {
        let before = open.len();
        for (&key, position) in &open {
            if let Some(player) = value(position, known) {
                known.insert(key, player);
            }
        }
        open.retain(|key, _| !known.contains_key(key));
        if open.len() == before {
            return;
        }
    }
}

/// One table row for each pair of counts, up to these.
fn endings([most, most_of_other]: [usize; 2]) -> Vec<String> {
    let mut known = Endings::new();
    let mut rows = Vec::new();
    for more in 1..=most {
        for fewer in 1..=more.min(most_of_other) {
            solve_endings([more, fewer], &mut known);
            rows.push(row(more, fewer, &known));
            if more != fewer {
                rows.push(row(fewer, more, &known));
            }
        }
    }
    rows
}

/// How many positions with these counts of stones White wins, loses and cannot decide.
fn row(white: usize, black: usize, known: &Endings) -> String {
    let mut won = 0;
    let mut lost = 0;
    let mut endless = 0;
    let mut example = String::new();
    for position in positions([white, black]) {
        match known.get(&position.canonical_key()) {
            Some(Player::White) => won += 1,
            Some(Player::Black) => lost += 1,
            None => endless += 1,
        }
        if endless == 1 && example.is_empty() {
            example = format!("`{position}`");
        }
    }
    let counts = [won, lost, endless].map(grouped).join(" | ");
    format!("| {white} | {black} | {counts} | {example} |")
}

fn grouped(count: u64) -> String {
    if count < 1000 {
        count.to_string()
    } else {
        format!("{},{:03}", grouped(count / 1000), count % 1000)
    }
}

fn board(size: Size) -> String {
    format!("| {size} × {size} | {} |", winner(&dualhex::Position::new(size), &mut HashMap::new()))
}

fn quick_results() -> Vec<String> {
    Size::all().take(4).map(board).chain(endings([2, 2])).collect()
}

fn main() -> ExitCode {
    let args: Vec<String> = env::args().skip(1).collect();
    let stones = |word: &str| word.parse().ok().filter(|count: &usize| (1..=5).contains(count));
    let rows = match &args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => Some(quick_results()),
        ["dualhex", size] => size.parse().ok().map(|size| vec![board(size)]),
        ["annuvin", one, other] => {
            stones(one).zip(stones(other)).map(|(a, b)| endings([a.max(b), a.min(b)]))
        }
        _ => None,
    };
    let Some(rows) = rows else {
        eprintln!("usage: solve [dualhex SIZE | annuvin STONES STONES], with 1 to 5 stones");
        return ExitCode::from(2);
    };
    println!("{}", rows.join("\n"));
    ExitCode::SUCCESS
}

#[test]
fn the_specification_has_these_results() {
    let page = include_str!("../spec/solved.md");
    for row in quick_results() {
        assert!(page.lines().any(|line| line == row), "{row}");
    }
}
