//! Hints and reviews for k in a row.

use super::solvers::{Choice, InARowSolver, Value};
use super::{Board, Move};
use crate::game::{Hint, Note, Refusal, Remark, Search, Side, Tone, refuse};
use crate::grid::Pos;
use crate::text::and_list;

const NODES_PER_REVIEWED_MOVE: u64 = 30_000;

pub(super) fn hint(
    board: &Board,
    solver: &dyn InARowSolver,
    search: &mut Search,
) -> Result<Hint, Refusal> {
    let Some(side) = board.turn() else { refuse!("The game is over.") };
    let choice = solver.choose(board, search)?;
    let pos = choice.best();
    let row = board.size().cells().filter(|cell| cell.row() == pos.row());
    Ok(Hint {
        proves: None,
        look: Note::new(format!("Look at row {}.", pos.row() + 1)).mark(Tone::Area, row),
        why: vec![reason(board, side, choice)?],
        action: Note::new(format!("Play {pos}.")).mark(Tone::Target, [pos]),
        best: Move(pos).into(),
        cell: Some(pos),
    })
}

fn reason(board: &Board, side: Side, choice: Choice) -> Result<Note, Refusal> {
    let (pos, k, other) = (choice.best(), board.k(), side.other());
    if let Some(line) = board.line_through(pos, side) {
        return Ok(Note::new(format!("One more mark makes {k} in a row, and wins."))
            .mark(Tone::Cause, line));
    }
    if let Some(line) = board.line_through(pos, other) {
        let text = format!("{other} threatens to make {k} in a row here, so it must be blocked.");
        return Ok(Note::new(text).mark(Tone::Cause, line));
    }
    let mut next = board.clone();
    next.place(pos)?;
    let threats: Vec<Pos> =
        next.free_cells().filter(|&cell| next.line_through(cell, side).is_some()).collect();
    let threat = match threats.len() {
        0 => String::new(),
        1 => format!(
            "One mark in that row threatens to win at {}, which {other} must block. ",
            threats[0].short()
        ),
        _ => {
            let cells = and_list(threats.iter().map(|cell| cell.short()));
            format!(
                "One mark in that row threatens to win at {cells}, and {other} cannot block them all. "
            )
        }
    };
    let outlook = match (choice.value(), choice.expected()) {
        (Some(Value::Win), _) => format!("One move in that row wins, whatever {other} does."),
        (Some(Value::Draw), _) => {
            "With best play the game is a draw, and one move in that row keeps it so.".into()
        }
        (Some(Value::Loss), _) => {
            format!("{other} can force a win; one move in that row holds out longest.")
        }
        (None, Value::Win) => {
            "As far as the solver can see, one move in that row leads to a win.".into()
        }
        (None, Value::Loss) => {
            format!("{other} seems to be winning; one move in that row holds out longest.")
        }
        (None, Value::Draw) => {
            "One move in that row does most to build your lines and block theirs.".into()
        }
    };
    Ok(Note::new(threat + &outlook).mark(Tone::Cause, threats))
}

/// The moves that threw away a win or a draw. `boards` runs from the start to the end.
pub(super) fn review(
    boards: &[&Board],
    solver: &dyn InARowSolver,
    search: &mut Search,
) -> Vec<Remark> {
    let mut remarks = Vec::new();
    let mut after: Option<(Value, bool)> = None;
    // From the end, where the mistakes that decided the game are, in case time runs out.
    for (ply, board) in boards.iter().enumerate().rev() {
        if search.tick_slowly().is_err() {
            break;
        }
        let (Some(side), Ok(choice)) =
            (board.turn(), solver.choose(board, &mut search.part(NODES_PER_REVIEWED_MOVE)))
        else {
            after = Some((if board.winner().is_some() { Value::Win } else { Value::Draw }, true));
            continue;
        };
        let played = boards.get(ply + 1).and_then(|next| next.last_move());
        let mut known = (choice.expected(), choice.value().is_some());
        match (after, played) {
            // The later search saw further, so it overrules an estimate that would have played the same.
            (Some((got, is_proved)), Some(played))
                if got > known.0 || (played == choice.best() && !known.1) =>
            {
                known = (got, is_proved && got == Value::Win);
            }
            (Some((got, is_proved)), Some(played)) if got < known.0 && played != choice.best() => {
                remarks.push(blunder(ply, side, played, choice, got, is_proved && known.1));
            }
            _ => {}
        }
        let for_the_other_side = [Value::Win, Value::Draw, Value::Loss][known.0 as usize];
        after = Some((for_the_other_side, known.1));
    }
    remarks.reverse();
    remarks
}

fn blunder(
    ply: usize,
    side: Side,
    played: Pos,
    choice: Choice,
    got: Value,
    is_proved: bool,
) -> Remark {
    let (lost, kept) = match (choice.expected(), got) {
        (Value::Win, Value::Loss) => ("turned a win into a loss", "wins"),
        (Value::Win, _) => ("threw away a win", "wins"),
        _ if is_proved => ("threw away a draw", "draws"),
        _ => ("allowed a forced win", "holds on"),
    };
    let (better, certainty) = (choice.best(), if is_proved { "proved" } else { "an estimate" });
    let text = format!(
        "Move {}: {side} at {} {lost}; {} {kept}. This is {certainty}.",
        ply + 1,
        played.words(),
        better.words()
    );
    let note = Note::new(text).mark(Tone::Bad, [played]).label(Tone::Target, better, side);
    Remark { ply, note, better: Some(Move(better).to_string()), is_proved }
}
