//! A place in a list of matches that is in order of time.

use serde::{Deserialize, Serialize};

use super::{Row, StoreError};
use crate::matches::Time;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Cursor {
    pub(crate) time: Time,
    pub(super) id: String,
}

impl Cursor {
    pub(crate) const START: Self = Self { time: Time(i64::MIN), id: String::new() };
    pub(crate) const END: Self = Self { time: Time(i64::MAX), id: String::new() };

    pub(super) fn read(row: &mut Row) -> Result<Self, StoreError> {
        Ok(Self { time: row.next()?, id: row.next()? })
    }
}
