//! Files of JSON records: one object, several in a row, or a list of them.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};

use serde::Deserialize;
use serde_json::{Deserializer, value::RawValue};

use super::{
    Problem, Record, RecordError, decode,
    part::Part,
    stored::{Stored, check_version},
    typed::{self, Words},
};

/// Reads the first object of `rest`, and says how much of the text that took.
pub(super) fn read_first(
    rest: Part<'_>,
    in_list: bool,
    words: Words,
) -> (usize, Result<Record, RecordError>) {
    let between = |letter: char| letter.is_whitespace() || (in_list && matches!(letter, '[' | ','));
    let text = rest.text.trim_start_matches(between);
    let skipped = rest.text.len() - text.len();
    let first_line = rest.first_line + rest.text[..skipped].matches('\n').count();

    let object = &text[..object_length(text)];
    let mut after = text[object.len()..].trim_start_matches(|c| between(c) && c != '[');
    let mut game = read(Part { text: object, first_line, ..rest }, words);
    if in_list && after.is_empty() {
        game = game.and(Err(Problem::unreadable("the list is cut short").at(first_line, object)));
    } else if in_list {
        after = after.strip_prefix(']').unwrap_or(after).trim_start();
    }
    (rest.text.len() - after.len(), game)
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

fn read(part: Part<'_>, words: Words) -> Result<Record, RecordError> {
    /// Just enough to refuse a later format by its version, whatever fields it has.
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }

    let whole = |problem: Problem| problem.at(part.first_line, part.text);
    check_version(parse::<Versioned>(part)?.version).map_err(whole)?;
    // The moves are kept raw at first, so that a fault among them can be given its line.
    let stored: Stored<&RawValue> = parse(part)?;
    let line_of = |raw: &RawValue| {
        let offset = part.offset_of(raw.get());
        part.first_line + part.text[..offset].matches('\n').count()
    };
    let mut record = stored.begin(part.fallback).map_err(whole)?;
    let list = serde_json::from_str::<Vec<&RawValue>>(stored.moves.get());
    for raw in list.unwrap_or_else(|_| [stored.moves].into()) {
        let moves: String = serde_json::from_str(raw.get())
            .map_err(|_| Problem::unreadable("expected a string").at(line_of(raw), raw.get()))?;
        if let Err(mut error) = typed::play_text(&mut record, &decode::tidy(&moves, false), words) {
            error.line = Some(line_of(raw));
            return Err(error);
        }
    }
    stored.finish(&mut record).map_err(|problem| {
        let states_end = |line: &str| {
            ["\"outcome\"", "\"result\"", "\"ending\""].iter().any(|key| line.contains(key))
        };
        let (line, text) =
            part.lines().find(|(_, text)| states_end(text)).unwrap_or((part.first_line, part.text));
        problem.at(line, text.trim())
    })?;
    Ok(record)
}

fn parse<'a, T: Deserialize<'a>>(part: Part<'a>) -> Result<T, RecordError> {
    T::deserialize(&mut Deserializer::from_str(part.text)).map_err(|error| {
        let (line, text) = part.lines().take(error.line()).last().unwrap_or((part.first_line, ""));
        // serde_json counts lines from the start of this object, and not of the file.
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        let wrong_quotes = !error.is_data() && text.contains(['“', '”', '„', '\'', '‘', '’']);
        let hint = if wrong_quotes {
            "; JSON needs straight double quotes (\"), not curly or single ones"
        } else {
            ""
        };
        let reason = format!("not a JSON record: {cause} at column {}{hint}", error.column());
        Problem::unreadable(&reason).at(line, text.trim())
    })
}
