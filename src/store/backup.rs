//! Copying a SQLite database while it is in use, and putting a copy back.

use std::ffi::OsString;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use rusqlite::OpenFlags;
use tempfile::NamedTempFile;

use super::StoreError;
use super::sqlite::{is_in_use, open_existing, version};

impl From<io::Error> for StoreError {
    fn from(error: io::Error) -> Self {
        Self::Unavailable(error.to_string())
    }
}

pub(super) fn folder_of(path: &Path) -> io::Result<PathBuf> {
    Ok(std::path::absolute(path)?.with_file_name(""))
}

/// Renames a temporary file durably, without overwriting.
fn persist(file: NamedTempFile, path: &Path) -> io::Result<()> {
    file.persist_noclobber(path).map_err(|failure| failure.error)?;
    #[cfg(unix)]
    fs::File::open(folder_of(path)?)?.sync_all()?;
    Ok(())
}

/// A consistent copy, checked and flushed, in a temporary file beside `destination`.
pub(super) fn snapshot(
    source: &Path,
    destination: &Path,
) -> Result<(NamedTempFile, i64), StoreError> {
    let source = open_existing(source, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    if version(&source)? == 0 {
        return Err(StoreError::Unavailable("it is empty".into()));
    }
    let file = NamedTempFile::new_in(folder_of(destination)?)?;
    source.execute("VACUUM INTO $1", [file.path().to_string_lossy()])?;
    file.as_file().sync_all()?;
    let copy = open_existing(file.path(), OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    let integrity: String = copy.query_row("PRAGMA integrity_check", [], |row| row.get(0))?;
    if integrity != "ok" {
        return Err(StoreError::Unreadable(integrity));
    }
    let matches = copy.query_row("SELECT count(*) FROM matches", [], |row| row.get(0))?;
    Ok((file, matches))
}

pub(super) fn check_free(path: &Path) -> Result<(), StoreError> {
    match fs::symlink_metadata(path) {
        Ok(_) => Err(StoreError::Unavailable("that file already exists".into())),
        Err(_) => Ok(()),
    }
}

/// Returns the number of matches. The copy appears whole or not at all, and replaces nothing.
pub(crate) fn back_up(database: &Path, copy: &Path) -> Result<i64, StoreError> {
    check_free(copy)?;
    let (file, matches) = snapshot(database, copy)?;
    persist(file, copy)?;
    Ok(matches)
}

/// Returns the number of matches, and where the database that was there has been moved to.
pub(crate) fn restore(copy: &Path, database: &Path) -> Result<(i64, Option<PathBuf>), StoreError> {
    check_unused(database)?;
    fs::create_dir_all(folder_of(database)?)?;
    let (file, matches) = snapshot(copy, database)?;
    let suffixed = |path: &Path, suffix: &str| {
        PathBuf::from(OsString::from_iter([path.as_os_str(), suffix.as_ref()]))
    };
    let parts = |path: &Path| ["", "-wal", "-shm"].map(|suffix| suffixed(path, suffix));
    let aside = (1..)
        .map(|number| suffixed(database, &format!(".replaced-{number}")))
        .find(|path| parts(path).iter().all(|part| !part.exists()))
        .unwrap_or_default();
    // A log left by a crash would be replayed onto the copy, so it goes with its database.
    for (part, moved) in
        parts(database).into_iter().zip(parts(&aside)).filter(|(part, _)| part.exists())
    {
        fs::rename(part, moved)?;
    }
    // The server runs as the folder's owner. Only root can change the owner, and only root needs
    // to.
    #[cfg(unix)]
    if let Ok(folder) = fs::metadata(folder_of(database)?) {
        use std::os::unix::fs::{MetadataExt, fchown};
        _ = fchown(file.as_file(), Some(folder.uid()), Some(folder.gid()));
    }
    persist(file, database)?;
    Ok((matches, aside.exists().then_some(aside)))
}

pub(super) fn check_unused(database: &Path) -> Result<(), StoreError> {
    match is_in_use(database) {
        true => {
            Err(StoreError::Unavailable("the database is in use; stop the server first".into()))
        }
        false => Ok(()),
    }
}
