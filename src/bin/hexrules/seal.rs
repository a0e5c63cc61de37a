//! The checksum by which the command knows that a file is still exactly as it wrote it.
//!
//! A sealed file begins with a mark and a checksum of all that follows. Users have such files, so this must not change.

use hexrules::record::Record;

const CHECKSUM_DIGITS: usize = 16;

/// The kinds of file that the command writes.
#[derive(Clone, Copy)]
pub enum Seal {
    Picture,
    SavedFault,
}

impl Seal {
    /// The flag that writes this kind of file.
    pub fn flag(self) -> &'static str {
        match self {
            Self::Picture => "--svg",
            Self::SavedFault => "--save",
        }
    }

    fn mark(self) -> &'static str {
        match self {
            Self::Picture => r#"<svg data-creator="hexrules" data-checksum=""#,
            Self::SavedFault => "# Saved by hexrules conform, with the checksum ",
        }
    }

    /// The mark and the checksum, followed by `rest`.
    pub fn put_before(self, rest: &str) -> String {
        format!("{}{:0CHECKSUM_DIGITS$x}{rest}", self.mark(), checksum(rest.as_bytes()))
    }

    /// Whether a file has this seal, and has not been changed since.
    pub fn is_intact(self, file: &[u8]) -> bool {
        let Ok(text) = str::from_utf8(file) else { return false };
        let rest = text.get(self.mark().len() + CHECKSUM_DIGITS..);
        rest.is_some_and(|rest| self.put_before(rest) == text)
    }
}

/// A record's picture, with the seal as the first two attributes of its `svg` element.
pub fn picture(record: &Record) -> String {
    let plain = record.svg().to_string();
    let rest = plain.strip_prefix("<svg").expect("a picture begins with its element");
    Seal::Picture.put_before(&format!("\"{rest}"))
}

/// FNV-1a, which guards against edits and not against forgery.
fn checksum(bytes: &[u8]) -> u64 {
    let mut sum: u64 = 0xCBF2_9CE4_8422_2325;
    for &byte in bytes {
        sum = (sum ^ u64::from(byte)).wrapping_mul(0x0000_0100_0000_01B3);
    }
    sum
}
