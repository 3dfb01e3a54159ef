//! One file for each screen.

mod analysis;
mod chat;
mod club;
mod dialog;
pub(super) mod friends;
mod gallery;
mod game;
mod help;
mod invitation;
mod layout;
mod lesson;
mod list;
mod lobby;
pub(super) mod pages;
mod pictures;
mod replay;
mod rows;
mod set_up;
mod settings;
mod solver;
mod table;
mod tournament;
mod training;

pub(super) use analysis::AnalysisScreen;
pub(super) use dialog::DialogScreen;
pub(super) use game::GameScreen;
pub(super) use help::Help;
pub(super) use lesson::LessonScreen;
pub(super) use list::List;
pub(super) use lobby::LobbyScreen;
pub(super) use replay::ReplayScreen;
pub(super) use set_up::SetUp;
pub(super) use solver::SolverScreen;
pub(super) use table::TableScreen;
pub(super) use tournament::TournamentScreen;
