//! What is given a piece at a time: a hint's stages, a solver's steps and a game's moves.

use super::board;
use super::output::Output;
use crate::api::{Error, MatchId, MatchView, Recording, Update};
use crate::game::{Hint, refuse};
use crate::text::count;

/// `step` prints the text of at most this many of the steps that it takes.
const MAX_STEPS_PRINTED: usize = 20;

#[derive(Default)]
pub(super) struct Playback {
    /// The match and the revision that the hint is for, and the stage that comes next.
    hint: Option<((MatchId, u32), Hint, usize)>,
    /// With the number of steps taken.
    recording: Option<(Recording, usize)>,
    /// The move at which `replay` stopped.
    replayed: Option<(MatchId, usize)>,
}

impl Playback {
    pub(super) fn start_hint(&mut self, out: &mut Output, game: &MatchView, hint: Hint) {
        self.hint = Some(((game.id, game.revision), hint, 0));
        self.continue_hint(out, game);
    }

    /// Returns `false` if there is no hint for this board.
    pub(super) fn continue_hint(&mut self, out: &mut Output, game: &MatchView) -> bool {
        let is_current = |(board, ..): &&mut (_, _, _)| *board == (game.id, game.revision);
        let Some((_, hint, stage)) = self.hint.as_mut().filter(is_current) else { return false };
        let text = match stage {
            0 => format!("{} (hint again for the reason)", hint.look.text),
            1 => format!("{} (hint again for the move)", hint.reason()),
            _ => format!("{} Type: {}", hint.action.text, hint.best.text()),
        };
        out.send_as(&Update::Hint(hint.clone()), || Some(text));
        *stage += 1;
        true
    }

    pub(super) fn start_recording(&mut self, recording: Recording) {
        self.recording = Some((recording, 0));
    }

    pub(super) fn step(
        &mut self,
        out: &mut Output,
        game: &MatchView,
        how_many: usize,
    ) -> Result<(), Error> {
        let Some((recording, taken)) = &mut self.recording else {
            refuse!("No solver is being watched. Start one with solve.")
        };
        let (from, total) = (*taken, recording.steps.len());
        if from == total {
            refuse!("The solver has finished.");
        }
        *taken = total.min(from.saturating_add(how_many));
        let (taken, steps) = (*taken, &recording.steps[..*taken]);
        out.send_as(&Update::Steps { taken, steps: steps[from..].to_vec() }, || {
            let marks = steps.iter().flat_map(|step| &step.note.marks);
            let drawn =
                board::draw(game.game.info().text_layout, &recording.position.rows(), marks);
            let printed = (1..).zip(steps).skip(from.max(taken.saturating_sub(MAX_STEPS_PRINTED)));
            let words: String =
                printed.map(|(number, step)| format!("{number}. {}\n", step.note.text)).collect();
            let nodes = count(steps[taken - 1].nodes as usize, "node");
            Some(format!("{words}{drawn}\nStep {taken} of {total}, {nodes}."))
        });
        Ok(())
    }

    pub(super) fn replay(
        &mut self,
        game: &MatchView,
        ply: Option<usize>,
        seat: usize,
    ) -> Result<Update, Error> {
        let next = self.replayed.filter(|&(id, _)| id == game.id).map_or(0, |(_, ply)| ply + 1);
        let (ply, history) = (ply.unwrap_or(next), game.replay(seat)?);
        if ply > history.len() {
            refuse!(
                "The game has {}. To go back to the start: replay 0",
                count(history.len(), "move")
            );
        }
        self.replayed = Some((game.id, ply));
        Ok(Update::Replay {
            r#match: game.id,
            r#move: ply,
            moves: history.len(),
            last: history.move_before(ply).map(String::from),
            board: history.position_at(ply)?.rows(),
        })
    }
}
