//! `gridhall solve sudoku`: reads a stream of puzzles, and writes a line for each.

use std::io::{self, IsTerminal, Read, Write};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};

use anyhow::{Context, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use super::{Input, Solve, ordered};
use crate::frontend::line::draw_board;
use crate::game::reader::FormatError;
use crate::game::sudoku::formats::read_sudokus;
use crate::game::sudoku::solvers::{Solutions, SudokuSolver};
use crate::game::sudoku::{Sheet, Sudoku};
use crate::game::{Rules, Search, TextLayout, Unsolved};

/// Batches grow, so that a few hard puzzles still reach every core, and many easy ones cost few hand-overs.
const FIRST_BATCH: usize = 64;
const LARGEST_BATCH: usize = 1024;

/// Passed from the reader to a solver to the writer, and then reused to avoid allocation.
#[derive(Default)]
struct Batch {
    puzzles: Vec<Sudoku>,
    /// In order: the line of each puzzle, or what was wrong in its place.
    entries: Vec<Result<usize, Box<FormatError>>>,
    answers: Vec<u8>,
    /// For standard error.
    messages: String,
}

impl Batch {
    fn reset(&mut self, room: usize) {
        self.puzzles.clear();
        self.puzzles.reserve(room);
        self.entries.clear();
        self.answers.clear();
        self.messages.clear();
    }

    #[inline]
    fn add(&mut self, item: Result<(usize, Sudoku), FormatError>) {
        let entry = item.map(|(line, puzzle)| {
            self.puzzles.push(puzzle);
            line
        });
        self.entries.push(entry.map_err(Box::new));
    }
}

fn read_batches(source: impl Read, used: &Receiver<Batch>, send: &mut dyn FnMut(Batch) -> bool) {
    let mut reader = match read_sudokus(source) {
        Ok(reader) => reader,
        Err(error) => {
            send(Batch { entries: vec![Err(error.into())], ..Batch::default() });
            return;
        }
    };
    let mut size = FIRST_BATCH;
    loop {
        let mut batch = used.try_recv().unwrap_or_default();
        batch.reset(LARGEST_BATCH);
        // A slow pipe gets its answers as it goes.
        while batch.entries.len() < size
            && (batch.entries.is_empty() || !reader.is_drained())
            && let Some(item) = reader.next()
        {
            batch.add(item);
        }
        if batch.entries.is_empty() || !send(batch) {
            break;
        }
        size = LARGEST_BATCH.min(size + size / 4);
    }
}

pub(super) fn run(options: &Solve, solver: Arc<dyn SudokuSolver>) -> anyhow::Result<ExitCode> {
    let Input { source, length } = options.input()?;
    let (is_json, is_terminal) = (options.json, io::stdout().is_terminal());
    let bar = progress_bar(length, is_terminal)?;
    let source = bar.wrap_read(source);
    let (recycle, used) = mpsc::channel();
    let produce = move |send: &mut dyn FnMut(Batch) -> bool| read_batches(source, &used, send);
    let threads = crate::cli::threads(options.threads);
    let mut results =
        ordered::map(threads, produce, move |batch| answer_all(&*solver, batch, is_json))
            .into_iter()
            .peekable();

    let (mut out, mut count, mut has_error) = (io::stdout().lock(), 0, false);
    while let Some(result) = results.next() {
        let batch = result.recv().context("the solver failed")?;
        count += batch.entries.len();
        has_error |= batch.entries.iter().any(Result::is_err);
        let is_alone = is_terminal && !is_json && count == 1 && results.peek().is_none();
        let grid = is_alone.then(|| as_grid(&String::from_utf8_lossy(&batch.answers))).flatten();
        out.write_all(grid.as_ref().map_or(&batch.answers, |grid| grid.as_bytes()))?;
        if !batch.messages.is_empty() {
            _ = bar.suspend(|| io::stderr().write_all(batch.messages.as_bytes()));
        }
        _ = recycle.send(batch);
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

#[derive(Serialize)]
struct JsonAnswer {
    line: Option<usize>,
    result: &'static str,
    solution: Option<String>,
    message: Option<String>,
}

fn answer_all(solver: &dyn SudokuSolver, mut batch: Batch, is_json: bool) -> Batch {
    let Batch { puzzles, entries, answers, messages } = &mut batch;
    answers.reserve(82 * LARGEST_BATCH);
    let found = solver.solve_many(puzzles, &mut Search::new());
    let mut found = puzzles.iter().zip(&found);
    for entry in entries.iter() {
        let (line, (result, solution, message)) =
            match entry.as_ref().map(|&line| (line, found.next())) {
                Ok((_, Some((_, Ok(Solutions::One(solution)))))) if !is_json => {
                    let mut text = [b'\n'; 82];
                    text.iter_mut()
                        .zip(solution.cells())
                        .for_each(|(symbol, digit)| *symbol = digit + b'0');
                    answers.extend_from_slice(&text);
                    continue;
                }
                Ok((line, found)) => (Some(line), describe(line, found)),
                Err(error) => (error.line(), ("error", None, Some(error.to_string()))),
            };
        messages.extend(message.iter().map(|message| format!("gridhall: {message}\n")));
        _ = match solution.map(Sudoku::to_string) {
            solution if is_json => {
                let answer = JsonAnswer { line, result, solution, message };
                _ = serde_json::to_writer(&mut *answers, &answer);
                writeln!(answers)
            }
            Some(solution) => writeln!(answers, "{result} {solution}"),
            None => writeln!(answers, "{result}"),
        };
    }
    batch
}

/// The word for an answer, its solution, and a remark for standard error.
fn describe<'a>(
    line: usize,
    found: Option<(&Sudoku, &'a Result<Solutions, Unsolved>)>,
) -> (&'static str, Option<&'a Sudoku>, Option<String>) {
    match found {
        Some((_, Ok(Solutions::One(solution)))) => ("unique", Some(solution), None),
        Some((_, Ok(Solutions::Many(solution)))) => ("multiple", Some(solution), None),
        Some((puzzle, Ok(Solutions::None))) => {
            ("none", None, puzzle.clash().map(|clash| format!("line {line}: {}", clash.english())))
        }
        Some((_, Err(unsolved))) => ("unknown", None, Some(format!("line {line}: {unsolved}"))),
        None => ("unknown", None, None),
    }
}

fn as_grid(line: &str) -> Option<String> {
    let (result, cells) = line.trim().rsplit_once(' ').unwrap_or(("", line.trim()));
    let solution = cells.parse::<Sudoku>().ok()?;
    let heading = if result.is_empty() { "" } else { "multiple solutions, such as:\n" };
    Some(format!(
        "{heading}{}\n",
        draw_board(TextLayout::Boxed(3), &Sheet::new(solution).rows(), [])
    ))
}
