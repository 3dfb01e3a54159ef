//! The virtual terminal: decodes input into events, and encodes frames as minimal updates.
//!
//! Nothing here asks the server's own terminal or environment for anything.

mod ascii;
mod capabilities;
mod display;
mod frame;
mod input;
mod styles;
mod wrap;

pub(crate) use ascii::in_ascii;
pub(crate) use capabilities::{Capabilities, Charset, Colours};
pub(crate) use display::{Display, Look, PIECE, Rows, copy_to_clipboard, window_size};
pub(crate) use frame::{Frame, Pen};
pub(crate) use input::{Button, Decoder, Event, Key};
pub(crate) use wrap::wrapped;
