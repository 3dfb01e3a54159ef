//! Puzzles a second on one thread, solving and proving uniqueness: as a batch, and one at a time.
//! Then the time for each variant.

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode, Throughput};
use gridhall::formats::read_sudokus;
use gridhall::games::sudoku::{Puzzle, Sudoku};
use gridhall::generate::{self, SudokuLevel};
use gridhall::solvers::sudoku::SudokuSolver;
use gridhall::solvers::{Search, Solvers};

/// Only the default solver gets a whole set, over which the others would take minutes.
const SAMPLE: usize = 50;

pub(crate) fn compare(criterion: &mut Criterion, solvers: &Solvers, files: &[(String, Vec<u8>)]) {
    let generated =
        [("easy", SudokuLevel::Easy), ("expert", SudokuLevel::Expert)].map(|(name, level)| {
            (name, (0..1_000).map(|seed| generate::sudoku(level, seed)).collect())
        });
    let read = files.iter().filter_map(|(name, bytes)| {
        let puzzles: Result<Vec<Sudoku>, _> =
            read_sudokus(&bytes[..]).ok()?.map(|item| item.map(|(_, puzzle)| puzzle)).collect();
        Some((name.as_str(), puzzles.ok().filter(|puzzles| !puzzles.is_empty())?))
    });
    for (name, puzzles) in generated.into_iter().chain(read) {
        let mut group = criterion.benchmark_group(format!("sudoku/{name}"));
        group.sampling_mode(SamplingMode::Flat);
        for (place, solver) in solvers.sudoku().iter().enumerate() {
            let puzzles = if place == 0 { &puzzles } else { &puzzles[..SAMPLE.min(puzzles.len())] };
            group.throughput(Throughput::Elements(puzzles.len() as u64));
            group.bench_function(format!("{}/batch", solver.name()), |bencher| {
                bencher.iter(|| {
                    puzzles.chunks(1_024).for_each(|batch| {
                        _ = black_box(solver.solve_many(batch, &mut Search::new()))
                    })
                });
            });
            if place == 0 {
                let mut was_run = false;
                group.bench_function(format!("{}/singly", solver.name()), |bencher| {
                    was_run = true;
                    bencher.iter(|| {
                        puzzles.iter().for_each(|puzzle| {
                            _ = black_box(solver.solve(puzzle, &mut Search::new()))
                        })
                    });
                });
                if was_run {
                    print_latency(solver, puzzles);
                }
            }
        }
    }
    variants(criterion, solvers, files);
}

/// Each puzzle has its best of five passes over the set, so that an interrupt is not taken for a hard one.
fn print_latency(solver: &dyn SudokuSolver, puzzles: &[Sudoku]) {
    let mut times = vec![Duration::MAX; puzzles.len()];
    for _ in 0..5 {
        for (time, puzzle) in times.iter_mut().zip(puzzles) {
            let start = Instant::now();
            _ = black_box(solver.solve(puzzle, &mut Search::new()));
            *time = start.elapsed().min(*time);
        }
    }
    times.sort();
    println!(
        "by puzzle: p50 {:.2?}, p99 {:.2?}\n",
        times[times.len() / 2],
        times[times.len() * 99 / 100]
    );
}

/// A variant is a line, of `variants.txt` or of a further set.
fn variants(criterion: &mut Criterion, solvers: &Solvers, files: &[(String, Vec<u8>)]) {
    let own = ("own".to_owned(), include_bytes!("../variants.txt").to_vec());
    for (name, bytes) in [&own].into_iter().chain(files) {
        let (mut group, text) =
            (criterion.benchmark_group(format!("variants/{name}")), String::from_utf8_lossy(bytes));
        for (number, line) in (1..)
            .zip(text.lines())
            .filter(|(_, line)| line.contains(":k:") || line.contains(['_', '{']))
        {
            let Ok(puzzle) = line.parse::<Puzzle>() else { continue };
            let solver = solvers.sudoku().preferred();
            group.bench_function(format!("line {number}"), |bencher| {
                bencher.iter(|| solver.solve_variant(&puzzle, &mut Search::new()))
            });
        }
    }
}
