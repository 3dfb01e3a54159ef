//! What the solvers answer, and its JSON.

use std::sync::Arc;
use std::time::Duration;

use serde::{Serialize, Serializer};

use super::board_json::BoardJson;
use crate::game::{AnyBoard, Hint, Note, Remark, RemarkKind, Step, Tone};
use crate::text::{Text, sentences};

/// A solver's run, to be played back.
pub(crate) struct Recording {
    pub(crate) solver: String,
    pub(crate) position: Arc<dyn AnyBoard>,
    /// The last is its conclusion.
    pub(crate) steps: Vec<Step>,
    /// What the search takes when nobody is watching.
    pub(crate) time: Duration,
}

impl Recording {
    pub(crate) fn nodes(&self) -> u64 {
        self.steps.last().map_or(0, |step| step.nodes)
    }

    pub(crate) fn ms(&self) -> f64 {
        self.time.as_secs_f64() * 1000.0
    }
}

impl Serialize for Recording {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a> {
            solver: &'a str,
            steps: usize,
            nodes: u64,
            ms: f64,
            #[serde(flatten)]
            board: BoardJson<'a>,
        }
        Json {
            solver: &self.solver,
            steps: self.steps.len(),
            nodes: self.nodes(),
            ms: self.ms(),
            board: BoardJson(Some(&*self.position)),
        }
        .serialize(serializer)
    }
}

pub(super) fn hint<S: Serializer>(hint: &Hint, serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Json<'a> {
        r#move: &'a str,
        reason: Text,
        look: &'a Text,
        #[serde(skip_serializing_if = "Option::is_none")]
        lesson: Option<&'static str>,
        stages: Vec<NoteJson<'a>>,
    }
    let reason = sentences([&hint.look.text, &hint.reason(), &hint.action.text]);
    Json {
        r#move: hint.best.text(),
        reason,
        look: &hint.look.text,
        lesson: hint.lesson.map(|theme| theme.id),
        stages: hint.stages().into_iter().map(NoteJson::of).collect(),
    }
    .serialize(serializer)
}

#[derive(Serialize)]
pub(super) struct MarkJson<'a> {
    /// Row and column, from 1.
    cell: [usize; 2],
    #[serde(with = "ToneJson")]
    tone: Tone,
    label: Option<&'a str>,
}

/// Keeps serde out of the public type.
#[derive(Serialize)]
#[serde(remote = "Tone", rename_all = "snake_case")]
enum ToneJson {
    Clear,
    Area,
    Cause,
    Target,
    Seen,
    Frontier,
    Good,
    Bad,
}

pub(super) fn marks(note: &Note) -> Vec<MarkJson<'_>> {
    let marks = note.marks.iter().map(|(pos, mark)| MarkJson {
        cell: pos.counted_from_one(),
        tone: mark.tone,
        label: mark.label.as_deref(),
    });
    marks.collect()
}

#[derive(Serialize)]
struct NoteJson<'a> {
    message: &'a Text,
    marks: Vec<MarkJson<'a>>,
}

impl<'a> NoteJson<'a> {
    fn of(note: &'a Note) -> Self {
        Self { message: &note.text, marks: marks(note) }
    }
}

pub(super) fn odds<S: Serializer>(note: &Note, serializer: S) -> Result<S::Ok, S::Error> {
    NoteJson::of(note).serialize(serializer)
}

pub(super) fn steps<S: Serializer>(steps: &[Step], serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Json<'a> {
        text: &'a Text,
        nodes: u64,
        marks: Vec<MarkJson<'a>>,
    }
    serializer.collect_seq(steps.iter().map(|step| Json {
        text: &step.note.text,
        nodes: step.nodes,
        marks: marks(&step.note),
    }))
}

/// Mistakes are the field `remarks`, and what is said of the time is `times`.
pub(super) fn remarks<'a, S: Serializer>(
    remarks: &'a [Remark],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Json<'a> {
        r#move: usize,
        better: Option<&'a str>,
        proved: bool,
        #[serde(flatten)]
        note: NoteJson<'a>,
    }
    let json = |remark: &'a Remark| Json {
        r#move: remark.ply + 1,
        better: remark.better.as_deref(),
        proved: remark.is_proved,
        note: NoteJson::of(&remark.note),
    };
    let (mistakes, times): (Vec<_>, Vec<_>) =
        remarks.iter().partition(|remark| remark.kind == RemarkKind::Mistake);
    let lists =
        [("remarks", mistakes)].into_iter().chain((!times.is_empty()).then_some(("times", times)));
    serializer.collect_map(
        lists.map(|(name, list)| (name, list.into_iter().map(json).collect::<Vec<_>>())),
    )
}
