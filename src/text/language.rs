//! The languages, and putting a text into the words of one.

use std::borrow::Cow;
use std::cell::Cell;
use std::sync::OnceLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use serde::{Deserialize, Serialize, Serializer};

use super::message::{CellForm, Separator, Text, text};

type Bundle = FluentBundle<FluentResource>;

/// Stored by its code.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize)]
pub(crate) enum Language {
    #[default]
    #[serde(rename = "en")]
    English,
    #[serde(rename = "zh")]
    Chinese,
}

/// A message's id, a language, and its words in that.
type Words = (&'static str, Language, &'static str);

const RECENT_PLACES: usize = 251;

thread_local! {
    /// Messages without arguments, by the address of their id. A frame has dozens.
    static RECENT: [Cell<Option<Words>>; RECENT_PLACES] = const { [const { Cell::new(None) }; _] };
    /// serde has no other way to hand a value down to the fields that it writes.
    static SERIALISED_IN: Cell<Language> = Cell::default();
}

impl Language {
    pub(crate) const ALL: [Self; 2] = [Self::English, Self::Chinese];

    pub(crate) const fn code(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Chinese => "zh",
        }
    }

    pub(super) fn source(self) -> &'static str {
        match self {
            Self::English => include_str!("en.ftl"),
            Self::Chinese => include_str!("zh.ftl"),
        }
    }

    /// Whether its readers' terminals may give lines and arrows two columns.
    pub(crate) fn is_east_asian(self) -> bool {
        self == Self::Chinese
    }

    /// The language of a locale such as `zh_CN.UTF-8`, or of a browser's `zh-CN;q=0.9`.
    pub(crate) fn of_locale(locale: &str) -> Option<Self> {
        let code = locale.trim().split(['_', '-', '.', '@', ';']).next()?;
        Self::ALL.into_iter().find(|own| own.code().eq_ignore_ascii_case(code))
    }

    /// The one after it, going round.
    pub(crate) fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }

    /// Any text that `write` serialises is in this language, not in English.
    pub(crate) fn while_serialising<T>(self, write: impl FnOnce() -> T) -> T {
        let before = SERIALISED_IN.replace(self);
        let written = write();
        SERIALISED_IN.set(before);
        written
    }

    /// Each message's id and its words, in which Fluent puts `{$name}` for an argument.
    pub(crate) fn templates(self) -> impl Iterator<Item = (&'static str, Cow<'static, str>)> {
        let ids = self.source().lines().filter_map(|line| Some(line.split_once(" =")?.0));
        ids.filter(move |id| self.bundle().has_message(id))
            .map(move |id| (id, self.message(id, &[])))
    }

    /// It is parsed when first needed. Tests see to it that the file has no mistakes.
    fn bundle(self) -> &'static Bundle {
        static BUNDLES: [OnceLock<Bundle>; Language::ALL.len()] = [const { OnceLock::new() }; _];
        BUNDLES[self as usize].get_or_init(|| {
            let mut bundle = Bundle::new_concurrent(Vec::from_iter(self.code().parse().ok()));
            // Terminals would show the marks that isolate each argument.
            bundle.set_use_isolating(false);
            _ = bundle.add_function("CAPITALISED", capitalised);
            let resource = FluentResource::try_new(self.source().into());
            bundle.add_resource_overriding(resource.unwrap_or_else(|(readable, _)| readable));
            bundle
        })
    }

    fn message(self, id: &'static str, arguments: &[(&'static str, Text)]) -> Cow<'static, str> {
        if !arguments.is_empty() {
            return self.format(id, arguments);
        }
        let place = (id.as_ptr().addr() + self as usize) % RECENT_PLACES;
        if let Some((own, language, words)) = RECENT.with(|recent| recent[place].get())
            && std::ptr::eq(own, id)
            && language == self
        {
            return words.into();
        }
        let words = self.format(id, arguments);
        if let Cow::Borrowed(words) = words {
            RECENT.with(|recent| recent[place].set(Some((id, self, words))));
        }
        words
    }

    fn format(self, id: &'static str, arguments: &[(&'static str, Text)]) -> Cow<'static, str> {
        let bundle = self.bundle();
        let Some(pattern) = bundle.get_message(id).and_then(|message| message.value()) else {
            return if self == Self::English {
                id.into()
            } else {
                Self::English.message(id, arguments)
            };
        };
        let value = |text: &Text| match *text {
            Text::Number(number) => FluentValue::from(number),
            _ => text.in_language(self).into_owned().into(),
        };
        let arguments: FluentArgs<'_> =
            arguments.iter().map(|(name, text)| (*name, value(text))).collect();
        bundle.format_pattern(pattern, Some(&arguments), &mut Vec::new())
    }

    /// What goes between two items of a list.
    fn between(separator: Separator, is_last: bool) -> Text {
        match separator {
            Separator::Nothing => Text::EMPTY,
            Separator::Space => Text::fixed(" "),
            Separator::Line => Text::fixed("\n"),
            Separator::Dot => text!(between_headings),
            Separator::Comma => text!(between_phrases),
            Separator::Sentence => text!(between_sentences),
            Separator::And if is_last => text!(before_last_of_all),
            Separator::Or if is_last => text!(before_last_choice),
            Separator::And | Separator::Or => text!(between_items),
        }
    }
}

/// For a phrase that begins a sentence.
fn capitalised<'a>(values: &[FluentValue<'a>], _: &FluentArgs<'_>) -> FluentValue<'a> {
    let [FluentValue::String(text)] = values else { return FluentValue::Error };
    let mut letters = text.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect::<String>()
        .into()
}

impl Text {
    pub(crate) fn in_language(&self, language: Language) -> Cow<'_, str> {
        match self {
            Self::Literal(text) => Cow::Borrowed(text),
            Self::Number(number) => number.to_string().into(),
            Self::Message { id, arguments } => language.message(id, arguments),
            &Self::Cell { row, column, form } => {
                let (row, column) = (row + 1, column + 1);
                match form {
                    CellForm::Words => {
                        text!(cell, row, column).in_language(language).into_owned().into()
                    }
                    CellForm::Short => format!("r{row}c{column}").into(),
                    CellForm::Numbers => format!("{row} {column}").into(),
                }
            }
            Self::List(separator, items) => {
                let mut words = String::new();
                for (place, item) in items.iter().enumerate() {
                    if place > 0 {
                        words += &Language::between(*separator, place + 1 == items.len())
                            .in_language(language);
                    }
                    words += &item.in_language(language);
                }
                words.into()
            }
        }
    }

    /// For a message that is plain words, with no arguments. Any other is empty.
    pub(crate) fn as_english(&self) -> &str {
        if let Cow::Borrowed(words) = self.in_language(Language::English) { words } else { "" }
    }

    /// The solver's summary that has these English words, or else the words as they are.
    pub(crate) fn of_summary(words: &str) -> Self {
        let lines = Language::English.source().lines().filter(|line| line.starts_with("solver_"));
        match lines.filter_map(|line| line.split_once(" = ")).find(|&(_, own)| own == words) {
            Some((id, _)) => Self::Message { id, arguments: Vec::new() },
            None => words.to_owned().into(),
        }
    }

    /// For logs, the command line and the library's errors.
    pub(crate) fn english(&self) -> String {
        self.in_language(Language::English).into_owned()
    }
}

impl Serialize for Text {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.in_language(SERIALISED_IN.get()))
    }
}
