//! Hints and reviews for k in a row.

use super::solvers::{Choice, Fours, InARowSolver, Value, swap2_move};
use super::tactics::Tactic;
use super::{Board, Move, Rule, Swap2};
use crate::game::{Hint, Note, Refusal, Remark, RemarkKind, Search, Side, Tone, refuse};
use crate::grid::Pos;
use crate::text::{CellForm, Text, and_list, sentences, text};

const NODES_PER_REVIEWED_MOVE: u64 = 30_000;
const LESSON_NODES: u64 = 2_000;

pub(super) fn hint(
    board: &Board,
    solver: &dyn InARowSolver,
    search: &mut Search,
) -> Result<Hint, Refusal> {
    let Some(side) = board.turn() else { refuse!(game_over) };
    if let Some(stage) = board.swap2() {
        return Ok(swap2_hint(board, stage, search));
    }
    let choice = solver.choose(board, search)?;
    let (why, lesson) =
        (reason(board, side, choice)?, tactic(board, side).map(|tactic| tactic.theme().link()));
    Ok(Hint { lesson, ..hint_at(board, choice.best(), why) })
}

fn swap2_hint(board: &Board, stage: Swap2, search: &mut Search) -> Hint {
    let best = swap2_move(board, stage, search);
    let (why, action) = match best {
        Move::Stone(pos) if stage.is_choice() => {
            return hint_at(board, pos, Note::of(text!(hint_white_is_better)));
        }
        Move::Stone(pos) => return hint_at(board, pos, Note::of(text!(hint_keeps_it_even))),
        Move::AddTwo => (text!(hint_it_is_even), text!(hint_add_two)),
        _ => (text!(hint_black_is_better), text!(hint_take_black)),
    };
    Hint {
        proves: None,
        lesson: None,
        look: Note::of(text!(hint_compare_colours)),
        why: vec![Note::of(why)],
        action: Note::of(action),
        best: best.into(),
        cell: None,
    }
}

pub(super) fn hint_at(board: &Board, pos: Pos, why: Note) -> Hint {
    let row = board.size().cells().filter(|cell| cell.row() == pos.row());
    Hint {
        proves: None,
        lesson: None,
        look: Note::of(text!(look_at_row, row = pos.row() + 1)).mark(Tone::Area, row),
        why: vec![why],
        action: Note::of(text!(hint_play, pos)).mark(Tone::Target, [pos]),
        best: Move::Stone(pos).into(),
        cell: Some(pos),
    }
}

/// The lesson that the position calls for, if any does.
fn tactic(board: &Board, side: Side) -> Option<Tactic> {
    // The lessons know no forbidden points.
    if board.rule() == Rule::Renju {
        return None;
    }
    // The solver has used up the time, and this takes next to none.
    let mut search = Search::new().with_nodes(LESSON_NODES);
    let fours = &mut Fours::new(board, &mut search);
    let own = fours.classify(board.size(), side).ok()?.map(|(tactic, _)| tactic);
    let is_threatened = fours.win(side.other(), 2).ok()?.is_some();
    let is_forced = own == Some(Tactic::Five) || fours.fives(side.other()).0.is_some();
    match (board.k(), own) {
        (5, _) if is_forced && own.is_none() => Some(Tactic::Five),
        (5, None) if is_threatened => Some(Tactic::BlockThree),
        (5, None) => fours.quiet_win(side).ok()?.map(|_| Tactic::DoubleThree),
        (5, own) => own,
        _ if is_forced => None,
        (_, Some(_)) => Some(Tactic::Fork),
        (_, None) => is_threatened.then_some(Tactic::StopFork),
    }
}

fn reason(board: &Board, side: Side, choice: Choice) -> Result<Note, Refusal> {
    let (pos, k, other) = (choice.best(), board.k(), side.other());
    if let Some(line) = board.line_through(pos, side) {
        return Ok(Note::of(text!(hint_completes_line, k)).mark(Tone::Cause, line));
    }
    if let Some(line) = board.line_through(pos, other) {
        let text = text!(hint_must_block, other, k);
        return Ok(Note::of(text).mark(Tone::Cause, line));
    }
    let mut next = board.clone();
    next.place(pos)?;
    let threats: Vec<Pos> =
        next.free_cells().filter(|&cell| next.line_through(cell, side).is_some()).collect();
    let threat = match threats.len() {
        0 => Text::EMPTY,
        1 => text!(hint_threat, cell = threats[0].short(), other),
        _ => {
            let cells = and_list(threats.iter().map(|cell| cell.short()));
            text!(hint_double_threat, cells, other)
        }
    };
    let outlook = match (choice.value(), choice.expected()) {
        (Some(Value::Win), _) => text!(hint_wins, other),
        (Some(Value::Draw), _) => {
            text!(hint_draws)
        }
        (Some(Value::Loss), _) => {
            text!(hint_loses, other)
        }
        (None, Value::Win) => {
            text!(hint_seems_to_win)
        }
        (None, Value::Loss) => {
            text!(hint_seems_to_lose, other)
        }
        (None, Value::Draw) => {
            text!(hint_builds)
        }
    };
    Ok(Note::of(sentences([threat, outlook])).mark(Tone::Cause, threats))
}

/// The moves that threw away a win or a draw. `boards` runs from the start to the end.
pub(super) fn review(
    boards: &[Board],
    solver: &dyn InARowSolver,
    search: &mut Search,
) -> Vec<Remark> {
    let mut remarks = Vec::new();
    let mut after: Option<(Value, bool)> = None;
    // From the end, where the mistakes that decided the game are, in case time runs out.
    for (ply, board) in boards.iter().enumerate().rev() {
        // Whoever sets out a Swap2 opening plays for neither colour.
        if search.tick_slowly().is_err() || board.swap2().is_some() {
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
    let (better, number) = (choice.best(), ply + 1);
    let (was, best) = (played.named(CellForm::Numbers), better.named(CellForm::Numbers));
    let fault = match (choice.expected(), got) {
        (Value::Win, Value::Loss) => text!(review_win_to_loss, number, side, was, best),
        (Value::Win, _) => text!(review_win_to_draw, number, side, was, best),
        _ if is_proved => text!(review_draw_to_loss, number, side, was, best),
        _ => text!(review_allowed_win, number, side, was, best),
    };
    let text =
        sentences([fault, if is_proved { text!(review_proved) } else { text!(review_estimate) }]);
    let note = Note::of(text).mark(Tone::Bad, [played]).label(Tone::Target, better, side);
    Remark {
        ply,
        note,
        better: Some(Move::Stone(better).to_string()),
        is_proved,
        kind: RemarkKind::Mistake,
    }
}
