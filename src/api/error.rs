//! Why a command did nothing.

use crate::game::{Refusal, refusal};
use crate::text::{Text, ToText};

#[derive(Debug, Clone, thiserror::Error)]
#[error("{}", self.refusal())]
pub(crate) enum Error {
    Refused(Refusal),
    /// The cause is for the log.
    Storage(String),
    InDoubt,
}

impl Error {
    pub(crate) fn no_open_match() -> Self {
        refusal!(no_open_match).into()
    }

    pub(crate) fn not_an_operator() -> Self {
        refusal!(not_an_operator).into()
    }

    /// What the player is told.
    pub(crate) fn refusal(&self) -> Refusal {
        match self {
            Self::Refused(refusal) => refusal.clone(),
            Self::Storage(_) => refusal!(storage_away),
            Self::InDoubt => refusal!(in_doubt),
        }
    }

    pub(crate) fn is_bump(&self) -> bool {
        matches!(self, Self::Refused(refusal) if refusal.is_bump())
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl ToText for Error {
    fn to_text(&self) -> Text {
        self.refusal().to_text()
    }
}
