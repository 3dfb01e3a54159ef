//! What is known of a connection.

use std::net::IpAddr;

use crate::text::Language;

/// What a transport knows of a newcomer.
#[derive(Debug, Clone, Default)]
pub(crate) struct ConnectionInfo {
    /// The name that they would like.
    pub(crate) user: String,
    /// The fingerprint of a key that they have proved to hold.
    pub(crate) key: Option<String>,
    /// The client was let in without being asked for a key that it may have.
    pub(crate) is_key_unasked: bool,
    pub(crate) is_operator: bool,
    /// It is the hall's own page, whose JSON is a person's play.
    pub(crate) is_browser: bool,
    /// That of the client's locale.
    pub(crate) language: Language,
    /// Whether the key is one that a private hall lets in.
    pub(crate) is_allowed: bool,
    pub(crate) address: Option<IpAddr>,
    /// How a friend connects, such as `ssh -t -p 2222 host`. `None` where nobody else can.
    pub(crate) connect_command: Option<String>,
}
