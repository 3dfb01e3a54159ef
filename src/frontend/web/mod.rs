//! The browser front end, as the server hands it out. Its source is in the folder `web`.

mod catalogue;
mod document;
mod files;

pub(crate) use document::{Route, document};
pub(crate) use files::Files;
