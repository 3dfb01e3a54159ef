//! What a player has achieved, as pure folds: over their problems, and over their finished games.

mod learner;
mod tally;

pub(crate) use learner::Learner;
pub(crate) use tally::{Line, Opponent, Results, Tally};

use std::collections::VecDeque;

/// Adds an item, and keeps only the latest `most`.
fn push_latest<T>(items: &mut VecDeque<T>, item: T, most: usize) {
    items.push_back(item);
    items.drain(..items.len().saturating_sub(most));
}
