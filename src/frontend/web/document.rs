//! The page's addresses, and the HTML that loads it at each.

use html_escape::encode_quoted_attribute as escaped;
use percent_encoding::percent_decode_str;

use super::Files;
use crate::api::{Code, CodePurpose, MatchId, without_terminal};
use crate::text::{Language, Separator, Text, text};

/// More than any player's name has.
const MAX_NAME: usize = 20;

/// What an address leads to, as far as its title needs. `web/routes.js` has the same paths.
pub(crate) enum Route {
    /// An invitation, a table or a tournament.
    Code(Code),
    Match(MatchId),
    Titled(Text),
    Other,
}

impl Route {
    /// `None` if the page has nothing there.
    pub(crate) fn of(path: &str) -> Option<Self> {
        let path = path.trim_matches('/');
        let (first, rest) = path.split_once('/').unwrap_or((path, ""));
        let rest = percent_decode_str(rest).decode_utf8_lossy();
        let name =
            || rest.chars().filter(|sign| !sign.is_control()).take(MAX_NAME).collect::<String>();
        Some(match (first, &*rest) {
            ("join" | "tournament", code) => Self::Code(
                Code::parse(code).filter(|own| own.purpose() == CodePurpose::Invitation)?,
            ),
            ("game" | "replay", id) => Self::Match(MatchId::parse(id)?),
            ("watch", "") => return None,
            ("watch", _) => Self::Titled(text!(watch_player, name = name())),
            ("daily", "") => Self::Titled(text!(daily_puzzles)),
            ("play" | "learn" | "top" | "player", _) => Self::Other,
            (
                "" | "practice" | "players" | "friends" | "table" | "tables" | "tournaments"
                | "analysis" | "settings",
                "",
            ) => Self::Other,
            _ => return None,
        })
    }
}

/// `ssh` is the command by which a terminal connects.
pub(crate) fn document(
    files: &Files,
    title: Option<&Text>,
    language: Language,
    ssh: &str,
) -> String {
    let words = |text: &Text| escaped(&text.in_language(language)).into_owned();
    let folder = format!("/files/{}", files.version());
    let preload = |name| format!(r#"<link rel="modulepreload" href="{folder}/{name}">"#);
    format!(
        include_str!("../../../web/document.html"),
        language = language.code(),
        title = words(&Separator::Dot.join([title, Some(&Text::fixed("gridhall"))])),
        heading = title.map(words).unwrap_or_default(),
        about = words(&text!(site_about)),
        needs_script = words(&text!(needs_script, ssh = without_terminal(ssh))),
        folder = folder,
        modules = Files::modules().map(preload).collect::<String>(),
    )
}
