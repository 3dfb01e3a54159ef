//! What copying a hall from SQLite and copying one to it have in common.

use std::hash::{DefaultHasher, Hash, Hasher};

use rusqlite::Connection;

use crate::store::database::{Datum, StoreError};

/// An order-independent checksum of rows.
#[derive(Default, PartialEq, Eq)]
pub(super) struct Digest {
    pub(super) rows: u64,
    sum: u64,
}

impl Digest {
    pub(super) fn add(&mut self, row: &[Datum]) {
        let mut hasher = DefaultHasher::new();
        format!("{row:?}").hash(&mut hasher);
        self.rows += 1;
        self.sum = self.sum.wrapping_add(hasher.finish());
    }

    pub(super) fn check(&self, copy: &Self, table: &str) -> Result<(), StoreError> {
        match self == copy {
            true => Ok(()),
            false => Err(StoreError::Unavailable(format!(
                "the copy of the table {table} differs from the original"
            ))),
        }
    }
}

pub(super) fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

pub(super) fn tables_in(file: &Connection) -> rusqlite::Result<Vec<String>> {
    let query = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*'";
    file.prepare(query)?.query_map([], |row| row.get(0))?.collect()
}
