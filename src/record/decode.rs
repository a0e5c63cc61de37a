//! From a file's bytes to its text.

use alloc::string::String;

use super::{Problem, RecordError, SIZE_LIMIT};
use crate::text::fold;

/// For programs that show a file's text. [`Record::read`](super::Record::read) does not need it.
///
/// The text of a file, with every line ending as `\n`, plain spaces for no-break ones, and no
/// byte-order marks.
///
/// It reads UTF-8, UTF-16 and UTF-32. A byte that is not valid UTF-8 is taken as Windows-1252, so a
/// title in any other encoding does no harm.
///
/// # Errors
///
/// If there are more than [`SIZE_LIMIT`] bytes.
pub fn decode(bytes: &[u8]) -> Result<String, RecordError> {
    Ok(tidy(&characters(bytes)?, false))
}

/// The text exactly as it is.
pub(super) fn characters(bytes: &[u8]) -> Result<String, RecordError> {
    if bytes.len() > SIZE_LIMIT {
        return Err(Problem::TooLarge.into());
    }
    Ok(match bytes {
        [0xFF, 0xFE, 0, 0, ..] => utf32(bytes, u32::from_le_bytes),
        [0, 0, 0xFE, 0xFF, ..] => utf32(bytes, u32::from_be_bytes),
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => utf16(bytes, u16::from_be_bytes),
        _ => {
            let mut text = String::with_capacity(bytes.len());
            for chunk in bytes.utf8_chunks() {
                text.push_str(chunk.valid());
                text.extend(chunk.invalid().iter().copied().map(windows_1252));
            }
            text
        }
    })
}

const DAMAGED: char = char::REPLACEMENT_CHARACTER;

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let (units, rest) = bytes.as_chunks();
    let letters = char::decode_utf16(units.iter().copied().map(unit));
    letters.map(|letter| letter.unwrap_or(DAMAGED)).chain(rest.iter().map(|_| DAMAGED)).collect()
}

fn utf32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> String {
    let (units, rest) = bytes.as_chunks();
    let letters = units.iter().map(|&bytes| char::from_u32(unit(bytes)).unwrap_or(DAMAGED));
    letters.chain(rest.iter().map(|_| DAMAGED)).collect()
}

fn windows_1252(byte: u8) -> char {
    const FROM_0X80: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ";
    FROM_0X80.chars().nth(usize::from(byte.wrapping_sub(0x80))).unwrap_or(byte.into())
}

/// Removes what editors add and people cannot see. With `is_json`, strings stay as they are.
pub(super) fn tidy(text: &str, is_json: bool) -> String {
    let mut tidied = String::with_capacity(text.len());
    let mut previous = ' ';
    let mut in_string = false;
    let mut escaped = false;
    for letter in text.chars() {
        in_string =
            is_json && !letter.is_ascii_control() && in_string != (letter == '"' && !escaped);
        escaped = letter == '\\' && !escaped;
        tidied.extend(match (previous, letter) {
            _ if in_string => Some(letter),
            // Joiners are part of the spelling in some scripts, and of emoji.
            (_, '\u{200C}' | '\u{200D}') if !fold(previous).is_ascii() => Some(letter),
            // Byte-order marks, zero-width spaces, direction marks and DOS's end-of-file mark.
            (_, '\u{FEFF}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{1A}') => continue,
            ('\r', '\n') => None,
            (_, '\r' | '\u{2028}' | '\u{2029}') => Some('\n'),
            (_, '\u{A0}') => Some(' '),
            _ => Some(letter),
        });
        previous = if letter.is_whitespace() && letter != '\r' { ' ' } else { letter };
    }
    tidied
}
