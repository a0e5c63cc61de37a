//! Laws that hold in every game.

use std::{
    collections::{BTreeSet, HashMap, HashSet},
    fmt::Debug,
};

use super::{Check, Law, Verdict};
use crate::{
    AnyMove, AnyPosition, Game, Playable, Playout, PlayoutEvent, Tally, annuvin, dualhex, seeded,
    testing::trace::{self, Inputs},
};

laws! {
    PLAY_FOLLOWS_RULES {
        name: "play-follows-rules",
        claim: "A position's legal moves, mover, outcome and next positions are those of the plain \
            step that is built from the rule functions.",
        why: "It calls the same rule functions or keeps their answers up to date; its short cuts \
            change no result. An Annuvin position plays by the plain step itself, so there this law \
            judges only the quick list of moves and the methods around that step. The step is judged \
            by [`START_POSITION`](super::START_POSITION), and by the laws from \
            [`BUDGET_IS_SEVEN_MINUS_STONES`](super::BUDGET_IS_SEVEN_MINUS_STONES) to \
            [`LEGS_MATCH_REFERENCE`](super::LEGS_MATCH_REFERENCE) in [the list](crate::spec::laws#annuvin), \
            which between them fix every field of each next position.",
        catches: "a rule that is changed in `rules.rs` and not in a fast path, or the reverse.",
        check: Check::Position(play_follows_rules),
    }
    LIVE_HAS_A_MOVE {
        name: "live-has-a-move",
        claim: "A position has a mover and a legal move exactly when it has no outcome.",
        why: "A full DualHex board has a winner; an Annuvin turn can always begin, and can always \
            go on, stop or pass.",
        catches: "a stuck position, or moves after the end.",
        check: Check::Position(live_has_a_move),
    }
    MOVES_AGREE {
        name: "moves-agree",
        claim: "is_legal, the move list and play agree on every representable move, and a refused \
            move changes nothing.",
        why: "Each is meant as a view of one set of moves.",
        catches: "a move that `play` accepts but the list lacks, or a refusal that leaves a trace.",
        check: Check::Position(moves_agree),
    }
    MOVE_LIST_IS_EXACT {
        name: "move-list-is-exact",
        claim: "The move list has no duplicates, knows its length, and can skip ahead.",
        why: "It counts and skips by arithmetic on the same sets that it walks.",
        catches: "an `nth` that goes wrong at the edge of a word, which would bias every random \
            player.",
        check: Check::Position(move_list_is_exact),
    }
    TURNS_ARE_COMPLETE {
        name: "turns-are-complete",
        claim: "The whole turns lead to every position that single moves do, once each.",
        why: "It drops a route only if another reaches the same position.",
        catches: "two routes that are taken for the same and are not, as when one order of two stones \
            wins early.",
        check: Check::Position(turns_are_complete),
    }
    KEYS_TELL_POSITIONS_APART {
        name: "keys-tell-positions-apart",
        claim: "Different moves lead to different keys, and so do pairs of moves that lead to \
            different positions.",
        why: "Different moves lead to different positions, and a key mixes all of a position into \
            64 bits.",
        catches: "a key that leaves out a plane, the turn's first stone or a budget.",
        check: Check::Position(keys_tell_positions_apart),
    }
    CANONICAL_KEYS {
        name: "canonical-keys",
        claim: "Positions have the same canonical key exactly when a symmetry maps one to the other.",
        why: "The symmetries form a group, so each image has the same set of images, and the least \
            is chosen.",
        catches: "a key that forgets to map the turn's first stone or the moving stone.",
        check: Check::Position(canonical_keys),
    }
    PLAYOUT_REPLAYS {
        name: "playout-replays",
        claim: "A playout's moves, alone or among many, replayed through play, give its outcome and \
            length.",
        why: "The median of the strengths is the stone that first connects, and a dart hits only \
            legal legs.",
        catches: "a game that ends a stone early, or lanes that leak into each other.",
        check: Check::Position(playout_replays),
    }
}

fn play_follows_rules(position: &AnyPosition) -> Verdict {
    match *position {
        AnyPosition::DualHex(position) => {
            use dualhex::step::State;
            let start = State::start(position.size());
            ensure_eq!(State::from(dualhex::Position::new(position.size())), start, "the start");
            follows(position, State::after)
        }
        AnyPosition::Annuvin(position) => follows(position, annuvin::step::State::after),
    }
}

/// `after` is the plain step's own method, which refuses an illegal move.
fn follows<G: Game, S: Playable<Move = G::Move> + From<G> + PartialEq + Debug>(
    position: G,
    after: fn(&S, G::Move) -> Option<S>,
) -> Verdict {
    /// The plain step is slow, so of more moves than this it plays a sample, and all that end the game.
    const MOST: usize = 40;
    let state = S::from(position);
    let inputs = Inputs::seeded(position.key(), 1).max_moves(1);
    trace::agree(&position, &state, inputs).map_err(|it| it.to_string().replace('\n', " "))?;

    // `agree` follows one game, and cannot see inside a state. These checks cover the other moves, field by field.
    let stride = position.legal_moves().len().div_ceil(MOST).max(1);
    for (index, mv) in position.legal_moves().enumerate() {
        let next = position.play(mv).map_err(|illegal| illegal.to_string())?;
        if index % stride == position.key() as usize % stride || next.outcome().is_some() {
            let plain = after(&state, mv).ok_or_else(|| format!("the plain step refuses {mv}"))?;
            ensure_eq!(S::from(next), plain, "the state after {mv}");
            ensure_eq!(next.status(), plain.status(), "the status after {mv}");
        }
    }
    let other = position.move_at(position.key() as usize % position.move_index_count());
    if let Some(mv) = other.filter(|&mv| position.legal_moves().all(|listed| listed != mv)) {
        ensure_eq!(after(&state, mv), None, "the plain step after {mv}");
    }
    Ok(position.outcome().is_none().into())
}

fn live_has_a_move(position: &AnyPosition) -> Verdict {
    let live = position.outcome().is_none();
    ensure_eq!(position.mover().is_some(), live, "whether somebody is to move");
    ensure_eq!(position.legal_moves().next().is_some(), live, "whether there is a move");
    Ok(1)
}

fn moves_agree(position: &AnyPosition) -> Verdict {
    // Each game's own methods, and a sample of the same through `AnyPosition`.
    methods_agree(position, 7)?;
    match position {
        AnyPosition::DualHex(position) => methods_agree(position, 1),
        AnyPosition::Annuvin(position) => methods_agree(position, 1),
    }
}

fn methods_agree<G: Game>(position: &G, stride: usize) -> Verdict {
    let mut listed = vec![false; position.move_index_count()];
    for mv in position.legal_moves() {
        let slot = position.move_index(mv).and_then(|index| listed.get_mut(index));
        *slot.ok_or_else(|| format!("{mv} has no index"))? = true;
    }
    let mut scratch = *position;
    for (index, &legal) in listed.iter().enumerate().step_by(stride) {
        let mv = position.move_at(index).ok_or_else(|| format!("no move has index {index}"))?;
        ensure_eq!(position.is_legal(mv), legal, "whether {mv} is legal");
        ensure_eq!(scratch.play_in_place(mv).is_ok(), legal, "whether {mv} can be played");
        ensure_eq!(position.check(mv).is_ok(), legal, "whether {mv} passes the check");
        let in_place = if legal { Some(scratch) } else { None };
        ensure_eq!(position.play(mv).ok(), in_place, "{mv}, played purely");
        if legal {
            scratch = *position;
        }
        ensure!(scratch == *position, "{mv} was refused, and changed the position");
    }
    Ok(1)
}

fn move_list_is_exact(position: &AnyPosition) -> Verdict {
    let all: Vec<AnyMove> = position.legal_moves().collect();
    ensure_eq!(all.iter().collect::<BTreeSet<_>>().len(), all.len(), "the distinct moves");
    let mut random = seeded(position.key());
    let mut moves = position.legal_moves();
    let mut expected = all.iter().copied();
    // Mixed skips and steps, and a few more once the list has run out.
    for round in 0..12 {
        ensure_eq!(moves.size_hint(), expected.size_hint(), "the number of moves left");
        ensure_eq!(moves.clone().count(), expected.len(), "the count of the moves that are left");
        let skipped = random() as usize % if round % 2 == 0 { all.len() / 2 + 1 } else { 4 };
        ensure_eq!(moves.nth(skipped), expected.nth(skipped), "the move {skipped} further on");
        ensure_eq!(moves.next(), expected.next(), "the next move");
    }
    Ok((!all.is_empty()).into())
}

fn turns_are_complete(position: &AnyPosition) -> Verdict {
    // A whole DualHex turn has about as many forms as the square of its moves: millions, at size 26.
    let is_whole_turn = position.dualhex().is_some_and(|at| at.placed() % 2 == 1);
    if is_whole_turn && position.legal_moves().len() > 100 {
        return Ok(0);
    }
    let end = |at: &AnyPosition| (at.key(), at.outcome());
    let mut expected = HashSet::new();
    let mut seen = HashSet::new();
    let mut open = vec![*position];
    while let Some(at) = open.pop() {
        for next in at.legal_moves().filter_map(|mv| at.play(mv).ok()) {
            if next.mover() != position.mover() {
                expected.insert(end(&next));
            } else if seen.insert(next) {
                open.push(next);
            }
        }
    }
    for turn in position.turns() {
        let replayed = turn.moves().iter().try_fold(*position, |at, &mv| at.play(mv));
        ensure_eq!(replayed, Ok(*turn.position()), "where the turn {turn} leads");
        ensure!(expected.remove(&end(turn.position())), "{turn} is no whole turn, or comes twice");
    }
    ensure!(expected.is_empty(), "{} turns are missing", expected.len());
    Ok(position.outcome().is_none().into())
}

fn keys_tell_positions_apart(position: &AnyPosition) -> Verdict {
    let mut keys = BTreeSet::from([position.key()]);
    for mv in position.legal_moves() {
        let next = position.play(mv).map_err(|illegal| illegal.to_string())?;
        ensure!(keys.insert(next.key()), "{mv} repeats a key");
    }
    // The same two moves in another order often give the same stones, and differ in something else.
    let mut known = HashMap::new();
    for next in position.legal_moves().take(16).filter_map(|mv| position.play(mv).ok()) {
        for mv in next.legal_moves().take(16) {
            let after = next.play(mv).map_err(|illegal| illegal.to_string())?;
            ensure_eq!(
                *known.entry(after.key()).or_insert(after),
                after,
                "the position with one key"
            );
        }
    }
    Ok((keys.len() > 1).into())
}

fn canonical_keys(position: &AnyPosition) -> Verdict {
    let images: Vec<AnyPosition> = match position {
        AnyPosition::DualHex(at) => {
            dualhex::Symmetry::ALL.map(|by| by.map_position(at).into()).into()
        }
        AnyPosition::Annuvin(at) => {
            annuvin::Symmetry::ALL.map(|by| by.map_position(at).into()).into()
        }
    };
    let key = position.canonical_key();
    for image in &images {
        ensure_eq!(image.canonical_key(), key, "the canonical key of {image}");
    }
    // Keys tell positions apart, so a position that is no image cannot have this one.
    ensure!(images.iter().any(|image| image.key() == key), "the canonical key is no image's key");
    Ok(images.iter().any(|image| image != position).into())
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
                    games.push(Tally::from(playout));
                    replayed = *position;
                    length = 0;
                }
            }
        }
        let tally = position.playouts(count, cap, seeded(seed));
        ensure_eq!((tally, tally.games()), (games.into_iter().skip(1).sum(), count), "the tally");
    }
    Ok(position.outcome().is_none().into())
}
