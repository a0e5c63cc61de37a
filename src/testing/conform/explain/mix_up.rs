//! Recognises a wrong reply that would be right at another position of the same run.
//!
//! That is the mark of a cache whose key leaves out the field in which the two positions differ.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    AnyPosition, Game, Player,
    testing::conform::{
        referee::{Referee, positions_in},
        run::fault::{Fault, WrongReply},
        script::{Command, MoveText, QUESTIONS, Ruling, Script},
        unit::Unit,
        write::turns::Effect,
    },
};

/// A short script that visits both positions, if `history` has one that the engine may have taken for the
/// fault's. `history` is all that was sent, and ends with the fault's own script.
pub fn two_routes(history: &[Command], fault: &Fault, unit: Unit) -> Option<Script> {
    let mut latest = None;
    for (index, position) in positions_in(history).enumerate().skip(1) {
        if could_be_taken_for(&position, fault) && is_right_at(&position, fault, unit) {
            latest = Some((index, position));
        }
    }
    let (last_visit, twin) = latest?;
    let game_start = |end: usize| {
        history[..end].iter().rposition(|command| matches!(command, Command::NewGame(_)))
    };
    let first_game = game_start(last_visit)?;
    let second_game = game_start(history.len())?;

    // The command that leaves a position may be the one that fills the cache, unless a question does.
    let is_question = QUESTIONS.contains(fault.command());
    let first_end = if is_question { last_visit } else { last_visit + 1 };
    let second_start = second_game.max(first_end);
    let mut referee = Referee::new();
    let mut script = Vec::new();
    for index in (first_game..first_end).chain(second_start..history.len() - 1) {
        if index == second_start && is_question {
            script.push(fault.command().clone());
        }
        let command = &history[index];
        let is_at_twin = *referee.position() == twin;
        let changes_game = referee.follow(command) && !QUESTIONS.contains(command);
        if changes_game || (is_at_twin && !is_question) {
            script.push(command.clone());
        }
    }
    script.push(fault.command().clone());
    Some(script)
}

/// The lines of a report that show both positions, if the fault's script has one at which the engine's reply
/// is right. That position must have the same stones, or must have been asked the same question.
pub fn notes(fault: &Fault, unit: Unit) -> Option<Vec<String>> {
    let wrong_at = fault.record.position();
    let mut twins = Vec::new();
    for (command, position) in fault.script.iter().zip(positions_in(&fault.script)).skip(1) {
        let is_same_question = command == fault.command() && QUESTIONS.contains(command);
        let was_asked = is_same_question && position != *wrong_at;
        if (was_asked || could_be_taken_for(&position, fault))
            && is_right_at(&position, fault, unit)
        {
            twins.push(position);
        }
    }
    let twin = twins.into_iter().min_by_key(|twin| differences(twin, wrong_at).len())?;
    let differences = differences(&twin, wrong_at).join(" and ");
    Some(vec![
        "The engine's reply is the right one for another position of this script.".into(),
        format!("right for: {twin}"),
        format!("wrong for: {wrong_at}"),
        format!(
            "The two differ in {differences}. If the engine has a cache, its key must include that."
        ),
    ])
}

/// Whether `twin` is so like the fault's position that the same reply at both is unlikely to be chance. A whole
/// list seldom is. Any other reply has only a few values, so then just one field may differ.
fn could_be_taken_for(twin: &AnyPosition, fault: &Fault) -> bool {
    let position = fault.record.position();
    let is_list = matches!(fault.reply, WrongReply::List(_));
    is_look_alike(twin, position) && (is_list || differences(twin, position).len() == 1)
}

/// Whether two positions of one game have the same stones, and yet are not the same.
fn is_look_alike(one: &AnyPosition, other: &AnyPosition) -> bool {
    match (one, other) {
        (AnyPosition::DualHex(one), AnyPosition::DualHex(other)) => {
            one.placed() == other.placed() && one != other && one.board() == other.board()
        }
        (AnyPosition::Annuvin(one), AnyPosition::Annuvin(other)) => {
            let has_same_stones = |player| one.stones(player) == other.stones(player);
            Player::ALL.into_iter().all(has_same_stones) && one != other
        }
        _ => false,
    }
}

/// Whether the fault's wrong reply is the one that the rules give at `position`.
fn is_right_at(position: &AnyPosition, fault: &Fault, unit: Unit) -> bool {
    match (fault.command(), &fault.reply) {
        (_, WrongReply::Outcome(got)) => position.outcome() == *got,
        (_, WrongReply::Mover(got)) => position.mover() == *got,
        (_, WrongReply::List(list)) => {
            let effects = |move_texts: &[MoveText]| {
                BTreeSet::from_iter(
                    move_texts.iter().map(|move_text| Effect::of(move_text, position)),
                )
            };
            list.twice.is_empty() && effects(&list.listed) == effects(&unit.legal_texts(position))
        }
        (Command::Play(move_text), WrongReply::Accepted) => {
            matches!(move_text.ruling(position), Ruling::Legal(_))
        }
        (Command::Play(move_text), WrongReply::Refused) => move_text.is_illegal_at(position),
        _ => false,
    }
}

/// The names of the fields in which two positions differ.
fn differences(one: &AnyPosition, other: &AnyPosition) -> Vec<&'static str> {
    let one_text = one.to_string();
    let other_text = other.to_string();
    let one_fields = fields(&one_text);
    let other_fields = fields(&other_text);
    let mut names = Vec::new();
    if one.game() != other.game() {
        names.push("the size");
    }
    let mut counters = Vec::new();
    for &key in one_fields.keys().chain(other_fields.keys()) {
        if one_fields.get(key) != other_fields.get(key) {
            match key {
                "first" => names.push("the turn's first stone (`first`)"),
                "mover" => names.push("the mover (`mover`)"),
                "moving" => names.push("the moving stone (`moving`)"),
                "budgets" => names.push("a budget (`budgets`)"),
                "turns" => counters.push("the count of turns (`turns`)"),
                "moves" => counters.push("the count of moves (`moves`)"),
                _ => names.push("the stones"),
            }
        }
    }
    // Routes of different lengths always differ in Ludii's counters, which matter only at its limits.
    if names.is_empty() {
        names = counters;
    }
    Vec::from_iter(BTreeSet::from_iter(names))
}

/// The `key=value` parts of a position's line.
fn fields(line: &str) -> BTreeMap<&str, &str> {
    line.split(' ').filter_map(|field| field.split_once('=')).collect()
}
