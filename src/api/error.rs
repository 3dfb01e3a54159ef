//! Why a command did nothing.

use crate::game::Refusal;

/// Its text is a sentence for the player.
#[derive(Debug, Clone, thiserror::Error)]
pub(crate) enum Error {
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// The cause is for the log.
    #[error("The server cannot reach its storage, so nothing was changed. Try again in a moment.")]
    Storage(String),
    #[error("The server lost its storage while saving that. If it was saved, it will show soon.")]
    InDoubt,
}

impl Error {
    pub(crate) fn no_open_match() -> Self {
        Refusal::new("No game is open. Start one with play, or go back to one with resume.").into()
    }

    pub(crate) fn not_an_operator() -> Self {
        Refusal::new(
            "That is for operators, whose keys are listed in keys/operators on the server.",
        )
        .into()
    }

    pub(crate) fn is_bump(&self) -> bool {
        matches!(self, Self::Refused(refusal) if refusal.is_bump())
    }
}
