//! A stream of sudokus in, a line for each out.

use std::fmt::Write as _;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use super::{Input, Solve, ordered};
use crate::catalog::Print;
use crate::formats::{FormatError, read_sudokus};
use crate::games::Rules;
use crate::games::sudoku::{Sheet, Sudoku};
use crate::line::draw_board;
use crate::solvers::Search;
use crate::solvers::sudoku::{Solutions, SudokuSolver};

const BATCH: usize = 256;

type Item = Result<(usize, Sudoku), FormatError>;

#[derive(Default)]
struct Answers {
    lines: String,
    /// For standard error.
    remarks: String,
    count: usize,
    has_error: bool,
}

pub(super) fn run(options: &Solve, solver: Arc<dyn SudokuSolver>) -> anyhow::Result<ExitCode> {
    let Input { source, length } = options.input()?;
    let (is_json, is_terminal) = (options.json, io::stdout().is_terminal());
    let bar = progress_bar(length, is_terminal)?;
    let source = bar.wrap_read(source);
    let produce = move |hand_over: &mut dyn FnMut(Vec<Item>) -> bool| match read_sudokus(source) {
        Err(error) => _ = hand_over(vec![Err(error)]),
        Ok(mut reader) => loop {
            let mut batch: Vec<Item> = reader.next().into_iter().collect();
            // A slow pipe gets its answers as it goes.
            while batch.len() < BATCH
                && !reader.is_drained()
                && let Some(item) = reader.next()
            {
                batch.push(item);
            }
            if batch.is_empty() || !hand_over(batch) {
                break;
            }
        },
    };
    let threads = crate::cli::threads(options.threads);
    let mut results =
        ordered::map(threads, produce, move |batch| answer_all(&*solver, batch, is_json))
            .into_iter()
            .peekable();

    let (mut out, mut count, mut has_error) = (io::stdout().lock(), 0, false);
    while let Some(result) = results.next() {
        let answers = result.recv().context("the solver failed")?;
        (count, has_error) = (count + answers.count, has_error || answers.has_error);
        let is_alone = is_terminal && !is_json && count == 1 && results.peek().is_none();
        out.write_all(if is_alone { as_grid(answers.lines) } else { answers.lines }.as_bytes())?;
        if !answers.remarks.is_empty() {
            _ = bar.suspend(|| io::stderr().write_all(answers.remarks.as_bytes()));
        }
        bar.set_message(count.to_string());
    }
    bar.finish_and_clear();
    ensure!(count > 0, "there is no sudoku in the input");
    Ok(ExitCode::from(if has_error { 2 } else { 0 }))
}

/// It draws only on a terminal, and not one that the answers are scrolling through.
fn progress_bar(length: Option<u64>, is_in_the_way: bool) -> anyhow::Result<ProgressBar> {
    let (bar, template) = match length {
        _ if is_in_the_way => (ProgressBar::hidden(), ""),
        Some(length) => {
            (ProgressBar::new(length), "{wide_bar} {percent:>3}%  {msg} puzzles, {eta} left")
        }
        None => (ProgressBar::no_length(), "{spinner} {msg} puzzles in {elapsed}"),
    };
    Ok(bar
        .with_style(ProgressStyle::with_template(template)?)
        .with_message("0")
        .with_finish(indicatif::ProgressFinish::AndClear))
}

fn answer_all(solver: &dyn SudokuSolver, batch: Vec<Item>, is_json: bool) -> Answers {
    let mut answers = Answers { count: batch.len(), ..Answers::default() };
    for item in batch {
        let (line, (result, solution, remark)) = match item {
            Ok((line, puzzle)) => (Some(line), answer(solver, line, &puzzle)),
            Err(error) => (error.line(), ("error", None, Some(error.to_string()))),
        };
        answers.has_error |= result == "error";
        answers.remarks.extend(remark.iter().map(|remark| format!("gridhall: {remark}\n")));
        _ = match (result, solution) {
            _ if is_json => {
                let solution = solution.map(|solution| solution.to_string());
                writeln!(
                    answers.lines,
                    "{}",
                    json!({ "line": line, "result": result, "solution": solution, "message": remark })
                )
            }
            ("unique", Some(solution)) => writeln!(answers.lines, "{solution}"),
            (_, Some(solution)) => writeln!(answers.lines, "{result} {solution}"),
            (_, None) => writeln!(answers.lines, "{result}"),
        };
    }
    answers
}

fn answer(
    solver: &dyn SudokuSolver,
    line: usize,
    puzzle: &Sudoku,
) -> (&'static str, Option<Sudoku>, Option<String>) {
    match solver.solve(puzzle, &mut Search::new()) {
        Ok(Solutions::One(solution)) => ("unique", Some(solution), None),
        Ok(Solutions::Many(solution)) => ("multiple", Some(solution), None),
        Ok(Solutions::None) => {
            ("none", None, puzzle.clash().map(|clash| format!("line {line}: {clash}")))
        }
        Err(unsolved) => ("unknown", None, Some(format!("line {line}: {unsolved}"))),
    }
}

fn as_grid(line: String) -> String {
    let (verdict, cells) = line.trim().rsplit_once(' ').unwrap_or(("", line.trim()));
    let Ok(solution) = cells.parse::<Sudoku>() else { return line };
    let heading = if verdict.is_empty() { "" } else { "multiple solutions, such as:\n" };
    format!("{heading}{}\n", draw_board(Print::Boxed(3), &Sheet::new(solution).rows(), []))
}
