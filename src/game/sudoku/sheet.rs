//! A sudoku in play: the givens, the player's digits and their pencil marks.

use std::sync::Arc;
use std::time::Duration;

use super::cages::Cage;
use super::{Cells, Constraints, Digits, Entry, Move, Puzzle, SIZE, Sudoku};
use crate::game::{
    Annotation, Progress, Refusal, Rules, Ruling, Stat, Status, check_on_board, refuse,
};
use crate::grid::{Pos, text_rows};
use crate::text::{Text, text};

#[derive(Debug, Clone)]
pub(crate) struct Sheet {
    constraints: Arc<Constraints>,
    /// Of a variant.
    solution: Option<Arc<Sudoku>>,
    givens: Sudoku,
    grid: Sudoku,
    /// Centre marks.
    notes: [Digits; 81],
    corners: [Digits; 81],
    /// From 1 to 9, or 0 for none.
    colours: [u8; 81],
    /// The automatic candidates that the player has ruled out.
    struck: [Digits; 81],
    automatic: bool,
    next_typed_row: usize,
}

impl Sheet {
    /// With a plain grid and no givens, the sheet is a draft on which the player types a puzzle of their own.
    pub(crate) fn new(Puzzle { constraints, givens }: Puzzle) -> Self {
        let none = [Digits::NONE; 81];
        Self {
            constraints,
            solution: None,
            givens,
            grid: givens,
            notes: none,
            corners: none,
            colours: [0; 81],
            struck: none,
            automatic: false,
            next_typed_row: 0,
        }
    }

    pub(super) fn with_solution(self, solution: Sudoku) -> Self {
        Self { solution: Some(solution.into()), ..self }
    }

    pub(super) fn stored_solution(&self) -> Option<Sudoku> {
        self.solution.as_deref().copied()
    }

    pub(crate) fn constraints(&self) -> &Constraints {
        &self.constraints
    }

    /// The puzzle with the player's digits as givens.
    pub(super) fn so_far(&self) -> Puzzle {
        Puzzle { constraints: self.constraints.clone(), givens: self.grid }
    }

    pub(crate) fn blanks(&self) -> Cells {
        self.constraints.blanks(&self.grid)
    }

    fn allowed(&self, cell: usize) -> Digits {
        self.constraints.allowed(&self.grid, cell)
    }

    pub(crate) fn clashes_at(&self, cell: usize) -> bool {
        self.constraints.clashes_at(&self.grid, cell)
    }

    pub(crate) fn givens(&self) -> &Sudoku {
        &self.givens
    }

    pub(crate) fn grid(&self) -> &Sudoku {
        &self.grid
    }

    pub(crate) fn is_draft(&self) -> bool {
        self.givens == Sudoku::BLANK && self.constraints.is_plain()
    }

    pub(crate) fn is_automatic(&self) -> bool {
        self.automatic
    }

    /// The pencil marks that show in a cell.
    pub(crate) fn marks(&self, cell: usize) -> Digits {
        if self.grid.0[cell] != 0 {
            return Digits::NONE;
        }
        if self.automatic {
            self.allowed(cell).without(self.struck[cell])
        } else {
            self.notes[cell]
        }
    }

    pub(crate) fn corners(&self, cell: usize) -> Digits {
        if self.grid.0[cell] == 0 { self.corners[cell] } else { Digits::NONE }
    }

    pub(crate) fn colour(&self, cell: usize) -> u8 {
        self.colours[cell]
    }

    /// What the player has entered in a cell, of one kind.
    fn entered(&self, entry: Entry, cell: usize) -> Digits {
        let single = |digit: u8| if digit == 0 { Digits::NONE } else { Digits::only(digit) };
        match entry {
            Entry::Digit => single(self.grid.0[cell] - self.givens.0[cell]),
            Entry::Centre => self.marks(cell),
            Entry::Corner => self.corners(cell),
            Entry::Colour => single(self.colours[cell]),
        }
    }

    #[cfg(feature = "server")]
    pub(crate) fn has_entry(&self, entry: Entry, cells: Cells) -> bool {
        cells.iter().any(|cell| !self.entered(entry, cell).is_empty())
    }

    pub(super) fn struck(&self, cell: usize) -> Digits {
        self.struck[cell]
    }

    /// How many more of `digit` a full grid needs.
    pub(crate) fn remaining(&self, digit: u8) -> usize {
        self.constraints.side().saturating_sub(self.grid.holding(digit).len())
    }

    fn editable(&self, pos: Pos) -> Result<usize, Refusal> {
        check_on_board(self.constraints.size(), pos)?;
        if let Some(given) = self.givens.get(pos) {
            refuse!(cell_given, cell = pos, given);
        }
        Ok(SIZE.index(pos))
    }

    fn write(&mut self, pos: Pos, digit: u8) -> Result<(), Refusal> {
        let cell = self.editable(pos)?;
        match self.grid.0[cell] {
            0 if digit == 0 => refuse!(already_empty, cell = pos),
            held if held == digit => {
                refuse!(already_holds, cell = pos, digit)
            }
            _ => self.grid.set(cell, digit),
        }
        self.clear_marks_around(cell);
        Ok(())
    }

    fn clear_marks_around(&mut self, cell: usize) {
        let digit = self.grid.0[cell];
        // A clash is about to be taken back, and should not cost the marks around it.
        if !self.clashes_at(cell) {
            for peer in self.constraints.peers(cell).iter() {
                self.notes[peer] = self.notes[peer].without(Digits::only(digit));
                self.corners[peer] = self.corners[peer].without(Digits::only(digit));
            }
        }
    }

    fn note(&mut self, pos: Pos, digit: u8) -> Result<(), Refusal> {
        let cell = self.editable(pos)?;
        if let Some(held) = self.grid.get(pos) {
            refuse!(cell_filled, cell = pos, held);
        }
        if self.automatic && digit != 0 && !self.allowed(cell).contains(digit) {
            refuse!(no_candidate, digit, pos);
        }
        let marks = if self.automatic { &mut self.struck[cell] } else { &mut self.notes[cell] };
        *marks = if digit == 0 { Digits::NONE } else { marks.toggled(digit) };
        Ok(())
    }

    fn strike(&mut self, pos: Pos, digits: Digits) -> Result<(), Refusal> {
        let cell = self.editable(pos)?;
        self.struck[cell] = self.struck[cell].iter().chain(digits.iter()).collect();
        self.notes[cell] = self.notes[cell].without(digits);
        self.corners[cell] = self.corners[cell].without(digits);
        Ok(())
    }

    fn enter(&mut self, entry: Entry, digit: u8, cells: Cells) -> Result<(), Refusal> {
        cells.positions().try_for_each(|pos| check_on_board(self.constraints.size(), pos))?;
        let can_take = |&cell: &usize| match entry {
            Entry::Digit => self.givens.0[cell] == 0,
            Entry::Centre if self.automatic && digit != 0 => {
                self.grid.0[cell] == 0 && self.allowed(cell).contains(digit)
            }
            Entry::Centre | Entry::Corner => self.grid.0[cell] == 0,
            Entry::Colour => true,
        };
        let open: Cells = cells.iter().filter(can_take).collect();
        let differs = |&cell: &usize| match digit {
            0 => !self.entered(entry, cell).is_empty(),
            _ => !self.entered(entry, cell).contains(digit),
        };
        let differing: Cells = open.iter().filter(differs).collect();
        let takes_out = differing.is_empty();
        if open.is_empty() || (takes_out && digit == 0) {
            refuse!(nothing_to_change);
        }
        let single = if takes_out { 0 } else { digit };
        for cell in if takes_out { open } else { differing }.iter() {
            match entry {
                Entry::Digit => self.grid.set(cell, single),
                Entry::Centre => self.note(SIZE.pos(cell), digit)?,
                Entry::Corner if digit == 0 => self.corners[cell] = Digits::NONE,
                Entry::Corner => self.corners[cell] = self.corners[cell].toggled(digit),
                Entry::Colour => self.colours[cell] = single,
            }
        }
        if entry == Entry::Digit {
            differing.iter().for_each(|cell| self.clear_marks_around(cell));
        }
        Ok(())
    }

    fn type_in(&mut self, cells: &[u8]) -> Result<(), Refusal> {
        if !self.is_draft() {
            refuse!(has_givens);
        }
        let first = if cells.len() == 81 { 0 } else { self.next_typed_row * 9 };
        self.grid.0[first..first + cells.len()].copy_from_slice(cells);
        self.next_typed_row = (first + cells.len()) / 9 % 9;
        Ok(())
    }
}

impl Rules for Sheet {
    type Move = Move;

    fn play(&mut self, chosen: &Move) -> Result<(), Refusal> {
        let side = self.constraints.side();
        match chosen {
            Move::Write(_, digit)
            | Move::Note(_, digit)
            | Move::Enter(Entry::Digit | Entry::Centre | Entry::Corner, digit, _)
                if usize::from(*digit) > side =>
            {
                refuse!(digit_too_large, digit, side)
            }
            Move::Write(pos, digit) => self.write(*pos, *digit),
            Move::Note(pos, digit) => self.note(*pos, *digit),
            Move::Strike(cells) => {
                cells.iter().try_for_each(|&(pos, digits)| self.strike(pos, digits))
            }
            Move::Enter(entry, digit, cells) => self.enter(*entry, *digit, *cells),
            Move::Cells(cells) => self.type_in(cells),
            Move::Candidates => {
                self.automatic = !self.automatic;
                Ok(())
            }
        }
    }

    fn status(&self) -> Status {
        let solved = self.blanks().is_empty()
            && !self.is_draft()
            && self.constraints.clash(&self.grid).is_none();
        if solved { Status::Solved } else { Status::Open }
    }

    fn rows(&self) -> Vec<String> {
        self.constraints.rows_of(&self.grid)
    }

    fn progress(&self) -> Progress {
        let total = self.constraints.blanks(&self.givens).len();
        Progress { done: total - self.blanks().len(), total }
    }

    fn stats(&self, _elapsed: Duration) -> Vec<Stat> {
        vec![Stat::count("cells_left", text!(cells_left), self.blanks().len())]
    }

    fn annotations(&self) -> Vec<Annotation> {
        let listed = |entry| {
            let cells = self
                .constraints
                .cells()
                .iter()
                .map(|cell| (SIZE.pos(cell), self.entered(entry, cell)));
            cells
                .filter(|(_, digits)| !digits.is_empty())
                .map(|(pos, digits)| format!("{} {digits}", pos.words()))
                .collect()
        };
        let clashing = (0..81).filter(|&cell| self.clashes_at(cell));
        let missing = self.constraints.digits().iter().filter(|&digit| self.remaining(digit) > 0);
        let clashes = clashing.map(|cell| SIZE.pos(cell).words());
        let remaining = missing.map(|digit| format!("{digit}x{}", self.remaining(digit)));
        let cages = self.constraints.cages().iter();
        let cage = |cage: &Cage| {
            let cells: Vec<String> = cage.cells.positions().map(Pos::words).collect();
            format!("{} {}", cage.sum.unwrap_or(0), cells.join(" "))
        };
        let choices = cages
            .clone()
            .filter(|cage| !(cage.cells & self.blanks()).is_empty())
            .filter_map(|cage| {
                let sets = cage.combinations(self.constraints.digits(), &self.grid);
                let sets: Vec<String> = sets.map(|set| set.to_string()).collect();
                let pos = cage.cells.positions().next().filter(|_| !sets.is_empty())?;
                Some(format!("{} {}", pos.words(), sets.join("/")))
            });
        vec![
            Annotation { key: "notes", label: text!(sudoku_notes), entries: listed(Entry::Centre) },
            Annotation {
                key: "corners",
                label: text!(sudoku_corners),
                entries: listed(Entry::Corner),
            },
            Annotation {
                key: "colours",
                label: text!(sudoku_colours),
                entries: listed(Entry::Colour),
            },
            Annotation { key: "clashes", label: text!(sudoku_clashes), entries: clashes.collect() },
            Annotation {
                key: "remaining",
                label: text!(sudoku_remaining),
                entries: remaining.collect(),
            },
            Annotation { key: "cages", label: Text::EMPTY, entries: cages.map(cage).collect() },
            Annotation {
                key: "combinations",
                label: text!(sudoku_combinations),
                entries: choices.collect(),
            },
        ]
    }

    fn layers(&self) -> Vec<(&'static str, Vec<String>)> {
        let constraints = &self.constraints;
        let layer = |symbol: &dyn Fn(usize) -> char| {
            text_rows(constraints.size(), |pos| symbol(SIZE.index(pos)))
        };
        let mut layers = vec![("givens", constraints.rows_of(&self.givens))];
        if !constraints.is_plain() {
            layers.push((
                "regions",
                layer(&|cell| char::from(b'1' + constraints.region_of(cell) as u8)),
            ));
        }
        if constraints.diagonals().contains(&true) {
            layers.push((
                "diagonals",
                layer(&|cell| if constraints.on_diagonals().contains(cell) { 'x' } else { '.' }),
            ));
        }
        layers
    }

    fn goal(&self) -> Option<Text> {
        (!self.constraints.is_plain()).then(|| self.constraints.goal())
    }

    fn ruling(&self) -> Option<&Ruling> {
        (!self.constraints.is_plain()).then(|| self.constraints.ruling())
    }

    fn warning(&self) -> Option<Text> {
        self.constraints.clash(&self.grid).map(|clash| text!(clash, clash))
    }

    fn footprint(&self, chosen: &Move) -> Vec<u8> {
        let only =
            |pos| if SIZE.contains(pos) { Cells::only(SIZE.index(pos)) } else { Cells::NONE };
        let (entry, digit, cells) = match *chosen {
            Move::Write(pos, digit) => (Entry::Digit, digit, only(pos)),
            Move::Note(pos, digit) => (Entry::Centre, digit, only(pos)),
            Move::Enter(entry, digit, cells) => (entry, digit, cells),
            Move::Strike(_) | Move::Candidates | Move::Cells(_) => return Vec::new(),
        };
        let is_touched = move |own: &u8| digit == 0 || *own == digit || entry == Entry::Colour;
        let of_cell = |cell: usize| {
            self.entered(entry, cell).iter().filter(is_touched).chain([0, self.grid.0[cell]])
        };
        cells.iter().flat_map(of_cell).collect()
    }

    fn draft(&self) -> Option<String> {
        self.is_draft().then(|| self.grid.to_string())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PUZZLE: &str =
        "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

    fn after(puzzle: Sudoku, moves: &[&str]) -> Result<Sheet, String> {
        let mut sheet = Sheet::new(puzzle.into());
        for text in moves {
            text.parse()
                .and_then(|chosen| sheet.play(&chosen))
                .map_err(|refusal| refusal.to_string())?;
        }
        Ok(sheet)
    }

    #[test]
    fn givens_are_fixed_and_clashes_are_shown() {
        let puzzle = PUZZLE.parse().unwrap();
        assert!(after(puzzle, &["1 1 4"]).unwrap_err().contains("given 5"));
        assert!(after(puzzle, &["1 3 10"]).unwrap_err().contains("out of range"));
        assert_eq!(
            after(puzzle, &["1 3 5"]).unwrap().warning().unwrap().english(),
            "Clash: row 1 has two 5s."
        );
        assert_eq!(after(puzzle, &["1 3 5", "1 3 0"]).unwrap().warning(), None);
    }

    #[test]
    fn marks_follow_the_digits_around_them() {
        let marks =
            |moves: &[&str]| after(PUZZLE.parse().unwrap(), moves).unwrap().marks(2).to_string();
        assert_eq!(marks(&["note 1 3 4", "note 1 3 2", "1 4 2"]), "4");
        assert_eq!(marks(&["candidates"]), "124");
        assert_eq!(marks(&["candidates", "note 1 3 1", "1 4 2", "1 4 0"]), "24");
        assert_eq!(marks(&["note 1 3 4", "candidates", "candidates"]), "4");
    }

    #[test]
    fn a_draft_is_typed_row_by_row() {
        let rows: Vec<_> = (0..9).map(|row| &PUZZLE[row * 9..][..9]).collect();
        assert_eq!(after(Sudoku::BLANK, &rows).unwrap().draft().unwrap(), PUZZLE);
        assert_eq!(after(Sudoku::BLANK, &["53. .7. ..."]).unwrap().rows()[0], rows[0]);
    }

    #[test]
    fn a_digit_goes_into_every_selected_cell_that_can_take_it_and_out_again() {
        let puzzle =
            "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
                .parse()
                .unwrap();
        let lists = |moves: &[&str], key| {
            let lists = after(puzzle, moves).unwrap().annotations();
            lists.into_iter().find(|list| list.key == key).unwrap().entries
        };
        for (word, key) in [("centre", "notes"), ("corner", "corners")] {
            let (one, both) = (format!("{word} 4 1 3"), format!("{word} 4 1 1 1 3 1 4"));
            assert_eq!(lists(&[&one, &both], key), ["1 3 4", "1 4 4"]);
            assert_eq!(lists(&[&both, &both, &one], key), ["1 3 4"]);
            assert_eq!(lists(&[&both, "write 4 2 3"], key), ["1 4 4"]);
            assert_eq!(lists(&[&both, "write 4 2 2 2 3"], key), ["1 3 4", "1 4 4"]);
            assert!(after(puzzle, &[&format!("{word} 4 1 1")]).is_err());
        }
        assert_eq!(
            lists(&["colour 2 1 1 1 3", "colour 7 1 3 9 9", "colour 0 9 9"], "colours"),
            ["1 1 2", "1 3 7"]
        );
        for text in ["corner 4", "corner 4 1", "corner 4 10 1", "colour 10 1 1"] {
            assert!(text.parse::<Move>().is_err(), "{text}");
        }
    }
}
