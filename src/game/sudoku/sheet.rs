//! A sudoku in play: the givens, the player's digits and their pencil marks.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use super::{Cells, Digits, SIZE, Sudoku, read_cells, symbol};
use crate::game::{
    Annotation, GameMove, Progress, Refusal, Rules, Stat, Status, check_on_board, move_words,
    parse_cell, refusal, refuse,
};
use crate::grid::{Pos, text_rows};
use crate::text::{Text, text};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Move {
    /// 0 erases.
    Write(Pos, u8),
    /// Sets or clears one pencil mark; 0 clears them all.
    Note(Pos, u8),
    /// Rules out these digits in these cells, in the player's own marks and in the automatic ones.
    Strike(Vec<(Pos, Digits)>),
    /// Turns automatic candidates on or off.
    Candidates,
    /// The next row, or the whole grid, of a puzzle that is being typed in.
    Cells(Vec<u8>),
}

impl GameMove for Move {
    fn is_assistance(&self) -> bool {
        *self == Self::Candidates
    }
}

impl FromStr for Move {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        const USAGE: Refusal = refusal!(sudoku_move);
        let digit = |word: &str| match word.parse::<i32>() {
            Ok(digit @ 0..=9) => Ok(digit as u8),
            Ok(other) => refuse!(digit_out_of_range, other),
            Err(_) => Err(USAGE),
        };
        match move_words(text)[..] {
            ["candidates"] => Ok(Self::Candidates),
            ["note", row, col, word] => Ok(Self::Note(parse_cell(row, col, USAGE)?, digit(word)?)),
            ["strike", ref words @ ..] => parse_strike(words).map(Self::Strike),
            [row, col, word] if text.len() < 11 => {
                Ok(Self::Write(parse_cell(row, col, USAGE)?, digit(word)?))
            }
            _ => match read_cells(text) {
                Some(cells) if matches!(cells.len(), 9 | 81) => Ok(Self::Cells(cells)),
                _ => Err(USAGE),
            },
        }
    }
}

fn parse_strike(words: &[&str]) -> Result<Vec<(Pos, Digits)>, Refusal> {
    const USAGE: Refusal = refusal!(strike_move);
    let cell = |words: &[&str]| match *words {
        [row, col, digits] if digits.bytes().all(|digit| matches!(digit, b'1'..=b'9')) => {
            Ok((parse_cell(row, col, USAGE)?, digits.bytes().map(|digit| digit - b'0').collect()))
        }
        _ => Err(USAGE),
    };
    if !(3..=3 * 81).contains(&words.len()) {
        return Err(USAGE);
    }
    words.chunks(3).map(cell).collect()
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Write(pos, digit) => write!(f, "{} {digit}", pos.words()),
            Self::Note(pos, digit) => write!(f, "note {} {digit}", pos.words()),
            Self::Strike(cells) => {
                f.write_str("strike")?;
                cells.iter().try_for_each(|(pos, digits)| write!(f, " {} {digits}", pos.words()))
            }
            Self::Candidates => f.write_str("candidates"),
            Self::Cells(cells) => {
                cells.iter().try_for_each(|&digit| write!(f, "{}", symbol(digit)))
            }
        }
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Sheet {
    givens: Sudoku,
    grid: Sudoku,
    notes: [Digits; 81],
    /// The automatic candidates that the player has ruled out.
    struck: [Digits; 81],
    automatic: bool,
    next_typed_row: usize,
}

impl Sheet {
    /// With no givens, the sheet is a draft on which the player types a puzzle of their own.
    pub(crate) fn new(givens: Sudoku) -> Self {
        let none = [Digits::NONE; 81];
        Self {
            givens,
            grid: givens,
            notes: none,
            struck: none,
            automatic: false,
            next_typed_row: 0,
        }
    }

    pub(crate) fn givens(&self) -> &Sudoku {
        &self.givens
    }

    pub(crate) fn grid(&self) -> &Sudoku {
        &self.grid
    }

    pub(crate) fn is_draft(&self) -> bool {
        self.givens == Sudoku::BLANK
    }

    pub(super) fn is_automatic(&self) -> bool {
        self.automatic
    }

    /// The pencil marks that show in a cell.
    pub(crate) fn marks(&self, cell: usize) -> Digits {
        if self.grid.0[cell] != 0 {
            return Digits::NONE;
        }
        if self.automatic {
            self.grid.allowed(cell).without(self.struck[cell])
        } else {
            self.notes[cell]
        }
    }

    pub(super) fn struck(&self, cell: usize) -> Digits {
        self.struck[cell]
    }

    /// How many more of `digit` a full grid needs.
    pub(crate) fn remaining(&self, digit: u8) -> usize {
        9_usize.saturating_sub(self.grid.holding(digit).len())
    }

    fn editable(&self, pos: Pos) -> Result<usize, Refusal> {
        check_on_board(SIZE, pos)?;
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
        // A clash is about to be taken back, and should not cost the marks around it.
        if !self.grid.clashes_at(cell) {
            for peer in Cells::peers(cell).iter() {
                self.notes[peer] = self.notes[peer].without(Digits::only(digit));
            }
        }
        Ok(())
    }

    fn note(&mut self, pos: Pos, digit: u8) -> Result<(), Refusal> {
        let cell = self.editable(pos)?;
        if let Some(held) = self.grid.get(pos) {
            refuse!(cell_filled, cell = pos, held);
        }
        if self.automatic && digit != 0 && !self.grid.allowed(cell).contains(digit) {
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
        match chosen {
            Move::Write(pos, digit) => self.write(*pos, *digit),
            Move::Note(pos, digit) => self.note(*pos, *digit),
            Move::Strike(cells) => {
                cells.iter().try_for_each(|&(pos, digits)| self.strike(pos, digits))
            }
            Move::Cells(cells) => self.type_in(cells),
            Move::Candidates => {
                self.automatic = !self.automatic;
                Ok(())
            }
        }
    }

    fn status(&self) -> Status {
        let solved = !self.grid.0.contains(&0) && !self.is_draft() && self.grid.clash().is_none();
        if solved { Status::Solved } else { Status::Open }
    }

    fn rows(&self) -> Vec<String> {
        text_rows(SIZE, |pos| symbol(self.grid.0[SIZE.index(pos)]))
    }

    fn progress(&self) -> Progress {
        let total = self.givens.holding(0).len();
        Progress { done: total - self.grid.holding(0).len(), total }
    }

    fn stats(&self, _elapsed: Duration) -> Vec<Stat> {
        vec![Stat::count("cells_left", text!(cells_left), self.grid.holding(0).len())]
    }

    fn annotations(&self) -> Vec<Annotation> {
        let noted = (0..81).filter(|&cell| !self.marks(cell).is_empty());
        let clashing = (0..81).filter(|&cell| self.grid.clashes_at(cell));
        let missing = (1..=9).filter(|&digit| self.remaining(digit) > 0);
        let notes = noted.map(|cell| format!("{} {}", SIZE.pos(cell).words(), self.marks(cell)));
        let clashes = clashing.map(|cell| SIZE.pos(cell).words());
        let remaining = missing.map(|digit| format!("{digit}x{}", self.remaining(digit)));
        vec![
            Annotation { key: "notes", label: text!(sudoku_notes), entries: notes.collect() },
            Annotation { key: "clashes", label: text!(sudoku_clashes), entries: clashes.collect() },
            Annotation {
                key: "remaining",
                label: text!(sudoku_remaining),
                entries: remaining.collect(),
            },
        ]
    }

    fn layers(&self) -> Vec<(&'static str, Vec<String>)> {
        vec![("givens", Self::new(self.givens).rows())]
    }

    fn warning(&self) -> Option<Text> {
        self.grid.clash().map(|clash| text!(clash, clash))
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
        let mut sheet = Sheet::new(puzzle);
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
}
