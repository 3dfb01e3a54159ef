//! The moves made on one board, with undo and redo.

use std::sync::Arc;
use std::time::Duration;

use crate::game::{AnyBoard, Refusal, refuse};

/// A board is kept after 1, 4, 9, 16… times this much move text. So an undo replays little, and the
/// longest log keeps a few dozen boards.
const CHECKPOINT_SPACING: u32 = 256;

#[derive(Clone)]
struct PlayedMove {
    /// By the clock of the match.
    elapsed_ms: u32,
    seat: u8,
    text: Arc<str>,
    /// The work to replay from the start, this move included.
    replay_cost: u32,
    checkpoint: Option<Arc<dyn AnyBoard>>,
}

#[derive(Clone)]
pub(crate) struct MoveHistory {
    start: Arc<dyn AnyBoard>,
    position: Arc<dyn AnyBoard>,
    made: Vec<PlayedMove>,
    undone: Vec<(u8, Arc<str>)>,
}

impl MoveHistory {
    pub(super) fn new(start: Arc<dyn AnyBoard>) -> Self {
        Self { position: start.clone(), start, made: Vec::new(), undone: Vec::new() }
    }

    pub(crate) fn start(&self) -> &Arc<dyn AnyBoard> {
        &self.start
    }

    pub(crate) fn position(&self) -> &Arc<dyn AnyBoard> {
        &self.position
    }

    pub(crate) fn len(&self) -> usize {
        self.made.len()
    }

    /// The text of the last of the first `ply` moves.
    pub(crate) fn move_before(&self, ply: usize) -> Option<&str> {
        self.made.get(ply.checked_sub(1)?).map(|made| &*made.text)
    }

    /// How long into the match a position stood on the board.
    pub(crate) fn time_of(&self, ply: usize) -> Duration {
        let made = ply.checked_sub(1).and_then(|last| self.made.get(last));
        Duration::from_millis(made.map_or(0, |made| made.elapsed_ms.into()))
    }

    /// How many moves had been made so long into the match.
    pub(crate) fn moves_by(&self, time: Duration) -> usize {
        self.made.partition_point(|made| u128::from(made.elapsed_ms) <= time.as_millis())
    }

    pub(super) fn time_last_move(&mut self, elapsed: Duration) {
        if let Some(made) = self.made.last_mut() {
            made.elapsed_ms = elapsed.as_millis().try_into().unwrap_or(u32::MAX);
        }
    }

    pub(super) fn next_redo(&self) -> Option<&str> {
        self.undone.last().map(|(_, text)| &**text)
    }

    /// Who made each undone move, in the order in which they would be redone.
    pub(super) fn undone_seats(&self) -> impl Iterator<Item = usize> {
        self.undone.iter().rev().map(|&(seat, _)| seat.into())
    }

    /// How many moves must be undone to take back the last one of `seat`, if it has made any.
    pub(crate) fn moves_back_to(&self, seat: usize) -> Option<usize> {
        Some(1 + self.made.iter().rev().position(|made| usize::from(made.seat) == seat)?)
    }

    /// The board after the first `ply` moves.
    pub(crate) fn position_at(&self, ply: usize) -> Result<Arc<dyn AnyBoard>, Refusal> {
        let made = &self.made[..ply.min(self.made.len())];
        let kept = made
            .iter()
            .enumerate()
            .rev()
            .find_map(|(index, made)| Some((index + 1, made.checkpoint.as_ref()?)));
        let (done, from) = kept.unwrap_or((0, &self.start));
        from.after_all(&mut made[done..].iter().map(|made| &*made.text))
    }

    pub(super) fn play(&mut self, seat: usize, text: &str) -> Result<(), Refusal> {
        self.push(seat as u8, text.into())?;
        self.undone.clear();
        Ok(())
    }

    fn push(&mut self, seat: u8, text: Arc<str>) -> Result<(), Refusal> {
        self.position = self.position.after(&text)?;
        let before = self.made.last().map_or(0, |made| made.replay_cost);
        let replay_cost = before + text.len() as u32 + 4;
        let kept = |cost: u32| (cost / CHECKPOINT_SPACING).isqrt();
        let checkpoint = (kept(replay_cost) > kept(before)).then(|| self.position.clone());
        self.made.push(PlayedMove { elapsed_ms: 0, seat, text, replay_cost, checkpoint });
        Ok(())
    }

    pub(super) fn undo(&mut self, moves: usize) -> Result<(), Refusal> {
        let Some(left) = self.made.len().checked_sub(moves) else { refuse!(nothing_to_undo) };
        self.position = self.position_at(left)?;
        self.undone.extend(self.made.drain(left..).rev().map(|made| (made.seat, made.text)));
        Ok(())
    }

    pub(super) fn redo(&mut self) -> Result<(), Refusal> {
        let Some((seat, text)) = self.undone.pop() else { refuse!(nothing_to_redo) };
        self.push(seat, text)
    }
}

#[test]
fn the_longest_log_keeps_few_boards_and_every_position() {
    let game = crate::game::find("mines").unwrap();
    let saved = game.generate(&game.variant(&[]).unwrap(), false, &mut crate::game::Search::new());
    let board = game.load(&saved.unwrap()).unwrap();
    let cell = board.rows().concat().find('#').unwrap();
    let mut history = MoveHistory::new(board);
    for _ in 0..40_000 {
        history.play(0, &format!("flag {} {}", cell / 9 + 1, cell % 9 + 1)).unwrap();
    }
    assert!(history.made.iter().filter(|made| made.checkpoint.is_some()).count() < 50);
    for ply in [0, 21, 22, 23, 20_001, 40_000] {
        let rows = history.position_at(ply).unwrap().rows();
        assert_eq!(rows.concat().contains('F'), ply % 2 == 1, "{ply}");
    }
}
