//! A game server for the terminal, and the solvers behind it.
//!
//! | Module | What it offers |
//! |---|---|
//! | [`grid`] | Sizes, cells and grids |
//! | [`games`] | The boards of each game |
//! | [`solvers`] | A trait for each kind of problem, and a table of solvers by name |
//! | [`generate`] | Fair boards from a seed |
//! | [`formats`] | Readers for puzzle files as people save them |
//! | [`server`] | The server, to run inside another program |
//!
//! [`server`] needs the default feature of that name. With `default-features = false` the rest
//! builds without tokio, SSH, a terminal or a database.

// Many crate-private items of the games have no caller but the server.
#![cfg_attr(
    not(feature = "server"),
    allow(dead_code, unused_imports, rustdoc::broken_intra_doc_links)
)]

// The layers, from the bottom up. A module imports only from those before it.

mod bits;

mod text;

pub mod grid;

mod game;

#[cfg(feature = "server")]
mod quantities;

#[cfg(feature = "server")]
mod matches;

#[cfg(feature = "server")]
mod progress;

#[cfg(feature = "server")]
mod gatherings;

#[cfg(feature = "server")]
mod api;

#[cfg(feature = "server")]
mod trials;

#[cfg(feature = "server")]
mod store;

#[cfg(feature = "server")]
mod hall;

#[cfg(feature = "server")]
mod terminal;

#[cfg(feature = "server")]
mod frontend;

#[cfg(feature = "server")]
mod net;

#[cfg(feature = "server")]
pub mod server;

#[cfg(feature = "server")]
mod cli;

#[cfg(feature = "server")]
#[cfg(any(fuzzing, test))]
#[doc(hidden)]
pub mod fuzzing;

#[cfg(feature = "server")]
#[cfg(test)]
#[path = "../tests/program/databases.rs"]
mod databases;

#[cfg(feature = "server")]
pub use cli::main as run_command_line;

#[cfg(feature = "training")]
#[doc(hidden)]
pub use game::inarow::solvers::engine::training::train;

#[cfg(feature = "training")]
#[doc(hidden)]
pub use game::mines::training::train as train_guesses;

// The released paths.

pub mod games {
    //! The boards of each game, which solvers work on.

    pub use crate::game::{Refusal, Side};

    /// Tic-tac-toe and gomoku.
    pub mod inarow {
        pub use crate::game::inarow::{Board, Rule};
    }

    /// Mazes.
    pub mod maze {
        pub use crate::game::maze::Maze;
    }

    /// Minesweeper.
    pub mod mines {
        pub use crate::game::mines::{Minefield, View};
    }

    /// Sudoku.
    pub mod sudoku {
        pub use crate::game::sudoku::{Puzzle, Sudoku};
    }
}

pub mod solvers {
    //! Solvers: one trait for each kind of problem, and a table of names.
    //!
    //! ```
    //! use gridhall::generate::{self, SudokuLevel};
    //! use gridhall::solvers::{Search, Solvers, sudoku::Solutions};
    //!
    //! let puzzle = generate::sudoku(SudokuLevel::Hard, 7);
    //! for solver in Solvers::standard().sudoku().iter() {
    //!     assert!(matches!(solver.solve(&puzzle, &mut Search::new())?, Solutions::One(_)));
    //! }
    //! # Ok::<(), gridhall::solvers::Unsolved>(())
    //! ```

    pub use crate::game::{Cancel, Note, Search, Shelf, Solver, Solvers, Tone, Unsolved};

    /// Choosing a move in tic-tac-toe and gomoku.
    pub mod inarow {
        pub use crate::game::inarow::solvers::{Choice, InARowSolver, Value};
    }

    /// Finding a way through a maze.
    pub mod maze {
        pub use crate::game::maze::solvers::MazeSolver;
    }

    /// Working out where the mines are.
    pub mod mines {
        pub use crate::game::mines::solvers::{MinesSolver, Odds};
    }

    /// Solving a sudoku.
    pub mod sudoku {
        pub use crate::game::sudoku::solvers::{Solutions, SudokuSolver};
    }
}

pub mod generate {
    //! Options and a seed in, a fair board out.
    //!
    //! The same seed gives the same board within one release, and may not in the next.

    pub use crate::game::maze::generate::{MazeStyle, maze};
    pub use crate::game::mines::generate::{classic_mines, no_guess_mines};
    pub use crate::game::sudoku::generate::{SudokuLevel, sudoku};
}

pub mod formats {
    //! Puzzle files as people save them. Each format is recognised by its content.
    //!
    //! Every reader takes UTF-8 or UTF-16, with any line ending, and names the line of whatever it
    //! cannot read.

    pub use crate::game::inarow::formats::read_inarow;
    pub use crate::game::maze::formats::{MazeFile, read_maze};
    pub use crate::game::mines::formats::read_mines;
    pub use crate::game::reader::FormatError;
    pub use crate::game::sudoku::formats::{SudokuReader, read_sudokus};
}
