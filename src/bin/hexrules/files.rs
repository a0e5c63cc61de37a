//! Reading files, and writing them without ever losing one.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use hexrules::record::SIZE_LIMIT;
use tempfile::NamedTempFile;

use crate::{
    output::{Stop, name_of, note},
    seal::Seal,
};

/// The bytes of a file of records, with UTF-16 that has a byte-order mark turned into UTF-8. The library
/// refuses anything else, and a file that is too large.
pub fn read_records(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(SIZE_LIMIT as u64 + 1).read_to_end(&mut bytes)?;
    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(&bytes);
    Ok(if is_damaged || bytes.len() > SIZE_LIMIT { bytes } else { text.into_owned().into() })
}

/// A file that a flag names. It is replaced only if it is empty, or is still exactly what that flag wrote.
#[derive(Clone)]
pub struct Target {
    path: PathBuf,
    seal: Seal,
}

impl Target {
    /// Fails if the file could not be written, so that this shows before any work is done.
    pub fn new(path: &Path, seal: Seal) -> Result<Self, Stop> {
        let target = Self { path: path.into(), seal };
        if !target.is_stream() {
            target.prepare().map_err(|error| Stop::in_file(path, error))?;
        }
        Ok(target)
    }

    /// `text` must have the seal. If this fails, any old file is still whole, and no part of a new one is left.
    pub fn write(&self, text: &str) -> Result<(), Stop> {
        self.replace(text).map_err(|error| Stop::in_file(&self.path, error))
    }

    /// For a run that failed and wrote nothing: warns that the file, if there is one, is not from this run.
    pub fn note_if_older(&self) {
        if self.path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) {
            let name = name_of(&self.path);
            note(format!(
                "{name}: nothing was written for {}, so this is an older file",
                self.seal.flag()
            ));
        }
    }

    /// A device or a pipe is written to, and holds nothing that could be lost.
    pub fn is_stream(&self) -> bool {
        self.path.exists() && !self.path.is_file() && !self.path.is_dir()
    }

    /// Checks that the file may be replaced. It gives the path with no link in it, and an empty temporary file in the
    /// same folder, with the permissions that the file has or would get.
    fn prepare(&self) -> io::Result<(PathBuf, NamedTempFile)> {
        let flag = self.seal.flag();
        if is_own_output(&self.path) {
            let reason = format!("the command's own output goes to this file; give {flag} another");
            return Err(io::Error::other(reason));
        }
        let is_new = !self.path.exists();
        let mut old = Vec::new();
        if !is_new {
            File::open(&self.path)?.take(SIZE_LIMIT as u64).read_to_end(&mut old)?;
        }
        if !old.is_empty() && !self.seal.is_intact(&old) {
            return Err(io::Error::other(format!(
                "it exists and {flag} did not write it as it now is, so it was left; name another file"
            )));
        }
        // This fails in a folder that does not exist, and on a file that may not be written, where renaming
        // would succeed.
        let file = File::options().append(true).create(true).open(&self.path)?;
        let permissions = file.metadata()?.permissions();
        let path = fs::canonicalize(&self.path)?;
        if is_new {
            fs::remove_file(&path)?;
        }
        let draft = NamedTempFile::new_in(path.parent().unwrap_or(&path)).map_err(|error| {
            io::Error::other(format!("its folder cannot be written: {}", error.kind()))
        })?;
        draft.as_file().set_permissions(permissions)?;
        Ok((path, draft))
    }

    fn replace(&self, text: &str) -> io::Result<()> {
        if self.is_stream() {
            return fs::write(&self.path, text);
        }
        let (path, mut draft) = self.prepare()?;
        draft.write_all(text.as_bytes())?;
        draft.as_file().sync_all()?;
        draft.persist(&path)?;
        Ok(())
    }
}

/// Whether standard output or standard error goes to this file. To replace it would lose what they write.
#[cfg(unix)]
fn is_own_output(path: &Path) -> bool {
    use std::os::{fd::AsFd, unix::fs::MetadataExt};

    let Ok(file) = path.metadata() else { return false };
    let outputs =
        [io::stdout().as_fd().try_clone_to_owned(), io::stderr().as_fd().try_clone_to_owned()];
    let mut outputs =
        outputs.into_iter().flatten().flat_map(|output| File::from(output).metadata());
    outputs.any(|output| output.dev() == file.dev() && output.ino() == file.ino())
}

/// Elsewhere a file that is open cannot be replaced.
#[cfg(not(unix))]
fn is_own_output(_: &Path) -> bool {
    false
}
