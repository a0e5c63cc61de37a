//! Laws that hold in every game.

use std::{
    collections::{BTreeSet, HashMap, HashSet},
    fmt::Debug,
};

use super::{
    Check, Law, Verdict,
    fields::{Fields, MoveOf, with_fields},
};
use crate::{
    AnyMove, AnyPosition, Game, Playable, Rule, annuvin, dualhex, perft, seeded,
    testing::{
        random::Random,
        trace::{self, Inputs},
    },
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
        claim: "is_legal, the move list and play agree on every move on the board or off it, each move has the index \
            that the notation gives, and a refusal names a broken rule and changes nothing.",
        why: "Each is meant as a view of one set of moves. The moves are listed here without asking the position.",
        catches: "a move that `play` accepts but the list lacks, or a cell just off the board that is taken for one on \
            it.",
        check: Check::Position(|position| with_fields!(position, moves_agree)),
    }
    MOVE_LIST_IS_EXACT {
        name: "move-list-is-exact",
        claim: "The move list has no duplicates, knows its length and can skip ahead, and perft counts its moves.",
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

fn moves_agree<F: Fields>(position: &F::Position, fields: &F) -> Verdict {
    /// Working out which rules a move breaks is slow, so it is done for one move in this many.
    const MOVES_FOR_A_REASON: usize = 61;
    let mut random = Random::new(position.key());
    let indexed = fields.indexed_moves();
    ensure_eq!(position.move_index_count(), indexed.len(), "the number of move indexes");
    for beyond in [indexed.len(), indexed.len() + 1 + random.below(1 << 17), usize::MAX] {
        ensure_eq!(position.move_at(beyond), None, "the move with index {beyond}");
    }
    let mut listed = vec![false; indexed.len()];
    for mv in position.legal_moves() {
        let slot = position.move_index(mv).and_then(|index| listed.get_mut(index));
        *slot.ok_or_else(|| format!("{mv} has no index"))? = true;
    }
    let explained = random.below(MOVES_FOR_A_REASON);
    // A move whose index is close to a legal move's has the same stone or row, and so often breaks just one rule.
    let legal = position.legal_moves().nth(random.below(position.legal_moves().len()));
    let centre = legal.and_then(|mv| position.move_index(mv)).unwrap_or(0);
    for (index, &mv) in indexed.iter().enumerate() {
        ensure_eq!(
            (position.move_at(index), position.move_index(mv)),
            (Some(mv), Some(index)),
            "the index of {mv}"
        );
        methods_agree(position, mv, listed[index])?;
        let is_near_miss = index.abs_diff(centre) <= 12;
        if index % MOVES_FOR_A_REASON == explained || is_near_miss || index + 2 >= indexed.len() {
            refusal_is_explained(position, fields, mv)?;
        }
    }
    for mv in fields.stray_moves(&mut random) {
        ensure_eq!(position.move_index(mv), None, "the index of {mv}");
        methods_agree(position, mv, false)?;
        refusal_is_explained(position, fields, mv)?;
    }
    Ok(1)
}

fn methods_agree<G: Game>(position: &G, mv: G::Move, is_listed: bool) -> Result<(), String> {
    let mut played = *position;
    let checked = position.check(mv);
    ensure_eq!(
        (position.is_legal(mv), checked.is_ok()),
        (is_listed, is_listed),
        "whether {mv} is legal"
    );
    ensure_eq!(played.play_in_place(mv), checked, "{mv}, played in place");
    ensure_eq!(position.play(mv), checked.map(|()| played), "{mv}, played purely");
    ensure!(is_listed || played == *position, "{mv} was refused, and changed the position");
    Ok(())
}

fn refusal_is_explained<F: Fields>(
    position: &F::Position,
    fields: &F,
    mv: MoveOf<F>,
) -> Result<(), String> {
    let broken =
        if position.outcome().is_some() { vec![Rule::GameOver] } else { fields.broken_rules(mv) };
    let Err(illegal) = position.check(mv) else {
        ensure!(broken.is_empty(), "{mv} is accepted, and breaks {broken:?}");
        return Ok(());
    };
    let rule = illegal.rule();
    ensure!(broken.contains(&rule), "{mv} is refused by `{rule}`, and breaks {broken:?}");
    ensure_eq!(illegal.refused(), mv, "the move that was refused");
    Ok(())
}

fn move_list_is_exact(position: &AnyPosition) -> Verdict {
    let all: Vec<AnyMove> = position.legal_moves().collect();
    ensure_eq!(all.iter().collect::<BTreeSet<_>>().len(), all.len(), "the distinct moves");
    ensure_eq!(
        [0, 1].map(|depth| perft(position, depth)),
        [1, all.len() as u64],
        "perft to depths 0 and 1"
    );
    if all.len() <= 40 {
        let next = all.iter().filter_map(|&mv| position.play(mv).ok());
        ensure_eq!(
            perft(position, 2),
            next.flat_map(|at| at.legal_moves()).count() as u64,
            "perft to depth 2"
        );
    }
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
    for (index, turn) in position.turns().enumerate() {
        if index < 3 {
            let text = Vec::from_iter(turn.moves().iter().map(AnyMove::to_string)).join(" ");
            ensure_eq!(turn.to_string(), text, "the text of a turn");
            ensure_eq!(position.turns().nth(index), Some(turn), "the same turn, listed again");
            // What is left of the turn after its first move has other moves, and leads to the same position.
            let next = position.play(turn.moves()[0]).map_err(|illegal| illegal.to_string())?;
            let is_same_turn = next.mover() == position.mover();
            ensure!(
                !is_same_turn || next.turns().all(|rest| rest != turn),
                "{turn} is taken for a part of itself"
            );
        }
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
