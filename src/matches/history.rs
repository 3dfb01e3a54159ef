//! The moves made on one board, with undo and redo.

use std::sync::Arc;

use crate::game::{AnyBoard, Refusal, refuse};

/// A board is kept after about this much move text, so an undo replays little and memory stays small.
const CHECKPOINT_SPACING: usize = 512;

#[derive(Clone)]
struct Made {
    text: Arc<str>,
    /// The work to replay from the last kept board, this move included.
    replay_cost: usize,
    kept: Option<Arc<dyn AnyBoard>>,
}

#[derive(Clone)]
pub(crate) struct MoveHistory {
    start: Arc<dyn AnyBoard>,
    position: Arc<dyn AnyBoard>,
    made: Vec<Made>,
    undone: Vec<Arc<str>>,
}

impl MoveHistory {
    pub(super) fn new(start: Arc<dyn AnyBoard>) -> Self {
        Self { position: start.clone(), start, made: Vec::new(), undone: Vec::new() }
    }

    pub(crate) fn position(&self) -> &Arc<dyn AnyBoard> {
        &self.position
    }

    pub(crate) fn len(&self) -> usize {
        self.made.len()
    }

    /// The text of the move that follows `ply` others.
    pub(crate) fn text(&self, ply: usize) -> Option<&str> {
        self.made.get(ply).map(|made| &*made.text)
    }

    pub(super) fn next_redo(&self) -> Option<&str> {
        self.undone.last().map(Arc::as_ref)
    }

    /// The board after the first `ply` moves.
    pub(crate) fn position_at(&self, ply: usize) -> Result<Arc<dyn AnyBoard>, Refusal> {
        let made = &self.made[..ply.min(self.made.len())];
        let kept = made
            .iter()
            .enumerate()
            .rev()
            .find_map(|(index, made)| Some((index + 1, made.kept.as_ref()?)));
        let (done, from) = kept.unwrap_or((0, &self.start));
        from.after_all(&mut made[done..].iter().map(|made| &*made.text))
    }

    pub(super) fn play(&mut self, text: &str) -> Result<(), Refusal> {
        self.push(text.into())?;
        self.undone.clear();
        Ok(())
    }

    fn push(&mut self, text: Arc<str>) -> Result<(), Refusal> {
        self.position = self.position.after(&text)?;
        let before =
            self.made.last().filter(|made| made.kept.is_none()).map_or(0, |made| made.replay_cost);
        let replay_cost = before + text.len() + 4;
        let kept = (replay_cost >= CHECKPOINT_SPACING).then(|| self.position.clone());
        self.made.push(Made { text, replay_cost, kept });
        Ok(())
    }

    pub(super) fn undo(&mut self, moves: usize) -> Result<(), Refusal> {
        let Some(left) = self.made.len().checked_sub(moves) else {
            refuse!("There is nothing to undo.")
        };
        self.position = self.position_at(left)?;
        self.undone.extend(self.made.drain(left..).rev().map(|made| made.text));
        Ok(())
    }

    pub(super) fn redo(&mut self) -> Result<(), Refusal> {
        let Some(text) = self.undone.pop() else { refuse!("There is nothing to redo.") };
        self.push(text)
    }
}
