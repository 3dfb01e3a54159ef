//! The front ends.

pub(crate) mod line;
pub(crate) mod tui;
pub(crate) mod web;
