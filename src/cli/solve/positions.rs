//! `gridhall solve` for a position of minesweeper or of k in a row.

use std::io::{self, Read, Write};
use std::sync::Arc;

use anyhow::{bail, ensure};
use serde::Serialize;

use super::{Solve, boards};
use crate::frontend::line::draw_board;
use crate::game::inarow::formats::read_with_size;
use crate::game::inarow::solvers::{InARowSolver, Value};
use crate::game::mines::formats::{is_mbf, read_with_hidden};
use crate::game::mines::solvers::MinesSolver;
use crate::game::{Note, Rules, TextLayout, Tone, Unsolved};
use crate::grid::{Pos, text_rows};
use crate::text::{count, percent};

const MAX_MINES_BYTES: u64 = 16 << 20;

#[derive(Serialize)]
struct JsonOdds {
    probabilities: Vec<Vec<Option<f64>>>,
    best: Option<[usize; 2]>,
    estimate: bool,
}

#[derive(Serialize)]
struct JsonValue {
    value: &'static str,
    best: Option<[usize; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    forbidden: Option<Vec<[usize; 2]>>,
}

/// A whole board may come with no number of mines, and a position may not.
pub(super) fn mines(options: &Solve, solver: Arc<dyn MinesSolver>) -> anyhow::Result<()> {
    let mut bytes = Vec::new();
    options.input()?.source.take(MAX_MINES_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(
        bytes.len() as u64 <= MAX_MINES_BYTES,
        "the file is larger than the limit of {} MiB",
        MAX_MINES_BYTES >> 20
    );
    let Some(mines) = options.mines.filter(|_| !is_mbf(&bytes)) else {
        return boards::run(options, &bytes);
    };
    ensure!(options.start.is_none(), "--start is for a whole board, which needs no --mines");
    let view = read_with_hidden(&bytes[..], mines, options.hidden)?;
    let odds = match solver.odds(&view, &mut options.timed_search()) {
        Err(Unsolved::Impossible) => {
            bail!("impossible position: no layout of {} fits these numbers", count(mines, "mine"))
        }
        odds => odds?,
    };
    let size = view.size();
    let text = if options.json {
        let row =
            |row| (0..size.width()).map(|col| odds.chance(Pos::new(row, col))).collect::<Vec<_>>();
        serde_json::to_string(&JsonOdds {
            probabilities: (0..size.height()).map(row).collect(),
            best: odds.best().map(Pos::counted_from_one),
            estimate: odds.is_estimate(),
        })?
    } else {
        let rows =
            text_rows(size, |pos| view.number(pos).map_or('#', |number| char::from(b'0' + number)));
        let advice = odds.best().and_then(|pos| {
            Some(format!("Open {pos}: its chance of a mine is {}%.", percent(odds.chance(pos)?)))
        });
        let drawn = draw_board(
            TextLayout::Labelled,
            &rows,
            &odds.label_cells(Note::default(), view.hidden()).marks,
        );
        let caveat = if odds.is_estimate() { " These chances are estimates." } else { "" };
        format!("{drawn}\n{}{caveat}", advice.unwrap_or("Only mines are left.".into()))
    };
    Ok(writeln!(io::stdout(), "{text}")?)
}

pub(super) fn inarow(
    options: &Solve,
    solver: Arc<dyn InARowSolver>,
    k: Option<usize>,
) -> anyhow::Result<()> {
    let board = read_with_size(options.input()?.source, k, options.rule(), options.size)?;
    let choice =
        board.turn().map(|_| solver.choose(&board, &mut options.timed_search())).transpose()?;
    // Once somebody has a line, it is the other side that would be to move.
    let over = if board.winner().is_some() { Value::Loss } else { Value::Draw };
    let value = match choice.map_or(Some(over), |choice| choice.value()) {
        Some(Value::Win) => "win",
        Some(Value::Draw) => "draw",
        Some(Value::Loss) => "loss",
        None => "unknown",
    };
    let best = choice.map(|choice| choice.best());
    let forbidden = board.forbidden();
    let text = if options.json {
        let forbidden =
            forbidden.map(|cells| cells.into_iter().map(Pos::counted_from_one).collect());
        serde_json::to_string(&JsonValue {
            value,
            best: best.map(Pos::counted_from_one),
            forbidden,
        })?
    } else {
        let note = Note::of_forbidden(forbidden.unwrap_or_default());
        let note = best.into_iter().fold(note, |note, pos| note.label(Tone::Target, pos, "*"));
        let summary = match (board.turn().zip(best), board.winner()) {
            (Some((side, pos)), _) => format!("{side} to move: {value}. The best move is {pos}."),
            (None, Some(winner)) => format!("The game is over: {winner} has won."),
            (None, None) => "The game is over: a draw.".into(),
        };
        format!("{}\n{summary}", draw_board(TextLayout::Labelled, &board.rows(), &note.marks))
    };
    Ok(writeln!(io::stdout(), "{text}")?)
}
