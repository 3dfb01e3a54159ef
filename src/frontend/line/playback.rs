//! What is given a piece at a time: a hint's stages, a solver's steps and a game's moves.

use super::board;
use super::output::Output;
use crate::api::{Error, MatchId, MatchView, Recording, Update};
use crate::game::{Hint, refuse};
use crate::text::{Separator, sentences, text};

/// `step` prints the text of at most this many of the steps that it takes.
const MAX_STEPS_PRINTED: usize = 20;

#[derive(Default)]
pub(super) struct Playback {
    /// The match and the revision that the hint is for, and the stage that comes next.
    hint: Option<((MatchId, u32), Hint, usize)>,
    /// With its match, and the number of steps taken.
    recording: Option<(MatchId, Recording, usize)>,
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
            0 => text!(ask_for_reason, look = hint.look.text),
            1 => {
                let lesson = hint.lesson.map(|theme| text!(lesson_for_hint, id = theme.id));
                text!(ask_for_move, reason = sentences([Some(hint.reason()), lesson]))
            }
            _ => text!(type_the_hint, action = hint.action.text, command = hint.best.text()),
        };
        out.send_as(&Update::Hint(hint.clone()), || Some(text));
        *stage += 1;
        true
    }

    pub(super) fn start_recording(&mut self, id: Option<MatchId>, recording: Recording) {
        self.recording = id.map(|id| (id, recording, 0));
    }

    pub(super) fn step(
        &mut self,
        out: &mut Output,
        game: &MatchView,
        how_many: usize,
    ) -> Result<(), Error> {
        let Some((_, recording, taken)) = self.recording.as_mut().filter(|own| own.0 == game.id)
        else {
            refuse!(no_recording)
        };
        let (from, total) = (*taken, recording.steps.len());
        if from == total {
            refuse!(recording_over);
        }
        *taken = total.min(from.saturating_add(how_many));
        let (taken, steps) = (*taken, &recording.steps[..*taken]);
        out.send_as(&Update::Steps { taken, steps: steps[from..].to_vec() }, || {
            let marks = steps.iter().flat_map(|step| &step.note.marks);
            let drawn = board::of(game.game.info(), &*recording.position, marks);
            let printed = (1..).zip(steps).skip(from.max(taken.saturating_sub(MAX_STEPS_PRINTED)));
            let words = printed.map(|(number, step)| {
                Separator::Space.join([&format!("{number}.").into(), &step.note.text])
            });
            let nodes = text!(count_node, n = steps[taken - 1].nodes);
            Some(
                Separator::Line
                    .join(words.chain([drawn.into(), text!(step_of, taken, total, nodes)])),
            )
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
            refuse!(past_last_move, moves = text!(count_move, n = history.len()));
        }
        self.replayed = Some((game.id, ply));
        Ok(Update::Replay {
            r#match: game.id,
            r#move: ply,
            moves: history.len(),
            last: history.move_before(ply).map(String::from),
            board: history.position_at(ply)?,
        })
    }
}
