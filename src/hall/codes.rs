//! The secret codes that players type. Their length tells the kinds apart.

use rand::seq::IndexedRandom;
use sha2::{Digest, Sha256};

use crate::matches::ALPHABET;

/// Each character carries just under five bits, so the shortest code has 49.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Invitation = 10,
    Guest = 12,
    Link = 16,
    Recovery = 20,
}

/// A code in its one spelling, with dashes between groups.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Code {
    pub(super) purpose: Purpose,
    pub(super) text: String,
}

impl Code {
    pub(super) fn draw(purpose: Purpose) -> Self {
        let mut rng = rand::rng();
        let letters: Vec<u8> =
            (0..purpose as usize).filter_map(|_| ALPHABET.choose(&mut rng).copied()).collect();
        Self::grouped(purpose, &letters)
    }

    pub(super) fn parse(typed: &str) -> Option<Self> {
        let letters: Vec<u8> =
            typed.to_ascii_lowercase().bytes().filter(|byte| !b"- ".contains(byte)).collect();
        let purposes = [Purpose::Invitation, Purpose::Guest, Purpose::Link, Purpose::Recovery];
        let purpose = purposes.into_iter().find(|&purpose| purpose as usize == letters.len())?;
        letters.iter().all(u8::is_ascii_alphanumeric).then(|| Self::grouped(purpose, &letters))
    }

    fn grouped(purpose: Purpose, letters: &[u8]) -> Self {
        let group = if letters.len().is_multiple_of(5) { 5 } else { 4 };
        Self {
            purpose,
            text: letters.chunks(group).map(String::from_utf8_lossy).collect::<Vec<_>>().join("-"),
        }
    }

    /// What the database keeps, so that reading it lets nobody in.
    pub(super) fn hash(&self) -> String {
        Sha256::digest(&self.text).iter().map(|byte| format!("{byte:02x}")).collect()
    }
}
