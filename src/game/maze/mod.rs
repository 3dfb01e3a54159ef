//! Mazes.

mod board;
mod definition;
pub(crate) mod formats;
pub(crate) mod generate;
mod hints;
mod human;
mod options;
pub(crate) mod solvers;
mod walk;

#[cfg(test)]
mod tests;

pub use board::Maze;
pub(crate) use definition::Mazes;
pub(crate) use walk::{Move, Walk};

/// Of a maze that is generated or read, walls included.
const MAX_SIDE: usize = 10_001;
