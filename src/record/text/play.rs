//! Plays the moves of a text record.

use alloc::{boxed::Box, format, vec::Vec};

use super::{
    line::Line,
    messages::{self, Remark},
    phrases,
    words::{ends_word, take_moves},
};
use crate::{
    AnyMove, AnyPosition, Game, Outcome, ParseError, Player, Rule,
    annuvin::{Move, Position, WholeTurn, conditions, notation},
    error::Objection,
    record::{Problem, Record, RecordError, naming::Words},
};

/// Takes and plays one word. `or_else` says what else could have stood here.
pub fn play_word(
    line: &mut Line<'_>,
    record: &mut Record,
    words: Words,
    or_else: Option<Remark>,
) -> Result<(), RecordError> {
    let before = *line;
    let owner = if let Words::TurnOf(owner) = words { owner } else { None };
    let moves = take_moves(&mut line.cursor).unwrap_or_default();
    let legs: Vec<Move> = moves.iter().filter_map(|mv| mv.annuvin()).collect();
    let played = match (&moves[..], record.position) {
        (&[mv @ AnyMove::DualHex(_)], AnyPosition::DualHex(_)) => push(record, mv, owner),
        ([AnyMove::Annuvin(_), ..], AnyPosition::Annuvin(start)) if words == Words::WholeTurns => {
            play_whole_turn(record, &start, &legs)
        }
        ([AnyMove::Annuvin(_), ..], AnyPosition::Annuvin(_)) => {
            legs.iter().try_for_each(|&leg| play_leg(record, leg, owner))
        }
        (_, position) => {
            line.cursor.take_while(|letter| !ends_word(letter));
            let expected = position.read_move(line.since(&before).text).err();
            let expected = expected.unwrap_or(ParseError("a move"));
            let or_else = or_else.map(|remark| remark.about(before.cursor.rest));
            Err(format!("{expected}{}", or_else.unwrap_or_default()).into())
        }
    };
    let word = line.since(&before);
    played.map_err(|problem| word.error(problem))?;
    if word.text.contains(['#', '＃']) && !last_move_ends_game(record, line) {
        return Err(word.error(messages::FALSE_MATE.about(line.cursor.rest)));
    }
    Ok(())
}

/// Whether the last move ended the game: by the rules, or because the rest of its line gives the win to the
/// player who made it, as in `BD@e4# White resigns`.
fn last_move_ends_game(record: &Record, line: &Line<'_>) -> bool {
    if record.position.outcome().is_some() {
        return true;
    }
    let Some(claim) = phrases::take(&mut { line.cursor }, None) else { return false };
    let mover = record.prefix(record.moves().len() - 1).position.mover();
    claim.result.given() == mover.map(Outcome::Win)
}

fn play_whole_turn(record: &mut Record, start: &Position, legs: &[Move]) -> Result<(), Problem> {
    let word = WholeTurn::from_legs(legs).ok_or(WholeTurn::EXPECTED)?;
    let turn = word.route(start).map_err(Problem::Breaks)?;
    turn.moves().iter().try_for_each(|&mv| push(record, mv.into(), None))
}

fn play_leg(record: &mut Record, mut mv: Move, mut owner: Option<Player>) -> Result<(), Problem> {
    if let AnyPosition::Annuvin(position) = record.position()
        && let Some((from, _)) = mv.leg()
        && position.state.enemy.contains(from)
    {
        if let Some(left_out) = notation::legal_stop_or_pass(position) {
            // The opponent moves next, so a `stop` or `pass` was left out.
            push(record, left_out.into(), owner)?;
        } else if let Some(AnyMove::Annuvin(last)) = record.moves().last()
            && last.leg().is_some_and(|(_, to)| to == from)
        {
            // The stone that has just moved goes on, so this was meant as part of its turn.
            owner = Some(!position.state.mover);
        }
    }
    if let AnyPosition::Annuvin(position) = record.position() {
        mv = notation::as_meant(position, mv);
    }
    push(record, mv.into(), owner)
}

/// With an `owner`, the move is meant as part of that player's turn.
fn push(record: &mut Record, mv: AnyMove, owner: Option<Player>) -> Result<(), Problem> {
    let pushed = if owner.is_some() && record.mover() == owner.map(|player| !player) {
        Err(why_turn_is_over(record, mv).to(mv))
    } else {
        record.push(mv)
    };
    pushed.map_err(|illegal| Problem::Illegal(illegal, Box::new(record.position)))
}

/// The rule by which the last move ended its turn, so that `further` is no part of it.
fn why_turn_is_over(record: &Record, further: AnyMove) -> Objection {
    let before = record.prefix(record.moves().len().saturating_sub(1)).position;
    match (before, record.moves().last(), further) {
        (AnyPosition::Annuvin(before), Some(&AnyMove::Annuvin(last)), AnyMove::Annuvin(next)) => {
            conditions::after_turn(&before.state, last, next)
        }
        _ if before == record.game().start() => {
            Objection::new(Rule::Opening, "the first turn is one stone")
        }
        _ => Objection::new(Rule::Turn, "a turn is two stones"),
    }
}
