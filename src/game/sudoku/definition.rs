//! Sudoku's entry in the table of games.

use serde::Serialize;

use super::generate::SudokuKind;
use super::options::{self, Options};
use super::saved::Saved;
use super::solvers::{Lanes, Solutions, SudokuSolver};
use super::{Cells, Puzzle, Sheet, Sudoku, generate, hints, human, themes};
use crate::game::{
    Export, Game, GameOption, Hint, Info, Kind, Note, PacedMove, Refusal, Search, Solvers,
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
    text_layout: TextLayout::Boxed,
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

/// Refuses a player's own puzzle that cannot be played.
fn only_solution(puzzle: &Puzzle, search: &mut Search) -> Result<Sudoku, Refusal> {
    if let Some(clash) = puzzle.fault() {
        refuse!(puzzle_clashes, clash);
    }
    if let Some(cell) = puzzle.constraints.stray_cell() {
        refuse!(shape_in_pieces, cell = Cells::only(cell).name());
    }
    match Lanes.solve_variant(puzzle, search)? {
        Solutions::None => refuse!(puzzle_unsolvable),
        Solutions::Many(_) => refuse!(puzzle_ambiguous),
        Solutions::One(solution) if solution == puzzle.givens => refuse!(puzzle_solved),
        Solutions::One(solution) => Ok(solution),
    }
}

impl Game for Sudokus {
    type Options = Options;
    type Saved = Saved;
    type Rules = Sheet;

    fn info(&self) -> &Info {
        &INFO
    }

    fn options(&self, options: &[GameOption<'_>]) -> Result<(Options, Variant), Refusal> {
        options::parse(&INFO, options)
    }

    fn rules_version(&self, options: &Options) -> u32 {
        match options {
            Options::Generated(SudokuKind::Classic, _) | Options::Blank => 1,
            Options::Own(puzzle) if puzzle.as_plain().is_some() => 1,
            _ => 4,
        }
    }

    fn generate(
        &self,
        options: Options,
        is_shared: bool,
        search: &mut Search,
    ) -> Result<Saved, Refusal> {
        let (puzzle, solution) = match options {
            Options::Generated(kind, level) => generate::of_kind(kind, level, search)?,
            Options::Blank if is_shared => refuse!(blank_is_solo),
            Options::Blank => (Sudoku::BLANK.into(), Sudoku::BLANK),
            Options::Own(puzzle) => {
                let solution = only_solution(&puzzle, search)?;
                (puzzle, solution)
            }
        };
        Ok(Saved::new(&puzzle, &solution))
    }

    fn load(&self, saved: Saved) -> Result<Sheet, Refusal> {
        saved.into_sheet()
    }

    fn export(&self, saved: Saved) -> Result<Export, Refusal> {
        let (puzzle, board) = saved.into_text_and_rows();
        Export::new(puzzle.clone(), &Exported { board, puzzle })
    }

    /// Right digits less wrong ones, since any digit at all fills a cell.
    fn race_score(&self, sheet: &Sheet) -> i64 {
        let Ok(Solutions::One(solution)) = hints::solution(sheet, &Lanes, &mut Search::new())
        else {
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
        themes::THEMES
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
        Ok(solvers.sudoku().select(Some(solver))?.solve_variant(&sheet.so_far(), search).is_ok())
    }

    fn demonstrate(
        &self,
        sheet: &Sheet,
        solver: &str,
        solvers: &Solvers,
        search: &mut Search,
    ) -> Result<Note, Refusal> {
        let (text, solution) =
            match solvers.sudoku().select(Some(solver))?.solve_variant(&sheet.so_far(), search)? {
                Solutions::None => {
                    return Ok(Note::of(text!(no_solution_now)));
                }
                Solutions::One(solution) => (text!(solved_uniquely), solution),
                Solutions::Many(solution) => (text!(one_of_several), solution),
            };
        let blanks = sheet.blanks().positions();
        Ok(blanks.fold(Note::of(text), |note, pos| {
            note.label(Tone::Good, pos, solution.get(pos).unwrap_or(0))
        }))
    }
}
