//! What the lobby leads to: the games, training, and the other pages.

use std::ops::Range;

use crate::api::Ladder;
use crate::frontend::tui::effect::{Effect, Page, Purpose};
use crate::frontend::tui::screens::training;
use crate::game::GAMES;
use crate::game::inarow::Rule;
use crate::text::{Text, text};

const TRAINING: usize = 4;
const CLUB: usize = 3;
const PAGES: usize = 5;

/// Where nobody else can connect, the club's row has only the analysis board.
#[derive(Clone, Copy, Default)]
pub(super) struct Menu {
    pub(super) is_shared: bool,
}

pub(super) struct Entry {
    pub(super) key: Option<char>,
    pub(super) name: Text,
    pub(super) remark: Text,
}

impl Menu {
    /// Where each row lies among the entries, when the menu runs across.
    pub(super) fn rows(self) -> impl Iterator<Item = Range<usize>> {
        let lengths = [GAMES.len(), TRAINING, CLUB * usize::from(self.is_shared) + 1, PAGES];
        lengths
            .into_iter()
            .scan(0, |first, length| Some(std::mem::replace(first, *first + length)..*first))
    }

    pub(super) fn len(self) -> usize {
        self.rows().map(|row| row.len()).sum()
    }

    /// Digits go to the games and then to the pages, as far as they reach. 0 is the way out.
    pub(super) fn entries(self) -> impl Iterator<Item = Entry> {
        let mut digits = '1'..='9';
        let entry = |key, name| Entry { key, name, remark: Text::EMPTY };
        let games: Vec<Entry> = (GAMES.iter().map(|game| game.info()))
            .map(|info| Entry {
                remark: info.tagline.clone(),
                ..entry(digits.next(), info.title.clone())
            })
            .collect();
        let training: [Entry; TRAINING] = [
            entry(Some('i'), text!(lessons)),
            entry(Some('p'), text!(practice)),
            entry(Some('g'), text!(race_a_ghost)),
            entry(Some('b'), text!(beat_the_computer)),
        ];
        let club: [Entry; CLUB] = [
            entry(Some('o'), text!(tables)),
            entry(Some('u'), text!(tournaments)),
            entry(Some('f'), text!(friends)),
        ];
        let pages: [Entry; PAGES] = [
            entry(digits.next(), text!(daily_puzzles)),
            entry(digits.next(), text!(leaderboards)),
            entry(digits.next(), text!(settings)),
            entry(digits.next(), text!(your_profile)),
            entry(Some('0'), text!(exit)),
        ];
        games
            .into_iter()
            .chain(training)
            .chain(club.into_iter().filter(move |_| self.is_shared))
            .chain([entry(Some('x'), text!(analysis))])
            .chain(pages)
    }

    pub(super) fn effect(self, entry: usize, ladders: &[Ladder]) -> Option<Effect> {
        let games = GAMES.iter().map(|&game| Effect::SetUp { game, purpose: Purpose::Own });
        let training: [Effect; TRAINING] = [
            Effect::Show(Page::Lessons),
            Effect::Show(Page::Practice),
            training::ghost_menu(),
            training::ladder_menu(ladders),
        ];
        let club: [Effect; CLUB] =
            [Page::Tables, Page::Tournaments, Page::Friends].map(Effect::Show);
        let pages: [Effect; PAGES] = [
            Effect::Show(Page::Dailies),
            Effect::Show(Page::Top { tab: None, is_among_friends: false }),
            Effect::Show(Page::Settings),
            Effect::Show(Page::Profile { name: None, page: 0 }),
            Effect::Quit,
        ];
        games
            .chain(training)
            .chain(club.into_iter().filter(|_| self.is_shared))
            .chain([Effect::analyse("", Rule::Freestyle)])
            .chain(pages)
            .nth(entry)
    }

    /// The entry in the next row up or down, if there is such a row.
    pub(super) fn in_row_beside(self, entry: usize, down: isize) -> Option<usize> {
        let (place, row) = self.rows().enumerate().find(|(_, row)| row.contains(&entry))?;
        let beside = self.rows().nth(place.checked_add_signed(down)?)?;
        Some((beside.start + entry - row.start).min(beside.end - 1))
    }
}
