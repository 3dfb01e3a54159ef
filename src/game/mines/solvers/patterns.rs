//! Minesweeper as people play it: one number at a time, then two that overlap.

use super::{MinesSolver, Odds};
use crate::game::mines::View;
use crate::game::{Note, Search, Tone, Unsolved, impl_solver};
use crate::grid::{Grid, Pos};
use crate::text::{Text, and_list, text};

/// An open number, less the mines already found around it.
#[derive(Debug, Clone)]
pub(super) struct Clue {
    pub(super) pos: Pos,
    pub(super) unknown: Vec<Pos>,
    pub(super) lacking: usize,
}

/// Cells that one number, or two together, settle.
#[derive(Debug, Clone)]
pub(crate) struct Deduction {
    pub(crate) numbers: Vec<Pos>,
    pub(crate) safe: Vec<Pos>,
    pub(crate) mines: Vec<Pos>,
    /// The mines, found earlier, that it counts on.
    pub(crate) known_mines: Vec<Pos>,
    shared: Vec<Pos>,
    lacking: [usize; 2],
}

/// What has been worked out about the hidden cells so far.
pub(crate) struct Knowledge<'a> {
    view: &'a View,
    is_mine: Grid<Option<bool>>,
    border: Vec<Pos>,
}

impl<'a> Knowledge<'a> {
    pub(crate) fn new(view: &'a View) -> Self {
        let is_live =
            |&(pos, number): &(Pos, u8)| number > 0 || view.hidden_around(pos).next().is_some();
        let border = view.numbers().filter(is_live).map(|(pos, _)| pos).collect();
        Self { view, is_mine: Grid::filled(view.size(), None), border }
    }

    pub(crate) fn is_mine(&self, pos: Pos) -> Option<bool> {
        self.is_mine[pos]
    }

    /// The mines not yet found.
    pub(crate) fn mines_left(&self) -> Result<usize, Unsolved> {
        let found = self.is_mine.values().iter().filter(|&&state| state == Some(true)).count();
        self.view.mines().checked_sub(found).ok_or(Unsolved::Impossible)
    }

    pub(crate) fn unknown(&self) -> impl Iterator<Item = Pos> + '_ {
        self.view.hidden().filter(|&pos| self.is_mine[pos].is_none())
    }

    fn mines_around(&self, pos: Pos) -> impl Iterator<Item = Pos> + '_ {
        self.view.hidden_around(pos).filter(|&next| self.is_mine[next] == Some(true))
    }

    /// The numbers that still touch an unknown cell.
    pub(super) fn clues(&mut self) -> Result<Vec<Clue>, Unsolved> {
        let mut clues = Vec::new();
        for &pos in &self.border {
            let unknown: Vec<Pos> =
                self.view.hidden_around(pos).filter(|&next| self.is_mine[next].is_none()).collect();
            let number = usize::from(self.view.number(pos).unwrap_or(0));
            let lacking = number.checked_sub(self.mines_around(pos).count());
            let lacking =
                lacking.filter(|&lacking| lacking <= unknown.len()).ok_or(Unsolved::Impossible)?;
            if !unknown.is_empty() {
                clues.push(Clue { pos, unknown, lacking });
            }
        }
        self.border = clues.iter().map(|clue| clue.pos).collect();
        Ok(clues)
    }

    /// All that single numbers settle now, or failing that, all that pairs do.
    pub(crate) fn deductions(&mut self, search: &mut Search) -> Result<Vec<Deduction>, Unsolved> {
        let clues = self.clues()?;
        let mut found = Vec::new();
        for clue in &clues {
            search.tick()?;
            found.extend(self.single(clue));
        }
        if found.is_empty() {
            for first in &clues {
                search.tick()?;
                let overlapping =
                    clues.iter().filter(|second| (1..=4).contains(&first.pos.distance(second.pos)));
                found.extend(overlapping.filter_map(|second| self.pair(first, second)));
            }
        }
        Ok(found)
    }

    pub(crate) fn learn(&mut self, deduction: &Deduction) {
        deduction.safe.iter().for_each(|&pos| self.is_mine[pos] = Some(false));
        deduction.mines.iter().for_each(|&pos| self.is_mine[pos] = Some(true));
    }

    /// Learns all that the patterns give, showing each step.
    pub(super) fn exhaust(
        &mut self,
        search: &mut Search,
        mut show: impl FnMut(&Deduction, &mut Search),
    ) -> Result<(), Unsolved> {
        loop {
            let deductions = self.deductions(search)?;
            if deductions.is_empty() {
                return Ok(());
            }
            for deduction in deductions {
                if deduction
                    .safe
                    .iter()
                    .chain(&deduction.mines)
                    .any(|&pos| self.is_mine[pos].is_none())
                {
                    show(&deduction, search);
                    self.learn(&deduction);
                }
            }
        }
    }

    fn single(&self, clue: &Clue) -> Option<Deduction> {
        let (safe, mines) = match clue.lacking {
            0 => (clue.unknown.clone(), Vec::new()),
            lacking if lacking == clue.unknown.len() => (Vec::new(), clue.unknown.clone()),
            _ => return None,
        };
        let known_mines = self.mines_around(clue.pos).collect();
        Some(Deduction {
            numbers: vec![clue.pos],
            safe,
            mines,
            known_mines,
            shared: Vec::new(),
            lacking: [0; 2],
        })
    }

    /// If `more` needs every cell that `less` cannot see, their shared cells hold all of `less`'s mines.
    fn pair(&self, more: &Clue, less: &Clue) -> Option<Deduction> {
        let (shared, mines): (Vec<Pos>, Vec<Pos>) =
            more.unknown.iter().partition(|pos| less.unknown.contains(pos));
        if shared.is_empty() || more.lacking != less.lacking + mines.len() {
            return None;
        }
        let safe: Vec<Pos> =
            less.unknown.iter().copied().filter(|pos| !shared.contains(pos)).collect();
        let mut known_mines: Vec<Pos> =
            self.mines_around(more.pos).chain(self.mines_around(less.pos)).collect();
        known_mines.sort();
        known_mines.dedup();
        let (numbers, lacking) = (vec![more.pos, less.pos], [more.lacking, less.lacking]);
        (!safe.is_empty() || !mines.is_empty()).then_some(Deduction {
            numbers,
            safe,
            mines,
            known_mines,
            shared,
            lacking,
        })
    }
}

impl Deduction {
    pub(super) fn sentence(&self, view: &View) -> Text {
        let name =
            |pos: Pos| text!(number_at, number = view.number(pos).unwrap_or(0), cell = pos.short());
        let list = |cells: &[Pos]| and_list(cells.iter().map(|pos| pos.short()));
        let safe = text!(are_safe, n = self.safe.len(), cells = list(&self.safe));
        let mines = text!(are_mines, n = self.mines.len(), cells = list(&self.mines));
        let first = name(self.numbers[0]);
        let Some(second) = self.numbers.get(1).map(|&pos| name(pos)) else {
            return match self.known_mines.len() {
                known if self.safe.is_empty() => text!(
                    pattern_all_mines,
                    first,
                    cells = text!(count_cell, n = self.mines.len() + known),
                    mines
                ),
                0 => text!(pattern_zero, first, safe),
                n => text!(pattern_satisfied, first, n, cells = list(&self.known_mines), safe),
            };
        };
        let [n, less] = self.lacking;
        let needed = if view.number(self.numbers[0]) == Some(n as u8) {
            text!(needs_mines, n)
        } else {
            text!(needs_more_mines, n)
        };
        match (self.mines.is_empty(), self.safe.is_empty()) {
            (true, _) => {
                text!(pattern_subset, first, needed, shared = list(&self.shared), second, safe)
            }
            (_, true) => text!(pattern_overlap, first, needed, second, less, mines),
            _ => text!(pattern_overlap_with_safe, first, needed, second, less, mines, safe),
        }
    }

    pub(crate) fn explained(&self, view: &View) -> Note {
        let note = Note::of(self.sentence(view))
            .mark(Tone::Area, self.shared.iter().copied())
            .mark(Tone::Cause, self.numbers.iter().copied());
        let note = self
            .known_mines
            .iter()
            .chain(&self.mines)
            .fold(note, |note, &pos| note.label(Tone::Bad, pos, "M"));
        self.safe.iter().fold(note, |note, &pos| note.label(Tone::Good, pos, "ok"))
    }
}

pub(super) struct Patterns;

impl_solver!(Patterns, "patterns", text!(solver_patterns));

impl MinesSolver for Patterns {
    fn odds(&self, view: &View, search: &mut Search) -> Result<Odds, Unsolved> {
        let mut knowledge = Knowledge::new(view);
        knowledge.exhaust(search, |deduction, search| {
            // Steps that only find mines are not shown, since they would repeat on every move.
            if !deduction.safe.is_empty() {
                search.show(|| deduction.explained(view));
            }
        })?;
        let (left, unknown) = (knowledge.mines_left()?, knowledge.unknown().count());
        let density = left as f64 / unknown.max(1) as f64;
        let (mut rough, clues) = (Grid::filled(view.size(), None), knowledge.clues()?);
        for clue in &clues {
            let share = clue.lacking as f64 / clue.unknown.len() as f64;
            clue.unknown
                .iter()
                .for_each(|&pos| rough[pos] = Some(share.max(rough[pos].unwrap_or(0.0))));
        }
        let lacking = || clues.iter().map(|clue| clue.lacking);
        let interior = knowledge.unknown().filter(|&pos| rough[pos].is_none()).count();
        let most = unknown.min(interior + lacking().sum::<usize>());
        if !(lacking().max().unwrap_or(0)..=most).contains(&left) {
            return Err(Unsolved::Impossible);
        }
        let odds = Odds::new(Grid::from_fn(view.size(), |pos| {
            let chance = knowledge.is_mine(pos).map(f64::from).or(rough[pos]).unwrap_or(density);
            view.number(pos).is_none().then_some(chance)
        }));
        Ok(if clues.is_empty() { odds } else { odds.into_estimate() })
    }
}
