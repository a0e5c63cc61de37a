//! Values and foreign text as messages show them.

use alloc::string::{String, ToString};
use core::fmt::Display;

/// A value as the protocol and records write it, with `none` for its absence.
pub fn or_none(value: Option<impl Display>) -> String {
    value.map_or_else(|| "none".into(), |value| value.to_string())
}

/// Whether a character could steer a terminal, hide or reorder text, or make XML invalid.
pub(crate) fn is_harmful(letter: char) -> bool {
    let invisible =
        matches!(letter, '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{2028}'..='\u{202E}');
    letter.is_control()
        || invisible
        || matches!(letter, '\u{2060}'..='\u{2069}' | '\u{FEFF}' | '\u{FFFE}' | '\u{FFFF}')
}

/// Text from outside, with harmful characters escaped, and its middle left out if it has more than
/// `most` characters.
pub fn escape(text: &str, most: usize) -> String {
    let length = text.chars().count();
    let left_out = if length > most { most / 2..length - most / 2 } else { 0..0 };
    let mut shown = String::new();
    for (index, letter) in text.chars().enumerate() {
        if left_out.contains(&index) {
            if index == left_out.start {
                shown.push('…');
            }
        } else if is_harmful(letter) {
            shown.extend(letter.escape_default());
        } else {
            shown.push(letter);
        }
    }
    shown
}
