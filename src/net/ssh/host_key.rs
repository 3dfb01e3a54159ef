//! The server's own key: made on the first start, and never overwritten.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use russh::keys::ssh_key::LineEnding;
use russh::keys::{Algorithm, HashAlg, PrivateKey};

pub(crate) struct HostKey(PrivateKey);

impl HostKey {
    pub(crate) fn load_or_create(path: &Path) -> io::Result<Self> {
        if is_missing(path) {
            create(path)?;
        }
        Self::load(path)
    }

    pub(crate) fn load_if_any(path: &Path) -> io::Result<Option<Self>> {
        (!is_missing(path)).then(|| Self::load(path)).transpose()
    }

    fn load(path: &Path) -> io::Result<Self> {
        // An editor may have added a byte-order mark or spaces, or changed the line endings.
        let text = String::from_utf8_lossy(&fs::read(path)?).replace('\u{feff}', "");
        let text: String = text.trim().lines().flat_map(|line| [line.trim(), "\n"]).collect();
        let key = PrivateKey::from_openssh(text).map_err(|error| {
            io::Error::other(format!("it is not an OpenSSH private key ({error})"))
        })?;
        if key.is_encrypted() {
            return Err(io::Error::other("it has a passphrase"));
        }
        Ok(Self(key))
    }

    pub(super) fn private(&self) -> &PrivateKey {
        &self.0
    }

    pub(crate) fn fingerprint(&self) -> String {
        self.0.fingerprint(HashAlg::Sha256).to_string()
    }
}

fn is_missing(path: &Path) -> bool {
    fs::symlink_metadata(path).is_err_and(|error| error.kind() == io::ErrorKind::NotFound)
}

/// Atomic: a crash leaves no partial key, and servers that start together get the same one.
fn create(path: &Path) -> io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let key = PrivateKey::random(&mut rand::rng(), Algorithm::Ed25519).map_err(io::Error::other)?;
    // A temporary file is readable by its owner alone from the start.
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(key.to_openssh(LineEnding::LF).map_err(io::Error::other)?.as_bytes())?;
    file.as_file().sync_all()?;
    match file.persist_noclobber(path) {
        Err(failure) if failure.error.kind() != io::ErrorKind::AlreadyExists => Err(failure.error),
        _ => Ok(()),
    }
}

#[test]
fn a_key_that_an_editor_has_touched_is_the_same_key() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("key");
    let fingerprint = HostKey::load_or_create(&path).unwrap().fingerprint();
    let touched =
        format!("\u{feff}\n{}", fs::read_to_string(&path).unwrap().replace('\n', " \r\n"));
    fs::write(&path, touched).unwrap();
    assert_eq!(HostKey::load_or_create(&path).unwrap().fingerprint(), fingerprint);
}
