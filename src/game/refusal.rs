//! The error for a move, a board or an option that is turned down.

use crate::text::{Text, ToText};

/// Why a move, a board or an option was turned down. It displays as an English sentence for the player.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{}", text.english())]
pub struct Refusal {
    text: Text,
    bump: bool,
}

impl Refusal {
    /// Only for [`refusal!`], which gives it a message that has a code.
    pub(crate) const fn of(text: Text) -> Self {
        Self { text, bump: false }
    }

    /// Marks it as a collision, which rings the bell.
    pub(crate) fn into_bump(self) -> Self {
        Self { bump: true, ..self }
    }

    pub(crate) fn is_bump(&self) -> bool {
        self.bump
    }

    /// What programs know it by. It never changes.
    pub(crate) fn code(&self) -> &'static str {
        match self.text {
            Text::Message { id, .. } => id.strip_prefix("error_").unwrap_or(id),
            _ => "refused",
        }
    }
}

impl ToText for Refusal {
    fn to_text(&self) -> Text {
        self.text.clone()
    }
}

/// A [`Refusal`] with a code and arguments, as `text!` takes them. Its message is `error_CODE`.
macro_rules! refusal {
    ($code:ident $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::game::Refusal::of($crate::text::text!(@id concat!("error_", stringify!($code)) $(, $name $(= $value)?)*))
    };
}
pub(crate) use refusal;

/// Returns early with a [`refusal!`].
macro_rules! refuse {
    ($($refusal:tt)*) => {
        return Err($crate::game::refusal!($($refusal)*).into())
    };
}
pub(crate) use refuse;
