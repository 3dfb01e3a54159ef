//! The error for a move, a board or an option that is turned down.

/// Why a move, a board or an option was turned down, as a sentence for the player.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Refusal {
    message: String,
    bump: bool,
}

impl Refusal {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), bump: false }
    }

    /// A collision, which rings the bell.
    pub(crate) fn bump(message: impl Into<String>) -> Self {
        Self { message: message.into(), bump: true }
    }

    pub(crate) fn is_bump(&self) -> bool {
        self.bump
    }
}

/// Returns early with a [`Refusal`], worded as by `format!`.
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::game::Refusal::new(format!($($message)*)).into())
    };
}
pub(crate) use refuse;
