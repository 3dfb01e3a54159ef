//! A lesson for each technique of the reasoning solver, and for each kind of sudoku.

use super::generate::SudokuKind::{Classic, FourByFour, Jigsaw, Killer, SixBySix, X};
use super::problems::Problems;
use super::solvers::logic::Technique;
use crate::game::Theme;
use crate::text::{Text, text};

const SINGLES: Text = text!(course_singles);
const GROUPS: Text = text!(course_groups);
const FISH: Text = text!(course_fish);
const CHAINS: Text = text!(course_chains);
const VARIANTS: Text = text!(course_variants);

const fn theme(
    problems: &'static Problems,
    id: &'static str,
    ratings: std::ops::RangeInclusive<i32>,
    course: Text,
    lesson: Text,
) -> Theme {
    Theme {
        id,
        title: match problems.0 {
            X => text!(theme_diagonals),
            SixBySix => Text::fixed("6x6"),
            FourByFour => Text::fixed("4x4"),
            _ => problems.1.name(),
        },
        course,
        lesson,
        ratings,
        is_mixed_in: matches!(problems.0, Classic),
        drill: problems,
    }
}

/// Each theme, and the problems that it deals.
macro_rules! themes {
    ($($kind:ident $technique:ident $($rest:expr),*;)*) => {
        pub(super) static THEMES: &[Theme] = &[$(theme(&Problems($kind, Technique::$technique), $($rest),*)),*];
        static PROBLEMS: &[Problems] = &[$(Problems($kind, Technique::$technique)),*];
    };
}

themes! {
    Classic HiddenSingle "hidden-single", 300..=950, SINGLES, text!(lesson_hidden_single);
    Classic NakedSingle "naked-single", 850..=1150, SINGLES, text!(lesson_naked_single);
    Classic Pointing "pointing", 1100..=1350, GROUPS, text!(lesson_pointing);
    Classic Claiming "claiming", 1200..=1450, GROUPS, text!(lesson_claiming);
    Classic NakedPair "naked-pair", 1250..=1500, GROUPS, text!(lesson_naked_pair);
    Classic HiddenPair "hidden-pair", 1350..=1600, GROUPS, text!(lesson_hidden_pair);
    Classic NakedTriple "naked-triple", 1450..=1700, GROUPS, text!(lesson_naked_triple);
    Classic HiddenTriple "hidden-triple", 1550..=1750, GROUPS, text!(lesson_hidden_triple);
    Classic NakedQuad "naked-quad", 1600..=1800, GROUPS, text!(lesson_naked_quad);
    Classic HiddenQuad "hidden-quad", 1650..=1850, GROUPS, text!(lesson_hidden_quad);
    Classic XWing "x-wing", 1650..=1900, FISH, text!(lesson_x_wing);
    Classic Swordfish "swordfish", 1850..=2100, FISH, text!(lesson_swordfish);
    Classic XyWing "xy-wing", 1750..=2000, FISH, text!(lesson_xy_wing);
    Classic XyzWing "xyz-wing", 1850..=2100, FISH, text!(lesson_xyz_wing);
    Classic Jellyfish "jellyfish", 2000..=2200, FISH, text!(lesson_jellyfish);
    Classic Colouring "colouring", 1950..=2200, CHAINS, text!(lesson_colouring);
    Classic Chain "chain", 2100..=2450, CHAINS, text!(lesson_chain);
    Classic ForcingChain "forcing-chain", 2250..=2600, CHAINS, text!(lesson_forcing_chain);
    FourByFour HiddenSingle "4x4", 100..=400, VARIANTS, text!(lesson_4x4);
    SixBySix HiddenSingle "6x6", 200..=700, VARIANTS, text!(lesson_6x6);
    X HiddenSingle "x", 600..=1100, VARIANTS, text!(lesson_diagonals);
    Jigsaw Leftovers "jigsaw", 1400..=1800, VARIANTS, text!(lesson_leftovers);
    Killer Combination "killer", 900..=1400, VARIANTS, text!(lesson_combination);
    Killer RuleOf45 "rule-of-45", 1200..=1600, VARIANTS, text!(lesson_rule_of_45);
    Killer CageDigit "cage-digit", 1400..=1700, VARIANTS, text!(lesson_cage_digit);
    Killer InniesAndOuties "innies-and-outies", 1700..=2100, VARIANTS, text!(lesson_innies_and_outies);
}

impl Problems {
    pub(super) fn theme(self) -> &'static Theme {
        &THEMES[PROBLEMS.iter().position(|&own| own == self).unwrap_or(0)]
    }
}

impl Technique {
    pub(super) fn theme(self) -> &'static Theme {
        &THEMES[PROBLEMS.iter().position(|own| own.1 == self).unwrap_or(0)]
    }
}
