//! Which rules a disagreement points to. This is guesswork: the suspects are the rules that decide
//! the move or the position in question.

use alloc::{vec, vec::Vec};

use super::{
    cases::between,
    session::{Scene, Symptom},
};
use crate::{
    AnyMove, AnyPosition, Game, Outcome, Player, Rule,
    annuvin::{self, Cells, Move, Reading},
    dualhex::{self, Axis, rules::joins},
    testing::{
        Step, captures,
        generate::{both_connect, rules_met_by},
        length,
    },
};

/// What tells one fault from another.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Fault {
    /// `None` is a fault of protocol rather than of rules.
    pub rule: Option<Rule>,
    /// The answer that was wrong, or why a move that was allowed is illegal.
    pub aspect: &'static str,
}

/// The faults that would explain a symptom, the likeliest last. There is at least one.
pub(super) fn suspects(scene: &Scene, symptom: &Symptom) -> Vec<Fault> {
    let position = &scene.position;
    let protocol = |aspect| vec![Fault { rule: None, aspect }];
    let (rules, aspect) = match (symptom, position) {
        (Symptom::Silent { asked, .. }, _) => {
            let commands = ["new_game", "legal_moves", "play", "to_move", "outcome"];
            return protocol(commands.into_iter().find(|it| asked.starts_with(it)).unwrap_or(""));
        }
        (Symptom::Garbled { expected, .. }, _) => return protocol(expected),
        (Symptom::Duplicate { .. }, _) => return protocol("twice"),
        (Symptom::GameRefused, AnyPosition::Annuvin(_)) => return protocol("game"),
        (Symptom::GameRefused, _) => (vec![Rule::Board], "game"),
        (&Symptom::Outcome(got), AnyPosition::DualHex(at)) => {
            (connection(scene, at, got), "outcome")
        }
        (&Symptom::Outcome(got), AnyPosition::Annuvin(at)) => (vec![ending(at, got)], "outcome"),
        (&Symptom::Mover(got), _) => (vec![turn_order(scene, got)], "mover"),
        (Symptom::Legal { missing, extra, .. }, _)
            if scene.played == 0 && !missing.is_empty() && !extra.is_empty() =>
        {
            let is_annuvin = matches!(position, AnyPosition::Annuvin(_));
            (vec![if is_annuvin { Rule::Setup } else { Rule::Opening }], "start")
        }
        (Symptom::Legal { extra, .. }, _) if !extra.is_empty() => {
            let shortest = extra.iter().map(Vec::len).min();
            let plainest = extra.iter().filter(|moves| Some(moves.len()) == shortest);
            let faults: Vec<Fault> = plainest.map(|moves| objection(position, moves)).collect();
            let votes = |fault: &Fault| faults.iter().filter(|other| *other == fault).count();
            return faults.iter().copied().max_by_key(votes).into_iter().collect();
        }
        (Symptom::Accepted(moves), _) => return vec![objection(position, moves)],
        (Symptom::Legal { missing, .. }, _) => (permits_all(scene, missing), "denied"),
        (Symptom::Refused(moves), _) => {
            (permits_all(scene, core::slice::from_ref(moves)), "denied")
        }
    };
    rules.into_iter().map(|rule| Fault { rule: Some(rule), aspect }).collect()
}

/// Why these moves are not one legal move or turn.
pub(super) fn objection(start: &AnyPosition, moves: &[AnyMove]) -> Fault {
    let (mut position, mut previous) = (*start, None);
    let fault = |rule, aspect| Fault { rule: Some(rule), aspect };
    for &mv in moves {
        match previous.map(captures).filter(|_| position.mover() != start.mover()) {
            Some(true) if captures(mv) => return fault(Rule::Budget, "too long a turn"),
            Some(true) => return fault(Rule::CaptureChain, "too long a turn"),
            Some(false) => return fault(Rule::QuietLeg, "too long a turn"),
            None if mv == Move::Pass.into() && matches!(start, AnyPosition::DualHex(_)) => {
                return fault(Rule::Turn, "a pass");
            }
            None => previous = Some(mv),
        }
        if let Err(illegal) = position.play_in_place(mv) {
            return fault(illegal.rule(), illegal.reason);
        }
    }
    fault(Rule::QuietLeg, "too short a turn")
}

/// The rules to which every one of these legal words owes its legality.
fn permits_all(scene: &Scene, words: &[Vec<AnyMove>]) -> Vec<Rule> {
    let last_kind = scene.last.and_then(Step::dualhex).map(|step| step.mv.stone);
    let mut grounds = words.iter().map(|moves| match (&scene.position, &moves[..]) {
        (AnyPosition::DualHex(at), [AnyMove::DualHex(mv)]) => vec![
            (Rule::Stones, true),
            (Rule::Turn, at.first_stone().is_some() || last_kind == Some(mv.stone)),
            (Rule::Opening, at.placed() == 0),
        ],
        (AnyPosition::Annuvin(at), [AnyMove::Annuvin(mv), rest @ ..]) => permits(at, *mv, rest),
        _ => Vec::new(),
    });
    let mut common = grounds.next().unwrap_or_default();
    for other in grounds {
        common.iter_mut().zip(other).for_each(|(kept, (_, holds))| kept.1 &= holds);
    }
    let rules = common.into_iter().filter_map(|(rule, holds)| holds.then_some(rule));
    Some(rules.collect::<Vec<_>>()).filter(|rules| !rules.is_empty()).unwrap_or(vec![Rule::Budget])
}

fn permits(position: &annuvin::Position, mv: Move, rest: &[AnyMove]) -> Vec<(Rule, bool)> {
    let stones = position.stones(Player::White) | position.stones(Player::Black);
    let left = position.mover().map_or(0, |mover| position.budget(mover));
    let length = mv.leg().map_or(0, |(from, to)| from.distance(to));
    let bends_or_jumps = mv.leg().is_some_and(|(from, to)| {
        between(from, to).meets(stones) || !Cells::in_sight(from, Cells::EMPTY).contains(to)
    });
    let in_chain = position.moving().is_some() && position.reading() == Reading::Published;
    vec![
        (Rule::QuietLeg, !mv.captures()),
        (Rule::Capture, mv.captures()),
        (Rule::Leg, length > 1),
        (Rule::Budget, length > 1 && length == left),
        (Rule::Leg, bends_or_jumps),
        (Rule::CaptureChain, in_chain || (mv.captures() && !rest.is_empty())),
        (Rule::Pass, mv == Move::Pass),
    ]
}

/// The engine ended a turn too soon, or went on too long.
fn turn_order(scene: &Scene, got: Option<Player>) -> Rule {
    match (&scene.position, scene.last.and_then(Step::annuvin)) {
        (at, _) if got.is_none() || at.outcome().is_some() => Rule::GameOver,
        (AnyPosition::DualHex(_), _) if scene.played <= 1 => Rule::Opening,
        (AnyPosition::DualHex(_), _) => Rule::Turn,
        (_, None) => Rule::Setup,
        (_, Some(Step { before, mv, .. })) => {
            let left = before.mover().map_or(0, |mover| before.budget(mover));
            match mv {
                Move::Pass => Rule::Pass,
                _ if length(mv.into()) == left => Rule::Budget,
                Move::Quiet { .. } => Rule::QuietLeg,
                _ => Rule::CaptureChain,
            }
        }
    }
}

/// A missed win may be by shape, in mid-turn and for the other player all at once.
fn connection(scene: &Scene, position: &dualhex::Position, got: Option<Outcome>) -> Vec<Rule> {
    let board = position.board();
    if board.size().get() == 1 {
        // Every win there is a tie, but what is special is that one cell lies on all four sides.
        return vec![Rule::Sides];
    }
    if position.outcome().is_some() && (got != Some(Outcome::Draw) || both_connect(&board)) {
        let chain = Axis::ALL.into_iter().find_map(|axis| position.winning_chain(axis));
        let side = usize::from(board.size().get());
        let lines = |cells: dualhex::Cells| {
            cells
                .iter()
                .all(|a| cells.iter().all(|b| a.distance(b) != 1 || a.x == b.x || a.y == b.y))
        };
        let bends = chain.is_some_and(|chain| chain.len() > side || !lines(chain));
        let met = scene.last.into_iter().flat_map(rules_met_by);
        let about_wins =
            met.filter(|rule| ![Rule::Stones, Rule::Opening, Rule::Turn].contains(rule));
        let odd_winner = got.map(|_| Rule::ImmediateEnd);
        return bends
            .then_some(Rule::Board)
            .into_iter()
            .chain(odd_winner)
            .chain(about_wins)
            .collect();
    }
    let Some(Outcome::Win(claimed)) = got else { return vec![Rule::ImmediateEnd] };
    let (stones, sides) = (board.occupied(), dualhex::rules::sides(board.size(), claimed));
    vec![if joins(stones, sides) {
        // There is a chain, of stones that do not all count.
        Rule::ShapeWin
    } else if sides.iter().all(|side| side.meets(stones)) {
        Rule::Board
    } else {
        Rule::Sides
    }]
}

fn ending(position: &annuvin::Position, got: Option<Outcome>) -> Rule {
    let fewest = Player::ALL.map(|player| position.stones(player).len()).into_iter().min();
    match (position.outcome(), fewest) {
        (expected, _) if [expected, got].contains(&Some(Outcome::Draw)) => Rule::DrawLimits,
        (None, Some(0)) => Rule::WinTiming,
        (_, Some(0)) => Rule::Elimination,
        _ => Rule::FlawlessWin,
    }
}
