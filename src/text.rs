//! What all the notations share: forgiving letters, and `key=value` fields.

use core::{
    fmt::{self, Write},
    str::FromStr,
};

use crate::ParseError;

/// The plain lower-case character that a person, or their word processor, meant.
#[inline]
pub(crate) fn fold(letter: char) -> char {
    const FULL_WIDTH_OFFSET: u32 = 0xFEE0;
    let plain = match letter {
        // Nearly all text is ASCII, which skips the other arms.
        '\0'..='\x7F' => letter,
        '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{2E3A}' | '\u{2E3B}' => '-',
        '×' => 'x',
        '！'..='～' => char::from((letter as u32 - FULL_WIDTH_OFFSET) as u8),
        _ => letter,
    };
    plain.to_ascii_lowercase()
}

/// Whether `text` spells `word`, in any letter case.
pub(crate) fn spells(text: &str, word: &str) -> bool {
    text.chars().map(fold).eq(word.chars().map(fold))
}

/// The item of `choices` whose name `text` spells.
pub(crate) fn choose<T: Copy>(text: &str, choices: &[T], name: fn(T) -> &'static str) -> Option<T> {
    choices.iter().copied().find(|&choice| spells(text, name(choice)))
}

/// Splits a position's text into the game's name and the `key=value` fields after it.
pub(crate) fn split_name(text: &str) -> (&str, &str) {
    let name_length = match text.split_once('=') {
        Some((head, _)) => head.trim_end_matches(|letter: char| !letter.is_whitespace()).len(),
        None => text.len(),
    };
    text.split_at(name_length)
}

/// The values of `keys` among the `key=value` words of `text`.
pub(crate) fn fields<'a, const N: usize>(
    text: &'a str,
    keys: [&str; N],
    expected: &'static str,
) -> Result<[Option<&'a str>; N], ParseError> {
    let mut values = [None; N];
    for word in text.split_whitespace() {
        let (key, value) = word.split_once('=').ok_or(ParseError(expected))?;
        let slot = keys.iter().position(|known| spells(key, known)).ok_or(ParseError(expected))?;
        if values[slot].replace(value).is_some() {
            return Err(ParseError("each field at most once"));
        }
    }
    Ok(values)
}

/// Parses a field that may be absent.
pub(crate) fn optional<T: FromStr>(value: Option<&str>) -> Result<Option<T>, T::Err> {
    value.map(str::parse).transpose()
}

/// Writes `items` with `separator` between them.
pub(crate) fn join(
    out: &mut fmt::Formatter<'_>,
    items: impl IntoIterator<Item: fmt::Display>,
    separator: &str,
) -> fmt::Result {
    let mut before = "";
    for item in items {
        write!(out, "{before}{item}")?;
        before = separator;
    }
    Ok(())
}

/// Displays whatever the closure writes.
pub(crate) struct Shown<F: Fn(&mut fmt::Formatter<'_>) -> fmt::Result>(pub F);

impl<F: Fn(&mut fmt::Formatter<'_>) -> fmt::Result> fmt::Display for Shown<F> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0(out)
    }
}

/// Writes whatever the closure writes, with the formatter's width, fill and alignment.
///
/// `Formatter::pad` needs a whole string, and the core cannot allocate one, so this writes twice:
/// once to count the characters.
pub(crate) fn pad(
    out: &mut fmt::Formatter<'_>,
    write: impl Fn(&mut fmt::Formatter<'_>) -> fmt::Result,
) -> fmt::Result {
    struct Length(usize);

    impl Write for Length {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            self.0 += text.chars().count();
            Ok(())
        }
    }

    let text = Shown(write);
    let mut length = Length(0);
    let Some(width) = out.width() else { return write!(out, "{text}") };
    write!(length, "{text}")?;
    let spare = width.saturating_sub(length.0);
    let fill = out.fill();
    let before = match out.align() {
        Some(fmt::Alignment::Right) => spare,
        Some(fmt::Alignment::Center) => spare / 2,
        Some(fmt::Alignment::Left) | None => 0,
    };
    for _ in 0..before {
        out.write_char(fill)?;
    }
    write!(out, "{text}")?;
    for _ in before..spare {
        out.write_char(fill)?;
    }
    Ok(())
}

/// Makes `Debug` print the notation, so that a failed assertion can be read and pasted.
macro_rules! debug_as_display {
    ($($name:ty),+) => {$(
        impl core::fmt::Debug for $name {
            fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                core::fmt::Display::fmt(self, out)
            }
        }
    )+};
}
pub(crate) use debug_as_display;

/// Gives an enum with `ALL` and `name` its `Display` and `FromStr`. The text says what a parser expects.
macro_rules! by_name {
    ($name:ty, $expected:expr) => {
        impl core::fmt::Display for $name {
            fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                out.pad(self.name())
            }
        }

        impl core::str::FromStr for $name {
            type Err = $crate::ParseError;

            fn from_str(name: &str) -> Result<Self, $crate::ParseError> {
                $crate::text::choose(name, &Self::ALL[..], Self::name)
                    .ok_or($crate::ParseError($expected))
            }
        }
    };
}

pub(crate) use by_name;
