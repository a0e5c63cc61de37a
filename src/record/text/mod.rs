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
mod tag_text;
mod words;
mod write;

use core::mem;

use super::{Record, RecordError, Settings, Span};
use crate::Game;
use boundary::Paragraph;
use draft::Draft;
use kind::{Kind, classify};
#[cfg(feature = "serde")]
pub(super) use phrases::read_result;
pub(super) use {
    free_text::check_title,
    line::{Line, begins_object, tidy},
    play::Words,
};

/// Takes the first game of `rest`. `follows_a_game` says whether the file has one above it.
pub(super) fn take_game(
    rest: &mut Span<'_>,
    settings: &Settings,
    follows_a_game: bool,
) -> Result<Record, RecordError> {
    let mut draft = Draft::new(settings, rest.line, follows_a_game);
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
        draft.read(&mut line, kind);
        *rest = line.below();
    }
    let is_only_game = !follows_a_game && rest.text.is_empty();
    draft.finish(is_only_game)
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
        play::play_word(&mut line, record, turn, "")?;
        line.cursor.take_while(words::separates);
    }
    Ok(())
}
