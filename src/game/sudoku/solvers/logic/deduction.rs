//! One step of reasoning: what it concludes, what it rests on, and how to say it.

use crate::game::sudoku::solvers::Candidates;
use crate::game::sudoku::{Cells, Digits, SIZE, Unit};
use crate::game::{Note, Tone};
use crate::text::{Text, and_list, sentences, text};

/// From easiest to hardest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Technique {
    HiddenSingle,
    NakedSingle,
    Combination,
    Pointing,
    Claiming,
    RuleOf45,
    CageDigit,
    Leftovers,
    NakedPair,
    HiddenPair,
    NakedTriple,
    HiddenTriple,
    NakedQuad,
    HiddenQuad,
    InniesAndOuties,
    XWing,
    Swordfish,
    XyWing,
    XyzWing,
    Jellyfish,
    Colouring,
    Chain,
    ForcingChain,
}

impl Technique {
    pub(crate) const fn name(self) -> Text {
        match self {
            Self::HiddenSingle => text!(technique_hidden_single),
            Self::NakedSingle => text!(technique_naked_single),
            Self::Combination => text!(technique_combination),
            Self::RuleOf45 => text!(technique_rule_of_45),
            Self::CageDigit => text!(technique_cage_digit),
            Self::Leftovers => text!(technique_leftovers),
            Self::InniesAndOuties => text!(technique_innies_and_outies),
            Self::Pointing => text!(technique_pointing),
            Self::Claiming => text!(technique_claiming),
            Self::NakedPair => text!(technique_naked_pair),
            Self::HiddenPair => text!(technique_hidden_pair),
            Self::NakedTriple => text!(technique_naked_triple),
            Self::HiddenTriple => text!(technique_hidden_triple),
            Self::NakedQuad => text!(technique_naked_quad),
            Self::HiddenQuad => text!(technique_hidden_quad),
            Self::XWing => text!(technique_x_wing),
            Self::Swordfish => text!(technique_swordfish),
            Self::XyWing => text!(technique_xy_wing),
            Self::XyzWing => text!(technique_xyz_wing),
            Self::Jellyfish => text!(technique_jellyfish),
            Self::Colouring => text!(technique_colouring),
            Self::Chain => text!(technique_chain),
            Self::ForcingChain => text!(technique_forcing_chain),
        }
    }
}

/// A set of candidates, as the cells of each digit.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct CandidateSet([Cells; 9]);

impl CandidateSet {
    pub(crate) fn of(cells: Cells, digits: Digits) -> Self {
        Self(std::array::from_fn(|index| {
            if digits.contains(index as u8 + 1) { cells } else { Cells::NONE }
        }))
    }

    pub(super) fn in_cell(cell: usize) -> Self {
        Self::of(Cells::only(cell), Digits::ALL)
    }

    pub(super) fn in_unit(unit: Unit, digit: u8) -> Self {
        Self::of(unit.cells(), Digits::only(digit))
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] | other.0[index]))
    }

    pub(crate) fn common(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] & other.0[index]))
    }

    pub(crate) fn intersects(self, other: Self) -> bool {
        !self.common(other).cells().is_empty()
    }

    /// Those that the grid still has.
    pub(super) fn left_in(self, grid: &Candidates<'_>) -> Self {
        Self(std::array::from_fn(|index| self.0[index] & grid.places(index as u8 + 1)))
    }

    pub(crate) fn cells(self) -> Cells {
        self.0.into_iter().fold(Cells::NONE, |all, cells| all | cells)
    }

    /// Such as `4/7 from r1c2 and r1c3`.
    pub(crate) fn in_words(self) -> Text {
        let alike = |cells: Cells| (1..=9).filter(move |&digit| self.cells_of(digit) == cells);
        let is_first = |&digit: &u8| {
            !self.cells_of(digit).is_empty() && alike(self.cells_of(digit)).next() == Some(digit)
        };
        and_list((1..=9).filter(is_first).map(|digit| {
            let cells = self.cells_of(digit);
            let digits: Vec<String> = alike(cells).map(|digit| digit.to_string()).collect();
            text!(digit_from, digit = digits.join("/"), cells = cells.names())
        }))
    }

    pub(super) fn cells_of(self, digit: u8) -> Cells {
        self.0[usize::from(digit) - 1]
    }

    pub(crate) fn digits_in(self, cell: usize) -> Digits {
        (1..=9).filter(|&digit| self.cells_of(digit).contains(cell)).collect()
    }
}

impl FromIterator<Self> for CandidateSet {
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        sets.into_iter().fold(Self::default(), Self::union)
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Deduction {
    /// The cells of a chain, from its start.
    pub(super) order: Vec<usize>,
    pub(crate) technique: Technique,
    pub(crate) places: Option<(usize, u8)>,
    pub(crate) removes: CandidateSet,
    /// The candidates that it depends on. An earlier step matters only if it removed one of them.
    pub(crate) premises: CandidateSet,
    /// The cells that make the pattern.
    pub(super) pattern: Cells,
    /// Where to look, as cells and in words.
    pub(crate) area: Cells,
    pub(crate) location: Text,
    pub(crate) reason: Text,
}

/// What a technique has found, before it is known to remove anything.
pub(super) struct Finding {
    pub(super) technique: Technique,
    pub(super) rules_out: CandidateSet,
    pub(super) premises: CandidateSet,
    pub(super) area: Cells,
}

impl Finding {
    /// The deduction, if it removes anything. `words` gives where to look, and the reason.
    pub(super) fn into_deduction(
        self,
        grid: &Candidates<'_>,
        words: impl FnOnce() -> (Text, Text),
    ) -> Option<Deduction> {
        let removes = self.rules_out.left_in(grid);
        if removes.cells().is_empty() {
            return None;
        }
        let (location, reason) = words();
        Some(Deduction {
            order: Vec::new(),
            technique: self.technique,
            places: None,
            removes,
            premises: self.premises,
            pattern: self.premises.left_in(grid).cells() & self.area,
            area: self.area,
            location,
            reason: sentences([reason, text!(that_removes, removed = removes.in_words())]),
        })
    }
}

impl Deduction {
    pub(crate) fn apply(&self, grid: &mut Candidates<'_>) {
        (1..=9).for_each(|digit| grid.remove(self.removes.cells_of(digit), digit));
        if let Some((cell, digit)) = self.places {
            grid.place(cell, digit);
        }
    }

    /// Where to look for it.
    pub(crate) fn look(&self) -> Note {
        Note::of(text!(look_at, place = self.location)).mark(Tone::Area, self.area.positions())
    }

    /// The reason, with the candidates that matter written into their cells.
    pub(crate) fn explained(&self, grid: &Candidates<'_>) -> Note {
        let mut note = Note::of(text!(
            technique_step,
            technique = self.technique.name(),
            reason = self.reason
        ))
        .mark(Tone::Area, self.area.positions());
        for cell in self.pattern.iter() {
            note = match self.premises.left_in(grid).digits_in(cell) {
                Digits::NONE => note.mark(Tone::Cause, [SIZE.pos(cell)]),
                digits => {
                    let letter = self
                        .order
                        .iter()
                        .zip('a'..='z')
                        .find(|(own, _)| **own == cell)
                        .map(|(_, letter)| letter);
                    note.label(
                        Tone::Cause,
                        SIZE.pos(cell),
                        letter.into_iter().chain(digits.to_string().chars()).collect::<String>(),
                    )
                }
            };
        }
        for cell in self.removes.cells().iter() {
            note =
                note.label(Tone::Bad, SIZE.pos(cell), format!("-{}", self.removes.digits_in(cell)));
        }
        note.mark(Tone::Target, self.places.map(|(cell, _)| SIZE.pos(cell)))
    }
}

pub(super) fn name(cell: usize) -> Text {
    SIZE.pos(cell).short()
}
