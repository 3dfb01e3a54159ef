//! The games. Each has a folder; the files beside them hold what all games share.

pub(crate) mod inarow;
pub(crate) mod maze;
pub(crate) mod mines;
pub(crate) mod sudoku;

mod any_game;
mod definition;
mod hint;
mod info;
mod menu;
mod notation;
mod note;
mod option;
mod random;
pub(crate) mod reader;
mod refusal;
mod rules;
mod ruling;
mod search;
mod side;
mod solver;
mod solvers;
mod study;
mod table;
mod time_control;
mod vectors;

#[cfg(test)]
mod tests;

pub(crate) use any_game::AnyGame;
use any_game::typed;
pub(crate) use definition::Game;
use definition::{Export, TrialDefaults};
pub(crate) use hint::{Hint, Remark, RemarkKind};
pub(crate) use info::{Info, Kind, TextLayout, Variant};
use menu::Dimension;
pub(crate) use menu::{CUSTOM, Menu, MenuNumber, custom_options};
pub(crate) use notation::{check_on_board, move_words, parse_cell};
pub(crate) use note::Mark;
pub use note::{Note, Tone};
pub(crate) use option::GameOption;
use random::splitmix64;
pub(crate) use random::{Random, random};
pub use refusal::Refusal;
pub(crate) use refusal::{refusal, refuse};
pub(crate) use rules::{Annotation, AnyBoard, AnyMove, GameMove, Progress, Rules, Stat, Status};
pub(crate) use ruling::{Line, Ruling};
pub(crate) use search::Step;
pub use search::{Cancel, Search, Unsolved};
pub use side::Side;
pub use solver::Solver;
use solver::impl_solver;
pub use solvers::{Shelf, Solvers};
pub(crate) use study::{Attempt, Defence, PacedMove, Theme, Verdict};
use study::{Drill, Position, nearest};
pub(crate) use table::{GAMES, each_game, find, find_theme, lessons, names, puzzles};
pub(crate) use time_control::TimeControl;
