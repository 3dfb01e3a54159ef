//! The page's files, which are part of the program.

use std::collections::{BTreeMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Read;

use axum::body::Bytes;
use flate2::Compression;
use flate2::read::GzEncoder;

use super::catalogue;
use crate::game::Solvers;
use crate::text::Language;

macro_rules! embedded {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("../../../web/", $name)))),*] };
}

const SOURCES: &[(&str, &str)] = embedded![
    "boards/boards.css",
    "boards/grid.js",
    "boards/inarow.js",
    "boards/index.js",
    "boards/maze.js",
    "boards/mines.js",
    "boards/plain.js",
    "boards/sudoku.js",
    "boards/sudoku_lines.js",
    "boards/viewport.js",
    "dialogs.js",
    "game.css",
    "history.js",
    "icon.svg",
    "keys.js",
    "main.js",
    "moves.js",
    "page.css",
    "pages/analysis.js",
    "pages/club.js",
    "pages/game.js",
    "pages/lobby.js",
    "pages/panel.js",
    "pages/people.js",
    "pages/replay.js",
    "pages/rows.js",
    "pages/set_up.js",
    "pages/settings.js",
    "pages/solver.js",
    "pages/stepper.js",
    "pages/study.js",
    "routes.js",
    "shell.js",
    "socket.js",
    "store.js",
    "updates.js",
    "vendor/preact.js",
    "widgets.js",
    "words.js",
];

pub(crate) struct File {
    pub(crate) media_type: &'static str,
    pub(crate) plain: Bytes,
    pub(crate) gzipped: Bytes,
}

impl File {
    fn new(name: &str, plain: Bytes) -> Self {
        let media_type = match name.rsplit('.').next() {
            Some("js") => "text/javascript; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => "application/json",
        };
        let mut gzipped = Vec::new();
        // Reading from memory does not fail.
        _ = GzEncoder::new(&plain[..], Compression::best()).read_to_end(&mut gzipped);
        Self { media_type, plain, gzipped: gzipped.into() }
    }
}

pub(crate) struct Files {
    by_name: BTreeMap<String, File>,
    version: String,
}

impl Files {
    pub(crate) fn new(solvers: &Solvers) -> Self {
        let literals: HashSet<&str> =
            SOURCES.iter().flat_map(|(_, text)| text.split('"')).collect();
        let catalogues = Language::ALL.map(|language| {
            (
                format!("{}.json", language.code()),
                catalogue::json(language, &literals, solvers).into(),
            )
        });
        let sources = SOURCES.iter().map(|&(name, text)| (name.to_owned(), Bytes::from(text)));
        let (mut by_name, mut hasher) = (BTreeMap::new(), DefaultHasher::new());
        for (name, bytes) in sources.chain(catalogues) {
            bytes.hash(&mut hasher);
            let file = File::new(&name, bytes);
            by_name.insert(name, file);
        }
        Self { by_name, version: format!("{:x}", hasher.finish()) }
    }

    pub(crate) fn get(&self, name: &str) -> Option<&File> {
        self.by_name.get(name)
    }

    /// It differs whenever a file does, so browsers can keep them for good.
    pub(crate) fn version(&self) -> &str {
        &self.version
    }

    pub(super) fn modules() -> impl Iterator<Item = &'static str> {
        SOURCES.iter().map(|&(name, _)| name).filter(|name| name.ends_with(".js"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The most that a first visit may have to fetch, compressed.
    const FIRST_LOAD: usize = 150 * 1024;

    #[test]
    fn every_import_is_embedded_and_a_first_visit_is_small() {
        let files = Files::new(&Solvers::standard());
        for (name, source) in SOURCES.iter().filter(|(name, _)| name.ends_with(".js")) {
            let folder = name.rsplit_once('/').map_or(String::new(), |(own, _)| format!("{own}/"));
            let paths =
                source.lines().filter_map(|line| line.strip_suffix("\";")?.split_once(" from \""));
            for (_, path) in paths {
                let whole = path
                    .strip_prefix("../")
                    .map_or_else(|| format!("{folder}{}", &path[2..]), String::from);
                assert!(files.get(&whole).is_some(), "{name} imports {path}");
            }
        }
        assert!(files.by_name.values().map(|file| file.gzipped.len()).sum::<usize>() < FIRST_LOAD);
    }
}
