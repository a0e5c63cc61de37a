//! Text records. spec/notation.md gives their grammar, which is closed: a file is read by it, or refused.
//!
//! Each `line` has a `kind`, and goes to the `draft` of one game. This file finds where a game ends.

mod draft;
mod free_text;
mod headers;
mod kind;
mod line;
mod phrases;
mod play;
mod words;
mod write;

use core::mem;

use super::{Record, RecordError, Settings, Span};
use crate::Game;
use draft::{Draft, Stage};
use headers::Key;
use kind::{Kind, classify};
#[cfg(feature = "serde")]
pub(super) use phrases::read_result;
pub(super) use {
    free_text::check_title,
    line::{Line, begins_object, tidy},
    play::Words,
};

const DISPUTED: &str =
    "this could belong to either of two games; write it directly below its own `game:` or moves";

/// Which game a line belongs to.
#[derive(Clone, Copy, PartialEq)]
enum Owner {
    This,
    Next,
    Either,
}

/// Takes the first game of `rest`. A line that either of two games could own is a fault of both, so it is left
/// in `dispute` for the next call.
pub(super) fn take_game(
    rest: &mut Span<'_>,
    settings: &Settings,
    dispute: &mut Option<RecordError>,
) -> Result<Record, RecordError> {
    let mut draft = Draft::new(settings, rest.line);
    draft.fault = dispute.take();
    let mut is_below_blank = false;
    // The lines above this one have been found to belong to this game.
    let mut settled = 0;
    while !rest.text.is_empty() {
        let mut line = Line::first_of(*rest);
        let kind = classify(&mut line);
        let has_begun = draft.is_named() || draft.stage >= Stage::Moves;
        let may_be_unnamed = !settings.games.is_empty() && draft.stage == Stage::Ended;
        let owner = match kind {
            _ if !has_begun || rest.line < settled => Owner::This,
            Kind::Blank | Kind::Nothing | Kind::Moves => Owner::This,
            _ if is_below_blank || kind == Kind::Rule => {
                look_ahead(*rest, may_be_unnamed, &mut settled)
            }
            Kind::Header(key) => owner_of_header(key, &draft, may_be_unnamed),
            _ => Owner::This,
        };
        if owner == Owner::Either {
            *dispute = Some(line.rest().error(DISPUTED));
            draft.fault = draft.fault.or(dispute.clone());
        }
        if owner != Owner::This {
            break;
        }
        is_below_blank = kind == Kind::Blank || (is_below_blank && kind == Kind::Nothing);
        draft.read(&mut line, kind);
        *rest = line.below();
    }
    draft.finish()
}

/// Plays text that holds only moves, turn numbers and comments.
pub(super) fn play_text(record: &mut Record, text: &str, words: Words) -> Result<(), RecordError> {
    let text = tidy(text);
    let mut rest = Span { text: &text, line: 1 };
    let mut draft = Draft::new(&Settings { words, ..Settings::default() }, 1);
    draft.stage = Stage::Moves;
    draft.record = Some(mem::replace(record, Record::new(record.game())));
    while !rest.text.is_empty() {
        let mut line = Line::first_of(rest);
        let kind = classify(&mut line);
        draft.read(&mut line, kind);
        rest = line.below();
    }
    *record = draft.record.expect("it was given one");
    let result = draft.claimed_at.map(|at| at.error("expected a move, and no result"));
    result.or(draft.fault).map_or(Ok(()), Err)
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

/// For a header with no blank line above it. `game:` and `position:` may both name one game.
fn owner_of_header(key: Key, draft: &Draft<'_>, may_be_unnamed: bool) -> Owner {
    let has_result = draft.claimed_at.is_some();
    let is_next = match key {
        Key::Game | Key::Position if !draft.is_named() => {
            // Unless those moves are a whole game, they stand above their own name.
            may_be_unnamed && has_result && draft.record.is_some()
        }
        Key::Game => draft.has_game || draft.stage >= Stage::Moves,
        Key::Position => draft.stage == Stage::Ended || (draft.has_position && has_result),
        _ => return Owner::This,
    };
    if is_next {
        Owner::Next
    } else if has_result && draft.stage == Stage::Headers {
        Owner::Either
    } else {
        Owner::This
    }
}

/// For the first line of a paragraph. It looks as far as the next moves, or the next header that names a game.
/// `settled` becomes the first line that needs another look.
fn look_ahead(mut rest: Span<'_>, may_be_unnamed: bool, settled: &mut usize) -> Owner {
    // It only finds where each line ends.
    let mut scratch = Draft::new(&Settings::default(), 0);
    let mut first = None;
    let mut has_tag = false;
    let mut has_blank = false;
    while !rest.text.is_empty() {
        let mut line = Line::first_of(rest);
        let kind = classify(&mut line);
        let is_titled = matches!(first, Some(Kind::Title | Kind::Rule));
        let has_only_results = first.is_some() && !is_titled && !has_tag;
        match kind {
            Kind::Header(Key::Game | Key::Position) => {
                let is_doubtful =
                    has_only_results || (has_blank && !is_titled) || first == Some(Kind::Result);
                return if is_doubtful { Owner::Either } else { Owner::Next };
            }
            Kind::Moves => break,
            Kind::Result if first.is_some() && !has_only_results => break,
            Kind::Blank | Kind::Title | Kind::Rule if has_only_results => break,
            Kind::Blank => has_blank = true,
            Kind::Header(key) => has_tag |= !matches!(key, Key::Result | Key::Ending),
            _ => {}
        }
        first.get_or_insert(kind);
        scratch.read(&mut line, kind);
        rest = line.below();
    }
    *settled = rest.line;
    if may_be_unnamed && has_tag { Owner::Next } else { Owner::This }
}
