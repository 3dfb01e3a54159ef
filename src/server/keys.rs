//! The files in `keys/`.

use std::io;
use std::path::Path;

use super::{Config, StartError};
use crate::net::key_list::{KeyList, KeyLists};

fn open<T>(
    config: &Config,
    name: &str,
    what: &str,
    open: impl FnOnce(&Path) -> io::Result<T>,
) -> Result<T, StartError> {
    let path = config.data_dir.join("keys").join(name);
    open(&path)
        .map_err(|cause| StartError::new(format_args!("use the {what} {}", path.display()), cause))
}

pub(super) fn lists(config: &Config) -> Result<KeyLists, StartError> {
    let list = |name| open(config, name, "list of keys", |path| KeyList::open(path.into()));
    Ok(KeyLists { operators: list("operators")?, allowed: list("allowed")? })
}

pub(super) fn host_key<T>(
    config: &Config,
    load: impl FnOnce(&Path) -> io::Result<T>,
) -> Result<T, StartError> {
    open(config, "ssh_host_ed25519_key", "host key", load)
}
