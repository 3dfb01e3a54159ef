//! Sudoku problems: a grid part way through, in which one technique leads to the next digit.

use rand::seq::IteratorRandom;

use super::generate::{SudokuKind, SudokuLevel, for_problems};
use super::hints::{write, wrong_digit};
use super::saved::Saved;
use super::solvers::Candidates;
use super::solvers::logic::{Deduction, Technique, next_step};
use super::{Cells, Move, Puzzle, SIZE, Sheet, Sudoku, word_of};
use crate::game::{
    AnyBoard, Attempt, Drill, Hint, Note, Position, Random, Refusal, Search, Tone, Verdict,
    nearest, random, refusal, refuse, typed,
};
use crate::text::{Text, text};

/// So many puzzles are searched for a grid that nothing easier cracks. For the rarest techniques
/// the best of them is then taken.
const PATIENCE: usize = 16;

/// The problems of one technique, in one kind of sudoku.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Problems(pub(super) SudokuKind, pub(super) Technique);

/// The last few digits of a grid are no problem at all.
fn fewest_empty(grid: &Candidates<'_>) -> usize {
    grid.constraints().side() + 3
}

/// The grid with the candidates that show.
fn candidates(sheet: &Sheet) -> Result<Candidates<'_>, Refusal> {
    let mut grid =
        Candidates::new(sheet.constraints(), sheet.grid()).ok_or(refusal!(grid_clashes))?;
    for cell in grid.empty().iter() {
        sheet.struck(cell).iter().for_each(|digit| grid.remove(Cells::only(cell), digit));
    }
    Ok(grid)
}

impl Technique {
    fn is_single(self) -> bool {
        self <= Self::NakedSingle
    }

    /// Its step, and the single that this leaves, if it is no single itself.
    fn steps_to_digit(self, grid: &Candidates<'_>) -> Option<(Deduction, Option<Deduction>)> {
        let (step, mut after) = (self.find(grid)?, *grid);
        if step.places.is_some() {
            return Some((step, None));
        }
        step.apply(&mut after);
        Some((step, Some(next_step(&after, Self::NakedSingle)?)))
    }

    /// Solves a puzzle, and returns each grid on the way that would do, with the easiest technique
    /// that works in it.
    fn grids_in<'a>(
        self,
        (puzzle, solution): &'a (Puzzle, Sudoku),
        rng: &mut Random,
    ) -> Vec<(Self, Candidates<'a>)> {
        let (mut found, Some(mut grid)) =
            (Vec::new(), Candidates::new(&puzzle.constraints, &puzzle.givens))
        else {
            return Vec::new();
        };
        let do_the_obvious = |grid: &mut Candidates<'_>| match self {
            _ if self.is_single() => true,
            Self::Combination => grid.place_singles(),
            _ => grid.settle(),
        };
        while do_the_obvious(&mut grid) && grid.empty().len() >= fewest_empty(&grid) {
            // Chains are slow to find, and are only looked for where nothing else works.
            let step = next_step(&grid, self.min(Self::Colouring));
            let easiest = step.as_ref().map_or(self, |step| step.technique);
            let may_do = easiest == self || (Self::Pointing..Self::Chain).contains(&self);
            if may_do
                && (step.is_some() || self >= Self::Chain)
                && self.steps_to_digit(&grid).is_some()
            {
                found.push((easiest, grid));
            }
            match (step, grid.empty().iter().choose(rng)) {
                (Some(step), _) => step.apply(&mut grid),
                // A harder step would have given some digit.
                (None, Some(cell)) if self < Self::Chain => {
                    _ = grid.place(cell, solution.cells()[cell])
                }
                (None, _) => break,
            }
        }
        found
    }

    /// More open cells hide a step better, and so does a lack of other ways on.
    fn hardness(self, grid: &Candidates<'_>) -> f64 {
        let (empty, cells) = (grid.empty().len(), grid.constraints().cells().len());
        let open = (empty - fewest_empty(grid)) as f64 / (cells as f64 * 44.0 / 81.0);
        if !self.is_single() {
            return open;
        }
        let singles = grid.empty().iter().filter(|&cell| grid.digits(cell).len() == 1).count();
        0.6 * open + 0.4 / (1.0 + singles as f64)
    }

    /// Candidates are shown for all but the steps that give a digit, less those that earlier steps have removed.
    fn setup(self, grid: &Candidates<'_>) -> Vec<Move> {
        if self.is_single() || self == Self::RuleOf45 {
            return Vec::new();
        }
        let struck = |cell| {
            (
                SIZE.pos(cell),
                grid.constraints().allowed(grid.grid(), cell).without(grid.digits(cell)),
            )
        };
        let struck: Vec<_> =
            grid.empty().iter().map(struck).filter(|(_, digits)| !digits.is_empty()).collect();
        let strike = (!struck.is_empty()).then_some(Move::Strike(struck));
        [Move::Candidates].into_iter().chain(strike).collect()
    }
}

/// Each digit that a move has written or, in a lesson, struck out, and whether it was written.
fn claims(attempt: Attempt<'_>) -> Vec<(usize, u8, bool)> {
    let (Some(before), Some(after)) =
        (attempt.before.rules::<Sheet>(), attempt.after.rules::<Sheet>())
    else {
        return Vec::new();
    };
    let mut claims = Vec::new();
    for cell in 0..81 {
        let digit = after.grid().cells()[cell];
        if digit != 0 && digit != before.grid().cells()[cell] {
            claims.push((cell, digit, true));
        } else if attempt.is_lesson && before.is_automatic() && after.is_automatic() {
            let struck = after.struck(cell).without(before.struck(cell)) & before.marks(cell);
            claims.extend(struck.iter().map(|digit| (cell, digit, false)));
        }
    }
    claims
}

fn is_false(attempt: Attempt<'_>, &(cell, digit, is_written): &(usize, u8, bool)) -> bool {
    attempt.answers.contains(&Move::Write(SIZE.pos(cell), digit).to_string()) != is_written
}

/// A grid that would do for a problem.
struct Found {
    /// The easiest technique that works in it.
    easiest: Technique,
    hardness: f64,
    /// The digits found so far are givens, since the player has no way to check them.
    puzzle: Puzzle,
    solution: Sudoku,
    setup: Vec<Move>,
}

impl Problems {
    /// In X sudoku the step has to be about a diagonal, and the last cell of a cage is too easy.
    fn is_typical(&self, grid: &Candidates<'_>) -> bool {
        let is_diagonal = |step: Deduction| {
            step.area.iter().all(|cell| grid.constraints().on_diagonals().contains(cell))
        };
        match *self {
            Self(SudokuKind::X, technique) => technique.find(grid).is_some_and(is_diagonal),
            Self(_, Technique::Combination) => {
                self.1.find(grid).is_some_and(|step| step.places.is_none())
            }
            _ => true,
        }
    }
}

impl Drill for Problems {
    fn pose(&self, hardness: f64, search: &mut Search) -> Result<Position, Refusal> {
        let (Self(kind, technique), mut rng, mut best) = (*self, random(search.seed()), Vec::new());
        let level = if technique == Technique::InniesAndOuties {
            SudokuLevel::Hard
        } else {
            SudokuLevel::Medium
        };
        for tried in 1.. {
            search.tick_slowly()?;
            let Some(solved) = for_problems(kind, level, &mut rng) else { continue };
            let grids = technique.grids_in(&solved, &mut rng).into_iter();
            best.extend(grids.filter(|(_, grid)| self.is_typical(grid)).map(|(easiest, grid)| {
                Found {
                    easiest,
                    hardness: technique.hardness(&grid),
                    puzzle: Puzzle { givens: *grid.grid(), ..solved.0.clone() },
                    solution: solved.1,
                    setup: technique.setup(&grid),
                }
            }));
            let hardest = best.iter().map(|found| found.easiest).max();
            best.retain(|found| Some(found.easiest) == hardest);

            if hardest.is_some_and(|easiest| easiest == technique || tried >= PATIENCE) {
                break;
            }
        }
        let rated = best.into_iter().map(|found| (found.hardness, found));
        let (hardness, Found { puzzle, solution, setup, .. }) =
            nearest(rated.collect(), hardness).ok_or(refusal!(solver_stuck))?;
        let answers = puzzle.constraints.blanks(&puzzle.givens).iter();
        let answers = answers.map(|cell| Move::Write(SIZE.pos(cell), solution.cells()[cell]));
        Position::new(
            word_of(&puzzle),
            &Saved::new(&puzzle, &solution),
            [setup, answers.collect()],
            hardness,
        )
    }

    fn task(&self, start: &dyn AnyBoard, is_lesson: bool) -> Text {
        let has_marks = start.rules().is_some_and(Sheet::is_automatic);
        if is_lesson && has_marks { text!(task_strike) } else { text!(task_digit) }
    }

    fn judge(&self, attempt: Attempt<'_>) -> Option<Verdict> {
        let claims = claims(attempt);
        (!claims.is_empty())
            .then(|| Verdict::of(!claims.iter().any(|claim| is_false(attempt, claim))))
    }

    fn solution(
        &self,
        start: &dyn AnyBoard,
        _board: &dyn AnyBoard,
        _search: &mut Search,
    ) -> Result<Hint, Refusal> {
        let grid = candidates(typed(start)?)?;
        let Some((step, single)) = self.1.steps_to_digit(&grid) else { refuse!(solver_stuck) };
        let Some((cell, digit)) = single.as_ref().unwrap_or(&step).places else {
            refuse!(solver_stuck)
        };
        let then = single.map(|single| text!(and_then, reason = single.reason));
        let why = step.explained(&grid).and(then.unwrap_or_default());
        Ok(Hint { lesson: Some(self.theme().link()), ..write(cell, digit, step.look(), vec![why]) })
    }

    fn fault(&self, attempt: Attempt<'_>, _search: &mut Search) -> Result<Note, Refusal> {
        let sheet: &Sheet = typed(attempt.after)?;
        let claim = claims(attempt).into_iter().find(|claim| is_false(attempt, claim));
        Ok(match claim {
            Some((cell, _, true)) => wrong_digit(sheet, cell),
            Some((cell, digit, false)) => {
                let pos = SIZE.pos(cell);
                Note::of(text!(struck_the_answer, digit, cell = pos.short())).label(
                    Tone::Bad,
                    pos,
                    digit,
                )
            }
            None => Note::default(),
        })
    }
}
