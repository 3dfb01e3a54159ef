//! Why a call did nothing.

use crate::game::Refusal;
use crate::store::StoreError;

/// Why a call did nothing, as a sentence for the player.
#[derive(Debug, Clone, thiserror::Error)]
pub(crate) enum Error {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("The server cannot reach its storage, so nothing was changed. Try again in a moment.")]
    Store(StoreError),
    #[error("The server lost its storage while saving that. If it was saved, it will show soon.")]
    InDoubt,
}

impl From<StoreError> for Error {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::InDoubt(_) => Self::InDoubt,
            error => Self::Store(error),
        }
    }
}

impl Error {
    pub(crate) fn is_bump(&self) -> bool {
        matches!(self, Self::Refused(refusal) if refusal.is_bump())
    }
}
