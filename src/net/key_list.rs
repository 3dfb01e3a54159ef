//! A file of public keys, one to a line, that takes effect as soon as it is saved.

use std::collections::HashSet;
use std::path::PathBuf;
use std::time::SystemTime;
use std::{fs, io};

use parking_lot::Mutex;
use russh::keys::ssh_key::Fingerprint;
use russh::keys::{HashAlg, PublicKey};

/// When a file was written, and its length.
type Version = Option<(SystemTime, u64)>;

pub(crate) struct KeyList {
    path: PathBuf,
    cache: Mutex<(Version, HashSet<String>)>,
}

/// Who may run `admin`, and who else a private hall lets in.
pub(crate) struct KeyLists {
    pub(crate) operators: KeyList,
    pub(crate) allowed: KeyList,
}

impl KeyLists {
    pub(super) fn allows(&self, fingerprint: &str) -> bool {
        self.allowed.contains(fingerprint) || self.operators.contains(fingerprint)
    }

    pub(super) fn allow_any(&self, fingerprints: &[String]) -> bool {
        fingerprints.iter().any(|fingerprint| self.allows(fingerprint))
    }
}

/// The fingerprints in a file, and an error for each invalid line.
pub(crate) fn parse(bytes: &[u8]) -> (HashSet<String>, Vec<String>) {
    let (mut keys, mut errors) = (HashSet::new(), Vec::new());
    for (number, line) in
        (1..).zip(encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n").split(['\n', '\r']))
    {
        let words: Vec<&str> =
            line.split_whitespace().take_while(|word| !word.starts_with('#')).take(2).collect();
        let Some(first) = words.first() else { continue };
        let key =
            PublicKey::from_openssh(&words.join(" ")).map(|key| key.fingerprint(HashAlg::Sha256));
        match key
            .ok()
            .or(first.parse::<Fingerprint>().ok().filter(|fingerprint| fingerprint.is_sha256()))
        {
            Some(fingerprint) => _ = keys.insert(fingerprint.to_string()),
            None => errors.push(format!(
                "line {number} is neither a public key, without options, nor a SHA256 fingerprint"
            )),
        }
    }
    (keys, errors)
}

impl KeyList {
    /// A missing file is an empty list.
    pub(crate) fn open(path: PathBuf) -> io::Result<Self> {
        let list = Self { path, cache: Mutex::default() };
        list.refresh()?.into_iter().next().map_or(Ok(list), |fault| Err(io::Error::other(fault)))
    }

    pub(super) fn contains(&self, fingerprint: &str) -> bool {
        // An invalid line is only skipped, so that a typo locks nobody else out.
        for fault in self.refresh().unwrap_or_else(|error| vec![error.to_string()]) {
            tracing::warn!(file = %self.path.display(), fault, "a list of keys is faulty");
        }
        self.cache.lock().1.contains(fingerprint)
    }

    fn refresh(&self) -> io::Result<Vec<String>> {
        let version = match fs::metadata(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            found => Some(found.and_then(|found| Ok((found.modified()?, found.len())))?),
        };
        let mut cache = self.cache.lock();
        if cache.0 == version {
            return Ok(Vec::new());
        }
        let (keys, errors) = parse(&version.map_or(Ok(Vec::new()), |_| fs::read(&self.path))?);
        *cache = (version, keys);
        Ok(errors)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_and_fingerprints_are_read_however_they_were_saved() {
        let key =
            russh::keys::PrivateKey::random(&mut rand::rng(), russh::keys::Algorithm::Ed25519)
                .unwrap();
        let (line, fingerprint) =
            (key.public_key().to_openssh().unwrap(), key.fingerprint(HashAlg::Sha256).to_string());
        let utf16 =
            format!("\u{feff}{line}\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let texts = [
            format!("# ann\n\n{line} ann@home"),
            format!("\u{feff}  {}\r", line.replace(' ', "\t")),
            format!("{fingerprint} ann"),
        ];
        for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
            assert_eq!(parse(&bytes), (HashSet::from([fingerprint.clone()]), vec![]));
        }
        let (keys, errors) = parse(
            format!("{fingerprint}\r\nfrom=\"10.0.0.1\" {line}\r\n{}", &line[..40]).as_bytes(),
        );
        assert_eq!((keys.len(), &errors[0][..6], &errors[1][..6]), (1, "line 2", "line 3"));
    }
}
