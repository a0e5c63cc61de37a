//! Values and foreign text as messages show them.

use alloc::string::{String, ToString};
use core::fmt::Display;

/// A value as the protocol and records write it, with `none` for its absence.
pub(crate) fn or_none(value: Option<impl Display>) -> String {
    value.map_or_else(|| "none".into(), |value| value.to_string())
}

/// Whether a character has no width, or changes the direction of text.
pub(crate) fn is_invisible(letter: char) -> bool {
    matches!(letter, '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}')
        || matches!(letter, '\u{2060}'..='\u{2069}' | '\u{FEFF}')
}

/// Whether a character is invisible, but part of the spelling in some scripts and of emoji.
pub(crate) fn is_joiner(letter: char) -> bool {
    matches!(letter, '\u{200C}' | '\u{200D}')
}

/// Whether a character could steer a terminal, hide or reorder text, or make XML invalid.
pub(crate) fn is_harmful(letter: char) -> bool {
    letter.is_control()
        || is_invisible(letter)
        || matches!(letter, '\u{61C}' | '\u{2028}' | '\u{2029}' | '\u{FFFE}' | '\u{FFFF}')
}

/// Text from outside, such as a record's tag, made safe to print. Characters that could steer a terminal, or
/// hide or reorder text, are escaped. The middle is left out if there are more than `most` characters.
///
/// ```
/// assert_eq!(hexrules::escape("Ann\u{1b}[2J", 80), r"Ann\u{1b}[2J");
/// assert_eq!(hexrules::escape("Annuvin", 4), "An…in");
/// ```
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
