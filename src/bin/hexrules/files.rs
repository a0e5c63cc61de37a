//! Reading files, and writing them without ever losing one.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::Path,
};

use hexrules::record::SIZE_LIMIT;

use crate::output::Stop;

/// The bytes of a file of records, with UTF-16 that has a byte-order mark turned into UTF-8. The library
/// refuses anything else, and a file that is too large.
pub fn read_records(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(SIZE_LIMIT as u64 + 1).read_to_end(&mut bytes)?;
    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(&bytes);
    Ok(if is_damaged || bytes.len() > SIZE_LIMIT { bytes } else { text.into_owned().into() })
}

/// Fails unless `path` is new or empty, or begins with the `mark` that `flag` writes.
pub fn may_write(path: &Path, mark: &str, flag: &str) -> Result<(), Stop> {
    let mut start = Vec::new();
    if path.is_file() || path.is_dir() {
        let read =
            File::open(path).and_then(|file| file.take(mark.len() as u64).read_to_end(&mut start));
        read.map_err(|error| Stop::in_file(path, error))?;
    }
    if start.is_empty() || start == mark.as_bytes() {
        return Ok(());
    }
    let reason = format!(
        "it exists and {flag} did not write it, so it was left as it is; name another file"
    );
    Err(Stop::in_file(path, reason))
}

/// If this fails, any old file is still whole, and no part of a new one is left.
pub fn write(path: &Path, mark: &str, flag: &str, text: &str) -> Result<(), Stop> {
    may_write(path, mark, flag)?;
    replace(path, text).map_err(|error| Stop::in_file(path, error))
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
