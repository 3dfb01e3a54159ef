//! A lesson for each technique of the reasoning solver.

use super::solvers::logic::Technique;
use crate::game::Theme;
use crate::text::{Text, text};

const SINGLES: Text = text!(course_singles);
const GROUPS: Text = text!(course_groups);
const FISH: Text = text!(course_fish);
const CHAINS: Text = text!(course_chains);

const fn theme(
    technique: &'static Technique,
    id: &'static str,
    ratings: std::ops::RangeInclusive<i32>,
    course: Text,
    lesson: Text,
) -> Theme {
    Theme {
        id,
        title: technique.name(),
        course,
        lesson,
        ratings,
        is_mixed_in: true,
        drill: technique,
    }
}

/// In the order of [`Technique`].
#[rustfmt::skip]
pub(super) static THEMES: [Theme; 18] = [
    theme(&Technique::HiddenSingle, "hidden-single", 300..=950, SINGLES, text!(lesson_hidden_single)),
    theme(&Technique::NakedSingle, "naked-single", 850..=1150, SINGLES, text!(lesson_naked_single)),
    theme(&Technique::Pointing, "pointing", 1100..=1350, GROUPS, text!(lesson_pointing)),
    theme(&Technique::Claiming, "claiming", 1200..=1450, GROUPS, text!(lesson_claiming)),
    theme(&Technique::NakedPair, "naked-pair", 1250..=1500, GROUPS, text!(lesson_naked_pair)),
    theme(&Technique::HiddenPair, "hidden-pair", 1350..=1600, GROUPS, text!(lesson_hidden_pair)),
    theme(&Technique::NakedTriple, "naked-triple", 1450..=1700, GROUPS, text!(lesson_naked_triple)),
    theme(&Technique::HiddenTriple, "hidden-triple", 1550..=1750, GROUPS, text!(lesson_hidden_triple)),
    theme(&Technique::NakedQuad, "naked-quad", 1600..=1800, GROUPS, text!(lesson_naked_quad)),
    theme(&Technique::HiddenQuad, "hidden-quad", 1650..=1850, GROUPS, text!(lesson_hidden_quad)),
    theme(&Technique::XWing, "x-wing", 1650..=1900, FISH, text!(lesson_x_wing)),
    theme(&Technique::Swordfish, "swordfish", 1850..=2100, FISH, text!(lesson_swordfish)),
    theme(&Technique::XyWing, "xy-wing", 1750..=2000, FISH, text!(lesson_xy_wing)),
    theme(&Technique::XyzWing, "xyz-wing", 1850..=2100, FISH, text!(lesson_xyz_wing)),
    theme(&Technique::Jellyfish, "jellyfish", 2000..=2200, FISH, text!(lesson_jellyfish)),
    theme(&Technique::Colouring, "colouring", 1950..=2200, CHAINS, text!(lesson_colouring)),
    theme(&Technique::Chain, "chain", 2100..=2450, CHAINS, text!(lesson_chain)),
    theme(&Technique::ForcingChain, "forcing-chain", 2250..=2600, CHAINS, text!(lesson_forcing_chain)),
];

impl Technique {
    pub(super) fn theme(self) -> &'static Theme {
        &THEMES[self as usize]
    }
}
