//! Solvers: one trait for each kind of problem, one file for each algorithm, and a table of names.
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

pub mod inarow;
pub mod maze;
pub mod mines;
mod note;
mod search;
pub mod sudoku;
mod table;

pub(crate) use note::Mark;
pub use note::{Note, Tone};
pub(crate) use search::Step;
pub use search::{Cancel, Search, Unsolved};
pub use table::{Shelf, Solvers};

/// What every solver says about itself.
pub trait Solver: Send + Sync + 'static {
    /// The name that players and the command line use: one lower-case word.
    fn name(&self) -> &str;

    /// One short line on how it works.
    fn summary(&self) -> &str;
}

/// Implements [`Solver`] for a type with a fixed name.
macro_rules! named {
    ($solver:ty, $name:literal, $summary:literal) => {
        impl $crate::solvers::Solver for $solver {
            fn name(&self) -> &str {
                $name
            }

            fn summary(&self) -> &str {
                $summary
            }
        }
    };
}
use named;

/// A number that looks random, and is always the same: SplitMix64's, for hashing positions.
fn scrambled(number: u64) -> u64 {
    let mixed = (number + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ mixed >> 31
}
