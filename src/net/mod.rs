//! The ways in. Each supplies bytes, a window size and an identity, and nothing more.

pub(crate) mod connection_limits;
pub(crate) mod local;
mod metered;
pub(crate) mod proxy;
pub(crate) mod session;
pub(crate) mod ssh;
pub(crate) mod tcp;
