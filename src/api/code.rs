//! The secret codes that players type. Their length tells the kinds apart.

use std::fmt;

use rand::seq::IndexedRandom;
use serde::Serialize;
use sha2::{Digest, Sha256};

use crate::matches::ALPHABET;
use crate::text::shown_as_is;

/// Each character carries just under five bits, so the shortest code has 49.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum CodePurpose {
    Invitation = 10,
    Guest = 12,
    Link = 16,
    Recovery = 20,
}

/// A code in its one spelling, with dashes between groups.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub(crate) struct Code {
    #[serde(skip)]
    purpose: CodePurpose,
    text: String,
}

impl Code {
    pub(crate) fn random(purpose: CodePurpose) -> Self {
        let mut rng = rand::rng();
        let letters: Vec<u8> =
            (0..purpose as usize).filter_map(|_| ALPHABET.choose(&mut rng).copied()).collect();
        Self::grouped(purpose, &letters)
    }

    pub(crate) fn parse(typed: &str) -> Option<Self> {
        let letters: Vec<u8> =
            typed.to_ascii_lowercase().bytes().filter(|byte| !b"- ".contains(byte)).collect();
        let purposes =
            [CodePurpose::Invitation, CodePurpose::Guest, CodePurpose::Link, CodePurpose::Recovery];
        let purpose = purposes.into_iter().find(|&purpose| purpose as usize == letters.len())?;
        letters.iter().all(u8::is_ascii_alphanumeric).then(|| Self::grouped(purpose, &letters))
    }

    fn grouped(purpose: CodePurpose, letters: &[u8]) -> Self {
        let group = if letters.len().is_multiple_of(5) { 5 } else { 4 };
        Self {
            purpose,
            text: letters.chunks(group).map(String::from_utf8_lossy).collect::<Vec<_>>().join("-"),
        }
    }

    pub(crate) fn purpose(&self) -> CodePurpose {
        self.purpose
    }

    /// What the database keeps, so that reading it lets nobody in.
    pub(crate) fn hash(&self) -> String {
        Sha256::digest(&self.text).iter().map(|byte| format!("{byte:02x}")).collect()
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.fmt(f)
    }
}

shown_as_is!(Code);
