//! Which rules a fault points to. This is guesswork: the suspects are the rules that decide the move or
//! the position in question.

use alloc::{vec, vec::Vec};

use super::{
    fault::{Fault, WrongList, WrongReply},
    script::{Command, Ruling, Word, annuvin_move},
    sorts::between,
};
use crate::{
    AnyMove, AnyPosition, Game, Outcome, Player, Rule,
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
pub(super) struct Guess {
    /// `None` is a fault of protocol rather than of rules.
    pub rule: Option<Rule>,
    /// The answer that was wrong, or why a move that was allowed is illegal.
    pub aspect: &'static str,
}

impl Guess {
    pub const MALFORMED: Self = Self { rule: None, aspect: "a malformed word" };
}

impl From<Objection> for Guess {
    fn from(objection: Objection) -> Self {
        Self { rule: Some(objection.rule), aspect: objection.reason }
    }
}

/// The guesses that would explain a wrong reply, the likeliest last. There is at least one.
pub(super) fn suspects(record: &Record, command: &Command, reply: &WrongReply) -> Vec<Guess> {
    let position = record.position();
    match (command, reply) {
        (_, WrongReply::Garbled { expected, .. }) => of_protocol(expected),
        (Command::NewGame(crate::GameName::DualHex(_)), WrongReply::Refused) => {
            of_rules(vec![Rule::Board], "game")
        }
        (Command::Play(word), WrongReply::Accepted) => vec![why_illegal(position, word)],
        (Command::Play(word), WrongReply::Refused) => {
            of_rules(permitting_all(record, core::slice::from_ref(word)), "denied")
        }
        (_, WrongReply::Outcome(got)) => match position {
            AnyPosition::DualHex(at) => of_rules(connection(record, at, *got), "outcome"),
            AnyPosition::Annuvin(at) => of_rules(vec![ending(at, *got)], "outcome"),
        },
        (_, WrongReply::Mover(got)) => of_rules(vec![turn_order(record, *got)], "mover"),
        (_, WrongReply::List(list)) => in_list(record, list),
        _ => of_protocol(command.name()),
    }
}

pub(super) fn likeliest(fault: &Fault) -> Guess {
    let suspects = suspects(&fault.record, fault.command(), &fault.reply);
    *suspects.last().expect("a fault has a suspect")
}

fn of_protocol(aspect: &'static str) -> Vec<Guess> {
    vec![Guess { rule: None, aspect }]
}

fn of_rules(rules: Vec<Rule>, aspect: &'static str) -> Vec<Guess> {
    rules.into_iter().map(|rule| Guess { rule: Some(rule), aspect }).collect()
}

/// Why an engine should not have listed or accepted this word.
pub(super) fn why_illegal(position: &AnyPosition, word: &Word) -> Guess {
    match word.verdict(position) {
        Ruling::Illegal(objection) => objection.into(),
        Ruling::Forgivable => Guess { rule: Some(Rule::Capture), aspect: "a spelling" },
        Ruling::Legal(_) | Ruling::Malformed => Guess::MALFORMED,
    }
}

fn in_list(record: &Record, list: &WrongList) -> Vec<Guess> {
    let position = record.position();
    if *position == record.game().start() && !list.missing.is_empty() && !list.illegal.is_empty() {
        let is_annuvin = matches!(position, AnyPosition::Annuvin(_));
        return of_rules(vec![if is_annuvin { Rule::Setup } else { Rule::Opening }], "start");
    }
    if !list.illegal.is_empty() {
        // The shortest words say most plainly what is wrong, and most of them decide.
        let links = |word: &Word| if let Word::Turn(turn) = word { turn.links.len() } else { 1 };
        let fewest = list.illegal.iter().map(links).min();
        let plainest = list.illegal.iter().filter(|word| Some(links(word)) == fewest);
        let guesses: Vec<Guess> = plainest.map(|word| why_illegal(position, word)).collect();
        let votes = |guess: &Guess| guesses.iter().filter(|other| *other == guess).count();
        return guesses.iter().copied().max_by_key(votes).into_iter().collect();
    }
    if list.missing.is_empty() {
        return of_protocol("a move listed twice");
    }
    of_rules(permitting_all(record, &list.missing), "denied")
}

/// The rules to which every one of these legal words owes its legality.
fn permitting_all(record: &Record, words: &[Word]) -> Vec<Rule> {
    let last = record.moves().last().copied();
    let mut common: Option<Vec<(Rule, bool)>> = None;
    for word in words {
        let Ruling::Legal(moves) = word.verdict(record.position()) else { continue };
        let grounds = match (record.position(), moves[0]) {
            (AnyPosition::DualHex(at), AnyMove::DualHex(mv)) => permitting_stone(at, mv, last),
            (AnyPosition::Annuvin(at), _) => permitting_legs(&at.state, &moves),
            _ => continue,
        };
        let kept = common.get_or_insert_with(|| grounds.clone());
        for ((_, is_common), (_, holds)) in kept.iter_mut().zip(grounds) {
            *is_common &= holds;
        }
    }
    let held = common.unwrap_or_default().into_iter().filter(|&(_, holds)| holds);
    let rules: Vec<Rule> = held.map(|(rule, _)| rule).collect();
    if rules.is_empty() { vec![Rule::Budget] } else { rules }
}

/// Each rule that might permit the stone, from general to particular, and whether it does.
fn permitting_stone(
    position: &dualhex::Position,
    mv: dualhex::Move,
    last: Option<AnyMove>,
) -> Vec<(Rule, bool)> {
    let repeats_kind = matches!(last, Some(AnyMove::DualHex(last)) if last.stone == mv.stone);
    vec![
        (Rule::Stones, true),
        (Rule::Turn, position.first_stone().is_some() || repeats_kind),
        (Rule::Opening, position.placed() == 0),
    ]
}

/// The same for the moves of one Annuvin word.
fn permitting_legs(state: &State, moves: &[AnyMove]) -> Vec<(Rule, bool)> {
    let first = annuvin_move(moves[0]).unwrap_or(Move::Stop);
    let length = first.length();
    let bends_or_jumps = first.leg().is_some_and(|(from, to)| {
        between(from, to).meets(state.own | state.enemy) || !in_line(from, to)
    });
    let in_chain = state.moving.is_some() && state.reading == Reading::Published;
    vec![
        (Rule::QuietLeg, !first.captures()),
        (Rule::Capture, first.captures()),
        (Rule::Leg, length > 1),
        (Rule::Budget, length > 1 && length == state.left),
        (Rule::Leg, bends_or_jumps),
        (Rule::CaptureChain, in_chain || (first.captures() && moves.len() > 1)),
        // The turn goes on past a lone enemy stone, which is no win for a mover who has lost any.
        (Rule::FlawlessWin, moves.len() > 1 && moves.len() == state.enemy.len()),
        (Rule::Pass, first == Move::Pass),
    ]
}

/// The engine ended a turn too soon, or went on too long.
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

/// A missed win may be by shape, in mid-turn and for the other player all at once.
fn connection(record: &Record, position: &dualhex::Position, got: Option<Outcome>) -> Vec<Rule> {
    let board = position.board();
    if board.size().get() == 1 {
        // Every win there is a tie, but what is special is that one cell lies on all four sides.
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
    let stones = board.occupied();
    let sides = dualhex::rules::sides(board.size(), claimed);
    if joins(stones, sides) {
        // There is a chain, of stones that do not all count.
        vec![Rule::ShapeWin]
    } else if sides.iter().all(|side| side.meets(stones)) {
        vec![Rule::Board]
    } else {
        vec![Rule::Sides]
    }
}

/// Whether a chain keeps to one row or one column, and so needs no diagonal.
fn is_one_line(chain: dualhex::Cells) -> bool {
    let Some(first) = chain.iter().next() else { return true };
    chain.iter().all(|cell| cell.x == first.x) || chain.iter().all(|cell| cell.y == first.y)
}

fn ending(position: &annuvin::Position, got: Option<Outcome>) -> Rule {
    let is_wiped_out = Player::ALL.iter().any(|&player| position.stones(player).is_empty());
    if [position.outcome(), got].contains(&Some(Outcome::Draw)) {
        Rule::DrawLimits
    } else if !is_wiped_out {
        Rule::FlawlessWin
    } else if position.outcome().is_none() {
        Rule::WinTiming
    } else {
        Rule::Elimination
    }
}
