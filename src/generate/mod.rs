//! Options and a seed in, a fair board out.
//!
//! The same seed gives the same board within one release, and may not in the next.

mod maze;
mod mines;
mod sudoku;

pub use maze::{MazeStyle, maze};
pub(crate) use mines::{classic_layout, no_guess_within};
pub use mines::{classic_mines, no_guess_mines};
pub use sudoku::{SudokuLevel, sudoku};

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

type Random = Xoshiro256PlusPlus;

pub(crate) fn random(seed: u64) -> Random {
    Random::seed_from_u64(seed)
}
