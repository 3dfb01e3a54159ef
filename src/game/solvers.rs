//! The table of names.

use std::sync::Arc;

use super::inarow::solvers as inarow;
use super::inarow::solvers::InARowSolver;
use super::maze::solvers as maze;
use super::maze::solvers::MazeSolver;
use super::mines::solvers as mines;
use super::mines::solvers::MinesSolver;
use super::sudoku::solvers as sudoku;
use super::sudoku::solvers::SudokuSolver;
use super::{Refusal, Solver, refuse};
use crate::text::{or_list, quoted};

/// The solvers for one kind of problem. The first is the default.
pub struct Shelf<S: ?Sized>(Vec<Arc<S>>);

impl<S: Solver + ?Sized> Shelf<S> {
    /// The solver with this name, in any letter case.
    pub fn get(&self, name: &str) -> Option<&S> {
        self.iter().find(|solver| solver.name().eq_ignore_ascii_case(name))
    }

    /// The solver that is used when none is named.
    pub fn preferred(&self) -> &S {
        &self.0[0]
    }

    /// Every solver, the default first.
    pub fn iter(&self) -> impl Iterator<Item = &S> {
        self.0.iter().map(Arc::as_ref)
    }

    /// Adds a solver after the others, if its name is one unused word of letters, digits and `-`.
    pub fn add(&mut self, solver: Box<S>) -> Result<(), Refusal> {
        let name = solver.name();
        let is_allowed =
            |letter: char| letter.is_ascii_lowercase() || letter.is_ascii_digit() || letter == '-';
        if !name.starts_with(|first: char| first.is_ascii_lowercase())
            || !name.chars().all(is_allowed)
        {
            refuse!("A solver's name is one lower-case word, and {} is not.", quoted(name));
        }
        if self.get(name).is_some() {
            refuse!("There is already a solver called {name}.");
        }
        self.0.push(solver.into());
        Ok(())
    }

    /// The solver with this name, or with no name the default.
    pub(crate) fn chosen(&self, name: Option<&str>) -> Result<Arc<S>, Refusal> {
        match self
            .0
            .iter()
            .find(|solver| name.is_none_or(|name| solver.name().eq_ignore_ascii_case(name)))
        {
            Some(solver) => Ok(solver.clone()),
            None => refuse!(
                "No solver is called {}. Choose {}.",
                quoted(name.unwrap_or_default()),
                or_list(self.iter().map(Solver::name))
            ),
        }
    }

    /// Each solver's name and summary.
    pub(crate) fn listing(&self) -> Vec<(String, String)> {
        self.iter().map(|solver| (solver.name().to_owned(), solver.summary().to_owned())).collect()
    }
}

impl<S: ?Sized> Clone for Shelf<S> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

/// Every solver that the command line, the screens and the benchmarks can name.
///
/// ```
/// use gridhall::games::inarow::Board;
/// use gridhall::solvers::inarow::{Choice, InARowSolver};
/// use gridhall::solvers::{Search, Solver, Solvers, Unsolved};
///
/// struct Tidy;
///
/// impl Solver for Tidy {
///     fn name(&self) -> &str { "tidy" }
///     fn summary(&self) -> &str { "fills the board from the top" }
/// }
///
/// impl InARowSolver for Tidy {
///     fn choose(&self, board: &Board, _: &mut Search) -> Result<Choice, Unsolved> {
///         board.free_cells().next().map(Choice::new).ok_or(Unsolved::Impossible)
///     }
/// }
///
/// let mut solvers = Solvers::standard();
/// solvers.inarow_mut().add(Box::new(Tidy))?;
/// assert!(solvers.inarow().get("tidy").is_some());
/// assert!(solvers.inarow_mut().add(Box::new(Tidy)).is_err());
/// # Ok::<(), gridhall::games::Refusal>(())
/// ```
#[derive(Clone)]
pub struct Solvers {
    sudoku: Shelf<dyn SudokuSolver>,
    maze: Shelf<dyn MazeSolver>,
    mines: Shelf<dyn MinesSolver>,
    inarow: Shelf<dyn InARowSolver>,
}

impl Solvers {
    /// The solvers that come with gridhall.
    pub fn standard() -> Self {
        Self {
            sudoku: Shelf(vec![
                Arc::new(sudoku::Lanes),
                Arc::new(sudoku::Propagate),
                Arc::new(sudoku::Backtrack),
                Arc::new(sudoku::Logic),
            ]),
            maze: Shelf(vec![
                Arc::new(maze::Sweep),
                Arc::new(maze::BreadthFirst),
                Arc::new(maze::AStar),
                Arc::new(maze::Bidirectional),
                Arc::new(maze::DepthFirst),
            ]),
            mines: Shelf(vec![
                Arc::new(mines::Lookahead),
                Arc::new(mines::Exact),
                Arc::new(mines::Patterns),
            ]),
            inarow: Shelf(vec![
                Arc::new(inarow::Engine),
                Arc::new(inarow::HARD),
                Arc::new(inarow::MEDIUM),
                Arc::new(inarow::EASY),
                Arc::new(inarow::Random),
            ]),
        }
    }

    /// The sudoku solvers.
    pub fn sudoku(&self) -> &Shelf<dyn SudokuSolver> {
        &self.sudoku
    }

    /// The maze solvers.
    pub fn maze(&self) -> &Shelf<dyn MazeSolver> {
        &self.maze
    }

    /// The minesweeper solvers.
    pub fn mines(&self) -> &Shelf<dyn MinesSolver> {
        &self.mines
    }

    /// The players of tic-tac-toe and gomoku. Their names are the computer's levels.
    pub fn inarow(&self) -> &Shelf<dyn InARowSolver> {
        &self.inarow
    }

    /// The sudoku solvers, to add to.
    pub fn sudoku_mut(&mut self) -> &mut Shelf<dyn SudokuSolver> {
        &mut self.sudoku
    }

    /// The maze solvers, to add to.
    pub fn maze_mut(&mut self) -> &mut Shelf<dyn MazeSolver> {
        &mut self.maze
    }

    /// The minesweeper solvers, to add to.
    pub fn mines_mut(&mut self) -> &mut Shelf<dyn MinesSolver> {
        &mut self.mines
    }

    /// The players of tic-tac-toe and gomoku, to add to.
    pub fn inarow_mut(&mut self) -> &mut Shelf<dyn InARowSolver> {
        &mut self.inarow
    }
}
