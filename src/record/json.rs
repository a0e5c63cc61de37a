//! Files of JSON records: one object, several in a row, or a list of them.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};

use serde::Deserialize;
use serde_json::value::RawValue;

use super::{
    Problem, Record, RecordError, Span,
    naming::Settings,
    serde_form::{Stored, check_version},
    text::play_text,
};
use crate::{escape, shown::is_invisible};

/// Takes the first object of `rest`, which is a part of a list if `in_list`.
pub(super) fn take_game<'a>(
    rest: &mut Span<'a>,
    in_list: bool,
    settings: &Settings,
) -> Result<Record, RecordError> {
    let is_space =
        |letter: char| letter.is_whitespace() || is_invisible(letter) || letter == '\u{1A}';
    let skip = |rest: Span<'a>, signs: &str| {
        let after =
            rest.text.trim_start_matches(|letter| is_space(letter) || signs.contains(letter));
        rest.after(rest.offset_of(after))
    };
    let start = skip(*rest, if in_list { "[," } else { "" });
    let object = Span { text: &start.text[..object_length(start.text)], ..start };
    *rest = skip(start.after(object.text.len()), if in_list { "," } else { "" });
    let is_cut_short = in_list && rest.text.is_empty();
    *rest = skip(*rest, if in_list { "]" } else { "" });
    let game = read(object, settings)?;
    if is_cut_short { Err(object.error("the list is cut short")) } else { Ok(game) }
}

/// How far the first object reaches. A damaged one ends where a later line begins another.
fn object_length(text: &str) -> usize {
    let mut depth = 0;
    let mut in_string = false;
    let mut escaped = false;
    let mut last = b' ';
    for (index, byte) in text.bytes().enumerate() {
        match byte {
            b'\n' if last != b':' && text[index + 1..].starts_with('{') => return index,
            b'\n' => in_string = false,
            b'"' if !escaped => in_string = !in_string,
            b'{' if !in_string => depth += 1,
            b'}' if !in_string && depth <= 1 => return index + 1,
            b'}' if !in_string => depth -= 1,
            _ => {}
        }
        escaped = byte == b'\\' && !escaped;
        last = if byte.is_ascii_whitespace() { last } else { byte };
    }
    text.len()
}

fn read(object: Span<'_>, settings: &Settings) -> Result<Record, RecordError> {
    /// Just enough to refuse a later format by its version, whatever fields it has.
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }

    check_version(parse::<Versioned>(object)?.version).map_err(|problem| object.error(problem))?;
    // The moves are kept raw at first, so that a fault among them can be given its line.
    let stored: Stored<&RawValue> = parse(object)?;
    let mut record = stored.begin(settings).map_err(|problem| object.error(problem))?;
    let list = serde_json::from_str::<Vec<&RawValue>>(stored.moves.get());
    for raw in list.unwrap_or_else(|_| [stored.moves].into()) {
        let played = match serde_json::from_str::<String>(raw.get()) {
            Ok(moves) => play_text(&mut record, &moves, settings.words),
            Err(_) => Err(Span { text: raw.get(), ..object }.error("expected a string")),
        };
        if let Err(mut error) = played {
            error.line = Some(object.after(object.offset_of(raw.get())).line);
            return Err(error);
        }
    }
    let states_end = |line: &Span<'_>| {
        ["\"outcome\"", "\"result\"", "\"ending\""].iter().any(|key| line.text.contains(key))
    };
    let finished = stored.finish(&mut record);
    finished.map_err(|problem| object.lines().find(states_end).unwrap_or(object).error(problem))?;
    Ok(record)
}

fn parse<'a, T: Deserialize<'a>>(object: Span<'a>) -> Result<T, RecordError> {
    serde_json::from_str(object.text).map_err(|error| {
        // serde_json counts lines from the start of this object, and not of the file.
        let at = object.lines().take(error.line()).last().unwrap_or(object);
        let message = error.to_string();
        let cause =
            escape(message.rsplit_once(" at line ").map_or(&message, |(cause, _)| cause), 200);
        let mut reason = format!("not a JSON record: {cause} at column {}", error.column());
        if !error.is_data() && at.text.contains(['“', '”', '„', '\'', '‘', '’']) {
            reason += "; JSON needs straight double quotes (\"), not curly or single ones";
        }
        at.error(Problem::Unreadable(reason))
    })
}
