//! The transports. Each supplies only bytes, a window size and an identity.

pub(crate) mod connection_limits;
pub(crate) mod http;
pub(crate) mod key_list;
pub(crate) mod local;
mod metered;
pub(crate) mod proxy;
pub(crate) mod session;
pub(crate) mod ssh;
pub(crate) mod tcp;
