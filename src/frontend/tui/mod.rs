//! The full-screen front end.
//!
//! A screen turns events into effects and draws itself; only `effects` sends commands to the hall.

mod announcement;
mod app;
mod boards;
mod canvas;
mod chrome;
mod effects;
mod paging;
mod palettes;
mod screen;
mod screens;
mod theme;
mod widgets;

pub(crate) use app::App;

#[cfg(test)]
pub(crate) use canvas::CUT_OFF;
