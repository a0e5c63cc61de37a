//! Guesses which rules a fault points to. A wrong guess is worse than none, so a rule is a suspect only if the reply
//! shows something particular to that rule.

use std::collections::BTreeSet;

use super::fault::{Fault, WrongList, WrongReply};
use crate::testing::conform::{
    script::{Command, MoveText, Ruling},
    write::categories::between,
};
use crate::{
    AnyMove, AnyPosition, Cell, Game, Outcome, Player, Rule,
    annuvin::{self, Move, Reading, conditions::in_line, step::State},
    dualhex::{self, Axis, rules::joins},
    error::Objection,
    record::Record,
    testing::{
        Step,
        generate::{both_connect, rules_met_by},
        steps,
    },
};

/// What tells one fault from another.
#[derive(Clone, Copy, PartialEq)]
pub struct Guess {
    pub rule: Option<Rule>,
    /// The answer that was wrong, or why a move that was allowed is illegal.
    pub aspect: &'static str,
}

impl Guess {
    pub const MALFORMED: Self = Self { rule: None, aspect: "a malformed move" };
}

impl From<Objection> for Guess {
    fn from(objection: Objection) -> Self {
        Self { rule: Some(objection.rule), aspect: objection.reason }
    }
}

/// The guesses that would explain a wrong reply, the likeliest last. There is at least one.
pub fn suspects(record: &Record, command: &Command, reply: &WrongReply) -> Vec<Guess> {
    let position = record.position();
    match (command, reply) {
        (_, WrongReply::Garbled { expected, .. }) => of_no_rule(expected),
        (Command::Play(move_text), WrongReply::Accepted) => vec![why_illegal(position, move_text)],
        (_, WrongReply::Outcome(got)) => match position {
            AnyPosition::DualHex(at) => of_rules(connection(record, at, *got), "outcome"),
            AnyPosition::Annuvin(at) => {
                of_rules(Vec::from_iter(rule_of_outcome(at, *got)), "outcome")
            }
        },
        (_, WrongReply::Mover(got)) => of_rules(vec![turn_order(record, *got)], "mover"),
        (_, WrongReply::List(list)) => in_list(record, list),
        _ => of_no_rule(command.name()),
    }
}

/// The last of the fault's [`suspects`].
pub fn likeliest(fault: &Fault) -> Guess {
    let suspects = suspects(&fault.record, fault.command(), &fault.reply);
    *suspects.last().expect("a fault has a suspect")
}

fn of_no_rule(aspect: &'static str) -> Vec<Guess> {
    vec![Guess { rule: None, aspect }]
}

fn of_rules(rules: Vec<Rule>, aspect: &'static str) -> Vec<Guess> {
    let guesses = Vec::from_iter(rules.into_iter().map(|rule| Guess { rule: Some(rule), aspect }));
    if guesses.is_empty() { of_no_rule(aspect) } else { guesses }
}

/// Why an engine should not have listed or accepted this move.
pub fn why_illegal(position: &AnyPosition, move_text: &MoveText) -> Guess {
    match move_text.ruling(position) {
        Ruling::Illegal(objection) => objection.into(),
        Ruling::Forgivable => Guess { rule: Some(Rule::Capture), aspect: "a spelling" },
        Ruling::Legal(_) | Ruling::Malformed => Guess::MALFORMED,
    }
}

/// The guesses for a list of legal moves that is wrong.
fn in_list(record: &Record, list: &WrongList) -> Vec<Guess> {
    let position = record.position();
    if *position == record.game().start() && !list.missing.is_empty() && !list.illegal.is_empty() {
        let is_annuvin = matches!(position, AnyPosition::Annuvin(_));
        return of_rules(vec![if is_annuvin { Rule::Setup } else { Rule::Opening }], "start");
    }
    match (list.missing.is_empty(), list.illegal.is_empty()) {
        (true, true) => of_no_rule("a move listed twice"),
        (false, false) => of_no_rule("another list"),
        (true, false) => breaking_one_rule(position, &list.illegal),
        (false, true) => match position {
            AnyPosition::DualHex(at) => of_rules(denying_kinds(record, at, list), "denied"),
            AnyPosition::Annuvin(at) => of_rules(denying_legs(at, list), "denied"),
        },
    }
}

/// The one rule that all the shortest of these moves break. The shortest moves show most plainly what is wrong.
fn breaking_one_rule(position: &AnyPosition, move_texts: &[MoveText]) -> Vec<Guess> {
    let links = |move_text: &MoveText| {
        if let MoveText::Turn(turn) = move_text { turn.links.len() } else { 1 }
    };
    let fewest = move_texts.iter().map(links).min();
    let plainest = move_texts.iter().filter(|move_text| Some(links(move_text)) == fewest);
    let guesses: Vec<Guess> = plainest.map(|move_text| why_illegal(position, move_text)).collect();
    if guesses.iter().all(|guess| guess.rule == guesses[0].rule) {
        return vec![guesses[0]];
    }
    of_no_rule("another list")
}

/// The rule that permits the missing stones, if they are whole kinds. A list that is cut short has some
/// stones of a kind and not others.
fn denying_kinds(record: &Record, position: &dualhex::Position, list: &WrongList) -> Vec<Rule> {
    let kind = |move_text: &MoveText| match move_text {
        MoveText::Move(AnyMove::DualHex(mv)) => Some(mv.stone),
        _ => None,
    };
    let missing: BTreeSet<_> = list.missing.iter().map(kind).collect();
    if list.listed.is_empty()
        || list.listed.iter().any(|move_text| missing.contains(&kind(move_text)))
    {
        return Vec::new();
    }
    let last = record.moves().last().and_then(|&mv| kind(&MoveText::Move(mv)));
    if position.placed() == 0 {
        vec![Rule::Opening]
    } else if position.first_stone().is_some() || missing == BTreeSet::from([last]) {
        vec![Rule::Turn]
    } else {
        vec![Rule::Stones]
    }
}

/// Each rule that permits all of the missing moves, and none of those listed.
fn denying_legs(position: &annuvin::Position, list: &WrongList) -> Vec<Rule> {
    let grounds = |move_text: &MoveText| match move_text.ruling(&(*position).into()) {
        Ruling::Legal(moves) => grounds_of(&position.state, &moves),
        _ => Vec::new(),
    };
    let mut common = grounds(&list.missing[0]);
    for move_text in &list.missing {
        let its = grounds(move_text);
        common.retain(|ground| its.contains(ground));
    }
    for move_text in &list.listed {
        let its = grounds(move_text);
        common.retain(|ground| !its.contains(ground));
    }
    common.into_iter().map(|ground| ground.rule).collect()
}

/// What a legal move relies on, from general to particular.
fn grounds_of(state: &State, moves: &[AnyMove]) -> Vec<Objection> {
    let first = moves[0].annuvin().unwrap_or(Move::Stop);
    let length = first.length();
    let passes = |stones| first.leg().is_some_and(|(from, to)| between(from, to).meets(stones));
    let bends = first.leg().is_some_and(|(from, to)| !in_line(from, to));
    let captures = moves.iter().filter_map(|mv| mv.annuvin()).filter(|mv| mv.captures());
    let is_in_chain = state.moving.is_some() && state.reading == Reading::Published;
    // An engine that misses the capture of the last stone may have ended the game before it.
    let count = captures.count();
    let captures_again =
        count + usize::from(is_in_chain) > 1 && (is_in_chain || count < state.enemy.len());
    let all = [
        (Rule::QuietLeg, "is quiet", length > 0 && !first.captures()),
        (Rule::Capture, "captures", first.captures()),
        (Rule::Leg, "is long", length > 1),
        (Rule::Budget, "spends everything", length > 1 && length == state.left),
        (Rule::Leg, "bends", bends),
        (Rule::Leg, "passes a friend", passes(state.own)),
        (Rule::Leg, "passes an enemy", passes(state.enemy)),
        (Rule::CaptureChain, "captures again", captures_again),
        (Rule::CaptureChain, "stops", first == Move::Stop),
        (Rule::Pass, "passes", first == Move::Pass),
    ];
    let held = all.into_iter().filter(|&(_, _, holds)| holds);
    held.map(|(rule, reason, _)| Objection::new(rule, reason)).collect()
}

/// The rule to suspect if the engine ended a turn too soon, or went on too long.
fn turn_order(record: &Record, got: Option<Player>) -> Rule {
    if got.is_none() || record.position().outcome().is_some() {
        return Rule::GameOver;
    }
    if let AnyPosition::DualHex(at) = record.position() {
        return if at.placed() <= 1 { Rule::Opening } else { Rule::Turn };
    }
    let Some(Step { before, mv, .. }) = steps(record).last().and_then(Step::annuvin) else {
        return Rule::Setup;
    };
    match mv {
        Move::Pass => Rule::Pass,
        _ if mv.length() == before.state.left => Rule::Budget,
        Move::Quiet { .. } => Rule::QuietLeg,
        _ => Rule::CaptureChain,
    }
}

/// The rules that could explain a wrong DualHex outcome. A missed win may be by shape, in mid-turn
/// and for the other player at the same time.
fn connection(record: &Record, position: &dualhex::Position, got: Option<Outcome>) -> Vec<Rule> {
    let board = position.board();
    if board.size().get() == 1 {
        // Every win on one cell is a tie, but what is special there is that the cell lies on all four sides.
        return vec![Rule::Sides];
    }
    if position.outcome().is_some() && (got != Some(Outcome::Draw) || both_connect(&board)) {
        let mut rules = Vec::new();
        let chain = Axis::ALL.into_iter().find_map(|axis| position.winning_chain(axis));
        if chain.is_some_and(|chain| !is_one_line(chain)) {
            rules.push(Rule::Board);
        }
        if got.is_some() || record.moves().is_empty() {
            rules.push(Rule::ImmediateEnd);
        }
        let met = steps(record).last().into_iter().flat_map(rules_met_by);
        rules.extend(met.filter(|rule| ![Rule::Stones, Rule::Opening, Rule::Turn].contains(rule)));
        return rules;
    }
    let Some(Outcome::Win(claimed)) = got else { return vec![Rule::ImmediateEnd] };
    let mut mirrored = dualhex::Board::new(board.size());
    for mv in board.placements() {
        mirrored.put(Cell { y: board.size().get() - 1 - mv.cell.y, ..mv.cell }, Some(mv.stone));
    }
    if dualhex::rules::immediate_end(&mirrored, claimed) == Some(claimed) {
        // The stones would connect if cells touched along the other diagonal.
        vec![Rule::Board]
    } else if joins(board.occupied(), dualhex::rules::sides(board.size(), claimed)) {
        // The stones form a chain, but they do not all count for the same player.
        vec![Rule::ShapeWin]
    } else {
        Vec::new()
    }
}

/// Whether a chain keeps to one row or one column, and so needs no diagonal.
fn is_one_line(chain: dualhex::Cells) -> bool {
    let Some(first) = chain.iter().next() else { return true };
    chain.iter().all(|cell| cell.x == first.x) || chain.iter().all(|cell| cell.y == first.y)
}

/// The rule that gives the right outcome of an Annuvin game, or that would give the engine's.
fn rule_of_outcome(position: &annuvin::Position, got: Option<Outcome>) -> Option<Rule> {
    if [position.outcome(), got].contains(&Some(Outcome::Draw)) {
        return Some(Rule::DrawLimits);
    }
    let Outcome::Win(winner) = position.outcome().or(got)? else { return None };
    match position.stones(!winner).len() {
        0 if position.outcome().is_none() => Some(Rule::WinTiming),
        0 => Some(Rule::Elimination),
        1 => Some(Rule::FlawlessWin),
        _ => None,
    }
}
