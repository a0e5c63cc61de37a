//! Reading files, and writing them without ever losing one.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::Path,
};

use hexrules::record::{self, Record, SIZE_LIMIT};

use crate::output::Stop;

/// Reads one byte past the limit at most, which is enough for a record to be refused.
pub fn read_limited(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(SIZE_LIMIT as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    if file.metadata()?.len() > SIZE_LIMIT as u64 {
        return Err(io::Error::other(format!("larger than the limit of {} MiB", SIZE_LIMIT >> 20)));
    }
    read_limited(file)
}

/// A kind of file that the command writes.
#[derive(Clone, Copy)]
pub enum Kind {
    Record,
    Picture,
}

impl Kind {
    /// Fails if writing to `path` would replace a file of another kind.
    pub fn may_write(self, path: &Path) -> Result<(), Stop> {
        if !path.is_file() {
            return Ok(());
        }
        let old = read(path).map_err(|error| Stop::in_file(path, error))?;
        let (is_this_kind, name) = match self {
            Self::Record => (are_records(&old), "a record"),
            Self::Picture => (is_svg(&old), "an SVG picture"),
        };
        if is_this_kind || old.is_empty() {
            return Ok(());
        }
        Err(Stop::in_file(path, format!("it exists and is not {name}, so it was left as it is")))
    }

    /// If this fails, any old file is still whole, and no part of a new one is left.
    pub fn write(self, path: &Path, text: &str) -> Result<(), Stop> {
        self.may_write(path)?;
        replace(path, text).map_err(|error| Stop::in_file(path, error))
    }
}

fn are_records(bytes: &[u8]) -> bool {
    Record::read_all(bytes, None).is_ok_and(|mut games| games.all(|game| game.is_ok()))
}

/// A page or a record may hold a picture too, so the whole file must be one.
fn is_svg(bytes: &[u8]) -> bool {
    let text = record::decode(bytes).unwrap_or_default();
    let mut tags = text.trim().split_inclusive('>').map(str::trim_start);
    let root = tags.find(|tag| !tag.starts_with("<?") && !tag.starts_with("<!"));
    root.is_some_and(|root| {
        root.starts_with("<svg")
            && tags.next_back().map_or(root.ends_with("/>"), |last| last.ends_with("</svg>"))
    })
}

fn replace(path: &Path, text: &str) -> io::Result<()> {
    if path.exists() && !path.is_file() {
        // A device or a pipe cannot be replaced.
        return fs::write(path, text);
    }
    let is_new = !path.exists();
    // This fails on a file that may not be written, where renaming would succeed. A new file gets the
    // usual permissions by it.
    let permissions =
        File::options().append(true).create(true).open(path)?.metadata()?.permissions();
    let path = fs::canonicalize(path)?;
    if is_new {
        fs::remove_file(&path)?;
    }
    let mut draft = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    draft.write_all(text.as_bytes())?;
    draft.as_file().set_permissions(permissions)?;
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_file_that_is_all_picture_is_one() {
        assert!(is_svg(b"<?xml version='1.0'?>\n<svg><g/></svg>\n"));
        assert!(is_svg(b"<svg/>"));
        assert!(!is_svg(b"<html><svg></svg></html>"));
        assert!(!is_svg(b"<svg></svg> and my notes"));
    }
}
