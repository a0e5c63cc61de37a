//! Text records. spec/notation.md gives their grammar, which is closed: a file is read by it, or refused.
//!
//! Each `line` has a `kind`. `boundary` says whether the line begins another game, and if it does not,
//! the line goes to the `draft` of the game above it.

mod boundary;
mod draft;
mod free_text;
mod headers;
mod kind;
mod line;
mod messages;
mod numbers;
mod phrases;
mod play;
mod search;
mod start;
mod tag_text;
mod trailing;
mod words;
mod write;

use core::mem;

use super::{
    Record, RecordError, Span,
    naming::{Settings, Words},
};
use crate::Game;
use boundary::Paragraph;
use draft::Draft;
use headers::Key;
use kind::{Kind, classify};
#[cfg(feature = "serde")]
pub(super) use phrases::read_result;
use trailing::TrailingHeaders;
pub(super) use {
    free_text::check_title,
    line::{Line, begins_object, tidy},
};

/// What the reader must remember about the game above the one that it reads.
#[derive(Debug, Default)]
pub(super) struct Above {
    exists: bool,
    /// Whether neither a result nor the rules had ended it.
    is_open: bool,
    /// A fault of that game that is a fault of the next game too.
    shared_fault: Option<RecordError>,
}

/// Takes the first game of `rest`, and updates `above` to describe it.
pub(super) fn take_game(
    rest: &mut Span<'_>,
    settings: &Settings,
    above: &mut Above,
) -> Result<Record, RecordError> {
    let of_either_game = |header: Span<'_>| header.error(messages::HEADER_OF_EITHER_GAME);
    let mut draft = Draft::new(settings, rest.line, above.exists);
    let mut inherited_fault = above.shared_fault.take();
    let mut trailing = TrailingHeaders::default();
    let mut begins_paragraph = false;
    while !rest.text.is_empty() {
        let mut line = Line::first_of(*rest);
        let kind = classify(&mut line);
        if kind.ends_paragraph() {
            begins_paragraph = true;
        } else if kind != Kind::Nothing {
            if begins_paragraph
                && let Paragraph::NextGame { fault } = boundary::place_paragraph(*rest, &draft)
            {
                draft.refuse(fault);
                break;
            }
            if boundary::line_begins_game(line, kind, &draft) {
                break;
            }
            begins_paragraph = false;
        }
        // 1. g5-f4
        // [White "Ann"]      This began a game, but it may be a misplaced tag of the game above.
        //
        // game: annuvin
        if above.is_open
            && !draft.has_begun()
            && matches!(kind, Kind::Header(Key::Game | Key::Position))
        {
            inherited_fault =
                inherited_fault.or(trailing.in_earlier_paragraph().map(of_either_game));
        }
        trailing.note(line.rest(), kind, &draft);
        draft.read(&mut line, kind);
        *rest = line.below();
    }
    let is_last_game = rest.text.is_empty();
    let is_open = !draft.has_ended();
    let game = draft.finish(is_last_game && !above.exists);
    let disputed = if is_last_game { None } else { trailing.disputed(game.is_err()) };
    *above = Above { exists: true, is_open, shared_fault: disputed.map(of_either_game) };
    if let Some(fault) = inherited_fault {
        return Err(fault);
    }
    let record = game?;
    above.shared_fault.clone().map_or(Ok(record), Err)
}

/// Plays text that holds only moves, turn numbers and comments.
pub(super) fn play_text(record: &mut Record, text: &str, words: Words) -> Result<(), RecordError> {
    let text = tidy(text);
    let mut rest = Span { text: &text, line: 1 };
    let settings = Settings { words, ..Settings::default() };
    let mut draft = Draft::going_on(mem::replace(record, Record::new(record.game())), &settings);
    while !rest.text.is_empty() {
        let mut line = Line::first_of(rest);
        let kind = match classify(&mut line) {
            // Nothing is dropped from a list of moves, even below the last of the game.
            Kind::FreeText | Kind::Rule => Kind::Moves,
            kind => kind,
        };
        draft.read(&mut line, kind);
        rest = line.below();
    }
    let (played, fault) = draft.into_moves();
    *record = played;
    fault.map_or(Ok(()), Err)
}

/// Plays text that holds only moves, all of the player who is to move.
pub(super) fn play_turn(record: &mut Record, text: &str) -> Result<(), RecordError> {
    let text = tidy(text).replace('\n', " ");
    let turn = Words::TurnOf(record.position.mover());
    let mut line = Line::first_of(Span { text: &text, line: 1 });
    line.cursor.take_while(words::separates);
    while !line.cursor.rest.is_empty() {
        play::play_word(&mut line, record, turn, None)?;
        line.cursor.take_while(words::separates);
    }
    Ok(())
}
