//! What the lobby leads to: the games, training, and the other pages.

use crate::api::Ladder;
use crate::frontend::tui::screen::{Effect, Page};
use crate::frontend::tui::screens::training;
use crate::game::GAMES;
use crate::text::{Text, text};

const TRAINING: usize = 4;
const PAGES: usize = 5;
pub(super) const LENGTH: usize = GAMES.len() + TRAINING + PAGES;
/// Where each row begins when the menu runs across, and where the last ends.
pub(super) const ROWS: [usize; 4] = [0, GAMES.len(), GAMES.len() + TRAINING, LENGTH];

pub(super) struct Entry {
    pub(super) key: Option<char>,
    pub(super) name: Text,
    pub(super) remark: Text,
}

/// Digits go to the games and then to the pages, as far as they reach. 0 is the way out.
pub(super) fn entries() -> impl Iterator<Item = Entry> {
    let mut digits = '1'..='9';
    let entry = |key, name| Entry { key, name, remark: Text::EMPTY };
    let games: Vec<Entry> = (GAMES.iter().map(|game| game.info()))
        .map(|info| Entry {
            remark: info.tagline.clone(),
            ..entry(digits.next(), info.title.clone())
        })
        .collect();
    let rest: [Entry; TRAINING + PAGES] = [
        entry(Some('i'), text!(lessons)),
        entry(Some('p'), text!(practice)),
        entry(Some('g'), text!(race_a_ghost)),
        entry(Some('b'), text!(beat_the_computer)),
        entry(digits.next(), text!(daily_puzzles)),
        entry(digits.next(), text!(leaderboards)),
        entry(digits.next(), text!(settings)),
        entry(digits.next(), text!(your_profile)),
        entry(Some('0'), text!(exit)),
    ];
    games.into_iter().chain(rest)
}

pub(super) fn effect(entry: usize, ladders: &[Ladder]) -> Option<Effect> {
    let rest: [Effect; TRAINING + PAGES] = [
        Effect::Show(Page::Lessons),
        Effect::Show(Page::Practice),
        training::ghost_menu(),
        training::ladder_menu(ladders),
        Effect::Show(Page::Dailies),
        Effect::Show(Page::Top { tab: None, is_among_friends: false }),
        Effect::Show(Page::Settings),
        Effect::Show(Page::Profile { name: None, page: 0 }),
        Effect::Quit,
    ];
    GAMES.iter().map(|&game| Effect::SetUp { game, rival: None }).chain(rest).nth(entry)
}

/// The entry in the next row up or down, if there is such a row.
pub(super) fn in_row_beside(entry: usize, down: isize) -> Option<usize> {
    let row = ROWS.iter().rposition(|&first| first <= entry)?;
    let [first, end] = *ROWS.get(row.checked_add_signed(down)?..)?.first_chunk()?;
    Some((first + entry - ROWS[row]).min(end - 1))
}
