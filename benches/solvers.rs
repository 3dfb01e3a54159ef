//! Every solver in the table, on inputs that are generated here.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use gridhall::games::inarow::{Board, Rule};
use gridhall::games::mines::View;
use gridhall::generate::{self, MazeStyle, SudokuLevel};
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

/// An expert board after the solver has opened all that is safe this many times.
fn minesweeper_position(solvers: &Solvers, seed: u64, rounds: usize) -> View {
    let field = generate::classic_mines(Size::new(30, 16), 99, Pos::new(3, 3), seed)
        .expect("a standard board");
    let mut opened = Vec::new();
    for _ in 0..rounds {
        let view = field.view(opened.clone());
        let odds =
            solvers.mines().preferred().odds(&view, &mut Search::new()).expect("a real position");
        opened
            .extend(view.hidden().filter(|&pos| odds.chance(pos) == Some(0.0)).chain(odds.best()));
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

fn main() {
    let quick =
        Criterion::default().sample_size(20).warm_up_time(std::time::Duration::from_millis(300));
    let (mut criterion, solvers) = (
        quick.measurement_time(std::time::Duration::from_secs(1)).configure_from_args(),
        Solvers::standard(),
    );

    for (name, level) in
        [("sudoku/easy", SudokuLevel::Easy), ("sudoku/expert", SudokuLevel::Expert)]
    {
        let puzzles: Vec<_> = (0..20).map(|seed| generate::sudoku(level, seed)).collect();
        compare(&mut criterion, name, solvers.sudoku(), &puzzles, |solver, puzzle| {
            solver.solve(puzzle, &mut Search::new())
        });
    }
    for (name, style) in [("maze/dfs", MazeStyle::DepthFirst), ("maze/braided", MazeStyle::Braided)]
    {
        let mazes: Vec<_> = (0..5)
            .map(|seed| generate::maze(Size::new(201, 201), style, seed).expect("an odd size"))
            .collect();
        compare(&mut criterion, name, solvers.maze(), &mazes, |solver, maze| {
            solver.solve(maze, &mut Search::new())
        });
    }
    let views: Vec<_> = (0..20).map(|seed| minesweeper_position(&solvers, seed, 10)).collect();
    compare(&mut criterion, "mines/expert", solvers.mines(), &views, |solver, view| {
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
