//! Clearing a field as a person does: by the nearest pattern, and by counting only when stuck.

use super::solvers::{Exact, Knowledge, MinesSolver};
use super::{Field, Move};
use crate::game::{PacedMove, Refusal, Rules, Search, Status, refusal};

/// Seconds for a click, for each cell of the way to it, and to see what is harder than one number.
const CLICK: f64 = 0.45;
const TRAVEL: f64 = 0.06;
const PAIR: f64 = 2.5;
const COUNT: f64 = 8.0;

/// It may end on a mine.
pub(super) fn solve(field: &Field, search: &mut Search) -> Result<Vec<PacedMove>, Refusal> {
    let (mut field, mut moves) = (field.clone(), Vec::new());
    while field.status() == Status::Open {
        let (view, from) = (field.view().clone(), field.focus());
        let (mut knowledge, mut thought) = (Knowledge::new(&view), 0.0);
        let cells = loop {
            let steps = knowledge.deductions(search)?;
            let Some(first) = steps.first() else {
                thought += COUNT;
                break vec![Exact.odds(&view, search)?.best().ok_or(refusal!(only_mines_left))?];
            };
            thought += if first.numbers.len() > 1 { PAIR } else { 0.0 };
            let useful = steps.iter().filter(|step| !step.safe.is_empty());
            match useful.min_by_key(|step| step.safe[0].distance(from)) {
                Some(step) => break step.safe.clone(),
                None => steps.iter().for_each(|step| knowledge.learn(step)),
            }
        };
        for pos in cells {
            if field.view().number(pos).is_none() {
                let way = TRAVEL * pos.distance(field.focus()) as f64;
                field.play(&Move::Open(pos))?;
                moves.push(PacedMove::new(
                    Move::Open(pos),
                    CLICK + way + std::mem::take(&mut thought),
                ));
            }
        }
    }
    Ok(moves)
}
