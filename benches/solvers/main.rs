//! Every solver in the table, on inputs that are generated here.
//!
//! `GRIDHALL_SETS` names a folder of further sets: each file of sudokus, and each maze, is a group.

mod maze;
mod sudoku;

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use gridhall::games::inarow::{Board, Rule};
use gridhall::games::mines::View;
use gridhall::generate;
use gridhall::grid::{Pos, Size};
use gridhall::solvers::{Search, Shelf, Solver, Solvers};

/// Times each solver of a shelf on all of `inputs`, and reports inputs a second.
fn compare<S: Solver + ?Sized, I, O>(
    criterion: &mut Criterion,
    group: &str,
    shelf: &Shelf<S>,
    inputs: &[I],
    solve: impl Fn(&S, &I) -> O,
) {
    let mut group = criterion.benchmark_group(group);
    group.throughput(Throughput::Elements(inputs.len() as u64));
    for solver in shelf.iter() {
        group.bench_function(solver.name(), |bencher| {
            bencher.iter(|| inputs.iter().for_each(|input| _ = black_box(solve(solver, input))))
        });
    }
}

/// An expert board after the solver has opened all that is safe this many times, or until it must guess.
fn minesweeper_position(solvers: &Solvers, seed: u64, rounds: usize) -> View {
    let field = generate::classic_mines(Size::new(30, 16), 99, Pos::new(3, 3), seed)
        .expect("a standard board");
    let mut opened = Vec::new();
    for _ in 0..rounds {
        let view = field.view(opened.clone());
        let odds =
            solvers.mines().preferred().odds(&view, &mut Search::new()).expect("a real position");
        let before = opened.len();
        opened.extend(view.hidden().filter(|&pos| odds.chance(pos) == Some(0.0)));
        if opened.len() == before {
            break;
        }
    }
    field.view(opened)
}

/// A game between two middling players, after this many moves.
fn duel_position(solvers: &Solvers, side: usize, seed: u64, moves: u64) -> Board {
    let mut board =
        Board::new(Size::new(side, side), side.min(5), Rule::Freestyle).expect("a standard board");
    let player = solvers.inarow().get("medium").expect("a standard level");
    for ply in 0..moves {
        let choice = player
            .choose(&board, &mut Search::new().with_seed(seed * 100 + ply))
            .expect("a game in progress");
        board.place(choice.best()).expect("a free cell");
    }
    board
}

/// The name and the content of each file in `GRIDHALL_SETS`.
fn further_sets() -> Vec<(String, Vec<u8>)> {
    let Some(folder) = std::env::var_os("GRIDHALL_SETS") else { return Vec::new() };
    let paths = std::fs::read_dir(folder)
        .expect("GRIDHALL_SETS names no folder")
        .flatten()
        .map(|entry| entry.path());
    let read = |path: std::path::PathBuf| {
        Some((path.file_name()?.to_str()?.into(), std::fs::read(path).ok()?))
    };
    let mut files: Vec<_> = paths.filter_map(read).collect();
    files.sort();
    files
}

fn main() {
    let quick =
        Criterion::default().sample_size(10).warm_up_time(std::time::Duration::from_millis(300));
    let (mut criterion, solvers) = (
        quick.measurement_time(std::time::Duration::from_secs(1)).configure_from_args(),
        Solvers::standard(),
    );

    let files = further_sets();
    sudoku::compare(&mut criterion, &solvers, &files);
    maze::compare(&mut criterion, &solvers, &files);
    let views: Vec<_> = (0..20).map(|seed| minesweeper_position(&solvers, seed, 10)).collect();
    compare(&mut criterion, "mines/expert", solvers.mines(), &views, |solver, view| {
        solver.odds(view, &mut Search::new())
    });
    let stuck: Vec<_> =
        (0..20).map(|seed| minesweeper_position(&solvers, seed, usize::MAX)).collect();
    compare(&mut criterion, "mines/guess", solvers.mines(), &stuck, |solver, view| {
        solver.odds(view, &mut Search::new())
    });
    for (name, side, moves) in [("tictactoe/3x3", 3, 1), ("gomoku/15x15", 15, 8)] {
        let boards: Vec<_> =
            (0..4).map(|seed| duel_position(&solvers, side, seed, moves)).collect();
        compare(&mut criterion, name, solvers.inarow(), &boards, |solver, board| {
            solver.choose(board, &mut Search::new().with_nodes(10_000))
        });
    }
    criterion.final_summary();
}
