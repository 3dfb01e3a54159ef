//! Puzzles a second on one thread, solving and proving uniqueness: as a batch, and one at a time.

use std::hint::black_box;

use criterion::{Criterion, SamplingMode, Throughput};
use gridhall::formats::read_sudokus;
use gridhall::games::sudoku::Sudoku;
use gridhall::generate::{self, SudokuLevel};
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
                group.bench_function(format!("{}/singly", solver.name()), |bencher| {
                    bencher.iter(|| {
                        puzzles.iter().for_each(|puzzle| {
                            _ = black_box(solver.solve(puzzle, &mut Search::new()))
                        })
                    });
                });
            }
        }
    }
}
