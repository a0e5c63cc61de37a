//! From a file's bytes to its text.

use alloc::string::String;

use super::{Problem, RecordError};

/// The most bytes that a record may have: 64 MiB. Below it, time and memory grow linearly.
pub const SIZE_LIMIT: usize = 64 << 20;

/// The text of a file, with every line ending as `\n`, plain spaces for no-break ones, and no
/// byte-order marks.
///
/// It reads UTF-8, UTF-16 and UTF-32. A byte that is not valid UTF-8 is taken as Windows-1252 for
/// the dashes, `×` and spaces that moves may use, so a title in any other encoding does no harm.
pub fn decode(bytes: &[u8]) -> Result<String, RecordError> {
    if bytes.len() > SIZE_LIMIT {
        return Err(Problem::TooLarge.into());
    }
    Ok(match bytes {
        [0xFF, 0xFE, 0, 0, ..] => utf32(bytes, u32::from_le_bytes),
        [0, 0, 0xFE, 0xFF, ..] => utf32(bytes, u32::from_be_bytes),
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => utf16(bytes, u16::from_be_bytes),
        _ => tidy(bytes.utf8_chunks().flat_map(|chunk| {
            chunk.valid().chars().chain(chunk.invalid().iter().copied().map(windows_1252))
        })),
    })
}

const DAMAGED: char = char::REPLACEMENT_CHARACTER;

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let (units, rest) = bytes.as_chunks();
    let letters = char::decode_utf16(units.iter().copied().map(unit));
    tidy(letters.map(|letter| letter.unwrap_or(DAMAGED)).chain(rest.iter().map(|_| DAMAGED)))
}

fn utf32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> String {
    let (units, rest) = bytes.as_chunks();
    let letters = units.iter().map(|&bytes| char::from_u32(unit(bytes)).unwrap_or(DAMAGED));
    tidy(letters.chain(rest.iter().map(|_| DAMAGED)))
}

fn windows_1252(byte: u8) -> char {
    match byte {
        0x85 => '…',
        0x96 => '–',
        0x97 => '—',
        _ => char::from(byte),
    }
}

fn tidy(letters: impl Iterator<Item = char>) -> String {
    let mut previous = ' ';
    letters
        .filter_map(|letter| match (core::mem::replace(&mut previous, letter), letter) {
            // Byte-order marks, zero-width spaces, direction marks and DOS's end-of-file mark.
            ('\r', '\n') | (_, '\u{FEFF}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{1A}') => {
                None
            }
            (_, '\r' | '\u{2028}' | '\u{2029}') => Some('\n'),
            (_, '\u{A0}') => Some(' '),
            _ => Some(letter),
        })
        .collect()
}
