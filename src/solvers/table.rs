//! The table of names.

use std::sync::Arc;

use super::Solver;
use super::inarow::{self, InARowSolver};
use super::maze::{self, MazeSolver};
use super::mines::{self, MinesSolver};
use super::sudoku::{self, SudokuSolver};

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
                Arc::new(sudoku::Propagate),
                Arc::new(sudoku::Backtrack),
                Arc::new(sudoku::Logic),
            ]),
            maze: Shelf(vec![
                Arc::new(maze::BreadthFirst),
                Arc::new(maze::AStar),
                Arc::new(maze::Bidirectional),
                Arc::new(maze::DepthFirst),
            ]),
            mines: Shelf(vec![Arc::new(mines::Exact), Arc::new(mines::Patterns)]),
            inarow: Shelf(vec![
                Arc::new(inarow::EXPERT),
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
}
