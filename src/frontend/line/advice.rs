//! Hints, odds, watching a solver, replays and reviews.

use serde_json::{Value, json};

use super::{Line, board};
use crate::game::{Note, refuse};
use crate::hall::{Client, Error};
use crate::text::{count, quoted};

/// `step` prints the words of at most this many of the steps that it takes.
const NARRATED_STEPS: usize = 20;

fn marks_json(note: &Note) -> Value {
    let mark = |(pos, mark): &(crate::grid::Pos, crate::game::Mark)| json!({ "cell": [pos.row() + 1, pos.col() + 1], "tone": format!("{:?}", mark.tone).to_lowercase(), "label": mark.label });
    note.marks.iter().map(mark).collect()
}

impl Line {
    pub(super) async fn hint(&mut self, client: &Client) -> Result<(), Error> {
        let moment = client.current().map(|game| (game.id, game.revision))?;
        let (hint, given) = match self.hint.take() {
            Some((asked, hint, given)) if asked == moment => (hint, given),
            _ => (client.hint()?.await?, 0),
        };
        let text = match given {
            0 => format!("{} (hint again for the reason)", hint.look.text),
            1 => format!("{} (hint again for the move)", hint.reason()),
            _ => format!("{} Type: {}", hint.action.text, hint.best.text()),
        };
        self.send(json!({ "type": "hint", "move": hint.best.text(), "reason": format!("{} {} {}", hint.look.text, hint.reason(), hint.action.text), "look": hint.look.text }), text);
        self.hint = Some((moment, hint, given + 1));
        Ok(())
    }

    pub(super) async fn odds(&mut self, client: &Client) -> Result<(), Error> {
        let note = client.odds()?.await?;
        let game = client.current()?;
        let drawn = board::draw(
            game.game.info().text_layout,
            &game.shown_board(0, client.seat())?.position().rows(),
            &note.marks,
        );
        self.send(
            json!({ "type": "odds", "message": note.text, "marks": marks_json(&note) }),
            format_args!("{drawn}\n{}", note.text),
        );
        Ok(())
    }

    pub(super) fn solvers(&mut self, client: &Client) -> Result<(), Error> {
        let solvers = client.current()?.game.solvers(client.solvers());
        let listed: Vec<Value> = solvers
            .iter()
            .map(|(name, summary)| json!({ "name": name, "summary": summary }))
            .collect();
        let text: String =
            solvers.iter().map(|(name, summary)| format!("{name:15}{summary}\n")).collect();
        self.send(json!({ "type": "solvers", "solvers": listed }), text);
        Ok(())
    }

    pub(super) async fn solve(&mut self, client: &Client, name: &str) -> Result<(), Error> {
        let solvers = client.current()?.game.solvers(client.solvers());
        let name = solvers.first().filter(|_| name.is_empty()).map_or(name, |(first, _)| first);
        let recording = client.record_solver(name)?.await?;
        let (steps, nodes) =
            (recording.steps.len(), recording.steps.last().map_or(0, |step| step.nodes));
        let json = json!({ "type": "solving", "solver": recording.solver, "steps": steps, "nodes": nodes, "ms": recording.time.as_secs_f64() * 1000.0 });
        let (solver, time) = (&recording.solver, recording.time.as_secs_f64() * 1000.0);
        let effort = format!("{} in {time:.2} ms", count(nodes as usize, "node"));
        self.send(
            json,
            format_args!(
                "{solver} searched {effort}. To see its {}: step, step 10, or step end",
                count(steps, "step")
            ),
        );
        self.recording = Some((recording, 0));
        Ok(())
    }

    pub(super) fn step(&mut self, client: &Client, how_many: &str) -> Result<(), Error> {
        let print = client.current()?.game.info().text_layout;
        let Some((recording, taken)) = &mut self.recording else {
            refuse!("No solver is being watched. Start one with solve.")
        };
        let (from, total) = (*taken, recording.steps.len());
        *taken = match (how_many, how_many.parse::<usize>()) {
            _ if from == total => refuse!("The solver has finished."),
            ("", _) => from + 1,
            ("end", _) => total,
            (_, Ok(steps @ 1..)) => total.min(from.saturating_add(steps)),
            _ => refuse!("step takes a number, or end."),
        };
        let (taken, steps) = (*taken, &recording.steps[..*taken]);
        let drawn = board::draw(
            print,
            &recording.position.rows(),
            steps.iter().flat_map(|step| &step.note.marks),
        );
        let first =
            if self.is_json { from } else { from.max(taken.saturating_sub(NARRATED_STEPS)) };
        let numbered = || (1..).zip(steps).skip(first);
        let words: String =
            numbered().map(|(number, step)| format!("{number}. {}\n", step.note.text)).collect();
        let listed: Vec<Value> =
            numbered().map(|(_, step)| json!({ "text": step.note.text, "nodes": step.nodes, "marks": marks_json(&step.note) })).collect();
        let nodes = count(steps[taken - 1].nodes as usize, "node");
        self.send(
            json!({ "type": "steps", "taken": taken, "steps": listed }),
            format_args!("{words}{drawn}\nStep {taken} of {total}, {nodes}."),
        );
        Ok(())
    }

    /// With no number, goes on from where the last `replay` of this match stopped.
    pub(super) fn replay(&mut self, client: &Client, words: &str) -> Result<(), Error> {
        let game = client.current()?;
        if !game.is_over() {
            refuse!("A game is replayed once it is over.");
        }
        let mut ply = self.replayed.filter(|&(id, _)| id == game.id).map_or(0, |(_, ply)| ply + 1);
        let mut seat = client.seat().unwrap_or(0);
        for word in words.split_whitespace() {
            match (
                word.parse(),
                (0..game.seats.len())
                    .find(|&seat| game.name(seat).to_lowercase() == word.to_lowercase()),
            ) {
                (Ok(number), _) => ply = number,
                (_, Some(named)) => seat = named,
                _ => refuse!(
                    "{} is neither a move's number nor a player in this game.",
                    quoted(word)
                ),
            }
        }
        let history = game.shown_board(seat, None)?;
        if ply as usize > history.len() {
            refuse!(
                "The game has {}. To go back to the start: replay 0",
                count(history.len(), "move")
            );
        }
        self.replayed = Some((game.id, ply));
        let (rows, last) = (
            history.position_at(ply as usize)?.rows(),
            ply.checked_sub(1).and_then(|ply| history.text(ply as usize)),
        );
        let caption = format!(
            "Move {ply} of {}{}",
            history.len(),
            last.map_or(String::new(), |text| format!(": {text}"))
        );
        let drawn = board::draw(game.game.info().text_layout, &rows, []);
        let json = json!({ "type": "replay", "match": game.id, "move": ply, "moves": history.len(), "last": last, "board": rows });
        self.send(json, format_args!("{drawn}\n{caption}"));
        Ok(())
    }

    pub(super) async fn review(&mut self, client: &Client, is_asked: bool) -> Result<(), Error> {
        let remarks = client.review(client.seat().unwrap_or(0))?.await?;
        let listed = remarks.iter().map(|remark| {
            json!({ "move": remark.ply + 1, "better": remark.better, "proved": remark.is_proved, "message": remark.note.text })
        });
        let json = json!({ "type": "review", "match": client.current()?.id, "remarks": listed.collect::<Vec<_>>() });
        match remarks.iter().map(|remark| remark.note.text.as_str()).collect::<Vec<_>>().join("\n")
        {
            text if !text.is_empty() => self.send(json, text),
            _ if is_asked => self.send(json, "The review found no move that threw anything away."),
            _ => {}
        }
        Ok(())
    }
}
