//! The lessons of tic-tac-toe and gomoku.

use super::tactics::Tactic;
use crate::game::Theme;
use crate::text::{Text, text};

const FORKS: Text = text!(course_forks);
const THREATS: Text = text!(course_threats);
const WINS: Text = text!(course_forced_wins);

const fn theme(
    tactic: &'static Tactic,
    id: &'static str,
    ratings: std::ops::RangeInclusive<i32>,
    title: Text,
    course: Text,
    lesson: Text,
) -> Theme {
    Theme { id, title, course, lesson, ratings, is_mixed_in: !tactic.is_defensive(), drill: tactic }
}

/// In the order of [`Tactic`].
#[rustfmt::skip]
pub(super) static THEMES: [Theme; 9] = [
    theme(&Tactic::Fork, "fork", 500..=900, text!(theme_fork), FORKS, text!(lesson_fork)),
    theme(&Tactic::StopFork, "stop-fork", 700..=1100, text!(theme_stop_fork), FORKS, text!(lesson_stop_fork)),
    theme(&Tactic::Five, "five", 300..=650, text!(theme_five), THREATS, text!(lesson_five)),
    theme(&Tactic::OpenThree, "open-three", 600..=1000, text!(theme_open_three), THREATS, text!(lesson_open_three)),
    theme(&Tactic::BlockThree, "block-three", 600..=1100, text!(theme_block_three), THREATS, text!(lesson_block_three)),
    theme(&Tactic::DoubleFour, "double-four", 1000..=1350, text!(theme_double_four), WINS, text!(lesson_double_four)),
    theme(&Tactic::FourThree, "four-three", 1050..=1450, text!(theme_four_three), WINS, text!(lesson_four_three)),
    theme(&Tactic::DoubleThree, "double-three", 950..=1400, text!(theme_double_three), WINS, text!(lesson_double_three)),
    theme(&Tactic::ContinuousFours, "continuous-fours", 1400..=2400, text!(theme_continuous_fours), WINS, text!(lesson_continuous_fours)),
];

/// So many of the themes are tic-tac-toe's, and the rest gomoku's.
pub(super) const TICTACTOE_THEMES: usize = Tactic::Five as usize;

impl Tactic {
    pub(super) fn theme(self) -> &'static Theme {
        &THEMES[self as usize]
    }

    pub(super) const fn is_defensive(self) -> bool {
        matches!(self, Self::StopFork | Self::BlockThree)
    }

    pub(super) fn is_for_tictactoe(self) -> bool {
        (self as usize) < TICTACTOE_THEMES
    }
}
