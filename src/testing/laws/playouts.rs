//! Laws about random games.

use super::{Check, Law, Verdict};
use crate::{
    AnyMove, AnyPosition, Game, Outcome,
    Player::{Black, White},
    Playout, PlayoutEvent, Tally,
    record::Record,
    seeded,
};

laws! {
    PLAYOUT_REPLAYS {
        name: "playout-replays",
        claim: "A playout's moves, replayed through play, give its outcome and length, and a tally counts each game \
            under its outcome.",
        why: "In DualHex a playout finds the first connection [by medians](crate::spec::why). In Annuvin it makes \
            random tries, and keeps only a legal leg.",
        catches: "a game that ends a stone early, or a draw that is counted as unfinished.",
        check: Check::Position(playout_replays),
    }
    PLAYOUTS_ARE_UNIFORM {
        name: "playouts-are-uniform",
        claim: "A playout chooses each legal move equally often, alone or among many.",
        why: "Each legal move has one equal chance to be drawn. This law is statistical, and fair playouts fail it at \
            fewer than one position in a billion.",
        catches: "a shuffle that never leaves a cell in its place, or one that cannot reach the last cells of a large \
            board.",
        check: Check::Game(playouts_are_uniform),
    }
}

fn playout_replays(position: &AnyPosition) -> Verdict {
    let seed = position.key();
    // More than one set of lanes, and part of another. Annuvin's games go one by one.
    let count = if position.dualhex().is_some() { 17 + seed % 4 } else { 2 };
    for cap in [seed as u32 % 8, 700] {
        let mut events = Vec::new();
        let alone =
            position.playout_moves(cap, seeded(seed), |mv| events.push(PlayoutEvent::Move(mv)));
        ensure_eq!(position.playout(cap, seeded(seed)), alone, "the playout without its moves");
        events.push(PlayoutEvent::End(alone));
        position.playouts_with(count, cap, seeded(seed), |event| events.push(event));

        let mut replayed = *position;
        let mut length = 0;
        let mut games = Vec::new();
        for event in events {
            match event {
                PlayoutEvent::Move(mv) => {
                    replayed.play_in_place(mv).map_err(|illegal| illegal.to_string())?;
                    length += 1;
                }
                PlayoutEvent::End(playout) => {
                    let outcome = replayed.outcome();
                    ensure_eq!(playout, Playout { outcome, length }, "how a game went");
                    ensure!(
                        length == cap || (length < cap && outcome.is_some()),
                        "{length} moves of {cap}"
                    );
                    games.push(playout);
                    replayed = *position;
                    length = 0;
                }
            }
        }
        ensure_eq!(games.len() as u64, 1 + count, "the number of games");
        tally_counts(position.playouts(count, cap, seeded(seed)), &games[1..])?;
        tally_counts(games.iter().map(|&game| Tally::from(game)).sum(), &games)?;
    }
    Ok(position.outcome().is_none().into())
}

fn tally_counts(tally: Tally, games: &[Playout]) -> Result<(), String> {
    let count = |outcome| games.iter().filter(|game| game.outcome == outcome).count() as u64;
    let white = count(Some(Outcome::Win(White)));
    let black = count(Some(Outcome::Win(Black)));
    let moves = games.iter().map(|game| u64::from(game.length)).sum();
    let expected =
        Tally { white, black, draw: count(Some(Outcome::Draw)), unfinished: count(None), moves };
    ensure_eq!(tally, expected, "the tally");
    ensure_eq!((tally.wins(White), tally.wins(Black)), (white, black), "the wins");
    ensure_eq!(tally.games(), games.len() as u64, "the games of the tally");
    Ok(())
}

/// How often each of some events happened, and how often it should have.
struct Counts {
    found: Vec<f64>,
    expected: Vec<f64>,
}

impl Counts {
    fn new(events: usize) -> Self {
        Self { found: vec![0.0; events], expected: vec![0.0; events] }
    }

    /// A chi-squared test. The bound is Laurent and Massart's for a chance of e⁻³⁰, which leaves a margin for small
    /// counts. An event that is expected 30 times is missed with that chance too.
    fn check(&self, what: &str) -> Result<(), String> {
        let mut chi_squared = 0.0;
        let mut events: f64 = 0.0;
        for (&found, &expected) in self.found.iter().zip(&self.expected) {
            ensure!(
                found > 0.0 || expected < 29.5,
                "one of {what} never comes up, in place of {expected:.0} times"
            );
            ensure!(found == 0.0 || expected > 0.0, "one of {what} is not legal");
            if expected >= 25.0 {
                chi_squared += (found - expected).powi(2) / expected;
                events += 1.0;
            }
        }
        let bound = events + 2.0 * (30.0 * events).sqrt() + 60.0;
        ensure!(
            chi_squared < bound,
            "{what} are uneven: chi-squared is {chi_squared:.0} for {events} events"
        );
        Ok(())
    }
}

/// One position needs thousands of playouts, so the law takes just one from a game.
fn playouts_are_uniform(game: &Record) -> Verdict {
    let live = game.moves().len() + usize::from(game.position().outcome().is_none());
    let played = game.position().key() % live.max(1) as u64;
    let position = *game.prefix(played as usize).position();
    first_moves_are_uniform(&position).map_err(|how| format!("{how}, at {position}"))
}

fn first_moves_are_uniform(position: &AnyPosition) -> Verdict {
    if position.legal_moves().len() < 2 {
        return Ok(0);
    }
    // A DualHex playout draws a cell and a kind apart. Counting them apart needs a quarter of the games.
    let kinds = if matches!(position, AnyPosition::DualHex(_)) { 4 } else { 1 };
    let index_of = |mv| position.move_index(mv).ok_or_else(|| format!("{mv} has no index"));
    let mut places = Counts::new(position.move_index_count() / kinds);
    let mut stones = Counts::new(kinds);
    for mv in position.legal_moves() {
        places.expected[index_of(mv)? / kinds] = 1.0;
        stones.expected[index_of(mv)? % kinds] = 1.0;
    }
    let games = (30 * places.expected.iter().sum::<f64>() as usize).max(600);
    for counts in [&mut places, &mut stones] {
        let each = games as f64 / counts.expected.iter().sum::<f64>();
        for expected in &mut counts.expected {
            *expected *= each;
        }
    }
    let beginnings = beginnings(position, games);
    for [first, _] in &beginnings {
        let index = index_of(first.ok_or("a playout has no move")?)?;
        places.found[index / kinds] += 1.0;
        stones.found[index % kinds] += 1.0;
    }
    places.check("the first moves")?;
    stones.check("the first kinds")?;
    second_moves_are_uniform(position, &beginnings[..300])?;
    Ok(1)
}

/// The first two moves of some games. The position decides whether they are played alone or among many, and which 32
/// bits of the random numbers are kept, since those are promised to be enough.
fn beginnings(position: &AnyPosition, games: usize) -> Vec<[Option<AnyMove>; 2]> {
    let key = position.key();
    let mask = [u64::MAX, u64::MAX >> 32, u64::MAX << 32][key as usize % 3];
    let mut numbers = seeded(key);
    let mut random = || numbers() & mask;
    let mut all = Vec::new();
    let mut moves = [None, None];
    let mut note = |event| match event {
        PlayoutEvent::Move(mv) => moves[usize::from(moves[0].is_some())] = Some(mv),
        PlayoutEvent::End(_) => all.push(std::mem::take(&mut moves)),
    };
    if (key / 3).is_multiple_of(2) {
        position.playouts_with(games as u64, 2, random, note);
    } else {
        for _ in 0..games {
            let playout = position.playout_moves(2, &mut random, |mv| note(PlayoutEvent::Move(mv)));
            note(PlayoutEvent::End(playout));
        }
    }
    all
}

/// Each first move leads to a list of its own, so a second move is counted by its place in that list: by the quarter in
/// which it lies, and by its remainder modulo three.
fn second_moves_are_uniform(
    position: &AnyPosition,
    games: &[[Option<AnyMove>; 2]],
) -> Result<(), String> {
    let mut quarters = Counts::new(4);
    let mut remainders = Counts::new(3);
    for game in games {
        let [Some(first), Some(second)] = *game else { continue };
        let next = position.play(first).map_err(|illegal| illegal.to_string())?;
        let count = next.legal_moves().len();
        let place =
            next.legal_moves().position(|mv| mv == second).ok_or("a second move is illegal")?;
        quarters.found[4 * place / count] += 1.0;
        remainders.found[place % 3] += 1.0;
        for quarter in 0..4 {
            let places = ((quarter + 1) * count).div_ceil(4) - (quarter * count).div_ceil(4);
            quarters.expected[quarter] += places as f64 / count as f64;
        }
        for remainder in 0..3 {
            remainders.expected[remainder] += ((count + 2 - remainder) / 3) as f64 / count as f64;
        }
    }
    quarters.check("the second moves")?;
    remainders.check("the second moves")
}
