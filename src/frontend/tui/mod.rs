//! The full-screen front end.
//!
//! A screen turns events into effects and draws itself; only `perform` sends commands to the hall.

mod announcement;
mod app;
mod boards;
mod canvas;
mod chrome;
mod effect;
mod paging;
mod palettes;
mod perform;
mod screen;
mod screens;
mod theme;
mod updates;
mod widgets;

pub(crate) use app::App;

#[cfg(test)]
pub(crate) use canvas::CUT_OFF;
