//! The lessons of minesweeper.

use super::pattern::Pattern;
use crate::game::Theme;
use crate::text::{Text, text};

const PATTERNS: Text = text!(course_patterns);
const WHOLE_BOARD: Text = text!(course_whole_board);

const fn theme(
    pattern: &'static Pattern,
    id: &'static str,
    ratings: std::ops::RangeInclusive<i32>,
    title: Text,
    course: Text,
    lesson: Text,
) -> Theme {
    let is_mixed_in = !matches!(pattern, Pattern::BestGuess);
    Theme { id, title, course, lesson, ratings, is_mixed_in, drill: pattern }
}

/// In the order of [`Pattern`].
#[rustfmt::skip]
pub(super) static THEMES: [Theme; 8] = [
    theme(&Pattern::Counting, "counting", 300..=1000, text!(theme_counting), PATTERNS, text!(lesson_counting)),
    theme(&Pattern::OneOne, "1-1", 900..=1250, Text::fixed("1-1"), PATTERNS, text!(lesson_one_one)),
    theme(&Pattern::OneTwo, "1-2", 1050..=1400, Text::fixed("1-2"), PATTERNS, text!(lesson_one_two)),
    theme(&Pattern::OneTwoOne, "1-2-1", 1000..=1350, Text::fixed("1-2-1"), PATTERNS, text!(lesson_one_two_one)),
    theme(&Pattern::Reduction, "reduction", 1300..=1750, text!(theme_reduction), PATTERNS, text!(lesson_reduction)),
    theme(&Pattern::ManyNumbers, "many-numbers", 1750..=2300, text!(theme_many_numbers), WHOLE_BOARD, text!(lesson_many_numbers)),
    theme(&Pattern::MineCount, "mine-count", 1550..=2100, text!(theme_mine_count), WHOLE_BOARD, text!(lesson_mine_count)),
    theme(&Pattern::BestGuess, "best-guess", 1700..=2200, text!(theme_best_guess), WHOLE_BOARD, text!(lesson_best_guess)),
];

impl Pattern {
    pub(super) fn theme(self) -> &'static Theme {
        &THEMES[self as usize]
    }
}
