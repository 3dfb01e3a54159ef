//! Sudoku's entry in the table of games.

use serde::Serialize;

use super::options::{self, Options};
use super::solvers::{Lanes, Solutions, SudokuSolver};
use super::{Sheet, Sudoku, generate, hints, human, themes};
use crate::game::{
    Export, Game, GameOption, Hint, Info, Kind, Note, PacedMove, Refusal, Rules, Search, Solvers,
    TextLayout, Theme, TimeControl, Tone, Variant, refuse,
};
use crate::text::{Text, text};

pub(crate) struct Sudokus;

static INFO: Info = Info {
    name: "sudoku",
    aliases: &[],
    title: text!(sudoku),
    tagline: text!(sudoku_tagline),
    kind: Kind::Puzzle,
    text_layout: TextLayout::Boxed(3),
    goal: text!(sudoku_goal),
    moves: &[
        ("1 3 4", text!(sudoku_move_write)),
        ("note 1 3 4", text!(sudoku_move_note)),
        ("corner 4 1 3 1 4", text!(sudoku_move_enter)),
        ("candidates", text!(sudoku_move_candidates)),
    ],
    options: text!(sudoku_options),
    names: options::NAMES,
    menus: options::MENUS,
    numbers: &[],
    daily: "medium",
    quick_clock: TimeControl::new(15, 0),
};

/// A line of `gridhall generate --json`.
#[derive(Serialize)]
struct Exported {
    board: Vec<String>,
    puzzle: String,
}

impl Game for Sudokus {
    type Options = Options;
    /// The 81 characters of the givens.
    type Saved = String;
    type Rules = Sheet;

    fn info(&self) -> &Info {
        &INFO
    }

    fn options(&self, options: &[GameOption<'_>]) -> Result<(Options, Variant), Refusal> {
        options::parse(&INFO, options)
    }

    fn generate(
        &self,
        options: Options,
        is_shared: bool,
        search: &mut Search,
    ) -> Result<String, Refusal> {
        let puzzle = match options {
            Options::Level(level) => generate::sudoku(level, search.seed()),
            Options::Blank if is_shared => {
                refuse!(blank_is_solo)
            }
            Options::Blank => Sudoku::BLANK,
            Options::Own(puzzle) => match (puzzle.clash(), Lanes.solve(&puzzle, search)?) {
                (Some(clash), _) => refuse!(puzzle_clashes, clash),
                (_, Solutions::None) => {
                    refuse!(puzzle_unsolvable)
                }
                (_, Solutions::Many(_)) => {
                    refuse!(puzzle_ambiguous)
                }
                (_, Solutions::One(solution)) if solution == puzzle => {
                    refuse!(puzzle_solved)
                }
                (_, Solutions::One(_)) => puzzle,
            },
        };
        Ok(puzzle.to_string())
    }

    fn load(&self, saved: String) -> Result<Sheet, Refusal> {
        saved.parse().map(Sheet::new)
    }

    fn export(&self, saved: String) -> Result<Export, Refusal> {
        Export::new(
            saved.clone(),
            &Exported { board: self.load(saved.clone())?.rows(), puzzle: saved },
        )
    }

    /// Right digits less wrong ones, since any digit at all fills a cell.
    fn race_score(&self, sheet: &Sheet) -> i64 {
        let Ok(Solutions::One(solution)) = Lanes.solve(sheet.givens(), &mut Search::new()) else {
            return 0;
        };
        let written =
            sheet.grid().cells().iter().zip(solution.cells()).filter(|&(&digit, _)| digit != 0);
        written.map(|(digit, right)| if digit == right { 1 } else { -1 }).sum()
    }

    fn can_be_shared(&self) -> bool {
        true
    }

    fn themes(&self) -> &'static [Theme] {
        &themes::THEMES
    }

    fn human_solve(
        &self,
        sheet: &Sheet,
        _solvers: &Solvers,
        search: &mut Search,
    ) -> Result<Vec<PacedMove>, Refusal> {
        human::solve(sheet, search)
    }

    fn register_solvers(&self, solvers: &mut Solvers) {
        solvers.register(super::solvers::standard());
    }

    fn solvers(&self, solvers: &Solvers) -> Vec<(String, Text)> {
        solvers.sudoku().listing()
    }

    fn hint(&self, sheet: &Sheet, solvers: &Solvers, search: &mut Search) -> Result<Hint, Refusal> {
        hints::hint(sheet, solvers.sudoku().preferred(), search)
    }

    fn solves(
        &self,
        sheet: &Sheet,
        solver: &str,
        solvers: &Solvers,
        search: &mut Search,
    ) -> Result<bool, Refusal> {
        Ok(solvers.sudoku().select(Some(solver))?.solve(sheet.grid(), search).is_ok())
    }

    fn demonstrate(
        &self,
        sheet: &Sheet,
        solver: &str,
        solvers: &Solvers,
        search: &mut Search,
    ) -> Result<Note, Refusal> {
        let (text, solution) =
            match solvers.sudoku().select(Some(solver))?.solve(sheet.grid(), search)? {
                Solutions::None => {
                    return Ok(Note::of(text!(no_solution_now)));
                }
                Solutions::One(solution) => (text!(solved_uniquely), solution),
                Solutions::Many(solution) => (text!(one_of_several), solution),
            };
        let blanks = sheet.grid().holding(0).positions();
        Ok(blanks.fold(Note::of(text), |note, pos| {
            note.label(Tone::Good, pos, solution.get(pos).unwrap_or(0))
        }))
    }
}
