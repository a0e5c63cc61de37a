//! Where one game ends and the next begins. Nothing here looks past the end of a paragraph.
//!
//! In each example, the game above ends before the line that is marked `<`.

use super::{
    draft::Draft,
    headers::Key,
    kind::{Kind, classify},
    line::Line,
};
use crate::record::{RecordError, Span};

/// Whose a paragraph is.
pub enum Paragraph {
    /// It goes on with the game above. A later line of it may still begin another.
    SameGame,
    /// It begins the next game. A line at its top that may have been meant for the game above is a
    /// fault of both games, and this is that fault.
    NextGame { fault: Option<RecordError> },
}

/// Places the paragraph at the start of `rest`, by the headers that stand above any move in it.
pub fn place_paragraph(mut rest: Span<'_>, above: &Draft<'_>) -> Paragraph {
    // white: Ann
    //
    // game: annuvin      The game has no name or move yet, so this is still its heading.
    if !above.has_begun() {
        return Paragraph::SameGame;
    }
    // The lines are read as the next game would read them, since a tag or a comment decides where one ends.
    let mut next = above.next_game(rest.line);
    let mut fault = None;
    while !rest.text.is_empty() {
        let mut line = Line::first_of(rest);
        let kind = classify(&mut line);
        if kind.ends_paragraph() || kind == Kind::Moves {
            break;
        }
        if let Kind::Header(key) = kind
            && header_claims_paragraph(key, is_pgn_tag(line), above)
        {
            return Paragraph::NextGame { fault };
        }
        next.read(&mut line, kind);
        // 1. g5-f4
        //
        // White resigns      < Both games are refused, since either could be the one that was resigned.
        // game: annuvin
        if !next.has_first_header() && !above.has_ended() {
            fault = fault.or_else(|| next.fault().cloned());
        }
        rest = line.below();
    }
    // 1. g5-f4
    // ---
    // result: White resigns      No header claims the paragraph, so the result is that of the game above.
    Paragraph::SameGame
}

/// Whether a header makes its whole paragraph, with the lines above it, the start of another game.
fn header_claims_paragraph(key: Key, is_pgn: bool, above: &Draft<'_>) -> bool {
    match key {
        // Board two          <
        // game: annuvin
        Key::Game => true,
        // event: Problem 2   < This needs a game above that has a position, a move or a result.
        // position: annuvin white=c3 black=a1 mover=white
        Key::Position => above.has_position() || above.has_play() || above.has_result(),
        // [White "Ann"]      < This needs a game above that has a move.
        Key::Tag(_) if is_pgn && above.has_play() => true,
        // white: Ann         < This needs a game above that has ended, and a caller who names the game.
        // 1. g5-f4
        Key::Tag(_) => above.has_ended() && above.is_named_by_caller(),
        Key::Size | Key::Result | Key::Ending | Key::Refused(_) => false,
    }
}

/// Whether this line begins another game, wherever it stands in its paragraph.
pub fn line_begins_game(line: Line<'_>, kind: Kind, above: &Draft<'_>) -> bool {
    let Kind::Header(key) = kind else { return false };
    if !above.has_begun() {
        return false;
    }
    let is_played_out = above.has_ended() && above.is_past_headers();
    match key {
        // position: annuvin white=c3 black=a1 mover=white
        // game: annuvin      Both name one game, in either order.
        Key::Game if !above.has_game() && !above.has_play() && !above.has_result() => false,
        // 1. g5-f4
        // game: annuvin      <
        Key::Game => true,
        // result: none
        // position: annuvin white=c3 black=a1 mover=white      <
        Key::Position => is_played_out || (above.has_position() && above.has_result()),
        // 3. WD@b2
        // [Result "1-0"]     The rules have ended the game, and this is its first word on the result.
        Key::Result | Key::Ending if !above.has_result() => false,
        // [Result "1-0"]
        // 1. g5-f4
        // [Ending "time"]    This completes the result above.
        Key::Ending => is_pgn_tag(line) && is_played_out,
        // 1. g5-f4
        // [Event "Final"]    <
        _ => is_pgn_tag(line) && (is_played_out || above.has_play()),
    }
}

fn is_pgn_tag(mut line: Line<'_>) -> bool {
    line.skip_gap().is_ok() && line.cursor.take("[")
}
