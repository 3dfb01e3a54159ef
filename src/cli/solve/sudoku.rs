//! `gridhall solve sudoku`: reads a stream of puzzles, and writes a line for each.

use std::io::{self, IsTerminal, Read, Write};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use anyhow::{Context, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use super::{Input, Solve, ordered};
use crate::frontend::line::{draw_board, draw_ruled};
use crate::game::reader::FormatError;
use crate::game::sudoku::formats::{AnyPuzzle, read_sudokus};
use crate::game::sudoku::solvers::{Solutions, SudokuSolver};
use crate::game::sudoku::{Puzzle, Sudoku};
use crate::game::{Search, TextLayout, Unsolved};

/// Batches grow, so that a few hard puzzles still reach every core, and many easy ones cost few hand-overs.
const FIRST_BATCH: usize = 64;
const LARGEST_BATCH: usize = 1024;

const UNIQUE: &str = "unique";

/// What stands at one place in the input.
enum Entry {
    /// The line of the batch's next plain puzzle.
    Plain(usize),
    Variant(usize, Box<Puzzle>),
    Broken(Box<FormatError>),
}

/// Passed from the reader to a solver to the writer, and then reused to avoid allocation.
#[derive(Default)]
struct Batch {
    puzzles: Vec<Sudoku>,
    entries: Vec<Entry>,
    /// A variant takes as long as many plain puzzles.
    weight: usize,
    answers: Vec<u8>,
    /// For standard error.
    messages: String,
}

impl Batch {
    fn reset(&mut self, room: usize) {
        self.puzzles.clear();
        self.puzzles.reserve(room);
        self.entries.clear();
        self.weight = 0;
        self.answers.clear();
        self.messages.clear();
    }

    #[inline]
    fn add(&mut self, item: Result<(usize, AnyPuzzle), FormatError>) {
        self.weight += 1;
        self.entries.push(match item {
            Ok((line, AnyPuzzle::Plain(puzzle))) => {
                self.puzzles.push(puzzle);
                Entry::Plain(line)
            }
            Ok((line, AnyPuzzle::Variant(puzzle))) => {
                self.weight += FIRST_BATCH;
                Entry::Variant(line, puzzle)
            }
            Err(error) => Entry::Broken(error.into()),
        });
    }
}

fn read_batches(source: impl Read, used: &Receiver<Batch>, send: &mut dyn FnMut(Batch) -> bool) {
    let mut reader = match read_sudokus(source) {
        Ok(reader) => reader,
        Err(error) => {
            send(Batch { entries: vec![Entry::Broken(error.into())], ..Batch::default() });
            return;
        }
    };
    let mut size = FIRST_BATCH;
    loop {
        let mut batch = used.try_recv().unwrap_or_default();
        batch.reset(LARGEST_BATCH);
        // A slow pipe gets its answers as it goes.
        while batch.weight < size
            && (batch.entries.is_empty() || !reader.is_drained())
            && let Some(item) = reader.next_any()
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
    let time = options.seconds;
    let bar = progress_bar(length, is_terminal)?;
    let source = bar.wrap_read(source);
    let (recycle, used) = mpsc::channel();
    let produce = move |send: &mut dyn FnMut(Batch) -> bool| read_batches(source, &used, send);
    let threads = crate::cli::threads(options.threads);
    let mut results =
        ordered::map(threads, produce, move |batch| answer_all(&*solver, batch, time, is_json))
            .into_iter()
            .peekable();

    let (mut out, mut count, mut has_error) = (io::stdout().lock(), 0, false);
    while let Some(result) = results.next() {
        let batch = result.recv().context("the solver failed")?;
        count += batch.entries.len();
        has_error |= batch.entries.iter().any(|entry| matches!(entry, Entry::Broken(_)));
        let is_alone = is_terminal && !is_json && count == 1 && results.peek().is_none();
        let grid = is_alone.then(|| as_grid(&batch)).flatten();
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

/// `time` is for each variant.
fn answer_all(solver: &dyn SudokuSolver, mut batch: Batch, time: Duration, is_json: bool) -> Batch {
    let Batch { puzzles, entries, answers, messages, .. } = &mut batch;
    answers.reserve(82 * LARGEST_BATCH);
    let found = solver.solve_many(puzzles, &mut Search::new());
    let mut found = puzzles.iter().zip(&found);
    for entry in entries.iter() {
        let (line, (result, solution, message)) = match *entry {
            Entry::Plain(line) => match found.next() {
                Some((_, Ok(Solutions::One(solution)))) if !is_json => {
                    let mut text = [b'\n'; 82];
                    text.iter_mut()
                        .zip(solution.cells())
                        .for_each(|(symbol, digit)| *symbol = digit + b'0');
                    answers.extend_from_slice(&text);
                    continue;
                }
                Some((&puzzle, &found)) => (Some(line), describe(line, &puzzle.into(), found)),
                None => (Some(line), ("unknown", None, None)),
            },
            Entry::Variant(line, ref puzzle) => {
                let found = solver.solve_variant(puzzle, &mut Search::new().with_time(time));
                (Some(line), describe(line, puzzle, found))
            }
            Entry::Broken(ref error) => (error.line(), ("error", None, Some(error.to_string()))),
        };
        messages.extend(message.iter().map(|message| format!("gridhall: {message}\n")));
        _ = match solution {
            solution if is_json => {
                let answer = JsonAnswer { line, result, solution, message };
                _ = serde_json::to_writer(&mut *answers, &answer);
                writeln!(answers)
            }
            Some(solution) if result == UNIQUE => writeln!(answers, "{solution}"),
            Some(solution) => writeln!(answers, "{result} {solution}"),
            None => writeln!(answers, "{result}"),
        };
    }
    batch
}

/// The word for an answer, its solution, and a remark for standard error.
fn describe(
    line: usize,
    puzzle: &Puzzle,
    found: Result<Solutions, Unsolved>,
) -> (&'static str, Option<String>, Option<String>) {
    let spelled = |solution| Some(puzzle.constraints().rows_of(&solution).concat());
    match found {
        Ok(Solutions::One(solution)) => (UNIQUE, spelled(solution), None),
        Ok(Solutions::Many(solution)) => ("multiple", spelled(solution), None),
        Ok(Solutions::None) => {
            ("none", None, puzzle.fault().map(|fault| format!("line {line}: {}", fault.english())))
        }
        Err(unsolved) => ("unknown", None, Some(format!("line {line}: {unsolved}"))),
    }
}

/// The answer of a batch of one.
fn as_grid(batch: &Batch) -> Option<String> {
    let line = String::from_utf8_lossy(&batch.answers);
    let (result, cells) = line.trim().rsplit_once(' ').unwrap_or(("", line.trim()));
    let side = Some(cells.len().isqrt())
        .filter(|_| cells.starts_with(|first: char| first.is_ascii_digit()))?;
    let rows: Vec<String> = (0..side).map(|row| cells[row * side..][..side].into()).collect();
    let drawn = match batch.entries.first()? {
        Entry::Variant(_, puzzle) => draw_ruled(puzzle.constraints().ruling(), &rows, []),
        _ => draw_board(TextLayout::Boxed, &rows, []),
    };
    let heading = if result.is_empty() { "" } else { "multiple solutions, such as:\n" };
    Some(format!("{heading}{drawn}\n"))
}
