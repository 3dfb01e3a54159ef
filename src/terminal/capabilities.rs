//! What a client's terminal can show, going by the variables that it sends.

use crate::text::Language;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Colours {
    None,
    Basic,
    Indexed,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) enum Charset {
    Ascii,
    /// Unicode, but lines, arrows and other characters of ambiguous width may take two columns.
    EastAsian,
    #[default]
    Unicode,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Capabilities {
    pub(crate) colours: Colours,
    pub(crate) charset: Charset,
    /// It cannot move its cursor, so it gets line mode.
    pub(crate) is_dumb: bool,
    /// It has been seen to give characters of ambiguous width one column.
    pub(crate) has_narrow_lines: bool,
}

impl Capabilities {
    /// The only variables worth keeping.
    pub(crate) const VARIABLES: [&str; 7] =
        ["TERM", "COLORTERM", "NO_COLOR", "LC_ALL", "LC_CTYPE", "LC_MESSAGES", "LANG"];

    /// English, unless the locale names another language and has the characters for it.
    pub(crate) fn language(variable: impl Fn(&str) -> Option<String>) -> Language {
        let locale = ["LC_ALL", "LC_MESSAGES", "LANG"]
            .into_iter()
            .filter_map(&variable)
            .find(|value| !value.is_empty());
        let is_legacy = |locale: &String| {
            locale.contains('.') && !locale.to_lowercase().replace('-', "").contains("utf8")
        };
        locale
            .filter(|locale| !is_legacy(locale))
            .and_then(|locale| Language::of_locale(&locale))
            .unwrap_or_default()
    }

    pub(crate) fn detect(variable: impl Fn(&str) -> Option<String>) -> Self {
        let variable = |name: &str| {
            variable(name).filter(|value| !value.is_empty()).map(|value| value.to_lowercase())
        };
        let term = variable("TERM").unwrap_or_else(|| "xterm".into());
        let is_any = |families: &[&str]| families.iter().any(|family| term.starts_with(family));
        let is_legacy = is_any(&["vt5", "vt1", "vt2", "vt3", "vt4"]);
        let is_limited = is_any(&["linux", "ansi", "cons", "cygwin"])
            || term.ends_with("-color")
            || term.ends_with("16color");
        let colours = match variable("COLORTERM") {
            _ if variable("NO_COLOR").is_some()
                || term.ends_with("-mono")
                || term.ends_with("-m") =>
            {
                Colours::None
            }
            None if is_legacy => Colours::None,
            None if is_limited && !term.contains("256") => Colours::Basic,
            _ => Colours::Indexed,
        };
        // Most clients send no locale, and nearly all of those speak UTF-8.
        let charset = match ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(variable) {
            Some(locale) if !locale.replace('-', "").contains("utf8") => Charset::Ascii,
            Some(locale) if matches!(locale.split(['_', '.']).next(), Some("zh" | "ja" | "ko")) => {
                Charset::EastAsian
            }
            None if is_legacy || is_any(&["ansi"]) => Charset::Ascii,
            _ => Charset::Unicode,
        };
        Self { colours, charset, is_dumb: is_any(&["dumb", "unknown"]), has_narrow_lines: false }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn defaults_follow_the_clients_variables() {
        for (variables, colours, charset) in [
            (&[("TERM", "XTERM-256COLOR")][..], Colours::Indexed, Charset::Unicode),
            (&[("TERM", "xterm"), ("NO_COLOR", "1")], Colours::None, Charset::Unicode),
            (
                &[("TERM", "linux"), ("NO_COLOR", ""), ("LANG", "de_DE.utf8")],
                Colours::Basic,
                Charset::Unicode,
            ),
            (
                &[("TERM", "tmux"), ("LC_ALL", "C"), ("LANG", "en_GB.UTF-8")],
                Colours::Indexed,
                Charset::Ascii,
            ),
            (&[("LANG", "ja_JP.UTF-8")], Colours::Indexed, Charset::EastAsian),
            (&[("TERM", "vt100")], Colours::None, Charset::Ascii),
        ] {
            let found = Capabilities::detect(|name| {
                variables.iter().find(|pair| pair.0 == name).map(|pair| pair.1.into())
            });
            assert_eq!((found.colours, found.charset), (colours, charset), "{variables:?}");
        }
    }
}
