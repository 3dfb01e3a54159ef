//! A message with its arguments, or text that needs no translation.

use std::borrow::Cow;
use std::sync::Arc;

/// It has no `Display`, so nothing can show it without choosing a language.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Text {
    /// The same in every language, as a name or a move is.
    Literal(Cow<'static, str>),
    /// A message can choose its wording by one.
    Number(i32),
    /// Made by [`text!`].
    Message { id: &'static str, arguments: Vec<(&'static str, Text)> },
    /// Without empty items.
    List(Separator, Vec<Text>),
    /// A cell of a board, counted from 0. A screen may mark it, or call it something else.
    Cell { row: usize, column: usize, form: CellForm },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum CellForm {
    /// `row 3, column 4`
    Words,
    /// `r3c4`
    Short,
    /// `3 4`
    Numbers,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Separator {
    Nothing,
    Space,
    Line,
    /// Between the parts of a header.
    Dot,
    Comma,
    Sentence,
    And,
    Or,
}

/// A message by its id in the Fluent files: `text!(has_left, name)` or `text!(count_move, n = 3)`.
/// A test checks every use against those files.
macro_rules! text {
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
    (@id $id:expr) => { $crate::text::Text::Message { id: $id, arguments: Vec::new() } };
    (@id $id:expr, $($name:ident $(= $value:expr)?),+) => {
        $crate::text::Text::Message {
            id: $id,
            arguments: vec![$(
                (stringify!($name), $crate::text::ToText::to_text(&$crate::text::text!(@value $name $($value)?)))
            ),+],
        }
    };
    ($id:ident $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::text::text!(@id stringify!($id) $(, $name $(= $value)?)*)
    };
}
pub(crate) use text;

impl Text {
    pub(crate) const EMPTY: Self = Self::fixed("");

    pub(crate) const fn fixed(text: &'static str) -> Self {
        Self::Literal(Cow::Borrowed(text))
    }

    /// The items of a list, or else itself.
    #[cfg(feature = "server")]
    pub(crate) fn parts(&self) -> &[Self] {
        if let Self::List(_, items) = self { items } else { std::slice::from_ref(self) }
    }

    #[cfg(feature = "server")]
    pub(crate) fn has_part(&self, is_meant: &impl Fn(&Self) -> bool) -> bool {
        is_meant(self)
            || match self {
                Self::Message { arguments, .. } => {
                    arguments.iter().any(|(_, text)| text.has_part(is_meant))
                }
                Self::List(_, items) => items.iter().any(|item| item.has_part(is_meant)),
                _ => false,
            }
    }

    /// With each part for which `replace` has another.
    #[cfg(feature = "server")]
    pub(crate) fn rewritten(&self, replace: &mut impl FnMut(&Self) -> Option<Self>) -> Self {
        replace(self).unwrap_or_else(|| match self {
            Self::Message { id, arguments } => Self::Message {
                id,
                arguments: arguments
                    .iter()
                    .map(|(name, text)| (*name, text.rewritten(replace)))
                    .collect(),
            },
            Self::List(separator, items) => {
                Self::List(*separator, items.iter().map(|item| item.rewritten(replace)).collect())
            }
            _ => self.clone(),
        })
    }

    pub(crate) fn is_empty(&self) -> bool {
        matches!(self, Self::Literal(text) if text.is_empty())
    }
}

impl Default for Text {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        Self::Literal(text.into())
    }
}

impl Separator {
    pub(crate) fn join(self, items: impl IntoIterator<Item = impl ToText>) -> Text {
        let mut items: Vec<Text> = items.into_iter().map(ToText::into_text).collect();
        items.retain(|item| !item.is_empty());
        if items.len() > 1 { Text::List(self, items) } else { items.pop().unwrap_or_default() }
    }
}

/// `a, b and c`.
pub(crate) fn and_list(items: impl IntoIterator<Item = impl ToText>) -> Text {
    Separator::And.join(items)
}

/// `a, b or c`.
pub(crate) fn or_list(items: impl IntoIterator<Item = impl ToText>) -> Text {
    Separator::Or.join(items)
}

pub(crate) fn sentences(items: impl IntoIterator<Item = impl ToText>) -> Text {
    Separator::Sentence.join(items)
}

/// Whatever can be an argument of a message.
pub(crate) trait ToText {
    fn to_text(&self) -> Text;

    fn into_text(self) -> Text
    where
        Self: Sized,
    {
        self.to_text()
    }
}

impl ToText for Text {
    fn to_text(&self) -> Text {
        self.clone()
    }

    fn into_text(self) -> Text {
        self
    }
}

impl<T: ToText + ?Sized> ToText for &T {
    fn to_text(&self) -> Text {
        (**self).to_text()
    }
}

impl<T: ToText> ToText for Option<T> {
    fn to_text(&self) -> Text {
        self.as_ref().map_or(Text::EMPTY, T::to_text)
    }
}

/// For types whose `Display` is the same in every language.
macro_rules! shown_as_is {
    ($($type:ty),+) => {$(
        impl $crate::text::ToText for $type {
            fn to_text(&self) -> $crate::text::Text {
                self.to_string().into()
            }
        }
    )+};
}
pub(crate) use shown_as_is;

shown_as_is!(str, String, Arc<str>, Cow<'_, str>, char, f64, std::net::IpAddr);

macro_rules! whole_numbers {
    ($($type:ty),+) => {$(
        impl ToText for $type {
            fn to_text(&self) -> Text {
                // Fluent's numbers are floats, which would round a long one such as a seed.
                i32::try_from(*self).map_or_else(|_| self.to_string().into(), Text::Number)
            }
        }
    )+};
}

whole_numbers!(u8, u32, u64, u128, usize, i32);
