//! A tag's text on one line. Text that would not come back as it is stands in quotes.

use alloc::{format, string::String};

use super::{
    headers::{take_heading, take_value},
    moves::words_before_move,
    results::ends_in_score,
    tokens::{Key, TagDoubt, Value},
};
use crate::{
    cursor::Cursor,
    record::{Tag, decode},
    shown::is_harmful,
};

/// Where a tag's line stands.
#[derive(Clone, Copy, PartialEq)]
pub enum Setting {
    Typed,
    /// In a spreadsheet's cell that is quoted as a whole, key and all.
    QuotedCell,
    /// In a record that is laid out exactly as this crate writes one. Format version 2 left more texts
    /// unquoted than a typed line can hold, so here they are taken as they stand.
    Written,
}

/// The line that gives `tag` exactly this text.
pub fn tag_line(tag: Tag, text: &str) -> String {
    let comes_back = take_text(&mut Cursor::new(text), Setting::Typed) == (text.into(), None);
    if comes_back && !text.contains(is_harmful) && decode::tidy(text, false) == text {
        return format!("{tag}: {text}");
    }
    let mut line = format!("{tag}: \"");
    for letter in text.chars() {
        if is_harmful(letter) || matches!(letter, '"' | '\\' | '\u{A0}' | '\u{200C}' | '\u{200D}') {
            line.extend(letter.escape_default());
        } else {
            line.push(letter);
        }
    }
    line + "\""
}

/// Whether the lines from a tag's on are laid out as written: tags in order, numbered turns, any ending
/// and a result.
pub fn is_as_written(from_tag_on: &str) -> bool {
    let mut lines = from_tag_on.lines().peekable();
    let mut tags = 0;
    for tag in Tag::ALL {
        let is_this_tag =
            |line: &&str| line.strip_prefix(tag.name()).is_some_and(|rest| rest.starts_with(": "));
        tags += usize::from(lines.next_if(is_this_tag).is_some());
    }
    if tags == 0 {
        return false;
    }
    let is_turn = |line: &&str| {
        line.trim_start_matches(|digit: char| digit.is_ascii_digit()).starts_with(". ")
    };
    while lines.next_if(is_turn).is_some() {}
    lines.next_if(|line| line.starts_with("ending: "));
    lines.next().is_some_and(|line| {
        matches!(line.strip_prefix("result: "), Some("none" | "white" | "black" | "draw"))
    })
}

/// What surrounds a tag's text and is no part of it.
fn pads(letter: char) -> bool {
    letter.is_whitespace() || matches!(crate::text::fold(letter), ',' | ';' | '、')
}

/// Takes a tag's text, and says if anything in it is in doubt.
pub fn take_text(cursor: &mut Cursor<'_>, mut setting: Setting) -> (String, Option<TagDoubt>) {
    if setting == Setting::QuotedCell && ["\",", "\";", "\"\t"].iter().any(|end| cursor.take(end)) {
        // The cell held only the key.
        setting = Setting::Typed;
    }
    cursor.take_while(pads);
    if setting != Setting::QuotedCell
        && let Some(text) = cursor.attempt(|ahead| take_quoted(ahead, setting))
    {
        return (text, None);
    }
    let (text, doubt) = take_unquoted(cursor, setting);
    let move_doubt = match words_before_move(text) {
        None => None,
        Some(_) if setting == Setting::Written => Some(TagDoubt::KeptWhole),
        Some(0) => Some(TagDoubt::BeginsWithMove),
        Some(_) => Some(TagDoubt::HoldsMove),
    };
    let score_doubt = if ends_in_score(text) { Some(TagDoubt::KeptWhole) } else { None };
    (without_cell_quotes(text, setting), move_doubt.or(doubt).or(score_doubt))
}

/// Takes text up to a `#` between spaces, or up to another header.
fn take_unquoted<'a>(cursor: &mut Cursor<'a>, setting: Setting) -> (&'a str, Option<TagDoubt>) {
    let start = *cursor;
    let mut doubt = None;
    loop {
        let text = cursor.since(start);
        let mut ahead = *cursor;
        let Some(letter) = ahead.take_if(|_| true) else { break };
        let follows_space = text.ends_with(char::is_whitespace);
        if letter == '#' && follows_space && ahead.peek().is_none_or(char::is_whitespace) {
            break;
        }
        if !text.is_empty() && !text.ends_with(char::is_alphanumeric) && letter.is_alphabetic() {
            match header_after(text, *cursor) {
                Parting::None => {}
                Parting::Plain => break,
                _ if setting == Setting::Written => doubt = Some(TagDoubt::KeptWhole),
                Parting::Sign => {
                    return (text.trim_end_matches(|letter| pads(letter) || is_sign(letter)), None);
                }
                Parting::Space => return (text.trim_end(), Some(TagDoubt::CutShort)),
                Parting::Other => doubt = Some(TagDoubt::KeptWhole),
            }
        }
        *cursor = ahead;
    }
    (cursor.since(start).trim_end_matches(pads), doubt)
}

/// What parts a tag's text from a header after it.
enum Parting {
    /// No header follows.
    None,
    /// A comma, a semicolon, a tab or two spaces.
    Plain,
    /// A bar, a slash, a dash or a bullet.
    Sign,
    Space,
    Other,
}

fn is_sign(letter: char) -> bool {
    matches!(crate::text::fold(letter), '|' | '/' | '-' | '·' | '•')
}

fn header_after(text: &str, mut cursor: Cursor<'_>) -> Parting {
    let Some(heading) = take_heading(&mut cursor).filter(|heading| heading.is_marked) else {
        return Parting::None;
    };
    let unspaced = text.strip_suffix(' ').unwrap_or(text);
    if unspaced.ends_with([',', ';', '\t']) || text.ends_with("  ") {
        return Parting::Plain;
    }
    // "The game: a study" has a key and a colon, but no value that fits.
    let fits = matches!(heading.key, Key::Tag(_))
        || !matches!(
            take_value(&mut cursor, heading),
            None | Some(Value::Unfit { is_meant: false, .. })
        );
    if !fits {
        Parting::None
    } else if unspaced.ends_with('|') || (unspaced.ends_with(is_sign) && text.ends_with(' ')) {
        Parting::Sign
    } else if text.ends_with(' ') {
        Parting::Space
    } else {
        Parting::Other
    }
}

/// A spreadsheet quotes a whole cell, which leaves a quote at the end and doubles those within.
fn without_cell_quotes(text: &str, setting: Setting) -> String {
    let quotes = text.matches('"').count();
    let is_cell = setting == Setting::QuotedCell;
    match text.strip_suffix('"') {
        Some(inside) if is_cell && quotes % 2 == 1 => {
            let inside = inside.replace("\"\"", "\"");
            let mut cursor = Cursor::new(&inside);
            take_quoted(&mut cursor, Setting::Typed)
                .filter(|_text| cursor.rest.is_empty())
                .unwrap_or(inside)
        }
        Some(inside) if quotes == 1 => inside.into(),
        _ => text.into(),
    }
}

fn take_quoted(cursor: &mut Cursor<'_>, setting: Setting) -> Option<String> {
    let mut letters = cursor.rest.strip_prefix('"')?.chars();
    let mut text = String::new();
    loop {
        match letters.next()? {
            '"' if setting != Setting::Written && letters.as_str().starts_with('"') => {
                text.extend(letters.next());
            }
            '"' => break,
            '\\' => text.push(take_escape(&mut letters)?),
            letter => text.push(letter),
        }
    }
    // In `"Ace" Ventura` the quotes are part of the text.
    cursor.rest = letters.as_str().trim_start();
    let ends_here = match cursor.peek() {
        None | Some(',' | ';' | '#' | ']') => true,
        Some('|') => setting != Setting::Written,
        Some(_) => false,
    };
    if ends_here { Some(text) } else { None }
}

fn take_escape(letters: &mut core::str::Chars<'_>) -> Option<char> {
    match letters.next()? {
        'n' => Some('\n'),
        'r' => Some('\r'),
        't' => Some('\t'),
        'u' => {
            let braced = letters.as_str().strip_prefix('{')?;
            let after = braced.trim_start_matches(|digit: char| digit.is_ascii_hexdigit());
            *letters = after.strip_prefix('}')?.chars();
            char::from_u32(u32::from_str_radix(&braced[..braced.len() - after.len()], 16).ok()?)
        }
        escaped @ ('"' | '\\') => Some(escaped),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn take(text: &str, setting: Setting) -> (String, &str) {
        let mut cursor = Cursor::new(text);
        (take_text(&mut cursor, setting).0, cursor.rest)
    }

    #[test]
    fn a_typed_tag_ends_at_the_next_header() {
        for line in
            ["Ann, Black: B", "Ann | Black: B", "Ann – Black: B", "Ann\tBlack: B", "Ann Black: B"]
        {
            assert_eq!(take(line, Setting::Typed), ("Ann".into(), "Black: B"), "{line}");
        }
        assert_eq!(take("The game: a study", Setting::Typed).1, "");
        assert_eq!(take("Ann | Black: B", Setting::Written), ("Ann | Black: B".into(), ""));
    }

    #[test]
    fn quotes_are_undoubled_in_cells() {
        assert_eq!(take(r#","The ""Old"" Club","#, Setting::Typed).0, r#"The "Old" Club"#);
        assert_eq!(take(r#" The ""Old"" Club",,"#, Setting::QuotedCell).0, r#"The "Old" Club"#);
        assert_eq!(take(r#"","Ann""#, Setting::QuotedCell).0, "Ann");
    }
}
