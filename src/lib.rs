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

// The layers, from the bottom up. A module imports only from those before it.

mod bits;

mod prose;

pub mod grid;

pub mod games;

pub mod solvers;

pub mod generate;

pub mod formats;

mod hints;

mod catalog;

mod play;

mod arena;

mod store;

mod arcade;

mod terminal;

mod line;

mod ui;

mod session;

mod net;

pub mod server;

mod cli;

#[cfg(any(fuzzing, test))]
#[doc(hidden)]
pub mod fuzzing;

#[cfg(test)]
#[path = "../tests/program/databases.rs"]
mod databases;

pub use cli::main as run_command_line;
