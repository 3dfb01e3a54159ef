//! The part of the telnet protocol that a full-screen program needs (RFC 854, 857, 858, 1073, 1091).

use crate::grid::Size;
use crate::terminal::window_size;

const IAC: u8 = 255;
const DONT: u8 = 254;
const DO: u8 = 253;
const WONT: u8 = 252;
const WILL: u8 = 251;
const SB: u8 = 250;
const INTERRUPT: u8 = 244;
const END_OF_FILE: u8 = 236;
const SE: u8 = 240;

const ECHO: u8 = 1;
const SUPPRESS_GO_AHEAD: u8 = 3;
const TERMINAL_TYPE: u8 = 24;
const WINDOW_SIZE: u8 = 31;

const MAX_SUBNEGOTIATION: usize = 64;

/// Only a telnet client answers this.
pub(super) const PROBE: [u8; 3] = [IAC, DO, WINDOW_SIZE];
/// Character mode, with no local echo, and a question about the terminal.
pub(super) const SET_UP: [u8; 9] =
    [IAC, WILL, ECHO, IAC, WILL, SUPPRESS_GO_AHEAD, IAC, DO, TERMINAL_TYPE];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
enum State {
    #[default]
    Data,
    Command,
    Option(u8),
    Subnegotiation,
    SubnegotiationCommand,
}

/// A byte-at-a-time parser, and what it has parsed so far.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Telnet {
    state: State,
    subnegotiation: Vec<u8>,
    /// The options already answered. Answering only once rules out loops and floods.
    answered: Vec<[u8; 2]>,
    pub(crate) data: Vec<u8>,
    pub(crate) replies: Vec<u8>,
    pub(super) has_answered_probe: bool,
    pub(crate) new_size: Option<Size>,
    /// `Some(None)` if the client refuses to send it.
    pub(super) terminal_type: Option<Option<String>>,
}

impl Telnet {
    pub(crate) fn feed(&mut self, byte: u8) {
        self.state = match (self.state, byte) {
            (State::Data, IAC) => State::Command,
            (State::Data, _) | (State::Command, IAC) => self.push_data(byte),
            (State::Command, INTERRUPT) => self.push_data(0x03),
            (State::Command, END_OF_FILE) => self.push_data(0x04),
            (State::Command | State::SubnegotiationCommand, WILL..=DONT) => State::Option(byte),
            (State::Command, SB) => {
                self.subnegotiation.clear();
                State::Subnegotiation
            }
            (State::Command, _) => State::Data,
            (State::Option(verb), _) => self.negotiate(verb, byte),
            (State::Subnegotiation, IAC) => State::SubnegotiationCommand,
            (State::Subnegotiation, _) | (State::SubnegotiationCommand, IAC) => {
                self.subnegotiation
                    .extend(Some(byte).filter(|_| self.subnegotiation.len() < MAX_SUBNEGOTIATION));
                State::Subnegotiation
            }
            (State::SubnegotiationCommand, _) => self.end_subnegotiation(),
        };
    }

    fn push_data(&mut self, byte: u8) -> State {
        self.data.push(byte);
        State::Data
    }

    fn negotiate(&mut self, verb: u8, option: u8) -> State {
        self.has_answered_probe |= option == WINDOW_SIZE && matches!(verb, WILL | WONT);
        let reply: &[u8] = match (verb, option) {
            (WILL, TERMINAL_TYPE) => &[IAC, SB, TERMINAL_TYPE, 1, IAC, SE],
            (WONT, TERMINAL_TYPE) => {
                self.terminal_type.get_or_insert(None);
                &[]
            }
            (DONT, ECHO | SUPPRESS_GO_AHEAD) => &[IAC, WONT, option],
            (WILL, WINDOW_SIZE) | (DO, ECHO | SUPPRESS_GO_AHEAD) | (WONT | DONT, _) => &[],
            (WILL, SUPPRESS_GO_AHEAD) => &[IAC, DO, option],
            (WILL, _) => &[IAC, DONT, option],
            _ => &[IAC, WONT, option],
        };
        if !reply.is_empty() && !self.answered.contains(&[verb, option]) {
            self.answered.push([verb, option]);
            self.replies.extend(reply);
        }
        State::Data
    }

    fn end_subnegotiation(&mut self) -> State {
        match self.subnegotiation[..] {
            [WINDOW_SIZE, a, b, c, d] => {
                self.new_size = Some(window_size(
                    u16::from_be_bytes([a, b]).into(),
                    u16::from_be_bytes([c, d]).into(),
                ));
            }
            [TERMINAL_TYPE, 0, ref name @ ..] => {
                self.terminal_type = Some(Some(String::from_utf8_lossy(name).into_owned()))
            }
            _ => {}
        }
        State::Data
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn negotiation_never_becomes_data_and_is_answered_once() {
        let mut telnet = Telnet::default();
        let parts: [&[u8]; 8] = [
            &[b'a', IAC, WILL, WINDOW_SIZE],
            &[IAC, SB, WINDOW_SIZE, 0, IAC, IAC, IAC, IAC, IAC, IAC, IAC, SE],
            &[IAC, IAC, b'b', IAC, 241],
            &[IAC, DO, 99, IAC, DO, 99, IAC, DONT, ECHO, IAC, DONT, ECHO],
            &[IAC, SB, TERMINAL_TYPE, 0, b'V', b'T', IAC, SE],
            &[IAC, SB],
            &[b'x'; 9_000],
            &[IAC, SE, b'c'],
        ];
        parts.concat().into_iter().for_each(|byte| telnet.feed(byte));
        assert_eq!(telnet.data, [b'a', IAC, b'b', b'c']);
        assert_eq!(telnet.replies, [IAC, WONT, 99, IAC, WONT, ECHO]);
        assert_eq!(telnet.new_size, Some(Size::new(255, 100)));
        assert_eq!(telnet.terminal_type, Some(Some("VT".into())));
        assert!(telnet.has_answered_probe && telnet.subnegotiation.len() == MAX_SUBNEGOTIATION);
    }
}
