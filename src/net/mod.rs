//! The ways in. Each supplies bytes, a window size and an identity, and nothing more.

pub(crate) mod local;
pub(crate) mod ssh;
pub(crate) mod tcp;
